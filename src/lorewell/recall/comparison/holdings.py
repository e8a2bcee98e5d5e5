"""The sources of a comparison, and how much of each the store holds."""

from collections import defaultdict
from dataclasses import dataclass, replace

from lorewell.core.errors import NotFoundError
from lorewell.core.types import Filter, Item
from lorewell.recall.comparison.findings import Held
from lorewell.registry import Context
from lorewell.search.sorting import sorted_rows
from lorewell.search.sources import SourceChoice, chosen_filter, named_ids, require_any
from lorewell.search.work_selection import select_works
from lorewell.store import Store
from lorewell.store.works import ItemRow
from lorewell.text import formats
from lorewell.works import highlights, lookup
from lorewell.works.tag_keys import ARXIV, DOI, HIGHLIGHT_OF, VERSION_OF

_DESCRIPTIONS = (formats.LIBRARY, formats.CLIPPINGS)
_LONGEST_LANDING_PAGE = 6_000
"""In characters. A paper's web page that is no longer is taken to have only its abstract."""


@dataclass(frozen=True, kw_only=True)
class SourceItems:
    """A source, and the keys of the chosen items that are versions of it."""

    work: ItemRow
    versions: list[int]


@dataclass(frozen=True, kw_only=True)
class Holding:
    """The items in which a source is searched."""

    held: Held
    items: list[Item]
    """The version to cite comes first."""


def chosen_sources(context: Context, choice: SourceChoice, project: str | None) -> list[SourceItems]:
    """List the chosen sources, or without a choice, all works. They go by author, unless ids give their order."""
    store = context.store
    works_by_version = store.works.targets(VERSION_OF)
    if choice.is_made:
        where = chosen_filter(context, choice, project)
        require_any(context, choice, where)
        marked = store.works.targets(HIGHLIGHT_OF)
        rows = [row for row in store.works.rows(where) if row.content_type not in _DESCRIPTIONS]
        passing = {row.key for row in rows}
        keys = [row.key for row in rows if marked.get(row.key) not in passing]
    else:
        works = {work.key for work in select_works(context, choice, project=project)}
        keys = [*works, *(version for version, work in works_by_version.items() if work in works)]
    if not keys:
        raise NotFoundError("There are no works to compare. Add papers or a library, or choose other items by id.")

    versions = defaultdict(list)
    for key in keys:
        versions[works_by_version.get(key, key)].append(key)
    in_order = sorted_rows(store, store.works.rows_by_key(versions), "author")
    if choice.ids:
        ids = named_ids(context, choice.ids, project)
        headers = store.items.headers(ids)
        named = [works_by_version.get(headers[id].key, headers[id].key) for id in ids]
        places = {key: place for place, key in enumerate(dict.fromkeys(named))}
        in_order.sort(key=lambda row: places.get(row.key, len(places)))
    return [SourceItems(work=row, versions=versions[row.key]) for row in in_order]


def holding_of(store: Store, source: SourceItems) -> Holding:
    """Find the fullest text that the store has of a source. Without the whole, that is its abstract and highlights."""
    ids = tuple(row.id for row in store.works.rows_by_key(source.versions))
    items = sorted(store.items.in_order(ids, Filter(include_hidden=True)), key=lookup.reading_order)
    abstracts = [item for item in items if _is_abstract(item)]
    documents = [item for item in items if item.content_type != formats.REFERENCE and item not in abstracts]
    readable = [item for item in documents if formats.own_text(formats.unmarked(item.content))]
    if readable:
        is_marked_only = all(item.content_type == formats.HIGHLIGHT for item in readable)
        return Holding(held="highlights" if is_marked_only else "full_text", items=readable)

    marked = highlights.made_in(store, ids)
    holding = Holding(held="record", items=[*abstracts, *marked])
    if marked:
        return replace(holding, held="highlights")
    if abstracts:
        return replace(holding, held="abstract")
    if documents:
        return replace(holding, held="no_text")
    return holding


def _is_abstract(item: Item) -> bool:
    """Say whether an item is a record with an abstract, or a paper's web page that is too short to be all of it."""
    if item.content_type == formats.REFERENCE:
        return bool((lookup.record_of(item) or {}).get("abstract"))
    is_papers_page = item.content_type == formats.HTML and bool(item.values(DOI) or item.values(ARXIV))
    return is_papers_page and len(item.content) <= _LONGEST_LANDING_PAGE
