"""The functions and classes that a piece of code defines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from lorewell.text.languages import GRAMMARS

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_JS = "function_declaration generator_function_declaration class_declaration method_definition"
_TS = f"{_JS} abstract_class_declaration interface_declaration enum_declaration type_alias_declaration"
_C = "function_definition struct_specifier enum_specifier"
_OBJECTS = "class_declaration interface_declaration enum_declaration method_declaration"

# For each language, the kinds of syntax node that define something, separated by spaces.
_DEFINITIONS = {
    "bash": "function_definition",
    "c": _C,
    "cpp": f"{_C} class_specifier",
    "csharp": f"{_OBJECTS} constructor_declaration record_declaration struct_declaration",
    "go": "function_declaration method_declaration type_spec",
    "java": f"{_OBJECTS} constructor_declaration record_declaration",
    "javascript": _JS,
    "kotlin": "function_declaration class_declaration object_declaration",
    "php": f"{_OBJECTS} function_definition trait_declaration",
    "python": "function_definition class_definition",
    "ruby": "method singleton_method class module",
    "rust": "function_item struct_item enum_item trait_item impl_item mod_item macro_definition",
    "swift": "function_declaration class_declaration protocol_declaration",
    "tsx": _TS,
    "typescript": _TS,
}
_ASSIGNED_FUNCTION = {
    "kind": "variable_declarator",
    "has": {"field": "value", "any": [{"kind": "arrow_function"}, {"kind": "function_expression"}]},
}
_NEED_A_BODY = {"struct_specifier", "enum_specifier", "class_specifier", "mod_item"}  # else a mere mention
# How the lines start that belong to the definition below them: comments, decorators, attributes and templates.
_PREAMBLE = ("#", "//", "/*", "*", "@", "--", "[", "template")
_KEYWORD_DEFINITION = re.compile(
    r"^[ \t]*(?:(?:async|export|local|pub|public|static) +)*(?:def|defp|class|function|func|fn|sub) +([^\W\d]\w*)",
    re.MULTILINE,
)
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


def can_be_parsed(code: str, language: str | None) -> bool:
    """Say whether there is a grammar for some code, and the code is small enough to parse quickly."""
    if language not in GRAMMARS or len(code) > _LARGEST_PARSED:
        return False
    return max(map(len, code.split("\n"))) <= _LONGEST_LINE


def outline(code: str, language: str) -> list[Symbol]:
    """List the outermost definitions in order, each holding those inside it. Code that cannot be parsed has none."""
    if not can_be_parsed(code, language):
        return []
    lines = code.split("\n")
    outermost: list[Symbol] = []
    open_definitions: list[tuple[int, Symbol]] = []  # each with the offset at which it ends
    for node in _definition_nodes(code, language):
        name_node = _name_node(node)
        if name_node is None or (node.kind() in _NEED_A_BODY and node.field("body") is None):
            continue
        span = node.range()
        while open_definitions and open_definitions[-1][0] <= span.start.index:
            open_definitions.pop()

        name = _plain_name(name_node)
        siblings = outermost
        first_free_line = 0
        if open_definitions:
            _, parent = open_definitions[-1]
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
        )
        siblings.append(symbol)
        if len(open_definitions) < _DEEPEST:
            open_definitions.append((span.end.index, symbol))
    return outermost


def flattened(definitions: list[Symbol]) -> Iterator[Symbol]:
    """Yield each definition of an outline, followed by those inside it."""
    for symbol in definitions:
        yield symbol
        yield from flattened(symbol.children)


def guess_names(code: str) -> tuple[str, ...]:
    """List the names that are defined in code without a syntax tree, going by common keywords."""
    return tuple(_KEYWORD_DEFINITION.findall(code))


def _definition_nodes(code: str, language: str) -> "list[SgNode]":
    """Parse some code, and list the syntax nodes that may define something, in order."""
    from ast_grep_py import SgRoot  # slow to import, and a search does not need it

    rules: list[Any] = [{"kind": kind} for kind in _DEFINITIONS[language].split()]
    if language in ("javascript", "typescript", "tsx"):
        rules.append(_ASSIGNED_FUNCTION)
    return SgRoot(code, language).root().find_all(any=rules)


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
    """Spell a name without its type parameters or spaces, and with dots for `::`."""
    name = name_node.text().partition("<")[0]
    name = re.sub(r"\s+", "", name)
    return name.replace("::", ".")[:_LONGEST_NAME]


def _name_node(definition: "SgNode") -> "SgNode | None":
    """Find the node that holds a definition's name. Each grammar puts it somewhere else."""
    name = definition.field("name")
    if name:
        return name
    declarator = definition.field("declarator")
    if declarator:
        return _innermost_declarator(declarator)
    if definition.kind() == "impl_item":
        return definition.field("type")
    for child in definition.named_children():
        if child.kind().endswith("identifier"):
            return child
    return None


def _innermost_declarator(node: "SgNode") -> "SgNode":
    """Unwrap a name in C or C++, where `*name(int)` has a declarator around the name for each of its parts."""
    while True:
        inner = node.field("declarator")
        if inner is None and node.kind() == "reference_declarator":
            inner = node.child(1)
        if inner is None:
            return node
        node = inner
