"""Finding a phrase where the keyword index cannot: across a page break, two passages or a line-end hyphen."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

import numpy as np

from lorewell.core.types import Filter, Item
from lorewell.index import terms
from lorewell.store import Store
from lorewell.store.index.postings import Keys

_EDITED_WORD = re.compile(r"(?<!\w)\w*\[[^\[\]]*\]\w*")
_MOST_WORDS = 24
_LONGEST_BROKEN_WORD = 30  # letters
_SHORTEST_HALF = 2  # letters
_MOST_PASSAGES_SPANNED = 5
_MOST_PASSAGES_TRIED = 20_000
_OPENING = 20  # characters


@dataclass(kw_only=True)
class PhrasePlaces:
    """What was found of a phrase."""

    passage_keys: list[int] = field(default_factory=list)
    """The passages in which it starts."""
    is_complete: bool = True
    """False if some text that may have it was not read."""


def find_broken(store: Store, where: Filter, phrase: str, known_items: Collection[int], budget: int) -> PhrasePlaces:
    """Read the items that have all of a phrase's words near each other, up to `budget` characters of them.

    Those whose keys are `known_items` are passed over.
    """
    keys_by_word = sorted(_passages_by_word(store, phrase), key=len)
    if not keys_by_word:
        return PhrasePlaces(is_complete=False)
    rarest = keys_by_word[0]
    found = PhrasePlaces(is_complete=len(rarest) <= _MOST_PASSAGES_TRIED)
    owners = store.passages.owners(rarest[:_MOST_PASSAGES_TRIED].tolist(), where)
    texts = {(owner.key, owner.variant) for owner in owners.values() if owner.key not in known_items}
    passage_lists = store.profiles.passage_lists({key for key, _ in texts})

    for text in sorted(texts, reverse=True):
        if text not in passage_lists:  # it waits to be indexed again
            found.is_complete = False
            continue
        passage_keys = np.asarray(passage_lists[text].keys)
        item = store.items.with_key(text[0]) if _has_all_nearby(passage_keys, keys_by_word) else None
        if item is None:
            continue
        if budget <= 0:
            found.is_complete = False
            break
        budget -= len(item.content)
        found.passage_keys += _passages_with(store, item, passage_keys.tolist(), phrase)
    return found


def _passages_by_word(store: Store, phrase: str) -> list[Keys]:
    """For each word of a phrase, give the sorted keys of the passages that may have it, whole or broken."""
    words = terms.words(_EDITED_WORD.sub(" ", phrase))[:_MOST_WORDS]
    spellings = list(_spellings(words))
    postings = store.keywords.postings({term for of_word in spellings for run in of_word for term in run})

    keys_by_word = []
    for of_word in spellings:
        rarest_of_each = [min((postings[term].keys for term in run), key=len) for run in of_word]
        keys_by_word.append(np.unique(np.concatenate(rarest_of_each)))
    return keys_by_word


def _spellings(words: list[str]) -> Iterator[list[list[str]]]:
    """For each word that says something, yield the runs of terms under which the index may have it."""
    telling = [place for place, word in enumerate(words) if terms.cut(word).asked] or list(range(len(words)))
    for place in telling:
        word = words[place]
        if terms.is_unspaced(word):  # a line may end after any character
            yield from ([[character]] for character in word[:_MOST_WORDS])
            continue
        forms = [word, "".join(words[max(place - 1, 0) : place + 1]), "".join(words[place : place + 2])]
        if len(word) <= _LONGEST_BROKEN_WORD:
            forms += [f"{word[:cut]} {word[cut:]}" for cut in range(_SHORTEST_HALF, len(word) - _SHORTEST_HALF + 1)]
        runs = [run for run in map(terms.sequence, forms) if run]
        if runs:
            yield runs


def _has_all_nearby(passage_keys: Keys, keys_by_word: list[Keys]) -> bool:
    """Say whether a few passages in a row, of those of one text, have every word between them."""
    window = np.ones(_MOST_PASSAGES_SPANNED)
    has_all = np.ones(len(passage_keys) + _MOST_PASSAGES_SPANNED - 1, dtype=bool)
    for keys in keys_by_word:
        places = np.minimum(np.searchsorted(keys, passage_keys), len(keys) - 1)
        has_all &= np.convolve(keys[places] == passage_keys, window) > 0
        if not has_all.any():
            return False
    return True


def _passages_with(store: Store, item: Item, passage_keys: list[int], phrase: str) -> list[int]:
    """List the passages of an item in which a phrase starts."""
    from lorewell.text.quotations import QuotableText  # most searches do not need it

    places = QuotableText(item.content, item.content_type).find(phrase)
    if not places:
        return []
    passages = {
        key: each for key, each in store.passages.load(passage_keys).items() if each.location.field == "content"
    }
    found = []
    line = 1
    counted = 0
    for place in places:
        line += item.content.count("\n", counted, place.start)
        counted = place.start
        keys = [key for key, each in passages.items() if each.location.start_line <= line <= each.location.end_line]
        opening = item.content[place.start : min(place.start + _OPENING, place.end)].partition("\n")[0]
        with_opening = [key for key in keys if opening in passages[key].text]  # a long line is several passages
        found += with_opening or keys or list(passages)[:1]
    return found
