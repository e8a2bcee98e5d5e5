"""The sources that someone chooses to ask: by ids, tags, folders or collections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from lorewell.core.errors import InputError, NotFoundError, quote, suggest
from lorewell.core.types import Filter, State
from lorewell.registry import Context, naming
from lorewell.search.filters import build_filter
from lorewell.works import lookup
from lorewell.works.tag_keys import COLLECTION, HIGHLIGHT_OF, LISTED_IN, VERSION_OF

_HELD_IN = (HIGHLIGHT_OF, LISTED_IN, "turn_of")
"""The edges from an item to the file that it was found in."""
_MOST_COLLECTIONS_NAMED = 30


@dataclass(frozen=True, kw_only=True)
class SourceChoice:
    """Which sources to use. An item must fit each field that is given."""

    ids: Sequence[str] | None = None
    """Ids, or citation keys such as `@smith2004`."""
    tags: Mapping[str, list[str]] | None = None
    folder: Sequence[str] | None = None
    collection: Sequence[str] | None = None
    """Several folders add up, as do several collections."""

    @property
    def is_made(self) -> bool:
        """Whether anything was chosen. An empty list of ids is a choice, of nothing."""
        return self.ids is not None or bool(self.tags or self.folder or self.collection)

    def __str__(self) -> str:
        parts = list(self.ids or ())
        for key, values in (self.tags or {}).items():
            parts += [f"tag {key} {value}" for value in values]
        parts += [f"folder {folder}" for folder in self.folder or ()]
        parts += [f"collection {name}" for name in self.collection or ()]
        return ", ".join(parts)


def chosen_filter(context: Context, choice: SourceChoice, project: str | None = None) -> Filter:
    """Make the filter for a choice of sources. An id, a folder or a collection that is unknown is an error.

    Items that are named by id are taken from any project that the caller may see, unless `project` names one.
    """
    sources = []
    if choice.ids is not None:
        ids = _with_dependents(context, named_ids(context, choice.ids, project))
        sources.append(Filter(ids=ids, include_hidden=True))
        if project is None and "project" not in (choice.tags or {}):
            project = "*"
    if choice.folder:
        sources.append(_any_of([_in_folder(context, folder) for folder in choice.folder]))
    if choice.collection:
        sources.append(_any_of([_in_collection(context, name) for name in choice.collection]))
    where = build_filter(context, choice.tags, project)
    return replace(where, sources=(*where.sources, *sources), include_hidden=choice.ids is not None)


def require_any(context: Context, choice: SourceChoice, where: Filter) -> None:
    """Refuse a choice that no item fits, as an answer from nothing would read as if the sources were silent."""
    if choice.is_made and not context.store.items.list(where, "created", 1):
        advice = " ".join(tag_hints(context, choice.tags)) or "Choose others."
        raise NotFoundError(f"No item is among the chosen sources, {quote(str(choice), 200)}. {advice}")


def tag_hints(context: Context, tags: Mapping[str, list[str]] | None) -> list[str]:
    """Say what may be wrong with some tags that no item has passed."""
    if not tags:
        return []

    from lorewell.search.tag_filters import hints_about  # most searches have no tags

    return hints_about(context, tags)


def named_ids(context: Context, names: Sequence[str], project: str | None = None) -> list[str]:
    """Return the ids of the items that some ids or citation keys stand for, in order and each once."""
    if not names:
        raise InputError("The list of ids is empty, so no source is chosen. Name some, or leave ids out.")
    store = context.store
    if project in (None, "*"):
        project = context.caller.project
    headers = store.items.headers(names)
    keys = [name.removeprefix("@") for name in names if name not in headers or name.startswith("@")]
    records = lookup.by_keys(store, keys, project or "")

    ids = []
    for name in names:
        item = headers.get(name)
        if item is None or name.startswith("@"):  # a project's own record comes before one that all share
            item = records.get(name.removeprefix("@"), item)
        if item is None or item.state is State.STUB:
            raise NotFoundError(f"There is no item or citation key {quote(name)}. Look it up with find or works.")
        if item.state is State.MISSING:
            raise NotFoundError(f"The file of {quote(name)} has vanished. Add it again, or leave it out.")
        ids.append(item.id)
    return list(dict.fromkeys(ids))


def _with_dependents(context: Context, ids: list[str]) -> tuple[str, ...]:
    """Add to some ids those of the works that an export lists, of versions, and of highlights in any of these."""
    tag_values = context.store.tag_values
    ids = ids + tag_values.ids_leading_to([LISTED_IN], ids)
    ids += tag_values.ids_leading_to([VERSION_OF], ids)
    return (*ids, *tag_values.ids_leading_to(_HELD_IN, ids))


def _any_of(filters: list[Filter]) -> Filter:
    if len(filters) == 1:
        return filters[0]
    return Filter(alternatives=tuple(filters), include_commits=True)


def _in_folder(context: Context, folder: str) -> Filter:
    """Make the filter for the files under a folder, and for what was found in them."""
    prefix = folder.replace("\\", "/").removesuffix("/") + "/"
    where = Filter(prefix=prefix, folders=naming.folders_named(context.store, prefix), held_in=_HELD_IN)
    if not context.store.items.list(where, "created", 1):
        raise NotFoundError(f"No file under the folder {quote(folder)} is indexed. Check the path, or add it first.")
    return where


def _in_collection(context: Context, name: str) -> Filter:
    """Make the filter for the works in a collection and in those inside it, with their versions and highlights."""
    from lorewell.search.tag_filters import collections_named, tag_filter  # most searches need neither

    if collections_named(context.store, name).values:
        return tag_filter(context, {COLLECTION: [name]})
    known = context.store.counts.values(COLLECTION, Filter(), _MOST_COLLECTIONS_NAMED)
    raise NotFoundError(f"There is no collection {quote(name)}. {suggest(name, known)}")
