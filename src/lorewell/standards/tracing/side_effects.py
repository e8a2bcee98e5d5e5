"""Calls and assignments that change a value which a variable already holds."""

from dataclasses import replace

from lorewell.standards.tracing.forms import Form, Identifier, Invocation, MemberAccess, in_brief
from lorewell.standards.tracing.scopes import Binding, VariableScope
from lorewell.standards.tracing.values import EMPTY, TracedValue, either, joined


def add_to(holder: Form, addition: TracedValue, scope: VariableScope) -> None:
    """Add what a request has put in a value to the variable that holds it, as `holder.field = addition` does."""
    if not isinstance(holder, Identifier) or not addition.is_untrusted:
        return
    binding = scope.find(holder.name) or Binding(value=scope.value_of(holder.name))
    scope.bindings[holder.name] = replace(binding, value=either([binding.value, addition]))


def append(holder: Form, held: TracedValue, addition: TracedValue, scope: VariableScope, line: int) -> TracedValue:
    """Lengthen the text that something holds, and return it. In a chain of calls, the first variable holds it."""
    if held.is_from_outside:
        held = EMPTY
    longer = joined([held, addition], line=line)
    while isinstance(holder, Invocation) and isinstance(holder.callee, MemberAccess):
        holder = holder.callee.owner
    name = in_brief(holder)
    binding = scope.find(name)
    if binding is not None:
        scope.bindings[name] = replace(binding, value=longer)
    return longer


def fill(call: Invocation, read: TracedValue, scope: VariableScope) -> None:
    """Put what a call such as `decoder.Decode(&body)` has read into the variables that it is given."""
    if not read.is_untrusted:
        return
    for argument in call.arguments:
        name = in_brief(argument.value)
        binding = scope.find(name)
        if binding is not None and not binding.value.is_untrusted:
            scope.bindings[name] = replace(binding, value=TracedValue.unknown(name, "request", name=name))


def keep_writes_of_closure(closure: VariableScope, scope: VariableScope) -> None:
    """Add to a scope's variables what a closure has put in them from a request."""
    for name, binding in closure.bindings.items():
        if name in scope.bindings and not binding.is_parameter:
            add_to(Identifier(name=name), binding.value, scope)
