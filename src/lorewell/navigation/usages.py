"""Where a name stands in a syntax tree, and what it does there: is it called, imported or only used?

The tables cover all the grammars together, as a kind of node means the same in each that has it.
"""

from typing import TYPE_CHECKING, Literal, TypeAlias

from lorewell.index import definition_nodes

if TYPE_CHECKING:
    from ast_grep_py import SgNode

Usage: TypeAlias = Literal["definition", "call", "import", "use"]

# Besides those whose kind has `identifier` in it. No comment or string is of these kinds.
_NAME_KINDS = {"constant", "name", "variable_name", "word"}

# For each kind of node that calls something, the field that holds the callee. None stands for its first child.
_CALLS = {
    "call": "function",
    "call_expression": "function",
    "command": "name",
    "constructor_expression": None,
    "constructor_invocation": None,
    "decorator": None,
    "function_call_expression": "function",
    "invocation_expression": "function",
    "jsx_opening_element": "name",
    "jsx_self_closing_element": "name",
    "macro_invocation": "macro",
    "member_call_expression": "name",
    "method_invocation": "name",
    "new_expression": None,
    "nullsafe_member_call_expression": "name",
    "object_creation_expression": "type",
    "scoped_call_expression": "name",
    "type_conversion_expression": "type",  # Go's grammar reads `F[int](x)` so
}
# Nodes that stand for their last child, as `a.b` stands for `b`.
_ENDING_IN_THE_NAME = {
    "attribute",
    "command_name",
    "conditional_access_expression",
    "field_expression",
    "member_access_expression",
    "member_binding_expression",
    "member_expression",
    "navigation_expression",
    "navigation_suffix",
    "nested_identifier",
    "parenthesized_expression",
    "qualified_identifier",
    "qualified_name",
    "qualified_type",
    "scoped_identifier",
    "scoped_type_identifier",
    "selector_expression",
    "user_type",
    # The grammars take an operator before a call for part of the callee, as in `await f<T>()`, `[*f()]` or `!f()`.
    "additive_expression",
    "await_expression",
    "list_splat",
    "multiplicative_expression",
    "prefix_expression",
    "unary_expression",
}
# Nodes that stand for their first child, as `f<int>` stands for `f`.
_STARTING_WITH_THE_NAME = {
    "generic_function",
    "generic_name",
    "generic_type",
    "instantiation_expression",
    "non_null_expression",
    "template_function",
    "template_method",
    "template_type",
}
_IMPORTS = {
    "extern_crate_declaration",
    "future_import_statement",
    "import_declaration",
    "import_from_statement",
    "import_header",
    "import_statement",
    "namespace_use_declaration",
    "use_declaration",
    "using_declaration",
    "using_directive",
}
_RUBY_BODIES = {"program", "body_statement", "block_body", "then", "else", "do", "begin", "ensure"}


def occurrences(tree: "SgNode", name: str) -> "list[SgNode]":
    """List the nodes that are exactly a name, in order. Comments and the text of strings have none."""
    spelt = "".join(character if character.isalnum() else f"\\x{{{ord(character):x}}}" for character in name)
    found = []
    for node in tree.find_all(pattern="$_", regex=f"^{spelt}$"):
        is_name = "identifier" in node.kind() or node.kind() in _NAME_KINDS
        if is_name and not node.named_children():
            found.append(node)
    return found


def usage_of(node: "SgNode", language: str) -> Usage:
    """Say what a name does where it is not being defined."""
    if _is_called(node, language):
        return "call"
    if _is_imported(node):
        return "import"
    return "use"


def alias_of(node: "SgNode") -> "SgNode | None":
    """Return the other name that an import gives to this one, as in `import a as b`. None if it gives none."""
    for ancestor in node.ancestors()[:3]:
        if ancestor.kind() == "export_specifier":  # that name is for other files
            return None
        alias = _alias_in(ancestor)
        if alias is None:
            continue
        before_alias = [child for child in ancestor.named_children() if _end(child) <= alias.range().start.index]
        is_the_imported_name = bool(before_alias) and _end(before_alias[-1]) == _end(node)
        return alias if is_the_imported_name else None
    return None


def _alias_in(node: "SgNode") -> "SgNode | None":
    """Return the new name in a node that imports something under one."""
    if node.kind() == "pair_pattern":
        value = node.field("value")
        return value if value and value.kind() == "identifier" else None
    for child in node.named_children():
        if child.kind() == "import_alias":
            return child.find(kind="type_identifier")
    return node.field("alias")


def _is_called(node: "SgNode", language: str) -> bool:
    """Say whether a name is what a call, a `new`, a decorator or a JSX tag invokes."""
    if language == "ruby":
        return _is_called_in_ruby(node)
    parent = node.parent()
    if parent and parent.kind() == "token_tree":  # the arguments of a macro in Rust are only tokens
        following = node.next()
        return following is not None and following.text().startswith(("(", "!")) and following.text() != "!="
    if parent and parent.kind() == "infix_expression":  # `a to b`, in Kotlin
        return _end(parent.named_children()[1]) == _end(node)

    while parent and _stands_for(parent, node, language):
        node = parent
        parent = node.parent()
    if parent is None or parent.kind() not in _CALLS:
        return False
    field = _CALLS[parent.kind()]
    callee = (parent.field(field) if field else None) or parent.named_children()[0]
    return _is_same(callee, node)


def _is_called_in_ruby(node: "SgNode") -> bool:
    """Say whether a name in Ruby is a call's method, or a statement by itself, or the class in `Class.new`."""
    parent = node.parent()
    if parent and parent.kind() == "scope_resolution" and _end(parent) == _end(node):
        node = parent
        parent = node.parent()
    if parent is None:
        return False
    if parent.kind() in _RUBY_BODIES:
        return node.kind() == "identifier"
    method = parent.field("method") if parent.kind() == "call" else None
    if method is None:
        return False
    return _is_same(method, node) or (method.text() == "new" and node.kind() != "identifier")


def _stands_for(parent: "SgNode", child: "SgNode", language: str) -> bool:
    """Say whether calling a node would be calling one of its children."""
    kind = parent.kind()
    if kind in _STARTING_WITH_THE_NAME or (kind == "index_expression" and language == "go"):
        return _is_same(parent.named_children()[0], child)
    if kind in _ENDING_IN_THE_NAME:
        parts = [part for part in parent.named_children() if part.kind() not in ("type_arguments", "comment")]
        return bool(parts) and _is_same(parts[-1], child)
    return False


def _is_imported(node: "SgNode") -> bool:
    """Say whether a name is in an import, in an `export ... from`, or in a declaration that calls `require`."""
    for ancestor in node.ancestors():
        kind = ancestor.kind()
        if kind in _IMPORTS or (kind == "export_statement" and ancestor.field("source")):
            return True
        if definition_nodes.is_import(ancestor):
            return True
    return False


def _is_same(one: "SgNode", other: "SgNode") -> bool:
    return (one.range().start.index, _end(one)) == (other.range().start.index, _end(other))


def _end(node: "SgNode") -> int:
    return node.range().end.index
