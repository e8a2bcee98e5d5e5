"""Spelling Python's `else:` with a lone `if` inside it as the `elif` that it is.

This is done to the shape of a whole definition, and not to the tokens, since cited lines may have only the inner `if`.
"""

from lorewell.evidence.tokens import GROUP_BRACKETS, SEPARATOR, STATEMENT_BRACKETS

_OPEN_GROUP = GROUP_BRACKETS[0]
_CLOSE_GROUP = GROUP_BRACKETS[1]
_OPEN_STATEMENT = STATEMENT_BRACKETS[0]
_CLOSE_STATEMENT = STATEMENT_BRACKETS[1]
_ELSE_IF = [_OPEN_GROUP, "else", ":", _OPEN_GROUP, _OPEN_STATEMENT, _OPEN_GROUP, "if"]
_END_OF_ELSE = [_CLOSE_STATEMENT, _CLOSE_GROUP, _CLOSE_GROUP]


def with_elifs(shape: str) -> str:
    """Return a shape in which no `else` holds only an `if`."""
    if SEPARATOR.join(_ELSE_IF) not in shape:
        return shape
    tokens = shape.split(SEPARATOR)
    for start in reversed(range(len(tokens))):  # inner ones first, so that those still to come keep their places
        if tokens[start : start + len(_ELSE_IF)] == _ELSE_IF:
            _flatten(tokens, start)
    return SEPARATOR.join(tokens)


def _flatten(tokens: list[str], start: int) -> None:
    """Replace the `else` at `start` with the branches of the `if` that opens it, unless more follows that `if`."""
    condition = start + len(_ELSE_IF)
    end_of_if = _end_of_node(tokens, condition - 2)
    end_of_else = end_of_if + len(_END_OF_ELSE)
    if tokens[end_of_if:end_of_else] != _END_OF_ELSE:
        return
    colon = _end_of_node(tokens, condition)
    end_of_body = _end_of_node(tokens, colon + 1)
    later_branches = tokens[end_of_body : end_of_if - 1]
    tokens[start:end_of_else] = [_OPEN_GROUP, "elif", *tokens[condition:end_of_body], _CLOSE_GROUP, *later_branches]


def _end_of_node(tokens: list[str], start: int) -> int:
    """Return the index after a single token, or after the group that starts there."""
    depth = 0
    for index in range(start, len(tokens)):
        if tokens[index] == _OPEN_GROUP:
            depth += 1
        elif tokens[index] == _CLOSE_GROUP:
            depth -= 1
        if depth == 0:
            return index + 1
    return len(tokens)
