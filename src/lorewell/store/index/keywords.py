"""The keyword index: each passage's terms, and each term's passages, its postings. It knows passages by key only.

Posting a passage rewrites a row for each of its terms. So the newest passages wait until there are enough to share
that work, and a search reads their terms directly.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Row, and_, bindparam, delete, insert, select, update

from lorewell.core.errors import StoreError
from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among, listed
from lorewell.store.index.postings import (
    BLOCK,
    Postings,
    Terms,
    encode_entries,
    entries_by_term,
    merge_entries,
    pack_entry,
)
from lorewell.store.schema import keywords, passages, postings, totals

_MOST_WAITING = 128

_TOTALS = select(totals)
_TERMS = select(keywords.c.passage_key, keywords.c.markers, keywords.c.head, keywords.c.body)
_TERMS_OF = _TERMS.where(among(keywords.c.passage_key, listed("keys")))
_TERMS_AFTER = _TERMS.where(keywords.c.passage_key > bindparam("key")).order_by(keywords.c.passage_key)
_POSTINGS_OF = select(postings).where(
    among(postings.c.block, listed("blocks")), among(postings.c.term, listed("terms"))
)
_IS_POSTINGS_ROW = and_(postings.c.block == bindparam("of_block"), postings.c.term == bindparam("of_term"))
_INSERT_POSTINGS = insert(postings)
_UPDATE_POSTINGS = update(postings).where(_IS_POSTINGS_ROW)
_DELETE_POSTINGS = delete(postings).where(_IS_POSTINGS_ROW)
_ITEM_OF_PASSAGE = select(passages.c.item_key).where(passages.c.key == bindparam("passage")).scalar_subquery()
_INSERT = insert(keywords).values(passage_key=bindparam("passage"), item_key=_ITEM_OF_PASSAGE).inline()
_ADD_TO_TOTALS = update(totals).values(
    passages=totals.c.passages + bindparam("more_passages"), terms=totals.c.terms + bindparam("more_terms")
)

# Every search reads the waiting passages, so their terms are counted only once.
_cached_shapes = lru_cache(4 * _MOST_WAITING)(Terms.shapes)


class Totals(NamedTuple):
    """The size of the keyword index."""

    passages: int
    terms: int
    """The sum of the passages' lengths."""
    posted: int
    """The last passage key that the postings cover. Later passages are waiting."""


class Keywords:
    """The keyword index of the whole store. Those who read it must leave out what their caller may not see."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def totals(self) -> Totals:
        """Return the size of the index."""
        with self._db.read() as connection:
            row = connection.execute(_TOTALS).first()
            if row is None:
                raise StoreError(f"The indexes of {self._db.name} are damaged. Run `lorewell doctor --repair`.")
        return Totals(passages=row.passages, terms=row.terms, posted=row.posted)

    def of(self, keys: Collection[int]) -> dict[int, Terms]:
        """Return the terms of these passages, by key."""
        with self._db.read() as connection:
            return _terms_by_key(connection.execute(_TERMS_OF, {"keys": keys}))

    def postings(self, terms: Collection[str]) -> dict[str, Postings]:
        """Return, for each of these terms, the passages that have it, whether they are posted or still waiting."""
        with self._db.read() as connection:
            posted = self.totals().posted
            all_blocks = range(posted // BLOCK + 1)
            stored = connection.execute(_POSTINGS_OF, {"blocks": all_blocks, "terms": sorted(terms)}).all()
            waiting = _terms_by_key(connection.execute(_TERMS_AFTER, {"key": posted}).all())

        blocks_by_term: dict[str, list[tuple[int, bytes]]] = {term: [] for term in terms}
        for block, term, data in stored:
            blocks_by_term[term].append((block, data))
        for blocks in blocks_by_term.values():
            blocks.sort()
        for (term, block), entries in _waiting_entries(waiting, blocks_by_term.keys()).items():
            blocks_by_term[term].append((block, encode_entries(entries)))
        return {term: Postings.decode(blocks) for term, blocks in blocks_by_term.items()}

    def add(self, terms: Mapping[int, Terms]) -> None:
        """Store the terms of new passages, whose keys are higher than any before. They wait there for `post`."""
        rows = [
            {"passage": key, "markers": own.markers, "head": own.head, "body": own.body} for key, own in terms.items()
        ]
        self._db.run(_INSERT, rows)
        self._db.run(_ADD_TO_TOTALS, [{"more_passages": len(terms), "more_terms": _total_length(terms)}])

    def remove(self, keys: Collection[int]) -> None:
        """Take passages out of the index."""
        self._exchange(self.of(keys), {})

    def refresh(self, terms: Mapping[int, Terms]) -> None:
        """Give passages these terms, writing only those that differ from what is stored, or are absent."""
        stored = self.of(terms)
        new = {key: own for key, own in terms.items() if stored.get(key) != own}
        if new:
            old = {key: stored[key] for key in new if key in stored}
            self._exchange(old, new)

    def post(self, newest: int | None = None) -> None:
        """Add the waiting passages to the postings. Given the newest one's key, only if there are enough of them."""
        posted = self.totals().posted
        connection = self._db.writer
        if newest is not None and newest - posted < _MOST_WAITING:
            return
        while rows := connection.execute(_TERMS_AFTER.limit(BLOCK), {"key": posted}).all():
            self._update_postings({}, _terms_by_key(rows))
            posted = rows[-1].passage_key
        connection.execute(update(totals).values(posted=posted))

    def _exchange(self, old: Mapping[int, Terms], new: Mapping[int, Terms]) -> None:
        """Remove the `old` terms of some passages and store the `new`, in the postings too for those already posted."""
        connection = self._db.writer
        posted = self.totals().posted
        connection.execute(delete(keywords).where(among(keywords.c.passage_key, old)))
        connection.execute(_ADD_TO_TOTALS, {"more_passages": -len(old), "more_terms": -_total_length(old)})
        if new:
            self.add(new)
        self._update_postings(_up_to(old, posted), _up_to(new, posted))

    def _update_postings(self, old: Mapping[int, Terms], new: Mapping[int, Terms]) -> None:
        """Take the `old` passages out of the postings and put the `new` ones in, a block at a time.

        With no old ones, the new ones are taken to come after all that are posted, and are only appended.
        """
        for block in {key // BLOCK for key in (*old, *new)}:
            self._update_block(block, _in_block(old, block), _in_block(new, block), only_append=not old)

    def _update_block(
        self, block: int, old: Mapping[int, Terms], new: Mapping[int, Terms], *, only_append: bool
    ) -> None:
        """Rewrite one block's postings for each term that its `old` or its `new` passages have."""
        dropped = np.zeros(BLOCK, bool)
        affected_terms: set[str] = set()
        for key, terms in old.items():
            dropped[key % BLOCK] = True
            affected_terms.update(terms.shapes())
        added = entries_by_term(new)
        sorted_terms = sorted(affected_terms.union(added))

        rows = self._db.writer.execute(_POSTINGS_OF, {"blocks": [block], "terms": sorted_terms})
        stored = {term: data for _, term, data in rows}
        wanted = {}
        for term in sorted_terms:
            stored_data = stored.get(term, b"")
            added_data = added.get(term, b"")
            if only_append:
                wanted[term] = stored_data + added_data
            else:
                wanted[term] = merge_entries(stored_data, dropped, added_data)
        self._write_block(block, stored.keys(), wanted)

    def _write_block(self, block: int, stored_terms: Collection[str], wanted: Mapping[str, bytes]) -> None:
        """Insert, update or delete the block's row for each term, so that it has the wanted entries."""
        inserts = []
        for term, data in wanted.items():
            if data and term not in stored_terms:
                inserts.append({"block": block, "term": term, "entries": data})
        updates = []
        deletes = []
        for term in stored_terms:
            if wanted[term]:
                updates.append({"of_block": block, "of_term": term, "entries": wanted[term]})
            else:
                deletes.append({"of_block": block, "of_term": term})

        self._db.run(_INSERT_POSTINGS, inserts)
        self._db.run(_UPDATE_POSTINGS, updates)
        self._db.run(_DELETE_POSTINGS, deletes)


def _terms_by_key(rows: Iterable[Row[*tuple[Any, ...]]]) -> dict[int, Terms]:
    """Read whole rows of the table `keywords`."""
    return {key: Terms(markers=markers, head=head, body=body) for key, markers, head, body in rows}


def _waiting_entries(waiting: Mapping[int, Terms], wanted: Collection[str]) -> dict[tuple[str, int], list[int]]:
    """Return, by term and block, the entries that the waiting passages will have for the wanted terms once posted."""
    entries = defaultdict(list)
    for key, terms in waiting.items():
        shapes = _cached_shapes(terms)
        for term in shapes.keys() & wanted:
            entries[term, key // BLOCK].append(pack_entry(key, shapes[term]))
    return entries


def _up_to(passages: Mapping[int, Terms], last_key: int) -> dict[int, Terms]:
    return {key: terms for key, terms in passages.items() if key <= last_key}


def _in_block(passages: Mapping[int, Terms], block: int) -> dict[int, Terms]:
    return {key: terms for key, terms in passages.items() if key // BLOCK == block}


def _total_length(passages: Mapping[int, Terms]) -> int:
    return sum(terms.length for terms in passages.values())
