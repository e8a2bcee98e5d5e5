"""Selecting works, for a list, an export or a comparison.

A work is a record, or else a PDF or an item with a DOI or an arXiv id that is no version of another item.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import unquote

from lorewell.core.types import Filter, SortField, TimeRange
from lorewell.registry import Context
from lorewell.search.sorting import read_at, sorted_rows
from lorewell.search.sources import SourceChoice, chosen_filter
from lorewell.store import Store
from lorewell.store.works import ItemRow
from lorewell.text import formats
from lorewell.text.plain_names import plain
from lorewell.works.tag_keys import ARXIV, AUTHOR, CITEKEY, DOI, SURNAME, VENUE, VERSION_OF, YEAR

_TYPES_OF_WORKS = (formats.REFERENCE, formats.PDF)
_TAGS_OF_WORKS = (DOI, ARXIV)
_OWN_TAGS = (YEAR, VENUE, SURNAME)
"""A work is listed by its own values for these, and not by those of a version, such as its preprint's year."""


def select_works(
    context: Context,
    choice: SourceChoice,
    *,
    query: str = "",
    project: str | None = None,
    sort: SortField = "author",
    descending: bool | None = None,
) -> list[ItemRow]:
    """List the items that stand for the chosen works, in order. A work is chosen if any of its versions is.

    Each word of `query` must start a word of the title, an author, the year or the key. In a row, `accessed` is when
    any version was last read.
    """
    store = context.store
    with store.snapshot():
        where = chosen_filter(context, choice, project)
        works_by_version = store.works.targets(VERSION_OF)
        rows = _works_among(store, replace(where, times=()), works_by_version)
        if sort == "read" or where.times:
            rows = with_reading_of_versions(store, rows, works_by_version)
        for time_range in where.times:
            rows = [row for row in rows if _is_in_range(row, time_range)]
        if query.strip():
            rows = _with_words(store, rows, query)
        return sorted_rows(store, rows, sort, descending)


def versions_by_work(
    store: Store, works: Iterable[ItemRow], works_by_version: dict[int, int]
) -> dict[int, list[ItemRow]]:
    """List the live versions of each of some works, oldest first. `works_by_version` maps keys to keys."""
    wanted = {work.key for work in works}
    keys = [version for version, work in works_by_version.items() if work in wanted]
    versions = defaultdict(list)
    for row in sorted(store.works.rows_by_key(keys)):
        versions[works_by_version[row.key]].append(row)
    return versions


def with_reading_of_versions(store: Store, works: list[ItemRow], works_by_version: dict[int, int]) -> list[ItemRow]:
    """Let each work count as read when any of its versions last was."""
    versions = versions_by_work(store, works, works_by_version)
    rows = []
    for work in works:
        latest = max(read_at(row) or "" for row in [work, *versions.get(work.key, [])])
        rows.append(work._replace(accessed=latest) if latest else work)
    return rows


def _works_among(store: Store, where: Filter, works_by_version: dict[int, int]) -> list[ItemRow]:
    """List the works of which the item that stands for it, or a version, passes a filter."""
    passing = store.works.rows_of_types(where, _TYPES_OF_WORKS, (*_TAGS_OF_WORKS, VERSION_OF))
    works = {row.key: row for row in passing if row.key not in works_by_version}
    by_version = {works_by_version[row.key] for row in passing if row.key in works_by_version} - works.keys()
    if by_version:
        own_conditions = Filter(
            ids=tuple(row.id for row in store.works.rows_by_key(by_version)),
            tags=tuple((key, value) for key, value in where.tags if key in _OWN_TAGS),
            tag_choices=tuple(choice for choice in where.tag_choices if choice.key in _OWN_TAGS),
        )
        works |= {row.key: row for row in store.works.rows(own_conditions)}
    return [_with_title(row) for row in works.values() if row.content_type != formats.HIGHLIGHT]


def _with_title(row: ItemRow) -> ItemRow:
    """Give a paper that has no title the name of its file."""
    if row.title:
        return row
    return row._replace(title=unquote(PurePosixPath(row.id).name))


def _is_in_range(row: ItemRow, time_range: TimeRange) -> bool:
    moment = row.created if time_range.event == "added" else read_at(row)
    return time_range.includes(moment)


def _with_words(store: Store, rows: list[ItemRow], query: str) -> list[ItemRow]:
    """Keep the works in whose title, authors, year or key each word of a query starts a word."""
    texts = {row.key: [row.title] for row in rows}
    for tag_key in (CITEKEY, AUTHOR, YEAR):
        for key, values in store.tag_values.of_items(tag_key, texts).items():
            texts[key] += values
    # Where words are not spaced, one may start anywhere.
    starts = [f" {word}" if word.isascii() else word for word in plain(query).split()]
    found = []
    for row in rows:
        words = " " + " ".join(map(plain, texts[row.key]))
        if all(start in words for start in starts):
            found.append(row)
    return found
