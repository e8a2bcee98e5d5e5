"""Passages: the pieces of items that the keyword and vector indexes point at."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from lorewell.core.types import Data, Filter, Header, Kind, Location, Passage
from lorewell.store.backends.expressions import among, listed
from lorewell.store.index.keywords import Keywords
from lorewell.store.index.postings import Terms
from lorewell.store.index.vectors import Vectors, embedded_text
from lorewell.store.schema import items, passages, turns
from lorewell.store.scope import Scope


@dataclass(frozen=True)
class IndexEntry:
    """A passage made ready for the indexes."""

    passage: Passage
    label: str
    """The title and headings, embedded along with the text."""
    terms: Terms


class Owner(NamedTuple):
    """The item that a passage belongs to."""

    key: int
    id: str
    kind: Kind
    created: str = ""
    speaker: str | None = None
    """None unless the item is a turn of a conversation."""


_HASHES = select(passages.c.hash, passages.c.key).where(passages.c.item_key == bindparam("item"))
_INSERT = insert(passages).returning(passages.c.key)
_WHOLE = select(passages).join(items).where(among(passages.c.key, listed("keys")))
_OWNERS = (
    select(passages.c.key, items.c.key, items.c.id, items.c.kind, items.c.created, turns.c.speaker)
    .select_from(passages.join(items).outerjoin(turns))
    .where(among(passages.c.key, listed("keys")))
)


class Passages:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db, self._keywords, self._vectors = scope, scope.db, Keywords(scope.db), Vectors(scope.db)

    def replace(self, item: Header, entries: Sequence[IndexEntry]) -> list[int]:
        """Give an item these passages, keeping the vectors of the unchanged ones. Returns the new ones' keys."""
        connection = self._db.writer
        spare: dict[str, list[int]] = defaultdict(list)
        for hash, key in connection.execute(_HASHES, {"item": item.key}).all():
            spare[hash].append(key)

        kept: list[Data] = []
        fresh: list[Data] = []
        terms: dict[int, Terms] = {}
        fresh_terms: list[Terms] = []
        for entry in entries:
            row = _row(item, entry)
            if same := spare.get(row["hash"]):
                kept.append(row | {"kept": same.pop(0)})
                terms[kept[-1]["kept"]] = entry.terms
            else:
                fresh.append(row)
                fresh_terms.append(entry.terms)

        if gone := [key for keys in spare.values() for key in keys]:
            self._keywords.remove(gone)
            self._vectors.remove(gone)
            connection.execute(delete(passages).where(among(passages.c.key, gone)))
        if kept:
            connection.execute(update(passages).where(passages.c.key == bindparam("kept")), kept)
            self._keywords.refresh(terms)
        keys = []
        if fresh:
            # Keys rise in the order of insertion, whatever order RETURNING lists them in.
            keys = sorted(connection.scalars(_INSERT, fresh))
            self._keywords.add(dict(zip(keys, fresh_terms, strict=True)))
        return keys

    def total(self) -> int:
        """How many passages the whole store holds."""
        return self._keywords.totals().passages

    def keys(self, where: Filter, limit: int) -> list[int]:
        query = select(passages.c.key).join(items).where(self._scope.matching(where)).limit(limit)
        with self._db.read() as connection:
            return list(connection.scalars(query).all())

    def within(self, where: Filter, limit: int) -> list[int] | None:
        """Keys that include all which pass the filter; None if they are more than the limit."""
        keys: list[int] | None = None
        if where.tags:  # these need only indexes, and not the rows of the items
            tagged = select(passages.c.key).where(*self._scope.tagged(passages.c.item_key, where, lazily=False))
            with self._db.read() as connection:
                keys = list(connection.scalars(tagged.limit(limit + 1)).all())
        if keys is None or (len(keys) > limit and replace(where, tags=()).selective):
            keys = self.keys(where, limit + 1)
        return keys if len(keys) <= limit else None

    def owners(self, keys: Collection[int], where: Filter) -> dict[int, Owner]:
        """The items of those passages that pass the filter."""
        with self._db.read() as connection:
            rows = connection.execute(self._scope.sifting(_OWNERS, where), {"keys": keys}).all()
        return {row[0]: Owner(*row[1:]) for row in rows}

    def load(self, keys: Collection[int]) -> dict[int, Passage]:
        with self._db.read() as connection:
            return {
                row.key: Passage(
                    row.text,
                    Location(row.start_line, row.end_line, row.heading, row.field, row.page, row.seconds),
                    tuple(row.names.split()),
                )
                for row in connection.execute(self._scope.sifting(_WHOLE), {"keys": keys})
            }


def _row(item: Header, entry: IndexEntry) -> Data:
    passage = entry.passage
    hash = hashlib.sha256(embedded_text(entry.label, passage.text).encode()).hexdigest()[:32]
    row = {"item_key": item.key, "hash": hash, "names": " ".join(passage.names), "label": entry.label}
    return vars(passage.location) | row | {"text": passage.text}
