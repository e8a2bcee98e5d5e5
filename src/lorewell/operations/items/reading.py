"""The operation that reads one item: all of it, a place in it, or its outline."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated

from pydantic import Field

from lorewell.core.errors import InputError, NotFoundError
from lorewell.core.types import STANDARD_PREFIX, Data, Item, State, TagMap
from lorewell.evidence.cited_by import CitingItem, citing_items
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.navigation.lookup import changed_file_warnings, look_up
from lorewell.navigation.reading import Extent, OutlineEntry, Reading, read_outline, read_text
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import VERSIONED, Count, Outline, PlaceId, about
from lorewell.text import formats
from lorewell.works import pagination

_MOST_CITING = 20


@dataclass(frozen=True, kw_only=True)
class FullItem:
    """An item with all of its fields."""

    id: str
    summary: str
    tags: TagMap
    version: int
    title: str
    extent: Extent | None
    """Set when `content` is not all of it. It comes first, so that a client which cuts a long reply keeps it."""
    warnings: list[str]
    """Why this may not be the text that the caller has on disk."""
    outline: list[OutlineEntry] | None
    content: str
    notes: str
    """They come only with the first page."""
    link: str
    metadata: Data
    content_type: str
    path: str | None
    mirrored: bool
    """Whether it follows a file, a URL or an upload, so that only its notes can be edited."""
    state: State
    author: str
    created: str
    updated: str
    stale: list[Evidence]
    """Its evidence that has changed or gone."""
    cited_by: list[CitingItem] = field(default_factory=list)
    """For a work or a text with pages, the first 20 items that have it as evidence. `list_evidence` has them all."""

    @classmethod
    def of(cls, item: Item, reading: Reading, stale: list[Evidence], warnings: list[str]) -> "FullItem":
        """Show an item as callers see it, with as much of its content as was read."""
        return cls(
            id=item.id,
            summary=item.summary,
            tags=item.tag_map(),
            version=item.version,
            title=item.title,
            extent=reading.extent,
            warnings=warnings,
            outline=reading.outline,
            content=reading.content,
            notes=item.notes,
            link=item.link,
            metadata=item.metadata,
            content_type=item.content_type,
            path=item.path,
            mirrored=item.mirror is not None,
            state=item.state,
            author=item.author,
            created=item.created,
            updated=item.updated,
            stale=stale,
        )


@operation(Effect.READ)
def get(
    context: Context,
    id: Annotated[
        PlaceId,
        about("An item's id or path. Add ::symbol, :10-20 or #Heading for a piece, @V{1} for its previous version."),
    ],
    outline: Outline = False,
    offset: Annotated[Count, about("To read on: extent.next_offset.")] = 0,
    max_chars: Annotated[int | None, Field(ge=1), about("The size of a page.")] = None,
) -> FullItem | None:
    """Read an item, or some of it. The reply is empty if there is no such item."""
    item, mark = look_up(context, id, partial(_item_or_version, context))
    if item is None:
        return None
    is_current = not VERSIONED.fullmatch(item.id)
    warnings = changed_file_warnings(context, item) if is_current else []
    read = read_outline if outline else read_text
    try:
        reading = read(pagination.with_printed_pages(context.store, item), mark, offset, max_chars)
    except (InputError, NotFoundError) as error:  # the place may well be in the text that the caller has
        raise type(error)(" ".join([str(error), *warnings, *context.view.warnings])) from None

    store = context.store
    store.items.touch(item)
    stale = []
    if is_current:
        stale = stale_evidence(store, [item.key], whole=True)[item.key]
    notes = "" if offset else item.notes
    shown = FullItem.of(replace(item, notes=notes), reading, stale, warnings)
    if item.content_type == formats.HIGHLIGHT and is_current:
        from lorewell.works.showing import WorkDisplay  # most items do not need it

        return replace(shown, title=WorkDisplay(store).title_of(item))
    is_publication = formats.is_divided(item.content_type) or item.content_type == formats.REFERENCE
    if is_publication and is_current and not mark and not offset:
        return replace(shown, cited_by=citing_items(store, item)[:_MOST_CITING])
    return shown


def _item_or_version(context: Context, id: str) -> Item | None:
    """Load the stored item, the earlier version, the built-in item or the rule that has an id, under that id."""
    store = context.store
    versioned = VERSIONED.fullmatch(id)
    with store.snapshot():
        if versioned:
            item = store.items.effective(versioned[1])
            if item:
                item = store.versions.at(item, int(versioned[2]))
        else:
            item = store.items.effective(id)
    if id.startswith(STANDARD_PREFIX) and not (item and versioned):
        from lorewell.standards.rules.rulebook import as_item  # slow to import, and seldom needed

        item = as_item(context, id) or item
    return replace(item, id=id) if item else None
