"""What a page or a chat adds to text that is copied from it: odd spaces, marks without width, and code fences."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

ODD_SPACES = "\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
BLANKS = " \t" + ODD_SPACES + INVISIBLE
CURLY_DOUBLE = "\u201c\u201d\u201e\u201f"
CURLY_SINGLE = "\u2018\u2019\u201a\u201b"
CURLY_QUOTES = CURLY_DOUBLE + CURLY_SINGLE
DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212\u2022"

_TO_PLAIN = str.maketrans(ODD_SPACES, " " * len(ODD_SPACES), INVISIBLE)
_COMMON_NAMES = {"\t": "a tab", "\ufeff": "a byte order mark"} | dict.fromkeys(CURLY_QUOTES, "a curly quote")
_FENCE = r"(?P<indent>[ \t]*+)(?P<marks>`{3,}+|~{3,}+)\s*+(?P<language>[\w+-]*+)[^`]*"
_BUTTON_LABELS = ("copy", "copy code", "edit", "copyedit")


class FenceError(ValueError):
    """It is unclear which part of a text with code fences is meant. The message is a whole sentence."""


@dataclass(frozen=True, kw_only=True)
class PastedBlock:
    """The lines between two code fences."""

    language: str
    indent: int
    """How many characters come before its fence."""
    lines: range
    """Their indexes in the text, without the fences'."""

    @property
    def fence_line(self) -> int:
        """The number of the line that opens it, counted from 1."""
        return self.lines.start


def split_lines(text: str) -> list[str]:
    """Split a text at its line ends of any system."""
    return re.split(r"\r\r\n|\r\n|\r|\n", text)


def with_plain_spaces(text: str) -> str:
    """Turn each odd space into an ordinary one, and drop the marks that have no width."""
    return text.translate(_TO_PLAIN)


def as_typed(token: re.Match[str]) -> str:
    """Return a match as it would have been typed, by which of its groups it is.

    What is in `kept` stays, what is in `double` or `single` gets straight quotes, and any other match is spaces.
    """
    if token["kept"] is not None:
        return token["kept"]
    if token["double"] is not None:
        return f'"{token["double"]}"'
    if token["single"] is not None:
        return f"'{token['single']}'"
    return with_plain_spaces(token[0])


def trimmed(text: str) -> str:
    """Strip white space and marks without width from both ends of a text."""
    return text.strip(BLANKS + "\r\n")


def odd_character(text: str, among: str = ODD_SPACES + INVISIBLE + CURLY_QUOTES + DASHES) -> str:
    """Name the first character of a text that is among some, as in "a no-break space". Returns "" if it has none."""
    for character in text:
        if character in among:
            name = unicodedata.name(character, "control character").lower()
            article = "an" if name[0] in "aeiou" else "a"
            return _COMMON_NAMES.get(character, f"{article} {name}")
    return ""


def without_labels(lines: list[str], languages: Collection[str]) -> list[str]:
    """Blank the first lines if they are what a chat shows above code: its language, and the button that copies it."""
    for index, line in enumerate(lines):
        if trimmed(line).lower() not in ("", *languages, *_BUTTON_LABELS):
            return [""] * index + lines[index:]
    return lines


def refuse_fence_beside_code(lines: list[str], languages: Collection[str]) -> None:
    """Raise `FenceError` if a text's opening or closing fence shares its line with code, as in a chat's message."""
    numbered = [(number, trimmed(line)) for number, line in enumerate(lines, start=1) if trimmed(line)]
    opening = next(((number, line) for number, line in numbered if line.startswith("```")), None)
    if opening is None:
        return
    number, line = opening
    if re.search(r"\S[:=]\s|\s=|\S:$", line) and not line.strip("`").startswith(tuple(languages)):
        raise FenceError(
            f"The code fence on line {number} has code beside it. Give it a line of its own, or remove it."
        )
    if sum(line.startswith("```") for _, line in numbered) > 1:
        return
    for later_number, line in numbered:
        if later_number > number and line.endswith("```"):
            raise FenceError(
                f"The code fence on line {later_number} has code before it. Give it a line of its own, or remove it."
            )


def fenced_blocks(lines: list[str], in_values: Collection[int]) -> list[PastedBlock]:
    """List the blocks between code fences. `in_values` has the indexes of the lines that are inside a string.

    A fence without a partner is taken to open or close the whole text, if it is clear which.
    """
    blocks = []
    opening: re.Match[str] | None = None
    start = 0
    for index, line in enumerate(lines):
        fence = None if index in in_values else re.fullmatch(_FENCE, with_plain_spaces(line))
        if fence and opening is None:
            opening = fence
            start = index + 1
        elif fence and opening and fence["marks"].startswith(opening["marks"]):
            blocks.append(_block_after(opening, range(start, index)))
            opening = None
    if opening is None:
        return blocks

    has_text_before = any(map(trimmed, lines[: start - 1]))
    has_text_after = any(map(trimmed, lines[start:]))
    if opening["language"] or not has_text_before:
        return [*blocks, _block_after(opening, range(start, len(lines)))]
    if has_text_after or blocks:
        raise FenceError(f"The code fence on line {start} has no partner. Remove it, and any words around the code.")
    return [PastedBlock(language="", indent=0, lines=range(start - 1))]


def without_indent(line: str, indent: int) -> str:
    """Take up to `indent` blanks from the start of a line."""
    return line[:indent].lstrip(BLANKS) + line[indent:]


def _block_after(fence: re.Match[str], lines: range) -> PastedBlock:
    return PastedBlock(language=fence["language"].lower(), indent=len(fence["indent"]), lines=lines)
