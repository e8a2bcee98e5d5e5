"""Whether the indexes agree with what they index, over the whole store; and emptying them, to be built again."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sqlalchemy import delete, func, insert, select

from lorewell.core.types import State
from lorewell.store.backends.database import Database
from lorewell.store.index.postings import ENTRY, Terms
from lorewell.store.index.vectors import Vectors
from lorewell.store.schema import items, keywords, passages, postings, spaces, tags, totals, turns, vectors
from lorewell.store.scope import starts_with


class Integrity:
    def __init__(self, db: Database) -> None:
        self._db = db

    def problems(self) -> list[str]:
        with self._db.read():
            counts = [*self._of_items(), *self._of_keywords(), *self._of_vectors()]
        return [f"{count:,} {problem}" for problem, count in counts if count]

    def clear(self) -> None:
        """Empty all but the passages and their vectors, which are costly to make again."""
        connection = self._db.writer
        if self._db.is_file:
            connection.exec_driver_sql("REINDEX")
        for table in (keywords, postings, totals, turns):
            connection.execute(delete(table))
        connection.execute(insert(totals).values(passages=0, terms=0, posted=0))
        connection.execute(delete(passages).where(_lacks(passages.c.item_key, items.c.key)))
        connection.execute(delete(vectors).where(_lacks(vectors.c.passage_key, passages.c.key)))

    def item_keys(self) -> list[int]:
        with self._db.read() as connection:
            return list(connection.scalars(select(items.c.key).order_by(items.c.key)))

    def _of_items(self) -> Iterator[tuple[str, int]]:
        whole = items.c.state != State.STUB, items.c.parent_key.is_(None), items.c.summary != ""
        yield "items have no passage", self._count(items, *whole, _lacks(items.c.key, passages.c.item_key))
        in_thread = (
            items.c.key.in_(select(tags.c.item_key).where(tags.c.key == "thread")),
            ~starts_with(items.c.id, "."),
        )
        yield "turns are not in their thread", self._count(items, *in_thread, _lacks(items.c.key, turns.c.item_key))

    def _of_keywords(self) -> Iterator[tuple[str, int]]:
        yield (
            "passages are not in the keyword index",
            self._count(passages, _lacks(passages.c.key, keywords.c.passage_key)),
        )
        yield "keyword entries have no passage", self._count(keywords, _lacks(keywords.c.passage_key, passages.c.key))
        with self._db.read() as connection:
            size, length, posted = connection.execute(select(totals)).first() or (-1, 0, 0)
            entries = int(connection.scalar(select(func.sum(func.length(postings.c.entries)))) or 0) // ENTRY.itemsize
            for key, *texts in connection.execute(select(keywords).execution_options(yield_per=1000)):
                size, length = size - 1, length - Terms(*texts).length
                entries -= len(set(" ".join(texts).split())) * (key <= posted)
        yield "postings are missing or astray", abs(entries)
        yield "totals are wrong", bool(size) + bool(length)

    def _of_vectors(self) -> Iterator[tuple[str, int]]:
        yield "vectors have no passage", self._count(vectors, _lacks(vectors.c.passage_key, passages.c.key))
        stored = select(func.count()).where(vectors.c.space_key == spaces.c.key).scalar_subquery()
        yield "models have the wrong count of vectors", self._count(spaces, spaces.c.size != stored)
        for space in (index := Vectors(self._db)).spaces():
            yield "vectors cannot be shortlisted", len(np.setxor1d(index.keys(space), index.shortlisted(space)))

    def _count(self, source: Any, *conditions: Any) -> int:
        with self._db.read() as connection:
            return connection.execute(select(func.count()).select_from(source).where(*conditions)).scalar_one()


def _lacks(column: Any, other: Any) -> Any:
    return ~select(1).where(other == column).exists()
