"""Telling a revision of a doc from another doc on its subject, or from one made from the same template."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lorewell.text import overlap

# The share of their wording that a revision has in common with its doc.
_OVERLAP_WITH_SAME_TITLE = 0.3
_OVERLAP_WITH_OTHER_TITLE = 0.5
# The share of a doc's wording that a text must keep to count as only adding to it.
_KEPT_BY_AN_ADDITION = 0.97

_SHORTEST_ABBREVIATION = 4
_OPENING_HEADING = re.compile(r"\A\s*# .*")
_DATE_OR_RELEASE = re.compile(r"(?<![\w.])\d+(?:[.-]\d+)*|(?<=v)\d+(?:\.\d+)+")
_SAYS_NOTHING = re.compile(
    r"new|old|final|draft|copy|revised|revision|updated?|latest|docs?|guide|notes?|md|an?|the|of|for|and|to|in|on"
)


@dataclass(frozen=True, kw_only=True)
class DocText:
    """A doc's names and text, ready to be compared with another's."""

    title: str
    filename: str
    content: str

    @property
    def names(self) -> str:
        """Its title and its filename."""
        return f"{self.title} {self.filename}"

    @cached_property
    def body(self) -> str:
        """Its content, without an opening heading that repeats the title."""
        return _OPENING_HEADING.sub("", self.content)

    @cached_property
    def shingles(self) -> set[tuple[str, ...]]:
        """The runs of three words in its body."""
        return overlap.shingles(self.body)

    @cached_property
    def word_counts(self) -> Counter[str]:
        """How often its body uses each word."""
        return Counter(_words(self.body))

    @cached_property
    def dates_and_releases(self) -> set[str]:
        """The numbers in its names, such as `2026-03-01` or `1.4`."""
        return set(_DATE_OR_RELEASE.findall(self.names))

    def has_own_subject(self, other: "DocText") -> bool:
        """Say whether its names and its text have a subject that the other's text lacks, or only touches on."""
        for word in _words_only_in(self.names, other.names):
            uses = self.word_counts[word]
            if uses and other.word_counts[word] <= uses / 2:
                return True
        return False

    def has_own_title(self, other: "DocText") -> bool:
        """Say whether its title has words that the other's lacks, none of which would suit the other's text too."""
        own_words = [word for word in _words_only_in(self.title, other.title) if not re.fullmatch(r"v\d+", word)]
        suits_the_other = any(other.word_counts[word] > 1 for word in own_words)
        return bool(own_words) and not suits_the_other


def shared_wording(new: DocText, old: DocText, others: Sequence[DocText] = ()) -> float:
    """Measure how much wording two docs share, from 0 to 1. What `others` have too is a template's, and is left out."""
    in_both = new.shingles & old.shingles
    template: set[tuple[str, ...]] = set()
    for other in others:
        template |= in_both & other.shingles
    return overlap.jaccard(new.shingles - template, old.shingles - template)


def revises(new: DocText, old: DocText, others: Sequence[DocText]) -> bool:
    """Say whether `new` is a revision of `old`, given the other docs that are near them.

    Two docs from one template may share most of their words, but each is named for its own subject.
    """
    if not old.shingles:
        return False
    if new.dates_and_releases and old.dates_and_releases and new.dates_and_releases != old.dates_and_releases:
        return False

    keeps_the_old_text = len(new.shingles & old.shingles) >= _KEPT_BY_AN_ADDITION * len(old.shingles)
    if keeps_the_old_text and not old.has_own_subject(new):
        return shared_wording(new, old) >= _OVERLAP_WITH_OTHER_TITLE
    if new.has_own_subject(old) or old.has_own_subject(new):
        return False
    if new.has_own_title(old) and old.has_own_title(new):
        return False

    titles_differ = _words_only_in(new.title, old.title) or _words_only_in(old.title, new.title)
    least_overlap = _OVERLAP_WITH_OTHER_TITLE if titles_differ else _OVERLAP_WITH_SAME_TITLE
    return shared_wording(new, old, others) >= least_overlap


def _words_only_in(name: str, other_name: str) -> set[str]:
    """Return the words of one name that the other lacks."""
    other_words = _words(other_name)
    own_words = set()
    for word in _words(name):
        if not any(_is_same_word(word, other) for other in other_words):
            own_words.add(word)
    return own_words


def _is_same_word(first: str, second: str) -> bool:
    """Say whether two words are equal, or one is short for the other, as "auth" is for "authentication"."""
    shorter, longer = sorted([first, second], key=len)
    return first == second or (len(shorter) >= _SHORTEST_ABBREVIATION and longer.startswith(shorter))


def _words(text: str) -> list[str]:
    """List a text's words in lower case and without a plural's s, leaving out those such as "final" or "the"."""
    words = re.findall(r"[^\W_]+", text.casefold())
    return [word.removesuffix("s") for word in words if not _SAYS_NOTHING.fullmatch(word)]
