"""Giving a function's parameters their values. Those of a request's handler come from the request."""

from collections.abc import Sequence

from lorewell.standards.tracing.forms import AssignedPlace, FunctionDefinition, FunctionParameter, last_name
from lorewell.standards.tracing.members import MemberReader
from lorewell.standards.tracing.scopes import Binding, VariableScope, plain_type
from lorewell.standards.tracing.uses import Operand
from lorewell.standards.tracing.values import TracedValue
from lorewell.standards.tracing.vocabulary import LibraryNames


def bind(function: FunctionDefinition, given: Sequence[Operand], scope: VariableScope, members: MemberReader) -> None:
    """Set a function's parameters in its scope, to the arguments that are given or else to what they declare."""
    arguments = {operand.name: operand.value for operand in given}
    for position, parameter in enumerate(function.parameters):
        for target in parameter.targets:
            name = last_name(target.place)
            value = arguments.get(name) or arguments.get(str(position))
            if value is None or (value.traces and not value.is_untrusted):
                value = _declared_value(function, parameter, target, members.names)
            else:
                for member in target.members:
                    value = members.take(value, member, f".{member}")
            if _is_number(function, target, members.names):
                value = value.as_number()
            scope.bindings[name] = Binding(value=value.held_as(name), aliases=scope.aliases(target.type, None, ()))


def _is_number(function: FunctionDefinition, target: AssignedPlace, names: LibraryNames) -> bool:
    """Say whether a parameter is a number or the like, by its type or by a converter in its route."""
    if names.number_types.search(target.type):
        return True
    name = last_name(target.place)
    return any(f"<{converter}:{name}>" in function.header for converter in ("int", "float", "uuid"))


def _declared_value(
    function: FunctionDefinition, parameter: FunctionParameter, target: AssignedPlace, names: LibraryNames
) -> TracedValue:
    """Return the value of a parameter for which no argument is known."""
    name = last_name(target.place)
    described = f"{name}: {target.type}" if target.members else parameter.text
    is_input = names.input_parameters.search(parameter.text) is not None
    if not is_input and names.routes.search(function.header):
        is_input = not names.not_input_parameters.search(described)
    return TracedValue.unknown(name, "request" if is_input else "local", name=name, type=plain_type(target.type))
