"""The keyword index: each passage's terms, and each term's passages. It knows passages by key only.

Posting a passage rewrites a row for each of its terms. So the newest passages wait until there are enough to share
that work, and a search reads their terms directly.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from sqlalchemy import bindparam, delete, insert, select, update

from lorewell.core.errors import StoreError
from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among, listed
from lorewell.store.index.postings import BLOCK, Postings, Terms, encode, entry, merged
from lorewell.store.schema import keywords, postings, totals

_MOST_WAITING = 128

_TOTALS = select(totals)
_OF = select(keywords).where(among(keywords.c.passage_key, listed("keys")))
_AFTER = select(keywords).where(keywords.c.passage_key > bindparam("key")).order_by(keywords.c.passage_key)
_STORED = select(postings).where(among(postings.c.block, listed("blocks")), among(postings.c.term, listed("terms")))
_ROW = postings.c.block == bindparam("of_block"), postings.c.term == bindparam("of_term")
_GROW = update(totals).values(
    passages=totals.c.passages + bindparam("more_passages"), terms=totals.c.terms + bindparam("more_terms")
)

_remembered_shapes = lru_cache(4 * _MOST_WAITING)(Terms.shapes)


class Totals(NamedTuple):
    passages: int
    terms: int
    posted: int


class Keywords:
    def __init__(self, db: Database) -> None:
        self._db = db

    def totals(self) -> Totals:
        with self._db.read() as connection:
            if (row := connection.execute(_TOTALS).first()) is None:
                raise StoreError(f"The indexes of {self._db.name} are damaged. Run `lorewell doctor --repair`.")
        return Totals(*row)

    def of(self, keys: Collection[int]) -> dict[int, Terms]:
        with self._db.read() as connection:
            return {key: Terms(*rest) for key, *rest in connection.execute(_OF, {"keys": keys})}

    def postings(self, terms: Collection[str]) -> dict[str, Postings]:
        blocks: dict[str, list[tuple[int, bytes]]] = {term: [] for term in terms}
        with self._db.read() as connection:
            posted = self.totals().posted
            for number, term, data in connection.execute(
                _STORED, {"blocks": range(posted // BLOCK + 1), "terms": sorted(terms)}
            ).all():
                blocks[term].append((number, data))
            waiting = connection.execute(_AFTER, {"key": posted}).all()
        for found in blocks.values():
            found.sort()
        recent: dict[tuple[str, int], list[int]] = defaultdict(list)
        for key, markers, head, body in waiting:
            shapes = _remembered_shapes(Terms(markers, head, body))
            for term in shapes.keys() & blocks.keys():
                recent[term, key // BLOCK].append(entry(key, shapes[term]))
        for (term, number), entries in recent.items():
            blocks[term].append((number, encode(entries)))
        return {term: Postings.decode(found) for term, found in blocks.items()}

    def add(self, terms: Mapping[int, Terms]) -> None:
        """Take in new passages, whose keys are higher than any before."""
        self._db.writer.execute(insert(keywords), [{"passage_key": key, **t._asdict()} for key, t in terms.items()])
        self._db.writer.execute(_GROW, {"more_passages": len(terms), "more_terms": _length(terms)})

    def remove(self, keys: Collection[int]) -> None:
        self._exchange(self.of(keys), {})

    def refresh(self, terms: Mapping[int, Terms]) -> None:
        """Write the entries that differ from these, or are absent."""
        stored = self.of(terms)
        if new := {key: own for key, own in terms.items() if stored.get(key) != own}:
            self._exchange({key: stored[key] for key in new.keys() & stored.keys()}, new)

    def post(self, newest: int | None = None) -> None:
        """Post the waiting passages. Given the newest one's key, only if there are enough of them."""
        posted, connection = self.totals().posted, self._db.writer
        if newest is not None and newest - posted < _MOST_WAITING:
            return
        while rows := connection.execute(_AFTER.limit(BLOCK), {"key": posted}).all():
            self._repost({}, {key: Terms(*rest) for key, *rest in rows})
            posted = rows[-1].passage_key
        connection.execute(update(totals).values(posted=posted))

    def _exchange(self, old: Mapping[int, Terms], new: Mapping[int, Terms]) -> None:
        connection, posted = self._db.writer, self.totals().posted
        connection.execute(delete(keywords).where(among(keywords.c.passage_key, old)))
        connection.execute(_GROW, {"more_passages": -len(old), "more_terms": -_length(old)})
        if new:
            self.add(new)
        self._repost(*({key: terms for key, terms in side.items() if key <= posted} for side in (old, new)))

    def _repost(self, old: Mapping[int, Terms], new: Mapping[int, Terms]) -> None:
        for number in {key // BLOCK for key in (*old, *new)}:
            dropped, added = np.zeros(BLOCK, bool), defaultdict[str, list[int]](list)
            for key in (key for key in old if key // BLOCK == number):
                dropped[key % BLOCK] = True
                added |= {term: [] for term in old[key].shapes()}
            for key in sorted(key for key in new if key // BLOCK == number):
                for term, shape in new[key].shapes().items():
                    added[term].append(entry(key, shape))
            rows = self._db.writer.execute(_STORED, {"blocks": [number], "terms": sorted(added)})
            stored = {term: data for _, term, data in rows}
            wanted = {
                term: merged(stored.get(term, b""), dropped, encode(entries))
                if old
                else stored.get(term, b"") + encode(entries)
                for term, entries in sorted(added.items())
            }
            self._write(number, stored, wanted)

    def _write(self, block: int, stored: Collection[str], wanted: Mapping[str, bytes]) -> None:
        connection = self._db.writer
        if rows := [
            {"block": block, "term": t, "entries": data} for t, data in wanted.items() if data and t not in stored
        ]:
            connection.execute(insert(postings), rows)
        if rows := [{"of_block": block, "of_term": t, "entries": wanted[t]} for t in stored if wanted[t]]:
            connection.execute(update(postings).where(*_ROW), rows)
        if rows := [{"of_block": block, "of_term": term} for term in stored if not wanted[term]]:
            connection.execute(delete(postings).where(*_ROW), rows)


def _length(terms: Mapping[int, Terms]) -> int:
    return sum(each.length for each in terms.values())
