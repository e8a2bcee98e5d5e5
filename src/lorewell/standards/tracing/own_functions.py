"""The functions that a file defines, and what following each with some arguments has shown."""

from dataclasses import dataclass, field

from lorewell.standards.tracing.forms import FunctionDefinition, Invocation, MemberAccess, in_brief
from lorewell.standards.tracing.library_calls import EvaluatedCall
from lorewell.standards.tracing.scopes import Fact, VariableScope
from lorewell.standards.tracing.uses import Operand
from lorewell.standards.tracing.values import TracedValue, either
from lorewell.standards.tracing.vocabulary import LibraryNames

_MOST_FOLLOWINGS = 24  # of one function, which keeps the work in step with the file's length


@dataclass(frozen=True, kw_only=True)
class CallOutcome:
    """What a call of a function gives."""

    returned: TracedValue
    facts: frozenset[Fact] = frozenset()
    """What holds once it has returned."""


@dataclass(kw_only=True)
class OwnFunction:
    """A named function of the file."""

    definition: FunctionDefinition
    scope: VariableScope
    """The one that it is defined in."""
    outcomes: dict[tuple[Operand, ...], CallOutcome] = field(default_factory=dict)
    """By the arguments that it has been followed with."""

    def is_meant_by(self, call: EvaluatedCall, form: Invocation, names: LibraryNames) -> bool:
        """Say whether a call of its name is likely a call of it, and not of a library's method with that name."""
        if not isinstance(form.callee, MemberAccess):
            return True
        if call.is_among(names.carriers) or call.is_among(names.accessors):
            return False
        is_on_a_variable = "…" not in in_brief(form.callee)
        return is_on_a_variable and len(self.definition.parameters) == len(call.arguments)

    def known_outcome(self, arguments: tuple[Operand, ...]) -> CallOutcome | None:
        """Return what a call gives, if that needs no following. Past the limit, it is taken to return its arguments."""
        if arguments not in self.outcomes and len(self.outcomes) >= _MOST_FOLLOWINGS:
            return CallOutcome(returned=either([argument.value for argument in arguments]))
        return self.outcomes.get(arguments)
