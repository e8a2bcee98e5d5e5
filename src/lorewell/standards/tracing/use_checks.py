"""A check on the uses of values, as a rule writes it in YAML. docs/rules.md describes the keys."""

from dataclasses import dataclass
from typing import cast, get_args

from lorewell.core.errors import InputError, quote, suggest
from lorewell.standards.rules.patterns import compiled
from lorewell.standards.rules.records import SEVERITIES, Severity
from lorewell.standards.tracing.uses import UseKind

KINDS: tuple[UseKind, ...] = get_args(UseKind)
PROVENANCES = ("request", "anywhere", "number", "literal")
ON_TRACES = (
    "named",
    "not_named",
    "origin",
    "not_origin",
    "made_by",
    "not_made_by",
    "cleaned_by",
    "guarded_by",
    "after",
    "not_after",
    "key",
)
"""The conditions on one thing that has gone into a value."""
_ON_VALUES = ("value", "not_value")
_ON_PLACES = ("written", "not_written", "in_function", "not_in_function", "in_file", "not_in_file")
_PATTERN_KEYS = (*KINDS, *ON_TRACES, *_ON_VALUES, *_ON_PLACES)
_KEYS = (*_PATTERN_KEYS, "argument", "from", "severity", "message")


@dataclass(frozen=True, kw_only=True)
class UseCheck:
    """One kind of use that a rule forbids."""

    kind: UseKind
    patterns: dict[str, str]
    """Its regular expressions, by key."""
    arguments: tuple[str, ...]
    """The positions and keywords of the operands to look at. Empty means every argument."""
    provenance: str
    """One of `PROVENANCES`, or empty if it does not matter."""
    severity: Severity | None
    message: str

    def compile_all(self) -> None:
        """Compile each of its patterns, which raises `InputError` for one that is malformed."""
        for pattern in self.patterns.values():
            compiled(pattern)

    def fits(self, key: str, *texts: str) -> bool:
        """Say whether the check has a pattern for a key, and that is found in any of some texts."""
        if key not in self.patterns:
            return False
        pattern = compiled(self.patterns[key])
        return any(pattern.search(text) for text in texts)

    def admits(self, key: str, *texts: str) -> bool:
        """Say whether some texts fit the pattern for a key if there is one, and not that for `not_` and the key."""
        if key in self.patterns and not self.fits(key, *texts):
            return False
        return not self.fits(f"not_{key}", *texts)


def parse_use_checks(written: dict[str, object]) -> list[UseCheck]:
    """Read the list under `uses`. The keys beside that list hold for each of its entries that does not set them."""
    shared = {key: value for key, value in written.items() if key != "uses"}
    entries = written["uses"]
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise InputError("Its check's `uses` is not a list of uses. Write one such as `- call: ^eval$`.")
    return [_parse_entry(shared | entry) for entry in entries]


def _parse_entry(written: dict[str, object]) -> UseCheck:
    entry = {}
    for key, value in written.items():
        if key not in _KEYS:
            raise InputError(f"Its check has the unknown key {quote(key)}. {suggest(key, _KEYS)}")
        entry[key] = _as_text(key, value)
    kinds = [kind for kind in KINDS if kind in entry]
    if len(kinds) != 1:
        raise InputError(f"Each of its check's uses needs exactly one of the keys {', '.join(KINDS)}.")
    return UseCheck(
        kind=kinds[0],
        patterns={key: text for key, text in entry.items() if key in _PATTERN_KEYS and text},
        arguments=tuple(entry.get("argument", "").split()),
        provenance=_choice(entry, "from", PROVENANCES),
        severity=cast(Severity | None, _choice(entry, "severity", SEVERITIES) or None),
        message=entry.get("message", ""),
    )


def _as_text(key: str, value: object) -> str:
    """Return a key's value as one text. A list gives alternative patterns, or several arguments."""
    if isinstance(value, str):
        return value
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise InputError(f"Its check's {key} is not text, or a list of texts. Put it in single quotes.")
    return " ".join(value) if key == "argument" else "|".join(value)


def _choice(entry: dict[str, str], key: str, choices: tuple[str, ...]) -> str:
    value = entry.get(key, "")
    if value and value not in choices:
        raise InputError(f"Its check's {key} is {quote(value)}. {suggest(value, choices)}")
    return value
