"""Filling a format string, such as that of `%`, `str.format`, `fmt.Sprintf` or `format!`."""

import re
from collections.abc import Callable, Sequence

from lorewell.standards.tracing.library_calls import EvaluatedCall
from lorewell.standards.tracing.scopes import VariableScope
from lorewell.standards.tracing.values import HARMLESS, TracedValue, joined

_PLACEHOLDER = re.compile(
    r"%%|\{\{|\}\}"
    r"|%(?:\((?P<key>\w+)\)|\d\$|\[\d\])?[-+#0-9.]*(?P<verb>[a-zA-Z])"
    r"|\$?\{(?P<field>\w*)(?:[.:!\[][^{}\s]*)?\}"
)
_NUMBER_VERBS = "dfxXeg"


def has_placeholder(template: TracedValue) -> bool:
    return any(match["verb"] or match["field"] is not None for match in _PLACEHOLDER.finditer(template.text))


def result_of_formatting(call: EvaluatedCall, scope: VariableScope) -> TracedValue | None:
    """Fill the template of a call that formats, which is its first value with a placeholder. None if it has none."""
    by_position = [argument.value for argument in call.arguments if argument.name.isdigit()]
    if call.receiver is not None:
        by_position.insert(0, call.receiver)
    while by_position and not has_placeholder(by_position[0]):
        by_position.pop(0)
    if not by_position:
        return None
    template, *values = by_position
    named = {argument.name: argument.value for argument in call.arguments}

    def by_name(name: str) -> TracedValue:
        """Look among the keywords, then in `**keywords`, and last, as Rust does, among the variables."""
        return named.get(name) or named.get("...") or scope.with_facts(scope.value_of(name))

    marks = "{" if call.method.endswith("!") or "{}" in template.text else "%{"
    return filled(template, values, by_name, marks=marks, line=call.line)


def filled(
    template: TracedValue,
    by_position: Sequence[TracedValue],
    by_name: Callable[[str], TracedValue],
    *,
    marks: str,
    line: int,
) -> TracedValue:
    """Put values into a template, whose placeholders start with one of the `marks`.

    Values for which it has no placeholder go at its end. What is already in the template stays.
    """
    parts = []
    waiting = list(by_position)
    position = 0
    for placeholder in _PLACEHOLDER.finditer(template.text):
        is_escape = not placeholder["verb"] and placeholder["field"] is None
        if is_escape or placeholder[0].lstrip("$")[0] not in marks:
            continue
        parts.append(TracedValue(text=template.text[position : placeholder.start()]))
        position = placeholder.end()
        name = placeholder["key"] or placeholder["field"]
        if name and not name.isdigit():
            value = by_name(name)
        else:
            value = waiting.pop(0) if waiting else HARMLESS
        is_number = placeholder["verb"] and placeholder["verb"] in _NUMBER_VERBS
        parts.append(HARMLESS if is_number else value)
    parts.append(TracedValue(text=template.text[position:]))
    result = joined([*parts, *waiting], line=line)
    return result.with_traces(template.traces + result.traces)
