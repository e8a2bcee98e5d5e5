"""What programs keep inside a text, and nobody reads: encoded images, and the records of note-taking apps.

An item's content keeps all of it, so that its lines are those of its file. It is left out of passages and summaries.
"""

import re
import string
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

ELLIPSIS = "…"
"""Stands where encoded data was."""

_DATA_URI = re.compile(
    r"data:(?:[\w.+-]+\\?/[\w.+-]+)?(?:; ?[\w-]+(?:=[\w.%+-]+)?)*,(?:(?<=base64,)(?P<base64> ?))?", re.I
)
# A URL has letters of its own for two of base64's, or escapes them, and JSON may escape the slash.
_URI_RUN = re.compile(r"(?:[A-Za-z0-9+/_-]++|%2[BbFf]|\\/)*+(?P<padding>(?:=|%3[Dd]){0,2})")
_BARE_RUN = re.compile(r"[A-Za-z0-9+/]*+(?P<padding>={0,2})")
_BASE64_AS_A = bytes.maketrans((string.ascii_letters + string.digits + "+/").encode(), b"a" * 64)
_LONG_RUN_AS_A = b"a" * 60
_LONG_RUN = re.compile(r"[^A-Za-z0-9+/][A-Za-z0-9+/]{60}")
_WRAP = re.compile(
    r"[ \t]*\\?\r?\n[ \t>]*|(?:\\r)?\\n|(?:%0D)?%0A|(?:&#13;)?&#10;| (?=[A-Za-z0-9+/]{40})"
    r"""|["'][ +\\]*\r?\n[ \t+]*b?["']"""  # between the strings that code joins
)
_END_OF_WRAPPED_LINE = re.compile(r"[ \t]*(?:[\r\n)\">\\]|'(?!\w)|\Z)|%0[AD]|&#1| [A-Za-z0-9+/]{40}")
_WORD_OR_NUMBER = re.compile(r"[A-Z]?[a-z]+|\d+|[_-]+")
_SVG = re.compile(r"\s*(?:<\?xml[^<>]*>\s*)?<svg\b(?:(?!<svg\b).)*?</svg>", re.DOTALL)
_QUOTED_PAYLOADS = {'"': re.compile(r'[^"\n]*'), "'": re.compile(r"[^'\n]*")}
_PAYLOAD = re.compile(r"(?:[^\s()\"<>`]++|\([^\s()]*+\))*+")
_SHORTEST_PAYLOAD = 24  # a shorter one is an example, or what some code starts a URI with
_SHORTEST_BARE_DATA = 256
_SHORTEST_FULL_LINE = 20
_SAMPLED = 1000  # characters

UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_LOGSEQ_STATE = (
    r"(?:collapsed|heading)(?=::? (?:true|false|\d)\s*(?:\n|\Z))"
    r"|background-color|ls-type|hl-(?:page|color|type|stamp)|logseq\.[\w.-]+"
    r"|query-(?:table|properties|sort-by|sort-desc)"
    r"|card-(?:last-interval|repeats|ease-factor|next-schedule|last-reviewed|last-score)"
)
# Each pattern is tried only on a text that has its mark. One that takes whole lines takes the line break before them.
_RECORDS = [
    (":: ", re.compile(rf"(?:\n|\A)[ \t]*(?:(?:{_LOGSEQ_STATE}):: .*|id:: {UUID})")),
    ("-at:: ", re.compile(r"\n[ \t]+(?:created|updated)-at:: \d{13}")),
    (":LOGBOOK:", re.compile(r"\n[ \t]*:LOGBOOK:(?:\s*\n[ \t]*(?:CLOCK:|[*-] State ).*)*\s*:END:")),
    (":PROPERTIES:", re.compile(rf"(?i)\n[ \t]*:(?:(?:{_LOGSEQ_STATE}): .*|(?:custom_)?id: +{UUID})")),
    (":PROPERTIES:", re.compile(r"(?:\n|\A)[ \t]*:(?:PROPERTIES|END):(?=\s*(?:\n|\Z))")),
    ("((", re.compile(rf"\{{\{{embed \(\({UUID}\)\) ?\}}\}}|\(\({UUID}\)\)")),
    (" ^", re.compile(r"(?m) \^(?=[a-z]*\d)(?=\d*[a-z])[a-z0-9]{6}(?=\r?$)")),  # as Obsidian makes up a block's id
    ("%% kanban:settings", re.compile(r"(?m)^%% kanban:settings\s*```[^`]*```\s*%%")),
    ("<path", re.compile(r"""(?<=\s)d=["'][Mm][\d\s.,+A-Za-z-]{100,}["']""")),  # the strokes of a pasted SVG
    ("<!--SR:", re.compile(r"<!--SR:[!\d,.-]+-->")),
    ("```compressed-json", re.compile(r"(?m)^```compressed-json\s[A-Za-z0-9+/=\s]*```")),
    ("```handdrawn-ink", re.compile(r"(?m)^```handdrawn-ink\s[^`]*```")),
    ("```handwritten-ink", re.compile(r"(?m)^```handwritten-ink\s[^`]*```")),
]


class _Cut(NamedTuple):
    """A stretch of a text that is left out."""

    start: int
    end: int
    replacement: str = ""


class ReadableText:
    """A text without its embedded data, and the way back to the lines of the whole.

    The records of note-taking apps are left out only if it `is_note`, since code may well be about them.
    """

    def __init__(self, whole: str, *, is_note: bool) -> None:
        cuts = list(_encoded_data(whole))
        if is_note:
            cuts += _records(whole)
        pieces = []
        self._cut_lines: list[int] = []
        lost_lines = []
        line = 1
        position = 0
        for cut in sorted(cuts):
            if cut.end <= position:
                continue
            start = max(cut.start, position)
            pieces += [whole[position:start], cut.replacement]
            line += whole.count("\n", position, start)
            self._cut_lines.append(line)
            lost_lines.append(whole.count("\n", start, cut.end))
            position = cut.end
        self.text = "".join([*pieces, whole[position:]])
        self._lost_before = list(accumulate(lost_lines, initial=0))
        self.has_lost_lines = self._lost_before[-1] > 0

    def first_line(self, line: int) -> int:
        """Return the line of the whole text on which one of this text's lines starts. Both count from 1."""
        return line + self._lost_before[bisect_left(self._cut_lines, line)]

    def last_line(self, line: int) -> int:
        """Return the line of the whole text on which one of this text's lines ends."""
        return line + self._lost_before[bisect_right(self._cut_lines, line)]


def without_data(text: str, *, is_note: bool = True) -> str:
    """Return a text without its embedded data."""
    return ReadableText(text, is_note=is_note).text


def without_data_uris(text: str) -> str:
    """Return a text without its data URIs, but with any other base64."""
    pieces = []
    position = 0
    for uri in _data_uris(text):
        pieces += [text[position : uri.start], uri.replacement]
        position = uri.end
    return "".join([*pieces, text[position:]])


def _records(text: str) -> Iterator[_Cut]:
    """Find the ids, folding states, clocks and settings that Logseq, Obsidian and their plugins write into a note."""
    for mark, pattern in _RECORDS:
        if mark in text:
            for match in pattern.finditer(text):
                yield _Cut(start=match.start(), end=match.end())


def _encoded_data(text: str) -> Iterator[_Cut]:
    """Find the data URIs in a text, and the long runs of base64 between them."""
    position = 0
    for uri in _data_uris(text):
        yield from _bare_base64(text, position, uri.start)
        yield uri
        position = uri.end
    yield from _bare_base64(text, position, len(text))


def _data_uris(text: str) -> Iterator[_Cut]:
    """Find each data URI that holds more than a few characters."""
    start = text.find("data:")
    while start >= 0:
        end = start + 1
        header = _DATA_URI.match(text, start)
        if header and not text[start - 1 : start].isalnum():
            end = _end_of_payload(text, header)
            if end - header.end() >= _SHORTEST_PAYLOAD:
                yield _Cut(start=start, end=end, replacement=ELLIPSIS)
        start = text.find("data:", end)


def _end_of_payload(text: str, header: re.Match[str]) -> int:
    """Return where a data URI ends. One that is not in base64 runs to its closing quote, bracket or tag."""
    if header["base64"] is not None:
        return _end_of_base64(text, header.end(), _URI_RUN)
    opening_quote = text[header.start() - 1 : header.start()]
    pattern = _QUOTED_PAYLOADS.get(opening_quote, _PAYLOAD)
    payload = _SVG.match(text, header.end()) or pattern.match(text, header.end())
    assert payload is not None
    return payload.end()


def _bare_base64(text: str, start: int, end: int) -> Iterator[_Cut]:
    """Find the long runs of base64 that nothing announces, in part of a text."""
    padded = " " + text[start:end]  # so that something comes before a run at its very start
    if _LONG_RUN_AS_A not in padded.encode(errors="replace").translate(_BASE64_AS_A):  # far faster than the pattern
        return
    position = 0
    while found := _LONG_RUN.search(padded, position):
        first = found.start() + 1
        position = _end_of_base64(padded, first, _BARE_RUN)
        if position - first >= _SHORTEST_BARE_DATA and _looks_random(padded[first:position]):
            yield _Cut(start=start + first - 1, end=start + position - 1, replacement=ELLIPSIS)


def _end_of_base64(text: str, start: int, run_pattern: re.Pattern[str]) -> int:
    """Return where some base64 ends, following it over the lines that it is wrapped on."""
    run = run_pattern.match(text, start)
    assert run is not None
    length = len(run[0])
    while not run["padding"] and (wrap := _WRAP.match(text, run.end())):
        next_run = run_pattern.match(text, wrap.end())
        assert next_run is not None
        length += len(next_run[0])
        if not _continues_base64(next_run, length):
            break
        run = next_run
    return run.end()


def _continues_base64(run: re.Match[str], length: int) -> bool:
    """Say whether the start of a line is more base64, which would then have this length, and not the next word."""
    if not run[0]:
        return False
    completes_it = length % 4 == 0
    if run["padding"] and completes_it:
        return True
    if not _END_OF_WRAPPED_LINE.match(run.string, run.end()):
        return False
    if len(run[0]) >= _SHORTEST_FULL_LINE:
        return True
    return completes_it and not _WORD_OR_NUMBER.fullmatch(run[0])


def _looks_random(run: str) -> bool:
    """Say whether some letters mix their cases as base64 does. A digest, a list of paths or a gene does not."""
    sample = run[:_SAMPLED]
    capitals = sum(map(str.isupper, sample))
    small_letters = sum(map(str.islower, sample))
    return capitals > len(sample) / 4 and small_letters > len(sample) / 20
