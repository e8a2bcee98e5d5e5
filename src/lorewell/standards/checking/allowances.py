"""Reading the `lorewell: allow` comments by which code sets a finding aside."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from lorewell.standards.reading.pieces import Piece

_ALLOW_COMMENT = re.compile(r"(?:#|//|--|/\*)[ \t]*lorewell: *allow (?P<ids>[\w/:, -]+)")
_ID_SEPARATOR = re.compile(r":?(?:[, ]+|$)")
_NODES_THAT_ALLOW: Any = {"rule": {"regex": "lorewell: *allow "}}
_COMMENT = r"(?P<comment>(?:#|//|--|/\*)[^\n]*)"
_STRING_OR_COMMENT = re.compile(
    _COMMENT + r"""|("{3}|'{3}).*?(?:\2|\Z)|`[^`]*`|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?""", re.DOTALL
)
_SQL_STRING_OR_COMMENT = re.compile(_COMMENT + r"""|'[^']*'?|"[^"]*"?""")


def allowances_in(pieces: Sequence[Piece]) -> set[tuple[int, str]]:
    """Pair each line with the ids of the rules that a comment on it, or alone on the line above, allows there."""
    allowed = set()
    for piece in pieces:
        if not _ALLOW_COMMENT.search(piece.stretch.text):
            continue
        lines = piece.stretch.numbered
        for number, comment in _comment_lines(piece):
            allowing = _ALLOW_COMMENT.search(comment)
            if allowing is None:
                continue
            is_alone = _ALLOW_COMMENT.match(lines.get(number, "").strip()) is not None
            for rule_id in _ID_SEPARATOR.split(allowing["ids"]):
                allowed.add((number, rule_id))
                if is_alone:
                    allowed.add((number + 1, rule_id))
    return allowed


def _comment_lines(piece: Piece) -> Iterator[tuple[int, str]]:
    """Yield the lines of the comments that may allow something, with their numbers. Text in a string is no comment."""
    code = piece.readings[0]
    if code.root is None or not code.parses:
        yield from _comments_by_pattern(piece)
        return
    for node in code.root.find_all(_NODES_THAT_ALLOW):
        if "comment" in node.kind():
            yield from enumerate(node.text().split("\n"), start=code.first_line + node.range().start.line)


def _comments_by_pattern(piece: Piece) -> Iterator[tuple[int, str]]:
    """Find comments without a syntax tree, by the marks and the quotes that most languages have."""
    text = piece.stretch.text
    pattern = _SQL_STRING_OR_COMMENT if piece.language == "sql" else _STRING_OR_COMMENT
    number = piece.stretch.first_line
    position = 0
    for token in pattern.finditer(text):
        number += text.count("\n", position, token.start())
        position = token.start()
        allowing = _ALLOW_COMMENT.search(token["comment"] or "")
        # What looked like a comment's mark may be an operator, as in `i--`, with a string after it.
        if allowing and not _is_inside_quotes(allowing):
            yield number, token["comment"]


def _is_inside_quotes(match: re.Match[str]) -> bool:
    before = match.string[: match.start()]
    return any(before.count(mark) % 2 == 1 for mark in "'\"`")
