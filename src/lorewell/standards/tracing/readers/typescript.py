"""Reducing TypeScript and JavaScript to forms."""

import re
from dataclasses import replace

from ast_grep_py import SgNode

from lorewell.standards.tracing.forms import (
    AssignedPlace,
    CallArgument,
    Constant,
    Form,
    FunctionDefinition,
    FunctionParameter,
    Identifier,
    StepSequence,
    last_name,
)
from lorewell.standards.tracing.readers.base import FormReader, field_text, unquoted, variable


class TypeScriptForms(FormReader):
    """Reduces TypeScript, JavaScript and JSX to forms."""

    name_kinds = frozenset({"identifier", "this", "shorthand_property_identifier_pattern"})
    string_kinds = frozenset({"string"})
    block_kinds = frozenset(
        {"program", "statement_block", "class_body", "lexical_declaration", "variable_declaration", "jsx_element"}
    )
    skipped_kinds = frozenset(
        {"interface_declaration", "type_alias_declaration", "type_annotation", "type_arguments", "ambient_declaration"}
    )

    def read_regex(self, node: SgNode) -> Form:
        return Constant(text=node.text())

    def read_template_string(self, node: SgNode) -> Form:
        if not any(child.kind() == "template_substitution" for child in node.named_children()):
            return Constant(text=unquoted(node.text()), is_string=True)
        parts: list[Form] = []
        for child in node.named_children():
            if child.kind() == "template_substitution":
                parts.append(self.first_part(child))
            else:
                parts.append(Constant(text=child.text(), is_string=True))
        return self.combination("+", parts, node)

    def read_as_expression(self, node: SgNode) -> Form:
        return self.first_part(node)

    read_satisfies_expression = read_as_expression

    def read_member_expression(self, node: SgNode) -> Form:
        return self.member(node, "object", "property")

    def read_subscript_expression(self, node: SgNode) -> Form:
        return self.subscript(node, "object", "index")

    def read_call_expression(self, node: SgNode) -> Form:
        callee = self.field(node, "function")
        arguments = node.field("arguments")
        if arguments is not None and arguments.kind() == "template_string":
            # A tag gets the values apart from the text, as sql`…` and html`…` do to escape them.
            values = [self.first_part(part) for part in self.parts(arguments) if part.kind() == "template_substitution"]
            return self.call_of("``", [callee, *values], node)
        if isinstance(callee, Identifier) and callee.name == "require":
            required = self.parts(arguments)
            if required and required[0].kind() == "string":
                return Identifier(name=_module_name(required[0].text()))
        if last_name(callee) == "promisify" and arguments is not None:
            return self.first_part(arguments)
        return self.call(callee, arguments, node)

    def read_new_expression(self, node: SgNode) -> Form:
        return self.call(self.field(node, "constructor"), node.field("arguments"), node)

    def read_object(self, node: SgNode) -> Form:
        return self.invocation(Identifier(name="{}"), [self._entry(child) for child in self.parts(node)], node)

    def _entry(self, node: SgNode) -> CallArgument:
        kind = node.kind()
        if kind == "pair":
            return self.named_argument(field_text(node, "key"), self.field(node, "value"), node)
        if kind == "shorthand_property_identifier":
            return self.named_argument(node.text(), Identifier(name=node.text()), node)
        if kind == "spread_element":
            return self.named_argument("...", self.first_part(node), node)
        return self.argument(node)

    def read_array(self, node: SgNode) -> Form:
        return self.call(Identifier(name="[]"), node, node)

    def read_jsx_opening_element(self, node: SgNode) -> Form:
        attributes = []
        for attribute in node.field_children("attribute"):
            parts = self.parts(attribute)
            if len(parts) == 2:
                attributes.append(self.named_argument(parts[0].text(), self.read(parts[1]), attribute))
        element = Identifier(name=f"<{field_text(node, 'name')}>")
        return self.invocation(element, attributes, node)

    read_jsx_self_closing_element = read_jsx_opening_element

    def read_jsx_closing_element(self, node: SgNode) -> Form:
        return Constant(text="")

    def read_variable_declarator(self, node: SgNode) -> Form:
        name = node.field("name")
        if node.field("value") is None:
            return self.assignment(self._targets(name), None, node)
        value = self.field(node, "value")
        if isinstance(value, FunctionDefinition):
            name_text = field_text(node, "name")
            return replace(value, name=name_text, header=f"{name_text} = {value.header}")
        return self.assignment(self._targets(name), value, node)

    read_public_field_definition = read_variable_declarator

    def read_assignment_expression(self, node: SgNode) -> Form:
        return self.assignment(self._targets(node.field("left")), self.field(node, "right"), node)

    def read_augmented_assignment_expression(self, node: SgNode) -> Form:
        return self.updating(self.field(node, "left"), field_text(node, "operator"), self.field(node, "right"), node)

    def _targets(self, node: SgNode | None, members: tuple[str, ...] = ()) -> list[AssignedPlace]:
        """List what a pattern sets. `members` lead from the whole value to the part that the pattern takes."""
        if node is None:
            return []
        kind = node.kind()
        if kind in ("object_pattern", "array_pattern", "rest_pattern"):
            targets = []
            for child in self.parts(node):
                targets += self._targets(child, members)
            return targets
        if kind == "pair_pattern":
            return self._targets(node.field("value"), (*members, unquoted(field_text(node, "key"))))
        if kind in ("assignment_pattern", "object_assignment_pattern"):
            return self._targets(node.field("left"), members)
        if kind == "shorthand_property_identifier_pattern":
            return [AssignedPlace(place=self.read(node), members=(*members, node.text()))]
        if kind == "property_identifier":
            return [variable(node.text())]
        return [AssignedPlace(place=self.read(node), members=members)]

    def read_import_statement(self, node: SgNode) -> Form:
        module = _module_name(field_text(node, "source"))
        steps = []
        for name in node.find_all(kind="identifier"):
            parent = name.parent()
            imported = field_text(parent, "name") if parent else ""
            steps.append(self.importing(name.text(), f"{module}.{imported}".rstrip("."), name))
        return StepSequence(steps=steps)

    def read_if_statement(self, node: SgNode) -> Form:
        return self.conditional(node)

    read_ternary_expression = read_if_statement

    def read_switch_statement(self, node: SgNode) -> Form:
        arms = []
        for case in self.parts(node.field("body")):
            arms.append(self.case(case.field_children("value"), case.field_children("body"), case))
        return self.switch(self.field(node, "value"), arms, node)

    def read_throw_statement(self, node: SgNode) -> Form:
        return self.leaving(node)

    def read_try_statement(self, node: SgNode) -> Form:
        return self.attempt(node)

    def read_for_in_statement(self, node: SgNode) -> Form:
        next_item = self.assignment(self._targets(node.field("left")), self.field(node, "right"), node)
        return self.loop(next_item, self.field(node, "body"))

    def read_for_statement(self, node: SgNode) -> Form:
        return self.loop(*[self.read(child) for child in self.parts(node)])

    def read_function_declaration(self, node: SgNode) -> Form:
        written = node.field_children("parameter") or self.parts(node.field("parameters"))
        parameters = [self._parameter(parameter) for parameter in written]
        return self.function(node, parameters, self.annotations_above(node, "decorator"))

    read_function_expression = read_function_declaration
    read_generator_function = read_function_declaration
    read_generator_function_declaration = read_function_declaration
    read_arrow_function = read_function_declaration
    read_method_definition = read_function_declaration

    def _parameter(self, node: SgNode) -> FunctionParameter:
        type = field_text(node, "type").lstrip(": ")
        targets = [replace(target, type=type) for target in self._targets(node.field("pattern") or node)]
        return FunctionParameter(targets=targets, text=node.text())


def _module_name(quoted: str) -> str:
    """Make a name of what is imported: `fs/promises` for "node:fs/promises", and `lib/db` for "../lib/db.js"."""
    name = unquoted(quoted).removeprefix("node:").lstrip("./")
    return re.sub(r"\.[cm]?[jt]sx?$", "", name).replace(".", "_")
