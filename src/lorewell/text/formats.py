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
SVG = "image/svg+xml"
CHAT = "application/x-chat+json"
YOUTUBE = "video/x-youtube"
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
PPTX = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
DOC = "application/msword"
PPT = "application/vnd.ms-powerpoint"
ODT = "application/vnd.oasis.opendocument.text"
ODP = "application/vnd.oasis.opendocument.presentation"
RTF = "application/rtf"
MAILBOX = "application/mbox"
CANVAS = "application/x-canvas+json"
"""Cards or drawn words on a board, as Obsidian, Logseq and Excalidraw save them."""
LIBRARY = "application/x-references"
"""A file of references, such as a `.bib`. Its text is kept as written, but not ranked, as each reference is an item."""
DESCRIPTION_OF_LIBRARY = "description"
"""The key in such a file's metadata under which is the sentence that serves as its summary."""
REFERENCE = "application/x-reference"
"""The record of one work, which its metadata has as CSL-JSON."""
CLIPPINGS = "application/x-highlights"
"""A file of highlights, such as Kindle's. Its own text only describes it, as each highlight is an item."""
HIGHLIGHT = "application/x-highlight"
"""Words that someone marked in a source."""

# The labels of an image's divisions.
DESCRIPTION = "Description"
TEXT = "Text"

# What starts a line for something that is laid over a PDF's page, and is not the page's own text.
COMMENT_MARK = "[Comment] "
FIELD_MARK = "[Field] "

_AS_MARKDOWN = {
    *(MARKDOWN, HTML, CSV, EPUB, EMAIL, MAILBOX, NOTEBOOK, DOCX, DOC, ODT, RTF, XLSX, CHAT, CANVAS),
    *(REFERENCE, CLIPPINGS, HIGHLIGHT),
}
_SLIDES = {PPTX, PPT, ODP}
_DIVIDER = re.compile(rf"^\[((?:Page|Slide) \d{{1,9}}|{DESCRIPTION}|{TEXT})\]$", re.MULTILINE)
_TIME = re.compile(r"^\[((?:\d{1,4}:)?\d\d:\d\d)\] ", re.MULTILINE)
_SENTENCE_ENDS = (".", "?", "!", "。")
_PARAGRAPH_SECONDS = 30
_PARAGRAPH_CHARACTERS = 600


def is_markdown(content_type: str) -> bool:
    """Say whether an item of this type holds Markdown, as it was written or as it was converted."""
    return content_type in _AS_MARKDOWN


def is_slides(content_type: str) -> bool:
    """Say whether this is the type of a presentation."""
    return content_type in _SLIDES


def is_image(content_type: str) -> bool:
    """Say whether this is the type of an image of pixels. An SVG drawing has its words already, and is none."""
    return content_type.startswith("image/") and content_type != SVG


def is_recording(content_type: str) -> bool:
    """Say whether this is the type of an audio or video file. Of a YouTube video there are only captions."""
    return content_type.startswith(("audio/", "video/")) and content_type != YOUTUBE


def is_media(content_type: str) -> bool:
    """Say whether OCR or a model may later draw more text from the bytes of this type."""
    return content_type == PDF or is_image(content_type) or is_recording(content_type)


def is_divided(content_type: str) -> bool:
    """Say whether text of this type is in divisions, each under a label such as `[Page 3]`."""
    return content_type == PDF or is_slides(content_type) or is_image(content_type)


def is_timed(content_type: str) -> bool:
    """Say whether each paragraph of this type starts with a time, such as `[12:30]`."""
    return content_type == SUBTITLES or content_type.startswith(("audio/", "video/"))


def is_extracted(content_type: str) -> bool:
    """Say whether text of this type was drawn out of its source, so that its line numbers are not the source's."""
    if content_type == MARKDOWN:
        return False
    if content_type == SVG:
        return True
    return is_markdown(content_type) or is_divided(content_type) or is_timed(content_type)


def divided(divisions: Mapping[str, str]) -> str:
    """Join texts under their labels. A line of theirs that looks like a label is set off by a space."""
    blocks = []
    for label, text in divisions.items():
        escaped = _DIVIDER.sub(r" \g<0>", text.strip())
        blocks.append(f"[{label}]\n{escaped}".rstrip())
    return "\n\n".join(blocks)


def divisions(content: str) -> dict[str, str]:
    """Split what `divided` joined into the text under each label. Anything before the first label is dropped."""
    pieces = _DIVIDER.split(content)
    labels = pieces[1::2]
    texts = pieces[2::2]
    return {label: text.strip() for label, text in zip(labels, texts, strict=True)}


def label_of(line: str) -> str | None:
    """Return the label, such as `Page 3`, of a line that starts a division; None for any other line."""
    match = _DIVIDER.fullmatch(line)
    if match is None:
        return None
    return match[1]


def page_of(label: str) -> int | None:
    """Return the number in a page's or a slide's label; None for a label of an image."""
    number = label.partition(" ")[2]
    if not number:
        return None
    return int(number)


def blank_pages(content: str) -> list[int]:
    """Return the numbers of the pages or slides that have no text of their own. A scan may still have comments."""
    blank = []
    for label, text in divisions(content).items():
        page = page_of(label)
        if page and not own_text(text):
            blank.append(page)
    return blank


def own_text(page: str) -> str:
    """Return a page's text without the lines for its comments and fields."""
    lines = [line for line in page.split("\n") if not line.startswith((COMMENT_MARK, FIELD_MARK))]
    return "\n".join(lines).strip()


def timed(cues: Iterable[tuple[float, str]]) -> str:
    """Gather captions, each with its start in seconds, into paragraphs of about half a minute."""
    return "\n\n".join(f"[{clock(start)}] {' '.join(captions)}" for start, captions in _paragraphs(cues))


def seconds_of(line: str) -> int | None:
    """Return the time that a line starts with, such as `[12:30]`, in seconds; None if it has none."""
    match = _TIME.match(line)
    if match is None:
        return None
    seconds = 0
    for part in match[1].split(":"):
        seconds = 60 * seconds + int(part)
    return seconds


def clock(seconds: float) -> str:
    """Write a time in a recording as `12:30`, or from the first hour on as `1:12:30`."""
    all_minutes, second = divmod(max(int(seconds), 0), 60)
    hours, minute = divmod(all_minutes, 60)
    if hours:
        return f"{hours}:{minute:02}:{second:02}"
    return f"{minute:02}:{second:02}"


def unmarked(content: str) -> str:
    """Return a text without its labels and its times."""
    if not content.startswith("[") and "\n[" not in content:  # which is much faster to tell
        return content
    return _TIME.sub("", _DIVIDER.sub("", content))


def _paragraphs(cues: Iterable[tuple[float, str]]) -> Iterator[tuple[float, list[str]]]:
    """Group the captions that are not blank, and yield each group with the time at which it starts."""
    start = 0.0
    captions: list[str] = []
    for time, text in cues:
        caption = " ".join(text.split())
        if not caption:
            continue
        if captions and _is_complete(captions, time - start):
            yield start, captions
            captions = []
        if not captions:
            start = time
        captions.append(caption)
    if captions:
        yield start, captions


def _is_complete(captions: list[str], elapsed: float) -> bool:
    """Say whether a paragraph ends before a caption that comes `elapsed` seconds after the paragraph's start.

    A sentence that has not ended may run on to twice the usual time. A caption out of order starts a new paragraph.
    """
    most_seconds = _PARAGRAPH_SECONDS
    if not captions[-1].endswith(_SENTENCE_ENDS):
        most_seconds *= 2
    is_in_time = 0 <= elapsed < most_seconds
    return not is_in_time or sum(map(len, captions)) > _PARAGRAPH_CHARACTERS
