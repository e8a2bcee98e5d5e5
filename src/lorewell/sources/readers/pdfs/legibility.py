"""Telling whether a page's fonts say which characters they draw. If not, pdfium gives numbers that look like text."""

import unicodedata

from lorewell.sources.readers.pdfs.page_characters import PageCharacters

_SAMPLED_CHARACTERS = 60
_FEWEST_TO_JUDGE = 8
_LEAST_PLAIN_SHARE = 0.85
_LEAST_VOWEL_SHARE = 0.22  # of the letters, in any language of the Latin alphabet


def garbled_share(page: PageCharacters) -> float:
    """Return about what share of a page's characters are not the ones that it shows."""
    step = max(len(page.text) // _SAMPLED_CHARACTERS, 1)
    sample = [index for index in range(0, len(page.text), step) if page.text[index] not in " \r\n"]
    if len(sample) < _FEWEST_TO_JUDGE or not any(_is_doubtful(page, index) for index in sample):
        return 0
    drawn = [index for index, character in enumerate(page.text) if character not in " \r\n"]
    doubtful = [page.text[index] for index in drawn if _is_doubtful(page, index)]
    if _looks_like_text(doubtful):
        return 0
    return len(doubtful) / len(drawn)


def _is_doubtful(page: PageCharacters, index: int) -> bool:
    character = page.text[index]
    return character == "\ufffd" or unicodedata.category(character) == "Co" or page.is_unmapped(index)


def _looks_like_text(characters: list[str]) -> bool:
    """Say whether characters are right after all, as those of old TeX fonts are, whose numbers are those of ASCII."""
    plain = [character for character in characters if character.isascii() and character.isprintable()]
    letters = [character.lower() for character in plain if character.isalpha()]
    vowels = [letter for letter in letters if letter in "aeiou"]
    if len(plain) < _LEAST_PLAIN_SHARE * len(characters):
        return False
    is_mostly_figures = 2 * len(letters) < len(plain)
    return is_mostly_figures or len(vowels) >= _LEAST_VOWEL_SHARE * len(letters)
