"""Reducing Rust to forms."""

import re

from ast_grep_py import SgNode, SgRoot

from lorewell.standards.tracing.forms import (
    NOTHING,
    AssignedPlace,
    Branching,
    CallArgument,
    ChoiceArm,
    Form,
    FunctionParameter,
    Identifier,
    MemberAccess,
    StepSequence,
    Subscript,
)
from lorewell.standards.tracing.readers.base import SUBJECT, FormReader, field_text, variable

_FOR_TESTS = re.compile(r"#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*test\b)")
_NUMBER_TYPE = re.compile(r"<[iuf](?:\d+|size)>")
_JSON_KEY = re.compile(r'"([\w$.-]+)"\s*:(?!:)')


class RustForms(FormReader):
    """Reduces Rust to forms. Items that are only compiled for tests are left out."""

    comment_kinds = ("line_comment", "block_comment")
    name_kinds = frozenset({"identifier", "self", "type_identifier"})
    string_kinds = frozenset({"string_literal", "raw_string_literal"})
    block_kinds = frozenset({"source_file", "block", "declaration_list"})
    skipped_kinds = frozenset({"attribute_item", "type_arguments", "macro_definition", "mutable_specifier"})

    def read_field_expression(self, node: SgNode) -> Form:
        return self.member(node, "value", "field")

    def read_scoped_identifier(self, node: SgNode) -> Form:
        return self.member(node, "path", "name")

    read_scoped_type_identifier = read_scoped_identifier

    def read_generic_type(self, node: SgNode) -> Form:
        return self.field(node, "type")

    def read_generic_function(self, node: SgNode) -> Form:
        """Read `parse::<u32>` as `parse<u32>`, since the type says what comes out. Most other types are dropped."""
        function = self.field(node, "function")
        types = field_text(node, "type_arguments")
        if isinstance(function, MemberAccess) and (function.name == "parse" or _NUMBER_TYPE.fullmatch(types)):
            return MemberAccess(owner=function.owner, name=function.name + types)
        return function

    def read_index_expression(self, node: SgNode) -> Form:
        parts = self.parts(node)
        return Subscript(owner=self.read(parts[0]), key=self.read(parts[-1]), written=self.written(node))

    def read_type_cast_expression(self, node: SgNode) -> Form:
        return self.field(node, "value")

    read_reference_expression = read_type_cast_expression

    def read_call_expression(self, node: SgNode) -> Form:
        return self.call(self.field(node, "function"), node.field("arguments"), node)

    def read_macro_invocation(self, node: SgNode) -> Form:
        """Read a macro as a call. The grammar leaves its arguments as tokens, so they are parsed again."""
        name = field_text(node, "macro").replace("::", ".") + "!"
        tokens = self.parts(node)[-1]
        arguments = tokens.text()[1:-1]
        if name.endswith(("json!", "doc!")):
            arguments = _JSON_KEY.sub(r'"\1" =', arguments).replace("{", "[").replace("}", "]")
        elif name == "vec!":
            arguments = arguments.replace(";", ",")
        call = SgRoot(f"m({arguments});", "rust").root().find(kind="arguments")
        inner = RustForms(lines_before=self.written(tokens).line)
        passed = [inner.macro_argument(child) for child in inner.parts(call)]
        return self.invocation(Identifier(name=name), passed, node)

    def macro_argument(self, node: SgNode) -> CallArgument:
        if node.kind() == "assignment_expression":
            return self.named_argument(field_text(node, "left"), self.field(node, "right"), node)
        return self.argument(node)

    def read_struct_expression(self, node: SgNode) -> Form:
        return self.call(Identifier(name=field_text(node, "name") + "{}"), node.field("body"), node)

    def argument(self, node: SgNode) -> CallArgument:
        if node.kind() == "field_initializer":
            return self.named_argument(field_text(node, "field"), self.field(node, "value"), node)
        if node.kind() == "shorthand_field_initializer":
            return self.named_argument(node.text(), self.first_part(node), node)
        return super().argument(node)

    def read_array_expression(self, node: SgNode) -> Form:
        return self.call(Identifier(name="[]"), node, node)

    read_tuple_expression = read_array_expression

    def read_let_declaration(self, node: SgNode) -> Form:
        targets = self._targets(node.field("pattern"), field_text(node, "type"))
        value = node.field("value")
        binding = self.assignment(targets, self.read(value) if value else None, node)
        otherwise = node.field("alternative")
        if otherwise is None:
            return binding
        fits = ChoiceArm(condition=binding, body=NOTHING)
        return Branching(arms=[fits, ChoiceArm(condition=None, body=self.read(otherwise))])

    read_let_condition = read_let_declaration

    def read_let_chain(self, node: SgNode) -> Form:
        return self.combination("and", [self.read(child) for child in self.parts(node)], node)

    def read_const_item(self, node: SgNode) -> Form:
        return self.assignment([variable(field_text(node, "name"))], self.field(node, "value"), node)

    read_static_item = read_const_item

    def read_field_declaration(self, node: SgNode) -> Form:
        return self.declaring_fields([field_text(node, "name")], field_text(node, "type"), node)

    def read_assignment_expression(self, node: SgNode) -> Form:
        operator = field_text(node, "operator") or "="
        return self.updating(self.field(node, "left"), operator, self.field(node, "right"), node)

    read_compound_assignment_expr = read_assignment_expression

    def _targets(self, pattern: SgNode | None, type: str = "") -> list[AssignedPlace]:
        """List the variables that a pattern sets. A name with a capital is a type or a variant, and not one."""
        if pattern is None:
            return []
        targets = []
        for name in pattern.find_all(any=[{"kind": "identifier"}, {"kind": "shorthand_field_identifier"}]):
            parent = name.parent()
            is_in_path = parent is not None and parent.kind().startswith("scoped")
            if name.kind() == "shorthand_field_identifier":
                targets.append(AssignedPlace(place=Identifier(name=name.text()), members=(name.text(),)))
            elif not is_in_path and not name.text()[:1].isupper():
                targets.append(variable(name.text(), type))
        return targets

    def read_use_declaration(self, node: SgNode) -> Form:
        return StepSequence(steps=self._imports(node.field("argument"), ""))

    def _imports(self, node: SgNode | None, prefix: str) -> list[Form]:
        """Read a part of a `use`, which lies under the dotted path `prefix`."""
        if node is None:
            return []
        if node.kind() == "scoped_use_list":
            return self._imports(node.field("list"), prefix + field_text(node, "path").replace("::", ".") + ".")
        if node.kind() == "use_list":
            imports = []
            for child in self.parts(node):
                imports += self._imports(child, prefix)
            return imports
        path = field_text(node, "path") if node.kind() == "use_as_clause" else node.text()
        dotted = (prefix + path.replace("::", ".")).removesuffix(".self")
        return [self.importing(field_text(node, "alias") or dotted.rpartition(".")[2], dotted, node)]

    def read_if_expression(self, node: SgNode) -> Form:
        return self.conditional(node)

    def read_match_expression(self, node: SgNode) -> Form:
        arms = [self._arm(arm) for arm in self.parts(node.field("body"))]
        return self.switch(self.field(node, "value"), arms, node)

    def _arm(self, arm: SgNode) -> ChoiceArm:
        """Read an arm of a `match`. Its pattern has strings to compare with, or else names to set."""
        pattern = arm.field("pattern")
        parts = self.parts(pattern)
        if pattern is None or not parts:
            return ChoiceArm(condition=None, body=self.field(arm, "value"))
        strings = parts[0].find_all(kind="string_literal")
        if strings:
            return self.case(strings, arm.field_children("value"), arm)
        condition = self.assignment(self._targets(parts[0]), Identifier(name=SUBJECT), arm)
        if pattern.field("condition") is not None:
            condition = self.combination("and", [condition, self.field(pattern, "condition")], arm)
        return ChoiceArm(condition=condition, body=self.field(arm, "value"))

    def read_return_expression(self, node: SgNode) -> Form:
        return self.read_return_statement(node)

    def read_continue_expression(self, node: SgNode) -> Form:
        return self.leaving(node)

    def read_for_expression(self, node: SgNode) -> Form:
        next_item = self.assignment(self._targets(node.field("pattern")), self.field(node, "value"), node)
        return self.loop(next_item, self.field(node, "body"))

    def read_while_expression(self, node: SgNode) -> Form:
        return self.read_while_statement(node)

    read_loop_expression = read_while_expression

    def read_mod_item(self, node: SgNode) -> Form:
        if _FOR_TESTS.search(self.annotations_above(node, "attribute_item")):
            return NOTHING
        return self.field(node, "body")

    def read_function_item(self, node: SgNode) -> Form:
        above = self.annotations_above(node, "attribute_item")
        if _FOR_TESTS.search(above):
            return NOTHING
        parameters = []
        for parameter in self.parts(node.field("parameters")):
            if parameter.kind() != "self_parameter":
                targets = self._targets(parameter.field("pattern") or parameter, field_text(parameter, "type"))
                parameters.append(FunctionParameter(targets=targets, text=parameter.text()))
        return self.function(node, parameters, above)

    read_closure_expression = read_function_item

    def body_of(self, function: SgNode) -> Form:
        """Read a function's body, which returns the value of its last expression."""
        body = function.field("body")
        last = self.parts(body)[-1:] or [function]
        return self.returning(self.read(body), last[0])
