"""The `diff` of a citation: how its evidence differs from what was cited, and where it was if it has left.

A stored diff is the hunks of a unified diff. If the evidence was followed to another name or file, a line of JSON that
gives its origin comes before them, as git puts `rename from` before its own.
"""

import hashlib
import json
from difflib import unified_diff
from typing import NamedTuple

_MOST_LINES = 200
_WIDEST_LINE = 300
_DIGEST_LENGTH = 8


class Origin(NamedTuple):
    """Where a definition last was while it was still as cited."""

    source: str
    """The path of its file, or else the id of its item."""
    name: str


def between(before: str, after: str) -> str:
    """Make a unified diff, without its two lines of file names, and cut short if it is long or wide.

    What is cut leaves a digest, so that a further change there still makes another diff.
    """
    all_lines = list(unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=2))[2:]
    lines = []
    for line in all_lines[:_MOST_LINES]:
        lines.append(line[:_WIDEST_LINE] + _in_place_of(line[_WIDEST_LINE:]))
    if len(all_lines) > _MOST_LINES:
        lines.append(_in_place_of("\n".join(all_lines[_MOST_LINES:])))
    return "\n".join(lines)


def _in_place_of(cut: str) -> str:
    """Return the mark that stands for some text that was cut, or "" if none was."""
    if not cut:
        return ""
    digest = hashlib.sha256(cut.encode()).hexdigest()[:_DIGEST_LENGTH]
    return f"… (cut, {digest})"


def with_origin(diff: str, origin: Origin | None) -> str:
    """Return a diff with this origin, in place of any that it has."""
    if origin is None:
        return hunks(diff)
    return json.dumps(origin._asdict()) + "\n" + hunks(diff)


def start_for_origin(source: str) -> str:
    """Return what a stored diff starts with if its evidence has left a certain source."""
    return json.dumps({"source": source}).removesuffix("}")


def origin_of(diff: str) -> Origin | None:
    """Return the origin in a stored diff. There is none while the evidence is in its place."""
    if not diff.startswith("{"):
        return None
    return Origin(**json.loads(diff.partition("\n")[0]))


def hunks(diff: str) -> str:
    """Return a stored diff as people read it, without its origin."""
    if not diff.startswith("{"):
        return diff
    return diff.partition("\n")[2]
