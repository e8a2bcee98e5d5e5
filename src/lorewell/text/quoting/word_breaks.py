"""Telling whether two texts with the same bare characters are also parted into the same words and numbers."""

import re
import unicodedata
from typing import NamedTuple

from lorewell.text.quoting.bare_text import APOSTROPHES, DASHES, HIDDEN, HYPHENS, PRIMES, is_unseen

# Thai, Lao, Burmese, Khmer, Hangul, kana and Han, in which spaces do not tell where a word ends.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17ff\u3005-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9f"
    "\U00020000-\U0003134f]"
)
_LETTER = r"[^\W\d_⁰¹²³⁴-⁹₀-₉]"
_HYPHEN = f"[{re.escape(HYPHENS)}]"
_MINUS = "[-\u2010\u2011\u2012\u2013\u2212]"
_WORD_GOES_ON = re.compile(rf"{_HYPHEN}(?:[ \t\r]*\n\s*)?\w|[{APOSTROPHES}]t\b")
_NUMBER_GOES_ON = re.compile(rf"[⁰¹²³⁴-⁹⁻¼-¾]|(?:[.,:/]|{_MINUS})\d")
_WORD_HAS_BEGUN = re.compile(rf"\w{_HYPHEN}(?:[ \t\r]*\n\s*)?\Z")
_NUMBER_HAS_BEGUN = re.compile(rf"(?:\d[.,:/]|(?<![\w.])\.|(?<!-){_MINUS})\Z")
_SIGNED = re.compile(rf"(?<!-){_MINUS}\Z")
_LAST_LETTERS = re.compile(rf"{_LETTER}*\Z")
_FIRST_LETTERS = re.compile(rf"{_LETTER}*")
_NEGATING_PREFIXES = ("a", "ab", "dis", "il", "im", "in", "ir", "non", "un")
_SHORTEST_NEGATED = 4  # letters
_OTHER_WORDS_IF_JOINED = ("nowhere", "notable")
_AROUND = 40  # characters, which is more than a page's label takes
_LONGEST_SYMBOL = 2  # letters


class Joint(NamedTuple):
    """Two neighbours among a text's bare characters, by their offsets, and what stands between them."""

    text: str
    before: int
    after: int
    gap: str


def joints_agree(quoted: Joint, source: Joint, *, is_typeset: bool, is_long: bool) -> bool:
    """Say whether a quotation parts two characters as its source does, as far as that bears on the meaning.

    In a source that `is_typeset`, any hyphen may have come or gone at the end of a line. So may a space between two
    letters, as programs that read PDFs fuse and split words, if the quotation `is_long` enough to leave no doubt.
    """
    quoted_gap = _seen_gap(quoted)
    source_gap = _seen_gap(source)
    if quoted_gap == source_gap:
        return True
    if _lacks_prime(quoted_gap, source_gap) or _lacks_prime(source_gap, quoted_gap):
        return False

    before = source.text[source.before]
    after = source.text[source.after]
    if _has_any(quoted_gap, DASHES) != _has_any(source_gap, DASHES):
        dashed, plain = (quoted_gap, source_gap) if _has_any(quoted_gap, DASHES) else (source_gap, quoted_gap)
        is_hyphen = dashed[0] in HYPHENS and _is_letter(before) and after.isalnum()
        if not is_hyphen:
            return bool(plain) and _is_letter(before) and _is_letter(after) and "\u2212" not in dashed
        return bool(plain) or is_typeset or dashed[-1].isspace()
    if bool(quoted_gap) == bool(source_gap):
        return True
    if before.isnumeric() and after.isnumeric():
        return False
    if _is_letter(before) and _is_letter(after):
        left, right = _letters_beside(quoted if quoted_gap else source)
        is_stray_space = is_long and (quoted_gap or source_gap).isspace() and not _changes_meaning(left, right)
        return is_typeset and (is_stray_space or _is_in_formula(left, right))
    return True


def starts_cleanly(text: str, start: int, quoted_before: str) -> bool:
    """Say whether a match starts outside any word or number, and with the minus sign if either text has one."""
    before = _seen(text[max(start - _AROUND, 0) : start])
    first = text[start]
    if first.isdecimal() and _SIGNED.search(quoted_before):
        return _SIGNED.search(before.rstrip()) is not None
    if first.isdecimal() and _NUMBER_HAS_BEGUN.search(before):
        return False
    if not before or not _is_in_word(first):
        return True
    if before[-1].isdigit() and not before[-1].isdecimal():  # a footnote's mark
        return True
    return not _is_in_word(before[-1]) and not _WORD_HAS_BEGUN.search(before)


def ends_cleanly(text: str, end: int) -> bool:
    """Say whether a match ends outside any word or number."""
    after = _seen(text[end : end + _AROUND])
    last = text[end - 1]
    if after and unicodedata.category(after[0]).startswith("M"):
        return False
    if not after or not _is_in_word(last):
        return True
    if last.isdecimal() and _NUMBER_GOES_ON.match(after):
        return False
    if after[0].isdigit() and not after[0].isdecimal() and not last.isdigit():  # a footnote's mark
        return True
    return not _is_in_word(after[0]) and not _WORD_GOES_ON.match(after)


def _seen_gap(joint: Joint) -> str:
    """Return what a reader sees between two characters. A step up or down parts digits as a space does."""
    gap = _seen(joint.gap)
    if "\xad" in gap:
        return "- "
    before = joint.text[joint.before]
    after = joint.text[joint.after]
    if not gap and before.isnumeric() and after.isnumeric() and before.isdecimal() != after.isdecimal():
        return " "
    return gap


def _letters_beside(joint: Joint) -> tuple[str, str]:
    """Return the run of letters on each side of a joint."""
    before = _LAST_LETTERS.findall(joint.text[max(joint.before - _AROUND, 0) : joint.before + 1])[0]
    after = _FIRST_LETTERS.findall(joint.text[joint.after : joint.after + _AROUND])[0]
    return before, after


def _changes_meaning(before: str, after: str) -> bool:
    """Say whether two words may say the opposite once they are joined, as `a typical` and `not able` do."""
    if (before + after).casefold() in _OTHER_WORDS_IF_JOINED:
        return True
    return before.casefold() in _NEGATING_PREFIXES and len(after) >= _SHORTEST_NEGATED


def _is_in_formula(before: str, after: str) -> bool:
    """Say whether a space is between symbols such as `U x`, where each program that reads a PDF guesses otherwise."""
    if before[-1:].islower() and after[:1].isupper():
        return True
    shorter, longer = sorted([len(before), len(after)])
    return shorter <= 1 and longer <= _LONGEST_SYMBOL


def _lacks_prime(gap: str, other: str) -> bool:
    return _has_any(other, PRIMES) and not _has_any(gap, PRIMES + APOSTROPHES + '"”')


def _has_any(text: str, characters: str) -> bool:
    return any(character in characters for character in text)


def _is_letter(character: str) -> bool:
    """Say whether a character is a letter, or an accent on one, of a script that has spaces between its words."""
    return unicodedata.category(character)[0] in "LM" and not _UNSPACED.match(character)


def _is_in_word(character: str) -> bool:
    return _is_letter(character) or character.isdigit()


def _seen(text: str) -> str:
    text = text.replace(HIDDEN, "")
    if text.isascii() and text.isprintable():
        return text
    return "".join(character for character in text if not is_unseen(character))
