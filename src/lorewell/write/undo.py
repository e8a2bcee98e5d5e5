"""Undoing all that a run wrote, item by item, while keeping what others have written since."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lorewell.core.errors import InputError, LorewellError, NotFoundError, quote
from lorewell.core.grants import Access, Grant
from lorewell.core.types import LINK_ORIGIN_PREFIX, PINNED, Item, State
from lorewell.registry import Context
from lorewell.store.changes import Change
from lorewell.store.edges import Edge
from lorewell.write.reversing import Reverser
from lorewell.write.writer import Writer

OPERATION = "undo"
"""The name under which the change log records an undo's own writes."""

_REPORTED_FIELDS = ("content", "notes", "title", "link", "kind", "project", "metadata", "state")
_MOST_INCOMING_EDGES = 10_000


@dataclass(frozen=True, kw_only=True)
class ReversedItem:
    """An item that an undo removed, or restored in some of its fields."""

    id: str
    title: str
    action: Literal["removed", "restored"]
    fields: list[str]


@dataclass(frozen=True, kw_only=True)
class Obstacle:
    """Why an undo left an item, or part of one, as it is."""

    id: str
    title: str
    """Empty if the item is gone."""
    reason: str


class RunUndo:
    """The undoing of one run, inside the transaction of `writer`. `run_ids` holds the run and its workers."""

    def __init__(self, context: Context, writer: Writer, run_id: str, run_ids: set[str]) -> None:
        self._context = context
        self._store = context.store
        self._writer = writer
        self._run_id = run_id
        self._run_ids = run_ids
        self.reversed: list[ReversedItem] = []
        self.obstacles: list[Obstacle] = []

    def undo_all(self) -> None:
        """Undo the run's changes to each item. An item that cannot be undone is reported, and stops no other."""
        changes_by_item = defaultdict(list)
        for change in self._changes_to_undo():
            changes_by_item[change.item_key].append(change)

        # Edits come before removals, so that the run's own edges to its new items are gone by then.
        for changes in sorted(changes_by_item.values(), key=_created_the_item):
            try:
                with self._store.transaction():
                    self._undo_item(changes)
            except LorewellError as error:
                self.obstacles.append(self._obstacle(changes[0], str(error)))

    def _obstacle(self, change: Change, reason: str) -> Obstacle:
        """Report that a changed item stays as it is, under the name that it has now."""
        item = self._store.items.by_key([change.item_key]).get(change.item_key)
        if item is None:
            return Obstacle(id=change.item_id, title="", reason=reason)
        return Obstacle(id=item.id, title=item.label, reason=reason)

    def _changes_to_undo(self) -> list[Change]:
        """List the run's changes that have not been undone yet, newest first."""
        changes = self._store.changes.of_runs(self._run_ids)
        if not changes and not self._store.runs.get(self._run_id):
            raise NotFoundError(
                f"There is no run {quote(self._run_id)} that wrote anything. See them with `lorewell undo`."
            )
        if any(change.operation == OPERATION and change.run == self._run_id for change in changes):
            changes = [change for change in changes if change.operation != OPERATION]
            reason = "An undo cannot be undone; restore an item's earlier version instead."
            self.obstacles.append(Obstacle(id=self._run_id, title="", reason=reason))
        return [change for change in changes if not change.undone]

    def _undo_item(self, changes: Sequence[Change]) -> None:
        """Undo the run's changes to one item, which come newest first. Raises `InputError` if it must stay."""
        key = changes[0].item_key
        header = self._store.items.by_key([key]).get(key)
        if header is None:
            if changes[0].action == "delete" and not _created_the_item(changes):
                raise InputError("It was deleted, which is permanent.")
            return
        if any(change.operation == "move" for change in changes):
            raise InputError("Versions were moved to or from it. Move them back instead.")

        item = self._store.items.require(header.id)
        if _created_the_item(changes):
            self._remove(item)
            self._store.changes.mark_undone(changes)
        else:
            self._restore(item, changes)

    def _remove(self, item: Item) -> None:
        """Delete an item that the run created, unless someone else has made use of it."""
        if self._edits_by_others(item) or _is_pinned(item) or self._is_linked_by_others(item):
            raise InputError("Someone else has edited, linked or pinned it since, so it stays.")
        self._store.caller.authorise(item, Access.MIRROR if item.mirror else Access.ANNOTATE)

        # Taking back one's own new item deletes nobody's work, so the caller need not have the grant to delete.
        caller = self._context.caller
        caller = replace(caller, grants=caller.grants | {Grant.DELETE})
        writer = Writer(replace(self._context, caller=caller))
        with writer.transaction():
            writer.delete(item)
        self.reversed.append(ReversedItem(id=item.id, title=item.label, action="removed", fields=[]))

    def _restore(self, item: Item, changes: Sequence[Change]) -> None:
        """Save an item without the run's changes, as far as others' later edits allow."""
        reverser = self._reverse(item, changes)
        new = reverser.item
        if new.mirror and new.state is not State.STUB:  # these follow its file or page
            new = replace(new, title=item.title, link=item.link, state=item.state, content_type=item.content_type)

        fields = _changed_fields(item, new)
        saved = self._writer.save(item, new, _access_to_restore(item, new, fields))
        has_changed = saved is not item
        if has_changed:
            entry = ReversedItem(id=item.id, title=item.label, action="restored", fields=fields or ["summary"])
            self.reversed.append(entry)
        for reason in dict.fromkeys(reverser.left_alone):
            self.obstacles.append(Obstacle(id=item.id, title=item.label, reason=reason))

        # If others' edits held everything back, it can be tried again once those have been undone.
        if has_changed or not reverser.left_alone:
            self._store.changes.mark_undone(changes)

    def _reverse(self, item: Item, changes: Sequence[Change]) -> Reverser:
        """Take the run's changes out of an item, newest first, and return the reverser that holds the result."""
        edits_by_others = self._edits_by_others(item)
        reverser = Reverser(self._store, item)
        for change in changes:
            later = [other for other in edits_by_others if other.seq > change.seq]
            was_a_stub = change.reversal.before.get("state") == State.STUB
            if not was_a_stub:
                reverser.reverse(change, later)
            elif later or _is_pinned(item):
                raise InputError("Someone else has edited or pinned it since, so it stays.")
            else:
                reverser.item = Item(id=item.id, key=item.key, state=State.STUB, created=item.created)
        return reverser

    def _edits_by_others(self, item: Item) -> list[Change]:
        """List other runs' edits of an item that still stand. Enrichment and undoing do not count as edits."""
        edits = []
        for change in self._store.changes.of_item(item.key):
            is_an_edit = change.action != "derive" and change.operation != OPERATION
            if is_an_edit and not change.undone and change.run not in self._run_ids:
                edits.append(change)
        return edits

    def _is_linked_by_others(self, item: Item) -> bool:
        """Say whether someone outside the run has made an edge to an item."""
        edges = self._store.edges.where(_MOST_INCOMING_EDGES, target=item.key)
        return any(self._was_made_by_others(edge) for edge in edges)

    def _was_made_by_others(self, edge: Edge) -> bool:
        """Say whether an edge was set by someone outside the run, or comes from a text that the run did not write."""
        source_changes = self._store.changes.of_item(edge.source_key)
        if edge.origin.startswith(LINK_ORIGIN_PREFIX):
            authors = {change.run for change in source_changes if change.action != "derive"}
            return self._run_ids.isdisjoint(authors)
        if edge.origin in ("person", "agent"):
            return _run_that_added(edge.edge_id, source_changes) not in self._run_ids
        return False


def _created_the_item(changes: Sequence[Change]) -> bool:
    """Say whether some changes to one item, newest first, begin with its creation."""
    return changes[-1].action == "create"


def _is_pinned(item: Item) -> bool:
    """Say whether a person has pinned an item."""
    return any(tag.key == PINNED and tag.origin == "person" for tag in item.tags)


def _run_that_added(edge_id: str, changes: Sequence[Change]) -> str:
    """Find the run that added an edge, among the changes of the item that it leaves, oldest first.

    If no change added it, the item was created with it.
    """
    for change in reversed(changes):
        if any(tag.edge_id == edge_id for tag in change.reversal.added):
            return change.run
    return changes[0].run if changes else ""


def _changed_fields(old: Item, new: Item) -> list[str]:
    """Name the fields in which two states of an item differ.

    Derived tags follow from the other fields, so they count only when nothing else differs.
    """
    fields = [name for name in _REPORTED_FIELDS if getattr(old, name) != getattr(new, name)]
    changed_tags = set(old.tags) ^ set(new.tags)
    if fields:
        changed_tags = {tag for tag in changed_tags if not tag.derived}
    if changed_tags:
        fields.append("tags")
    return fields


def _access_to_restore(old: Item, new: Item, changed_fields: list[str]) -> Access:
    """Choose the least access that a restoration needs, so that whoever could make a change can undo it."""
    changed_tags = set(old.tags) ^ set(new.tags)
    if changed_fields == ["tags"] and all(tag.edge_id for tag in changed_tags):
        return Access.LINK
    if not old.has_own_text:
        return Access.ANNOTATE
    return Access.WRITE
