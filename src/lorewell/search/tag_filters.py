"""Reading the `tags` argument of a search or a list, in which a value may be a comparison, a surname or a collection.

Such a value is tested here against each value that the tag has in the store, and the filter lists those that pass. So
neither database has to read a number, a date or an accent.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.types import KEY_AND_COMPARISON, PINNED, Filter, TagChoice, TimeRange, fold
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.text import formats
from lorewell.text.comparisons import Comparison, is_date, looks_like_comparison
from lorewell.text.plain_names import plain, plain_title
from lorewell.works.tag_keys import COLLECTION, HIGHLIGHT_OF, SURNAME, VENUE, VERSION_OF, YEAR

_MOST_TAG_VALUES = 100
_MOST_KEYS_SUGGESTED = 20
_MOST_COLLECTIONS = 10_000
_EVENTS: dict[str, Literal["added", "read"]] = {"added": "added", "read": "read"}
_NOT_INHERITED = (PINNED, VERSION_OF, HIGHLIGHT_OF)
_YEARS_WITH_DASH = re.compile(r"(\d{4}) ?[-–] ?(\d{4})")
_AS_BARE_TAG = re.compile(rf"({YEAR}|{SURNAME}|{VENUE}|{COLLECTION}|added|read) ?[:~=] ?(.+)")


class _NoComparisonError(Exception):
    """A value looks like a comparison, but cannot be used as one. The message says why."""


def tag_filter(context: Context, tags: Mapping[str, list[str]]) -> Filter:
    """Make the filter that some tags ask for. A work's versions and highlights pass for its tags too."""
    if sum(len(values) for values in tags.values()) > _MOST_TAG_VALUES:
        raise InputError(f"A filter can name at most {_MOST_TAG_VALUES} tag values. Use fewer.")
    where = Filter()
    for key, values in tags.items():
        if not values:
            raise InputError(f"The filter on the tag {quote(key)} has no value. Give one, or leave the tag out.")
        for value in values:
            try:
                where = _with_tag(context, where, key, value)
            except _NoComparisonError:
                where = replace(where, tags=(*where.tags, (key, value)))
    if not where.has_tags or any(key in tags for key in _NOT_INHERITED):
        return where
    heirs = [key for key in (VERSION_OF, HIGHLIGHT_OF) if context.store.tag_values.is_used(key)]
    return replace(where, heirs=tuple(heirs))


def hints_about(context: Context, tags: Mapping[str, list[str]]) -> list[str]:
    """Say of each value that no item has, and that may have been meant as a comparison, why it is none."""
    hints = []
    for key, values in tags.items():
        for value in values:
            try:
                _with_tag(context, Filter(), key, value)
            except _NoComparisonError as reason:
                hints.append(f"No item has {quote(value)} as its {quote(key)}, and it is no comparison: {reason}")
    return hints


def collections_named(store: Store, name: str) -> TagChoice:
    """Choose a collection and those inside it. If none at the top has the name, a library's inner one may."""
    wanted = _plain_path(name)
    paths = {value: _plain_path(value) for value in store.tag_values.distinct(COLLECTION)}
    values = [value for value, path in paths.items() if path.startswith(wanted)]
    if not values:
        of_works = store.counts.values(COLLECTION, Filter(content_types=(formats.REFERENCE,)), _MOST_COLLECTIONS)
        library_paths = {_plain_path(value) for value in of_works}
        values = [value for value, path in paths.items() if wanted in path and path in library_paths]
    return TagChoice(key=COLLECTION, values=tuple(values))


def _with_tag(context: Context, where: Filter, key: str, value: str) -> Filter:
    """Add the condition that one value of one tag stands for. A value that an item has is never a comparison."""
    store = context.store
    if key == "kind":
        from lorewell.registry.arguments import kind_named  # which brings in pydantic

        return replace(where, kinds=(*where.kinds, kind_named(value)))
    if key == "tag":
        key, value = _read_bare_tag(store, value)
    if key.endswith(("<", ">", "!", "=", "~")) and not store.tag_values.is_used(key):
        raise _NoComparisonError('the sign belongs to the value, as in {"year": ">=2003"}.')
    if _is_comparison(store, key, value) and not store.tag_values.is_used(key, value):
        return _with_comparison(store, where, key, value)

    if key == SURNAME:
        return _with_choice(where, _surnames_like(store, value))
    if key == VENUE:
        return _with_choice(where, _venues_like(store, value))
    if key == COLLECTION:
        return _with_choice(where, collections_named(store, value))
    if value.startswith("file:"):  # an edge's value is its target's id, which may have changed
        value = context.item_id(value)
    return replace(where, tags=(*where.tags, (key, value)))


def _read_bare_tag(store: Store, text: str) -> tuple[str, str]:
    """Return the key and the value that a bare tag means: `year>=2003` is about years, unless an item has that tag."""
    parts = KEY_AND_COMPARISON.fullmatch(text) or _AS_BARE_TAG.fullmatch(text)
    if parts is None or store.tag_values.is_used("tag", text):
        return "tag", text
    return fold(parts[1]), parts[2].strip()


def _is_comparison(store: Store, key: str, value: str) -> bool:
    """Say whether a value is to be read as a comparison. A year that is no plain number must be one."""
    if looks_like_comparison(value):
        return True
    if key == YEAR:
        return not value.isdecimal()
    return key in _EVENTS and (is_date(value) or not store.tag_values.is_used(key))


def _with_comparison(store: Store, where: Filter, key: str, text: str) -> Filter:
    """Add a comparison. `added` and `read` mean an item's own times, unless people keep dates in a tag of that name."""
    years = _YEARS_WITH_DASH.fullmatch(text)
    try:
        comparison = Comparison.parse(f"{years[1]}..{years[2]}" if years else text)
    except ValueError as error:
        raise _NoComparisonError(f"{error}.") from None
    values = store.tag_values.distinct(key)
    verdicts = comparison.judge(values)
    if key in _EVENTS and not verdicts:
        period = comparison.period()
        if period is None:
            raise _NoComparisonError("expected a date, as in >=2026-03-15, or a duration, as in >=P7D.")
        time_range = TimeRange(event=_EVENTS[key], since=period.since, until=period.until)
        return replace(where, times=(*where.times, time_range))

    if values and not verdicts:
        raise _NoComparisonError(f"the values of {quote(key)}, such as {quote(values[0])}, cannot be compared so.")
    if not values and key != YEAR:
        used = [counts.key for counts in store.counts.keys(Filter(), _MOST_KEYS_SUGGESTED)]
        raise _NoComparisonError(f"the tag {quote(key)} is not in use. {suggest(key, {*used, YEAR, *_EVENTS})}")
    passing = tuple(value for value, passes in verdicts.items() if passes)
    return _with_choice(where, TagChoice(key=key, values=passing))


def _surnames_like(store: Store, name: str) -> TagChoice:
    """Choose the spellings of a surname. `Berg` also finds `van der Berg`."""
    ending = f" {plain(name)}"
    values = [value for value in store.tag_values.distinct(SURNAME) if f" {plain(value)}".endswith(ending)]
    return TagChoice(key=SURNAME, values=tuple(values))


def _venues_like(store: Store, name: str) -> TagChoice:
    wanted = plain_title(name)
    values = [value for value in store.tag_values.distinct(VENUE) if plain_title(value) == wanted]
    return TagChoice(key=VENUE, values=tuple(values))


def _plain_path(collection: str) -> str:
    """Write a collection's path with a slash before and after each name, so that only whole names match."""
    names = [fold(name) for name in collection.strip("/").split("/")]
    return f"/{'/'.join(names)}/"


def _with_choice(where: Filter, choice: TagChoice) -> Filter:
    return replace(where, tag_choices=(*where.tag_choices, choice))
