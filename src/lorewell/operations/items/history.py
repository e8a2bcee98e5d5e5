"""An item's versions and parts."""

from dataclasses import dataclass, replace
from typing import Annotated

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.grants import Access
from lorewell.core.types import NOW, Item, State, Tag, fold
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, Limit, Tags, about, writable_id
from lorewell.search.listing import Listing, Result
from lorewell.write.tagging import new_edge
from lorewell.write.writer import Writer


@dataclass(frozen=True)
class VersionEntry:
    offset: int
    summary: str
    date: str
    id: str
    version: int
    title: str
    author: str
    updated: str


@dataclass(frozen=True)
class VersionList:
    versions: list[VersionEntry]
    count: int


@dataclass(frozen=True)
class Moved:
    id: str
    summary: str
    moved: int
    """How many versions."""


@operation(Effect.READ)
def list_versions(context: Context, id: ItemId, limit: Limit = 3) -> VersionList:
    """List an item's earlier versions, newest first."""
    context.settings.enforce_page(limit)
    item = context.store.items.headers([id]).get(id)
    entries = [
        VersionEntry(**vars(version), date=version.updated[:10], id=f"{id}@V{{{version.offset}}}")
        for version in (context.store.versions.list(item, limit) if item else [])
    ]
    return VersionList(entries, len(entries))


@operation(Effect.READ)
def list_parts(context: Context, id: ItemId, limit: Limit = 5) -> Listing:
    """List an item's parts, in order."""
    context.settings.enforce_page(limit)
    item = context.store.items.headers([id]).get(id)
    parts = [Result.of_part(part) for part in (context.store.items.parts(item, limit) if item else [])]
    return Listing(parts, len(parts))


@operation(Effect.WRITE)
def move(
    context: Context,
    name: Annotated[ItemId, about("The item to move them to, made if it is new.")],
    source: Annotated[ItemId, about("The item to take them from.")] = NOW,
    tags: Annotated[Tags | None, about("Only the versions that have these tags.")] = None,
    only_current: Annotated[bool, about("Only the current version, not the history.")] = False,
) -> Moved:
    """Move versions from one item to another, oldest first. The source keeps the rest."""
    source = context.caller.now if source == NOW else source
    if writable_id(name) == source:
        raise InputError(f"{quote(name)} is both the source and the target. Name another target.")
    store, writer = context.store, Writer(context)
    with writer.transaction():
        current, target = store.items.require(source), store.items.get(name)
        for item in (current, target or Item(id=name)):
            if item.mirror or item.parent_key or item.hidden:
                raise InputError(f"{quote(item.id)} is a file, a part or a dot-prefixed item. Move between notes only.")
        history = [*store.versions.all(current), current] if current.state is State.LIVE else []
        moving = [state for state in (history[-1:] if only_current else history) if _has(state, tags or {})]
        if not moving:
            raise NotFoundError(f"No version of {quote(source)} matches. See them with list_versions.")

        base = target or Item(id=name)
        for state in moving:
            target = writer.save(target, _as(base, state, target), Access.WRITE, at=state.updated)
        assert target is not None
        gone = {state.version for state in moving}
        if current.version in gone:
            rest = [state for state in history if state.version not in gone]
            emptied = Item(id=source, key=current.key, state=State.STUB, created=current.created)
            left = _as(replace(current, tags=(), title="", link=""), rest[-1], current) if rest else emptied
            writer.save(current, left, Access.WRITE)
            gone |= {state.version for state in rest[-1:]}
        writer.remove_versions(source, gone)
    return Moved(name, target.summary, len(moving))


def _has(state: Item, wanted: dict[str, list[str]]) -> bool:
    own = {(tag.key, fold(tag.value)) for tag in state.tags} | {("kind", state.kind), ("project", fold(state.project))}
    own |= {("tag", value[:end]) for key, value in own if key == "tag" for end, mark in enumerate(value) if mark == "/"}
    return all((key, fold(value)) in own for key, values in wanted.items() for value in values or [""])


def _as(base: Item, state: Item, latest: Item | None) -> Item:
    """The base with a version's text and tags. It keeps its own tags under other keys."""
    moved = [tag for tag in state.tags if not tag.derived and not (tag.edge_id and tag.value == base.id)]
    known = {(tag.key, tag.value): tag for tag in (latest.tags if latest else ()) if not tag.derived}
    tags: list[Tag] = [tag for tag in base.tags if tag.key not in {tag.key for tag in moved}]
    for tag in moved:
        fresh = new_edge(tag.key, tag.value, tag.origin, tag.explanation) if tag.edge_id else tag
        tags.append(known.get((tag.key, tag.value), fresh))
    texts = {name: getattr(state, name) for name in ("content", "notes", "summary", "summary_method", "metadata")}
    if base.id != state.id:  # the target's own are not blanked
        texts |= {"notes": state.notes or base.notes, "metadata": state.metadata or base.metadata}
    return replace(
        latest or base,
        **texts,
        title=state.title or base.title,
        link=state.link or base.link,
        kind=state.kind,
        content_type=state.content_type,
        project=state.project or (base.project if base.id != state.id else ""),
        state=State.LIVE,
        tags=tuple(tags),
    )
