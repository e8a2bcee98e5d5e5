"""The functions and classes that a piece of code defines."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from lorewell.text.languages import GRAMMARS

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_JS = "function_declaration generator_function_declaration class_declaration method_definition"
_TS = f"{_JS} abstract_class_declaration interface_declaration enum_declaration type_alias_declaration"
_C = "function_definition struct_specifier enum_specifier"
_OBJECTS = "class_declaration interface_declaration enum_declaration method_declaration"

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
_PREAMBLE = ("#", "//", "/*", "*", "@", "--", "[", "template")
_KEYWORD_DEFINITION = re.compile(
    r"^[ \t]*(?:(?:async|export|local|pub|public|static) +)*(?:def|defp|class|function|func|fn|sub) +([^\W\d]\w*)",
    re.MULTILINE,
)
_LARGEST_PARSED = 2_000_000
_LONGEST_LINE = 20_000  # finding a node's column takes time for the length of its line
_DEEPEST = 20


@dataclass
class Symbol:
    name: str
    """With the names around it: `Session.commit`."""
    start: int
    """Its first line, counted from 0, with the comments and decorators above it."""
    line: int
    """The line of its name."""
    end: int
    """The line after it."""
    defines: bool = True
    """False for a block that only adds to a type defined elsewhere."""
    children: list["Symbol"] = field(default_factory=list)


def outline(code: str, language: str) -> list[Symbol]:
    """The outermost definitions, in order, each holding those inside it."""
    lines = code.split("\n")
    if language not in GRAMMARS or len(code) > _LARGEST_PARSED or max(map(len, lines)) > _LONGEST_LINE:
        return []
    from ast_grep_py import SgRoot

    rules: list[Any] = [{"kind": kind} for kind in _DEFINITIONS[language].split()]
    if language in ("javascript", "typescript", "tsx"):
        rules.append(_ASSIGNED_FUNCTION)

    top: list[Symbol] = []
    enclosing: list[tuple[int, Symbol]] = []
    for node in SgRoot(code, language).root().find_all(any=rules):
        name = _name(node)
        if name is None or (node.kind() in _NEED_A_BODY and node.field("body") is None):
            continue
        span = node.range()
        while enclosing and enclosing[-1][0] <= span.start.index:
            enclosing.pop()
        parent = enclosing[-1][1] if enclosing else None
        siblings = parent.children if parent else top
        floor = siblings[-1].end if siblings else parent.line + 1 if parent else 0
        above = node.parent()
        start = (above.range() if above and above.kind() == "decorated_definition" else span).start.line
        while start > floor and lines[start - 1].lstrip().startswith(_PREAMBLE):
            start -= 1
        text = re.sub(r"\s+", "", name.text().partition("<")[0]).replace("::", ".")[:100]
        symbol = Symbol(
            name=f"{parent.name}.{text}" if parent else text,
            start=start,
            line=name.range().start.line,
            end=span.end.line + (span.end.column > 0),
            defines=node.kind() != "impl_item",
        )
        siblings.append(symbol)
        if len(enclosing) < _DEEPEST:
            enclosing.append((span.end.index, symbol))
    return top


def guess_names(code: str) -> tuple[str, ...]:
    """Names defined in code that has no syntax tree, going by common keywords."""
    return tuple(_KEYWORD_DEFINITION.findall(code))


def _name(node: "SgNode") -> "SgNode | None":
    if found := node.field("name"):
        return found
    if inner := node.field("declarator"):  # C: `*name(int)` wraps the name in a declarator for each part
        while deeper := inner.field("declarator") or (inner.kind() == "reference_declarator" and inner.child(1)):
            inner = deeper
        return inner
    if node.kind() == "impl_item":
        return node.field("type")
    return next((child for child in node.named_children() if child.kind().endswith("identifier")), None)
