"""Putting the values of a form's fields beside their printed labels, in a page's text."""

import re
from dataclasses import dataclass

from lorewell.sources.readers.pdfs.annotations import FormField
from lorewell.sources.readers.pdfs.page_characters import PageBox, PageCharacters
from lorewell.text import markdown_writing

_WORD = re.compile(r"[^\s_.…][^\s_]*")  # without the rule or the dots that a value is written on
_BARE_STATE = re.compile(r"yes|on|true|x|(choice|option|auswahl)? ?\d*", re.IGNORECASE)
_FARTHEST_CAPTION = 14  # points above or below its field
_SAME_ROW = 3  # points
_FARTHEST_BOX_LABEL = 24  # points to the right of its check box


@dataclass(frozen=True, kw_only=True)
class _Word:
    """A word on the page, with the indexes of its first and last characters."""

    text: str
    first: int
    last: int
    box: PageBox

    def is_level_with(self, box: PageBox) -> bool:
        return box.bottom - 2 <= (self.box.bottom + self.box.top) / 2 <= box.top + 2


def place(page: PageCharacters, fields: list[FormField]) -> list[str]:
    """Write each field beside its label. Returns those that have none by name and value, a row of them to a line."""
    if not fields:
        return []
    words = _words(page)
    rows: list[list[FormField]] = []
    for field in sorted(fields, key=lambda field: (-round(field.box.top / 6), field.box.left)):
        if field.is_ticked is None:
            is_placed = _place_value(page, words, field, fields)
        else:
            is_placed = _place_tick(page, words, field)
        if not is_placed and field.is_ticked is not False:
            if not rows or abs(rows[-1][0].box.top - field.box.top) > _SAME_ROW:
                rows.append([])
            rows[-1].append(field)
    lines = ["; ".join(dict.fromkeys(map(_named_value, row))) for row in rows]
    return list(dict.fromkeys(lines))


def _named_value(field: FormField) -> str:
    if field.name:
        return f"{field.name}: {field.value}"
    return field.value


def _words(page: PageCharacters) -> list[_Word]:
    words = []
    for match in _WORD.finditer(page.text):
        last = match.end() - 1
        if any(page.written[match.start() : match.end()]):
            start = page.box(match.start())
            end = page.box(last)
            box = PageBox(min(start.left, end.left), start.bottom, max(start.right, end.right), start.top)
            words.append(_Word(text=match[0], first=match.start(), last=last, box=box))
    return words


def _place_value(page: PageCharacters, words: list[_Word], field: FormField, fields: list[FormField]) -> bool:
    """Write a value after the label to its left, or else the one over or under it. Says whether there is one."""
    printed = [word.text for word in words if word.is_level_with(field.box) and word.box.overlaps(field.box)]
    if " ".join(printed) == field.value:
        return True
    label = _word_to_the_left(words, field.box)
    if label is None or any(_is_between(other.box, label, field.box) for other in fields):
        label = _end_of_caption(words, field.box) or label
    if label is None:
        return False
    page.written[label.last] += f" {field.value}"
    return True


def _place_tick(page: PageCharacters, words: list[_Word], field: FormField) -> bool:
    """Write `[x]` or `[ ]` before the label to a box's right, or else after that to its left. Says if there is one."""
    mark = markdown_writing.check_box(bool(field.is_ticked))
    if field.is_ticked and not _BARE_STATE.fullmatch(field.value) and field.value.lower() not in page.text.lower():
        mark += f" {field.value}"
    middle = (field.box.left + field.box.right) / 2
    following = [word for word in words if word.is_level_with(field.box) and word.box.left > middle]
    right = min(following, key=lambda word: word.box.left, default=None)
    left = _word_to_the_left(words, field.box)
    if right is not None and (left is None or right.box.left - field.box.right < _FARTHEST_BOX_LABEL):
        page.written[right.first] = f"{mark} {page.written[right.first]}"
        return True
    left = left or _end_of_caption(words, field.box)
    if left is not None:
        page.written[left.last] += f" {mark}"
    return left is not None


def _word_to_the_left(words: list[_Word], box: PageBox) -> _Word | None:
    """Return the nearest word that starts to the left of a field. Beside a tall field, the lines nearest its top."""
    beside = [word for word in words if word.is_level_with(box) and word.box.left < box.left]
    if not beside:
        return None
    highest = max(beside, key=lambda word: word.box.top)
    return max((word for word in beside if word.is_level_with(highest.box)), key=lambda word: word.box.left)


def _is_between(other: PageBox, label: _Word, box: PageBox) -> bool:
    return label.is_level_with(other) and label.box.left < other.left < box.left


def _end_of_caption(words: list[_Word], box: PageBox) -> _Word | None:
    """Return the last word of the line that is close over a field, or else close under it."""
    over = PageBox(box.left, box.top - 2, box.right, box.top + _FARTHEST_CAPTION)
    under = PageBox(box.left, box.bottom - _FARTHEST_CAPTION / 2, box.right, box.bottom)
    for area, edge in ((over, box.top), (under, box.bottom)):
        close = [word for word in words if word.box.overlaps(area)]
        if close:
            distances = [abs((word.box.bottom + word.box.top) / 2 - edge) for word in close]
            nearest = close[distances.index(min(distances))]
            return _end_of_phrase(words, nearest)
    return None


def _end_of_phrase(words: list[_Word], start: _Word) -> _Word:
    """Return the last of the words that follow one on its line, with no more than a space between them."""
    last = start
    for word in words[words.index(start) + 1 :]:
        gap = word.box.left - last.box.right
        if not word.is_level_with(last.box) or abs(gap) > last.box.top - last.box.bottom:
            break
        last = word
    return last
