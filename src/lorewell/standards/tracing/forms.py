"""The forms that code is reduced to, whatever its language. Each has a value, even a block or a branch."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeAlias

from ast_grep_py import SgNode


@dataclass(eq=False, kw_only=True)
class SourceSpan:
    """Where and how a form is written."""

    node: SgNode
    comment_kinds: tuple[str, ...]
    lines_before: int = 0
    """How many lines of the file come before the text that the node was parsed from."""

    @cached_property
    def line(self) -> int:
        """Its first line, counted from 0."""
        return self.lines_before + self.node.range().start.line

    @cached_property
    def text(self) -> str:
        """Its source, without comments."""
        text = self.node.text()
        if not any(mark in text for mark in ("#", "//", "/*")):
            return text
        any_comment: Any = [{"kind": kind} for kind in self.comment_kinds]
        for comment in self.node.find_all(any=any_comment):
            text = text.replace(comment.text().rstrip("\n"), "", 1)
        return text


@dataclass(eq=False, kw_only=True)
class Constant:
    """A literal: a string without its quotes, or a number or keyword as it is written."""

    text: str
    is_string: bool = False


@dataclass(eq=False, kw_only=True)
class Identifier:
    """The name of a variable, a function or a module."""

    name: str


@dataclass(eq=False, kw_only=True)
class MemberAccess:
    """`owner.name`, or in Rust `owner::name`."""

    owner: "Form"
    name: str


@dataclass(eq=False, kw_only=True)
class Subscript:
    """`owner[key]`."""

    owner: "Form"
    key: "Form"
    written: SourceSpan


@dataclass(eq=False, kw_only=True)
class CallArgument:
    """An argument of a call, or a field of a record. Its name is empty if it is passed by position."""

    value: "Form"
    name: str = ""
    written: SourceSpan | None = None
    """Where it is, if it has a name."""


@dataclass(eq=False, kw_only=True)
class Invocation:
    """A call. A list is a call of `[]`, a dictionary or object of `{}`, and a struct of its type and `{}`."""

    callee: "Form"
    arguments: list[CallArgument]
    written: SourceSpan


@dataclass(eq=False, kw_only=True)
class Combination:
    """An operator and its operands. A template is `+`, and `either` stands for any operator of no interest."""

    operator: str
    operands: list["Form"]
    written: SourceSpan


@dataclass(eq=False, kw_only=True)
class AssignedPlace:
    """What an assignment or a parameter sets."""

    place: "Form"
    members: tuple[str, ...] = ()
    """The part of the value that it takes, as `{a: {b}}` takes `a` and then `b`."""
    type: str = ""
    """Its declared type."""


@dataclass(eq=False, kw_only=True)
class Assignment:
    """An assignment, a declaration or an import. A declaration may have no value."""

    targets: list[AssignedPlace]
    value: "Form | None"
    written: SourceSpan


@dataclass(eq=False, kw_only=True)
class StepSequence:
    """Statements that run one after another."""

    steps: list["Form"]
    is_loop: bool = False


@dataclass(eq=False, kw_only=True)
class ChoiceArm:
    """One way through a choice. Without a condition it is taken when no earlier one is."""

    condition: "Form | None"
    body: "Form"


@dataclass(eq=False, kw_only=True)
class Branching:
    """An `if`, a conditional expression, a `switch` or a `match`."""

    arms: list[ChoiceArm]


@dataclass(eq=False, kw_only=True)
class TryStatement:
    """A `try`, without its `finally`."""

    body: "Form"
    handlers: list["Form"]


@dataclass(eq=False, kw_only=True)
class FunctionParameter:
    """A parameter, which sets several names if it is a pattern."""

    targets: list[AssignedPlace]
    text: str
    """As it is written, with its annotations."""


@dataclass(eq=False, kw_only=True)
class FunctionDefinition:
    """A function, a method, or with no name a closure."""

    name: str
    header: str
    """Its decorators, annotations or attributes, and its signature."""
    parameters: list[FunctionParameter] = field(default_factory=list)
    read_body: Callable[[], "Form"]
    written: SourceSpan

    @cached_property
    def body(self) -> "Form":
        """What it does. That is read only if the function is followed."""
        return self.read_body()


@dataclass(eq=False, kw_only=True)
class Departure:
    """A statement after which nothing runs: `return`, or with `returns` false a `raise`, `throw` or `continue`."""

    value: "Form"
    returns: bool
    written: SourceSpan


Form: TypeAlias = (
    Constant
    | Identifier
    | MemberAccess
    | Subscript
    | Invocation
    | Combination
    | Assignment
    | StepSequence
    | Branching
    | TryStatement
    | FunctionDefinition
    | Departure
)

NOTHING = Constant(text="")
"""Stands in for a part that is absent, or of no interest."""


def in_brief(form: Form) -> str:
    """Write a literal or a dotted name as it reads in code, and anything else as an ellipsis."""
    if isinstance(form, Constant):
        return f'"{form.text}"' if form.is_string else form.text
    if isinstance(form, Identifier):
        return form.name
    if isinstance(form, MemberAccess):
        return f"{in_brief(form.owner)}.{form.name}"
    return "…"


def last_name(form: Form) -> str:
    """Return the name that a form ends in: `c` for `a.b.c`, and for `a["c"]`. It is empty if there is none."""
    if isinstance(form, Identifier | MemberAccess):
        return form.name
    if isinstance(form, Subscript) and isinstance(form.key, Constant):
        return form.key.text
    return ""
