"""Following one call: its arguments, the closures among them, and a function of the same file that it leads to."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from lorewell.standards.tracing import formatting, parameters, side_effects
from lorewell.standards.tracing.conditions import ConditionReader
from lorewell.standards.tracing.forms import (
    Form,
    FunctionDefinition,
    Identifier,
    Invocation,
    MemberAccess,
    SourceSpan,
    in_brief,
    last_name,
)
from lorewell.standards.tracing.library_calls import TEXT_JOINS, EvaluatedCall, result_of
from lorewell.standards.tracing.members import MemberReader
from lorewell.standards.tracing.own_functions import CallOutcome, OwnFunction
from lorewell.standards.tracing.scopes import VariableScope
from lorewell.standards.tracing.unchanged import MOST_CALLS_DEEP
from lorewell.standards.tracing.uses import RECEIVER, Operand, Use, UseKind
from lorewell.standards.tracing.values import HARMLESS, TracedValue, either


@dataclass(kw_only=True)
class FileTrail:
    """What is gathered while one file is followed."""

    members: MemberReader
    uses: list[Use] = field(default_factory=list)
    values: dict[Form, TracedValue] = field(default_factory=dict)
    """The value that each form had when it was last evaluated."""
    functions: dict[str, OwnFunction] = field(default_factory=dict)


class CallingBody(Protocol):
    """What a call needs of the follower of the body that it is in."""

    trail: FileTrail
    scope: VariableScope
    callers: tuple[FunctionDefinition, ...]

    def evaluate(self, form: Form) -> TracedValue: ...

    def run(self, body: Form) -> TracedValue: ...

    def enter(
        self, function: FunctionDefinition, outer: VariableScope, written: SourceSpan, given: Sequence[Operand]
    ) -> "CallingBody": ...

    def note(self, kind: UseKind, names: Sequence[str], operands: Sequence[Operand], written: SourceSpan) -> None: ...

    def built(self, text: TracedValue, written: SourceSpan) -> TracedValue: ...

    def conditions(self) -> ConditionReader: ...


class CallFollower:
    """Follows a call, on behalf of the body that makes it."""

    def __init__(self, caller: CallingBody) -> None:
        self._caller = caller
        self._scope = caller.scope
        self._names = caller.trail.members.names

    def evaluate(self, form: Invocation) -> TracedValue:
        """Work out what a call returns, note it as a use, and apply what it does to the variables."""
        call = self._evaluate_parts(form)
        operands = list(call.arguments)
        if call.receiver is not None:
            operands.append(Operand(value=call.receiver, name=RECEIVER))

        formatted = formatting.result_of_formatting(call, self._scope) if call.is_among(self._names.formats) else None
        if formatted is not None:
            return self._finish_formatting(call, form, formatted)
        self._caller.note("call", call.spellings, operands, form.written)
        if call.is_among(self._names.exits):
            self._scope.has_ended = True

        result = self._result(call, form)
        if call.is_among(self._names.validators):
            self._scope.facts |= self._caller.conditions().facts_of_validation(form)
        if call.is_among(self._names.fills):
            side_effects.fill(form, either([result, *[argument.value for argument in call.arguments]]), self._scope)
        return result

    def _finish_formatting(self, call: EvaluatedCall, form: Invocation, text: TracedValue) -> TracedValue:
        """Note a call that formats as if it were given the finished text, and write that where it is to go."""
        self._caller.note("call", call.spellings, [Operand(value=text, name="0")], form.written)
        if call.is_among(self._names.writes) and form.arguments:
            text = side_effects.append(form.arguments[0].value, call.arguments[0].value, text, self._scope, call.line)
        return self._caller.built(text, form.written)

    def _evaluate_parts(self, form: Invocation) -> EvaluatedCall:
        """Evaluate what a call is made on, and its arguments."""
        receiver = None
        if isinstance(form.callee, MemberAccess):
            receiver = self._caller.evaluate(form.callee.owner)
        elif not isinstance(form.callee, Identifier):
            self._caller.evaluate(form.callee)

        arguments = []
        for position, argument in enumerate(form.arguments):
            if isinstance(argument.value, FunctionDefinition):
                value = self._call_back(argument.value, form, receiver)
            else:
                value = self._caller.evaluate(argument.value)
            if argument.written is not None:
                self._caller.note("assign", [argument.name], [Operand(value=value)], argument.written)
            arguments.append(Operand(value=value, name=argument.name or str(position)))

        briefs = [f"{each.name}={in_brief(each.value)}".removeprefix("=") for each in form.arguments[:3]]
        return EvaluatedCall(
            spellings=self._scope.spellings(form.callee),
            method=last_name(form.callee),
            brackets=f"({', '.join(briefs)})",
            receiver=receiver,
            arguments=tuple(arguments),
            line=form.written.line,
        )

    def _call_back(self, function: FunctionDefinition, call: Invocation, receiver: TracedValue | None) -> TracedValue:
        """Follow a function that is passed to a call, as `items.map(f)` passes it each item."""
        given = []
        if parameters.is_route(call, self._names):
            given = parameters.REQUEST_AND_RESPONSE
        elif any(self._names.listeners.search(spelling) for spelling in self._scope.spellings(call.callee)):
            given = [Operand(value=TracedValue.unknown("message", "request"), name="0")]
        elif receiver is not None and self._names.maps.search(last_name(call.callee)):
            given = [Operand(value=receiver, name="0")]
        follower = self._caller.enter(function, self._scope, call.written, given)
        returned = follower.run(function.body)
        side_effects.keep_writes_of_closure(follower.scope, self._scope)
        return returned

    def _result(self, call: EvaluatedCall, form: Invocation) -> TracedValue:
        """Work out what a call returns, and what it adds to the value that it is made on."""
        if call.is_among(self._names.appends) and call.receiver is not None and call.arguments:
            longer = side_effects.append(form, call.receiver, call.arguments[-1].value, self._scope, call.line)
            return self._caller.built(longer, form.written)
        own = self._own_function(call, form)
        if own is not None:
            return self._call_own(own, call)
        if call.arguments and self._names.maps.search(call.method):
            mapped = self._mapped(call, form.arguments[-1].value)
            if mapped is not None:
                return mapped
        result = result_of(call, self._caller.trail.members)
        return self._caller.built(result, form.written) if call.method in TEXT_JOINS else result

    def _mapped(self, call: EvaluatedCall, function: Form) -> TracedValue | None:
        """Work out what a call such as `map` or `filter` makes with a function. None if it changes nothing."""
        is_closure = isinstance(function, FunctionDefinition)
        if call.method == "filter" and is_closure and call.receiver is not None:
            passed = VariableScope(facts=self._caller.conditions().facts(function, True))
            return passed.with_facts(call.receiver)
        if not self._names.transforms.search(call.method):
            return None
        if is_closure:
            return call.arguments[-1].value
        name = in_brief(function).replace("::", ".")
        return None if self._names.conversions.search(f"{name}(") else HARMLESS

    def _own_function(self, call: EvaluatedCall, form: Invocation) -> OwnFunction | None:
        """Return the function of this file that a call passes a request's input to, if it is to be followed."""
        own = self._caller.trail.functions.get(call.method)
        if own is None or own.definition in self._caller.callers or len(self._caller.callers) > MOST_CALLS_DEEP:
            return None
        has_input = any(argument.value.is_untrusted for argument in call.arguments)
        return own if has_input and own.is_meant_by(call, form, self._names) else None

    def _call_own(self, own: OwnFunction, call: EvaluatedCall) -> TracedValue:
        """Follow a function of this file with a call's arguments, and return what it does."""
        outcome = own.known_outcome(call.arguments)
        if outcome is None:
            function = own.definition
            follower = self._caller.enter(function, own.scope, function.written, call.arguments)
            returned = follower.run(function.body)
            outcome = CallOutcome(returned=returned, facts=follower.scope.facts - self._scope.facts)
            own.outcomes[call.arguments] = outcome
        self._scope.facts |= outcome.facts
        return outcome.returned.after(call.step)
