"""Comparing titles, each as `plain_words` gives it."""

import re
from difflib import SequenceMatcher

from lorewell.text.plain_names import plain

_NOT_A_WORD = re.compile(r"[\W_]+")
_LEAST_LIKENESS = 0.85
_FEWEST_WORDS_OF_MAIN_TITLE = 3
_LONGEST_COMPARED = 400
_NUMBER = re.compile(r"\d+|\b(?:[ivx]{1,4}|one|two|three|first|second|third)\b")
# "Correction of scoliosis" and "Response to treatment" are papers, and "Review of Economic Studies" is a journal.
_NOTICE = re.compile(
    r"(?:(?:author |publisher )?correction(?! of| in| factor)|errat(?:um|a)|corrigend(?:um|a)|addendum|rejoinder"
    r"|retraction(?! of)|(?:editorial )?expression of concern|(?:a )?comment(?:s|ary)? on|(?:authors? )?reply to"
    r"|response to (?:the )?(?:comments?|letter)|book reviews?|reviewed works?"
    r"|(?:supplement(?:ary|al)|supporting) (?:materials?|information|appendix))\b"
)


def plain_words(text: str) -> str:
    """Return a text's words in lower case, without accents, punctuation or symbols, and with one space between."""
    words = plain(text)
    return words if words.isascii() else _NOT_A_WORD.sub(" ", words).strip()


def are_equal(one: str, other: str) -> bool:
    """Tell whether two titles have the same letters, however they are spaced."""
    return bool(one) and squeezed(one) == squeezed(other)


def are_alike(one: str, other: str) -> bool:
    """Tell whether two titles differ by no more than a slip or a subtitle. "Part 1" is not like "Part 2"."""
    if are_equal(one, other):
        return True
    shorter, longer = sorted([one[:_LONGEST_COMPARED], other[:_LONGEST_COMPARED]], key=len)
    if not shorter or is_notice(one) != is_notice(other):
        return False
    if longer.startswith(f"{shorter} ") and len(shorter.split()) >= _FEWEST_WORDS_OF_MAIN_TITLE:
        return True
    if _NUMBER.findall(one) != _NUMBER.findall(other):
        return False
    matcher = SequenceMatcher(None, shorter, longer, autojunk=False)
    return matcher.quick_ratio() >= _LEAST_LIKENESS and matcher.ratio() >= _LEAST_LIKENESS


def is_notice(title: str) -> bool:
    """Tell whether a title starts as those do of texts about another work: errata, comments and reviews."""
    return _NOTICE.match(title) is not None


def squeezed(words: str) -> str:
    """Return words without the spaces between them, which a PDF's text has wrong so often."""
    return words.replace(" ", "")
