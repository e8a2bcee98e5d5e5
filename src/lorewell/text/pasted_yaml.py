"""Taking YAML as it was pasted from a page or a chat. Each line keeps its number, for the messages about it."""

import re

import yaml

from lorewell.core import pasting
from lorewell.core.errors import InputError
from lorewell.core.pasting import BLANKS, CURLY_QUOTES, INVISIBLE, ODD_SPACES
from lorewell.core.settings import Settings
from lorewell.text import user_yaml

_LANGUAGES = ("yaml", "yml", "json")
_TAB_WIDTHS = (2, 4, 8)
_SIGN_OF_PASTING = re.compile(rf"(?i)[\t{ODD_SPACES}{INVISIBLE}{CURLY_QUOTES}]|```|~~~|\A\s*(?: |ya?ml\s|copy)")
_KEY_LINE = re.compile(r"\s*(?:- +)?[a-z_]+:(?:\s|$)")


def mended(text: str, settings: Settings, what: str) -> str:
    """Return YAML without a code fence around it, and with plain spaces and quotes outside its values.

    Raises `InputError` if that takes a guess. `what` starts the message.
    """
    if not _SIGN_OF_PASTING.search(text):
        return text
    user_yaml.check_size(text, settings, what)
    if " " not in text:  # the page made every space a no-break one, so none was meant as such
        text = text.replace("\xa0", " ")
    lines = pasting.without_labels(pasting.split_lines(text), _LANGUAGES)
    if ("```" in text or "~~~" in text) and _structure(_mended_text(lines, _TAB_WIDTHS[0])) is None:
        try:
            lines = _unfenced(lines)
        except pasting.FenceError as error:
            raise InputError(f"{what} is unclear. {error}") from error
    return _with_clear_tabs(lines, what)


def advice(text: str, error: yaml.YAMLError) -> str:
    """Name what pasting did on or just above the line of a YAML error, and say what to do. Else return ""."""
    mark = getattr(error, "problem_mark", None)
    if mark is None:
        return ""
    lines = pasting.split_lines(text)
    if all(line.startswith(">") for line in lines if line.strip()):
        return "Each line starts with >, as a quoted message does. Remove those marks."
    for index in (mark.line, mark.line - 1):
        odd = pasting.odd_character(lines[index]) if 0 <= index < len(lines) else ""
        if odd:
            return f"Line {index + 1} has {odd}, as text from a page or a chat may. Type that line again."
    return _advice_on_first_line(lines, mark.line)


def _advice_on_first_line(lines: list[str], error_index: int) -> str:
    """Say so if only the first line is at the margin and the next is at fault, as when a selection starts at a word."""
    indexes = [index for index, line in enumerate(lines) if line.strip()]
    at_margin = [index for index in indexes if not lines[index].startswith(" ")]
    if indexes[1:2] != [error_index] or at_margin != indexes[:1]:
        return ""
    return f"Check its indentation. Line {indexes[0] + 1} may have lost its indentation when it was copied."


def load(text: str, settings: Settings, what: str) -> object:
    """Load YAML that may have been pasted, as `user_yaml.load_text` does."""
    plain = mended(text, settings, what)
    try:
        return user_yaml.load_text(plain, settings, what)
    except InputError as error:
        cause = error.__cause__
        if isinstance(cause, yaml.YAMLError) and advice(plain, cause):
            raise InputError(
                f"{what} is not valid YAML: {user_yaml.describe(cause)}. {advice(plain, cause)}"
            ) from cause
        raise


def _unfenced(lines: list[str]) -> list[str]:
    """Blank all but the one fenced block of YAML. Lines without a fence are returned as they are."""
    from lorewell.text.yaml_mending import YamlMender

    pasting.refuse_fence_beside_code(lines, _LANGUAGES)
    blocks = pasting.fenced_blocks(lines, YamlMender(lines, _TAB_WIDTHS[0]).in_values)
    if not blocks:
        return lines
    labelled = [block for block in blocks if block.language in _LANGUAGES]
    wanted = labelled or [block for block in blocks if not block.language] or blocks
    if len(wanted) > 1:
        raise pasting.FenceError(
            f"It has code fences on lines {wanted[0].fence_line} and {wanted[1].fence_line}. Paste only one block."
        )
    in_blocks = {index for block in blocks for index in block.lines}
    for index, line in enumerate(lines):
        if index not in in_blocks and _KEY_LINE.match(pasting.with_plain_spaces(line)):
            raise pasting.FenceError(
                f"Line {index + 1} looks like YAML, but is outside the code fence on line {wanted[0].fence_line}. "
                "Remove the fence, and any words around it."
            )
    block = wanted[0]
    return [""] * block.lines.start + [lines[index] for index in block.lines] + [""]


def _with_clear_tabs(lines: list[str], what: str) -> str:
    """Mend some lines. Tabs may indent them if every usual width of a tab that gives valid YAML gives the same."""
    texts = list(dict.fromkeys(_mended_text(lines, width) for width in _TAB_WIDTHS))
    if len(texts) == 1:
        return texts[0]
    text_by_structure = {_structure(text): text for text in texts}
    text_by_structure.pop(None, None)
    if len(text_by_structure) == 1:
        return next(iter(text_by_structure.values()))
    for number, line in enumerate(lines, start=1):
        if "\t" in line.removesuffix(line.lstrip(BLANKS + "-")):
            raise InputError(
                f"{what}, line {number}: It is indented with a tab, and what belongs under what is unclear. "
                "Indent with spaces."
            )
    return texts[0]


def _mended_text(lines: list[str], tab_width: int) -> str:
    """Join some lines once they are mended, and move them left if all are indented."""
    from lorewell.text.yaml_mending import YamlMender  # its patterns are slow to compile, and few texts need it

    mended_lines = YamlMender(lines, tab_width).lines
    indent = min((len(line) - len(line.lstrip(" ")) for line in mended_lines if line.strip(" ")), default=0)
    return "\n".join(line[indent:] for line in mended_lines)


def _structure(text: str) -> tuple[str, ...] | None:
    """Return all that a text says, in a form to compare. None unless it is valid YAML with a list or a mapping."""
    try:
        events = list(user_yaml.events(text))
    except yaml.YAMLError:
        return None
    if not any(isinstance(event, yaml.CollectionStartEvent) for event in events):
        return None
    return tuple(map(repr, events))
