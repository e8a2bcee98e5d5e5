"""How closely one definition resembles another, by its code, its name and the definitions beside it."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from lorewell.evidence.regions import CitableText, own_name
from lorewell.evidence.tokens import SEPARATOR

LEAST_SHARED_WORDS = 0.5
"""Texts that share less than this part of their words have nothing to do with each other."""

_WORD = re.compile(r"\w+")
_WORD_OF_NAME = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+")


class CodeMatch(IntEnum):
    """How the code of two definitions compares, from worst to best."""

    NONE = 0
    SIMILAR = 1
    RENAMED = 2
    """The same, apart from their own names."""
    SAME = 3


class Resemblance(NamedTuple):
    """A comparison of two definitions. The greater of two is the closer."""

    match: CodeMatch
    score: float = 0
    """What decides between equal matches: their words, their names and their siblings."""
    likeness: float = 0
    """The part of their words that they have in common and in the same order."""


@dataclass(frozen=True, kw_only=True)
class CodeDefinition:
    """A named region, such as a function or a section, in the form in which it is compared."""

    name: str
    shape: str
    siblings: frozenset[str] = frozenset()
    """The own names of all that its class, or else its file, defines."""

    @cached_property
    def words(self) -> list[str]:
        """The words of its code, without its own name."""
        name = own_name(self.name)
        return [word for word in _WORD.findall(self.shape) if word != name]

    @cached_property
    def word_counts(self) -> Counter[str]:
        """How often it uses each of its words."""
        return Counter(self.words)


def definitions_in(source: CitableText) -> dict[str, CodeDefinition]:
    """Describe each named region of a text, by its name."""
    names_by_scope = defaultdict(set)
    for name in source.regions:
        scope, _, last = name.rpartition(".")
        names_by_scope[scope].add(last)
    siblings = {scope: frozenset(names) for scope, names in names_by_scope.items()}

    definitions = {}
    for name, region in source.regions.items():
        scope = name.rpartition(".")[0]
        definitions[name] = CodeDefinition(name=name, shape=source.shape(region), siblings=siblings[scope])
    return definitions


def compare(before: CodeDefinition, after: CodeDefinition) -> Resemblance:
    """Say how closely a definition resembles an earlier one."""
    likeness = 1.0
    if before.shape == after.shape and own_name(before.name) == own_name(after.name):
        match = CodeMatch.SAME
    elif not _share_enough_words(before, after):
        return Resemblance(CodeMatch.NONE)
    elif differ_only_in_name(before, after):
        match = CodeMatch.RENAMED
    else:
        match = CodeMatch.SIMILAR
        likeness = SequenceMatcher(None, before.words, after.words).ratio()
    score = 2 * likeness + name_likeness(before.name, after.name) + shared_siblings(before, after)
    return Resemblance(match=match, score=score, likeness=likeness)


def differ_only_in_name(before: CodeDefinition, after: CodeDefinition) -> bool:
    """Say whether two definitions have the same code, except that each may use its own name where the other does.

    So a recursive call can be renamed with its function, while a call of another `close` stays as it is.
    """
    names = (own_name(before.name), own_name(after.name))
    old_tokens = before.shape.split(SEPARATOR)
    new_tokens = after.shape.split(SEPARATOR)
    if names[0] == names[1] or len(old_tokens) != len(new_tokens):
        return False
    differences = {(old, new) for old, new in zip(old_tokens, new_tokens, strict=True) if old != new}
    return differences == {names}


def name_likeness(first: str, second: str) -> float:
    """Return the part of their words that two names share, however they are joined."""
    first_words = [word.casefold() for word in _WORD_OF_NAME.findall(first)]
    second_words = [word.casefold() for word in _WORD_OF_NAME.findall(second)]
    return SequenceMatcher(None, first_words, second_words).quick_ratio()


def shared_siblings(first: CodeDefinition, second: CodeDefinition) -> float:
    """Return the part of their siblings that two definitions have in common."""
    total = len(first.siblings) + len(second.siblings)
    return 2 * len(first.siblings & second.siblings) / max(total, 1)


def _share_enough_words(first: CodeDefinition, second: CodeDefinition) -> bool:
    """Say whether two definitions have enough words in common, in any order, to be worth comparing."""
    needed = LEAST_SHARED_WORDS * (len(first.words) + len(second.words)) / 2
    if min(len(first.words), len(second.words)) < needed:
        return False
    return (first.word_counts & second.word_counts).total() >= needed
