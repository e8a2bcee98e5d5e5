"""Which syntax nodes define something in each language, and where each keeps its name.

A *block* is a function or a type with a body, at which code is cut into passages. A *declaration* is anything else that
gives a name outside a function: a constant, a field, a type alias, or a function's signature.
"""

import re
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:
    from ast_grep_py import SgNode

SymbolKind: TypeAlias = Literal["function", "signature", "type", "module", "value"]

SCRIPTS = ("javascript", "typescript", "tsx")
"""The languages that share JavaScript's syntax."""

_JS = "function_declaration generator_function_declaration class_declaration method_definition"
_TS = f"{_JS} abstract_class_declaration interface_declaration enum_declaration type_alias_declaration"
_C = "function_definition struct_specifier enum_specifier"
_OBJECTS = "class_declaration interface_declaration enum_declaration method_declaration"

# For each language, the kinds of syntax node that are blocks, separated by spaces.
BLOCKS = {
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

_C_DECLARATIONS = "declaration field_declaration enumerator type_definition preproc_def preproc_function_def"
_TS_DECLARATIONS = (
    "variable_declarator public_field_definition property_signature enum_assignment"
    " function_signature method_signature abstract_method_signature"
)
_DECLARATIONS = {
    "bash": "variable_assignment",
    "c": _C_DECLARATIONS,
    "cpp": f"{_C_DECLARATIONS} alias_declaration",
    "csharp": (
        "variable_declarator property_declaration enum_member_declaration delegate_declaration local_function_statement"
    ),
    "go": "const_spec var_spec type_alias method_elem field_declaration",
    "java": "variable_declarator enum_constant annotation_type_declaration",
    "javascript": "variable_declarator field_definition",
    "kotlin": "property_declaration type_alias enum_entry",
    "php": "const_element property_element enum_case",
    "python": "assignment type_alias_statement",
    "ruby": "assignment",
    "rust": "const_item static_item type_item function_signature_item enum_variant field_declaration",
    "swift": "property_declaration typealias_declaration protocol_function_declaration enum_entry",
    "tsx": _TS_DECLARATIONS,
    "typescript": _TS_DECLARATIONS,
}

_FUNCTION = {"any": [{"kind": "arrow_function"}, {"kind": "function_expression"}, {"kind": "generator_function"}]}
# A call that is given a function and returns one. Only the callee's name tells it from one like `rows.map(...)`.
_WRAPPER = (
    r"^(\w+\.)?(memo|forwardRef|observer|useCallback|debounce|throttle|defineComponent|component\$|with[A-Z]\w*)$"
    r"|^(connect|inject|styled|with[A-Z]\w*)\("
)
_WRAPPING_CALL = {
    "kind": "call_expression",
    "all": [
        {"has": {"field": "function", "regex": _WRAPPER}},
        {"has": {"field": "arguments", "has": {"stopBy": "end", **_FUNCTION}}},
    ],
}
_STYLED_COMPONENT = {"regex": r"^styled(\.\w+|\(.*\))(\.\w+)?[<(`]"}  # with a type, its template is parsed as no call
# TypeScript's casts are told by their text, as JavaScript's grammar has no such kinds to name.
_AROUND_A_CALL = {
    "any": [
        {"kind": "parenthesized_expression"},
        {"kind": "call_expression", "has": {"field": "function", "regex": r"^Object\.assign$"}},
        {"regex": r"^[\w.]*\(?[\w.]+[<(][\s\S]*\)\s+(as|satisfies)\s", "not": {"kind": "call_expression"}},
    ],
    "has": {"any": [_WRAPPING_CALL, {"has": _WRAPPING_CALL}]},
}
_WRAPPED_FUNCTION = {"any": [_WRAPPING_CALL, _STYLED_COMPONENT, _AROUND_A_CALL]}
_CALLABLE = {"any": [_FUNCTION, _WRAPPED_FUNCTION]}
_ASSIGNED_FUNCTION = {
    "kind": "variable_declarator",
    "has": {"field": "value", "any": [_FUNCTION, _WRAPPED_FUNCTION, {"kind": "class"}]},
}
_PROTOTYPE_METHOD = {
    "kind": "assignment_expression",
    "all": [
        {"has": {"field": "left", "regex": r"^([\w$.]+\.prototype|(module\.)?exports)\.[\w$]+$"}},
        {"has": {"field": "right", **_CALLABLE}},
    ],
}
_ASSIGNED_MEMBER = {
    "kind": "assignment_expression",
    "has": {"field": "left", "regex": r"^[\w$]+(\.[\w$]+)+$", "not": {"regex": r"^module\.exports$"}},
    "inside": {"kind": "expression_statement", "inside": {"kind": "program"}},
}
_FUNCTION_IN_OBJECT = {"kind": "pair", "has": {"field": "value", **_FUNCTION}}
_NAMED_FUNCTION = {
    "kind": "function_expression",
    "has": {"field": "name", "kind": "identifier"},
    "not": {"inside": {"any": [_ASSIGNED_FUNCTION, _PROTOTYPE_METHOD, _ASSIGNED_MEMBER, _FUNCTION_IN_OBJECT]}},
}

# As in `export default memo(function Badge() {})`, where only the function has a name.
_EXPORTED_IN_A_WRAPPER = {
    "kind": "function_expression",
    "has": {"field": "name", "kind": "identifier"},
    "inside": {
        "kind": "export_statement",
        "stopBy": {"not": {"any": [{"kind": "arguments"}, {"kind": "call_expression"}]}},
    },
}

_NEED_A_BODY = {"struct_specifier", "enum_specifier", "class_specifier", "mod_item"}  # else a mere mention
_NAME_FIELDS = ("name", "declarator", "left", "property", "key")
_LISTS_OF_NAMES = {"pattern_list", "tuple_pattern", "left_assignment_list", "array_pattern", "object_pattern"}
_AROUND_A_NAME = {"type", "generic_type", "pattern", "variable_declaration"}
_HOLDS_LOCALS = re.compile(r"function|method|constructor|lambda|closure|func_|init_decl|accessor|computed_|do_block")
_REQUIRE = re.compile(r"(?:require|await\s+import)\([^()]*\)(?:\.[\w$]+)*")
_SIGNATURE = re.compile(r"(function|method)_signature|method_elem|protocol_function")
_FUNCTION_KIND = re.compile(r"function|method|constructor|macro")
_VALUE_KIND = re.compile(r"enum_(member|constant|entry|case|variant|assignment)")
_TYPE_KIND = re.compile(r"class|struct|interface|enum_|trait|impl|record|object|protocol|type|alias|delegate")


def block_rules(language: str) -> list[Any]:
    """List the ast-grep rules that match a language's blocks."""
    rules: list[Any] = [{"kind": kind} for kind in BLOCKS[language].split()]
    if language in SCRIPTS:
        rules += [_ASSIGNED_FUNCTION, _PROTOTYPE_METHOD, _EXPORTED_IN_A_WRAPPER]
    return rules


def declaration_rules(language: str) -> list[Any]:
    """List the ast-grep rules that match a language's declarations, and its local variables too."""
    rules: list[Any] = [{"kind": kind} for kind in _DECLARATIONS[language].split()]
    if language in SCRIPTS:
        rules += [_ASSIGNED_MEMBER, _FUNCTION_IN_OBJECT, _NAMED_FUNCTION]
    return rules


def is_local(node: "SgNode") -> bool:
    """Say whether a node is inside a function, be that named or not."""
    return any(_HOLDS_LOCALS.search(ancestor.kind()) for ancestor in node.ancestors())


def is_import(node: "SgNode") -> bool:
    """Say whether a node declares a JavaScript variable only to import something, as `a = require("a")` does."""
    value = node.field("value") if node.kind() == "variable_declarator" else None
    return value is not None and _REQUIRE.fullmatch(value.text()) is not None


def can_hold_others(definition: "SgNode") -> bool:
    """Say whether what is defined inside a node belongs to it. In `A = B = 1`, `B` does not belong to `A`."""
    return definition.kind() not in ("assignment", "declaration")


def kind_of(node: "SgNode") -> SymbolKind:
    """Say what sort of thing a node defines."""
    kind = node.kind()
    if _SIGNATURE.search(kind):
        return "signature"
    if kind in ("module", "mod_item"):
        return "module"
    if _FUNCTION_KIND.search(kind):
        return "function"
    if _TYPE_KIND.search(kind) and not _VALUE_KIND.search(kind):
        return "type"
    if kind in ("declaration", "field_declaration") and _declares_function(node):
        return "signature"

    value = node.field("value") or node.field("right")
    if value is None:
        return "value"
    if value.kind() == "class":
        return "type"
    if value.kind() in ("arrow_function", "function_expression", "generator_function"):
        return "function"
    return "value"


def block_kind_of(node: "SgNode") -> SymbolKind:
    """Say what sort of thing a block defines. One that looks like a value is a function in a wrapper."""
    kind = kind_of(node)
    return "function" if kind == "value" else kind


def name_nodes(definition: "SgNode") -> "list[SgNode]":
    """Find the nodes that hold the names which a node defines. Each grammar puts them somewhere else."""
    kind = definition.kind()
    if kind in _NEED_A_BODY and definition.field("body") is None:
        return []
    for field in _NAME_FIELDS:
        holders = [child for child in definition.field_children(field) if child.is_named()]
        if kind.endswith("_declaration") and field == "name":  # Swift gives the field to a declaration's type too
            holders = [holder for holder in holders if holder.kind() == holders[0].kind()]
        if holders:
            return [name for holder in holders for name in _names_in(holder)]
    if kind == "impl_item":
        return definition.field_children("type")
    if kind == "field_declaration":  # an embedded type, which has no name of its own
        return []
    for child in definition.named_children():
        if child.kind().endswith("identifier") or child.kind() in ("name", "variable_declaration"):
            return _names_in(child)
    return []


def receiver_of(definition: "SgNode") -> str:
    """Return the name of the type that a Go method belongs to, and "" for any other definition."""
    receiver = definition.field("receiver")
    if receiver is None or definition.kind() != "method_declaration":
        return ""
    type_name = receiver.find(kind="type_identifier")
    return type_name.text() if type_name else ""


def _names_in(node: "SgNode") -> "list[SgNode]":
    """Unwrap a name, or the several names of an assignment such as `a, b = 1, 2`."""
    kind = node.kind()
    if kind in _LISTS_OF_NAMES:
        return [child for child in node.named_children() if "identifier" in child.kind() or child.kind() == "constant"]
    if kind in _AROUND_A_NAME and node.named_children():
        return _names_in(node.named_children()[0])
    if kind in ("attribute", "subscript", "call", "element_reference"):  # it changes something that exists
        return []
    return [_innermost_declarator(node)]


def _declares_function(declaration: "SgNode") -> bool:
    """Say whether a declaration in C or C++ is that of a function."""
    declarator = declaration.field("declarator")
    if declarator is None:
        return False
    around_name = _innermost_declarator(declarator).parent()
    return around_name is not None and around_name.kind() == "function_declarator"


def _innermost_declarator(node: "SgNode") -> "SgNode":
    """Unwrap a name in C or C++, where `*name(int)` has a declarator around the name for each of its parts."""
    while True:
        inner = node.field("declarator")
        if inner is None and node.kind() in ("reference_declarator", "parenthesized_declarator"):
            inner = node.child(1)
        if inner is None:
            return node
        node = inner
