"""Reducing Java to forms."""

from ast_grep_py import SgNode

from lorewell.standards.tracing.forms import (
    CallArgument,
    Constant,
    Form,
    FunctionParameter,
    Identifier,
    StepSequence,
)
from lorewell.standards.tracing.readers.base import FormReader, field_text, variable


class JavaForms(FormReader):
    """Reduces Java to forms."""

    comment_kinds = ("line_comment", "block_comment")
    name_kinds = frozenset({"identifier", "this"})
    string_kinds = frozenset({"string_literal"})
    block_kinds = frozenset({"program", "block", "class_body", "constructor_body", "resource_specification"})
    skipped_kinds = frozenset({"package_declaration", "type_arguments", "marker_annotation"})

    def read_field_access(self, node: SgNode) -> Form:
        return self.member(node, "object", "field")

    def read_array_access(self, node: SgNode) -> Form:
        return self.subscript(node, "array", "index")

    def read_cast_expression(self, node: SgNode) -> Form:
        return self.field(node, "value")

    def read_method_reference(self, node: SgNode) -> Form:
        return Constant(text=node.text())

    read_class_literal = read_method_reference

    def read_method_invocation(self, node: SgNode) -> Form:
        callee = self.field(node, "name")
        if node.field("object") is not None:
            callee = self.member(node, "object", "name")
        return self.call(callee, node.field("arguments"), node)

    def read_object_creation_expression(self, node: SgNode) -> Form:
        type = field_text(node, "type").partition("<")[0]
        creation = self.call(Identifier(name=type), node.field("arguments"), node)
        bodies = [self.read(part) for part in self.parts(node) if part.kind() == "class_body"]
        return StepSequence(steps=[*bodies, creation]) if bodies else creation

    def read_array_creation_expression(self, node: SgNode) -> Form:
        if node.field("value") is not None:
            return self.field(node, "value")
        sizes = [self.read(size) for size in node.field_children("dimensions")]
        return self.call_of(field_text(node, "type") + "[]", sizes, node)

    def read_array_initializer(self, node: SgNode) -> Form:
        return self.call(Identifier(name="[]"), node, node)

    read_element_value_array_initializer = read_array_initializer

    def read_annotation(self, node: SgNode) -> Form:
        return self.call(Identifier(name="@" + field_text(node, "name")), node.field("arguments"), node)

    def argument(self, node: SgNode) -> CallArgument:
        if node.kind() == "element_value_pair":
            return self.named_argument(field_text(node, "key"), self.field(node, "value"), node)
        return super().argument(node)

    def read_local_variable_declaration(self, node: SgNode) -> Form:
        type = field_text(node, "type")
        return StepSequence(steps=[self._declaring(each, type) for each in node.field_children("declarator")])

    def read_field_declaration(self, node: SgNode) -> Form:
        names = [field_text(declarator, "name") for declarator in node.field_children("declarator")]
        fields = self.declaring_fields(names, _constrained_type(node), node)
        return StepSequence(steps=[fields, self.read_local_variable_declaration(node)])

    def read_record_declaration(self, node: SgNode) -> Form:
        steps = []
        for component in self.parts(node.field("parameters")):
            names = [field_text(component, "name")]
            steps.append(self.declaring_fields(names, _constrained_type(component), component))
        return StepSequence(steps=[*steps, self.field(node, "body")])

    def read_resource(self, node: SgNode) -> Form:
        return self._declaring(node, field_text(node, "type"))

    def _declaring(self, node: SgNode, type: str) -> Form:
        """Read a node that has a variable's name, and perhaps its value."""
        value = node.field("value")
        return self.assignment([variable(field_text(node, "name"), type)], self.read(value) if value else None, node)

    def read_assignment_expression(self, node: SgNode) -> Form:
        return self.updating(self.field(node, "left"), field_text(node, "operator"), self.field(node, "right"), node)

    def read_import_declaration(self, node: SgNode) -> Form:
        dotted = node.text().removesuffix(";").split()[-1]
        return self.importing(dotted.rpartition(".")[2], dotted, node)

    def read_if_statement(self, node: SgNode) -> Form:
        return self.conditional(node)

    read_ternary_expression = read_if_statement

    def read_switch_expression(self, node: SgNode) -> Form:
        arms = []
        for case in self.parts(node.field("body")):
            labels = []
            body = []
            for part in self.parts(case):
                if part.kind() == "switch_label":
                    labels += self.parts(part)
                elif part.kind() != "break_statement":
                    body.append(part)
            arms.append(self.case(labels, body, case))
        return self.switch(self.field(node, "condition"), arms, node)

    def read_throw_statement(self, node: SgNode) -> Form:
        return self.leaving(node)

    def read_try_statement(self, node: SgNode) -> Form:
        return self.attempt(node)

    read_try_with_resources_statement = read_try_statement

    def read_enhanced_for_statement(self, node: SgNode) -> Form:
        return self.loop(self._declaring(node, field_text(node, "type")), self.field(node, "body"))

    def read_for_statement(self, node: SgNode) -> Form:
        return self.loop(*[self.read(child) for child in self.parts(node)])

    def read_method_declaration(self, node: SgNode) -> Form:
        annotations = [self.read(part) for part in self.parts(node) if part.kind() == "modifiers"]
        method = self.function(node, self._parameters(node))
        return StepSequence(steps=[*annotations, method])

    read_constructor_declaration = read_method_declaration

    def read_lambda_expression(self, node: SgNode) -> Form:
        return self.function(node, self._parameters(node))

    def _parameters(self, function: SgNode) -> list[FunctionParameter]:
        listed = function.field("parameters")
        if listed is None:
            return []
        parameters = []
        for node in [listed] if listed.kind() == "identifier" else self.parts(listed):
            name = field_text(node, "name") or node.text().split()[-1]
            parameters.append(FunctionParameter(targets=[variable(name, field_text(node, "type"))], text=node.text()))
        return parameters


def _constrained_type(field: SgNode) -> str:
    """Return a field's type, or its `@Pattern`, which says more of what it may hold."""
    return "@Pattern" if "@Pattern" in field.text() else field_text(field, "type")
