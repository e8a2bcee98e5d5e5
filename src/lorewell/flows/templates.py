"""Templates such as `{search.results.0.id}`. What is put in is never expanded again."""

import json
import re
from collections.abc import Callable, Iterator, Mapping

from lorewell.core.errors import InputError, LimitError, suggest
from lorewell.core.types import Data

Lookup = Callable[[str], object]

_PATH = r"[^\W\d][\w-]*(?:\.[^\s.{}\"':,]+)*"
_WHOLE = re.compile(rf"\{{({_PATH})\}}")
_TOKEN = re.compile(rf"\{{\{{|\}}\}}|\{{({_PATH})\}}")


class AbsentError(InputError):
    """A template names something that may well be absent: a param, a tag, or the output of a rule that did not run."""


def paths(value: object) -> Iterator[str]:
    """Every path that a value's templates name, those in its keys included."""
    if isinstance(value, str):
        yield from (match[1] for match in _TOKEN.finditer(value) if match[1])
    elif isinstance(value, Mapping | list):
        for part in [*value, *value.values()] if isinstance(value, Mapping) else value:
            yield from paths(part)


def render_arguments(arguments: Data, lookup: Lookup, limit: int, *, only_params: bool) -> Data:
    """An argument that is just one absent value is left out. Anywhere deeper, absence is an error."""
    rendered = {}
    for name, value in arguments.items():
        try:
            rendered[name] = render(value, lookup, limit)
        except AbsentError:
            whole = _WHOLE.fullmatch(value) if isinstance(value, str) else None
            if not whole or (only_params and not whole[1].startswith("params.")):
                raise
    return rendered


def render(value: object, lookup: Lookup, limit: int) -> object:
    if isinstance(value, str):
        whole = _WHOLE.fullmatch(value)
        return resolve(whole[1], lookup) if whole else _text(value, lookup, limit)
    if isinstance(value, Mapping):
        return {_text(key, lookup, limit): render(part, lookup, limit) for key, part in value.items()}
    if isinstance(value, list):
        return [render(part, lookup, limit) for part in value]
    return value


def resolve(path: str, lookup: Lookup) -> object:
    root, *steps = path.split(".")
    value = lookup(root)
    for depth, step in enumerate(steps):
        if isinstance(value, Mapping) and step in value:
            value = value[step]
        elif isinstance(value, list) and re.fullmatch(r"-?\d{1,9}", step) and -len(value) <= int(step) < len(value):
            value = value[int(step)]
        elif root == "params":
            raise AbsentError(f"{{{path}}} has no value. Pass that param, or guard the rule with has().")
        elif depth and steps[depth - 1] == "tags":
            raise AbsentError(f"{{{path}}} has no value. Guard the rule with has().")
        elif depth == 0 and isinstance(value, Mapping) and value.keys() <= {"error"}:
            raise AbsentError(
                f"{{{path}}} has no value. The rule {root} gave no output; guard this rule with has({root}.{step})."
            )
        else:
            hint = suggest(step, value) if isinstance(value, Mapping) else "Guard the rule with a condition."
            raise InputError(
                f"{{{path}}} has no value: there is no {step!r} in {'.'.join([root, *steps[:depth]])}. {hint}"
            )
    return value


def _text(template: str, lookup: Lookup, limit: int) -> str:
    escaped = size = 0

    def fill(match: re.Match[str]) -> str:
        nonlocal escaped, size
        if match[0] == "{{":
            escaped += 1
            return "{"
        if match[0] == "}}":  # on its own, as at the end of nested JSON, it stays as written
            escaped, closes = max(escaped - 1, 0), escaped > 0
            return "}" if closes else "}}"
        value = resolve(match[1], lookup)
        text = "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        if (size := size + len(text)) > limit:
            raise LimitError("A template's text is over the limit. Make it smaller, or raise the setting max_text_mb.")
        return text

    return _TOKEN.sub(fill, template)
