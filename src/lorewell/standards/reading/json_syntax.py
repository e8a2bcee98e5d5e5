"""Telling whether a whole JSON file parses."""

import json
import re
from pathlib import PurePosixPath

from lorewell.standards.reading.python_syntax import SyntaxFault

_STRICT_NAMES = ("package.json", "composer.json")
"""The files that are surely read as plain JSON. Any other may be in a dialect, as tsconfig.json is."""
_STRING = r'(?P<string>"(?:[^"\\\n]|\\.)*"?)'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*[\]}}])")


def json_fault(text: str, path: str) -> SyntaxFault | None:
    """Return what is wrong with a file. Unless its name shows it to be strict, it may have comments and last commas."""
    is_strict = PurePosixPath(path).name in _STRICT_NAMES
    if not is_strict:
        text = _LAST_COMMA.sub(_string_or_line_breaks, _COMMENT.sub(_string_or_line_breaks, text))
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return SyntaxFault(line=error.lineno, message=error.msg, is_certain=is_strict)
    except (ValueError, RecursionError):
        return SyntaxFault(line=1, message="it is too complex", is_certain=False)
    return None


def _string_or_line_breaks(match: re.Match[str]) -> str:
    return match["string"] or "\n" * match[0].count("\n")
