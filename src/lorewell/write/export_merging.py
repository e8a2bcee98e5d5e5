"""Giving the items that a store has already what an export has for them.

An item whose text comes from a source, such as a file, gets all that people added to the exported one. A note is
someone's own work and stays as it is, but for its edges and citations that lead to what the import has put back.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lorewell.core.errors import LimitError
from lorewell.core.grants import Access
from lorewell.core.types import Item, State, Tag
from lorewell.registry import Context
from lorewell.store.kept_items import ExportedTag, KeptItem
from lorewell.text import formats
from lorewell.works.highlights import MARKING
from lorewell.works.lookup import LISTINGS, RECORD
from lorewell.works.tag_keys import LIBRARY_ORIGIN
from lorewell.write import additions, restored_evidence
from lorewell.write.additions import Annotations
from lorewell.write.writer import Writer

_COMPARED_FIELDS = ("kind", "project", "state", "title", "notes", "link", "metadata")
"""An exported note is the same as ours if these and its text are equal, and ours has all the tags that people gave."""
_SOURCE_FIELDS_OF_ENTRIES = {formats.REFERENCE: (RECORD, LISTINGS), formats.HIGHLIGHT: (MARKING,)}
"""The keys of a record's or a highlight's metadata that come from its source, which is no file of its own."""


class LeftOut(NamedTuple):
    """Something that an export has for one of our items, and that the item was not given."""

    id: str
    reason: str


@dataclass
class MergeReport:
    """What became of the exported items that the store had already. Stubs and parts are not counted."""

    updated: int = 0
    unchanged: int = 0
    left_out: list[LeftOut] = field(default_factory=list)
    added_keys: Collection[int] = ()
    """The items that the import added beside them, stubs and parts included."""
    kept_keys: Collection[int] = ()
    """All of ours that the export has too."""
    missing_keys: list[int] = field(default_factory=list)
    """Those whose file was there at the export, and is missing here."""


class ExportMerger:
    """Merges exported items into ours, within the transaction of `writer`.

    Each of `kept` pairs an exported item with one of ours. `added_keys` are those of the items that the import added.
    """

    def __init__(self, context: Context, writer: Writer, kept: Sequence[KeptItem], added_keys: Collection[int]) -> None:
        self._store = context.store
        self._progress = context.progress
        self._writer = writer
        self._kept = kept
        self._added_keys = added_keys
        self._restored_keys = {*added_keys, *(each.item.key for each in kept if each.is_mirror)}
        """The items that get their incoming edges and citations back."""
        self._restored_citations: set[tuple[int, str]] = set()
        """The citations that our items were given, each by its item's key and its evidence as it was written."""
        self.report = MergeReport(added_keys=added_keys, kept_keys=[each.item.key for each in kept])

    def merge_all(self) -> None:
        """Merge every kept item, and then judge the imported citations against the texts that we have."""
        parts_first = sorted(self._kept, key=lambda kept: kept.item.parent_key is None)
        for done, kept in enumerate(parts_first, start=1):
            self._merge(kept)
            self._progress("Merging", done, len(self._kept))
        for kept in self._kept:
            if not kept.has_same_text or kept.item.state is not State.LIVE or kept.is_mirror:
                self._recheck_citations_of(kept)

    def add_edges(self, key: int, edges: Sequence[ExportedTag]) -> None:
        """Give our item with this key those of some exported edges that it lacks."""
        ours = self._load(key)
        if ours:
            self._save(ours, Annotations(tags=self._as_our_tags(edges)))

    def _merge(self, kept: KeptItem) -> None:
        """Give one of our items what it may take from its exported counterpart, and count the outcome."""
        ours = self._load(kept.item.key)
        if ours is None:  # a stub that an added item has taken over
            return
        takes_all = _takes_all_additions(ours, kept)
        saved = ours
        citations = []
        if takes_all:
            if _was_lost(ours, kept):
                saved = self._fill_stub(ours, kept)
            saved = self._save(saved, self._all_additions(kept))
            citations = kept.citations
        elif _is_same_note(ours, kept):
            saved = self._save(ours, Annotations(tags=self._edges_to_restored(kept)))
            citations = [each for each in kept.citations if each.target_key in self._restored_keys]
        restored = restored_evidence.put_back(self._store, saved, citations, only_deleted=not takes_all)
        self._restored_citations.update((saved.key, given) for given in restored)

        if kept.item.state is State.STUB or kept.item.parent_key is not None:
            return
        if ours.state is State.MISSING and kept.item.state is State.LIVE:
            self.report.missing_keys.append(ours.key)
        differs = not takes_all and self._differs(saved, kept)
        if differs:
            self._leave_out(ours, "the store's item with this id differs, and stays as it is")
        if saved is not ours or restored:
            self.report.updated += 1
        elif not differs:
            self.report.unchanged += 1

    def _fill_stub(self, stub: Item, kept: KeptItem) -> Item:
        """Give a stub the text of the exported item, as a version after those that it has."""
        exported = kept.item
        filled = replace(
            stub,
            state=State.LIVE,
            kind=exported.kind,
            project=exported.project,
            title=exported.title,
            link=exported.link,
            content_type=exported.content_type,
            content=exported.content,
            created=exported.created,
        )
        return self._writer.save(stub, filled, Access.WRITE, at=exported.updated)

    def _all_additions(self, kept: KeptItem) -> Annotations:
        """Collect all that people added to an exported item."""
        exported = kept.item
        wanted = [each for each in kept.tags if not each.tag.derived or self._leads_to_added_item(kept, each)]
        tags = self._as_our_tags(wanted)
        if exported.state is State.STUB or exported.parent_key is not None:  # which take only tags
            return Annotations(tags=tags)
        source_fields = {*kept.source_fields, *_SOURCE_FIELDS_OF_ENTRIES.get(exported.content_type, ())}
        return Annotations(
            notes=exported.notes,
            summary=exported.summary if exported.summary_method == "given" else "",
            metadata={key: value for key, value in exported.metadata.items() if key not in source_fields},
            tags=tags,
            project=exported.project,
            kind=exported.kind,
        )

    def _edges_to_restored(self, kept: KeptItem) -> list[Tag]:
        """List an exported note's edges to the items that the import has put back."""
        edges = []
        for each in kept.tags:
            is_given = not each.tag.derived and each.target_key in self._restored_keys
            if is_given or self._leads_to_added_item(kept, each):
                edges.append(each)
        return self._as_our_tags(edges)

    def _leads_to_added_item(self, kept: KeptItem, edge: ExportedTag) -> bool:
        """Say whether an edge leads to an added item, from a text that is still as it was when the edge was derived."""
        if edge.tag.origin == LIBRARY_ORIGIN:  # it holds only with its listing, which reading that export makes
            return False
        return kept.has_same_text and edge.target_key in self._added_keys

    def _as_our_tags(self, exported: Sequence[ExportedTag]) -> list[Tag]:
        """Put exported tags in the order in which they were given, and name each edge's target by our id."""
        targets = self._store.items.by_key({each.target_key for each in exported if each.target_key})
        tags = []
        for each in sorted(exported, key=lambda each: each.order):
            if each.target_key is None:
                tags.append(each.tag)
            elif each.target_key in targets:
                tags.append(replace(each.tag, value=targets[each.target_key].id))
        return tags

    def _save(self, ours: Item, added: Annotations) -> Item:
        """Save our item with some additions, and report those that it cannot take. Its date stays."""
        joined = additions.join(self._store, ours, added)
        for reason in joined.left_out:
            self._leave_out(ours, reason)
        if joined.item == ours:
            return ours
        try:
            return self._writer.save(ours, joined.item, Access.ANNOTATE, at=ours.updated)
        except LimitError as error:  # which is raised before anything is written
            self._leave_out(ours, str(error))
            return ours

    def _differs(self, ours: Item, kept: KeptItem) -> bool:
        """Say whether an exported note says something that ours does not."""
        if not kept.has_same_text:
            return True
        if any(getattr(ours, name) != getattr(kept.item, name) for name in _COMPARED_FIELDS):
            return True
        our_tags = {(tag.key, tag.value) for tag in ours.tags}
        given = self._as_our_tags([each for each in kept.tags if not each.tag.derived])
        return any((tag.key, tag.value) not in our_tags for tag in given)

    def _recheck_citations_of(self, kept: KeptItem) -> None:
        """Follow the imported citations of an item from its exported text to ours."""
        imported = []
        for citation in self._store.citations.of_target(kept.item):
            if citation.item_key in self._added_keys or (citation.item_key, citation.given) in self._restored_citations:
                imported.append(citation)
        ours = self._load(kept.item.key) if imported else None
        if ours is None:
            return
        exported = kept.item
        if kept.has_same_text:
            exported = replace(exported, content=ours.content)
        restored_evidence.recheck(self._store, imported, exported=exported, ours=ours)

    def _leave_out(self, item: Item, reason: str) -> None:
        self.report.left_out.append(LeftOut(id=item.id, reason=reason))

    def _load(self, key: int) -> Item | None:
        return self._store.items.with_key(key)


def _takes_all_additions(ours: Item, kept: KeptItem) -> bool:
    """Say whether both copies of an item have their text from a source, so that all else in them is an addition."""
    if kept.item.state is State.STUB or _was_lost(ours, kept):
        return True
    if kept.is_mirror:  # after a repair, ours may have lost the record of its source
        return ours.mirror is not None or ours.id.startswith("file:") or ours.created == kept.item.created
    if ours.content_type == kept.item.content_type == formats.REFERENCE:  # another work would have got another id
        return True
    is_cut_from_a_source = (
        ours.parent_key is not None or ours.kind == "conversation" or ours.content_type == formats.HIGHLIGHT
    )
    return is_cut_from_a_source and kept.has_same_text


def _was_lost(ours: Item, kept: KeptItem) -> bool:
    """Say whether only a stub with a history is left of an exported item. One without any has given way already."""
    return ours.state is State.STUB and kept.item.state is State.LIVE and kept.item.parent_key is None


def _is_same_note(ours: Item, kept: KeptItem) -> bool:
    """Say whether an exported item is ours at another time, and not a stranger that happens to have its id."""
    if ours.parent_key is not None:
        return False
    return kept.has_same_text or ours.created == kept.item.created
