"""Whether the indexes agree with what they index, over the whole store; and emptying them, to be built again."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, delete, func, insert, select

from lorewell.core.types import State
from lorewell.store.backends.counting import count_rows
from lorewell.store.backends.database import Database
from lorewell.store.index.keywords import Totals
from lorewell.store.index.languages import StemmedLanguages, mark_of, marks_in
from lorewell.store.index.postings import ENTRY, Terms
from lorewell.store.index.vectors import Vectors
from lorewell.store.schema import (
    items,
    keywords,
    languages,
    passages,
    postings,
    profiles,
    spaces,
    tags,
    totals,
    turns,
    vectors,
)
from lorewell.store.scope import starts_with

_ROWS_AT_ONCE = 1000
_ABSENT_TOTALS = Totals(passages=-1, terms=0, posted=0)
"""What stands for a lost row of totals. No store has -1 passages, so it is always found wrong."""


class _Fault(NamedTuple):
    """One kind of damage, and how many cases of it there are. That may be 0."""

    cases: int
    description: str


class Integrity:
    """Checks and clears the indexes of the whole store, whoever the caller is."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def problems(self) -> list[str]:
        """Describe each way in which the indexes are wrong, such as "3 vectors have no passage"."""
        with self._db.read():
            faults = [*self._item_faults(), *self._keyword_faults(), *self._posting_faults(), *self._vector_faults()]
        return [f"{fault.cases:,} {fault.description}" for fault in faults if fault.cases]

    def clear(self) -> None:
        """Empty the indexes. Passages and vectors are costly to make again, so only orphans among them are deleted."""
        connection = self._db.writer
        if self._db.is_file:
            connection.exec_driver_sql("REINDEX")
        for table in (keywords, postings, totals, profiles, languages, turns):
            connection.execute(delete(table))
        connection.execute(insert(totals).values(passages=0, terms=0, posted=0))
        connection.execute(delete(passages).where(_is_absent_from(passages.c.item_key, items.c.key)))
        connection.execute(delete(vectors).where(_is_absent_from(vectors.c.passage_key, passages.c.key)))

    def item_keys(self) -> list[int]:
        """Return the key of every item in the store, in order."""
        with self._db.read() as connection:
            return list(connection.scalars(select(items.c.key).order_by(items.c.key)))

    def _item_faults(self) -> Iterator[_Fault]:
        """Count the items that ought to have a passage, a profile or a place in a thread, and do not."""
        needs_passage = [items.c.state != State.STUB, items.c.parent_key.is_(None), items.c.summary != ""]
        unindexed = count_rows(self._db, items, *needs_passage, _is_absent_from(items.c.key, passages.c.item_key))
        yield _Fault(cases=unindexed, description="items have no passage")

        has_passages = items.c.key.in_(select(passages.c.item_key))
        unprofiled = count_rows(self._db, items, has_passages, _is_absent_from(items.c.key, profiles.c.item_key))
        yield _Fault(cases=unprofiled, description="items have no profile")

        has_thread = items.c.key.in_(select(tags.c.item_key).where(tags.c.key == "thread"))
        is_hidden = starts_with(items.c.id, ".")
        unplaced = count_rows(self._db, items, has_thread, ~is_hidden, _is_absent_from(items.c.key, turns.c.item_key))
        yield _Fault(cases=unplaced, description="turns are not in their thread")

    def _keyword_faults(self) -> Iterator[_Fault]:
        """Count the passages without a row of terms, and such rows without a passage."""
        unindexed = count_rows(self._db, passages, _is_absent_from(passages.c.key, keywords.c.passage_key))
        yield _Fault(cases=unindexed, description="passages are not in the keyword index")
        orphans = count_rows(self._db, keywords, _is_absent_from(keywords.c.passage_key, passages.c.key))
        yield _Fault(cases=orphans, description="keyword entries have no passage")

    def _posting_faults(self) -> Iterator[_Fault]:
        """Count the passages' terms again, and compare the result with the totals, postings and languages."""
        passage_count = 0
        term_count = 0
        expected_entries = 0
        marks: set[str] = set()
        with self._db.read() as connection:
            totals_row = connection.execute(select(totals)).mappings().first()
            stored = Totals(**totals_row) if totals_row else _ABSENT_TOTALS
            posting_bytes = connection.scalar(select(func.sum(func.length(postings.c.entries)))) or 0
            all_terms = select(keywords.c.passage_key, keywords.c.markers, keywords.c.head, keywords.c.body)
            for key, markers, head, body in connection.execute(all_terms.execution_options(yield_per=_ROWS_AT_ONCE)):
                passage_count += 1
                marks |= marks_in(markers)
                term_count += Terms(markers=markers, head=head, body=body).length
                if key <= stored.posted:
                    distinct_terms = set(f"{markers} {head} {body}".split())
                    expected_entries += len(distinct_terms)

        stored_entries = int(posting_bytes) // ENTRY.itemsize
        yield _Fault(cases=abs(stored_entries - expected_entries), description="postings are missing or astray")
        are_right = [stored.passages == passage_count, stored.terms == term_count]
        yield _Fault(cases=are_right.count(False), description="totals are wrong")
        listed = {mark_of(language) for language in StemmedLanguages(self._db).names()}
        yield _Fault(cases=len(marks - listed), description="languages are not listed")

    def _vector_faults(self) -> Iterator[_Fault]:
        """Count the vectors without a passage, the spaces whose size is wrong, and the errors in each shortlist."""
        orphans = count_rows(self._db, vectors, _is_absent_from(vectors.c.passage_key, passages.c.key))
        yield _Fault(cases=orphans, description="vectors have no passage")

        true_size = select(func.count()).where(vectors.c.space_key == spaces.c.key).scalar_subquery()
        miscounted = count_rows(self._db, spaces, spaces.c.size != true_size)
        yield _Fault(cases=miscounted, description="models have the wrong count of vectors")

        index = Vectors(self._db)
        for space in index.spaces():
            in_only_one = np.setxor1d(index.keys(space), index.shortlisted(space))
            yield _Fault(cases=len(in_only_one), description="vectors cannot be shortlisted")


def _is_absent_from(column: ColumnElement[int], other: ColumnElement[int]) -> ColumnElement[bool]:
    """Return the condition that a column's value is in no row of another table's column."""
    return ~select(1).where(other == column).exists()
