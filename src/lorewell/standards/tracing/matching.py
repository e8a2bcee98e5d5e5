"""Finding the uses in a file that a check forbids."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ast_grep_py import SgNode

from lorewell.standards.rules.patterns import compiled
from lorewell.standards.tracing import vocabulary
from lorewell.standards.tracing.following import uses_in
from lorewell.standards.tracing.readers import READERS
from lorewell.standards.tracing.use_checks import ON_TRACES, UseCheck
from lorewell.standards.tracing.uses import ALL, KEY, RECEIVER, Use, UseKind
from lorewell.standards.tracing.values import Trace, TracedValue, joined


@dataclass(frozen=True, kw_only=True)
class ForbiddenUse:
    """A use that a check forbids."""

    check: UseCheck
    line: int
    """Counted from 0."""
    trace: Trace | None
    """What makes it so, if the check asks where the value comes from."""


class TracedFile:
    """The uses of values in one file, ready to be checked."""

    def __init__(self, root: SgNode, language: str, previous: str) -> None:
        reader = READERS[language]()
        self._written = reader.written(root)
        self._names = vocabulary.names_of(language)
        self._uses: dict[UseKind, dict[tuple[str, ...], list[Use]]] = defaultdict(lambda: defaultdict(list))
        """By kind and then by names, so that a name that recurs is matched once."""
        for use in uses_in(reader.read(root), self._written, self._names, previous):
            self._uses[use.kind][use.names].append(use)

    def forbidden(self, checks: Sequence[UseCheck]) -> list[ForbiddenUse]:
        """List the uses that any of some checks forbids, by line. Of those on one line, the first check's counts.

        A value that is built into a text is reported once, however often that text is used afterwards.
        """
        reported_lines: set[int] = set()
        kept = []
        for check in checks:
            for found in sorted(self._forbidden_by(check), key=lambda each: each.line):
                lines = {found.line}
                if found.trace and found.trace.built_on_line is not None:
                    lines.add(found.trace.built_on_line)
                if lines.isdisjoint(reported_lines):
                    kept.append(found)
                    reported_lines |= lines
        return sorted(kept, key=lambda each: each.line)

    def _forbidden_by(self, check: UseCheck) -> Iterator[ForbiddenUse]:
        pattern = compiled(check.patterns.get(check.kind, ""))
        for names, uses in self._uses[check.kind].items():
            if not any(pattern.search(name) for name in names):
                continue
            for use in uses:
                found = self._judge(check, use)
                if found is not None and self._is_in_place(check, use):
                    yield found

    def _judge(self, check: UseCheck, use: Use) -> ForbiddenUse | None:
        """Judge a use by its values."""
        asks_of_traces = check.provenance in ("request", "anywhere", "number") or any(
            key in check.patterns for key in ON_TRACES
        )
        asks_of_values = check.provenance or check.arguments or "value" in check.patterns
        if not asks_of_traces and not asks_of_values:
            return ForbiddenUse(check=check, line=use.written.line, trace=None)
        for value in _chosen_values(check, use):
            if check.provenance == "literal":
                if value.literal and check.admits("value", value.literal):
                    return ForbiddenUse(check=check, line=use.written.line, trace=None)
            elif not check.admits("value", value.text):
                continue
            elif not asks_of_traces:
                return ForbiddenUse(check=check, line=use.written.line, trace=None)
            else:
                for trace in value.traces:
                    if self._is_unsafe(check, trace):
                        return ForbiddenUse(check=check, line=use.written.line, trace=trace)
        return None

    def _is_unsafe(self, check: UseCheck, trace: Trace) -> bool:
        """Say whether something in a value is what a check looks for, and has been neither cleaned nor guarded."""
        if trace.is_number != (check.provenance == "number"):
            return False
        if check.provenance == "request" and not trace.is_untrusted:
            return False
        is_known_good = any(self._names.allow_lists.search(fact) for fact in trace.facts)
        if is_known_good and check.provenance in ("request", "anywhere"):
            return False
        if check.fits("cleaned_by", *trace.steps, " ".join(trace.steps)) or check.fits("guarded_by", *trace.facts):
            return False
        return (
            check.admits("named", trace.name)
            and check.admits("origin", trace.origin)
            and check.admits("made_by", *trace.steps)
            and check.admits("after", trace.before)
            and check.admits("key", trace.key)
        )

    def _is_in_place(self, check: UseCheck, use: Use) -> bool:
        """Say whether the source of a use, of its function and of its file are as a check requires."""
        if not check.admits("written", use.written.text):
            return False
        if _asks(check, "in_function") and not check.admits("in_function", use.surroundings.text):
            return False
        return not _asks(check, "in_file") or check.admits("in_file", self._written.text)


@lru_cache(maxsize=4)
def traced(root: SgNode, language: str, previous: str) -> TracedFile:
    """Follow the values in a file. Many rules ask about one file in turn, so the last few are kept."""
    return TracedFile(root, language, previous)


def _asks(check: UseCheck, key: str) -> bool:
    return key in check.patterns or f"not_{key}" in check.patterns


def _chosen_values(check: UseCheck, use: Use) -> list[TracedValue]:
    arguments = [operand.value for operand in use.operands if operand.name not in (RECEIVER, KEY)]
    if ALL in check.arguments:
        return [joined(arguments, " ")] if any(value.traces for value in arguments) else []
    if check.arguments:
        return [operand.value for operand in use.operands if operand.name in check.arguments]
    return arguments
