"""What a text says, apart from how it is laid out. Two texts of one shape differ only as a formatter would make them.

Code loses its comments, docstrings, optional punctuation and style of quotes, and keeps the nesting of its syntax.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from ast_grep_py import SgNode, SgRoot

from lorewell.languages import GRAMMARS

_APART, _BREAK = "\x1f", "\x1e"
_GROUP, _STATEMENT = "\x02\x03", "\x04\x05"  # pairs of brackets
_BRACKETS = {*_GROUP, *_STATEMENT}
_NEW_BLOCK = re.compile(r"\s*($|[-*+#|]|\d+\.)")
_OPTIONAL = {",", ";", "(", ")", "export", "line_continuation"}
_LISTS = {"argument_list", "arguments", "tuple", "tuple_expression", "value_arguments"}  # even with a single member
_STATEMENTS = re.compile(
    r"(\w+_)?(block|body)|module|program|source_file|translation_unit|compound_statement|(statement|declaration)_list"
)
_LITERAL = re.compile(r"(?!concatenated).*(string|char|heredoc|regex).*")
_QUOTES = re.compile(r"""(?:\\?["'])+""")
_WORD = re.compile(r"\w+|[^\w\s]")
_LARGEST_PARSED, _LONGEST_LINE = 2_000_000, 20_000


class _Token(NamedTuple):
    text: str
    first: int
    last: int
    """Its lines; for a bracket, those of all that it encloses."""
    loose: bool = False
    """It brackets statements, which may gain a neighbour without changing."""


class Shapes:
    """Lines count from 0, and an end is the line after. With no `language`, the text is prose."""

    def __init__(self, text: str, language: str | None) -> None:
        self._text, self._language = text, language

    def of(self, start: int, end: int) -> str:
        """Lines that hold no code, such as a comment, go by their words."""
        return self._syntax.between(start, end) or self._words.between(start, end)

    def places(self, shape: str) -> list[tuple[int, int]]:
        """The lines of each stretch that has this shape."""
        return list(self._syntax.places(shape)) or list(self._words.places(shape))

    @cached_property
    def _syntax(self) -> "_Stream":
        text, language = self._text, self._language
        if language in GRAMMARS and len(text) <= _LARGEST_PARSED and max(map(len, text.split("\n"))) <= _LONGEST_LINE:
            with suppress(RecursionError):
                tokens: list[_Token] = []
                _walk(SgRoot(text, "tsx" if language == "javascript" else language).root(), tokens)
                return _Stream(tokens)
        return _Stream([])

    @cached_property
    def _words(self) -> "_Stream":
        """Prose may be wrapped anew, and JSON broken anywhere. In other text, a line's ends matter."""
        tokens, lines = [], self._text.split("\n")
        for number, (line, following) in enumerate(pairwise([*lines, ""])):
            words = [_Token(word, number, number) for word in _WORD.findall(_QUOTES.sub('"', line))]
            edge = [_Token(_BREAK, number, number)] * bool(words and self._language not in (None, "json"))
            tokens += [*edge, *words, *edge]
            if self._language is None and words and words[-1].text.isalnum() and _NEW_BLOCK.match(following):
                tokens.append(_Token(_BREAK, number, number))  # as a full stop would
        return _Stream(tokens)


class _Stream:
    def __init__(self, tokens: list[_Token]) -> None:
        self._tokens = tokens

    def between(self, start: int, end: int) -> str:
        inside = [
            place
            for place, (text, first, last, loose) in enumerate(self._tokens)
            if not loose and (start <= first and last < end if text in _BRACKETS else first < end and start <= last)
        ]
        return _joined(self._tokens[inside[0] : inside[-1] + 1]) if inside else ""

    def places(self, shape: str) -> Iterator[tuple[int, int]]:
        (whole, offsets), at = self._searchable, -1
        while shape and (at := whole.find(shape, at + 1)) >= 0:
            first = bisect_left(offsets, at)
            yield self._tokens[first].first, self._tokens[first + shape.count(_APART) - 2].last + 1

    @cached_property
    def _searchable(self) -> tuple[str, list[int]]:
        return _joined(self._tokens), list(accumulate((len(token.text) + 1 for token in self._tokens), initial=0))


def _joined(tokens: list[_Token]) -> str:
    return _APART + "".join(token.text + _APART for token in tokens)


def _walk(node: SgNode, tokens: list[_Token]) -> None:
    kind = node.kind()
    if node.is_leaf() or _LITERAL.fullmatch(kind):
        span, text = node.range(), node.text().replace(_APART, " ").replace("\r\n", "\n")
        if _LITERAL.fullmatch(kind):
            text = re.sub(r'^\w+(?=")', lambda prefix: prefix[0].lower().replace("u", ""), _QUOTES.sub('"', text))
        else:
            text = text.lower() if text[:1].isdigit() else " ".join(text.split())
        tokens += [_Token(text, span.start.line, span.end.line)] * bool(text)
        return
    children, holds_statements = [*filter(_matters, node.children())], bool(_STATEMENTS.fullmatch(kind))
    start = len(tokens)
    for child in children:
        before = len(tokens)
        _walk(child, tokens)
        if holds_statements and child.is_named():
            _enclose(tokens, before, _STATEMENT, child)
    if len(children) > 1 or holds_statements or kind in _LISTS:
        _enclose(tokens, start, _GROUP, node, loose=holds_statements and not (children and children[0].kind() == "{"))


def _enclose(tokens: list[_Token], start: int, brackets: str, node: SgNode, *, loose: bool = False) -> None:
    first, last = (tokens[start].first, tokens[-1].last) if len(tokens) > start else (node.range().start.line,) * 2
    tokens.insert(start, _Token(brackets[0], first, last, loose))
    tokens.append(_Token(brackets[1], first, last, loose))


def _matters(node: SgNode) -> bool:
    kind = node.kind()
    if kind == "expression_statement":  # a string alone is a docstring
        return [child.kind() for child in node.children()] != ["string"]
    return not (kind in _OPTIONAL or kind.endswith("comment") or (kind in ("\n", "jsx_text") and node.text().isspace()))
