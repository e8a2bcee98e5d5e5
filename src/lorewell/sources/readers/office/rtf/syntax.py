"""RTF's escapes, and the tables at the start of a file."""

import re
from contextlib import suppress

from lorewell.sources.archives import OLE_SIGNATURE
from lorewell.text import markdown_writing

_BRACE = re.compile("[{}]")
_SETTINGS_AND_NAME = r"(?:\\[a-zA-Z]+-?\d*|\s|\{[^{}]*\})*+([^;{}]*)"
_FONT = re.compile(r"\\f(\d{1,10})" + _SETTINGS_AND_NAME)
_STYLE = re.compile(r"\\s(\d{1,10})" + _SETTINGS_AND_NAME)
_HEADING_NAME = re.compile(r"(?i)title|heading ([1-9])")
_FORM_NUMBER = re.compile(r"\\(fftype|ffres|ffdefres)(\d{1,4})")
_FORM_ENTRY = re.compile(r"\\ffl ([^{}]*)")
_SHAPE_WORDS = re.compile(r"\s*\{\\sn (?:wzDescription|gtextUNICODE)\}\s*\{\\sv ([^{}]+)\}")
_OBJECT_CLASS = re.compile(r"\\objclass ([\w.]+)")
_OBJECT_DATA = re.compile(r"\\objdata([\s0-9a-fA-F]+)")
_LONGEST_OBJECT_START = 4000  # characters
_CHECK_BOX_TYPE = 1
_NO_RESULT = 25  # what \ffres is when a form's field has its default value


def escaped(text: str) -> str:
    """Write text in RTF's Unicode escapes, with no characters to stand in for them."""
    units = text.encode("utf-16-be", "surrogatepass")
    return "".join(f"\\uc0\\u{int.from_bytes(units[index : index + 2])} " for index in range(0, len(units), 2))


def font_names(source: str) -> dict[int, str]:
    """Return the name of each font by its number."""
    return {int(match[1]): match[2].strip() for match in _FONT.finditer(_group(source, "fonttbl"))}


def heading_levels(source: str) -> dict[int, int]:
    """Return the level of each style that has a heading's name, by the style's number."""
    levels = {}
    for style in _STYLE.finditer(_group(source, "stylesheet")):
        heading = _HEADING_NAME.fullmatch(style[2].strip())
        if heading:
            levels[int(style[1])] = int(heading[1] or 1)
    return levels


def form_value(form: str) -> str:
    """Return, as RTF, the state of a check box or the entry that is chosen from a list."""
    form = form.partition("\\fldrslt")[0]
    numbers = {name: int(number) for name, number in _FORM_NUMBER.findall(form)}
    chosen = numbers.get("ffres", _NO_RESULT)
    if chosen == _NO_RESULT:
        chosen = numbers.get("ffdefres", 0)
    if numbers.get("fftype") == _CHECK_BOX_TYPE:
        return escaped(markdown_writing.check_box(chosen == 1))
    entries: list[str] = _FORM_ENTRY.findall(form)
    return entries[chosen] if chosen < len(entries) else ""


def shape_words(source: str, position: int) -> str:
    """Return, as RTF, the property of a shape that starts at a position, if it is a description or WordArt's text."""
    match = _SHAPE_WORDS.match(source, position)
    return match[1] if match else ""


def object_at(source: str, position: int) -> tuple[str, bytes]:
    """Return the program of the embedded object that starts at a position, and its data without the old header."""
    start = source[position : position + _LONGEST_OBJECT_START].partition("\\result")[0]
    program = _OBJECT_CLASS.search(start)
    data = b""
    data_start = start.find("\\objdata")
    digits = _OBJECT_DATA.match(source, position + data_start) if data_start >= 0 else None
    if digits:
        with suppress(ValueError):
            data = bytes.fromhex("".join(digits[1].split()))
    return program[1] if program else "", data[max(data.find(OLE_SIGNATURE), 0) :]


def _group(source: str, word: str) -> str:
    """Return the first group that starts with a control word, or nothing."""
    start = source.find(f"\\{word}")
    if start < 0:
        return ""
    depth = 0
    for brace in _BRACE.finditer(source, start):
        depth += 1 if brace[0] == "{" else -1
        if depth < 0:
            return source[start : brace.start()]
    return source[start:]
