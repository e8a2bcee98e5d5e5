"""Pairing the brackets in code without parsing it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

CLOSER_OF = {"(": ")", "[": "]", "{": "}"}

_QUOTED = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_TRIPLE_QUOTED = r'''"""(?:[^\\]|\\.)*?"""''' + r"""|'''(?:[^\\]|\\.)*?'''"""
# What is never closed runs to the end, and an escaped quote opens nothing. Otherwise each would start a search anew.
_C_COMMENT = r"//[^\n]*|/\*.*?(?:\*/|\Z)"
_BRACKET = r"(?P<bracket>[()\[\]{}])"
_PYTHON_TOKEN = re.compile(rf"#[^\n]*|{_TRIPLE_QUOTED}|{_QUOTED}|\\.|{_BRACKET}", re.DOTALL)
# In Rust a lone quote starts a lifetime, and a string may span lines.
_RUST_TOKEN = re.compile(
    rf"""{_C_COMMENT}|\bb?r(#*)".*?(?:"\1|\Z)|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.[^']*)'|\\.|{_BRACKET}""", re.DOTALL
)
_C_LIKE_TOKEN = re.compile(rf"{_C_COMMENT}|{_TRIPLE_QUOTED}|{_QUOTED}|`[^`]*`|\\.|{_BRACKET}", re.DOTALL)


@dataclass(frozen=True, kw_only=True)
class Bracket:
    """One bracket in some code."""

    mark: str
    line: int
    """Counted from 0."""


def brackets_in(text: str, language: str | None) -> Iterator[Bracket]:
    """Yield the brackets that are outside comments and strings, as far as a pattern can tell those."""
    pattern = {"python": _PYTHON_TOKEN, "rust": _RUST_TOKEN}.get(language or "", _C_LIKE_TOKEN)
    line = 0
    position = 0
    for token in pattern.finditer(text):
        if token["bracket"]:
            line += text.count("\n", position, token.start())
            position = token.start()
            yield Bracket(mark=token["bracket"], line=line)


def is_quoted(text: str, start: int, end: int) -> bool:
    """Say whether a span of some code lies within a string or a comment that opens before it."""
    for token in _C_LIKE_TOKEN.finditer(text):
        if token.end() > start:
            is_closed = token.end() < len(text) or not token[0].startswith("/*") or token[0].endswith("*/")
            return is_closed and token.start() < start and token.end() > end
    return False


def unpaired(brackets: Iterable[Bracket]) -> list[Bracket]:
    """Return the brackets that are left when each pair with nothing unpaired inside it is taken away."""
    left: list[Bracket] = []
    for bracket in brackets:
        if left and CLOSER_OF.get(left[-1].mark) == bracket.mark:
            left.pop()
        else:
            left.append(bracket)
    return left


def surplus(brackets: Iterable[Bracket]) -> dict[str, int]:
    """Count, for each opening bracket, how many more there are of it than of its closing one."""
    marks = [bracket.mark for bracket in brackets]
    return {opener: marks.count(opener) - marks.count(closer) for opener, closer in CLOSER_OF.items()}
