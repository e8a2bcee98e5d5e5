"""Keeping in step with the highlights that a PDF or an export holds.

One that its file no longer has goes missing, unless people have added to it. A file that has none of its earlier
highlights is taken for another copy, such as a clean PDF or a new Kindle's clippings, and they are all kept.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from lorewell.core.types import MAX_ID_LENGTH, Header, Item, State
from lorewell.ingest.highlights import pairing, saving
from lorewell.ingest.highlights.books import BookShelf
from lorewell.ingest.highlights.locating import MarkedSource
from lorewell.ingest.highlights.saving import HighlightWriter
from lorewell.ingest.highlights.usage import HighlightUsage
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.text import formats
from lorewell.works import highlights
from lorewell.works.highlights import BOOK, MARKING, ORIGIN, Marking, letters
from lorewell.works.tag_keys import LISTED_IN
from lorewell.write.additions import joined_notes
from lorewell.write.tagging import retag
from lorewell.write.writer import Writer

if TYPE_CHECKING:
    from lorewell.sources.document import Highlight

_PER_TRANSACTION = 200


def may_be_in(store: Store, source: Header) -> bool:
    """Tell whether a source may have highlights."""
    return source.content_type == formats.CLIPPINGS or bool(store.edges.incoming(source, ORIGIN))


def sync(
    context: Context, source: Item, found: Sequence["Highlight"], tags: Mapping[str, list[str]], *, enrich: bool
) -> list[str]:
    """Save the highlights that a source's file has, and place its others anew. Returns clauses to warn of."""
    stored = _stored(context.store, source)
    if not (found or stored):
        return []
    markings = [pairing.marking_of(highlight, source) for highlight in found]
    pairable = [item for item in stored if source.id in item.values(LISTED_IN) or not Marking.of(item).is_exported]
    ids = pairing.ids_for(source, markings, pairable)
    reading = HighlightSync(context, source, tags, enrich=enrich)
    reading.save_found(dict(zip(ids, found, strict=True)))

    present_ids = set(ids)
    held_ids = {item.id for item in stored if _is_held_by(source, item)}
    others = [item.id for item in stored if item.id not in present_ids]
    reading.settle_others(others, is_another_copy=held_ids.isdisjoint(present_ids))
    return reading.warnings()


def only_from(store: Store, source: Header) -> list[Header]:
    """List the highlights that only this source's file gave, and to which nobody has added."""
    usage = HighlightUsage(store, source)
    found: list[Header] = []
    for item in _stored(store, source):
        is_only_here = _is_held_by(source, item) and len(item.values(LISTED_IN)) <= 1
        if is_only_here and not usage.is_used(item):
            found.append(item)
    return found


class HighlightSync:
    """One reading of a file, as it changes the highlights of its item."""

    def __init__(self, context: Context, holder: Item, tags: Mapping[str, list[str]], *, enrich: bool) -> None:
        self._context = context
        self._store = context.store
        self._holder = holder
        self._as_source = MarkedSource(holder)
        self._shelf = BookShelf(context.store)
        self._usage = HighlightUsage(context.store, holder)
        self._tags = {key: values for key, values in tags.items() if key not in ("kind", "project")}
        self._enrich = enrich
        self._kept = 0
        self._lost = 0

    def save_found(self, found: Mapping[str, "Highlight"]) -> None:
        """Save the file's highlights under their ids, but for those that someone has deleted."""
        for ids, writer in self._batches(list(found)):
            deleted_ids = self._store.deleted_ids.among(ids)
            for id in ids:
                old = self._store.items.get(id)
                if old or id not in deleted_ids:
                    self._save(writer, id, old, found[id])

    def settle_others(self, ids: Sequence[str], *, is_another_copy: bool) -> None:
        """Decide on the highlights that the file does not have: those that it had, and those from elsewhere."""
        for batch, writer in self._batches(ids):
            for id in batch:
                old = self._store.items.get(id)
                if old is None or self._follow_evidence(writer, old):
                    continue
                if _is_held_by(self._holder, old):
                    self._release(writer, old, is_another_copy=is_another_copy)
                elif old.state is State.LIVE and highlights.source_id(old) == self._holder.id:
                    self._place(writer, old, old, Marking.of(old))

    def warnings(self) -> list[str]:
        """Word what became of the highlights that the file does not have."""
        clauses = []
        if self._kept:
            clauses.append(f"it no longer has {self._kept:,} of its highlights, which Lorewell keeps until deleted")
        if self._lost:
            clauses.append(f"the words of {self._lost:,} of its highlights are no longer in it")
        return clauses

    def _batches(self, ids: Sequence[str]) -> Iterator[tuple[Sequence[str], HighlightWriter]]:
        """Yield some ids at a time, each time inside a transaction of their own."""
        for start in range(0, len(ids), _PER_TRANSACTION):
            writer = Writer(self._context, bulk=True, enrich=self._enrich)
            with writer.transaction():
                yield ids[start : start + _PER_TRANSACTION], HighlightWriter(self._context, writer)

    def _save(self, writer: HighlightWriter, id: str, old: Item | None, found: "Highlight") -> None:
        holder = self._holder
        marking = pairing.marking_of(found, holder)
        new = saving.blank(id, holder.project, found.created or holder.updated)
        tags = [tag[:MAX_ID_LENGTH] for tag in found.tags]
        if old and old.state is not State.STUB:
            new = replace(old, state=State.LIVE, project=holder.project)
            if set(old.values(LISTED_IN)) - {holder.id}:
                marking = _merged(Marking.of(old), marking)
                tags = tags or [tag.value for tag in old.tags if tag.key == "tag" and tag.origin == ORIGIN]
        elif old:
            new = replace(new, key=old.key)
        new = retag(self._context, _with_words(new, marking), self._tags)
        new = saving.with_values(new, "tag", tags)
        if marking.is_annotation:
            writer.save(old, new, marking, self._as_source)
            return
        new = saving.with_values(new, BOOK, [marking.source_title])
        new = saving.with_values(new, LISTED_IN, list(dict.fromkeys([*new.values(LISTED_IN), holder.id])))
        new = replace(new, link=found.link or new.link)
        writer.save(old, new, marking, self._shelf.source_for(new, marking))

    def _follow_evidence(self, writer: HighlightWriter, old: Item) -> bool:
        """If the file has gone and a highlight's words were found in another, move it there. Says whether it did."""
        if self._holder.state is State.LIVE or old.state is not State.LIVE:
            return False
        if highlights.source_id(old) != self._holder.id:
            return False
        marking = Marking.of(old)
        for citation in self._store.citations.of(old):
            home = self._store.items.with_key(citation.target_key or 0)
            if home is None or home.state is not State.LIVE or citation.mentioned or citation.trouble:
                continue
            marked_there = {letters(Marking.of(item).text) for item in highlights.made_in(self._store, [home.id])}
            if letters(marking.text) not in marked_there:
                moved = marking.released(is_kept=marking.is_kept or marking.is_annotation)
                writer.save(old, old, moved, MarkedSource(home))
                return True
        return False

    def _release(self, writer: HighlightWriter, old: Item, *, is_another_copy: bool) -> None:
        """Keep or hide a highlight that the file had. If the file has gone, it is still that file's."""
        holder = self._holder
        marking = Marking.of(old)
        other_exports = [id for id in old.values(LISTED_IN) if id != holder.id]
        released = saving.with_values(old, LISTED_IN, other_exports)
        if other_exports:
            writer.save(old, released, marking, None)
        elif holder.state is not State.LIVE:
            if not self._usage.is_used(old):
                writer.hide(old, old)
        elif is_another_copy or self._usage.is_used(old):
            self._kept += 1
            kept = marking.released(is_kept=True)
            self._place(writer, old, replace(released, state=State.LIVE), kept)
        else:
            unheld = marking.released(is_kept=marking.is_kept)
            writer.hide(old, replace(released, metadata=old.metadata | {MARKING: unheld.to_data()}))

    def _place(self, writer: HighlightWriter, old: Item, new: Item, marking: Marking) -> None:
        """Save a highlight that the file does not have, on the page where its words are now."""
        if highlights.source_id(old) != self._holder.id:
            writer.save(old, new, marking, None)
        elif self._holder.state is State.LIVE:
            if not marking.is_exported:
                marking = replace(marking, source_title=self._holder.title)
            writer.save(old, new, marking, self._as_source)
            if self._as_source.has(marking) is False:
                self._lost += 1


def _stored(store: Store, source: Header) -> list[Item]:
    """List the highlights that have an edge to a source, in any state, oldest first."""
    keys = sorted({edge.source_key for edge in store.edges.incoming(source, ORIGIN)})
    return list(store.items.iter_by_key(keys))


def _is_held_by(holder: Header, item: Item) -> bool:
    """Say whether a highlight was in the file of `holder` when that was last read."""
    if holder.id in item.values(LISTED_IN):
        return True
    return Marking.of(item).is_annotation and highlights.source_id(item) == holder.id


def _merged(earlier: Marking, marking: Marking) -> Marking:
    """Return an export's marking of a highlight that another lists too. It takes away nothing that the other says."""
    return replace(
        marking,
        comment=marking.comment or earlier.comment,
        colour=marking.colour or earlier.colour,
        location=earlier.location or marking.location,
        printed_page=marking.printed_page or earlier.printed_page,
    )


def _with_words(item: Item, marking: Marking) -> Item:
    """Give a highlight its file's words and comment.

    A comment that was edited here stays, until the file's changes too. It then moves to the notes.
    """
    earlier = Marking.of(item)
    comment = highlights.comment_of(item)
    if marking.comment != earlier.comment:
        if comment not in (earlier.comment.strip(), marking.comment.strip()):
            item = replace(item, notes=joined_notes(item.notes, comment))
        comment = marking.comment
    return replace(item, content=highlights.content_for(marking.text, comment))
