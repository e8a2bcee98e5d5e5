"""Sorting items as a library does: by author, year, title, venue, or when they were added or read."""

from collections.abc import Mapping, Sequence

from lorewell.core.types import Filter, Header, Order, SortField, time_read
from lorewell.store import Store
from lorewell.store.works import ItemRow
from lorewell.text.plain_names import plain, plain_title
from lorewell.works.tag_keys import HIGHLIGHT_OF, SURNAME, VENUE, VERSION_OF, YEAR

_NAMES = ("author", "title", "venue")
_TIMES = {"added": "created", "created": "created", "updated": "updated", "accessed": "accessed"}
_YEAR_WIDTH = 8


def sorted_rows(
    store: Store,
    rows: Sequence[ItemRow],
    field: SortField | Order,
    descending: bool | None = None,
    works: Mapping[int, int] | None = None,
) -> list[ItemRow]:
    """Sort some items. Left to itself, a name goes from A to Z, and a date from the latest.

    Those that lack the field come last either way. `works` maps a version's key to that of the item whose tags count.
    """
    if descending is None:
        descending = field not in _NAMES
    values = _sort_values(store, rows, field, works or {})
    by_id = sorted(rows, key=lambda row: row.id)
    with_value = [row for row in by_id if values[row.key]]
    without_value = [row for row in by_id if not values[row.key]]
    return sorted(with_value, key=lambda row: values[row.key], reverse=descending) + without_value


def sorted_page(
    store: Store, where: Filter, field: SortField | Order, *, descending: bool | None, limit: int, offset: int
) -> list[Header]:
    """List one page of the items that pass a filter. A work's versions and highlights are sorted with it."""
    with store.snapshot():
        works = store.works.targets(VERSION_OF)
        for highlight, source in store.works.targets(HIGHLIGHT_OF).items():
            works[highlight] = works.get(source, source)
        rows = sorted_rows(store, store.works.rows(where), field, descending, works)
        keys = [row.key for row in rows[offset : offset + limit]]
        headers = store.items.by_key(keys)
    return [headers[key] for key in keys]


def read_at(row: ItemRow) -> str | None:
    """Return when an item was last read; None if it never was."""
    return time_read(row.created, row.updated, row.accessed)


def _sort_values(store: Store, rows: Sequence[ItemRow], field: str, works: Mapping[int, int]) -> dict[int, str]:
    """Return, by item, the text that it is sorted by, which is empty if it lacks the field."""
    if field == "title":
        return {row.key: plain_title(row.title) for row in rows}
    if field in _TIMES:
        return {row.key: getattr(row, _TIMES[field]) for row in rows}
    if field == "read":
        return {row.key: read_at(row) or "" for row in rows}

    holders = {row.key: works.get(row.key, row.key) for row in rows}
    tag_key = {"author": SURNAME, "year": YEAR, "venue": VENUE}[field]
    tags = store.tag_values.of_items(tag_key, set(holders.values()))
    return {key: _sort_value(field, tags.get(holder, [])) for key, holder in holders.items()}


def _sort_value(field: str, values: list[str]) -> str:
    if not values:
        return ""
    if field == "author":
        return "\t".join(map(plain, values))
    if field == "venue":
        return plain_title(values[0])
    return values[0].zfill(_YEAR_WIDTH) if values[0].isdecimal() else ""
