"""A project's records in memory: which a new reference may be, and which citation keys are free."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import count, product
from string import ascii_lowercase

from lorewell.core.types import Item, fold
from lorewell.ingest.works import same_record, titles
from lorewell.ingest.works.listings import WorkListing
from lorewell.ingest.works.papers import Paper
from lorewell.store import Store
from lorewell.works.lookup import record_of
from lorewell.works.tag_keys import ARXIV, CITEKEY, DOI

UNSAVED = 0
"""Stands for the key of a record that is not saved yet."""

_PART_OR_VERSION = re.compile(r"@(?:[pP]\d+|V\{-?\d+\})$")
_LONGEST_STEM = 30


class Catalogue:
    """The records that a project had when this was made, and the keys that have been given out since."""

    def __init__(self, store: Store, project: str) -> None:
        self._store = store
        self._keys_by_mark: dict[str, list[int]] = defaultdict(list)
        self._owners: dict[str, int] = {}
        """For each citation key in use, without its case, the key of its record."""
        for row in store.papers.records(project, [CITEKEY, DOI, ARXIV]):
            for mark in [titles.squeezed(titles.plain_words(row.title)), *row.tags[DOI], *row.tags[ARXIV]]:
                self._keys_by_mark[mark].append(row.key)
            if row.is_live:
                self._owners |= {fold(citekey): row.key for citekey in row.tags[CITEKEY]}

    def same_as(self, listing: WorkListing, passed_over: Collection[int]) -> Item | None:
        """Find the record that is a listing's work, leaving out those with some keys."""
        if not self._keys_by_mark:
            return None
        paper = Paper.of_record(listing.csl)
        candidate_keys = []
        if fold(listing.given_key) in self._owners:
            candidate_keys.append(self._owners[fold(listing.given_key)])
        for mark in filter(None, [paper.doi, paper.arxiv, titles.squeezed(paper.title)]):
            candidate_keys += self._keys_by_mark.get(mark, [])
        for key in dict.fromkeys(candidate_keys):
            record = None if key in passed_over else self._store.items.with_key(key)
            if record and same_record.are_one(paper, Paper.of_record(record_of(record) or {})):
                return record
        return None

    def release(self, citekey: str, record_key: int) -> None:
        """Make a key free, if this record has it."""
        if self._owners.get(fold(citekey)) == record_key:
            del self._owners[fold(citekey)]

    def claim(self, citekey: str, record_key: int) -> bool:
        """Take a citation key for a record, which may be `UNSAVED`, and say whether it could have it."""
        owner = self._owners.get(fold(citekey))
        is_its_own = owner == record_key and record_key != UNSAVED
        is_available = owner is None or is_its_own
        if not citekey or not is_available:
            return False
        self._owners[fold(citekey)] = record_key
        return True

    def make_key(self, listing: WorkListing, record_key: int) -> str:
        """Make up a citation key for a record, and claim it: the first free one of `smith2004`, `smith2004a` and so on.

        A key that the export gave serves as the stem.
        """
        stem = listing.given_key or _stem_for(Paper.of_record(listing.csl))
        return next(stem + ending for ending in _endings() if self.claim(stem + ending, record_key))


def ids_for(citekey: str, project: str) -> Iterator[str]:
    """Yield the ids that a record may have, the best first: `@KEY`, or in a project `@PROJECT/KEY`."""
    id = f"@{fold(project)}/{citekey}" if project else f"@{citekey}"
    if not _PART_OR_VERSION.search(id):
        yield id
    for number in count(2):
        yield f"{id}~{number}"


def _stem_for(paper: Paper) -> str:
    """Make a key of the first author's surname, or else of the title's longest early word, and the year."""
    name = paper.first_surname or max(paper.title.split()[:3], key=len, default="work")
    return f"{name[:_LONGEST_STEM]}{paper.year or ''}"


def _endings() -> Iterator[str]:
    """Yield nothing, then a to z, then aa and so on."""
    for length in count():
        yield from map("".join, product(ascii_lowercase, repeat=length))
