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
_NEXT_NUMBER = re.compile(r"(?<=.)\n\d+[ \t]*\n\Z", re.DOTALL)
_VOICE = re.compile(r"<v(?:\.[^ >]*)? ([^>]*)>")
_STYLING = re.compile(
    r"</?(?:[biucvs]|font|lang|ruby|rt|span|em|strong)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}", re.IGNORECASE
)
_READING = re.compile(r"<rt\b[^<>]*>([^<]*)", re.IGNORECASE)
_LINE_BREAK = re.compile(r"<br\s*/?>|\[br\]")
# Python also expands a name that has no semicolon, as in "R&D&notes".
_CHARACTER_REFERENCE = re.compile(r"&#?\w+;")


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
    """Yield each cue's start in seconds, with what follows its timing line, up to the next cue."""
    timings = list(_TIMING_LINE.finditer(text))
    for index, timing in enumerate(timings):
        if index + 1 < len(timings):
            cue = _NEXT_NUMBER.sub("", text[timing.end() : timings[index + 1].start()])
        else:
            cue = text[timing.end() :]
        start = int(timing["hours"] or 0) * 3600 + int(timing["minutes"]) * 60 + int(timing["seconds"])
        yield start, cue


def _spoken_lines(cue: str) -> Iterator[str]:
    """Yield the lines of a cue without their styling. A voice tag becomes the speaker's name and a colon."""
    caption = re.split(r"\n\n|(?<=\S)[ \t]*\n[ \t]+\n", cue)[0]  # after a blank line come only comments
    readings = _READING.findall(caption)
    if readings:  # which would split the words that they stand over
        caption = f"{_READING.sub('', caption).rstrip()} ({', '.join(readings)})"
    caption = _VOICE.sub(r"\1: ", caption)
    caption = _STYLING.sub("", _LINE_BREAK.sub("\n", caption))
    caption = _CHARACTER_REFERENCE.sub(lambda reference: html.unescape(reference[0]), caption)
    for line in caption.split("\n"):
        if line.strip():
            yield line.strip()
