"""The operations on an item's versions and parts."""

from dataclasses import dataclass
from typing import Annotated

from lorewell.core.types import NOW
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, ItemId, Limit, LiteralId, Tags, about, writable_id
from lorewell.search.listing import Listing, Result
from lorewell.store.versions import Version
from lorewell.write.moving import move_versions


@dataclass(frozen=True, kw_only=True)
class VersionEntry:
    """An earlier version of an item, with the id by which `get` reads it."""

    offset: int
    summary: str
    date: str
    id: str
    version: int
    title: str
    author: str
    updated: str

    @classmethod
    def of(cls, item_id: str, version: Version) -> "VersionEntry":
        """Describe one version of the item with this id."""
        return cls(
            offset=version.offset,
            summary=version.summary,
            date=version.updated[:10],
            id=f"{item_id}@V{{{version.offset}}}",
            version=version.version,
            title=version.title,
            author=version.author,
            updated=version.updated,
        )


@dataclass(frozen=True, kw_only=True)
class VersionList:
    """An item's earlier versions, newest first."""

    versions: list[VersionEntry]
    count: int


@dataclass(frozen=True, kw_only=True)
class Moved:
    """The item that versions were moved to."""

    id: str
    summary: str
    moved: int
    """How many versions."""


@operation(Effect.READ)
def list_versions(
    context: Context,
    id: ItemId,
    limit: Limit = 3,
    offset: Annotated[Count, about("How many of the newest to skip.")] = 0,
) -> VersionList:
    """List an item's earlier versions, newest first."""
    context.settings.enforce_page(limit)
    item = context.store.items.headers([id]).get(id)
    if item is None:
        return VersionList(versions=[], count=0)
    entries = [VersionEntry.of(id, version) for version in context.store.versions.list(item, limit, offset)]
    return VersionList(versions=entries, count=len(entries))


@operation(Effect.READ)
def list_parts(context: Context, id: ItemId, limit: Limit = 5) -> Listing:
    """List an item's parts, in order."""
    context.settings.enforce_page(limit)
    item = context.store.items.headers([id]).get(id)
    if item is None:
        return Listing(results=[], count=0)
    parts = [Result.of_part(part) for part in context.store.items.parts(item, limit)]
    return Listing(results=parts, count=len(parts))


@operation(Effect.WRITE)
def move(
    context: Context,
    name: Annotated[LiteralId, about("The item to move them to, made if it is new.")],
    source: Annotated[ItemId, about("The item to take them from.")] = NOW,
    tags: Annotated[Tags | None, about("Only the versions that have these tags.")] = None,
    only_current: Annotated[bool, about("Only the current version, not the history.")] = False,
) -> Moved:
    """Move versions from one item to another, oldest first. The source keeps the rest."""
    if source == NOW:  # in a shared store, each person has their own
        source = context.caller.now
    outcome = move_versions(context, source, writable_id(name), tags or {}, only_current=only_current)
    return Moved(id=name, summary=outcome.target.summary, moved=outcome.count)
