"""The functions, classes and constants that a piece of code defines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from lorewell.index import definition_nodes
from lorewell.index.definition_nodes import SymbolKind
from lorewell.text.languages import GRAMMARS

if TYPE_CHECKING:
    from ast_grep_py import SgNode

# How the lines start that belong to the definition below them: comments, decorators, attributes and templates.
_PREAMBLE = ("#", "//", "/*", "*", "@", "--", "[", "template")
_KEYWORD_DEFINITION = re.compile(
    r"^[ \t]*(?:(?:abstract|async|case|export|final|implicit|inline|local|override|private|protected|pub|public|sealed"
    r"|static) +)*(?:class|data|def|defmacro|defmodule|defp|defprotocol|enum|fn|func|function|interface|message|module"
    r"|newtype|object|service|struct|sub|trait|type|const(?= \w+ = (?:\w+ )?(?:struct|enum|union)\b))"
    r" +([^\W\d]\w*(?:\.[^\W\d]\w*)*)",
    re.MULTILINE,
)
# The parts of a name in JavaScript that say only how it was defined.
_SCAFFOLDING = re.compile(r"^(?:module\.)?exports\.|(?<=\.)prototype\.")
_LARGEST_PARSED = 2_000_000
_LONGEST_LINE = 20_000  # finding a node's column takes time for the length of its line
_LONGEST_NAME = 100
_DEEPEST = 20


@dataclass(kw_only=True)
class Symbol:
    """A definition, and those inside it. Lines count from 0."""

    name: str
    """With the names around it: `Session.commit`."""
    start: int
    """Its first line, with the comments and decorators above it."""
    line: int
    """The line of its name."""
    end: int
    """The line after it."""
    defines: bool = True
    """False for a block that only adds to a type defined elsewhere."""
    children: list["Symbol"] = field(default_factory=list)
    kind: SymbolKind = "function"
    name_end: int = 0
    """The offset in the code at which its name ends."""
    span: range = range(0)
    """The offsets in the code that it takes up, without the comments above it."""


class _Definition(NamedTuple):
    """One name that a syntax node defines."""

    node: "SgNode"
    name_node: "SgNode"
    kind: SymbolKind


def can_be_parsed(code: str, language: str | None) -> bool:
    """Say whether there is a grammar for some code, and the code is small enough to parse quickly."""
    if language not in GRAMMARS or len(code) > _LARGEST_PARSED:
        return False
    return max(map(len, code.split("\n"))) <= _LONGEST_LINE


def parse(code: str, language: str) -> "SgNode":
    """Return the syntax tree of some code that `can_be_parsed`."""
    from ast_grep_py import SgRoot  # slow to import, and a search does not need it

    return SgRoot(code, language).root()


def outline(code: str, language: str) -> list[Symbol]:
    """List the outermost functions and types, each holding those inside it. Code that cannot be parsed has none."""
    if not can_be_parsed(code, language):
        return []
    return _nested(_blocks(parse(code, language), language), code)


def full_outline(code: str, language: str, tree: "SgNode | None" = None) -> list[Symbol]:
    """List what `outline` does, and with it the constants, fields, type aliases and signatures.

    A caller who has parsed the code already passes its `tree`.
    """
    if not can_be_parsed(code, language):
        return []
    tree = tree or parse(code, language)
    definitions = _blocks(tree, language)
    taken = {block.name_node.range().end.index for block in definitions}
    for declaration in _declarations(tree, language):
        if declaration.name_node.range().end.index not in taken:
            definitions.append(declaration)
    definitions.sort(key=_outermost_first)
    return _nested(definitions, code)


def flattened(definitions: list[Symbol]) -> Iterator[Symbol]:
    """Yield each definition of an outline, followed by those inside it."""
    for symbol in definitions:
        yield symbol
        yield from flattened(symbol.children)


def guess_names(code: str) -> tuple[str, ...]:
    """List the names that are defined in code without a syntax tree, going by common keywords."""
    return tuple(_KEYWORD_DEFINITION.findall(code))


def _blocks(tree: "SgNode", language: str) -> list[_Definition]:
    """List the functions and types that a syntax tree defines, in order."""
    found = []
    for node in tree.find_all(any=definition_nodes.block_rules(language)):
        for name_node in definition_nodes.name_nodes(node)[:1]:
            found.append(_Definition(node=node, name_node=name_node, kind=definition_nodes.block_kind_of(node)))
    return found


def _declarations(tree: "SgNode", language: str) -> Iterator[_Definition]:
    """Yield the other names that a syntax tree defines, apart from local variables."""
    for node in tree.find_all(any=definition_nodes.declaration_rules(language)):
        kind = definition_nodes.kind_of(node)
        if kind == "value" and definition_nodes.is_local(node):
            continue
        if definition_nodes.is_import(node):
            continue
        for name_node in definition_nodes.name_nodes(node):
            yield _Definition(node=node, name_node=name_node, kind=kind)


def _outermost_first(definition: _Definition) -> tuple[int, int]:
    span = definition.node.range()
    return span.start.index, -span.end.index


def _nested(definitions: list[_Definition], code: str) -> list[Symbol]:
    """Make a symbol of each definition, and put it in the one around it. The definitions are in order."""
    lines = code.split("\n")
    outermost: list[Symbol] = []
    open_symbols: list[Symbol] = []
    for node, name_node, kind in definitions:
        span = node.range()
        while open_symbols and not _holds(open_symbols[-1], span.start.index, span.end.index):
            open_symbols.pop()

        name = _plain_name(name_node)
        receiver = definition_nodes.receiver_of(node)
        if receiver:
            name = f"{receiver}.{name}"
        siblings = outermost
        first_free_line = 0
        if open_symbols:
            parent = open_symbols[-1]
            name = f"{parent.name}.{name}"
            siblings = parent.children
            first_free_line = parent.line + 1
        if siblings:
            first_free_line = siblings[-1].end

        symbol = Symbol(
            name=name,
            start=_first_line(node, lines, first_free_line),
            line=name_node.range().start.line,
            end=span.end.line + 1 if span.end.column else span.end.line,
            defines=node.kind() != "impl_item",
            kind=kind,
            name_end=name_node.range().end.index,
            span=range(span.start.index, span.end.index),
        )
        siblings.append(symbol)
        if len(open_symbols) < _DEEPEST and definition_nodes.can_hold_others(node):
            open_symbols.append(symbol)
    return outermost


def _holds(symbol: Symbol, start: int, end: int) -> bool:
    """Say whether the code between two offsets is inside a symbol, and not all of it."""
    return start in symbol.span and range(start, end) != symbol.span


def _first_line(node: "SgNode", lines: list[str], first_free_line: int) -> int:
    """Find where a definition starts, with its comments and decorators, looking no higher than `first_free_line`."""
    parent = node.parent()
    if parent and parent.kind() == "decorated_definition":
        node = parent
    start = node.range().start.line
    while start > first_free_line and lines[start - 1].lstrip().startswith(_PREAMBLE):
        start -= 1
    return start


def _plain_name(name_node: "SgNode") -> str:
    """Spell a name without its type parameters, quotes or spaces, and with dots for `::` and `.prototype.`."""
    name = name_node.text().partition("<")[0]
    name = re.sub(r"\s+", "", name).strip("'\"")
    name = _SCAFFOLDING.sub("", name)
    if name_node.kind() == "variable_name":
        name = name.removeprefix("$")
    return name.replace("::", ".")[:_LONGEST_NAME]
