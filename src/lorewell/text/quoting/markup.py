"""What a text has besides its own words: Markdown's marks, the labels of pages, comments and footnotes' marks."""

import re
from collections.abc import Iterator

from lorewell.text import formats
from lorewell.text.quoting.bare_text import HIDDEN

_OVERLAYS = "|".join(re.escape(mark) for mark in (formats.COMMENT_MARK, formats.FIELD_MARK))
_LABEL_OR_OVERLAY = re.compile(
    rf"^(?:\[(?:(?:Page|Slide) \d+|{formats.DESCRIPTION}|{formats.TEXT})\]|(?:{_OVERLAYS}).*)$", re.MULTILINE
)
_TIME = re.compile(r"^\[(?:\d{1,4}:)?\d\d:\d\d\]", re.MULTILINE)
_EMPHASIS = re.compile(
    r"\*\*\*?(?!\d)|(?<!\w)\*{1,3}(?=\S)|(?<=\S)\*(?!\w)|~~|`+|</?(?:b|i|u|em|strong|mark|code)>|(?<=&)amp;"
)
_BULLET = re.compile(r"^[ \t>]*(?P<bullet>[-*+]) ", re.MULTILINE)
# Each has the words that are shown, between marks that are not.
_WRAPPED = (
    re.compile(r"\[(?P<shown>[^\[\]]{1,500})\]\((?:[^\s()]|\([^\s()]{0,200}\)){1,2000}(?: \"[^\"\n]{0,200}\")?\)"),
    re.compile(r"\[\[(?:[^\[\]|\n]{1,300}\|)?(?P<shown>[^\[\]|\n]{1,300})\]\]"),
    re.compile(r"==(?P<shown>\w[^=\n]{0,1000})(?<=\S)=="),
)
_SHIFTED = re.compile(r"(?<=[\^_])\((?P<shown>[^()\n]{1,40})\)")
_STRUCK_SIGN = re.compile(r"/∈|∈\s?/")  # TeX draws the stroke by itself
# After a shorter word or a number, a raised digit is likelier to be a power: cm², 10³.
_NOTE_MARK = re.compile(
    r"(?:(?<=[^\W\d_]{3})|(?<=[.,;:?!”’\"%]))"
    r"(?:[⁰¹²³⁴-⁹]+(?:[,⁻–][⁰¹²³⁴-⁹]+)*|[†‡]|\^\0(?:[\d,–-]{1,40}|[a-z])\0)"
)
_OPTIONAL_IN_MARKDOWN = re.compile(r"^[ \t]*(?:>[ \t]*)+|^#{1,6} |\[\^[^\[\]\s]{1,40}\]|\\(?=[^\w\s])|\|", re.MULTILINE)


def own_text(content: str, content_type: str) -> str:
    """Hide the labels, times and comments that were put into an item's text when it was read."""
    if formats.is_divided(content_type):
        return _LABEL_OR_OVERLAY.sub(_hidden, content)
    if formats.is_timed(content_type):
        return _TIME.sub(_hidden, content)
    return content


def without_marks(text: str, *, is_markdown: bool) -> str:
    """Hide the marks of emphasis and of raised text, and in Markdown also bullets and the addresses of links."""
    if is_markdown:
        text = _BULLET.sub(_without_bullet, text)
        for pattern in _WRAPPED:
            text = pattern.sub(_unwrapped, text)
    text = _STRUCK_SIGN.sub(lambda sign: "∉".ljust(len(sign[0]), HIDDEN), text)
    return _EMPHASIS.sub(_hidden, _SHIFTED.sub(_unwrapped, text))


def optional_spans(text: str, *, is_markdown: bool) -> Iterator[tuple[int, int]]:
    """Yield the stretches that a quotation may have or leave out, in a text whose marks are hidden."""
    for match in _NOTE_MARK.finditer(text):
        yield match.span()
    if is_markdown:
        for match in _OPTIONAL_IN_MARKDOWN.finditer(text):
            yield match.span()


def _hidden(match: re.Match[str]) -> str:
    return HIDDEN * len(match[0])


def _without_bullet(match: re.Match[str]) -> str:
    return match[0].replace(match["bullet"], HIDDEN)


def _unwrapped(match: re.Match[str]) -> str:
    before = match.start("shown") - match.start()
    after = match.end() - match.end("shown")
    return HIDDEN * before + match["shown"] + HIDDEN * after
