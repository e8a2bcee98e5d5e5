"""Changing the rows of items, with their grants checked and their history kept.

Only `lorewell.write` may import this module, which is why `Store` does not offer it. `lint-imports` checks that.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, literal, or_, select, update

from lorewell.core.errors import DeniedError, quote
from lorewell.core.grants import Access
from lorewell.core.types import Data, Header, Item, State, fold
from lorewell.store.backends.expressions import among, listed
from lorewell.store.changes import Changes, Reversal, Spell
from lorewell.store.citations import Citations
from lorewell.store.edges import Edges
from lorewell.store.files import Files
from lorewell.store.former_ids import FormerIds
from lorewell.store.index.passages import Passages
from lorewell.store.index.turns import Turns
from lorewell.store.items import Items, content_hash
from lorewell.store.journal import Journal
from lorewell.store.link_memory import forget_links_to
from lorewell.store.processing_marks import ProcessingMarks
from lorewell.store.schema import citations, items, names, tags, versions
from lorewell.store.scope import Scope
from lorewell.store.tags import Tags
from lorewell.store.versions import Versions
from lorewell.text import times

_LOGGED_FIELDS = (
    "kind",
    "project",
    "state",
    "title",
    "summary",
    "summary_method",
    "link",
    "content_type",
    "created",
    "metadata",
)
"""The short fields, whose earlier values go into the change log."""
_TEXT_FIELDS = ("content", "notes")
"""The long fields, whose earlier values go into a version."""
_ALL_FIELDS = ("id", *_LOGGED_FIELDS, *_TEXT_FIELDS, "version", "updated", "accessed", "author", "parent_key")
_INSERT = insert(items)
_KEYS_BY_ID = select(items.c.id, items.c.key).where(among(items.c.id, listed("ids")))
_UPDATE = update(items).where(items.c.key == bindparam("of_item"))


class NewItem(NamedTuple):
    """An item that is not stored yet."""

    item: Item
    at: str = ""
    """When it was written, if not now."""


class ItemWrites:
    """The statements that change items. Each needs an open transaction."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db
        self._caller = scope.caller
        self._changes = Changes(scope)

    def save(self, old: Item | None, new: Item, access: Access, *, at: str = "", spell: Spell | None = None) -> Item:
        """Replace `old`, read in this transaction, with `new`. Returns `old` itself when nothing differs.

        `at` is when the change happened, if not now.
        """
        if old is None and spell:
            created = self.create([NewItem(item=new, at=at)], access, logged=False)[0]
            self._changes.record("create", created, Reversal(spell=spell))
            return created
        if old is None:
            return self.create([NewItem(item=new, at=at)], access)[0]
        self._authorise(old, new, access)
        return self._update(old, new, access, at, spell)

    def create(self, new_items: Sequence[NewItem], access: Access, *, logged: bool = True) -> list[Item]:
        """Store items whose ids no item has, with a few statements for them all. Returns them as they are saved."""
        for new in new_items:
            self._caller.authorise(new.item, access)
        ids = [new.item.id for new in new_items]
        self._check_free(ids)

        first_states = [self._first_state(new) for new in new_items]
        rows = [_row(new.item, _ALL_FIELDS) | state for new, state in zip(new_items, first_states, strict=True)]
        self._db.run(_INSERT, rows)
        keys: dict[str, int] = dict(self._db.fetch(_KEYS_BY_ID, ids=ids))
        saved = []
        for new, state in zip(new_items, first_states, strict=True):
            saved.append(replace(new.item, key=keys[new.item.id], **state))

        Files(self._scope).add({item.key: item.mirror for item in saved if item.mirror})
        Tags(self._scope).add({item.key: item.tags for item in saved})
        turns = Turns(self._scope)
        for item in saved:
            turns.place(None, item)
        if logged:  # for a stub, the edge that made it is the change
            self._changes.record_creations([item for item in saved if item.state is not State.STUB])
        return saved

    def rename(self, item: Item, id: str) -> Item:
        """Give a file's item a free id. Its parts, and the edges that point at it, follow; the old id leads to it."""
        self._caller.authorise(item, Access.MIRROR)
        self._check_free([id])
        item_and_parts = or_(items.c.key == item.key, items.c.parent_key == item.key)
        part_suffix = func.substr(items.c.id, len(item.id) + 1)
        self._db.writer.execute(update(items).where(item_and_parts).values(id=literal(id).concat(part_suffix)))
        self._point_edges_at(item.key, id)
        FormerIds(self._scope).add(item.key, [item.id])
        renamed = replace(item, id=id)
        self._changes.record("derive", renamed)
        return renamed

    def delete(self, item: Header, *, logged: bool = True) -> None:
        """Delete an item, and whatever quotes it in the indexes, the change log, the journal and citations."""
        self._caller.authorise(item, Access.DELETE)
        Passages(self._scope).replace(item, [])
        self._changes.forget(item)
        Journal(self._scope).forget(item)
        Citations(self._scope).forget(item)
        forget_links_to(self._scope, item)
        self._db.writer.execute(delete(items).where(items.c.key == item.key))
        self.drop_stubs([tag.value for tag in item.tags if tag.edge_id])
        if logged:
            self._changes.record("delete", item)

    def hand_over(self, item: Header, heir: Header) -> None:
        """Delete an item that has turned out to be another, which gets its incoming edges, its names and its ids.

        The stubs that it pointed at stay, for the heir to be given its edges.
        """
        self._caller.authorise(item, Access.DELETE)
        connection = self._db.writer
        edges = Edges(self._scope)
        part_keys = connection.scalars(select(items.c.key).where(items.c.parent_key == item.key)).all()
        for key in (item.key, *part_keys):
            edges.take_over(key, heir)
        own_names = connection.scalars(select(names.c.name).where(names.c.item_key == item.key)).all()
        edges.add_names(heir, own_names, fresh=False)
        former_ids = FormerIds(self._scope)
        former_ids.add(heir.key, [item.id, *former_ids.of(item.key)])
        connection.execute(update(citations).where(citations.c.accepted == item.key).values(accepted=heir.key))

        Passages(self._scope).replace(item, [])
        self._changes.forget(item)
        connection.execute(delete(items).where(items.c.key == item.key))
        self._changes.record("delete", item)

    def add_history(self, item: Item, states: Sequence[Item]) -> Item:
        """Add some states, oldest first, to an item's history. Its present state is kept before them, and stays."""
        self._caller.authorise(item, Access.MIRROR)
        version = item.version
        for state, successor in pairwise([item, *states, item]):
            Versions(self._scope).archive(replace(state, key=item.key, version=version), successor)
            version += 1
        self._db.writer.execute(update(items).where(items.c.key == item.key).values(version=version))
        return replace(item, version=version)

    def replace_parts(self, item: Header, parts: Sequence[Item]) -> None:
        """Give an item these parts in place of its own. They are derived, so the log has one row for the set."""
        self._caller.authorise(item, Access.DERIVE)
        self._drop_parts(item)
        rows = [_row(_as_part_of(item, part), _ALL_FIELDS) for part in parts]
        if rows:
            self._db.writer.execute(insert(items), rows)
        self._changes.record("derive", item)

    def drop_stubs(self, ids: Collection[str]) -> None:
        """Remove those of these items that are stubs which nothing points at, and which hold nothing."""
        if not ids:
            return
        is_pointed_at = select(1).where(tags.c.target_key == items.c.key).exists()
        has_tags = select(1).where(tags.c.item_key == items.c.key).exists()
        has_versions = select(1).where(versions.c.item_key == items.c.key).exists()
        is_needed = or_(is_pointed_at, has_tags, has_versions)
        self._db.writer.execute(delete(items).where(among(items.c.id, ids), items.c.state == State.STUB, ~is_needed))

    def _point_edges_at(self, key: int, id: str) -> None:
        """Give the edges that lead to an item or to its parts the ids that those have now that it has this `id`."""
        self._db.writer.execute(update(tags).where(tags.c.target_key == key).values(value=id, folded=fold(id)))
        has_edge = select(1).where(tags.c.target_key == items.c.key).exists()
        linked_parts = select(items.c.key, items.c.id).where(items.c.parent_key == key, has_edge)
        for part_key, part_id in self._db.writer.execute(linked_parts).all():
            to_part = update(tags).where(tags.c.target_key == part_key)
            self._db.writer.execute(to_part.values(value=part_id, folded=fold(part_id)))

    def _authorise(self, old: Item, new: Item, access: Access) -> None:
        """Check the caller's grants for the item as it was, and as it will be.

        A change of kind needs full write access to both, or a grant for one kind would lead to any other.
        """
        changes_kind = old.kind != new.kind and access is not Access.MIRROR
        for item in (old, new):
            self._caller.authorise(item, access)
            if changes_kind:
                self._caller.authorise(item, Access.WRITE)

    def _first_state(self, new: NewItem) -> Data:
        """Return the fields that an item gets by being created: its version, its times and its author."""
        at = new.at or new.item.created or times.now()
        created = new.item.created or at
        return {"version": 1, "created": created, "updated": at, "accessed": at, "author": self._caller.actor}

    def _update(self, old: Item, new: Item, access: Access, at: str, spell: Spell | None) -> Item:
        if new.mirror:
            new = replace(new, mirror=replace(new.mirror, present=new.state is State.LIVE))
        if new.mirror != old.mirror:
            Files(self._scope).set(old.key, new.mirror)
        reversal = _reversal_of(old, new)
        rewritten = [name for name in _TEXT_FIELDS if _differs(old, new, name)]
        if not (rewritten or reversal.before or reversal.removed or reversal.added):
            return old

        if access is Access.DERIVE:  # which makes no version
            if rewritten:
                Versions(self._scope).detach(old, old.version)
        else:
            if spell and spell.is_continued:
                Versions(self._scope).skip(old, new)
                reversal = replace(reversal, spell=spell)
            elif _is_worth_archiving(old, reversal, bool(rewritten), access):
                Versions(self._scope).archive(old, new)
                reversal = replace(reversal, archived=old.version, spell=spell)
            elif old.state is State.STUB:  # which has no text to keep
                reversal = replace(reversal, spell=spell)
            is_same_file = bool(old.mirror and not rewritten)  # a file's date is that of its text
            updated = at or (old.updated if is_same_file else times.now())
            new = replace(new, version=old.version + 1, updated=updated, author=self._caller.actor)

        changed = {*reversal.before, *rewritten}
        row = _row(new, [*reversal.before, *rewritten, "version", "updated", "author"])
        if changed or access is not Access.DERIVE:  # derived tags leave the row as it is
            self._db.run(_UPDATE, [row | {"of_item": old.key}])
        Tags(self._scope).change(old.key, reversal.removed, reversal.added)
        Turns(self._scope).place(old, replace(new, key=old.key))

        # Drop what was derived from the old state.
        if new.state is State.STUB and "state" in changed:
            Passages(self._scope).replace(old, [])
        if changed & {"content", "kind", "project", "state"}:
            self._drop_parts(old)
            ProcessingMarks(self._scope).clear(old)
        self.drop_stubs([tag.value for tag in reversal.removed if tag.edge_id])

        self._changes.record("derive" if access is Access.DERIVE else "update", new, reversal)
        return new

    def _drop_parts(self, item: Header) -> None:
        self._db.writer.execute(delete(items).where(items.c.parent_key == item.key))

    def _check_free(self, ids: Collection[str]) -> None:
        """Refuse any id that belongs to an item which the caller may not see."""
        taken = Items(self._scope).invisible_ids(ids)
        if taken:
            raise DeniedError(f"The id {quote(min(taken))} is not available to this caller. Choose another id.")


def _reversal_of(old: Item, new: Item) -> Reversal:
    """Note what a change does to an item's short fields and tags, so that it can be undone."""
    old_tags = set(old.tags)
    new_tags = set(new.tags)
    return Reversal(
        before={name: getattr(old, name) for name in _LOGGED_FIELDS if _differs(old, new, name)},
        removed=[tag for tag in old.tags if tag not in new_tags],
        added=[tag for tag in new.tags if tag not in old_tags],
    )


def _differs(old: Item, new: Item, field: str) -> bool:
    """Say whether a field has changed. Metadata is compared as text, since to Python True == 1 == 1.0."""
    if field == "metadata":
        return repr(sorted(old.metadata.items())) != repr(sorted(new.metadata.items()))
    return bool(getattr(old, field) != getattr(new, field))


def _is_worth_archiving(old: Item, reversal: Reversal, text_changed: bool, access: Access) -> bool:
    """Say whether the state before a change is kept as a version.

    It is for a new text or title, and for a full write that changes the kind, the project or someone's own tags.
    """
    if old.state is State.STUB:
        return False
    if text_changed or "title" in reversal.before:
        return True
    if access is not Access.WRITE:
        return False
    if "kind" in reversal.before or "project" in reversal.before:
        return True
    return any(not tag.derived for tag in (*reversal.removed, *reversal.added))


def _as_part_of(item: Header, part: Item) -> Item:
    """Give a part the kind, project, author and time of its item."""
    return replace(
        part,
        parent_key=item.key,
        kind=item.kind,
        project=item.project,
        author=item.author,
        version=1,
        created=item.updated,
        updated=item.updated,
        accessed=item.updated,
    )


def _row(item: Item, fields: Iterable[str]) -> Data:
    """Give some of an item's fields as columns, with the columns that are derived from them."""
    row = {name: getattr(item, name) for name in fields}
    if "project" in row:
        row["project_folded"] = fold(item.project)
    if "content" in row:
        row["content_hash"] = content_hash(item.content)
    return row
