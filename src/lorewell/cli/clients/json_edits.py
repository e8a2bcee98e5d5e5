"""Changing one value in a JSON text, while its comments and the layout of all the rest stay as they are."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

KeyPath: TypeAlias = Sequence[str | int]

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|//[^\r\n]*|/\*.*?\*/', re.DOTALL)
_SEPARATORS = re.compile(r"[\s,:]*")
_FIRST_INDENT = re.compile(r'^([ \t]+)"', re.MULTILINE)
_DECODER = json.JSONDecoder()


@dataclass(frozen=True, kw_only=True)
class _Member:
    """Where a member of an object, or an element of an array, lies in the text."""

    key: str | int
    start: int
    value_start: int
    end: int


def parse(text: str, *, comments: bool = True) -> Any:
    """Return the value of a JSON text. Raises a ValueError, with the line, if it is not JSON."""
    return json.loads(without_comments(text) if comments else text)


def without_comments(text: str) -> str:
    """Put spaces in the place of comments, so that all else stays where it is."""

    def blanked(match: re.Match[str]) -> str:
        return match[0] if match[0].startswith('"') else re.sub(r"[^\r\n]", " ", match[0])

    return _STRING_OR_COMMENT.sub(blanked, text)


def put(text: str, path: KeyPath, value: object) -> str:
    """Set the value at a path, making the objects that lead to it. An index past an array's end appends."""
    bare = without_comments(text)
    start = _past_separators(bare, 0)
    for depth, key in enumerate(path):
        member = _member_named(_members(bare, start), key)
        if member is None:
            return _insert(text, bare, start, key, _nested(path[depth + 1 :], value))
        start = member.value_start
    end = _DECODER.raw_decode(bare, start)[1]
    if "\n" not in bare.strip():
        return text[:start] + json.dumps(value, ensure_ascii=False) + text[end:]
    return text[:start] + _indented(value, _indent_at(text, start), _indent_step(bare)) + text[end:]


def remove(text: str, path: KeyPath) -> str:
    """Remove the member at a path, with one comma and its line. This undoes `put`."""
    bare = without_comments(text)
    start = _past_separators(bare, 0)
    for key in path:
        siblings = _members(bare, start)
        member = _member_named(siblings, key)
        if member is None:
            return text
        start = member.value_start
    assert member is not None

    if member is not siblings[-1]:
        comma = bare.index(",", member.end)
        return _cut(text[:comma] + text[comma + 1 :], member)
    shorter = _cut(text, member)
    if member is siblings[0]:
        return shorter
    comma = bare.rindex(",", 0, member.start)
    return shorter[:comma] + shorter[comma + 1 :]


def remove_and_prune(text: str, path: KeyPath) -> str:
    """Remove the member at a path, and then each object or array above it that is left empty."""
    text = remove(text, path)
    parent = parse(text)
    for key in path[:-1]:
        parent = parent[key]
    if parent or len(path) == 1:
        return text
    pruned = remove_and_prune(text, path[:-1])
    return pruned if _comments(pruned) == _comments(text) else text


def _comments(text: str) -> list[str]:
    return [found for found in _STRING_OR_COMMENT.findall(text) if not found.startswith('"')]


def _members(bare: str, opening: int) -> list[_Member]:
    """List the members of the object or array whose bracket is at `opening`, in a text without comments."""
    members: list[_Member] = []
    start = _past_separators(bare, opening + 1)
    while bare[start] not in "]}":
        key: str | int = len(members)
        value_start = start
        if bare[opening] == "{":
            key, key_end = _DECODER.raw_decode(bare, start)
            value_start = _past_separators(bare, key_end)
        end = _DECODER.raw_decode(bare, value_start)[1]
        members.append(_Member(key=key, start=start, value_start=value_start, end=end))
        start = _past_separators(bare, end)
    return members


def _member_named(members: list[_Member], key: str | int) -> _Member | None:
    """Find a member by its key. Of two with the same key the last counts, as it does for the clients."""
    return next((member for member in reversed(members) if member.key == key), None)


def _past_separators(bare: str, position: int) -> int:
    separators = _SEPARATORS.match(bare, position)
    return separators.end() if separators else position


def _nested(path: KeyPath, value: object) -> object:
    """Wrap a value in the objects and arrays that a path goes through."""
    for key in reversed(path):
        value = [value] if isinstance(key, int) else {key: value}
    return value


def _insert(text: str, bare: str, opening: int, key: str | int, value: object) -> str:
    """Add a last member to the object or array at `opening`, laid out as its neighbours are."""
    members = _members(bare, opening)
    label = f"{json.dumps(key)}: " if isinstance(key, str) else ""
    if members and "\n" not in text[opening : members[-1].start]:
        end = members[-1].end
        return f"{text[:end]}, {label}{json.dumps(value, ensure_ascii=False)}{text[end:]}"

    closing = _past_separators(bare, members[-1].end if members else opening + 1)
    after_comments = len(text[:closing].rstrip())
    step = _indent_step(bare)
    outer_indent = _indent_at(text, opening)
    indent = _indent_at(text, members[-1].start) if members else outer_indent + step
    addition = f"\n{indent}{label}{_indented(value, indent, step)}"
    if members:
        end = members[-1].end
        return f"{text[:end]},{text[end:after_comments]}{addition}{text[after_comments:]}"
    return f"{text[:after_comments]}{addition}\n{outer_indent}{text[closing:]}"


def _cut(text: str, member: _Member) -> str:
    """Cut out a member and the space before it, unless something else would then move up to the line above."""
    before = text[: member.start]
    after = text[member.end :]
    space = before[len(before.rstrip()) :]
    rest_of_line = after.partition("\n")[0]
    if "\n" in space and rest_of_line.strip():
        return before + after.lstrip(" \t")
    return before.rstrip() + after


def _indented(value: object, indent: str, step: str) -> str:
    return json.dumps(value, ensure_ascii=False, indent=step).replace("\n", "\n" + indent)


def _indent_at(text: str, position: int) -> str:
    """Return the indentation of the line that holds a position."""
    line = text[text.rfind("\n", 0, position) + 1 : position]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _indent_step(bare: str) -> str:
    first = _FIRST_INDENT.search(bare)
    return first[1] if first else "  "
