"""Saving what has been read from another knowledge base."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import cast

from lorewell.addresses import is_web
from lorewell.errors import InputError, LimitError, NotFoundError, quote
from lorewell.grants import Access
from lorewell.ops import vocabulary
from lorewell.ops.arguments import item_id, tag_key, tag_values, writable_id
from lorewell.ops.mirroring import Report, Skipped
from lorewell.ops.tagging import edge
from lorewell.ops.writing import Writer, status_of
from lorewell.registry import Context
from lorewell.search import excerpts
from lorewell.sources.foreign import Connection, Entry, Loss
from lorewell.types import KINDS, NOW, PINNED, Item, Kind, State, Tag

_BATCH = 100


def adopt(context: Context, found: Iterable[Entry | Loss]) -> Report:
    adoption, rest = _Adoption(context), iter(found)
    while batch := list(islice(rest, _BATCH)):
        writer = Writer(context, bulk=True)
        with writer.transaction():
            for entry in batch:
                if isinstance(entry, Loss):
                    adoption.lose(*entry)
                    continue
                try:
                    with context.store.transaction():
                        adoption.save(writer, entry)
                except (InputError, NotFoundError, ValueError) as error:
                    adoption.lose(entry.id or "a document without an id", str(error))
    return adoption.report


class _Adoption:
    def __init__(self, context: Context) -> None:
        self._context, self._store, self.report = context, context.store, Report()

    def lose(self, what: str, reason: str) -> None:
        if (skip := Skipped(what, reason)) not in self.report.skipped[-100:]:  # versions repeat their item's faults
            self.report.skipped.append(skip)

    def save(self, writer: Writer, entry: Entry) -> None:
        """What has been written here since an earlier import stays, unless the source has changed later still."""
        id = self._id(entry.id)
        old = item = self._store.items.get(id)
        states = [*entry.earlier, entry]
        if old and old.state is not State.STUB:
            known = (entry.title, entry.content) in [
                (s.title, s.content) for s in (old, *self._store.versions.all(old))
            ]
            if old.mirror or old.parent_key or not (known or entry.updated > old.updated):
                self.lose(id, "the store has another item with this id, which stays")
                return
            states = [state for state in states if state.updated > old.updated]
        for state in states:
            base = (
                item if item and item.state is not State.STUB else replace(item or Item(id=id), created=entry.created)
            )
            item = writer.save(item, self._as(base, state), Access.WRITE, at=state.updated or entry.created)
        assert item is not None
        if states and entry.parts:
            place = {"start_line": 1, "end_line": item.content.count("\n") + 1}
            parts = [
                Item(id=f"{id}@p{n}", content=own, summary=excerpts.opening(own), metadata=place | {"part_num": n})
                for n, own in enumerate(entry.parts, start=1)
            ]
            self._store.items.replace_parts(item, parts)
        item = writer.save(item, replace(item, tags=self._linked(item.tags, id, entry)), Access.LINK, at=item.updated)
        if states and entry.pinned and self._context.caller.actor not in item.values(PINNED):
            try:
                writer.save(
                    item, replace(item, tags=(*item.tags, Tag(PINNED, self._context.caller.actor))), Access.DERIVE
                )
            except LimitError:
                self.lose(f"the pin on {id}", "ten items are pinned already")
        self.report.count(status_of(old, item))

    def _as(self, base: Item, state: Entry) -> Item:
        tags = self._checked(base.id, state.tags)
        kinds, projects = tags.pop("kind", []), [] if base.hidden else tags.pop("project", [])
        kind = cast(Kind, kinds.pop(0)) if kinds and kinds[0] in KINDS else base.kind
        project = projects.pop(0) if projects and projects[0] != "*" else base.project
        # Here these keys have a meaning of their own.
        aside = {"kind": kinds, "project": projects, PINNED: tags.pop(PINNED, [])}
        tags |= {f"imported_{key}": values for key, values in aside.items() if values}
        plain = [Tag(key, value) for key, values in tags.items() for value in values]
        return replace(
            base,
            kind=kind,
            project=project,
            state=State.LIVE,
            title=" ".join(state.title.split()) or base.id * (not state.content.strip()),
            content=state.content,
            notes=state.notes or base.notes,
            summary=state.summary or base.summary,
            summary_method="given" if state.summary else base.summary_method,
            link=" ".join(state.link.split()),
            metadata=base.metadata | state.metadata,
            tags=self._linked((*(tag for tag in base.tags if tag.key not in tags), *plain), base.id, state),
        )

    def _checked(self, id: str, tags: dict[str, list[str]]) -> dict[str, list[str]]:
        merged: dict[str, list[str]] = {}
        for name, values in tags.items():
            try:
                key = tag_key(name)
                merged[key] = tag_values(key, [*merged.get(key, []), *values])
            except ValueError as error:
                self.lose(f"the tag {quote(name)} of {id}", str(error))
        return merged

    def _linked(self, tags: tuple[Tag, ...], id: str, state: Entry) -> tuple[Tag, ...]:
        """With its edges. Two of one key to one item become one, with both explanations."""
        found = {(tag.key, tag.value): tag for tag in tags}
        for connection in state.edges:
            if made := self._edge(id, connection):
                own = found.setdefault((made.key, made.value), made)
                if made.explanation not in own.explanation:
                    found[made.key, made.value] = replace(
                        own, explanation=f"{own.explanation}\n{made.explanation}".strip()
                    )
        return tuple(found.values())

    def _edge(self, id: str, connection: Connection) -> Tag | None:
        try:
            target = re.sub(r"(?i)(?<=.)@[VP](\{-?\d+\}|\d+)$", "", item_id(connection.target))
            if (target := self._id(target)) == id or target.startswith("."):
                raise ValueError("an edge cannot lead to its own item, or to a dot-prefixed one")
            origin = "import" if is_web(target) else "person"  # a person's edge to a page would have it fetched
            return edge(vocabulary.predicate(connection.key), target, origin, connection.explanation)
        except ValueError as error:
            self.lose(f"the edge from {id} to {quote(connection.target)}", str(error))
        return None

    def _id(self, given: str) -> str:
        return self._context.caller.now if given == NOW else writable_id(item_id(given))
