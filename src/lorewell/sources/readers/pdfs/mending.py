"""Mending the characters that pdfium gives for a page, so that they spell what a reader sees."""

import math
import re
import unicodedata
from functools import cache
from itertools import groupby, pairwise

from lorewell.sources.readers.pdfs.page_characters import Glyph, PageBox, PageCharacters

RIGHT_TO_LEFT = re.compile("[\u0591-\u05f4\u0610-\u065f\u066e-\u06ef]+")

_EVERYWHERE = PageBox(-1e6, -1e6, 1e6, 1e6)
_LINE = re.compile(r"[^\r\n]+")
_BREAK_BESIDE_SHORT_LINE = re.compile(r"(?m)^[^\r\n]{1,3}(?=\r\n)|[^\r\n](?=\r\n[^\r\n]{1,3}(?:\r|\Z))")
_LATIN_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏ]"
_LATIN_WORD = re.compile(_LATIN_LETTER + "{3,40}")
_DOUBLED_SYMBOL = re.compile(r"(\ud835[\udc00-\udfff])\1")  # as surrogate pairs
_ACCENTS = {
    "`": "\u0300",
    "´": "\u0301",
    "ˆ": "\u0302",
    "˜": "\u0303",
    "¯": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    "˚": "\u030a",
    "˝": "\u030b",
    "ˇ": "\u030c",
    "¸": "\u0327",
    "˛": "\u0328",
}
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_DOTTED = {"ı": "i", "ȷ": "j"}

# As shares of the size of the text.
_NARROWEST_SPACE = 0.15
_SAME_PLACE = 0.2
_NEXT_LINE = 0.9
_NARROWEST_MISSED_SPACE = 0.2


def drop_outside(page: PageCharacters, bounds: PageBox) -> bool:
    """Erase the lines that lie wholly outside the page, and say whether there were any.

    A line that only runs over the edge stays whole, so that no word or number is cut.
    """
    if page.count_within(bounds) == page.count_within(_EVERYWHERE):
        return False
    dropped = False
    for line in _LINE.finditer(page.text):
        drawn = [index for index in range(*line.span()) if not page.text[index].isspace()]
        if drawn and not any(bounds.overlaps(page.box(index)) for index in drawn):
            _erase_line(page, line)
            dropped = True
    return dropped


def drop_repeats(page: PageCharacters) -> None:
    """Erase the lines that are drawn again in the same place, as for a shadow or for false bold type."""
    starts: dict[str, list[re.Match[str]]] = {}
    for line in _LINE.finditer(page.text):
        starts.setdefault(line[0].strip(), []).append(line)
    for text, lines in starts.items():
        if not text or len(lines) == 1:
            continue
        near = _SAME_PLACE * page.glyph(lines[0].start()).size
        seen: list[tuple[float, float]] = []
        for line in lines:
            origin = page.origin(line.start())
            if any(math.dist(origin, earlier) < near for earlier in seen[-100:]):
                _erase_line(page, line)
            seen.append(origin)


def drop_doubled_symbols(page: PageCharacters) -> None:
    """Erase the second of two mathematical letters that are one glyph. Word says so of each letter in an equation."""
    for pair in _DOUBLED_SYMBOL.finditer(page.text):
        if page.origin(pair.start()) == page.origin(pair.end(1)):
            page.erase(pair.end(1), pair.end())


def join_broken_lines(page: PageCharacters) -> None:
    """Join the letters of a line that pdfium has cut to bits, as it does on a turned page or in a chart's label."""
    for match in _BREAK_BESIDE_SHORT_LINE.finditer(page.text):
        last = match.end() - 1
        following = page.neighbour(last, 1)
        if following is not None and page.written[last]:
            glyph = page.glyph(last)
            if abs(page.glyph(following).start - glyph.end) < glyph.size:
                continue_line(page, glyph, glyph.end, last + 1, following)


def part_glued_lines(page: PageCharacters, uneven_words: list[range]) -> None:
    """Part the short lines that pdfium has made one word of, as it does with a column of digits or turned labels."""
    for word in uneven_words:
        glyphs = [page.glyph(index) for index in word]
        for index, (glyph, following) in enumerate(pairwise(glyphs), word.start):
            is_apart = abs(following.baseline - glyph.baseline) > _NEXT_LINE * max(glyph.size, following.size)
            if is_apart and following.angle == glyph.angle and page.written[index]:
                page.written[index] += " "


def part_fused_words(page: PageCharacters) -> None:
    """Put in the spaces that pdfium overlooks in some fonts, as in `chunkwould`.

    To measure every gap would be slow. The fault goes with the letter before the gap, so the letters that have it are
    sought in the words that start with another word of the page.
    """
    words = {match[0]: match.start() for match in _LATIN_WORD.finditer(page.text)}
    letters = set()
    for word, start in words.items():
        for length in range(3, len(word)):
            if word[:length] in words and _lacks_space_after(page, start + length - 1):
                letters.add(word[length - 1])
    for letter in letters:
        for match in re.finditer(rf"(?<={_LATIN_LETTER}){letter}(?={_LATIN_LETTER})", page.text):
            if _lacks_space_after(page, match.start()):
                page.written[match.start()] += " "


def continue_line(page: PageCharacters, base: Glyph, reach: float, start: int, following: int) -> None:
    """Replace the break between two indexes by a space or by nothing, if the text goes on along the same line.

    `base` is a glyph on that line, and the text before the break goes as far as `reach`.
    """
    glyph = page.glyph(following)
    gap = glyph.start - reach
    is_same_line = abs(glyph.baseline - base.baseline) < 0.05 * base.size and abs(glyph.angle - base.angle) < 0.01
    if start < following and is_same_line and gap > -base.size / 2:
        page.erase(start, following)
        if gap > _NARROWEST_SPACE * base.size:
            page.written[start] = " "


def join_accents(page: PageCharacters) -> None:
    """Put each accent that is drawn by itself, as TeX draws them, on the letter that it stands over or under."""
    for accent in _ACCENT.finditer(page.text):
        index = accent.start()
        ink = page.ink_box(index)
        for letter in (page.neighbour(index, 1), page.neighbour(index, -1)):
            if letter is None or not page.written[letter].isalpha() or page.text[letter] in _ACCENTS:
                continue
            box = page.ink_box(letter)
            slack = (box.top - box.bottom) / 5
            is_near = box.bottom - 5 * slack < ink.bottom < box.top + 5 * slack
            if is_near and box.left - slack < (ink.left + ink.right) / 2 < box.right + slack:
                _put_accent(page, index, letter)
                break


def order_joined_letters(page: PageCharacters) -> None:
    """Put in order the letters of right-to-left glyphs that have several, such as lam-alef.

    pdfium turns right-to-left text round, and with it the letters of a glyph: the characters that share a box.
    """
    for _, group in groupby(range(len(page.text)), key=page.ink_box):
        indexes = list(group)
        letters = "".join(page.written[index] for index in indexes)
        page.erase(indexes[0], indexes[-1] + 1)
        page.written[indexes[0]] = RIGHT_TO_LEFT.sub(_in_reading_order, letters)


def _lacks_space_after(page: PageCharacters, last: int) -> bool:
    """Say whether the gap after a letter is as wide as a space. In spaced-out type the gap before it is wide too."""
    box = page.box(last)
    is_close = page.origin(last + 1)[0] - box.right < (box.right - box.left) / 10
    if is_close or not page.written[last].isalpha():
        return False
    earlier, glyph, following = (page.glyph(index) for index in (last - 1, last, last + 1))
    usual_gap = max(glyph.start - earlier.end, 0)
    return following.start - glyph.end - usual_gap > _NARROWEST_MISSED_SPACE * glyph.size


def _erase_line(page: PageCharacters, line: re.Match[str]) -> None:
    end = line.end()
    if page.text.startswith("\r\n", end):
        end += 2
    page.erase(line.start(), end)


def _put_accent(page: PageCharacters, accent: int, letter: int) -> None:
    """Join an accent to its letter, and take out the spaces that pdfium guessed from the step to the accent."""
    plain = _DOTTED.get(page.written[letter], page.written[letter])
    first = min(accent, letter)
    last = max(accent, letter)
    page.erase(first, last + 1)
    page.written[letter] = unicodedata.normalize("NFC", plain + _ACCENTS[page.text[accent]])
    glyph = page.glyph(letter)
    before = page.neighbour(first, -1)
    after = page.neighbour(last, 1)
    if before is not None and letter == last:
        earlier = page.glyph(before)
        if abs(glyph.start - earlier.end) < _NARROWEST_SPACE * glyph.size:
            page.erase(before + 1, first)
    if after is not None and letter == first:
        continue_line(page, glyph, glyph.end, last + 1, after)


def _in_reading_order(match: re.Match[str]) -> str:
    """Reverse the right-to-left letters of one glyph, unless pdfium already has them in order."""
    letters = match[0]
    if letters in _unicode_ligatures():
        return letters
    return letters[::-1]


@cache
def _unicode_ligatures() -> set[str]:
    """Return the letters of each ligature that Unicode has a character for. pdfium spells these out in order."""
    return {unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB1D, 0xFEFD)}
