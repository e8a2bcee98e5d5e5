"""Telling which of a file's functions a change cannot have made wrong, so that they need not be followed."""

import re
from collections.abc import Sequence

from lorewell.standards.tracing.forms import Assignment, FunctionDefinition, last_name

MOST_CALLS_DEEP = 2
"""How far a request's input is followed through calls, and so how far up its callers a change can matter."""

_LONGEST_COMPARED = 500_000  # each definition is searched for in the whole text
_WORD = re.compile(r"[\w$]+")


def affected_functions(
    functions: Sequence[FunctionDefinition], assignments: Sequence[Assignment], *, source: str, previous: str
) -> list[FunctionDefinition]:
    """Keep the functions of a file that differ from its `previous` text, or that name something which does.

    `assignments` are those outside any function: its imports, constants and fields.
    """
    if not previous or len(source) > _LONGEST_COMPARED:
        return list(functions)

    def is_new(text: str) -> bool:
        return source.count(text) > previous.count(text)

    changed_names: set[str] = set()
    for assignment in assignments:
        if is_new(assignment.written.node.text()):
            changed_names.update(last_name(target.place) for target in assignment.targets)

    affected = {each for each in functions if is_new(each.written.node.text()) or not _has_header(previous, each)}
    words = {each: set(_WORD.findall(each.header + each.written.node.text())) for each in functions}
    for _ in range(MOST_CALLS_DEEP):
        # Python's special methods are seldom called by name, but `super().__init__` is everywhere.
        changed_names.update(each.name for each in affected if not each.name.startswith("__"))
        affected.update(each for each in functions if not changed_names.isdisjoint(words[each]))
    return [each for each in functions if each in affected]


def _has_header(previous: str, function: FunctionDefinition) -> bool:
    """Say whether a text had each line of a function's header, whose decorators may lie outside its own source."""
    return all(line.strip() in previous for line in function.header.split("\n"))
