"""Filling a format string, such as that of `%`, `str.format`, `fmt.Sprintf` or `format!`."""

import re
from collections.abc import Callable, Sequence

from lorewell.standards.tracing.values import HARMLESS, TracedValue, joined

_PLACEHOLDER = re.compile(
    r"%%|\{\{|\}\}"
    r"|%(?:\((?P<key>\w+)\)|\d\$|\[\d\])?[-+#0-9.]*(?P<verb>[a-zA-Z])"
    r"|\$?\{(?P<field>\w*)(?:[.:!\[][^{}\s]*)?\}"
)
_NUMBER_VERBS = "dfxXeg"


def has_placeholder(template: TracedValue) -> bool:
    return any(match["verb"] or match["field"] is not None for match in _PLACEHOLDER.finditer(template.text))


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
