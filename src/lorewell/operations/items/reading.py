"""The operation that reads one item in full."""

from dataclasses import dataclass, replace
from typing import Annotated

from lorewell.core.types import STANDARD_PREFIX, Data, Item, State, TagMap
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import VERSIONED, ItemId, about


@dataclass(frozen=True, kw_only=True)
class FullItem:
    """An item with all of its fields."""

    id: str
    summary: str
    tags: TagMap
    version: int
    title: str
    content: str
    notes: str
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

    @classmethod
    def of(cls, item: Item, stale: list[Evidence]) -> "FullItem":
        """Show an item as callers see it."""
        return cls(
            id=item.id,
            summary=item.summary,
            tags=item.tag_map(),
            version=item.version,
            title=item.title,
            content=item.content,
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
    context: Context, id: Annotated[ItemId, about("An item's id; ID@V{1} is its previous version.")]
) -> FullItem | None:
    """Read an item in full. The reply is empty if there is no such item."""
    store = context.store
    versioned = VERSIONED.fullmatch(id)
    with store.snapshot():
        if versioned:
            item = store.items.effective(versioned[1])
            if item:
                item = store.versions.at(item, int(versioned[2]))
        else:
            item = store.items.effective(id)
    if item is None and id.startswith(STANDARD_PREFIX):
        from lorewell.standards.rulebook import as_item  # slow to import, and seldom needed

        item = as_item(context, id)
    if item is None:
        return None

    store.items.touch(item)
    stale = []
    if not versioned:
        stale = stale_evidence(store, [item.key], whole=True)[item.key]
    return FullItem.of(replace(item, id=id), stale)
