"""Learning from a condition: what holds of the values in it, once it has turned out true or false.

Each part of an `and` or an `or` is taken to hold. That errs towards trusting a check, which is the quieter mistake.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from lorewell.standards.tracing.forms import (
    Assignment,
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
    in_brief,
    last_name,
)
from lorewell.standards.tracing.scopes import Fact, VariableScope
from lorewell.standards.tracing.values import HARMLESS, HOLE, Trace, TracedValue
from lorewell.standards.tracing.vocabulary import LibraryNames

_OPPOSITES = {"!=": "==", "not in": "in"}
_ABSENT = ("None", "null", "nil", "undefined", "false", "False", "-1")
_SAYS_PRESENT = ("is_some", "is_ok", "isPresent")
_SAYS_ABSENT = ("is_none", "is_err")
_MOST_DEFINITIONS_DEEP = 3
_PARTIAL_MATCHES = ("match", "search", "test", "exec", "Match", "MatchString", "is_match", "find", "lookingAt")
_PATTERN_SIGN = re.compile(r"[\[\\^|]")
_END_ANCHOR = re.compile(r"\$|\\[zZ]")


@dataclass(frozen=True, kw_only=True)
class ConditionReader:
    """Reads facts from conditions that have been evaluated."""

    scope: VariableScope
    names: LibraryNames
    values: Mapping[Form, TracedValue]
    """The value that each form had when it was last evaluated."""

    def facts(self, condition: Form, is_true: bool) -> frozenset[Fact]:
        """Return what holds, as texts such as `$ in ALLOWED` or `not $.startswith("//")`."""
        facts = set()
        for test, holds in self._tests(condition, is_true, depth=0):
            if holds and self._is_loose_match(test):
                continue
            for trace in self._subjects(test):
                text = self._written(test, trace.origin)
                if not holds:
                    text = f"not {text}"
                facts.add(Fact(origin=trace.origin, is_of_request=trace.is_untrusted, text=text))
        return frozenset(facts)

    def facts_of_validation(self, call: Invocation) -> frozenset[Fact]:
        """Return that whatever a call was given is valid, since the call would otherwise have failed."""
        validated = [argument.value for argument in call.arguments] or _parts(call)
        facts = set()
        for form in validated:
            for trace in self._subjects(form):
                facts.add(Fact(origin=trace.origin, is_of_request=trace.is_untrusted, text="valid($)"))
        return frozenset(facts)

    def _is_loose_match(self, test: Form) -> bool:
        """Say whether a test matches a regular expression that lets anything follow the match."""
        if not isinstance(test, Invocation) or last_name(test.callee) not in _PARTIAL_MATCHES:
            return False
        for part in _parts(test):
            pattern = self.values.get(part, HARMLESS)
            if not pattern.traces and HOLE not in pattern.text and _PATTERN_SIGN.search(pattern.text):
                return not _END_ANCHOR.search(pattern.text)
        return False

    def _tests(self, form: Form, is_true: bool, depth: int) -> Iterator[tuple[Form, bool]]:
        """Yield the simple tests in a condition, each with whether it holds."""
        if isinstance(form, Combination):
            yield from self._tests_in_combination(form, is_true, depth)
        elif isinstance(form, Assignment) and form.value is not None:
            yield from self._tests(form.value, is_true, depth)
        elif isinstance(form, FunctionDefinition | Departure | StepSequence):
            for result in _parts(form):
                yield from self._tests(result, is_true, depth)
        elif isinstance(form, Identifier):
            binding = self.scope.find(form.name)
            if binding and binding.definition is not None and depth < _MOST_DEFINITIONS_DEEP:
                yield from self._tests(binding.definition, is_true, depth + 1)
        elif isinstance(form, Invocation) and isinstance(form.callee, MemberAccess) and _is_about_presence(form):
            yield from self._tests(form.callee.owner, is_true == (form.callee.name in _SAYS_PRESENT), depth)
        elif not isinstance(form, Constant):
            yield form, is_true

    def _tests_in_combination(self, form: Combination, is_true: bool, depth: int) -> Iterator[tuple[Form, bool]]:
        if form.operator in ("and", "or", "not"):
            for operand in form.operands:
                yield from self._tests(operand, is_true != (form.operator == "not"), depth)
            return
        if form.operator in _OPPOSITES:
            is_true = not is_true
        compared_with = in_brief(form.operands[-1]) if form.operands else ""
        is_equality = form.operator in ("==", "!=")
        if (is_equality and compared_with in _ABSENT) or (form.operator, compared_with) == ("<", "0"):
            yield from self._tests(form.operands[0], not is_true, depth)
        else:
            yield form, is_true

    def _subjects(self, form: Form) -> list[Trace]:
        """List the traces that a test is about."""
        traces = list(self.values.get(form, HARMLESS).traces)
        if isinstance(form, Identifier) or (isinstance(form, MemberAccess) and traces):
            return traces
        if isinstance(form, Subscript):
            return traces + self._subjects(form.key)
        if isinstance(form, Invocation) and self._takes_a_part(form):
            return traces
        subjects = []
        for part in _parts(form):
            subjects += self._subjects(part)
        return subjects

    def _takes_a_part(self, call: Invocation) -> bool:
        """Say whether a call gives a part of a request's input, with an origin that nothing in the call had."""
        given: set[str] = set()
        for part in _parts(call):
            given.update(trace.origin for trace in self.values.get(part, HARMLESS).traces)
        return any(trace.is_untrusted and trace.origin not in given for trace in self.values.get(call, HARMLESS).traces)

    def _written(self, form: Form, origin: str) -> str:
        """Write a test, with `$` for the innermost expression that holds what came in by an origin.

        Whatever is fixed is written in capitals, as a constant is.
        """
        parts = [self._written(part, origin) for part in _parts(form)]
        held = [trace for trace in self.values.get(form, HARMLESS).traces if trace.origin == origin]
        if held and not any("$" in part for part in parts):
            is_resolved = any(self.names.normalisers.search(step) for step in held[0].steps)
            return "resolved($)" if is_resolved else "$"
        is_fixed = form in self.values and not self.values[form].traces
        if is_fixed and isinstance(form, Identifier):
            return form.name.upper()
        if is_fixed and isinstance(form, Invocation) and not any("$" in part for part in parts):
            return "FIXED"
        if isinstance(form, MemberAccess):
            return f"{parts[0]}.{form.name}"
        if isinstance(form, Subscript):
            return f"{parts[0]}[{parts[1]}]"
        if isinstance(form, Invocation):
            if isinstance(form.callee, MemberAccess):
                return f"{parts[0]}.{form.callee.name}({', '.join(parts[1:])})"
            return f"{last_name(form.callee)}({', '.join(parts)})"
        if isinstance(form, Combination):
            operator = _OPPOSITES.get(form.operator, form.operator)
            return f" {operator} ".join(parts)
        return " ".join(parts) or in_brief(form).replace("$", "")


def _is_about_presence(call: Invocation) -> bool:
    return last_name(call.callee) in _SAYS_PRESENT + _SAYS_ABSENT


def _parts(form: Form) -> list[Form]:
    """List the expressions straight inside one. For a method's call, the first is what it is called on."""
    if isinstance(form, MemberAccess):
        return [form.owner]
    if isinstance(form, Subscript):
        return [form.owner, form.key]
    if isinstance(form, Invocation):
        arguments = [argument.value for argument in form.arguments]
        return [form.callee.owner, *arguments] if isinstance(form.callee, MemberAccess) else arguments
    if isinstance(form, Combination):
        return form.operands
    if isinstance(form, FunctionDefinition):
        return [form.body]
    if isinstance(form, Departure):
        return [form.value]
    if isinstance(form, StepSequence):
        return form.steps[-1:]
    return []
