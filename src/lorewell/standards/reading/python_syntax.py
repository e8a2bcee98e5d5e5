"""Asking Python's own parser about some code. It is stricter than the grammar, but knows no later version's syntax."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

_FILE_NAME = "<code under review>"
# A string that is never closed runs to the end of its line, or of the text.
_STRING_OR_COMMENT = re.compile(
    r"#[^\n]*|(?P<prefix>\b[A-Za-z]{1,2})?(?:"
    r"""(?P<triple>"{3}|'{3})(?:[^\\]|\\.?)*?(?:(?P=triple)|\Z)"""
    r"""|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)""",
    re.DOTALL,
)
_LATER_STATEMENTS = {
    # Type aliases and type parameters, which have had defaults since 3.13.
    (3, 13): re.compile(r"(?m)(?:^|[;:])[ \t]*type +\w+ *[=\[]|\b(?:def|class) +\w+ *\["),
    # `except A, B:`. With `as` it is still wrong, and `except A, e:` is Python 2.
    (3, 14): re.compile(r"(?m)^[ \t]*except\b(?![^:\n]*(?:\bas\b|, *(?:e|ex|err) *:))(?! *\([^()]*\) *:)[^:\n]*,"),
    # Lazy imports, and `[*a for a in b]`.
    (3, 15): re.compile(r"(?m)^[ \t]*lazy (?:import|from)\b|[\[{(]\s*\*(?:[^,()]|\([^()]*\)){1,200}?\bfor\b"),
}
"""By the version of Python from which all that each pattern matches can be parsed."""
_F_STRING_PREFIXES = ("f", "fr", "rf")
_T_STRING_PREFIXES = ("t", "tr", "rt")
_LIMIT_OF_OLD_F_STRINGS = re.compile(r"expecting '\}'|unterminated|unmatched|backslash|'#'|nested too deeply")
"""What Python 3.11 says of the quotes, line breaks, backslashes and comments that 3.12 allows in the braces."""


@dataclass(frozen=True, kw_only=True)
class SyntaxFault:
    """A place where some code is not valid in its language."""

    line: int
    message: str
    is_certain: bool = True
    """False if the parser may be at fault, and not the code."""


def python_fault(text: str) -> SyntaxFault | None:
    """Return the first thing that Python's parser finds wrong, if there is one."""
    try:
        error = _syntax_error(text)
        if error is None:
            return None
        is_certain = not _may_be_later_python(error, text)
    except (ValueError, RecursionError, MemoryError):
        return SyntaxFault(line=1, message="it is too complex, or is not text", is_certain=False)
    line = min(max(error.lineno or 1, 1), text.count("\n") + 1)
    return SyntaxFault(line=line, message=error.msg, is_certain=is_certain)


def _syntax_error(text: str) -> SyntaxError | None:
    warnings.filterwarnings("ignore", module=_FILE_NAME)  # such as those on escapes in strings
    try:
        ast.parse(text, _FILE_NAME)
    except SyntaxError as error:
        return error
    return None


def _may_be_later_python(error: SyntaxError, text: str) -> bool:
    """Say whether a text has a later version's syntax that could have led to an error: any up to the error's end."""
    last_line = max(error.lineno or 1, error.end_lineno or 1)
    first_string = next(_later_strings(text), None)
    if first_string:
        # To this parser, a bracket in the quotes within an f-string is code, and may leave an earlier one open.
        is_reached = text.count("\n", 0, first_string.start()) < last_line
        if is_reached or "was never closed" in error.msg:
            return True

    code = _STRING_OR_COMMENT.sub(lambda token: "s" + "\n" * token[0].count("\n"), text)
    for version, pattern in _LATER_STATEMENTS.items():
        statement = pattern.search(code) if sys.version_info < version else None
        if statement and code.count("\n", 0, statement.start()) < last_line:
            return True
    return False


def _later_strings(text: str) -> Iterator[re.Match[str]]:
    """Yield the strings that only a later Python may read: the f-strings of 3.12, and the t-strings of 3.14."""
    for token in _STRING_OR_COMMENT.finditer(text):
        prefix = (token["prefix"] or "").lower()
        may_be_t_string = prefix in _T_STRING_PREFIXES and sys.version_info < (3, 14)
        may_be_f_string = prefix in _F_STRING_PREFIXES and sys.version_info < (3, 12)
        if may_be_t_string or (may_be_f_string and _is_later_f_string(token[0])):
            yield token


def _is_later_f_string(string: str) -> bool:
    error = _syntax_error(string)
    if error is None:
        return False
    if error.msg.startswith("unterminated"):  # a line may end inside the braces, but nowhere else
        braces = string.replace("{{", "").replace("}}", "")
        return braces.rfind("{") > braces.rfind("}") or string.count("{") > string.count("}")
    return _LIMIT_OF_OLD_F_STRINGS.search(error.msg) is not None
