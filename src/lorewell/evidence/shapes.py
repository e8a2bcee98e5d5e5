"""What a text says, apart from how it is laid out. Two texts of one shape differ only as a formatter would make them.

Code loses its comments, docstrings, optional punctuation and style of quotes, and keeps the nesting of its syntax.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, pairwise
from typing import NamedTuple

from ast_grep_py import SgNode, SgRoot

from lorewell.text.languages import GRAMMARS

_APART, _BREAK = "\x1f", "\x1e"
_GROUP, _STATEMENT = "\x02\x03", "\x04\x05"  # pairs of brackets
_BRACKETS = {*_GROUP, *_STATEMENT}
_NEW_BLOCK = re.compile(r"\s*($|[-*+#|]|\d+\.)")
_OPTIONAL = {",", ";", "(", ")", "export", "line_continuation"}
_LISTS = {"expression_list", "argument_list", "arguments", "tuple", "tuple_expression", "value_arguments"}
_STATEMENTS = re.compile(
    r"(\w+_)?(block|body)|module|program|source_file|translation_unit|compound_statement|(statement|declaration)_list"
)
_LITERAL = re.compile(r".*(string|char|heredoc|regex).*")
_EITHER_QUOTE = ("python", "javascript", "typescript", "tsx")
_QUOTED = re.compile(r"""(\w*)("{3}|'{3}|"|')(.*)\2""", re.DOTALL)
_ESCAPE = re.compile(r"""\\(["'])|\\\\|\\[xuU][0-9a-fA-F]{2,8}""")
_AROUND = 2  # tokens on each side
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

    def setting(self, start: int, end: int) -> str:
        """Their shape with a little of what stands around them."""
        return self._syntax.between(start, end, _AROUND) or self._words.between(start, end, _AROUND)

    def places(self, shape: str, setting: str = "") -> list[tuple[int, int]]:
        """The lines of each stretch of this shape. One that shares its lines with more must be in the same setting."""
        return [*self._syntax.places(shape, setting)] or [*self._words.places(shape, setting)]

    @cached_property
    def statements(self) -> dict[int, int]:
        """For each line on which a statement starts, the end of the outermost."""
        return {token.first: token.last + 1 for token in self._syntax.tokens if token.text == _STATEMENT[1]}

    @cached_property
    def _syntax(self) -> "_Stream":
        text, language = self._text, self._language
        if language in GRAMMARS and len(text) <= _LARGEST_PARSED and max(map(len, text.split("\n"))) <= _LONGEST_LINE:
            with suppress(RecursionError):
                tokens: list[_Token] = []
                _walk(SgRoot(text, "tsx" if language == "javascript" else language).root(), tokens, language)
                return _Stream(tokens)
        return _Stream([])

    @cached_property
    def _words(self) -> "_Stream":
        """Prose may be wrapped anew, and JSON broken anywhere. In other text, a line's ends matter."""
        tokens, lines, indents = [], self._text.split("\n"), list[int]()
        for number, (line, following) in enumerate(pairwise([*lines, ""])):
            words = [_Token(word, number, number) for word in _WORD.findall(line.replace("'", '"'))]
            edge = [_Token(_BREAK, number, number)] * bool(words and self._language not in (None, "json"))
            if words and self._language == "yaml":  # whose depth is a meaning
                indent = len(line) - len(line.lstrip())
                indents = [*(each for each in indents if each < indent), indent]
                words.insert(0, _Token(_BREAK * len(indents), number, number))
            tokens += [*edge, *words, *edge]
            if self._language is None and words and words[-1].text.isalnum() and _NEW_BLOCK.match(following):
                tokens.append(_Token(_BREAK, number, number))  # as a full stop would
        return _Stream(tokens)


class _Stream:
    def __init__(self, tokens: list[_Token]) -> None:
        self.tokens = tokens

    def between(self, start: int, end: int, around: int = 0) -> str:
        touching = sorted({place for line in range(start, end) for place in self._by_line.get(line, ())})
        inside = [
            place
            for place in touching
            for text, first, last, loose in [self.tokens[place]]
            if not loose and (text not in _BRACKETS or (start <= first and last < end))
        ]
        return self._widened(inside[0], inside[-1], around) if inside else ""

    def places(self, shape: str, setting: str) -> Iterator[tuple[int, int]]:
        (whole, offsets), at = self._searchable, -1
        while shape and (at := whole.find(shape, at + 1)) >= 0:
            first = bisect_left(offsets, at)
            last = first + shape.count(_APART) - 2
            start, end = self.tokens[first].first, self.tokens[last].last + 1
            if self._widened(first, last, _AROUND) == setting or self.between(start, end) == shape:
                yield start, end

    def _widened(self, first: int, last: int, around: int) -> str:
        return _joined(self.tokens[max(first - around, 0) : last + 1 + around])

    @cached_property
    def _by_line(self) -> dict[int, list[int]]:
        found = defaultdict(list)
        for place, (text, first, last, _) in enumerate(self.tokens):
            for line in [first] if text in _BRACKETS else range(first, last + 1):
                found[line].append(place)
        return found

    @cached_property
    def _searchable(self) -> tuple[str, list[int]]:
        return _joined(self.tokens), list(accumulate((len(token.text) + 1 for token in self.tokens), initial=0))


def _joined(tokens: list[_Token]) -> str:
    return _APART + "".join(token.text + _APART for token in tokens)


def _walk(node: SgNode, tokens: list[_Token], language: str) -> None:
    kind = node.kind()
    if node.is_leaf() or _LITERAL.fullmatch(kind):
        span, text = (
            node.range(),
            _literal(node, language) if _LITERAL.fullmatch(kind) else " ".join(node.text().split()),
        )
        text = (text.lower() if text[:1].isdigit() else text).replace(_APART, " ")
        tokens += [_Token(text, span.start.line, span.end.line)] * bool(text)
        return
    children = [child for child in node.children() if _matters(child) or (language, child.kind()) == ("rust", ";")]
    children = children[1:] if kind == "union_type" and children and children[0].kind() == "|" else children
    start, holds_statements = len(tokens), bool(_STATEMENTS.fullmatch(kind))
    for child in children:
        before = len(tokens)
        _walk(child, tokens, language)
        if holds_statements and child.is_named():
            _enclose(tokens, before, _STATEMENT, child)
    if kind == "pair" and language != "python" and len(tokens) > start:  # a key needs no quotes
        tokens[start] = tokens[start]._replace(text=tokens[start].text.removeprefix('"'))
    if len(children) > 1 or holds_statements or kind in _LISTS:
        _enclose(tokens, start, _GROUP, node, loose=holds_statements and not (children and children[0].kind() == "{"))


def _literal(node: SgNode, language: str) -> str:
    """Its prefix, a quote, and what it holds."""
    if node.kind() == "concatenated_string":
        pieces = [_literal(child, language).partition('"') for child in node.children() if _matters(child)]
        return "".join(sorted({prefix for prefix, _, _ in pieces})) + '"' + "".join(piece[2] for piece in pieces)
    text = node.text()
    for code in (
        child.text() for child in node.children() if child.kind() in ("interpolation", "template_substitution")
    ):
        text = text.replace(code, re.sub(r"(?<!\w)\s+|\s+(?!\w)", "", code).replace("'", '"'))
    if language not in _EITHER_QUOTE or not (quoted := _QUOTED.fullmatch(text := text.replace("\r\n", "\n"))):
        return text
    inside = _ESCAPE.sub(lambda escape: escape[1] or escape[0].lower(), quoted[3])
    return f'{quoted[1].lower().replace("u", "")}"{inside}'


def _enclose(tokens: list[_Token], start: int, brackets: str, node: SgNode, *, loose: bool = False) -> None:
    first, last = (tokens[start].first, tokens[-1].last) if len(tokens) > start else (node.range().start.line,) * 2
    tokens.insert(start, _Token(brackets[0], first, last, loose))
    tokens.append(_Token(brackets[1], first, last, loose))


def _matters(node: SgNode) -> bool:
    kind = node.kind()
    if kind == "jsx_expression":  # a space that a formatter spells out
        return node.text() not in ('{" "}', "{' '}")
    if kind == "expression_statement":  # a string alone is a docstring
        return [child.kind() for child in node.children()] != ["string"]
    return not (kind in _OPTIONAL or kind.endswith("comment") or (kind in ("\n", "jsx_text") and node.text().isspace()))
