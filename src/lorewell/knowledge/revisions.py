"""Telling a revision of a document from another one on its subject, or from its template."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lorewell.text import overlap

_SAME_TITLE, _OTHER_NAME, _KEPT = 0.3, 0.5, 0.97
_SAYS_NOTHING = re.compile(
    r"new|old|final|draft|copy|revised|revision|updated?|latest|docs?|guide|notes?|md|an?|the|of|for|and|to|in|on"
)


@dataclass(frozen=True)
class Text:
    title: str
    filename: str
    content: str

    @cached_property
    def body(self) -> str:
        return re.sub(r"\A\s*# .*", "", self.content)

    @cached_property
    def shingles(self) -> set[tuple[str, ...]]:
        return overlap.shingles(self.body)

    @cached_property
    def uses(self) -> Counter[str]:
        return Counter(_words(self.body))

    @cached_property
    def numbers(self) -> set[str]:
        """The dates and releases in its name."""
        return set(re.findall(r"(?<![\w.])\d+(?:[.-]\d+)*|(?<=v)\d+(?:\.\d+)+", f"{self.title} {self.filename}"))

    def is_about_more(self, other: "Text") -> bool:
        """Whether its name and its text have a subject that the other's text lacks, or only touches on."""
        named = _apart(f"{self.title} {self.filename}", f"{other.title} {other.filename}")
        return any(self.uses[word] and other.uses[word] <= self.uses[word] / 2 for word in named)

    def has_own_title(self, other: "Text") -> bool:
        words = {word for word in _apart(self.title, other.title) if not re.fullmatch(r"v\d+", word)}
        return bool(words) and not any(other.uses[word] > 1 for word in words)  # or its title fits the other too


def shared(new: Text, old: Text, others: Sequence[Text] = ()) -> float:
    """How much wording the two share, leaving out what others have too, as that is a template's."""
    boilerplate = set[tuple[str, ...]]().union(*(other.shingles for other in others)) & new.shingles & old.shingles
    return overlap.jaccard(new.shingles - boilerplate, old.shingles - boilerplate)


def revises(new: Text, old: Text, others: Sequence[Text]) -> bool:
    """Two documents from one template may share most of their words, but each is named for its own subject."""
    if (new.numbers and old.numbers and new.numbers != old.numbers) or not old.shingles:
        return False
    if len(new.shingles & old.shingles) >= _KEPT * len(old.shingles) and not old.is_about_more(new):
        return shared(new, old) >= _OTHER_NAME  # it only adds to the old one
    if new.is_about_more(old) or old.is_about_more(new) or (new.has_own_title(old) and old.has_own_title(new)):
        return False
    retitled = _apart(new.title, old.title) or _apart(old.title, new.title)
    return shared(new, old, others) >= (_OTHER_NAME if retitled else _SAME_TITLE)


def _apart(text: str, other: str) -> set[str]:
    """The words of one name that the other lacks. Auth is no different from authentication."""
    theirs = _words(other)
    return {
        word
        for word in _words(text)
        if not any(
            word == each or (min(len(word), len(each)) > 3 and word.startswith(each[: len(word)])) for each in theirs
        )
    }


def _words(text: str) -> list[str]:
    return [
        word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.casefold()) if not _SAYS_NOTHING.fullmatch(word)
    ]
