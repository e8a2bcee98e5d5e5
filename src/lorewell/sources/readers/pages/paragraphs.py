"""Gathering running text and its emphasis into a paragraph of Markdown, so that no mark falls inside a word."""

import re
from dataclasses import dataclass, replace

from lorewell.text.unseen_characters import without_unseen

BOLD = "**"
ITALIC = "*"
STRUCK = "~~"
CODE = "`"
LINK = "["

_OUTERMOST_FIRST = (STRUCK, BOLD, ITALIC, LINK, CODE)
_SPACES = re.compile(r"[^\S\u3000]+")
_UNSPACED = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"  # Chinese and Japanese
_BREAK_IN_UNSPACED = re.compile(f"(?<=[{_UNSPACED}])[ \t]*\n[ \t\n]*(?=[{_UNSPACED}])")
_LETTER = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f])"
_WORD = re.compile(rf"{_LETTER}+(?:(?:['’]|(?<=\d)[.,:](?=\d)){_LETTER}+)*")


@dataclass(frozen=True)
class Markup:
    """A kind of emphasis, or a link."""

    mark: str
    address: str = ""


@dataclass(frozen=True, kw_only=True)
class _MarkedRange:
    """The characters of a paragraph that some markup covers."""

    markup: Markup
    start: int
    end: int


class ParagraphBuilder:
    """Collects pieces of text, collapsing the space between them as a browser does."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._gap = ""
        self._ranges: list[_MarkedRange] = []
        self._latest: dict[Markup, int] = {}
        self._note_marks: list[tuple[int, str]] = []

    def add(self, text: str, markups: frozenset[Markup]) -> None:
        """Add text, in which any run of white space is one space."""
        text = _SPACES.sub(" ", _BREAK_IN_UNSPACED.sub("", without_unseen(text)))
        words = text.strip(" ")
        if text.startswith(" ") or (words and self._is_next_link(markups)):
            self._gap = self._gap or " "
        if not words:
            return
        previous_end = self._length
        if self._pieces:
            self._append(self._gap)
        start = self._length
        self._append(words)
        for markup in markups:
            self._mark(markup, start, previous_end)
        self._gap = " " if text.endswith(" ") else ""

    def add_note_mark(self, label: str) -> None:
        """Add a reference to a note. It is written after the word that it touches."""
        if self._gap or not self._pieces:
            self.add(label, frozenset())
        else:
            self._note_marks.append((self._length, label))

    def break_line(self) -> None:
        """Start a new line. Two breaks in a row leave an empty one."""
        self._gap = "\n\n" if "\n" in self._gap else "\n"

    def markdown(self) -> str:
        """Return the paragraph, which is empty if no text was added."""
        text = "".join(self._pieces)
        if self._ranges or self._note_marks:
            text = self._with_marks(text)
        return text

    def _append(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)

    def _is_next_link(self, markups: frozenset[Markup]) -> bool:
        """Tell whether a link starts just where another ends. Only a style keeps such links apart."""
        links = {markup for markup in markups if markup.mark == LINK}
        if not links:
            return False
        recent = self._ranges[-len(_OUTERMOST_FIRST) :]
        ending = {marked.markup for marked in recent if marked.markup.mark == LINK and marked.end == self._length}
        return bool(ending) and ending != links

    def _mark(self, markup: Markup, start: int, previous_end: int) -> None:
        """Mark the text that was just added, as part of the range before it if that is on the same line."""
        index = self._latest.get(markup)
        if index is not None and self._ranges[index].end == previous_end and "\n" not in self._gap:
            self._ranges[index] = replace(self._ranges[index], end=self._length)
        else:
            self._latest[markup] = len(self._ranges)
            self._ranges.append(_MarkedRange(markup=markup, start=start, end=self._length))

    def _with_marks(self, text: str) -> str:
        word_around = {}
        for word in _WORD.finditer(text):
            for position in range(word.start() + 1, word.end()):
                word_around[position] = word

        ranges = []
        for marked in self._ranges:
            fitted = _fitted(marked, text, word_around)
            if fitted:
                ranges.append(fitted)
        ranges.sort(key=lambda marked: (marked.start, -marked.end, _OUTERMOST_FIRST.index(marked.markup.mark)))
        ranges = _without_crossings(ranges)

        marks_at: dict[int, list[str]] = {}
        for marked in reversed(ranges):
            marks_at.setdefault(marked.end, []).append(_marks(marked, text)[1])
        for position, label in self._note_marks:
            marks_at.setdefault(_place_for_note(position, text, word_around), []).append(label)
        for marked in ranges:
            marks_at.setdefault(marked.start, []).append(_marks(marked, text)[0])

        pieces = []
        written = 0
        for position in sorted(marks_at):
            pieces += [text[written:position], *marks_at[position]]
            written = position
        return "".join(pieces) + text[written:]


def _fitted(marked: _MarkedRange, text: str, word_around: dict[int, re.Match[str]]) -> _MarkedRange | None:
    """Widen a link to whole words, and drop emphasis on part of a word. Striking out changes the meaning, so stays."""
    first_word = word_around.get(marked.start)
    last_word = word_around.get(marked.end)
    mark = marked.markup.mark
    if mark == LINK:
        start = first_word.start() if first_word else marked.start
        end = last_word.end() if last_word else marked.end
        return replace(marked, start=start, end=end)
    if mark == STRUCK:
        return marked
    if first_word or last_word:
        return None
    if mark != CODE and not _WORD.search(text, marked.start, marked.end):
        return None
    return marked


def _without_crossings(ranges: list[_MarkedRange]) -> list[_MarkedRange]:
    """Drop emphasis that starts inside a range and ends outside it, which Markdown cannot say. `ranges` are sorted."""
    kept = []
    open_ends: list[int] = []
    for marked in ranges:
        open_ends = [end for end in open_ends if end > marked.start]
        if marked.markup.mark in (LINK, STRUCK) or all(end >= marked.end for end in open_ends):
            kept.append(marked)
            open_ends.append(marked.end)
    return kept


def _place_for_note(position: int, text: str, word_around: dict[int, re.Match[str]]) -> int:
    """Return where to write a note's mark: where it stands, or after the word that it would split."""
    if position in word_around and text[position].islower():
        return word_around[position].end()
    return position


def _marks(marked: _MarkedRange, text: str) -> tuple[str, str]:
    """Return what is written before a range, and what after."""
    mark = marked.markup.mark
    covered = text[marked.start : marked.end]
    if mark == LINK and covered.rstrip("/") == marked.markup.address.rstrip("/"):
        return "", ""
    if mark == LINK:
        return "[", f"]({marked.markup.address})"
    if mark == CODE and "`" in covered:
        return "`` ", " ``"
    return mark, mark
