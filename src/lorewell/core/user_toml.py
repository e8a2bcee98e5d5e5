"""Reading a file of settings, which may have been pasted from a page or a chat. Nothing in quotes is changed."""

import re
import tomllib
from pathlib import Path

from lorewell.core import pasting
from lorewell.core.errors import SettingsError, one_line
from lorewell.core.pasting import CURLY_DOUBLE, CURLY_SINGLE, INVISIBLE, ODD_SPACES
from lorewell.core.unicode_text import decode_unicode

_LANGUAGES = ("toml", "ini", "text", "plaintext")
_LONG_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}'''
_TOKEN = (
    rf"""(?P<kept>{_LONG_STRING}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*)"""
    rf"""|[{CURLY_DOUBLE}"](?P<double>[^"\n{CURLY_DOUBLE}]*)[{CURLY_DOUBLE}"]"""
    rf"""|[{CURLY_SINGLE}'](?P<single>[^'\n{CURLY_SINGLE}]*)[{CURLY_SINGLE}']"""
    rf"|[{ODD_SPACES}{INVISIBLE}]"
)
_ASSIGNMENT_OR_TABLE = r"""\s*(?:["']?[\w.-]+["']?\s*=|\[[\w.-]+\]\s*$|#)"""


def read_mended(path: Path) -> str:
    """Return a file's text as valid TOML, without what pasting added. Raises `SettingsError`, with the line."""
    text = decode_unicode(path.read_bytes())
    try:
        return _valid(text)
    except ValueError as error:
        raise SettingsError(f"Cannot read the settings in {path}: {error}") from error


def read_values(path: Path) -> dict[str, object]:
    """Return the values in a file. Raises `SettingsError` as `read_mended` does."""
    values = tomllib.loads(read_mended(path))
    for name, value in values.items():
        if "\ufffd" in f"{name}{value}":
            raise SettingsError(f"The setting {name} in {path} has a letter in an old encoding. Save it as UTF-8.")
    return values


def _valid(text: str) -> str:
    """Return a text as it is if it is TOML, or else without what pasting added. Each line keeps its number."""
    if _fault_in(text) is None:
        return text
    lines = pasting.without_labels(text.split("\n"), _LANGUAGES)
    mended = re.sub(_TOKEN, pasting.as_typed, "\n".join(_unfenced(lines)), flags=re.DOTALL)
    fault = _fault_in(mended)
    if fault:
        raise ValueError(f"{one_line(fault)}. {_advice(mended, fault)}")
    return mended


def _fault_in(text: str) -> tomllib.TOMLDecodeError | None:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        return error
    return None


def _unfenced(lines: list[str]) -> list[str]:
    """Turn code fences and the words around them into comments. Settings outside the fences stay."""
    in_values = _lines_in_long_strings("\n".join(lines))
    pasting.refuse_fence_beside_code(lines, _LANGUAGES)
    blocks = pasting.fenced_blocks(lines, in_values)
    if not blocks:
        return lines
    block_by_line = {index: block for block in blocks for index in block.lines}
    unfenced = []
    for index, line in enumerate(lines):
        block = block_by_line.get(index)
        is_setting = index in in_values or re.match(_ASSIGNMENT_OR_TABLE, pasting.with_plain_spaces(line))
        if block and block.language in ("", *_LANGUAGES):
            unfenced.append(pasting.without_indent(line, block.indent))
        elif not line.strip() or (is_setting and not block):
            unfenced.append(line)
        else:
            unfenced.append(f"# {line}")
    if not any(block.language in ("", *_LANGUAGES) for block in blocks):
        raise pasting.FenceError(
            f"The code fence on line {blocks[0].fence_line} holds {blocks[0].language}. Write the settings in TOML."
        )
    return unfenced


def _lines_in_long_strings(text: str) -> set[int]:
    """Return the indexes of the lines that start inside a string."""
    indexes: set[int] = set()
    for string in re.finditer(_LONG_STRING, text, flags=re.DOTALL):
        first = text.count("\n", 0, string.start()) + 1
        indexes.update(range(first, first + string[0].count("\n")))
    return indexes


def _advice(text: str, fault: tomllib.TOMLDecodeError) -> str:
    """Suggest a remedy from the look of the line at which a fault was found."""
    lines = text.rstrip("\n").split("\n")
    place = re.search(r"at line (\d+)", str(fault))
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line = lines[number - 1]
    odd = pasting.odd_character(line)
    if "\ufffd" in line:
        return f"Line {number} has a character in an old encoding. Save the file as UTF-8."
    if odd:
        return f"Line {number} has {odd}, as text from a page or a chat may. Type that line again."
    if re.search(r'=\s*"[^"]*\\', line):
        return "Put a value that has backslashes, such as a Windows path, in single quotes."
    if re.match(r"\s*[\w-]+\s*=\s*[^\s\"']", line):
        return "Put text in quotes."
    return 'Write each setting as name = "value".'
