"""Running through a file's forms once, keeping track of its variables, and noting each use of a value.

Each function is followed on its own. One that the same file calls with a request's input is followed again with that.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lorewell.standards.tracing import formatting, parameters, side_effects
from lorewell.standards.tracing.calls import CallFollower, FileTrail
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
    SourceSpan,
    StepSequence,
    Subscript,
    TryStatement,
    in_brief,
    last_name,
)
from lorewell.standards.tracing.members import MemberReader
from lorewell.standards.tracing.own_functions import OwnFunction
from lorewell.standards.tracing.scopes import CONSTANT_NAME, Binding, VariableScope
from lorewell.standards.tracing.unchanged import affected_functions
from lorewell.standards.tracing.uses import KEY, RECEIVER, Operand, Surroundings, Use, UseKind
from lorewell.standards.tracing.values import EMPTY, HARMLESS, TracedValue, either, joined
from lorewell.standards.tracing.vocabulary import LibraryNames

_COMPARISONS = ("==", "!=", "in", "not in", "<", ">", "<=", ">=")


def uses_in(file: Form, written: SourceSpan, names: LibraryNames, previous: str) -> list[Use]:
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
            inner = self.enter(function, self.scope, function.written, ())
            inner.note("defines", [function.header], (), function.written)
            inner.run(function.body)

    def enter(
        self, function: FunctionDefinition, outer: VariableScope, written: SourceSpan, given: Sequence[Operand]
    ) -> "Follower":
        """Return a follower for a function, some of whose arguments may be given.

        Its uses count as lying in the source `written`. Those of a closure that is no handler lie in this function.
        """
        surroundings = Surroundings(header=function.header, written=written)
        if self.callers and not function.name and not self._names.handlers.search(function.header):
            surroundings = self.surroundings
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
                return CallFollower(self).evaluate(form)
            case Combination():
                return self._combine(form)
            case Assignment():
                return self._assign(form)
            case StepSequence():
                return self._run_steps(form)
            case Branching():
                return self._branch(form)
            case TryStatement():
                return self._try(form)
            case FunctionDefinition():
                return self._define(form)
            case Departure():
                return self._depart(form)

    def note(self, kind: UseKind, names: Sequence[str], operands: Sequence[Operand], written: SourceSpan) -> None:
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
            self.note("call", self.scope.spellings(form), operands, form.written)
        name = key.literal if key.literal == key.text else ""
        return self.trail.members.take(owner, name or "", f"[{in_brief(form.key)}]")

    def _combine(self, form: Combination) -> TracedValue:
        if form.operator == "%":
            return self._interpolate(form)
        values = [self.evaluate(operand) for operand in form.operands]
        if form.operator == "+":
            return self.built(joined(values, line=form.written.line), form.written)
        if form.operator == "/":
            return joined(values, "/").after("/")
        if form.operator in ("or", "and", "either"):
            return either(values)
        if form.operator in _COMPARISONS:
            operands = [Operand(value=value, name=str(position)) for position, value in enumerate(values)]
            self.note("compares", [form.operator], operands, form.written)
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
        return self.built(text, form.written)

    def built(self, text: TracedValue, written: SourceSpan) -> TracedValue:
        """Note that a text is built, if any of it is not fixed."""
        if text.traces:
            self.note("builds", [text.text], [Operand(value=text)], written)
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
        self.note("assign", spellings, operands, form.written)

    def _run_steps(self, form: StepSequence) -> TracedValue:
        if not form.is_loop:
            return self._run_once(form)
        trusted = [name for name, binding in self.scope.bindings.items() if not binding.value.is_untrusted]
        self._run_once(form)
        self.scope.has_ended = False
        if any(self.scope.value_of(name).is_untrusted for name in trusted):
            self._run_once(form)  # the next round starts with what this one has set
            self.scope.has_ended = False
        return EMPTY

    def _run_once(self, form: StepSequence) -> TracedValue:
        value = EMPTY
        for step in form.steps:
            value = self.evaluate(step)
        return value

    def _try(self, form: TryStatement) -> TracedValue:
        """Follow a `try`. A handler may see what the body has set, but cannot count on its checks."""
        start = self.scope
        self.scope = start.fork()
        self.evaluate(form.body)
        ends = [self.scope]
        interrupted = VariableScope(outer=start.outer, bindings=self.scope.bindings, facts=start.facts)
        for handler in form.handlers:
            self.scope = start.fork()
            self.scope.rejoin([start, interrupted])
            self.evaluate(handler)
            ends.append(self.scope)
        start.rejoin(ends)
        self.scope = start
        return EMPTY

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
                conditions = self.conditions()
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

    def conditions(self) -> ConditionReader:
        return ConditionReader(scope=self.scope, names=self._names, values=self.trail.values)

    def _depart(self, form: Departure) -> TracedValue:
        value = self.evaluate(form.value)
        if form.returns and not self.scope.has_ended:
            self._returned.append(value)
            header = self.callers[-1].header if self.callers else ""
            self.note("returns", [header], [Operand(value=value)], form.written)
        self.scope.has_ended = True
        return EMPTY

    def _define(self, function: FunctionDefinition) -> TracedValue:
        """Put a function off until the body around it is done, when all that it can see is known."""
        self.functions.append(function)
        if function.name:
            self.trail.functions[function.name] = OwnFunction(definition=function, scope=self.scope)
        return HARMLESS
