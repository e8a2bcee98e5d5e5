"""Passages: the pieces of items that the keyword and vector indexes point at."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, insert, select, update

from lorewell.store.database import among
from lorewell.store.keywords import Keywords, Terms
from lorewell.store.schema import counters, items, passages
from lorewell.store.scope import Scope
from lorewell.store.vectors import Vectors, embedded_text
from lorewell.types import Data, Filter, Header, Kind, Location, Passage


@dataclass(frozen=True)
class Entry:
    """A passage made ready for the indexes."""

    passage: Passage
    label: str
    """The title and headings, embedded along with the text."""
    terms: Terms


@dataclass(frozen=True)
class Owner:
    """The item that a passage belongs to."""

    key: int
    id: str
    kind: Kind


class Passages:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db, self._keywords, self._vectors = scope, scope.db, Keywords(scope.db), Vectors(scope.db)

    def replace(self, item: Header, entries: Sequence[Entry]) -> int:
        """Give an item these passages, keeping the vectors of the unchanged ones. Returns how many are new."""
        connection = self._db.writer
        spare: dict[str, list[int]] = defaultdict(list)
        for hash, key in connection.execute(
            select(passages.c.hash, passages.c.key).where(passages.c.item_key == item.key)
        ):
            spare[hash].append(key)

        kept: list[Data] = []
        fresh: list[Data] = []
        terms: dict[int, Terms] = {}
        fresh_terms: list[Terms] = []
        for entry in entries:
            row = _row(item, entry)
            if keys := spare.get(row["hash"]):
                kept.append(row | {"kept": keys.pop(0)})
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
        if fresh:
            # Keys rise in the order of insertion, whatever order RETURNING lists them in.
            keys = sorted(connection.scalars(insert(passages).returning(passages.c.key), fresh))
            self._keywords.add(dict(zip(keys, fresh_terms, strict=True)))
        if growth := len(fresh) - len(gone):
            total = update(counters).where(counters.c.name == "passages")
            connection.execute(total.values(value=counters.c.value + growth))
        return len(fresh)

    def total(self) -> int:
        """How many passages the whole store holds."""
        with self._db.read() as connection:
            return int(connection.execute(select(counters.c.value).where(counters.c.name == "passages")).scalar_one())

    def keys(self, where: Filter, limit: int) -> list[int]:
        query = select(passages.c.key).join(items).where(self._scope.matching(where)).limit(limit)
        with self._db.read() as connection:
            return list(connection.scalars(query))

    def owners(self, keys: Collection[int], where: Filter) -> dict[int, Owner]:
        """The items of those passages that pass the filter."""
        query = (
            select(passages.c.key, items.c.key, items.c.id, items.c.kind)
            .join(items)
            .where(among(passages.c.key, keys), self._scope.matching(where))
        )
        with self._db.read() as connection:
            return {key: Owner(*owner) for key, *owner in connection.execute(query)}

    def load(self, keys: Collection[int]) -> dict[int, Passage]:
        query = select(passages).join(items).where(among(passages.c.key, keys), self._scope.visible())
        with self._db.read() as connection:
            return {
                row.key: Passage(
                    row.text,
                    Location(row.start_line, row.end_line, row.heading, row.field, row.page, row.seconds),
                    tuple(row.names.split()),
                )
                for row in connection.execute(query)
            }


def _row(item: Header, entry: Entry) -> Data:
    passage = entry.passage
    hash = hashlib.sha256(embedded_text(entry.label, passage.text).encode()).hexdigest()[:32]
    row = {"item_key": item.key, "hash": hash, "names": " ".join(passage.names), "label": entry.label}
    return vars(passage.location) | row | {"text": passage.text}
