"""The operations with which agents read and write items, which they call nodes."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from lorewell.core.errors import InputError, NotFoundError
from lorewell.core.grants import Grant
from lorewell.core.types import Data, Header, Item, Kind, Location
from lorewell.navigation.lookup import changed_file_warnings, look_up
from lorewell.navigation.places import find_place
from lorewell.navigation.reading import Extent, OutlineEntry, Reading, read_outline, read_text
from lorewell.operations.items.editing import Put, Saved
from lorewell.operations.search import find
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import (
    CodeLanguages,
    Count,
    Dimensions,
    FileTypes,
    ItemId,
    JsonObject,
    Limit,
    Line,
    MatchMode,
    Name,
    Outline,
    Paths,
    PlaceIds,
    Since,
    Words,
    about,
)
from lorewell.search.listing import Result
from lorewell.works import pagination
from lorewell.write import editing
from lorewell.write.editing import NoteEdit
from lorewell.write.ids import id_from_text

_CHARACTERS_PER_READ = 12_000
"""The items that are read in one call share this much content."""
_MOST_ITEMS_PER_READ = 20


@dataclass(frozen=True, kw_only=True)
class Node:
    """An item in a search result, as an agent sees it."""

    id: str
    title: str
    kind: Kind
    dimensions: list[str]
    excerpt: str
    location: Location | None
    updated: str
    superseded_by: str | None
    stale: list[str]

    @classmethod
    def of(cls, hit: Result, item: Header) -> "Node":
        """Shorten a search result for an agent."""
        return cls(
            id=hit.id,
            title=hit.title,
            kind=item.kind,
            dimensions=item.values("dimension"),
            excerpt=hit.excerpt,
            location=hit.location,
            updated=hit.updated[:10],
            superseded_by=hit.superseded_by,
            stale=[str(evidence) for evidence in hit.stale],
        )


@dataclass(frozen=True, kw_only=True)
class Nodes:
    """The items that an agent's search found."""

    results: list[Node]
    count: int
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class FullNode:
    """An item with a page of its content, as an agent reads it."""

    id: str
    title: str
    kind: Kind
    dimensions: list[str]
    link: str
    metadata: Data
    version: int
    content: str
    notes: str
    next_offset: int | None
    """Where its content goes on, if this is not the end."""
    extent: Extent | None
    """Set when `content` is not all of it."""
    outline: list[OutlineEntry] | None

    @classmethod
    def of(cls, item: Item, reading: Reading, offset: int) -> "FullNode":
        """Show what was read of an item from an offset. Its notes come only with the first page."""
        return cls(
            id=item.id,
            title=item.title,
            kind=item.kind,
            dimensions=item.values("dimension"),
            link=item.link,
            metadata=item.metadata,
            version=item.version,
            content=reading.content,
            notes=item.notes if offset == 0 else "",
            next_offset=reading.extent.next_offset if reading.extent else None,
            extent=reading.extent,
            outline=reading.outline,
        )


@dataclass(frozen=True, kw_only=True)
class FullNodes:
    """The items that an agent asked for, and the ids and places that are not there."""

    results: list[FullNode]
    count: int
    missing: list[str]
    warnings: list[str]
    """Why a place is missing, and which texts may not be those on disk."""


@operation(Effect.READ, slow=True)
def query_nodes(
    context: Context,
    query: Annotated[str, about("Words to look for. Left out, the newest items are listed.")] = "",
    dimensions: Dimensions | None = None,
    since: Since = None,
    limit: Limit = 10,
    paths: Paths | None = None,
    languages: CodeLanguages | None = None,
    file_types: FileTypes | None = None,
    match: MatchMode = "words",
    offset: find.Offset = 0,
) -> Nodes:
    """Find items by meaning, keyword or dimension."""
    tags = {"dimension": dimensions} if dimensions else None
    if query.strip() or match != "words":
        found = find.find(
            context,
            query,
            tags=tags,
            since=since,
            limit=limit,
            offset=offset,
            paths=paths,
            languages=languages,
            file_types=file_types,
            match=match,
        )
        hits = found.results
        warnings = found.warnings
    else:
        listing = find.list_items(
            context,
            tags,
            since=since,
            limit=limit,
            offset=offset,
            paths=paths,
            languages=languages,
            file_types=file_types,
        )
        hits = listing.results
        warnings = []
    items = context.store.items.headers([hit.id for hit in hits])
    nodes = [Node.of(hit, items[hit.id]) for hit in hits if hit.id in items]
    return Nodes(results=nodes, count=len(nodes), warnings=warnings)


@operation(Effect.READ)
def get_nodes_by_id(
    context: Context,
    ids: Annotated[
        PlaceIds,
        Field(min_length=1, max_length=_MOST_ITEMS_PER_READ),
        about("Ids or paths, each alone or with ::symbol, :10-20 or #Heading."),
    ],
    offset: Annotated[Count, about("To read on in a long item, its next_offset.")] = 0,
    outline: Outline = False,
) -> FullNodes:
    """Read items, or places in them. A long one comes a page at a time."""
    characters = min(_CHARACTERS_PER_READ, context.settings.model_window // 3)
    characters_per_item = max(characters // len(ids), 1)
    nodes = {}
    missing = []
    warnings = []
    for name in dict.fromkeys(ids):
        item, mark = look_up(context, name, context.store.items.get)
        if item is None:
            missing.append(name)
            continue
        warnings += changed_file_warnings(context, item)
        try:
            find_place(item, mark)
        except (InputError, NotFoundError) as error:
            missing.append(name)
            warnings.append(str(error))
            continue
        if outline:
            reading = read_outline(item, mark, offset, characters_per_item)
        else:  # pages of one size, so that one offset serves for all the items
            reading = read_text(
                pagination.with_printed_pages(context.store, item), mark, offset, characters_per_item, whole_lines=False
            )
        nodes[item.id, mark] = FullNode.of(item, reading, offset)
    return FullNodes(
        results=list(nodes.values()), count=len(nodes), missing=missing, warnings=list(dict.fromkeys(warnings))
    )


@operation(Effect.WRITE, needs=[Grant.NOTES])
def create_node(
    context: Context,
    title: Name,
    content: Annotated[str, about("In Markdown.")] = "",
    link: Annotated[Line | None, about("Its source's URL.")] = None,
    dimensions: Dimensions | None = None,
    metadata: JsonObject | None = None,
) -> Put:
    """Make a new item."""
    id = id_from_text(context, context.caller.project or "", content, title, titled=True)
    tags = {"dimension": dimensions} if dimensions else {}
    edit = NoteEdit(id=id, content=content, title=title, link=link, metadata=metadata, tags=tags)
    return Put.of(editing.save_note(context, edit))


@operation(Effect.WRITE)
def update_node(
    context: Context,
    id: ItemId,
    content: Annotated[Words | None, about("Text to add at the end. For a file or page it goes to the notes.")] = None,
    mode: Annotated[
        Literal["append", "replace"], about("With replace, content takes the place of the text.")
    ] = "append",
    title: Line | None = None,
    link: Line | None = None,
    dimensions: Annotated[Dimensions | None, about("All of its dimensions, in place of the present ones.")] = None,
    metadata: Annotated[JsonObject | None, about("Keys to set; the others stay.")] = None,
) -> Saved:
    """Add to an item, or change its title, link, dimensions or metadata."""
    if all(value is None for value in (content, title, link, dimensions, metadata)):
        raise InputError("There is nothing to change. Give content, title, link, dimensions or metadata.")
    tags = {} if dimensions is None else {"dimension": dimensions}
    edit = NoteEdit(id=id, title=title, link=link, metadata=metadata, tags=tags)
    if mode == "replace":
        return Saved.of(editing.amend(context, replace(edit, content=content)))
    return Saved.of(editing.amend(context, edit, appended=content))
