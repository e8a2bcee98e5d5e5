"""Content types, and how the text drawn from each keeps its pages and times.

An item's `content_type` is that of its source. Its `content` is always text. In a PDF, slides or an image, a line such
as `[Page 3]` or `[Description]` starts each division. In a recording, each paragraph starts with a time: `[12:30]`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from lorewell.core.types import MARKDOWN

PDF = "application/pdf"
HTML = "text/html"
CSV = "text/csv"
EPUB = "application/epub+zip"
EMAIL = "message/rfc822"
NOTEBOOK = "application/x-ipynb+json"
SUBTITLES = "text/vtt"
CHAT = "application/x-chat+json"
YOUTUBE = "video/x-youtube"
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
PPTX = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

DESCRIPTION, TEXT = "Description", "Text"
"""The divisions of an image."""

_AS_MARKDOWN = {MARKDOWN, HTML, CSV, EPUB, EMAIL, NOTEBOOK, DOCX, XLSX, CHAT}
_DIVIDER = re.compile(rf"^\[((?:Page|Slide) \d{{1,9}}|{DESCRIPTION}|{TEXT})\]$", re.MULTILINE)
_TIME = re.compile(r"^\[((?:\d{1,4}:)?\d\d:\d\d)\] ", re.MULTILINE)
_PARAGRAPH_SECONDS, _PARAGRAPH_SIZE = 30, 600


def is_markdown(content_type: str) -> bool:
    return content_type in _AS_MARKDOWN


def is_image(content_type: str) -> bool:
    return content_type.startswith("image/")


def is_recording(content_type: str) -> bool:
    return content_type.startswith(("audio/", "video/")) and content_type != YOUTUBE


def is_media(content_type: str) -> bool:
    """Whether OCR or a model may draw more text from its bytes later."""
    return content_type == PDF or is_image(content_type) or is_recording(content_type)


def is_divided(content_type: str) -> bool:
    return content_type in (PDF, PPTX) or is_image(content_type)


def is_timed(content_type: str) -> bool:
    return content_type == SUBTITLES or content_type.startswith(("audio/", "video/"))


def is_extracted(content_type: str) -> bool:
    """Whether its text was drawn out of the source, so that its line numbers are not the source's."""
    return content_type != MARKDOWN and (
        is_markdown(content_type) or is_divided(content_type) or is_timed(content_type)
    )


def divided(divisions: Mapping[str, str]) -> str:
    """Join texts under their labels. A line of theirs that looks like a label is set off by a space."""
    return "\n\n".join(
        "\n".join([f"[{label}]", _DIVIDER.sub(r" \g<0>", text.strip())]).rstrip() for label, text in divisions.items()
    )


def divisions(content: str) -> dict[str, str]:
    _, *pieces = _DIVIDER.split(content)
    return {label: text.strip() for label, text in zip(pieces[::2], pieces[1::2], strict=True)}


def label_of(line: str) -> str | None:
    return match[1] if (match := _DIVIDER.fullmatch(line)) else None


def page_of(label: str) -> int | None:
    number = label.partition(" ")[2]
    return int(number) if number else None


def blank_pages(content: str) -> list[int]:
    return [page for label, text in divisions(content).items() if not text and (page := page_of(label))]


def timed(cues: Iterable[tuple[float, str]]) -> str:
    """Gather captions, each with its start in seconds, into paragraphs of about half a minute."""
    return "\n\n".join(f"[{clock(start)}] {' '.join(words)}" for start, words in _paragraphs(cues))


def seconds_of(line: str) -> int | None:
    if not (match := _TIME.match(line)):
        return None
    return sum(int(part) * 60**place for place, part in enumerate(reversed(match[1].split(":"))))


def clock(seconds: float) -> str:
    hours, rest = divmod(max(int(seconds), 0), 3600)
    return f"{hours}:" * bool(hours) + f"{rest // 60:02}:{rest % 60:02}"


def unmarked(content: str) -> str:
    return _TIME.sub("", _DIVIDER.sub("", content))


def _paragraphs(cues: Iterable[tuple[float, str]]) -> Iterator[tuple[float, list[str]]]:
    start, words = 0.0, list[str]()
    for at, text in cues:
        if not (text := " ".join(text.split())):
            continue
        if words:  # a sentence that has not ended may run on to twice the length
            patience = 1 if words[-1].endswith((".", "?", "!", "。")) else 2
            if not 0 <= at - start < patience * _PARAGRAPH_SECONDS or sum(map(len, words)) > _PARAGRAPH_SIZE:
                yield start, words
                words = []
        start = start if words else at
        words.append(text)
    if words:
        yield start, words
