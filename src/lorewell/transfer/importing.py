"""Saving what has been read from another knowledge base.

Each item keeps a snapshot of what its source had. Importing again changes only what has changed in the source since,
so edits that were made here stay.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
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
from lorewell.transfer.keep_flows import KeepSystemDocs
from lorewell.write import tag_specs
from lorewell.write.tagging import new_edge
from lorewell.write.writer import Writer, status_of

_ENTRIES_PER_TRANSACTION = 100
_RECENT_LOSSES = 100
_KIND_AND_PROJECT = ""  # their key among a snapshot's tags, which no tag can have
_EXTRAS = "extras"  # likewise, for a digest of those
_VERSION_OR_PART = re.compile(r"(?i)(?<=.)@[VP](\{-?\d+\}|\d+)$")


class _SourceSnapshot(NamedTuple):
    """What the source had for an item. It is stored as a JSON list, so the order of these fields is fixed."""

    text_digest: str
    """A digest of all but its tags."""
    updated: str
    tags: dict[str, str]
    """Each tag's explanation, by `key=value`, and what stands for the kind, the project and the extras."""


_NEVER_IMPORTED = _SourceSnapshot(text_digest="", updated="", tags={})


@dataclass(frozen=True)
class _Filing:
    """A foreign item's kind, project and valid tags."""

    kind: Kind
    project: str
    tags: dict[str, Tag]
    """With its edges, by `key=value`."""


def import_foreign(context: Context, entries: Iterable[ForeignItem | KeepSystemDocs | Loss]) -> IngestReport:
    """Save the items of another base, a batch to a transaction, and report all that could not be carried over."""
    importer = _Importer(context)
    remaining = _with_flows_judged(context, entries)
    while batch := list(islice(remaining, _ENTRIES_PER_TRANSACTION)):
        writer = Writer(context, bulk=True)
        with writer.transaction():
            for entry in batch:
                if isinstance(entry, Loss):
                    importer.report_loss(entry.what, entry.reason)
                    continue
                try:
                    with context.store.transaction():
                        importer.save(writer, entry)
                except (InputError, NotFoundError, ValueError) as error:
                    importer.report_loss(entry.id or "a document without an id", str(error))
    return importer.report


def _with_flows_judged(
    context: Context, entries: Iterable[ForeignItem | KeepSystemDocs | Loss]
) -> Iterator[ForeignItem | Loss]:
    for entry in entries:
        if isinstance(entry, KeepSystemDocs):
            yield from entry.entries(context)
        else:
            yield entry


class _Importer:
    """Saves foreign items one at a time, and keeps the report."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        self.report = IngestReport()

    def report_loss(self, what: str, reason: str) -> None:
        """Report something as skipped, or warn of the whole if `what` is empty."""
        if not what:
            self.report.warnings.append(reason)
            return
        skipped = SkippedSource(source=what, reason=reason)
        if skipped not in self.report.skipped[-_RECENT_LOSSES:]:  # versions repeat their item's faults
            self.report.skipped.append(skipped)

    def save(self, writer: Writer, entry: ForeignItem) -> None:
        """Save a foreign item with the versions that are new since the last import, its parts and its pin."""
        id = self._local_id(entry.id)
        old = self._store.items.get(id)
        snapshot = _NEVER_IMPORTED
        versions = entry.earlier
        if old and old.state is not State.STUB:
            mark = self._store.processing_marks.get(old, IMPORTED)
            if mark is None or old.mirror:
                self.report_loss(id, "the store has another item with this id, which stays")
                return
            snapshot = _SourceSnapshot._make(json.loads(mark))
            versions = [version for version in versions if snapshot.updated < version.updated < entry.updated]
        has_new_text = snapshot.text_digest != _text_digest(entry)

        item = old
        for version in [*versions, entry]:
            base = _base_to_write_on(item, id, entry.created)
            new, snapshot = self._apply_changes(base, version, snapshot)
            written_at = version.updated or entry.created
            if base is old:  # an item that was here already does not go back in time
                written_at = max(written_at, base.updated)
            item = writer.save(item, new, Access.WRITE, at=written_at)
        assert item is not None

        if has_new_text and entry.parts:
            writer.replace_parts(item, _part_items(id, item.content, entry.parts))
        status = status_of(old, item)
        if status == "created" and entry.pinned:
            self._pin(writer, item)
        self._store.processing_marks.set(item, IMPORTED, json.dumps(snapshot))
        self.report.count(status)

    def _pin(self, writer: Writer, item: Item) -> None:
        """Pin an item for the caller, or report that there is no room."""
        pin = Tag(key=PINNED, value=self._context.caller.actor)
        try:
            writer.save(item, replace(item, tags=(*item.tags, pin)), Access.DERIVE)
        except LimitError:
            self.report_loss(f"the pin on {item.id}", "ten items are pinned already")

    def _apply_changes(self, item: Item, version: ForeignItem, before: _SourceSnapshot) -> tuple[Item, _SourceSnapshot]:
        """Return an item changed wherever a version differs from `before`, and the snapshot of that version."""
        filing = self._filing_of(item, version)
        explanations = {name: tag.explanation for name, tag in filing.tags.items()}
        explanations[_KIND_AND_PROJECT] = f"{filing.kind} {filing.project}"
        if version.extras:
            explanations[_EXTRAS] = _digest(version.extras)
        after = _SourceSnapshot(text_digest=_text_digest(version), updated=version.updated, tags=explanations)

        changed = {name for name in before.tags | after.tags if before.tags.get(name) != after.tags.get(name)}
        kept_tags = [tag for tag in item.tags if _tag_name(tag) not in changed]
        new_tags = [tag for name, tag in filing.tags.items() if name in changed]
        item = replace(item, state=State.LIVE, tags=tuple(kept_tags + new_tags))
        if _KIND_AND_PROJECT in changed:
            item = replace(item, kind=filing.kind, project=filing.project)
        if after.text_digest != before.text_digest:
            item = _with_new_text(item, version, before)
        if _EXTRAS in changed or after.text_digest != before.text_digest:
            item = _with_extras_of(item, version)
        return item, after

    def _filing_of(self, item: Item, version: ForeignItem) -> _Filing:
        """Take a version's kind and project from among its tags, and check the rest and its edges.

        The keys kind, project and pinned have a meaning of their own here, so their other values move to keys such
        as `imported_kind`.
        """
        values_by_key = self._valid_tags(item.id, version.tags)
        kinds = values_by_key.pop("kind", [])
        projects = [] if item.hidden else values_by_key.pop("project", [])
        kind: Kind = "note"
        if kinds and kinds[0] in KINDS:
            kind = cast(Kind, kinds.pop(0))
        project = ""
        if projects and projects[0] != "*":
            project = projects.pop(0)
        values_by_key["imported_kind"] = kinds
        values_by_key["imported_project"] = projects
        values_by_key[f"imported_{PINNED}"] = values_by_key.pop(PINNED, [])

        tags = {}
        for key, values in values_by_key.items():
            for value in values:
                tag = Tag(key=key, value=value)
                tags[_tag_name(tag)] = tag
        return _Filing(kind=kind, project=project, tags=tags | self._valid_edges(item.id, version.edges))

    def _valid_tags(self, id: str, tags: dict[str, list[str]]) -> dict[str, list[str]]:
        """Normalise an item's tags, merging the keys that become alike, and report those that cannot be tags."""
        valid: dict[str, list[str]] = {}
        for name, values in tags.items():
            try:
                key = tag_key(name)
                valid[key] = tag_values(key, valid.get(key, []) + values)
            except ValueError as error:
                self.report_loss(f"the tag {quote(name)} of {id}", str(error))
        return valid

    def _valid_edges(self, id: str, foreign_edges: list[ForeignEdge]) -> dict[str, Tag]:
        """Convert an item's edges, by `key=value`, and report those that cannot be edges.

        Two of one key to one item become one, with both explanations.
        """
        edges: dict[str, Tag] = {}
        for foreign_edge in foreign_edges:
            try:
                edge = self._converted_edge(id, foreign_edge)
            except ValueError as error:
                self.report_loss(f"the edge from {id} to {quote(foreign_edge.target)}", str(error))
                continue
            name = _tag_name(edge)
            if name not in edges:
                edges[name] = edge
            elif edge.explanation not in edges[name].explanation:
                both = f"{edges[name].explanation}\n{edge.explanation}".strip()
                edges[name] = replace(edges[name], explanation=both)
        return edges

    def _converted_edge(self, id: str, edge: ForeignEdge) -> Tag:
        """Convert an edge of the item `id`, or raise ValueError. One to a version or a part leads to its item."""
        whole_item = _VERSION_OR_PART.sub("", item_id(edge.target))
        target = self._local_id(whole_item)
        if target == id or target.startswith("."):
            raise ValueError("an edge cannot lead to its own item, or to a dot-prefixed one")
        origin = "import" if is_web(target) else "person"  # a person's edge to a page would have it fetched
        return new_edge(tag_specs.predicate(edge.key), target, origin, edge.explanation)

    def _local_id(self, foreign_id: str) -> str:
        """Return the id that a foreign item has here, or raise ValueError. `now` is the caller's own."""
        if foreign_id == NOW:
            return self._context.caller.now
        return writable_id(item_id(foreign_id))


def _base_to_write_on(item: Item | None, id: str, created: str) -> Item:
    """Return the stored item, or if there is none or only a stub, one that was created when its source was."""
    if item is None:
        return Item(id=id, created=created)
    if item.state is State.STUB:
        return replace(item, created=created)
    return item


def _with_new_text(item: Item, version: ForeignItem, before: _SourceSnapshot) -> Item:
    """Give an item a version's text. If it only has notes or content that were lacking, what was written here stays."""
    if before.text_digest == _text_digest(replace(version, notes="")):
        return replace(item, notes=_joined(version.notes, item.notes))
    if before.text_digest == _text_digest(replace(version, content="", notes="")):
        return replace(item, content=_joined(version.content, item.content), notes=_joined(version.notes, item.notes))
    return _with_text_of(item, version)


def _joined(imported: str, own: str) -> str:
    return "\n\n".join(text for text in dict.fromkeys([imported, own]) if text)


def _with_text_of(item: Item, version: ForeignItem) -> Item:
    """Give an item a version's text, link and metadata. Its notes and summary stay unless the version has its own."""
    title = " ".join(version.title.split())
    if not title and not version.content.strip():
        title = item.id
    item = replace(
        item,
        title=title,
        content=version.content,
        notes=version.notes or item.notes,
        link=" ".join(version.link.split()),
        metadata=item.metadata | version.metadata,
    )
    if version.summary:
        item = replace(item, summary=version.summary, summary_method="given")
    return item


def _with_extras_of(item: Item, version: ForeignItem) -> Item:
    """Put a version's extras in an item's metadata. One whose name is taken by the source's own gets another."""
    extras = {}
    for name, value in version.extras.items():
        is_taken = version.metadata.get(name, value) != value
        extras[f"imported_{name}" if is_taken else name] = value
    return replace(item, metadata=item.metadata | extras)


def _part_items(id: str, content: str, texts: list[str]) -> list[Item]:
    """Make the parts of the item `id`. Where they lie in its content is not known, so each spans all its lines."""
    line_count = content.count("\n") + 1
    parts = []
    for number, text in enumerate(texts, start=1):
        metadata = {"start_line": 1, "end_line": line_count, "part_num": number}
        parts.append(Item(id=f"{id}@p{number}", content=text, summary=shortening.opening(text), metadata=metadata))
    return parts


def _tag_name(tag: Tag) -> str:
    return f"{tag.key}={tag.value}"


def _text_digest(version: ForeignItem) -> str:
    """Return a digest of all that a version says, other than in its tags, edges and extras."""
    fields = [version.title, version.content, version.notes, version.summary, version.link, version.metadata]
    return _digest(fields)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
