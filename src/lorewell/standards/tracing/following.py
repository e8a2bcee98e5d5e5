"""Running through a file's forms once, keeping track of its variables, and noting each use of a value.

Each function is followed on its own. One that the same file calls with a request's input is followed again with that.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lorewell.standards.tracing import formatting, parameters, side_effects
from lorewell.standards.tracing.conditions import ConditionReader
from lorewell.standards.tracing.forms import (
    AssignedPlace,
    Assignment,
    Branching,
    Combination,
    Constant,
    Departure,
    Form,
    FunctionDefinition,
    Identifier,
    Invocation,
    MemberAccess,
    StepSequence,
    Subscript,
    Written,
    in_brief,
    last_name,
)
from lorewell.standards.tracing.library_calls import TEXT_JOINS, EvaluatedCall, result_of
from lorewell.standards.tracing.members import MemberReader
from lorewell.standards.tracing.scopes import CONSTANT_NAME, Binding, VariableScope
from lorewell.standards.tracing.unchanged import MOST_CALLS_DEEP, affected_functions
from lorewell.standards.tracing.uses import KEY, RECEIVER, Operand, Surroundings, Use, UseKind
from lorewell.standards.tracing.values import EMPTY, HARMLESS, TracedValue, either, joined
from lorewell.standards.tracing.vocabulary import LibraryNames

_COMPARISONS = ("==", "!=", "in", "not in", "<", ">", "<=", ">=")


@dataclass(kw_only=True)
class FileTrail:
    """What is gathered while one file is followed."""

    members: MemberReader
    uses: list[Use] = field(default_factory=list)
    values: dict[Form, TracedValue] = field(default_factory=dict)
    """The value that each form had when it was last evaluated."""
    functions: dict[str, tuple[FunctionDefinition, VariableScope]] = field(default_factory=dict)
    """By name, each with the scope that it is defined in."""


def uses_in(file: Form, written: Written, names: LibraryNames, previous: str) -> list[Use]:
    """List the uses of values in a file. Given its `previous` text, pass over the functions that are not affected."""
    source = written.node.text()
    trail = FileTrail(members=MemberReader.for_file(source, names))
    top = Follower(trail=trail, scope=VariableScope(), surroundings=Surroundings(header="", written=written))
    top.evaluate(file)
    top.follow_each(affected_functions(top.functions, top.assignments, source=source, previous=previous))
    return trail.uses


@dataclass(kw_only=True)
class Follower:
    """Follows the body of one function, or the top level of a file."""

    trail: FileTrail
    scope: VariableScope
    surroundings: Surroundings
    callers: tuple[FunctionDefinition, ...] = ()
    """The functions whose calls have led here, and this one."""
    functions: list[FunctionDefinition] = field(default_factory=list)
    """Those that the body defines."""
    assignments: list[Assignment] = field(default_factory=list)
    _returned: list[TracedValue] = field(default_factory=list)

    @property
    def _names(self) -> LibraryNames:
        return self.trail.members.names

    def run(self, body: Form) -> TracedValue:
        """Follow a body and then the functions that it defines, and return what it may return."""
        self.evaluate(body)
        self.follow_each(self.functions)
        return either(self._returned)

    def follow_each(self, functions: Sequence[FunctionDefinition]) -> None:
        """Follow some of the functions that the body defines, with no arguments given."""
        for function in functions:
            follower = self._enter(function, self.scope, self._surroundings_of(function, function.written), ())
            follower._note("defines", [function.header], (), function.written)
            follower.run(function.body)

    def _surroundings_of(self, function: FunctionDefinition, written: Written) -> Surroundings:
        """Return what the uses in a function are in. A closure is part of its function, unless it is a handler."""
        if self.callers and not function.name and not self._names.handlers.search(function.header):
            return self.surroundings
        return Surroundings(header=function.header, written=written)

    def _enter(
        self, function: FunctionDefinition, outer: VariableScope, surroundings: Surroundings, given: Sequence[Operand]
    ) -> "Follower":
        """Return a follower for a function, some of whose arguments may be given."""
        scope = VariableScope(outer=outer, facts=self.scope.facts)
        parameters.bind(function, given, scope, self.trail.members)
        return Follower(trail=self.trail, scope=scope, surroundings=surroundings, callers=(*self.callers, function))

    def evaluate(self, form: Form) -> TracedValue:
        """Work out a form's value, and note the uses in it."""
        value = self.scope.with_facts(self._value_of(form))
        self.trail.values[form] = value
        return value

    def _value_of(self, form: Form) -> TracedValue:
        match form:
            case Constant():
                return TracedValue(text=form.text, literal=form.text if form.is_string else None)
            case Identifier():
                return self.scope.value_of(form.name)
            case MemberAccess():
                return self._member(form)
            case Subscript():
                return self._element(form)
            case Invocation():
                return self._call(form)
            case Combination():
                return self._combine(form)
            case Assignment():
                return self._assign(form)
            case StepSequence():
                return self._run_steps(form)
            case Branching():
                return self._branch(form)
            case FunctionDefinition():
                return self._define(form)
            case Departure():
                return self._depart(form)

    def _note(self, kind: UseKind, names: Sequence[str], operands: Sequence[Operand], written: Written) -> None:
        use = Use(
            kind=kind, names=tuple(names), operands=tuple(operands), written=written, surroundings=self.surroundings
        )
        self.trail.uses.append(use)

    def _member(self, form: MemberAccess) -> TracedValue:
        owner = self.evaluate(form.owner)
        assigned = self.scope.find(in_brief(form))
        if assigned is None and in_brief(form.owner) in ("self", "this", "Self", "cls"):
            assigned = self.scope.find(form.name) if form.name not in self.scope.bindings else None
        if assigned is not None and (assigned.value.is_untrusted or not assigned.value.traces):
            return assigned.value
        part = self.trail.members.take(owner, form.name, f".{form.name}")
        if CONSTANT_NAME.fullmatch(form.name) and part.is_from_outside:
            return HARMLESS
        return part

    def _element(self, form: Subscript) -> TracedValue:
        owner = self.evaluate(form.owner)
        key = self.evaluate(form.key)
        if key.traces:
            operands = [Operand(value=key, name="0"), Operand(value=owner, name=RECEIVER)]
            self._note("call", self.scope.spellings(form), operands, form.written)
        name = key.literal if key.literal == key.text else ""
        return self.trail.members.take(owner, name or "", f"[{in_brief(form.key)}]")

    def _combine(self, form: Combination) -> TracedValue:
        if form.operator == "%":
            return self._interpolate(form)
        values = [self.evaluate(operand) for operand in form.operands]
        if form.operator == "+":
            return self._built(joined(values, line=form.written.line), form.written)
        if form.operator == "/":
            return joined(values, "/").after("/")
        if form.operator in ("or", "and", "either"):
            return either(values)
        if form.operator in _COMPARISONS:
            operands = [Operand(value=value, name=str(position)) for position, value in enumerate(values)]
            self._note("compares", [form.operator], operands, form.written)
        if form.operator in ("*", "-", "<<"):
            return either(values).as_number().after(form.operator)
        return HARMLESS

    def _interpolate(self, form: Combination) -> TracedValue:
        """Evaluate Python's `template % values`."""
        template = self.evaluate(form.operands[0])
        right = form.operands[-1]
        whole = self.evaluate(right)
        if not formatting.has_placeholder(template):
            return HARMLESS
        by_position = [whole]
        if isinstance(right, Invocation) and last_name(right.callee) in ("[]", "{}"):
            by_position = [self.trail.values[argument.value] for argument in right.arguments if not argument.name]

        def by_name(name: str) -> TracedValue:
            return self.trail.members.take(whole, name, f'["{name}"]')

        text = formatting.filled(template, by_position, by_name, marks="%", line=form.written.line)
        return self._built(text, form.written)

    def _built(self, text: TracedValue, written: Written) -> TracedValue:
        """Note that a text is built, if any of it is not fixed."""
        if text.traces:
            self._note("builds", [text.text], [Operand(value=text)], written)
        return text

    def _assign(self, form: Assignment) -> TracedValue:
        self.assignments.append(form)
        if form.value is None:
            for target in form.targets:
                self._declare(target)
            return EMPTY
        value = self.evaluate(form.value)
        for target, taken in zip(form.targets, self._shares(form, form.value), strict=True):
            for member in target.members:
                taken = self.trail.members.take(taken, member, f".{member}")
            if self.trail.members.is_number_type(target.type):
                taken = taken.as_number()
            self._set(target, taken, form)
        return value

    def _shares(self, form: Assignment, assigned: Form) -> list[TracedValue]:
        """List what each target gets: in `a, b = x, y` its own value, and otherwise the whole."""
        is_list = isinstance(assigned, Invocation) and last_name(assigned.callee) == "[]"
        elements = assigned.arguments if isinstance(assigned, Invocation) and is_list else []
        if len(elements) == len(form.targets) > 1:
            return [self.trail.values.get(element.value, HARMLESS) for element in elements]
        return [self.trail.values[assigned]] * len(form.targets)

    def _declare(self, target: AssignedPlace) -> None:
        """Take note of a field, or of a variable that has no value yet."""
        name = last_name(target.place)
        if isinstance(target.place, Identifier):
            value = EMPTY if self.callers else TracedValue.unknown(name, "outer", name=name, type=target.type)
            self.scope.bindings[name] = Binding(value=value, aliases=self.scope.aliases(target.type, None, ()))
        elif self.trail.members.is_number_type(target.type):
            self.trail.members.number_fields.add(name.lower())

    def _set(self, target: AssignedPlace, value: TracedValue, form: Assignment) -> None:
        """Give a variable, a field or a key its value."""
        place = target.place
        name = last_name(place)
        operands = [Operand(value=value)]
        spellings = [name]
        if isinstance(place, Identifier):
            if CONSTANT_NAME.fullmatch(name) and not value.is_untrusted:
                value = replace(value, traces=())
            aliases = self.scope.aliases(target.type, form.value, target.members)
            self.scope.bindings[name] = Binding(value=value.held_as(name), aliases=aliases, definition=form.value)
        elif isinstance(place, MemberAccess | Subscript):
            self.evaluate(place.owner)
            spellings += self.scope.spellings(place)
            if isinstance(place, MemberAccess):
                aliases = self.scope.aliases("", form.value, ())
                self.scope.bindings[in_brief(place)] = Binding(value=value, aliases=aliases)
            else:
                operands.append(Operand(value=self.evaluate(place.key), name=KEY))
            side_effects.add_to(place.owner, value.under_key(name or "?"), self.scope)
        self._note("assign", spellings, operands, form.written)

    def _run_steps(self, form: StepSequence) -> TracedValue:
        value = EMPTY
        for step in form.steps:
            value = self.evaluate(step)
        if form.is_loop:
            self.scope.has_ended = False
        return value

    def _branch(self, form: Branching) -> TracedValue:
        """Follow each arm, knowing that its condition holds and the earlier ones do not."""
        start = self.scope
        remaining: VariableScope | None = start.fork()
        ends = []
        values = []
        for arm in form.arms:
            if remaining is None:
                break
            self.scope = remaining
            if arm.condition is None:
                remaining = None
            else:
                self.evaluate(arm.condition)
                conditions = self._conditions()
                self.scope = remaining.fork()
                self.scope.facts |= conditions.facts(arm.condition, True)
                remaining.facts |= conditions.facts(arm.condition, False)
            value = self.evaluate(arm.body)
            ends.append(self.scope)
            if not self.scope.has_ended:
                values.append(value)
        if remaining is not None:
            ends.append(remaining)
        start.rejoin(ends)
        self.scope = start
        return either(values)

    def _conditions(self) -> ConditionReader:
        return ConditionReader(scope=self.scope, names=self._names, values=self.trail.values)

    def _depart(self, form: Departure) -> TracedValue:
        value = self.evaluate(form.value)
        if form.returns and not self.scope.has_ended:
            self._returned.append(value)
            header = self.callers[-1].header if self.callers else ""
            self._note("returns", [header], [Operand(value=value)], form.written)
        self.scope.has_ended = True
        return EMPTY

    def _define(self, function: FunctionDefinition) -> TracedValue:
        """Put a function off until the body around it is done, when all that it can see is known."""
        self.functions.append(function)
        if function.name:
            self.trail.functions[function.name] = (function, self.scope)
        return HARMLESS

    def _call(self, form: Invocation) -> TracedValue:
        call = self._evaluate_call(form)
        operands = list(call.arguments)
        if call.receiver is not None:
            operands.append(Operand(value=call.receiver, name=RECEIVER))

        formatted = formatting.result_of_formatting(call, self.scope) if call.is_among(self._names.formats) else None
        if formatted is not None:
            return self._finish_formatting(call, form, formatted)
        self._note("call", call.spellings, operands, form.written)
        if call.is_among(self._names.exits):
            self.scope.has_ended = True

        result = self._result(call, form)
        if call.is_among(self._names.validators):
            self.scope.facts |= self._conditions().facts_of_validation(form)
        if call.is_among(self._names.fills):
            side_effects.fill(form, either([result, *[argument.value for argument in call.arguments]]), self.scope)
        return result

    def _finish_formatting(self, call: EvaluatedCall, form: Invocation, text: TracedValue) -> TracedValue:
        """Note a call that formats as if it were given the finished text, and write that where it is to go."""
        self._note("call", call.spellings, [Operand(value=text, name="0")], form.written)
        if call.is_among(self._names.writes) and form.arguments:
            text = side_effects.append(form.arguments[0].value, call.arguments[0].value, text, self.scope, call.line)
        return self._built(text, form.written)

    def _evaluate_call(self, form: Invocation) -> EvaluatedCall:
        """Evaluate what a call is made on, and its arguments."""
        receiver = None
        if isinstance(form.callee, MemberAccess):
            receiver = self.evaluate(form.callee.owner)
        elif not isinstance(form.callee, Identifier):
            self.evaluate(form.callee)

        arguments = []
        for position, argument in enumerate(form.arguments):
            if isinstance(argument.value, FunctionDefinition):
                value = self._call_back(argument.value, form, receiver)
            else:
                value = self.evaluate(argument.value)
            if argument.written is not None:
                self._note("assign", [argument.name], [Operand(value=value)], argument.written)
            arguments.append(Operand(value=value, name=argument.name or str(position)))

        briefs = [f"{each.name}={in_brief(each.value)}".removeprefix("=") for each in form.arguments[:3]]
        return EvaluatedCall(
            spellings=self.scope.spellings(form.callee),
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
        elif any(self._names.listeners.search(spelling) for spelling in self.scope.spellings(call.callee)):
            given = [Operand(value=TracedValue.unknown("message", "request"), name="0")]
        elif receiver is not None and self._names.maps.search(last_name(call.callee)):
            given = [Operand(value=receiver, name="0")]
        follower = self._enter(function, self.scope, self._surroundings_of(function, call.written), given)
        returned = follower.run(function.body)
        side_effects.keep_writes_of_closure(follower.scope, self.scope)
        return returned

    def _result(self, call: EvaluatedCall, form: Invocation) -> TracedValue:
        """Work out what a call returns, and what it adds to the value that it is made on."""
        if call.is_among(self._names.appends) and call.receiver is not None and call.arguments:
            longer = side_effects.append(form, call.receiver, call.arguments[-1].value, self.scope, call.line)
            return self._built(longer, form.written)
        own = self._own_function(call, form)
        if own is not None:
            function, scope = own
            surroundings = Surroundings(header=function.header, written=function.written)
            follower = self._enter(function, scope, surroundings, call.arguments)
            returned = follower.run(function.body)
            self.scope.facts |= follower.scope.facts
            return returned.after(call.step)
        if call.arguments and self._names.maps.search(call.method):
            mapped = self._mapped(call, form.arguments[-1].value)
            if mapped is not None:
                return mapped
        result = result_of(call, self.trail.members)
        return self._built(result, form.written) if call.method in TEXT_JOINS else result

    def _mapped(self, call: EvaluatedCall, function: Form) -> TracedValue | None:
        """Work out what a call such as `map` or `filter` makes with a function. None if it changes nothing."""
        is_closure = isinstance(function, FunctionDefinition)
        if call.method == "filter" and is_closure and call.receiver is not None:
            passed = VariableScope(facts=self._conditions().facts(function, True))
            return passed.with_facts(call.receiver)
        if not self._names.transforms.search(call.method):
            return None
        if is_closure:
            return call.arguments[-1].value
        name = in_brief(function).replace("::", ".")
        return None if self._names.conversions.search(f"{name}(") else HARMLESS

    def _own_function(self, call: EvaluatedCall, form: Invocation) -> tuple[FunctionDefinition, VariableScope] | None:
        """Return the function of this file that a call passes a request's input to, if it is to be followed."""
        own = self.trail.functions.get(call.method)
        if own is None or own[0] in self.callers or len(self.callers) > MOST_CALLS_DEEP:
            return None
        if not any(argument.value.is_untrusted for argument in call.arguments):
            return None
        if isinstance(form.callee, MemberAccess):
            is_library = call.is_among(self._names.carriers) or call.is_among(self._names.accessors)
            if is_library or "…" in in_brief(form.callee) or len(own[0].parameters) != len(call.arguments):
                return None
        return own
