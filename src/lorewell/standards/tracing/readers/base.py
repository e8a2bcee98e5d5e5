"""What the readers of all languages share."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from ast_grep_py import SgNode

from lorewell.standards.tracing.forms import (
    NOTHING,
    AssignedPlace,
    Assignment,
    Branching,
    CallArgument,
    ChoiceArm,
    Combination,
    Constant,
    Departure,
    Form,
    FunctionDefinition,
    FunctionParameter,
    Identifier,
    Invocation,
    MemberAccess,
    SourceSpan,
    StepSequence,
    Subscript,
    TryStatement,
)

SUBJECT = "<subject>"
"""The variable that holds what a `switch` or a `match` looks at."""

_QUOTED = re.compile(r"""[a-zA-Z]{0,2}#*("{3}|'{3}|["'`])(.*)\1#*""", re.DOTALL)
_OPERATOR_SYNONYMS = {"&&": "and", "||": "or", "??": "or", "===": "==", "!==": "!=", "is": "==", "is not": "!="}


class FormReader:
    """Reduces a syntax tree to forms. A node of the kind `k` is read by the method `read_k`, if there is one.

    Any other node is only the sum of its children, so a construct that no reader knows hides nothing inside it.
    """

    comment_kinds: ClassVar[tuple[str, ...]] = ("comment",)
    name_kinds: ClassVar[frozenset[str]] = frozenset({"identifier"})
    string_kinds: ClassVar[frozenset[str]] = frozenset()
    block_kinds: ClassVar[frozenset[str]] = frozenset()
    skipped_kinds: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, lines_before: int = 0) -> None:
        self._lines_before = lines_before

    def read(self, node: SgNode | None) -> Form:
        """Reduce a node, and all below it, to a form."""
        if node is None:
            return NOTHING
        kind = node.kind()
        if kind in self.name_kinds:
            return Identifier(name=node.text())
        special: Callable[[SgNode], Form] | None = getattr(self, f"read_{kind}", None)
        if special:
            return special(node)
        if kind in self.string_kinds:
            return Constant(text=unquoted(node.text()), is_string=True)
        if kind in self.skipped_kinds:
            return NOTHING
        parts = [self.read(child) for child in self.parts(node)]
        if kind in self.block_kinds or kind == "ERROR":
            return StepSequence(steps=parts)
        if not parts:
            return Constant(text=node.text())
        if len(parts) == 1:
            return parts[0]
        return self.combination("either", parts, node)

    def field(self, node: SgNode, name: str) -> Form:
        return self.read(node.field(name))

    def parts(self, node: SgNode | None) -> list[SgNode]:
        """List a node's children, less punctuation and comments."""
        if node is None:
            return []
        return [child for child in node.named_children() if child.kind() not in self.comment_kinds]

    def first_part(self, node: SgNode) -> Form:
        parts = self.parts(node)
        return self.read(parts[0]) if parts else NOTHING

    def written(self, node: SgNode) -> SourceSpan:
        return SourceSpan(node=node, comment_kinds=self.comment_kinds, lines_before=self._lines_before)

    def combination(self, operator: str, operands: list[Form], node: SgNode) -> Form:
        """Combine operands. A chain such as `a + b + c` becomes one form."""
        operator = _OPERATOR_SYNONYMS.get(operator, operator)
        first = operands[0] if operands else NOTHING
        if operator in ("+", "and", "or") and isinstance(first, Combination) and first.operator == operator:
            operands = [*first.operands, *operands[1:]]
        return Combination(operator=operator, operands=operands, written=self.written(node))

    def read_binary_expression(self, node: SgNode) -> Form:
        """Read an operator between two operands. A long chain leans left, so go down that side without recursion."""
        chain = [node]
        leftmost = node.field("left")
        while leftmost is not None and leftmost.kind() == node.kind():
            chain.append(leftmost)
            leftmost = leftmost.field("left")
        form = self.read(leftmost)
        for link in reversed(chain):
            form = self.combination(field_text(link, "operator"), [form, self.field(link, "right")], link)
        return form

    def read_unary_expression(self, node: SgNode) -> Form:
        text = node.text()
        operand = self.first_part(node)
        if text.startswith("!"):
            return self.combination("not", [operand], node)
        if text.startswith("-") and isinstance(operand, Constant):
            return Constant(text=text)
        if text.startswith(("+", "-", "~")):
            return self.combination("-", [operand], node)
        if text.startswith("typeof"):
            return self.call_of("typeof", [operand], node)
        return operand

    def read_return_statement(self, node: SgNode) -> Form:
        return self.returning(self.first_part(node), node)

    def read_continue_statement(self, node: SgNode) -> Form:
        return self.leaving(node)

    def leaving(self, node: SgNode) -> Form:
        """Read a statement that raises an error, or otherwise leaves without a result."""
        return Departure(value=self.first_part(node), returns=False, written=self.written(node))

    def returning(self, value: Form, node: SgNode) -> Form:
        return Departure(value=value, returns=True, written=self.written(node))

    def member(self, node: SgNode, owner_field: str, name_field: str) -> Form:
        return MemberAccess(owner=self.field(node, owner_field), name=field_text(node, name_field))

    def subscript(self, node: SgNode, owner_field: str, key_field: str) -> Form:
        return Subscript(
            owner=self.field(node, owner_field), key=self.field(node, key_field), written=self.written(node)
        )

    def call(self, callee: Form, arguments: SgNode | None, node: SgNode) -> Form:
        """Read a call, whose arguments are the children of the node `arguments`."""
        return self.invocation(callee, [self.argument(child) for child in self.parts(arguments)], node)

    def call_of(self, name: str, values: Sequence[Form], node: SgNode) -> Form:
        """Make a call out of a construct that acts as one."""
        return self.invocation(Identifier(name=name), [CallArgument(value=value) for value in values], node)

    def invocation(self, callee: Form, arguments: list[CallArgument], node: SgNode) -> Form:
        return Invocation(callee=callee, arguments=arguments, written=self.written(node))

    def argument(self, node: SgNode) -> CallArgument:
        """Read an argument of a call, or an entry of a list or a record."""
        return CallArgument(value=self.read(node))

    def named_argument(self, name: str, value: Form, node: SgNode) -> CallArgument:
        return CallArgument(name=unquoted(name), value=value, written=self.written(node))

    def assignment(self, targets: list[AssignedPlace], value: Form | None, node: SgNode) -> Form:
        return Assignment(targets=targets, value=value, written=self.written(node))

    def updating(self, place: Form, operator: str, value: Form, node: SgNode) -> Form:
        """Read `place = value`, or with an operator such as `+=`, what that is short for."""
        if operator != "=":
            value = self.combination(operator.removesuffix("="), [place, value], node)
        return self.assignment([AssignedPlace(place=place)], value, node)

    def declaring_fields(self, names: Sequence[str], type: str, node: SgNode) -> Form:
        """Read the declaration of some fields of a class or a struct."""
        places = [MemberAccess(owner=NOTHING, name=name) for name in names]
        return self.assignment([AssignedPlace(place=place, type=type) for place in places], None, node)

    def importing(self, name: str, dotted: str, node: SgNode) -> Form:
        """Read an import as an assignment, so that the name can stand for what it imports."""
        first, *rest = dotted.split(".")
        imported: Form = Identifier(name=first)
        for part in rest:
            imported = MemberAccess(owner=imported, name=part)
        return self.assignment([variable(name)], imported, node)

    def conditional(self, node: SgNode) -> Branching:
        """Read an `if` or a conditional expression, which most grammars give the same fields."""
        arms = [ChoiceArm(condition=self.field(node, "condition"), body=self.field(node, "consequence"))]
        alternative = node.field("alternative")
        if alternative is not None:
            arms.append(ChoiceArm(condition=None, body=self.read(alternative)))
        return Branching(arms=arms)

    def switch(self, subject: Form, arms: list[ChoiceArm], node: SgNode) -> Form:
        """Put a `switch` together. Its default comes last, wherever it is written."""
        ordered = sorted(arms, key=lambda arm: arm.condition is None)
        return StepSequence(steps=[self.assignment([variable(SUBJECT)], subject, node), Branching(arms=ordered)])

    def case(self, labels: Sequence[SgNode], body: Sequence[SgNode], node: SgNode) -> ChoiceArm:
        """Read a case of a `switch`. One without labels is the default."""
        steps = StepSequence(steps=[self.read(statement) for statement in body])
        if not labels:
            return ChoiceArm(condition=None, body=steps)
        tests = [self.combination("==", [Identifier(name=SUBJECT), self.read(label)], node) for label in labels]
        return ChoiceArm(condition=self.combination("or", tests, node), body=steps)

    def attempt(self, node: SgNode) -> Form:
        """Read a `try`, its handlers and its `finally`."""
        body = []
        handlers = []
        afterwards = []
        for part in self.parts(node):
            if part.kind().startswith(("catch", "except")):
                handlers.append(self.read(self.parts(part)[-1]))
            elif part.kind() == "finally_clause":
                afterwards.append(self.read(part))
            else:
                body.append(self.read(part))
        return StepSequence(steps=[TryStatement(body=StepSequence(steps=body), handlers=handlers), *afterwards])

    def loop(self, *steps: Form) -> Form:
        return StepSequence(steps=list(steps), is_loop=True)

    def read_while_statement(self, node: SgNode) -> Form:
        return self.loop(self.field(node, "condition"), self.field(node, "body"))

    def function(self, node: SgNode, parameters: list[FunctionParameter], above: str = "") -> Form:
        """Put a function together. `above` is whatever annotates it from outside its own node."""
        signature = node.text().removesuffix(field_text(node, "body"))
        return FunctionDefinition(
            name=field_text(node, "name"),
            header=above + signature,
            parameters=parameters,
            read_body=partial(self.body_of, node),
            written=self.written(node),
        )

    def body_of(self, function: SgNode) -> Form:
        """Read a function's body. One that is a mere expression returns its value."""
        body = function.field("body")
        if body is None or body.kind() in self.block_kinds:
            return self.read(body)
        return self.returning(self.read(body), body)

    def annotations_above(self, node: SgNode, kind: str) -> str:
        """Return the text of the nodes of a kind that come straight before a node, a line each."""
        text = ""
        earlier = node.prev()
        while earlier is not None and earlier.kind() in (kind, *self.comment_kinds):
            if earlier.kind() == kind:
                text = f"{earlier.text()}\n{text}"
            earlier = earlier.prev()
        return text


def field_text(node: SgNode, name: str) -> str:
    """Return the source of one of a node's fields, which is empty if the node lacks it."""
    child = node.field(name)
    return "" if child is None else child.text()


def variable(name: str, type: str = "") -> AssignedPlace:
    return AssignedPlace(place=Identifier(name=name), type=type)


def unquoted(text: str) -> str:
    """Return what is between a string's quotes. Other text is returned as it is."""
    quoted = _QUOTED.fullmatch(text)
    return quoted[2] if quoted else text
