"""Formatted text while a style builds it: a string in which Unicode's noncharacters open and close each format."""

import re
from enum import StrEnum

from lorewell.manuscripts.spans import StyledSpan


class TextMark(StrEnum):
    """Opens a format, which `END` closes."""

    ITALIC = "\ufdd0"
    UPRIGHT = "\ufdd1"
    BOLD = "\ufdd2"
    UNDERLINE = "\ufdd3"
    SUPERSCRIPT = "\ufdd4"
    SUBSCRIPT = "\ufdd5"
    SMALL_CAPS = "\ufdd6"
    KEEP_CASE = "\ufdd7"
    LINK = "\ufdd8"


END = "\ufdd9"
OPEN_QUOTE = "\ufdda"
CLOSE_QUOTE = "\ufddb"
FORMAT_MARKS = "".join(TextMark) + END
ANY_MARK = re.compile(f"([{FORMAT_MARKS}{OPEN_QUOTE}{CLOSE_QUOTE}])")

_TAG_MARKS = {
    "<i>": TextMark.ITALIC,
    "<em>": TextMark.ITALIC,
    "<b>": TextMark.BOLD,
    "<strong>": TextMark.BOLD,
    "<sup>": TextMark.SUPERSCRIPT,
    "<sub>": TextMark.SUBSCRIPT,
    "<sc>": TextMark.SMALL_CAPS,
    "<scp>": TextMark.SMALL_CAPS,
    '<span style="font-variant:small-caps;">': TextMark.SMALL_CAPS,
    '<span style="font-variant: small-caps;">': TextMark.SMALL_CAPS,
    '<span class="nocase">': TextMark.KEEP_CASE,
    '<span class="nodecor">': TextMark.UPRIGHT,
}
_TAG = re.compile(r"(</?[a-z]{1,6}(?: [^<>]{1,40})?>)")
_DOUBLE_QUOTED = re.compile(r'(?<!\w)"(?=\S)([^"]{1,500}+)"|“([^“”]{1,500}+)”')
_SINGLE_QUOTED = re.compile(r"(?<![\w\ufdd9])['‘](?=[^\s\d])((?:[^'‘’]|(?<=\w)['’](?=\w)){1,500})['’]")
_ABSORBED_BY = {".": ".?!:;", ":": ":?!;", ",": ",", ";": ";", "!": "!", "?": "?", " ": " \xa0"}
"""For a mark that a style adds, the marks after which it is left out."""
_PUNCTUATION_AFTER_QUOTE = re.compile(f"((?:{CLOSE_QUOTE}{END}*+)+)([.,]++)")
_SPAN_FIELDS = {
    TextMark.UNDERLINE: "underline",
    TextMark.SUPERSCRIPT: "superscript",
    TextMark.SUBSCRIPT: "subscript",
    TextMark.SMALL_CAPS: "small_caps",
    TextMark.BOLD: "bold",
}


def marked(mark: TextMark, text: str) -> str:
    """Give a text a format. An empty text stays empty."""
    return f"{mark}{text}{END}" if text else ""


def unmarked(text: str) -> str:
    """Return a text without its formats and quotation marks."""
    return ANY_MARK.sub("", text)


def from_field(value: str) -> str:
    """Read a record's field, with the few tags that CSL allows and its quotation marks. Any other tag stays text."""
    pieces = _TAG.split(" ".join(filter(None, re.split(r"[ \t\r\n]", unmarked(value)))))
    open_tags: list[int] = []
    for index, piece in enumerate(pieces):
        if piece in _TAG_MARKS:
            open_tags.append(index)
        elif open_tags and piece == "</" + re.split(r"[ >]", pieces[open_tags[-1]][1:])[0] + ">":
            opening = open_tags.pop()
            pieces[opening] = _TAG_MARKS[pieces[opening]]
            pieces[index] = END
    text = _DOUBLE_QUOTED.sub(lambda match: OPEN_QUOTE + (match[1] or match[2]) + CLOSE_QUOTE, "".join(pieces))
    return _SINGLE_QUOTED.sub(rf"{OPEN_QUOTE}\1{CLOSE_QUOTE}", text).replace("'", "’")


def glued(*pieces: str) -> str:
    """Put texts together, without doubling a space or a punctuation mark where two meet."""
    text = ""
    for piece in pieces:
        body = piece.lstrip(FORMAT_MARKS)
        opening_marks = piece[: len(piece) - len(body)]
        last = text.rstrip(FORMAT_MARKS)[-1:]
        if last == CLOSE_QUOTE and body.startswith("."):
            last = text.rstrip(FORMAT_MARKS + CLOSE_QUOTE)[-1:]
        if last and body and last in _ABSORBED_BY.get(body[0], ""):
            body = body[1:]
        elif text.endswith(" ") and body.startswith((",", ". ")):
            text = text[:-1]
        text += opening_marks + body
    return text


def joined(pieces: list[str], delimiter: str) -> str:
    """Join the texts that are not empty."""
    text = ""
    for piece in filter(None, pieces):
        text = glued(text, delimiter, piece) if text else piece
    return text


def with_punctuation_in_quotes(text: str) -> str:
    """Move each full stop and comma that follows a closing quotation mark inside it, as American usage has it."""
    return _PUNCTUATION_AFTER_QUOTE.sub(r"\2\1", text)


def spans(text: str, quotes: list[tuple[str, ...]]) -> list[StyledSpan]:
    """Turn a finished text into spans. `quotes` are the outer and the inner quotation marks, which alternate."""
    found: list[StyledSpan] = []
    formats: list[str] = []
    depth = 0
    for piece in filter(None, ANY_MARK.split(text)):
        if piece == END:
            del formats[-1:]
        elif piece in tuple(TextMark):
            formats.append(piece)
        elif piece == OPEN_QUOTE:
            found.append(_span(quotes[depth % 2][0], formats))
            depth += 1
        elif piece == CLOSE_QUOTE:
            depth -= 1
            found.append(_span(quotes[depth % 2][1], formats))
        else:
            found.append(_span(piece, formats))
    return StyledSpan.merged(found)


def _span(text: str, formats: list[str]) -> StyledSpan:
    """Make a span in the formats that are open. Italics within italics are upright."""
    italic = False
    for mark in formats:
        if mark in (TextMark.ITALIC, TextMark.UPRIGHT):
            italic = mark == TextMark.ITALIC and not italic
    link = ""
    if TextMark.LINK in formats and text.startswith(("http://", "https://", "10.")):
        link = f"https://doi.org/{text}" if text.startswith("10.") else text
    looks = {name for mark, name in _SPAN_FIELDS.items() if mark in formats}
    if italic:
        looks.add("italic")
    return StyledSpan(text=text, looks=frozenset(looks), link=link)
