"""Templates such as `{search.results.0.id}`. What is put in is never expanded again."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from lorewell.core.errors import InputError, LimitError, suggest
from lorewell.core.types import Data

Lookup: TypeAlias = Callable[[str], object]
"""Gives the value of a name in scope, such as `params` or a rule's id."""

_PATH = r"[^\W\d][\w-]*(?:\.[^\s.{}\"':,]+)*"
_TEMPLATE = re.compile(rf"\{{(?P<path>{_PATH})\}}")
_DOUBLE_BRACE_OR_TEMPLATE = re.compile(rf"\{{\{{|\}}\}}|{_TEMPLATE.pattern}")
_LIST_INDEX = re.compile(r"-?\d{1,9}")


class AbsentError(InputError):
    """A template names something that may well be absent: a param, a tag, or the output of a rule that did not run."""


def paths(value: object) -> Iterator[str]:
    """Yield every path that a value's templates name, those in its keys included."""
    if isinstance(value, str):
        for match in _DOUBLE_BRACE_OR_TEMPLATE.finditer(value):
            if match["path"]:
                yield match["path"]
    elif isinstance(value, Mapping):
        yield from paths(list(value.keys()))
        yield from paths(list(value.values()))
    elif isinstance(value, list):
        for part in value:
            yield from paths(part)


def render_arguments(arguments: Data, lookup: Lookup, limit: int, *, only_params: bool) -> Data:
    """Fill in the templates of some arguments, leaving out any argument that is just one absent value.

    With `only_params`, that value must be a param. Any other absence is an error.
    """
    rendered = {}
    for name, value in arguments.items():
        try:
            rendered[name] = render(value, lookup, limit)
        except AbsentError:
            path = _sole_path(value)
            if path is None:
                raise
            if only_params and not path.startswith("params."):
                raise
    return rendered


def render(value: object, lookup: Lookup, limit: int) -> object:
    """Fill in the templates anywhere in a value. At most `limit` characters may be put into any one text.

    A text that is just one template becomes the value that it names, of whatever type.
    """
    path = _sole_path(value)
    if path is not None:
        return _resolve(path, lookup)
    if isinstance(value, str):
        return _render_text(value, lookup, limit)
    if isinstance(value, Mapping):
        return {_render_text(key, lookup, limit): render(part, lookup, limit) for key, part in value.items()}
    if isinstance(value, list):
        return [render(part, lookup, limit) for part in value]
    return value


def gave_no_output(output: object) -> bool:
    """Say whether a value is what stands for a rule that was skipped (`{}`) or that failed (only an `error`)."""
    return isinstance(output, Mapping) and output.keys() <= {"error"}


def _sole_path(value: object) -> str | None:
    """Return the path in a text that is one template and nothing else. Returns None for any other value."""
    if not isinstance(value, str):
        return None
    match = _TEMPLATE.fullmatch(value)
    return match["path"] if match else None


def _resolve(path: str, lookup: Lookup) -> object:
    """Follow a dotted path through objects and lists, and return the value at its end."""
    root, *steps = path.split(".")
    value = lookup(root)
    followed = [root]
    for step in steps:
        if isinstance(value, Mapping) and step in value:
            value = value[step]
        elif isinstance(value, list) and _LIST_INDEX.fullmatch(step) and -len(value) <= int(step) < len(value):
            value = value[int(step)]
        else:
            raise _no_value_error(path, followed, step, value)
        followed.append(step)
    return value


def _no_value_error(path: str, followed: list[str], step: str, reached: object) -> InputError:
    """Make the error for a path that was `followed` to the value `reached`, which lacks the next `step`."""
    root = followed[0]
    at_root = len(followed) == 1
    problem = f"{{{path}}} has no value"
    if root == "params":
        return AbsentError(f"{problem}. Pass that param, or guard the rule with has().")
    if not at_root and followed[-1] == "tags":
        return AbsentError(f"{problem}. Guard the rule with has().")
    if at_root and gave_no_output(reached):
        return AbsentError(f"{problem}. The rule {root} gave no output; guard this rule with has({root}.{step}).")
    hint = "Guard the rule with a condition."
    if isinstance(reached, Mapping):
        hint = suggest(step, reached)
    return InputError(f"{problem}: there is no {step!r} in {'.'.join(followed)}. {hint}")


def _render_text(text: str, lookup: Lookup, limit: int) -> str:
    """Fill in the templates in a text, and turn `{{` and its `}}` into single braces."""
    open_escapes = 0
    inserted_length = 0

    def replacement(match: re.Match[str]) -> str:
        nonlocal open_escapes, inserted_length
        if match[0] == "{{":
            open_escapes += 1
            return "{"
        if match[0] == "}}":
            if open_escapes == 0:  # on its own, as at the end of nested JSON, it stays as written
                return "}}"
            open_escapes -= 1
            return "}"
        inserted = _as_text(_resolve(match["path"], lookup))
        inserted_length += len(inserted)
        if inserted_length > limit:
            raise LimitError("A template's text is over the limit. Make it smaller, or raise the setting max_text_mb.")
        return inserted

    return _DOUBLE_BRACE_OR_TEMPLATE.sub(replacement, text)


def _as_text(value: object) -> str:
    """Spell a value inside a text: null as nothing, a text as it is, and anything else as JSON."""
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False)
