"""SubRip, WebVTT and SubViewer subtitles."""

import html
import re
from collections.abc import Iterator

from lorewell.sources.document import Document, Original, UnreadableError
from lorewell.text import formats

_TIMING = re.compile(r"^[ \t]*(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[.,]\d+)?(?: *--> *|,(?=\d+:)).*$", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.[^ >]*)? ([^>]*)>")
_STYLING = re.compile(r"</?(?:[biucv]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}", re.IGNORECASE)


def read(original: Original) -> Document:
    if not (content := formats.timed(_cues(original.text))):
        raise UnreadableError("it has no captions with times")
    return Document(original.stem, content, formats.SUBTITLES)


def _cues(text: str) -> Iterator[tuple[float, str]]:
    _, *pieces = _TIMING.split(text)
    rolling, shown = "<c>" in text, ""
    for hours, minutes, seconds, rest in zip(*[iter(pieces)] * 4, strict=True):
        # After the cue's blank line come only comments and the next cue's number.
        cue = re.sub(r"\n\d+\s*$", "", rest) if "\n\n" not in rest else rest.partition("\n\n")[0]
        for line in filter(None, map(str.strip, html.unescape(_STYLING.sub("", _VOICE.sub(r"\1: ", cue))).split("\n"))):
            if not (rolling and line == shown):  # automatic captions show each line again while the next is spoken
                yield int(hours or 0) * 3600 + int(minutes) * 60 + int(seconds), line
            shown = line
