"""Turning text into tokens that a formatter would not change, from which `shapes.py` makes a text's shape.

Code loses its comments, docstrings, optional punctuation and style of quotes, and keeps the nesting of its syntax.
Shapes are stored with citations, so change the tokens of as few texts as possible. `verdicts.py` renews the shape of a
fresh citation before it is compared, but one that is stale already is then known again only by its exact text.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from ast_grep_py import SgNode, SgRoot

from lorewell.evidence import literals
from lorewell.index.symbols import can_be_parsed

SEPARATOR = "\x1f"
"""What stands between the tokens of a shape, and in no token."""
_LINE_BREAK = "\x1e"

# Two pairs of brackets that no text has. One encloses a node with several children, and the other a statement.
GROUP_BRACKETS = "\x02\x03"
STATEMENT_BRACKETS = "\x04\x05"
BRACKETS = {*GROUP_BRACKETS, *STATEMENT_BRACKETS}
END_OF_STATEMENT = STATEMENT_BRACKETS[1]

# Kinds of syntax node.
_OPTIONAL_KINDS = {",", ";", "(", ")", "export", "line_continuation"}
_LIST_KINDS = {"expression_list", "argument_list", "arguments", "tuple", "tuple_expression", "value_arguments"}
_KINDS_THAT_A_COMMA_MAKES_A_TUPLE = {"pattern_list", "tuple_pattern", "subscript"}
_BLOCK_KIND = re.compile(
    r"(\w+_)?(block|body)|module|program|source_file|translation_unit|compound_statement|(statement|declaration)_list"
)
_LITERAL_KIND = re.compile(r".*(string|char|heredoc|regex).*")

_WORD_OR_MARK = re.compile(r"\w+|[^\w\s]")
_START_OF_MARKDOWN_BLOCK = re.compile(r"\s*($|[-*+#|]|\d+\.)")


class Token(NamedTuple):
    """A word, a mark or a bracket. Lines count from 0; a bracket has the lines of all that it encloses."""

    text: str
    first_line: int
    last_line: int
    loose: bool = False
    """Whether it brackets statements, any of which may gain a neighbour without changing."""


def syntax_tokens(code: str, language: str | None) -> list[Token]:
    """List the tokens of some code by its syntax tree. There are none if it cannot be parsed."""
    if language is None or not can_be_parsed(code, language):
        return []
    grammar = "tsx" if language == "javascript" else language
    tokens: list[Token] = []
    try:
        _add_node(tokens, SgRoot(code, grammar).root(), language)
    except RecursionError:
        return []
    return tokens


def word_tokens(text: str, language: str | None) -> list[Token]:
    """List the words and marks of a text, which is prose if it has no `language`.

    Prose may be wrapped anew, and JSON broken anywhere. In other text the ends of lines matter, and in YAML the depth
    of each line does too.
    """
    tokens = []
    open_indents: list[int] = []
    for number, (line, next_line) in enumerate(pairwise([*text.split("\n"), ""])):
        words = _WORD_OR_MARK.findall(line.replace("'", '"'))
        if not words:
            continue
        if language == "yaml":
            indent = len(line) - len(line.lstrip())
            open_indents = [outer for outer in open_indents if outer < indent]
            open_indents.append(indent)
            words.insert(0, _LINE_BREAK * len(open_indents))
        if language is None:
            if words[-1].isalnum() and _START_OF_MARKDOWN_BLOCK.match(next_line):
                words.append(_LINE_BREAK)  # it ends a block that has no full stop, such as a heading
        elif language != "json":
            words = [_LINE_BREAK, *words, _LINE_BREAK]
        tokens += [Token(word, number, number) for word in words]
    return tokens


def _add_node(tokens: list[Token], node: SgNode, language: str) -> None:
    """Append the tokens of a syntax node and all that is below it."""
    kind = node.kind()
    if _LITERAL_KIND.fullmatch(kind):
        _add_leaf(tokens, node, literals.plain_string(node, language))
        return
    if node.is_leaf():
        text = " ".join(node.text().split())
        _add_leaf(tokens, node, literals.plain_leaf(text, kind))
        return

    children = _children_that_matter(node, language)
    is_block = _BLOCK_KIND.fullmatch(kind) is not None
    start = len(tokens)
    for child in children:
        child_start = len(tokens)
        _add_node(tokens, child, language)
        if is_block and child.is_named():
            _enclose(tokens, child_start, STATEMENT_BRACKETS, child)

    if kind == "pair" and language != "python" and len(tokens) > start:  # an object's key needs no quotes
        key = tokens[start]
        tokens[start] = key._replace(text=key.text.removeprefix('"'))
    if len(children) > 1 or is_block or kind in _LIST_KINDS:
        has_braces = bool(children) and children[0].kind() == "{"
        _enclose(tokens, start, GROUP_BRACKETS, node, loose=is_block and not has_braces)


def _add_leaf(tokens: list[Token], node: SgNode, text: str) -> None:
    """Append one token for a node, unless its text is empty."""
    if not text:
        return
    span = node.range()
    tokens.append(Token(text.replace(SEPARATOR, " "), span.start.line, span.end.line))


def _enclose(tokens: list[Token], start: int, brackets: str, node: SgNode, *, loose: bool = False) -> None:
    """Put a pair of brackets around a node's tokens, which are those from `start` on."""
    if len(tokens) > start:
        first_line = tokens[start].first_line
        last_line = tokens[-1].last_line
    else:
        first_line = last_line = node.range().start.line
    tokens.insert(start, Token(brackets[0], first_line, last_line, loose))
    tokens.append(Token(brackets[1], first_line, last_line, loose))


def _children_that_matter(node: SgNode, language: str) -> list[SgNode]:
    """List a node's children, without those that a formatter may add or remove."""
    children = []
    for child in node.children():
        ends_rust_statement = language == "rust" and child.kind() == ";"  # without it, the line would be a value
        if ends_rust_statement or _matters(child):
            children.append(child)
    if language == "python":
        return _python_children(node, children)
    if node.kind() == "union_type" and children and children[0].kind() == "|":
        return children[1:]
    return children


def _python_children(node: SgNode, children: list[SgNode]) -> list[SgNode]:
    """Correct the children of a Python node: the comma in `a, = b` matters, and the brackets in `class A():` do not."""
    kind = node.kind()
    if kind == "class_definition":
        return [child for child in children if child.text() != "()"]
    if kind not in _KINDS_THAT_A_COMMA_MAKES_A_TUPLE:
        return children
    elements = [child for child in children if child.is_named()]
    if kind == "subscript":
        elements = elements[1:]
    commas = [child for child in node.children() if child.kind() == ","]
    if len(elements) != 1 or not commas:
        return children
    return sorted([*children, *commas], key=lambda child: child.range().start.index)


def _matters(node: SgNode) -> bool:
    """Say whether a node is more than a comment, a docstring, white space or optional punctuation."""
    kind = node.kind()
    if kind in _OPTIONAL_KINDS or kind.endswith("comment"):
        return False
    if kind == "jsx_expression":  # a formatter spells out a space in this way
        return node.text() not in ('{" "}', "{' '}")
    if kind == "expression_statement":  # a string alone is a docstring
        return [child.kind() for child in node.children()] != ["string"]
    if kind in ("\n", "jsx_text"):
        return not node.text().isspace()
    return True
