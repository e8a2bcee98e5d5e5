"""What comes out of a call to a library, as far as its name tells.

A method passes on what it is called on. Arguments pass only through the calls that are known to carry them, so a
lookup or an escaping function that nobody listed ends a trace, and causes no false alarm.
"""

import re
from dataclasses import dataclass, replace

from lorewell.standards.tracing.members import MemberReader
from lorewell.standards.tracing.uses import Operand
from lorewell.standards.tracing.values import HARMLESS, TracedValue, either, joined

TEXT_JOINS = ("concat", "concat!", "replace", "replaceAll", "Replace", "ReplaceAll")
"""The carriers that build one text from their inputs."""

_LISTS = ("[]", "vec!", "of", "asList", "append")
_PATH_JOINS = ("join", "Join", "joinpath", "resolve")
_URL_JOINS = ("join", "resolve")
_RECORD = re.compile(r"\{\}$|^dict$|(?:doc|json)!$")
_GIVES_FIELDS = re.compile(r"(?i)values|items|entries|iter|string|encode|clone|copy|build")
_QUOTED_KEY = re.compile(r'\("([^"]*)"')


@dataclass(frozen=True, kw_only=True)
class EvaluatedCall:
    """A call whose receiver and arguments have been evaluated."""

    spellings: tuple[str, ...]
    method: str
    """The last name in what is called."""
    brackets: str
    """Its arguments in brief, such as `("utf-8", …)`."""
    receiver: TracedValue | None
    arguments: tuple[Operand, ...]
    line: int

    @property
    def step(self) -> str:
        return self.spellings[-1] + self.brackets

    def is_among(self, names: re.Pattern[str]) -> bool:
        return any(names.search(spelling) for spelling in self.spellings)


def result_of(call: EvaluatedCall, members: MemberReader) -> TracedValue:
    """Work out what a call returns."""
    names = members.names
    if names.harmless.search(call.spellings[0] + call.brackets):
        return HARMLESS
    if call.is_among(_RECORD):
        return _record(call)
    from_receiver = _from_receiver(call, members)
    if names.numbers.search(call.spellings[0] + call.brackets):
        inputs = [from_receiver, *[argument.value for argument in call.arguments]]
        return either(inputs).as_number().after(call.step)
    if call.is_among(names.fallbacks) and call.arguments:
        is_keyed = len(call.arguments) > 1
        if is_keyed or not call.is_among(names.accessors):
            return either([from_receiver, call.arguments[-1].value])
    if call.is_among(names.carriers) and call.arguments:
        return _carried(call, members)
    return from_receiver


def _record(call: EvaluatedCall) -> TracedValue:
    fields = []
    for argument in call.arguments:
        is_spread = argument.name == "..." or argument.name.isdigit()
        fields.append(argument.value if is_spread else argument.value.under_key(argument.name))
    return TracedValue(traces=either(fields).traces)


def _from_receiver(call: EvaluatedCall, members: MemberReader) -> TracedValue:
    """Return what a call gives if nothing of its arguments comes out."""
    written = f".{call.method}{call.brackets}"
    receiver = call.receiver
    if receiver is None:
        return _fresh_result(call, members)
    if not receiver.traces:
        return receiver if not call.arguments or call.method.lower().startswith("getbytes") else HARMLESS
    opens_request = members.opens_request(receiver, written)
    if opens_request or call.is_among(members.names.accessors) or members.names.parts.search(written):
        key = _QUOTED_KEY.match(call.brackets)
        return members.take(receiver, key[1] if key else call.method, written)
    if not _GIVES_FIELDS.search(call.method):
        # A method of a record need not return what was put in one of its fields.
        receiver = receiver.with_traces(trace for trace in receiver.traces if not trace.key)
    if receiver.is_from_outside and not any(trace.steps for trace in receiver.traces):
        return _fresh_result(call, members)
    return _keeping_name(receiver, call.step if not receiver.is_untrusted else written, members)


def _keeping_name(value: TracedValue, step: str, members: MemberReader) -> TracedValue:
    """Take a value through a step. One that only changes its type, or trims it, leaves it what it is called."""
    if not members.names.conversions.search(step):
        return value.after(step)
    return value.with_traces(replace(trace.after(step), name=trace.name) for trace in value.traces)


def _fresh_result(call: EvaluatedCall, members: MemberReader) -> TracedValue:
    """Return a value that starts at a call: a request's input if the call reads that, and otherwise just unknown."""
    written = call.spellings[0] + call.brackets
    if any(members.is_request(spelling + call.brackets) for spelling in call.spellings):
        return TracedValue.unknown(written, "request")
    is_from_here = any(argument.value.traces and not argument.value.is_from_outside for argument in call.arguments)
    return TracedValue.unknown(written, "local" if is_from_here else "outer").after(call.step)


def _carried(call: EvaluatedCall, members: MemberReader) -> TracedValue:
    """Return a result that holds a call's arguments, after what it is called on unless that is only a module."""
    inputs = [argument.value for argument in call.arguments if argument.name.isdigit()]
    inputs = inputs or [argument.value for argument in call.arguments]
    receiver = call.receiver
    if receiver is not None:
        may_be_module = receiver.is_from_outside or receiver == HARMLESS
        if not may_be_module:
            inputs.insert(0, receiver)
        elif members.names.joins.search(call.spellings[0]):
            inputs.insert(0, HARMLESS)

    if call.method in _LISTS and call.spellings[0] != "Path.of":
        return replace(joined(inputs, " "), literal=None)
    if call.method == "urljoin" or (call.method in _URL_JOINS and inputs[0].text.startswith("http")):
        return either(inputs).after(call.step)  # a reference can replace the whole of its base
    if call.method in TEXT_JOINS:
        result = joined(inputs, line=call.line)
    elif call.method in _PATH_JOINS:
        result = joined(inputs, "/", line=call.line)
    else:
        result = joined(inputs, "/")
    others_are_fixed = not any(value.traces for value in inputs[1:])
    if others_are_fixed and members.names.conversions.search(call.step):
        result = inputs[0]
    written = call.spellings[0] + call.brackets
    if members.names.parts.search(written):
        return members.take(result, call.method, f".{call.method}()")
    return _keeping_name(result, call.step, members)
