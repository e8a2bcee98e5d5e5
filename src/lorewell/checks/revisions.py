"""Telling a revision of a document from another one on its subject, or from its template."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from lorewell import overlap

_SAME_TITLE, _OTHER_TITLE, _SAME_TEXT = 0.3, 0.5, 0.97
_SAYS_NOTHING = re.compile(
    r"v\d+|new|old|final|draft|copy|revised|revision|updated?|latest|docs?|guide|notes?|md|an?|the|of|for|and|to|in|on"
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
    def subject(self) -> set[str]:
        return set(_words(f"{self.title} {self.filename}"))

    def has_own_subject(self, other: "Text") -> bool:
        """Whether it is named for something that the other's text leaves out, or only touches on."""
        named = self.subject - other.subject
        if any(self.uses[word] and other.uses[word] <= self.uses[word] / 2 for word in named):
            return True
        return bool(named) and not any(other.uses[word] > 1 for word in named)  # else its name fits the other too


def shared(new: Text, old: Text, others: Sequence[Text] = ()) -> float:
    """How much wording the two share, leaving out what others have too, as that is a template's."""
    boilerplate = set[tuple[str, ...]]().union(*(other.shingles for other in others)) & new.shingles & old.shingles
    return overlap.jaccard(new.shingles - boilerplate, old.shingles - boilerplate)


def revises(new: Text, old: Text, others: Sequence[Text]) -> bool:
    """Two documents from one template may share most of their words, but each is named for its own subject."""
    if new.shingles and len(new.shingles & old.shingles) >= _SAME_TEXT * len(old.shingles) > 0:
        return shared(new, old) >= _SAME_TITLE and (old.shingles <= new.shingles or not _differ(new, old))
    needed = _SAME_TITLE if set(_words(new.title)) == set(_words(old.title)) else _OTHER_TITLE
    return not _differ(new, old) and shared(new, old, others) >= needed


def _differ(new: Text, old: Text) -> bool:
    return new.has_own_subject(old) and old.has_own_subject(new)


def _words(text: str) -> list[str]:
    return [
        word.removesuffix("s") for word in re.findall(r"[^\W_]+", text.casefold()) if not _SAYS_NOTHING.fullmatch(word)
    ]
