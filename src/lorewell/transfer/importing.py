"""Saving what has been read from another knowledge base."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple, cast

from lorewell.core.addresses import is_web
from lorewell.core.errors import InputError, LimitError, NotFoundError, quote
from lorewell.core.grants import Access
from lorewell.core.types import KINDS, NOW, PINNED, Item, Kind, State, Tag
from lorewell.ingest.report import IngestReport, SkippedSource
from lorewell.registry import Context
from lorewell.registry.arguments import item_id, tag_key, tag_values, writable_id
from lorewell.store.processing_marks import IMPORTED
from lorewell.text import shortening
from lorewell.transfer.foreign import ForeignEdge, ForeignItem, Loss
from lorewell.write import tag_specs
from lorewell.write.tagging import new_edge
from lorewell.write.writer import Writer, status_of

_BATCH = 100


class _Seen(NamedTuple):
    """What the source had."""

    text: str
    """A digest of all but its tags."""
    updated: str
    tags: dict[str, str]
    """Each one's explanation. Under "" are the kind and the project."""


def import_foreign(context: Context, found: Iterable[ForeignItem | Loss]) -> IngestReport:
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
        self._context, self._store, self.report = context, context.store, IngestReport()

    def lose(self, what: str, reason: str) -> None:
        if not what:
            self.report.warnings.append(reason)
        elif (skip := SkippedSource(what, reason)) not in self.report.skipped[
            -100:
        ]:  # versions repeat their item's faults
            self.report.skipped.append(skip)

    def save(self, writer: Writer, entry: ForeignItem) -> None:
        """Only what has changed in the source since the last import is changed here."""
        id, marks = self._id(entry.id), self._store.processing_marks
        old = item = self._store.items.get(id)
        states, seen = [*entry.earlier, entry], _Seen("", "", {})
        if old and old.state is not State.STUB:
            if (mark := marks.get(old, IMPORTED)) is None or old.mirror:
                self.lose(id, "the store has another item with this id, which stays")
                return
            seen = _Seen(*json.loads(mark))
            states = [*(state for state in entry.earlier if seen.updated < state.updated < entry.updated), entry]
        fresh_text = seen.text != _digest(entry)
        for state in states:
            base = (
                item if item and item.state is not State.STUB else replace(item or Item(id=id), created=entry.created)
            )
            new, seen = self._as(base, state, seen)
            item = writer.save(
                item, new, Access.WRITE, at=max(state.updated or entry.created, base.updated * (base is old))
            )
        assert item is not None
        if fresh_text and entry.parts:
            place = {"start_line": 1, "end_line": item.content.count("\n") + 1}
            parts = [
                Item(id=f"{id}@p{n}", content=own, summary=shortening.opening(own), metadata=place | {"part_num": n})
                for n, own in enumerate(entry.parts, start=1)
            ]
            writer.replace_parts(item, parts)
        if status_of(old, item) == "created" and entry.pinned:
            try:
                writer.save(
                    item, replace(item, tags=(*item.tags, Tag(PINNED, self._context.caller.actor))), Access.DERIVE
                )
            except LimitError:
                self.lose(f"the pin on {id}", "ten items are pinned already")
        marks.set(item, IMPORTED, json.dumps(seen))
        self.report.count(status_of(old, item))

    def _as(self, item: Item, state: ForeignItem, seen: _Seen) -> tuple[Item, _Seen]:
        values, edges = self._checked(item.id, state.tags), self._edges(item.id, state)
        kinds, projects = values.pop("kind", []), [] if item.hidden else values.pop("project", [])
        kind = cast(Kind, kinds.pop(0)) if kinds and kinds[0] in KINDS else "note"
        project = projects.pop(0) if projects and projects[0] != "*" else ""
        # Here these keys have a meaning of their own.
        aside = {"kind": kinds, "project": projects, PINNED: values.pop(PINNED, [])}
        values |= {f"imported_{key}": own for key, own in aside.items()}
        tags = {_name(tag): tag for tag in (*(Tag(key, value) for key, own in values.items() for value in own), *edges)}
        now = _Seen(
            _digest(state),
            state.updated,
            {name: tag.explanation for name, tag in tags.items()} | {"": f"{kind} {project}"},
        )
        changed = {name for name in (*seen.tags, *now.tags) if seen.tags.get(name) != now.tags.get(name)}
        kept = (tag for tag in item.tags if _name(tag) not in changed)
        item = replace(item, state=State.LIVE, tags=(*kept, *(tag for name, tag in tags.items() if name in changed)))
        if "" in changed:
            item = replace(item, kind=kind, project=project)
        if now.text == seen.text:
            return item, now
        title = " ".join(state.title.split()) or item.id * (not state.content.strip())
        item = replace(item, title=title, content=state.content, notes=state.notes or item.notes)
        item = replace(item, link=" ".join(state.link.split()), metadata=item.metadata | state.metadata)
        return replace(item, summary=state.summary, summary_method="given") if state.summary else item, now

    def _checked(self, id: str, tags: dict[str, list[str]]) -> dict[str, list[str]]:
        merged: dict[str, list[str]] = {}
        for name, values in tags.items():
            try:
                key = tag_key(name)
                merged[key] = tag_values(key, [*merged.get(key, []), *values])
            except ValueError as error:
                self.lose(f"the tag {quote(name)} of {id}", str(error))
        return merged

    def _edges(self, id: str, state: ForeignItem) -> list[Tag]:
        """Two of one key to one item become one, with both explanations."""
        found: dict[str, Tag] = {}
        for made in filter(None, (self._edge(id, connection) for connection in state.edges)):
            if made.explanation not in (own := found.setdefault(_name(made), made)).explanation:
                found[_name(made)] = replace(own, explanation=f"{own.explanation}\n{made.explanation}".strip())
        return list(found.values())

    def _edge(self, id: str, connection: ForeignEdge) -> Tag | None:
        try:
            target = re.sub(r"(?i)(?<=.)@[VP](\{-?\d+\}|\d+)$", "", item_id(connection.target))
            if (target := self._id(target)) == id or target.startswith("."):
                raise ValueError("an edge cannot lead to its own item, or to a dot-prefixed one")
            origin = "import" if is_web(target) else "person"  # a person's edge to a page would have it fetched
            return new_edge(tag_specs.predicate(connection.key), target, origin, connection.explanation)
        except ValueError as error:
            self.lose(f"the edge from {id} to {quote(connection.target)}", str(error))
        return None

    def _id(self, given: str) -> str:
        return self._context.caller.now if given == NOW else writable_id(item_id(given))


def _name(tag: Tag) -> str:
    return f"{tag.key}={tag.value}"


def _digest(state: ForeignItem) -> str:
    said = state.title, state.content, state.notes, state.summary, state.link, state.metadata
    return hashlib.sha256(json.dumps(said).encode()).hexdigest()[:32]
