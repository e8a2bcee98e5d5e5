"""What can be told from a regular expression without running it: its size, and the words that any match must have."""

import re

_TOKEN = re.compile(
    r"""
      (?P<escape> \\. )
    | (?P<set> \[ \^? \]? (?: \[:\^?\w+:\] | \\. | [^\]\\] )*+ \] )
    | (?P<comment> \(\?\# [^)]* \) )
    | (?P<open> \( (?: \?: )? )
    | (?P<close> \) )
    | (?P<repeat> [*+?] | \{ (?P<least> \d* ) (?: ,\d* )? \} )
    | (?P<other> . )
    """,
    re.VERBOSE | re.DOTALL,
)
_UNSUPPORTED_GROUP = re.compile(r"\(\?(?:R|[+-]?\d|&|P[>&]|[a-zA-Z0-9-]*(?:x|V1)[a-zA-Z0-9-]*[:)])")
_FLAGS = re.compile(r"\(\?[a-zA-Z0-9-]+\)")
_ESCAPES_WITHOUT_ARGUMENT = frozenset("AbBdDnrsStwWZ")
_LONGEST_COUNT = 9
_MOST_NEEDLES = 20

IGNORING_CASE = "(?i)"


def unsupported_part(pattern: str) -> str | None:
    """Return the start of a group that calls a pattern, or that turns on another syntax. None if there is none.

    The first can take all of the memory, and with the second the functions here would misread the pattern.
    """
    for token in _TOKEN.finditer(pattern):
        unsupported = _UNSUPPORTED_GROUP.match(pattern, token.start()) if token["open"] else None
        if unsupported:
            return unsupported[0]
    return None


def compiled_size(pattern: str) -> int:
    """Estimate how many steps a pattern is compiled to. The library writes out each repeat that has a least count."""
    groups: list[list[int]] = [[]]  # for each open group, the sizes of its parts so far
    for token in _TOKEN.finditer(pattern):
        parts = groups[-1]
        if token["open"]:
            groups.append([])
        elif token["close"] and len(groups) > 1:
            groups.pop()
            groups[-1].append(1 + sum(parts))
        elif token["repeat"] and parts:
            least = 1 if token[0] == "+" else int((token["least"] or "0").lstrip("0")[:_LONGEST_COUNT] or 0)
            parts[-1] *= least + 1
        elif not token["comment"]:
            parts.append(1)
    return sum(sum(parts) for parts in groups)


def names_a_line_break(pattern: str) -> bool:
    """Say whether a pattern has a line break outside any set, and so is meant to match several lines."""
    return any(token[0] in ("\n", "\\n") for token in _TOKEN.finditer(pattern))


def needles(pattern: str) -> list[str]:
    """List some texts, of which every match has at least one. The list is empty if none can be told.

    If the pattern starts with `IGNORING_CASE`, they hold in any case.
    """
    pattern = pattern.removeprefix(IGNORING_CASE)
    if _FLAGS.search(pattern):
        return []
    branches = [[""]]  # for each alternative at the top, its runs of plain text
    depth = 0
    for token in _TOKEN.finditer(pattern):
        if not _is_understood(token):
            return []
        runs = branches[-1]
        plain = _plain_character(token)
        if token["open"]:
            depth += 1
        elif token["close"]:
            depth -= 1

        if depth == 0 and token[0] == "|":
            branches.append([""])
        elif depth == 0 and plain:
            runs[-1] += plain
        else:
            if token["repeat"]:  # the character before it may be absent
                runs[-1] = runs[-1][:-1]
            runs.append("")

    longest = [max(runs, key=len) for runs in branches]
    if not all(longest) or len(longest) > _MOST_NEEDLES:
        return []
    return longest


def _is_understood(token: re.Match[str]) -> bool:
    """Say whether a token leaves the meaning of its neighbours alone. The `\\x` of `\\x41` does not."""
    if token["escape"] and token[0][1].isalnum():
        return token[0][1] in _ESCAPES_WITHOUT_ARGUMENT
    return not token["comment"] and token[0] not in ("{", "[")


def _plain_character(token: re.Match[str]) -> str:
    """Return the character that a token stands for, or "" if it has a special meaning."""
    if token["escape"] and not token[0][1].isalnum():
        return token[0][1]
    if token["other"] and token[0] not in ".^$|":
        return token[0]
    return ""
