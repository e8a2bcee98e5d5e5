"""Reducing Python to forms."""

from ast_grep_py import SgNode

from lorewell.standards.tracing.forms import (
    NOTHING,
    AssignedPlace,
    Branching,
    CallArgument,
    ChoiceArm,
    Constant,
    Departure,
    Form,
    FunctionParameter,
    Identifier,
    StepSequence,
)
from lorewell.standards.tracing.readers.base import FormReader, field_text, variable

_PATTERN_KINDS = ("pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "as_pattern_target", "tuple")


class PythonForms(FormReader):
    """Reduces Python to forms."""

    block_kinds = frozenset({"module", "block", "with_statement", "with_clause", "class_definition"})
    skipped_kinds = frozenset({"type", "global_statement", "future_import_statement"})

    def read_string(self, node: SgNode) -> Form:
        parts: list[Form] = []
        for child in node.named_children():
            if child.kind() == "string_content":
                parts.append(Constant(text=child.text(), is_string=True))
            elif child.kind() == "interpolation":
                parts.append(self.first_part(child))
        return self._text_of(parts, node)

    def read_concatenated_string(self, node: SgNode) -> Form:
        return self._text_of([self.read(child) for child in self.parts(node)], node)

    def _text_of(self, parts: list[Form], node: SgNode) -> Form:
        """Join the parts of a string. If all are literal, so is the result."""
        literals = [part.text for part in parts if isinstance(part, Constant)]
        if len(literals) == len(parts):
            return Constant(text="".join(literals), is_string=True)
        return self.combination("+", parts, node)

    def read_attribute(self, node: SgNode) -> Form:
        return self.member(node, "object", "attribute")

    def read_subscript(self, node: SgNode) -> Form:
        return self.subscript(node, "value", "subscript")

    def read_call(self, node: SgNode) -> Form:
        arguments = node.field("arguments")
        if arguments is not None and arguments.kind() == "generator_expression":
            return self.invocation(self.field(node, "function"), [self.argument(arguments)], node)
        return self.call(self.field(node, "function"), arguments, node)

    def argument(self, node: SgNode) -> CallArgument:
        kind = node.kind()
        if kind == "keyword_argument":
            return self.named_argument(field_text(node, "name"), self.field(node, "value"), node)
        if kind == "pair":
            return self.named_argument(field_text(node, "key"), self.field(node, "value"), node)
        if kind == "dictionary_splat":
            return self.named_argument("...", self.first_part(node), node)
        return super().argument(node)

    def read_dictionary(self, node: SgNode) -> Form:
        return self.call(Identifier(name="{}"), node, node)

    def read_list(self, node: SgNode) -> Form:
        return self.call(Identifier(name="[]"), node, node)

    read_tuple = read_list
    read_set = read_list
    read_expression_list = read_list

    def read_list_comprehension(self, node: SgNode) -> Form:
        steps = []
        result = self.field(node, "body")
        for clause in self.parts(node):
            if clause.kind() == "for_in_clause":
                steps.append(self._next_item(clause))
            elif clause.kind() == "if_clause":
                result = Branching(arms=[ChoiceArm(condition=self.first_part(clause), body=result)])
        return self.call_of("list", [StepSequence(steps=[*steps, result])], node)

    read_generator_expression = read_list_comprehension
    read_set_comprehension = read_list_comprehension
    read_dictionary_comprehension = read_list_comprehension

    def read_binary_operator(self, node: SgNode) -> Form:
        return self.read_binary_expression(node)

    read_boolean_operator = read_binary_operator

    def read_not_operator(self, node: SgNode) -> Form:
        return self.combination("not", [self.field(node, "argument")], node)

    def read_comparison_operator(self, node: SgNode) -> Form:
        operator = " ".join(field_text(node, "operators").split())
        return self.combination(operator, [self.read(child) for child in self.parts(node)], node)

    def read_assignment(self, node: SgNode) -> Form:
        steps = []
        if _is_in_class(node):
            # Only on a model's field is a type enforced.
            constrained_type = f"{field_text(node, 'type')} {field_text(node, 'right')}"
            steps.append(self.declaring_fields([field_text(node, "left")], constrained_type, node))
        if node.field("right") is not None:
            steps.append(self.assignment(self._targets(node.field("left")), self.field(node, "right"), node))
        return StepSequence(steps=steps)

    def read_augmented_assignment(self, node: SgNode) -> Form:
        return self.updating(self.field(node, "left"), field_text(node, "operator"), self.field(node, "right"), node)

    def read_named_expression(self, node: SgNode) -> Form:
        return self.assignment(self._targets(node.field("name")), self.field(node, "value"), node)

    def read_as_pattern(self, node: SgNode) -> Form:
        return self.assignment(self._targets(node.field("alias")), self.first_part(node), node)

    def _targets(self, node: SgNode | None) -> list[AssignedPlace]:
        if node is None or node.kind() not in _PATTERN_KINDS:
            return [AssignedPlace(place=self.read(node))]
        targets = []
        for child in self.parts(node):
            targets += self._targets(child)
        return targets

    def read_import_statement(self, node: SgNode) -> Form:
        module = field_text(node, "module_name").lstrip(".")
        steps = []
        for imported in node.field_children("name"):
            name = field_text(imported, "name") or imported.text()
            alias = field_text(imported, "alias")
            if module:
                steps.append(self.importing(alias or name, f"{module}.{name}", imported))
            elif alias:
                steps.append(self.importing(alias, name, imported))
        return StepSequence(steps=steps)

    read_import_from_statement = read_import_statement

    def read_if_statement(self, node: SgNode) -> Form:
        arms = [ChoiceArm(condition=self.field(node, "condition"), body=self.field(node, "consequence"))]
        for clause in node.field_children("alternative"):
            if clause.kind() == "elif_clause":
                arms.append(
                    ChoiceArm(condition=self.field(clause, "condition"), body=self.field(clause, "consequence"))
                )
            else:
                arms.append(ChoiceArm(condition=None, body=self.field(clause, "body")))
        return Branching(arms=arms)

    def read_conditional_expression(self, node: SgNode) -> Form:
        parts = [self.read(child) for child in self.parts(node)]
        if len(parts) != 3:
            return self.combination("either", parts, node)
        if_true, condition, if_false = parts
        return Branching(arms=[ChoiceArm(condition=condition, body=if_true), ChoiceArm(condition=None, body=if_false)])

    def read_match_statement(self, node: SgNode) -> Form:
        arms = []
        for clause in self.parts(node.field("body")):
            patterns = [part for part in self.parts(clause) if part.kind() == "case_pattern" and part.text() != "_"]
            arms.append(self.case(patterns, clause.field_children("consequence"), clause))
        return self.switch(self.first_part(node), arms, node)

    def read_assert_statement(self, node: SgNode) -> Form:
        failure = Departure(value=NOTHING, returns=False, written=self.written(node))
        holds = ChoiceArm(condition=self.first_part(node), body=NOTHING)
        return Branching(arms=[holds, ChoiceArm(condition=None, body=failure)])

    def read_raise_statement(self, node: SgNode) -> Form:
        return self.leaving(node)

    def read_try_statement(self, node: SgNode) -> Form:
        return self.attempt(node)

    def read_for_statement(self, node: SgNode) -> Form:
        return self.loop(self._next_item(node), self.field(node, "body"), self.field(node, "alternative"))

    def _next_item(self, loop: SgNode) -> Form:
        targets = self._targets(loop.field("left"))
        if targets and field_text(loop, "right").startswith("enumerate("):
            targets[0].type = "int"
        return self.assignment(targets, self.field(loop, "right"), loop)

    def read_decorated_definition(self, node: SgNode) -> Form:
        return StepSequence(steps=[self.read(child) for child in self.parts(node)])

    def read_function_definition(self, node: SgNode) -> Form:
        above = self.annotations_above(node, "decorator")
        return self.function(node, self._parameters(node), above)

    def read_lambda(self, node: SgNode) -> Form:
        return self.function(node, self._parameters(node))

    def _parameters(self, function: SgNode) -> list[FunctionParameter]:
        parameters = []
        for node in self.parts(function.field("parameters")):
            name = node.find(kind="identifier")
            if name is not None and name.text() not in ("self", "cls"):
                target = variable(name.text(), field_text(node, "type"))
                parameters.append(FunctionParameter(targets=[target], text=node.text()))
        return parameters


def _is_in_class(assignment: SgNode) -> bool:
    """Say whether an assignment is an annotated field, straight in the body of a class."""
    if assignment.field("type") is None:
        return False
    above = assignment.ancestors()
    return len(above) > 2 and above[2].kind() == "class_definition"
