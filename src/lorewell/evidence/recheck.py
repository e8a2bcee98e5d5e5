"""Following cited evidence through a change to the text that holds it, and deciding whether it has gone stale."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher, unified_diff
from functools import cached_property
from itertools import islice

from lorewell.core.types import Filter, Item, State, fold
from lorewell.evidence.regions import CitableText, Region
from lorewell.index import terms
from lorewell.index.bm25 import KeywordScorer
from lorewell.store import Store
from lorewell.store.citations import Citation
from lorewell.text import times

_LEAST_SHARED_WORDS = 0.5
_SHORTEST_MOVED_SHAPE = 30  # characters; anything shorter turns up elsewhere by chance
_PASSAGES_TRIED = 20
_MOST_DIFF_LINES = 200
_WIDEST_DIFF_LINE = 300


class EvidenceRecheck:
    """Brings other items' citations up to date with one save of an item, from `old` to `new`."""

    def __init__(self, store: Store, old: Item | None, new: Item) -> None:
        self._store = store
        self._old = old
        self._new = new
        self._source = CitableText(new)

    def recheck(self, citations: Sequence[Citation]) -> None:
        """Update the citations that point at the item."""
        self._store.citations.exchange(citations, [self.rechecked(citation) for citation in citations])

    def receive(self, lost: Sequence[Citation]) -> None:
        """Point lost citations at the item, if their evidence has moved here from a file that was indexed first."""
        lost_elsewhere = [citation for citation in lost if citation.target_key != self._new.key]
        updated = [self._moved_into(self._source, citation) or citation for citation in lost_elsewhere]
        self._store.citations.exchange(lost_elsewhere, updated)

    def rechecked(self, citation: Citation) -> Citation:
        """Work out what has become of some evidence: it is fresh or changed here, has moved, or was removed."""
        region = self._region_now(citation) if self._new.state is State.LIVE else None
        here = None
        if region:
            here = _pointed_at(self._source, region, citation)
            if not here.trouble or _is_revision(self._source, region, citation):
                return here

        moved = self._moved_elsewhere(citation)
        if moved:
            return moved
        return replace(
            citation,
            trouble="removed",
            start_line=0,
            end_line=0,
            project_folded=fold(self._new.project),
            diff=here.diff if here else _diff(citation.text, ""),
        )

    def _region_now(self, citation: Citation) -> Region | None:
        """Find the region of the new text that is the evidence, or that stands in its place."""
        source = self._source
        if citation.form == "whole":
            return source.whole
        if citation.form == "name":  # if the name has gone, its class may have been renamed
            return source.regions.get(citation.name) or self._region_gained(source, citation)

        shifted = self._shifted(citation.start_line, citation.end_line)
        if shifted and source.shape(shifted) == citation.shape:
            return shifted
        # The lines may have moved. But if a copy of them is gone, that may be the one that was cited.
        copies = _equal_regions(source, citation)
        if len(copies) >= max(citation.copies, 1):
            expected_start = shifted.start if shifted else citation.start_line
            return min(copies, key=lambda copy: abs(copy.start - expected_start))
        return shifted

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
        old_lines = CitableText(self._old).lines if self._old else []
        before = [line.strip() for line in old_lines]
        after = [line.strip() for line in self._source.lines]
        return SequenceMatcher(None, before, after).get_opcodes()

    def _moved_elsewhere(self, citation: Citation) -> Citation | None:
        """Look for some evidence in the project's other files, which may have been indexed first.

        An unchanged copy is preferred to a changed one.
        """
        if not self._new.is_source:
            return None
        wanted = (citation.hook, *terms.commonest(citation.text))
        keys = KeywordScorer(self._store, wanted).best(wanted, _PASSAGES_TRIED, None)
        owners = self._store.passages.owners(keys, Filter(project=self._new.project, exclude=(self._new.id,)))

        found = []
        for id in dict.fromkeys(owners[key].id for key in keys if key in owners):
            item = self._store.items.require(id)
            moved = self._moved_into(CitableText(item), citation) if item.is_source else None
            if moved:
                found.append(moved)
        return min(found, key=lambda moved: moved.trouble, default=None)

    def _moved_into(self, source: CitableText, citation: Citation) -> Citation | None:
        """Return a citation pointed at another text, if that text has gained its evidence."""
        region = self._region_gained(source, citation)
        if region is None:
            return None
        return replace(_pointed_at(source, region, citation), since=times.now())

    def _region_gained(self, source: CitableText, citation: Citation) -> Region | None:
        """Find where a text has gained some evidence since it was cited. A twin that it had all along is not that."""
        regions = []
        if citation.form == "name" or len(citation.shape) >= _SHORTEST_MOVED_SHAPE:
            regions = _equal_regions(source, citation)
        if not regions and _has_similar_namesake(source, citation.name, citation):
            regions = [source.regions[citation.name]]
        if not regions:
            return None

        item_then = self._store.versions.as_of(source.item, citation.since)
        if item_then is None:
            return regions[0]
        source_then = CitableText(item_then)
        if citation.form != "name" and len(_equal_regions(source_then, citation)) >= len(regions):
            return None
        for region in regions:
            if not _has_similar_namesake(source_then, region.name, citation):
                return region
        return None


def _equal_regions(source: CitableText, citation: Citation) -> list[Region]:
    """List the regions of a text that have the cited shape. A definition must have the same name too, in any class."""
    if citation.form == "lines":
        return [Region(start, end) for start, end in source.shapes.find(citation.shape, citation.setting)]
    candidates = [source.whole]
    if citation.form == "name":
        own_name = citation.name.rpartition(".")[2]
        candidates = [region for region in source.regions.values() if region.name.rpartition(".")[2] == own_name]
    return [region for region in candidates if source.shape(region) == citation.shape]


def _pointed_at(source: CitableText, region: Region, citation: Citation) -> Citation:
    """Return a citation pointed at a region, and marked as changed if the region is not what was cited."""
    here = replace(
        citation,
        target_key=source.item.key,
        project_folded=fold(source.item.project),
        name=region.name,
        start_line=region.start,
        end_line=region.end,
        trouble="",
        diff="",
    )
    text = source.text(region)
    shape = source.shape(region)
    # The text is compared too, as a newer grammar may give the same text another shape.
    if text == citation.text or (shape and shape == citation.shape):
        setting = source.shapes.with_surroundings(region.start, region.end) if citation.setting else ""
        return replace(here, text=text, shape=shape, setting=setting)
    if citation.form == "lines" and region in _equal_regions(source, citation):  # they now share a line with others
        return here
    return replace(here, trouble="changed", diff=_diff(citation.text, text))


def _is_revision(source: CitableText, region: Region, citation: Citation) -> bool:
    """Say whether a region that stands in the place of some evidence is that evidence, changed.

    Quite different lines are not. Nor is a one-line alias that was left behind when a definition moved.
    """
    if citation.form == "whole" or _is_similar(source, region, citation):
        return True
    if citation.form == "lines":
        return False
    is_alias = region.end - region.start == 1 and "\n" in citation.text and "=" in source.text(region)
    return not is_alias


def _has_similar_namesake(source: CitableText, name: str, citation: Citation) -> bool:
    """Say whether a text has a definition or section of this name that resembles the cited text."""
    region = source.regions.get(name)
    return region is not None and _is_similar(source, region, citation)


def _is_similar(source: CitableText, region: Region, citation: Citation) -> bool:
    """Say whether a region and the cited text share at least half of their words."""
    before = re.findall(r"\w+", citation.text)
    after = re.findall(r"\w+", source.text(region))
    return SequenceMatcher(None, before, after).quick_ratio() >= _LEAST_SHARED_WORDS


def _diff(before: str, after: str) -> str:
    """Make a unified diff, without its two lines of file names, and cut short if it is long."""
    all_lines = unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=2)
    lines = [line[:_WIDEST_DIFF_LINE] for line in islice(all_lines, 2, 2 + _MOST_DIFF_LINES + 1)]
    if len(lines) > _MOST_DIFF_LINES:
        lines[-1] = "…"
    return "\n".join(lines)
