"""Following cited evidence through a change to the text that holds it, and deciding whether it has gone stale."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cached_property

from lorewell.core.types import Item, State, fold
from lorewell.evidence import confirmations, diffs, hooks
from lorewell.evidence.by_words import FORMS_FOUND_BY_WORDS, WordsRecheck
from lorewell.evidence.diffs import Origin
from lorewell.evidence.regions import CitableText, Region
from lorewell.evidence.resemblance import CodeMatch
from lorewell.evidence.successors import MovedDefinition, SuccessorSearch, cited_name
from lorewell.evidence.texts import TextShelf
from lorewell.evidence.verdicts import copies_in, is_revision, pointed_at, with_present_name, with_present_shape
from lorewell.store import Store
from lorewell.store.citations import Citation
from lorewell.text import times

_SHORTEST_MOVED_SHAPE = 30  # characters; anything shorter turns up elsewhere by chance


class EvidenceRecheck:
    """Brings other items' citations up to date with one save of an item, from `old` to `new`.

    Rechecks that are given one `shelf` parse each text once between them.
    """

    def __init__(self, store: Store, old: Item | None, new: Item, shelf: TextShelf | None = None) -> None:
        self._store = store
        self._old = old
        self._new = new
        self._shelf = shelf or TextShelf(store)
        self._source = self._shelf.text(new)
        self._by_words = WordsRecheck(self._shelf, new)

    def recheck(self, citations: Sequence[Citation]) -> None:
        """Update the citations that point at the item."""
        self._store.citations.exchange(citations, [self.rechecked(citation) for citation in citations])

    def receive(self, lost: Sequence[Citation]) -> None:
        """Point lost citations at the item, if their evidence has moved here from a file that was indexed first."""
        lost_elsewhere = [citation for citation in lost if citation.target_key != self._new.key]
        updated = [self._received(citation) or citation for citation in lost_elsewhere]
        self._store.citations.exchange(lost_elsewhere, updated)

    def rechecked(self, citation: Citation) -> Citation:
        """Work out what has become of some evidence, from any earlier state, without writing anything."""
        if citation.form in FORMS_FOUND_BY_WORDS:
            return self._by_words.rechecked(citation)
        region = self._region_now(citation) if self._new.state is State.LIVE else None
        here = pointed_at(self._source, region, citation) if region else None
        if here and not here.trouble:
            return self._settled(citation, here)

        # Only now is it worth parsing the old text, in case the stored name or shape is out of date.
        if self._old and region is None:
            renamed = with_present_name(self._shelf.text(self._old), citation)
            if renamed != citation:
                return self.rechecked(renamed)
        if self._old and not citation.trouble:
            renewed = with_present_shape(self._shelf.text(self._old), citation)
            if renewed != citation:
                return self.rechecked(renewed)
        if region and here and (here.trouble == "renamed" or is_revision(self._source, region, citation)):
            return self._settled(citation, here)

        followed = self._successor(citation) if citation.form == "name" else self._copy_elsewhere(citation)
        if followed:
            return self._settled(citation, followed)
        diff = here.diff if here else diffs.between(citation.text, "")
        return replace(
            citation,
            trouble="removed",
            start_line=0,
            end_line=0,
            project_folded=fold(self._new.project),
            hook=hooks.widened(citation),
            diff=diffs.with_origin(diff, diffs.origin_of(citation.diff)),
        )

    def _region_now(self, citation: Citation) -> Region | None:
        """Find the region of the new text that is the evidence, or that stands in its place."""
        source = self._source
        if citation.form == "whole":
            return source.whole
        if citation.form == "name":
            return self._returned(citation) or source.regions.get(citation.name)

        shifted = self._shifted(citation.start_line, citation.end_line)
        if shifted and source.shape(shifted) == citation.shape:
            return shifted
        # The lines may have moved. But if a copy of them is gone, that may be the one that was cited.
        copies = copies_in(source, citation)
        if len(copies) >= max(citation.copies, 1):
            expected_start = shifted.start if shifted else citation.start_line
            return min(copies, key=lambda copy: abs(copy.start - expected_start))
        return shifted

    def _returned(self, citation: Citation) -> Region | None:
        """Find a renamed definition back under the name and in the file where it was cited.

        While its later name is in use too, that counts only if it is exactly as cited.
        """
        origin = diffs.origin_of(citation.diff)
        if origin is None or origin.source != _address_of(self._new):
            return None
        region = self._source.regions.get(origin.name)
        if region is None or self._source.shape(region) == citation.shape:
            return region
        was_there = self._old is not None and origin.name in self._shelf.text(self._old).regions
        if was_there or citation.name in self._source.regions:
            return None
        return region

    def _shifted(self, start: int, end: int) -> Region | None:
        """Find the lines of the new text that some lines of the old one have become. None if they were deleted."""
        pieces = []
        for kind, old_start, old_end, new_start, new_end in self._line_edits:
            touches_the_lines = old_start < end and start < old_end
            if not touches_the_lines or new_start == new_end:
                continue
            if kind == "equal":
                shift = new_start - old_start
                pieces.append(Region(start=max(start, old_start) + shift, end=min(end, old_end) + shift))
            else:
                pieces.append(Region(start=new_start, end=new_end))
        if not pieces:
            return None
        region = Region(start=pieces[0].start, end=pieces[-1].end)
        return region if self._source.text(region).strip() else None

    @cached_property
    def _line_edits(self) -> Sequence[tuple[str, int, int, int, int]]:
        """The edits from the old lines to the new, as difflib's opcodes. Indentation is ignored."""
        old_lines = self._shelf.text(self._old).lines if self._old else []
        before = [line.strip() for line in old_lines]
        after = [line.strip() for line in self._source.lines]
        return SequenceMatcher(None, before, after).get_opcodes()

    def _successor(self, citation: Citation) -> Citation | None:
        """Point a citation at what its definition has become, in this text or in a file that was indexed first."""
        search = SuccessorSearch(self._shelf, citation, self._old, self._new)
        found: list[MovedDefinition | None] = []
        if self._new.state is State.LIVE:
            place = self._shifted(citation.start_line, citation.end_line)
            nearby = search.in_own_text(self._source, place)
            if nearby and nearby.rank[0] is CodeMatch.SAME:
                return pointed_at(self._source, nearby.region, citation)
            found.append(nearby)
        found += [search.in_other_text(source) for source in self._other_files(citation)]

        best = max(filter(None, found), key=lambda successor: successor.rank, default=None)
        return pointed_at(best.source, best.region, citation) if best else None

    def _copy_elsewhere(self, citation: Citation) -> Citation | None:
        """Point a citation of lines or of a whole file at a copy in a file that was indexed first."""
        for source in self._other_files(citation):
            copy = self._copy_gained(source, citation)
            if copy:
                return copy
        return None

    def _other_files(self, citation: Citation) -> list[CitableText]:
        """List the files to which some evidence may have gone.

        For evidence that was lost already there are none, as each file since has been offered it by `receive`.
        """
        was_sought = citation.trouble == "removed" and citation.project_folded == fold(self._new.project)
        if was_sought or not self._new.is_source:
            return []
        return self._shelf.likely_homes(citation, self._new)

    def _copy_gained(self, source: CitableText, citation: Citation) -> Citation | None:
        """Point a citation at a copy of its lines or its file, if a text has gained one since they were cited."""
        if len(citation.shape) < _SHORTEST_MOVED_SHAPE:
            return None
        copies = copies_in(source, citation)
        if not copies:
            return None
        source_then = self._shelf.as_of(source.item, citation.since)
        if source_then and len(copies_in(source_then, citation)) >= len(copies):
            return None
        return pointed_at(source, copies[0], citation)

    def _received(self, citation: Citation) -> Citation | None:
        """Return a lost citation pointed at the new text, if that has gained its evidence."""
        if citation.form in FORMS_FOUND_BY_WORDS:
            return self._by_words.received(citation)
        if citation.form != "name":
            copy = self._copy_gained(self._source, citation)
            return self._settled(citation, copy) if copy else None

        was_followed = citation.trouble != "removed"
        if was_followed and not self._may_be_corrected(citation):
            return None
        search = SuccessorSearch(self._shelf, citation)
        successor = search.in_other_text(self._source)
        if successor is None or (was_followed and not search.improves_on_target(successor)):
            return None
        return self._settled(citation, pointed_at(self._source, successor.region, citation))

    def _may_be_corrected(self, citation: Citation) -> bool:
        """Say whether the new text may take a citation from the definition to which it was followed.

        It may if it was cited there, or was followed in this same run, so that the order of the files does not matter.
        Any other likeness is a copy, which must not hide a change.
        """
        origin = diffs.origin_of(citation.diff)
        if origin and origin.source == _address_of(self._new):
            return True
        run = self._store.caller.run
        changes = self._store.changes.of_item(citation.target_key or 0)
        return any(change.run == run and change.at <= citation.since for change in changes)

    def _settled(self, before: Citation, after: Citation) -> Citation:
        """Complete a citation that has been pointed at a region: note when it got there, and where it came from."""
        if before.trouble == "removed":
            after = confirmations.without_confirmed_removal(after, self._new)
        origin = diffs.origin_of(before.diff)
        if (after.target_key, after.name) != (before.target_key, before.name):
            after = replace(after, since=times.now())
            origin = origin or Origin(source=self._address_of_target(before), name=cited_name(before))

        is_back = origin == Origin(source=_address_of(self._new), name=after.name)
        if origin is None or not after.trouble or (is_back and after.target_key == self._new.key):
            return replace(after, hook=hooks.narrowed(after))
        return replace(after, hook=hooks.widened(after), diff=diffs.with_origin(after.diff, origin))

    def _address_of_target(self, citation: Citation) -> str:
        """Return the path or id of the item that a citation points at, or "" if there is none."""
        if citation.target_key == self._new.key:
            return _address_of(self._new)
        target = self._shelf.target(citation)
        return _address_of(target) if target else ""


def _address_of(item: Item) -> str:
    """Return the path of an item's file, or else its id."""
    return item.path or item.id
