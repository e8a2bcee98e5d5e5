"""Works as they appear in a library's table, and the counts for its filter menu."""

from collections import Counter
from dataclasses import dataclass

from lorewell.core.types import Header, fold
from lorewell.search.sorting import read_at
from lorewell.search.work_selection import versions_by_work
from lorewell.store import Store
from lorewell.store.works import ItemRow
from lorewell.text import formats
from lorewell.works.lookup import reading_order
from lorewell.works.tag_keys import AUTHOR, CITEKEY, COLLECTION, SURNAME, VENUE, VERSION_OF, WORK_TYPE, YEAR


@dataclass(frozen=True, kw_only=True)
class ListedWork:
    """A work in a list."""

    id: str
    key: str | None
    """Its citation key; None for a paper that has no record."""
    title: str
    authors: list[str]
    surnames: list[str]
    year: int | None
    venue: str | None
    type: str | None
    collections: list[str]
    added: str
    read: str | None
    """When it or one of its versions was last opened."""
    pdf: str | None
    """The id of its PDF."""


@dataclass(frozen=True, kw_only=True)
class ValueCount:
    """How many works have a value."""

    value: str
    count: int


@dataclass(frozen=True, kw_only=True)
class WorkFacets:
    """What the selected works can be filtered by, each in alphabetical order."""

    collections: list[ValueCount]
    """A collection's count includes the works of those inside it."""
    venues: list[ValueCount]
    years: list[ValueCount]
    types: list[ValueCount]


def listed_works(store: Store, rows: list[ItemRow]) -> list[ListedWork]:
    """Describe a page of works."""
    with store.snapshot():
        versions = versions_by_work(store, rows, store.works.targets(VERSION_OF))
        version_keys = [version.key for of_work in versions.values() for version in of_work]
        headers = store.items.by_key([*(row.key for row in rows), *version_keys])
    return [_listed(row, versions.get(row.key, []), headers) for row in rows if row.key in headers]


def facets_of(store: Store, rows: list[ItemRow]) -> WorkFacets:
    """Count some works by collection, venue, year and type."""
    keys = [row.key for row in rows]
    tag_values = store.tag_values
    collections = [_with_parents(paths) for paths in tag_values.of_items(COLLECTION, keys).values()]
    return WorkFacets(
        collections=_counted(collections),
        venues=_counted(list(tag_values.of_items(VENUE, keys).values())),
        years=_counted(list(tag_values.of_items(YEAR, keys).values())),
        types=_counted(list(tag_values.of_items(WORK_TYPE, keys).values())),
    )


def _listed(row: ItemRow, versions: list[ItemRow], headers: dict[int, Header]) -> ListedWork:
    work = headers[row.key]
    pdfs = [headers[each.key] for each in [row, *versions] if each.content_type == formats.PDF]
    year = _first(work, YEAR) or ""
    return ListedWork(
        id=row.id,
        key=_first(work, CITEKEY),
        title=row.title,
        authors=work.values(AUTHOR),
        surnames=work.values(SURNAME),
        year=int(year) if year.isdecimal() else None,
        venue=_first(work, VENUE),
        type=_first(work, WORK_TYPE),
        collections=work.values(COLLECTION),
        added=row.created,
        read=max(read_at(each) or "" for each in [row, *versions]) or None,
        pdf=min(pdfs, key=reading_order).id if pdfs else None,
    )


def _first(item: Header, key: str) -> str | None:
    return next(iter(item.values(key)), None)


def _with_parents(paths: list[str]) -> list[str]:
    """List some collections and those that they are inside."""
    found = []
    for path in paths:
        names = path.split("/")
        found += ["/".join(names[:end]) for end in range(1, len(names) + 1)]
    return found


def _counted(values_of_works: list[list[str]]) -> list[ValueCount]:
    """Count the works that have each value, whatever its case."""
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for values in values_of_works:
        by_folded = {fold(value): value for value in values}
        counts.update(by_folded.keys())
        for folded, value in by_folded.items():
            spellings.setdefault(folded, value)
    return [ValueCount(value=spellings[folded], count=counts[folded]) for folded in sorted(counts)]
