"""Giving a function's parameters their values. Those of a request's handler come from the request."""

import re
from collections.abc import Sequence

from lorewell.standards.tracing.forms import (
    AssignedPlace,
    Constant,
    FunctionDefinition,
    FunctionParameter,
    Invocation,
    last_name,
)
from lorewell.standards.tracing.members import MemberReader
from lorewell.standards.tracing.scopes import Binding, VariableScope, plain_type
from lorewell.standards.tracing.uses import Operand
from lorewell.standards.tracing.values import TracedValue
from lorewell.standards.tracing.vocabulary import LibraryNames

REQUEST_AND_RESPONSE = [
    Operand(value=TracedValue.unknown("req", "outer"), name="0"),
    Operand(value=TracedValue.unknown("res", "outer"), name="1"),
]
"""What a router passes to a handler, whatever the handler calls them."""


def is_route(call: Invocation, names: LibraryNames) -> bool:
    """Say whether a call gives a router a path and its handler, as `app.get("/orders", …)` does."""
    path = call.arguments[0].value
    if not isinstance(path, Constant):
        return last_name(call.callee) == "createServer"
    return path.text.startswith("/") and names.routers.search(last_name(call.callee)) is not None


def bind(function: FunctionDefinition, given: Sequence[Operand], scope: VariableScope, members: MemberReader) -> None:
    """Set a function's parameters in its scope, to the arguments that are given or else to what they declare."""
    if not given and _answers_a_request(function, members.names):
        given = REQUEST_AND_RESPONSE
    arguments = {operand.name: operand for operand in given}
    for position, parameter in enumerate(function.parameters):
        for target in parameter.targets:
            name = last_name(target.place)
            aliases = scope.aliases(target.type, None, ())
            argument = arguments.get(name) or arguments.get(str(position))
            if argument is None or not _is_telling(argument):
                value = _declared_value(function, parameter, target, members)
            else:
                value = _taken(argument.value, target, members)
            if argument in REQUEST_AND_RESPONSE and not target.members:
                aliases = (*aliases, value.traces[0].origin)
            if _is_number(function, parameter, target, members):
                value = value.as_number()
            scope.bindings[name] = Binding(value=value.held_as(name), aliases=aliases, is_parameter=True)


def _answers_a_request(function: FunctionDefinition, names: LibraryNames) -> bool:
    """Say whether a function treats its second parameter as a response, and has none that a framework fills."""
    if len(function.parameters) not in (2, 3) or names.input_parameters.search(function.parameters[0].text):
        return False
    second = function.parameters[1].targets
    if len(second) != 1:
        return False
    source = function.written.node.text()
    mentions = re.finditer(rf"(?<![\w.]){re.escape(last_name(second[0].place))}(?=\.)", source)
    return any(names.responses.match(source, mention.end()) for mention in mentions)


def _is_telling(argument: Operand) -> bool:
    """Say whether an argument tells more than its parameter's declaration: it is fixed, or has to do with a request."""
    return not argument.value.traces or argument.value.is_untrusted or argument in REQUEST_AND_RESPONSE


def _taken(value: TracedValue, target: AssignedPlace, members: MemberReader) -> TracedValue:
    """Return the part of an argument that a name in a pattern takes."""
    for member in target.members:
        value = members.take(value, member, f".{member}")
    return value


def _is_number(
    function: FunctionDefinition, parameter: FunctionParameter, target: AssignedPlace, members: MemberReader
) -> bool:
    """Say whether a parameter holds no free text, by its type, its constraint, or a converter in its route."""
    if not target.members and members.is_number_type(target.type):
        return True
    if members.names.constrained_parameters.search(parameter.text):
        return True
    name = last_name(target.place)
    if target.members and name.lower() in members.number_fields:
        return True
    return any(f"<{converter}:{name}>" in function.header for converter in ("int", "float", "uuid", "slug"))


def _declared_value(
    function: FunctionDefinition, parameter: FunctionParameter, target: AssignedPlace, members: MemberReader
) -> TracedValue:
    """Return the value of a parameter for which no argument is known."""
    names = members.names
    name = last_name(target.place)
    is_input = names.input_parameters.search(parameter.text) is not None
    if not is_input and names.routes.search(function.header):
        is_input = not names.not_input_parameters.search(name if target.members else parameter.text)
    if is_input:
        return TracedValue.unknown(name, "request", name=name)
    value = TracedValue.unknown(name, "local", name=name, type=plain_type(target.type))
    if target.members:
        whole = TracedValue.unknown("{}", "local", type=plain_type(target.type))
        part = _taken(whole, target, members)
        if part.is_untrusted:
            return part
    return value
