"""Code as lines of tokens, without what a formatter changes, and quickly enough to read hundreds of old hunks.

A hunk cannot be parsed, so this goes by the look of strings and comments alone.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

_HASH_COMMENT_LANGUAGES = {"python", "cython", "ruby", "bash", "perl", "r", "elixir", "yaml", "toml", "make", "ini"}
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*\'"""
_TOKEN = re.compile(rf"{_STRING}|\w+|[-+*/<>=!&|]+|[^\s,;\\]")
# Quotes that are alone on their line may as well close a string, so they open a docstring only after a colon.
_DOCSTRING = r"""(?:(?<=:)\s*\n[ \t]*|^[ \t]*(?=r?["']{3}[\w`:]))r?(?:"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3})"""
_HASH_COMMENT_OR_STRING = re.compile(rf"(#.*|{_DOCSTRING})|{_STRING}", re.MULTILINE)
_SLASH_COMMENT_OR_STRING = re.compile(rf"(//.*|/\*[\s\S]*?\*/|^[ \t]*\*(?:/|[ \t].*|$))|{_STRING}", re.MULTILINE)
_IMPORT = re.compile(r"(?:import|use|using|package|require|# include) |from .* import |.* = require \( ")
_WORD = re.compile(r'\w|".')
_KEYWORDS_TEXT = """
    and as async await break case catch class const continue def default defer do elif else end err error except false
    False final finally fn for func function if in is let match mut new nil None not null Ok or pass private pub public
    raise return self static switch then this throw true True try undefined var void while with yield 0 1 ""
"""
_KEYWORDS = frozenset(_KEYWORDS_TEXT.split())
_SEPARATOR = "\x1f"


class CodeLine(NamedTuple):
    """A line that has code on it."""

    number: int
    """Counted from 0."""
    tokens: tuple[str, ...]

    @property
    def words(self) -> list[str]:
        """Its names, numbers and strings, apart from those that any code has. An import has none."""
        if _IMPORT.match(" ".join(self.tokens)):
            return []
        return [token for token in self.tokens if _WORD.match(token) and token not in _KEYWORDS]


def code_lines(text: str, language: str | None) -> list[CodeLine]:
    """List the lines of a text that have code, without comments, docstrings, commas, semicolons and style of quotes."""
    pattern = _HASH_COMMENT_OR_STRING if language in _HASH_COMMENT_LANGUAGES else _SLASH_COMMENT_OR_STRING
    lines = []
    for number, line in enumerate(pattern.sub(_unless_comment, text).split("\n")):
        tokens = _tokens_of(line.strip())
        if tokens:
            lines.append(CodeLine(number, tokens))
    return lines


def _unless_comment(match: re.Match[str]) -> str:
    """Keep a string as it is, and of a comment only its line breaks."""
    if match[1] is None:
        return match[0]
    return "\n" * match[1].count("\n")


@lru_cache(maxsize=10_000)
def _tokens_of(line: str) -> tuple[str, ...]:
    """Cut a line into tokens. The texts on either side of a change share most of their lines."""
    return tuple(token.replace("'", '"') for token in _TOKEN.findall(line))


class TokenRun:
    """Some lines as one run of tokens, in which another line is found however either has been wrapped."""

    def __init__(self, lines: Sequence[CodeLine]) -> None:
        self.lines = lines
        self._pieces = [_SEPARATOR.join(line.tokens) + _SEPARATOR for line in lines]
        self._text = _SEPARATOR + "".join(self._pieces)

    def count(self, line: CodeLine) -> int:
        """Count the places that have a line's tokens."""
        return len(self.find(line))

    def find(self, line: CodeLine) -> list[int]:
        """List the indexes in `lines` at which a line's tokens start."""
        wanted = _SEPARATOR + _SEPARATOR.join(line.tokens) + _SEPARATOR
        indexes = []
        offset = self._text.find(wanted)
        while offset >= 0:
            indexes.append(bisect_right(self._ends, offset))
            offset = self._text.find(wanted, offset + 1)
        return indexes

    def count_whole(self, line: CodeLine) -> int:
        """Count the lines that have just the tokens of another."""
        return sum(each.tokens == line.tokens for each in self.lines)

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(map(len, self._pieces)))
