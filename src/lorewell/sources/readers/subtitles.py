"""SubRip, WebVTT and SubViewer subtitles."""

import html
import re
from collections.abc import Iterator

from lorewell.sources.document import Document, Original, UnreadableError
from lorewell.text import formats

_TIMING_LINE = re.compile(
    r"^[ \t]*(?:(?P<hours>\d{1,4}):)?(?P<minutes>\d{1,2}):(?P<seconds>\d{1,2})(?:[.,]\d+)?(?: *--> *|,(?=\d+:)).*$",
    re.MULTILINE,
)
_VOICE = re.compile(r"<v(?:\.[^ >]*)? ([^>]*)>")
_STYLING = re.compile(r"</?(?:[biucv]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}", re.IGNORECASE)


def read(original: Original) -> Document:
    """Read subtitles as text with times."""
    content = formats.timed(_timed_lines(original.text))
    if not content:
        raise UnreadableError("it has no captions with times")
    return Document(title=original.stem, content=content, content_type=formats.SUBTITLES)


def _timed_lines(text: str) -> Iterator[tuple[float, str]]:
    """Yield each line of the captions with its start in seconds."""
    is_rolling = "<c>" in text  # automatic captions show each line again while the next is spoken
    previous_line = ""
    for start, cue in _cues(text):
        for line in _spoken_lines(cue):
            if not (is_rolling and line == previous_line):
                yield start, line
            previous_line = line


def _cues(text: str) -> Iterator[tuple[int, str]]:
    """Yield each cue's start in seconds, with all that stands between its timing line and the next."""
    timings = list(_TIMING_LINE.finditer(text))
    for index, timing in enumerate(timings):
        end = len(text)
        if index + 1 < len(timings):
            end = timings[index + 1].start()
        start = int(timing["hours"] or 0) * 3600 + int(timing["minutes"]) * 60 + int(timing["seconds"])
        yield start, text[timing.end() : end]


def _spoken_lines(cue: str) -> Iterator[str]:
    """Yield the lines of a cue without their styling. A voice tag becomes the speaker's name and a colon."""
    # After the cue's blank line come only comments and the next cue's number.
    caption, blank_line, _ = cue.partition("\n\n")
    if not blank_line:
        caption = re.sub(r"\n\d+\s*$", "", caption)
    caption = _VOICE.sub(r"\1: ", caption)
    caption = _STYLING.sub("", caption)
    for line in html.unescape(caption).split("\n"):
        if line.strip():
            yield line.strip()
