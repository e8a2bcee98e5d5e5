"""Reversing all that a run wrote, while keeping what others have written since."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from lorewell.agents import runs
from lorewell.core.errors import ConflictError, DeniedError, InputError, LorewellError, NotFoundError, quote
from lorewell.core.grants import Access, Grant
from lorewell.core.types import PINNED, Data, Item, State
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import RunId, about
from lorewell.store import Store
from lorewell.store.changes import Change
from lorewell.store.edges import Edge
from lorewell.text import times
from lorewell.text.merging import reverted
from lorewell.write.writer import Writer

_UNDO = "undo"
_TEXTS = ("content", "notes")


@dataclass(frozen=True)
class ReversedItem:
    id: str
    title: str
    action: Literal["removed", "restored"]
    fields: list[str]


@dataclass(frozen=True)
class Obstacle:
    id: str
    reason: str


@dataclass(frozen=True)
class Undone:
    run: str
    preview: bool
    reversed: list[ReversedItem] = field(default_factory=list)
    not_reversed: list[Obstacle] = field(default_factory=list)


@operation(Effect.DESTROY, needs=[Grant.NOTES])
def undo(
    context: Context, run: RunId, preview: Annotated[bool, about("Only say what would be done.")] = False
) -> Undone:
    """Reverse what a turn, workflow, flow, MCP connection or command wrote, with its workers. Others' edits stay."""
    context = replace(context, operation=_UNDO, dry_run=context.dry_run or preview)
    store, report = context.store, Undone(run, preview)
    # Taking back one's own new item is no deletion of anyone's work.
    remover = replace(context, caller=replace(context.caller, grants=context.caller.grants | {Grant.DELETE}))
    writer = Writer(context, bulk=True)
    with writer.transaction():
        family = _family(context, run)
        changes = store.changes.of_runs(family)
        if not (changes or store.runs.get(run)):
            raise NotFoundError(f"There is no run {quote(run)} that wrote anything. See them with `lorewell undo`.")
        if any(change.operation == _UNDO and change.run == run for change in changes):
            changes = [change for change in changes if change.operation != _UNDO]
            report.not_reversed.append(
                Obstacle(run, "An undo cannot be undone; restore an item's earlier version instead.")
            )
        by_item = defaultdict(list)
        for change in (change for change in changes if not change.undone):
            by_item[change.item_key].append(change)
        # Edits come before removals, so that the run's own edges to its new items are gone by then.
        for own in sorted(by_item.values(), key=lambda own: own[-1].action == "create"):
            try:
                with store.transaction():
                    _Undoing(store, writer, remover, family, report).item(own)
            except LorewellError as error:
                report.not_reversed.append(Obstacle(own[0].item_id, str(error)))
        if (turn := store.runs.get(run)) and turn.conversation_id and report.reversed:
            said = {"undone by the user": turn.task, "items": [each.id for each in report.reversed[:50]]}
            store.conversations.add(turn.conversation_id, "undo", f"Undid: {turn.task}", said)
    return report


def _family(context: Context, id: str) -> set[str]:
    """The run and its workers, once none of them can write any more."""
    store, caller = context.store, context.caller
    run = store.runs.get(id)
    if caller.agent or not (Grant.DELETE in caller.grants or (run and run.caller.role == caller.role)):
        raise DeniedError("Only the owner may undo another's run, and an agent may undo none. Ask the owner.")
    members = [*filter(None, [run]), *store.runs.below(id)]
    if busy := [each for each in members if each.status == "running" and each.due > times.now()]:
        raise ConflictError(f"The run {busy[0].id} is still working. Wait for it, or stop it with cancel_run.")
    for each in members:
        runs.cancel(context, each)
    return {id, *(each.id for each in members)}


class _Undoing:
    """The undoing of one item."""

    def __init__(self, store: Store, writer: Writer, remover: Context, family: set[str], report: Undone) -> None:
        self._store, self._writer, self._remover, self._family, self._report = store, writer, remover, family, report
        self._kept: list[str] = []

    def item(self, own: Sequence[Change]) -> None:
        """`own` is the run's changes to it, newest first."""
        header = self._store.items.by_key([own[0].item_key]).get(own[0].item_key)
        if header is None:
            if own[0].action == "delete" and own[-1].action != "create":
                raise InputError("It was deleted, which is permanent.")
            return
        if any(change.operation == "move" for change in own):
            raise InputError("Versions were moved to or from it. Move them back instead.")
        item = self._store.items.require(header.id)
        theirs = [
            change
            for change in self._store.changes.of_item(item.key)
            if change.run not in self._family
            and change.action != "derive"
            and not change.undone
            and change.operation != _UNDO
        ]
        if own[-1].action == "create":
            self._remove(item, bool(theirs))
        elif not self._restore(item, own, theirs) and self._kept:
            return  # it can be tried again once the others' changes have been undone
        self._store.changes.mark_undone(own)

    def _remove(self, item: Item, edited: bool) -> None:
        if edited or _is_pinned(item) or any(map(self._is_theirs, self._store.edges.where(10_000, target=item.key))):
            raise InputError("Someone else has edited, linked or pinned it since, so it stays.")
        self._store.caller.authorise(item, Access.MIRROR if item.mirror else Access.ANNOTATE)
        remover = Writer(self._remover)
        with remover.transaction():
            remover.delete(item)
        self._report.reversed.append(ReversedItem(item.id, item.title or item.summary[:80], "removed", []))

    def _is_theirs(self, edge: Edge) -> bool:
        changes = self._store.changes.of_item(edge.source_key)
        if edge.origin.startswith("links:"):  # in a text that the run has not written to
            return self._family.isdisjoint(change.run for change in changes if change.action != "derive")
        return edge.origin in ("person", "agent") and _maker(changes, edge.edge_id) not in self._family

    def _restore(self, item: Item, own: Sequence[Change], theirs: Sequence[Change]) -> bool:
        new = item
        for change in own:
            later = [other for other in theirs if other.seq > change.seq]
            if change.reversal.before.get("state") == State.STUB:  # it was only a name before
                if later or _is_pinned(item):
                    raise InputError("Someone else has edited or pinned it since, so it stays.")
                new = Item(id=item.id, key=item.key, state=State.STUB, created=item.created)
            else:
                new = self._tags(self._texts(self._fields(new, change, later), item, change), change, later)
        if new.mirror and new.state is not State.STUB:
            new = replace(new, **{name: getattr(item, name) for name in ("title", "link", "state", "content_type")})
        fields = [
            name
            for name in (*_TEXTS, "title", "link", "kind", "project", "metadata", "state")
            if getattr(new, name) != getattr(item, name)
        ]
        retagged = set(new.tags) ^ set(item.tags)
        fields += ["tags"] * any(not (fields and tag.derived) for tag in retagged)
        only_edges = fields == ["tags"] and all(tag.edge_id for tag in retagged)
        access = Access.LINK if only_edges else Access.ANNOTATE if item.mirror else Access.WRITE
        if changed := self._writer.save(item, new, access) is not item:
            self._report.reversed.append(
                ReversedItem(item.id, item.title or item.summary[:80], "restored", fields or ["summary"])
            )
        self._report.not_reversed.extend(Obstacle(item.id, reason) for reason in dict.fromkeys(self._kept))
        return changed

    def _fields(self, item: Item, change: Change, later: Sequence[Change]) -> Item:
        before: Data = dict(change.reversal.before)
        taken = {name for other in later for name in other.reversal.before} & before.keys()
        self._kept += [
            f"Its {name} was changed again, and stays." for name in sorted(taken) if not name.startswith("summary")
        ]
        taken |= {"summary", "summary_method"} if {"summary", "summary_method"} & taken else set()
        before |= {"state": State(before["state"])} if "state" in before else {}
        return replace(item, **{name: value for name, value in before.items() if name not in taken})

    def _texts(self, new: Item, stored: Item, change: Change) -> Item:
        if change.reversal.archived is None:
            return new
        if (states := self._store.versions.around(stored, change.reversal.archived)) is None:
            raise InputError("Its earlier version is no longer there.")
        for name in (name for name in _TEXTS if getattr(states[0], name) != getattr(states[1], name)):
            if name == "content" and stored.mirror:
                self._kept.append("Its content follows its file or page.")
            elif (text := reverted(*(getattr(state, name) for state in (*states, new)))) is None:
                self._kept.append(f"The lines that were written in its {name} have been edited since, and stay.")
            else:
                new = replace(new, content=text) if name == "content" else replace(new, notes=text)
        return new

    def _tags(self, item: Item, change: Change, later: Sequence[Change]) -> Item:
        added, removed = change.reversal.added, change.reversal.removed
        set_since = [tag for other in later for tag in other.reversal.added]
        gone = {(tag.key, tag.edge_id or tag.value) for tag in added} - {
            (tag.key, tag.edge_id or tag.value) for tag in set_since
        }
        tags = [tag for tag in item.tags if (tag.key, tag.edge_id or tag.value) not in gone]
        for tag in (
            tag for tag in removed if not any((tag.key, tag.value) == (other.key, other.value) for other in tags)
        ):
            if not tag.edge_id and any(other.key == tag.key and not other.derived for other in set_since):
                self._kept.append(f"Its tag {tag.key} was set again, and stays.")
            elif tag.edge_id and not tag.derived and not self._store.items.headers([tag.value]):
                self._kept.append(f"Its edge to {tag.value} cannot come back, as that item is gone.")
            else:
                tags.append(tag)
        return replace(item, tags=tuple(tags))


def _is_pinned(item: Item) -> bool:
    return any(tag.key == PINNED and tag.origin == "person" for tag in item.tags)


def _maker(changes: Sequence[Change], edge_id: str) -> str:
    """The run that added an edge to an item: one of its changes says so, or else the item was made with it."""
    adding = [c for c in changes if any(tag.edge_id == edge_id for tag in c.reversal.added)]
    return next((change.run for change in (*reversed(adding), *changes)), "")
