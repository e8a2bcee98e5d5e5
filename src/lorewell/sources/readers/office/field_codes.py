"""The codes of Word's fields, in docx and RTF files. Most fields save their result, and their code is not read."""

import re

from lorewell.sources import raised_text
from lorewell.sources.readers.office import symbols

PAGE_NUMBER = re.compile(r"(?i)\s*(PAGE|NUMPAGES|SECTIONPAGES)\b")

_LINK = re.compile(r'(?i)\s*HYPERLINK\s+"?(https?://[^"\s]+)"?(?:.*\\l\s+"([^"]+)")?')
_SYMBOL = re.compile(r'(?i)\s*SYMBOL\s+(0x[0-9a-f]{1,4}|\d{1,5})(?:.*\\f\s+(?:"([^"]+)"|(\w+)))?')
_AUTOMATIC_NUMBER = re.compile(r"(?i)\s*(AUTONUM|LISTNUM)")
_EQUATION = re.compile(r"(?i)\s*EQ\s")
_TEXT_WITH_READING = re.compile(r"\\o\s*(?:\\a[dclr])?\(\\s\\up ?\d+\(([^()]*)\)[,;]([^()]*)\)")
_FRACTION = re.compile(r"(?i)\\f\s*\(([^()\\,;]*)[,;]([^()\\]*)\)")
_SHIFTED = re.compile(r"(?i)\\s\s*\\(up|do) ?\d*\s*\(([^()\\]*)\)")


def link_of(code: str) -> str:
    """Return the web address that a field links to, or nothing."""
    match = _LINK.match(code)
    if match is None:
        return ""
    if match[2]:
        return f"{match[1]}#{match[2]}"
    return match[1]


def drawn_text(code: str) -> str:
    """Return what a field shows that Word draws from its code: a symbol, or an equation of the oldest kind.

    The numbers of the fields that came before lists are not counted here, so they stand as unknown.
    """
    match = _SYMBOL.match(code)
    if match:
        number = int(match[1], 16) if "x" in match[1].lower() else int(match[1])
        return symbols.symbol(number, match[2] or match[3] or "")
    if _AUTOMATIC_NUMBER.match(code):
        return symbols.UNKNOWN
    match = _EQUATION.match(code)
    if match:
        return _equation(code[match.end() :].strip())
    return ""


def reading_of(code: str) -> str:
    """Return the small text that a field puts above a word to say how it is pronounced, or nothing."""
    match = _TEXT_WITH_READING.search(code)
    return match[1] if match else ""


def _equation(code: str) -> str:
    """Write fractions and raised text in the usual way. The rarer switches stay as they were typed."""
    match = _TEXT_WITH_READING.search(code)
    if match:
        return match[2]
    code = _SHIFTED.sub(_shifted, code)
    return _FRACTION.sub(r"$\\frac{\1}{\2}$", code)


def _shifted(match: re.Match[str]) -> str:
    if match[1].lower() == "up":
        return raised_text.raised(match[2])
    return raised_text.lowered(match[2])
