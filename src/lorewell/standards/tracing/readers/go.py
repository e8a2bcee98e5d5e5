"""Reducing Go to forms."""

from ast_grep_py import SgNode

from lorewell.standards.tracing.forms import (
    AssignedPlace,
    CallArgument,
    ChoiceArm,
    Form,
    FunctionParameter,
    Identifier,
    StepSequence,
)
from lorewell.standards.tracing.readers.base import FormReader, field_text, unquoted, variable

_TYPES_BY_CONVENTION = {"err": "error", "ok": "bool", "found": "bool", "exists": "bool"}


class GoForms(FormReader):
    """Reduces Go to forms."""

    string_kinds = frozenset({"interpreted_string_literal", "raw_string_literal"})
    block_kinds = frozenset(
        {"source_file", "block", "statement_list", "var_spec_list", "const_declaration", "import_spec_list"}
    )
    skipped_kinds = frozenset({"package_clause", "interface_type", "type_arguments"})

    def read_selector_expression(self, node: SgNode) -> Form:
        return self.member(node, "operand", "field")

    def read_index_expression(self, node: SgNode) -> Form:
        return self.subscript(node, "operand", "index")

    def read_type_conversion_expression(self, node: SgNode) -> Form:
        return self.field(node, "operand")

    read_type_assertion_expression = read_type_conversion_expression
    read_slice_expression = read_type_conversion_expression

    def read_call_expression(self, node: SgNode) -> Form:
        return self.call(self.field(node, "function"), node.field("arguments"), node)

    def read_composite_literal(self, node: SgNode) -> Form:
        type = field_text(node, "type")
        name = "[]" if type.startswith("[") else type + "{}"
        return self.call(Identifier(name=name), node.field("body"), node)

    def read_literal_value(self, node: SgNode) -> Form:
        return self.call(Identifier(name="{}"), node, node)

    def argument(self, node: SgNode) -> CallArgument:
        if node.kind() == "keyed_element":
            return self.named_argument(field_text(node, "key"), self.field(node, "value"), node)
        return super().argument(node)

    def read_short_var_declaration(self, node: SgNode) -> Form:
        targets = [self._target(place) for place in self.parts(node.field("left"))]
        return self._paired(targets, node.field("right"), node)

    read_range_clause = read_short_var_declaration

    def read_assignment_statement(self, node: SgNode) -> Form:
        operator = field_text(node, "operator")
        if operator == "=":
            return self.read_short_var_declaration(node)
        return self.updating(self.field(node, "left"), operator, self.field(node, "right"), node)

    def read_var_spec(self, node: SgNode) -> Form:
        type = field_text(node, "type")
        targets = [variable(name.text(), type) for name in node.field_children("name") if name.is_named()]
        return StepSequence(steps=[self.field(node, "type"), self._paired(targets, node.field("value"), node)])

    read_const_spec = read_var_spec

    def read_field_declaration(self, node: SgNode) -> Form:
        type = field_text(node, "type")
        return self.declaring_fields([name.text() for name in node.field_children("name")], type, node)

    def _target(self, node: SgNode) -> AssignedPlace:
        return AssignedPlace(place=self.read(node), type=_TYPES_BY_CONVENTION.get(node.text(), ""))

    def _paired(self, targets: list[AssignedPlace], right: SgNode | None, node: SgNode) -> Form:
        """Give each target its own value if there are as many, and otherwise give all of them the one."""
        if right is None:
            return self.assignment(targets, None, node)
        values = self.parts(right) if right.kind() == "expression_list" else [right]
        if len(values) != len(targets):
            return self.assignment(targets, self.read(right), node)
        pairs = zip(targets, values, strict=True)
        return StepSequence(steps=[self.assignment([target], self.read(value), node) for target, value in pairs])

    def read_import_spec(self, node: SgNode) -> Form:
        path = unquoted(field_text(node, "path"))
        name = field_text(node, "name") or path.rpartition("/")[2]
        return self.assignment([variable(name)], Identifier(name=path), node)

    def read_if_statement(self, node: SgNode) -> Form:
        return StepSequence(steps=[self.field(node, "initializer"), self.conditional(node)])

    def read_expression_switch_statement(self, node: SgNode) -> Form:
        has_subject = node.field("value") is not None
        arms = []
        for case in self.parts(node):
            if case.kind() not in ("expression_case", "default_case"):
                continue
            labels = self.parts(case.field("value"))
            arm = self.case(labels, [part for part in self.parts(case) if part.kind() != "expression_list"], case)
            if labels and not has_subject:
                arm = ChoiceArm(condition=self.read(labels[0]), body=arm.body)
            arms.append(arm)
        return StepSequence(steps=[self.field(node, "initializer"), self.switch(self.field(node, "value"), arms, node)])

    def read_for_statement(self, node: SgNode) -> Form:
        return self.loop(*[self.read(child) for child in self.parts(node)])

    def read_type_case(self, node: SgNode) -> Form:
        """Read a case of a `select` or of a switch on types. Like the body of a loop, it may not run."""
        return self.read_for_statement(node)

    read_communication_case = read_type_case
    read_default_case = read_type_case

    def read_function_declaration(self, node: SgNode) -> Form:
        parameters = []
        for declaration in self.parts(node.field("parameters")):
            type = field_text(declaration, "type")
            for name in declaration.field_children("name"):
                parameters.append(FunctionParameter(targets=[variable(name.text(), type)], text=declaration.text()))
        return self.function(node, parameters)

    read_method_declaration = read_function_declaration
    read_func_literal = read_function_declaration
