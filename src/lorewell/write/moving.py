"""Moving versions from one item to another, as when a stretch of `now` becomes a note of its own."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.grants import Access
from lorewell.core.types import Item, State, Tag, fold
from lorewell.registry import Context
from lorewell.write.tagging import new_edge
from lorewell.write.writer import Writer


@dataclass(frozen=True, kw_only=True)
class MoveOutcome:
    """The item that received some versions, and how many it received."""

    target: Item
    count: int


def move_versions(
    context: Context, source_id: str, target_id: str, tags: Mapping[str, list[str]], *, only_current: bool
) -> MoveOutcome:
    """Save a note's versions that have all of `tags` as new versions of another, and remove them from the first."""
    if target_id == source_id:
        raise InputError(f"{quote(target_id)} is both the source and the target. Name another target.")
    store = context.store
    writer = Writer(context)
    with writer.transaction():
        source = store.items.require(source_id)
        stored_target = store.items.get(target_id)
        target = stored_target or Item(id=target_id)
        _check_is_note(source)
        _check_is_note(target)

        history = []
        if source.state is State.LIVE:
            history = [*store.versions.all(source), source]
        candidates = history[-1:] if only_current else history
        moving = [version for version in candidates if _has_tags(version, tags)]
        if not moving:
            raise NotFoundError(f"No version of {quote(source_id)} matches. See them with list_versions.")

        latest = stored_target
        for version in moving:
            new = _with_version(target, version, latest)
            latest = writer.save(latest, new, Access.WRITE, at=version.updated)
        assert latest is not None
        _remove_from_source(writer, source, history, moving)
    return MoveOutcome(target=latest, count=len(moving))


def _check_is_note(item: Item) -> None:
    """Refuse an item whose versions cannot be moved, or added to."""
    if item.mirror or item.parent_key or item.hidden:
        raise InputError(f"{quote(item.id)} is a file, a part or a dot-prefixed item. Move between notes only.")


def _remove_from_source(writer: Writer, source: Item, history: list[Item], moved: list[Item]) -> None:
    """Remove the moved versions from a note's history.

    If its current version was moved, the newest that remains becomes current. If none remains, it becomes a stub.
    """
    removed_numbers = {version.version for version in moved}
    if source.version in removed_numbers:
        remaining = [version for version in history if version.version not in removed_numbers]
        if remaining:
            newest = remaining[-1]
            blank = replace(source, tags=(), title="", link="")
            writer.save(source, _with_version(blank, newest, source), Access.WRITE)
            removed_numbers.add(newest.version)  # it is current now, and would otherwise be there twice
        else:
            stub = Item(id=source.id, key=source.key, state=State.STUB, created=source.created)
            writer.save(source, stub, Access.WRITE)
    writer.remove_versions(source.id, removed_numbers)


def _has_tags(version: Item, wanted: Mapping[str, list[str]]) -> bool:
    """Say whether a version has every wanted tag. A nested tag such as `tag=a/b` also counts as `tag=a`."""
    present = {("kind", version.kind), ("project", fold(version.project))}
    for tag in version.tags:
        value = fold(tag.value)
        present.add((tag.key, value))
        while tag.key == "tag" and "/" in value:
            value = value.rpartition("/")[0]
            present.add((tag.key, value))

    for key, values in wanted.items():
        for value in values or [""]:
            if (key, fold(value)) not in present:
                return False
    return True


def _with_version(base: Item, version: Item, latest: Item | None) -> Item:
    """Return the next state of an item that receives a version's text and tags.

    `base` is the item before the move, and `latest` is it after the versions that were moved so far, or None if it is
    not stored yet. Where a version from another item has no notes, metadata or project, `base` keeps its own.
    """
    new = replace(
        latest or base,
        content=version.content,
        notes=version.notes,
        summary=version.summary,
        summary_method=version.summary_method,
        metadata=version.metadata,
        title=version.title or base.title,
        link=version.link or base.link,
        kind=version.kind,
        content_type=version.content_type,
        project=version.project,
        state=State.LIVE,
        tags=_merged_tags(base, version, latest),
    )
    if base.id == version.id:
        return new
    return replace(
        new,
        notes=version.notes or base.notes,
        metadata=version.metadata or base.metadata,
        project=version.project or base.project,
    )


def _merged_tags(base: Item, version: Item, latest: Item | None) -> tuple[Tag, ...]:
    """Return the tags that someone set on a version, after those that `base` has under other keys.

    An edge to `base` itself is dropped. Any other gets a new id, unless `latest` has that edge already.
    """
    moved = []
    for tag in version.tags:
        points_at_base = tag.edge_id and tag.value == base.id
        if not tag.derived and not points_at_base:
            moved.append(tag)
    present = {}
    if latest:
        present = {(tag.key, tag.value): tag for tag in latest.tags if not tag.derived}

    moved_keys = {tag.key for tag in moved}
    tags = [tag for tag in base.tags if tag.key not in moved_keys]
    for tag in moved:
        if (tag.key, tag.value) in present:
            tags.append(present[tag.key, tag.value])
        elif tag.edge_id:
            tags.append(new_edge(tag.key, tag.value, tag.origin, tag.explanation))
        else:
            tags.append(tag)
    return tuple(tags)
