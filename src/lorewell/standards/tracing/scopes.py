"""What is known at one point in a function: its variables' values, and the conditions that they have passed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lorewell.standards.tracing.forms import Form, Identifier, Invocation, MemberAccess, StepSequence, Subscript
from lorewell.standards.tracing.values import HARMLESS, Trace, TracedValue, either

CONSTANT_NAME = re.compile(r"_?[A-Z][A-Z0-9_]+")
"""By convention, what has such a name is fixed, wherever it is set."""

_MOST_ALIASES = 5
_LONGEST_SPELLING = 160
_SELVES = ("self", "this")
_TYPE_DECORATION = re.compile(r"^[&*]*(?:mut )?|<.*", re.DOTALL)


@dataclass(frozen=True, kw_only=True, slots=True)
class Binding:
    """What a variable holds."""

    value: TracedValue
    aliases: tuple[str, ...] = ()
    """Other ways to name it: its type, what it imports, or the call that made it."""
    definition: Form | None = None
    is_parameter: bool = False


@dataclass(frozen=True, kw_only=True, slots=True)
class Fact:
    """A condition that holds of whatever came in by an origin, or by a part of that."""

    origin: str
    is_of_request: bool
    text: str

    def is_about(self, trace: Trace) -> bool:
        if trace.is_untrusted != self.is_of_request or not trace.origin.startswith(self.origin):
            return False
        return trace.origin[len(self.origin) :][:1] in ("", ".", "[")


@dataclass(kw_only=True)
class VariableScope:
    """The variables of one function, on one way through it."""

    outer: "VariableScope | None" = None
    bindings: dict[str, Binding] = field(default_factory=dict)
    facts: frozenset[Fact] = frozenset()
    has_ended: bool = False
    """Whether this way has left the function, or this round of a loop."""

    def find(self, name: str) -> Binding | None:
        binding = self.bindings.get(name)
        if binding is None and self.outer is not None:
            return self.outer.find(name)
        return binding

    def value_of(self, name: str) -> TracedValue:
        """Return what a variable holds. One that is set nowhere in sight is unknown."""
        binding = self.find(name)
        if binding is not None:
            return binding.value
        if CONSTANT_NAME.fullmatch(name):
            return HARMLESS
        return TracedValue.unknown(name, "outer", name=name)

    def fork(self) -> "VariableScope":
        return VariableScope(outer=self.outer, bindings=dict(self.bindings), facts=self.facts)

    def with_facts(self, value: TracedValue) -> TracedValue:
        """Return a value with all that is known here of its traces."""
        if not self.facts or not value.traces:
            return value
        traces = []
        for trace in value.traces:
            known = {fact.text for fact in self.facts if fact.is_about(trace)}
            traces.append(trace if known <= trace.facts else replace(trace, facts=trace.facts | known))
        return value.with_traces(traces)

    def rejoin(self, forks: Sequence["VariableScope"]) -> None:
        """Go on from where some ways meet again. A variable may hold what it did on any that has not ended."""
        going_on = [fork for fork in forks if not fork.has_ended]
        if not going_on:
            self.has_ended = True
            return
        changed = {}
        for fork in going_on:
            for name, binding in fork.bindings.items():
                if binding is not self.bindings.get(name):
                    changed[name] = binding
        for name, binding in changed.items():
            values = []
            for fork in going_on:
                held = fork.find(name)
                if held is not None:
                    values.append(fork.with_facts(held.value))
            self.bindings[name] = replace(binding, value=either(values))
        self.facts = frozenset.intersection(*[fork.facts for fork in going_on])

    def spellings(self, form: Form) -> tuple[str, ...]:
        """List the dotted names that a form goes by: as it is written, and with each alias of its first name.

        After `out = response.getWriter()`, `out.print` is also `response.getWriter().print`.
        """
        if isinstance(form, Identifier):
            binding = self.find(form.name)
            return (form.name, *binding.aliases) if binding else (form.name,)
        if isinstance(form, MemberAccess):
            return self._member_spellings(form)
        if isinstance(form, Invocation):
            return _extended(self.spellings(form.callee), "()")
        if isinstance(form, Subscript):
            return _extended(self.spellings(form.owner), "[]")
        if isinstance(form, StepSequence) and form.steps:
            return self.spellings(form.steps[-1])
        return ("",)

    def _member_spellings(self, form: MemberAccess) -> tuple[str, ...]:
        spellings = _extended(self.spellings(form.owner), f".{form.name}")
        if isinstance(form.owner, Identifier) and form.owner.name in _SELVES:
            declared = self.find(form.name)
            if declared:
                return spellings + declared.aliases
        return spellings

    def aliases(self, type: str, value: Form | None, members: Sequence[str]) -> tuple[str, ...]:
        """Work out the aliases of a variable that has a declared type, or is set to some members of a value."""
        aliases = [plain_type(type)]
        if value is not None:
            aliases += _extended(self.spellings(value), "".join(f".{member}" for member in members))
        return tuple(dict.fromkeys(filter(None, aliases)))[:_MOST_ALIASES]


def plain_type(type: str) -> str:
    """Write a type as a dotted name, without its pointers and parameters."""
    return _TYPE_DECORATION.sub("", type).replace("::", ".")


def _extended(spellings: Sequence[str], ending: str) -> tuple[str, ...]:
    return tuple((spelling + ending)[-_LONGEST_SPELLING:] for spelling in spellings)
