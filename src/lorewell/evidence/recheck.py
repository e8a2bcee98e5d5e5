"""Following cited evidence through a change to the text that holds it."""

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

_ALIKE = 0.5
_SHORTEST_MOVED = 30  # characters of shape; anything shorter turns up elsewhere by chance
_PASSAGES_TRIED = 20
_LONGEST_DIFF, _WIDEST_DIFF = 200, 300


class EvidenceRecheck:
    """One save of an item. The work is for its own citations, and for lost ones whose hook it has."""

    def __init__(self, store: Store, old: Item | None, new: Item) -> None:
        self._store, self._old, self._new, self._layout = store, old, new, CitableText(new)

    def recheck(self, cited: Sequence[Citation]) -> None:
        self._store.citations.exchange(cited, [*map(self._rechecked, cited)])

    def receive(self, lost: Sequence[Citation]) -> None:
        """Take in the evidence that has moved here from a file which was indexed first."""
        lost = [each for each in lost if each.target_key != self._new.key]
        self._store.citations.exchange(lost, [self._moved(each, self._layout) or each for each in lost])

    def _rechecked(self, citation: Citation) -> Citation:
        span = self._span(citation) if self._new.state is State.LIVE else None
        found = span and _at(citation, self._layout, span)
        if found and span and (not found.trouble or _is_revision(citation, self._layout, span)):
            return found
        removed = replace(citation, trouble="removed", start_line=0, end_line=0, project_folded=fold(self._new.project))
        return self._elsewhere(citation) or replace(removed, diff=found.diff if found else _diff(citation.text, ""))

    def _span(self, citation: Citation) -> Region | None:
        layout = self._layout
        if citation.form == "whole":
            return Region("", 0, len(layout.lines))
        if citation.form == "name":  # its class may have been renamed
            return layout.spans.get(citation.name) or self._arrival(citation, layout)
        span = self._shifted(citation.start_line, citation.end_line)
        if span and layout.shapes.of(span.start, span.end) == citation.shape:
            return span
        if len(places := _same(citation, layout)) >= max(citation.copies, 1):
            return min(places, key=lambda place: abs(place.start - (span.start if span else citation.start_line)))
        return span

    def _shifted(self, start: int, end: int) -> Region | None:
        """What has become of some lines of the old text."""
        pieces = [
            (j1 + max(start - i1, 0), j1 + min(end, i2) - i1) if kind == "equal" else (j1, j2)
            for kind, i1, i2, j1, j2 in self._edits
            if i1 < end and start < i2 and j1 < j2
        ]
        span = Region("", pieces[0][0], pieces[-1][1]) if pieces else None
        return span if span and self._layout.text(span).strip() else None

    @cached_property
    def _edits(self) -> Sequence[tuple[str, int, int, int, int]]:
        before = CitableText(self._old).lines if self._old else []
        return SequenceMatcher(None, [*map(str.strip, before)], [*map(str.strip, self._layout.lines)]).get_opcodes()

    def _elsewhere(self, citation: Citation) -> Citation | None:
        """In a file of the same project that was indexed first."""
        if not self._new.is_source:
            return None
        wanted = (citation.hook, *terms.commonest(citation.text))
        keys = KeywordScorer(self._store, wanted).best(wanted, _PASSAGES_TRIED, None)
        owners = self._store.passages.owners(keys, Filter(project=self._new.project, exclude=(self._new.id,)))
        others = map(self._store.items.require, dict.fromkeys(owners[key].id for key in keys if key in owners))
        found = filter(None, (self._moved(citation, CitableText(item)) for item in others if item.is_source))
        return min(found, key=lambda each: each.trouble, default=None)

    def _moved(self, citation: Citation, layout: CitableText) -> Citation | None:
        span = self._arrival(citation, layout)
        return span and replace(_at(citation, layout, span), since=times.now())

    def _arrival(self, citation: Citation, layout: CitableText) -> Region | None:
        """Where a text has gained the evidence. A twin that it had all along is not that."""
        spans = _same(citation, layout) if citation.form == "name" or len(citation.shape) >= _SHORTEST_MOVED else []
        if not spans and (namesake := layout.spans.get(citation.name)) and _alike(citation, layout, namesake):
            spans = [namesake]
        if spans and (then := self._store.versions.as_of(layout.item, citation.since)):
            before = CitableText(then)
            had = citation.form != "name" and len(_same(citation, before)) >= len(spans)
            twins = {
                span.name for span in spans if (old := before.spans.get(span.name)) and _alike(citation, before, old)
            }
            spans = [span for span in spans if not (had or span.name in twins)]
        return next(iter(spans), None)


def _same(citation: Citation, layout: CitableText) -> list[Region]:
    if citation.form == "lines":
        return [Region("", *place) for place in layout.shapes.places(citation.shape, citation.setting)]
    last = citation.name.rpartition(".")[2]
    named = [span for span in layout.spans.values() if span.name.rpartition(".")[2] == last]
    spans = named if citation.form == "name" else [Region("", 0, len(layout.lines))]
    return [span for span in spans if layout.shapes.of(span.start, span.end) == citation.shape]


def _at(citation: Citation, layout: CitableText, span: Region) -> Citation:
    text, shape = layout.text(span), layout.shapes.of(span.start, span.end)
    here = replace(citation, target_key=layout.item.key, project_folded=fold(layout.item.project), name=span.name)
    here = replace(here, start_line=span.start, end_line=span.end)
    # By the text too, as a newer grammar may give it another shape.
    if text == citation.text or (shape and shape == citation.shape):
        setting = citation.setting and layout.shapes.setting(span.start, span.end)
        return replace(here, trouble="", diff="", text=text, shape=shape, setting=setting)
    if citation.form == "lines" and span in _same(citation, layout):  # it has been joined to its neighbours
        return replace(here, trouble="", diff="")
    return replace(here, trouble="changed", diff=_diff(citation.text, text))


def _is_revision(citation: Citation, layout: CitableText, span: Region) -> bool:
    """Whether what stands in the evidence's place is it, changed. Other lines are not, nor is an alias left behind."""
    is_alias = span.end - span.start == 1 and "\n" in citation.text and "=" in layout.text(span)
    return _alike(citation, layout, span) or not (citation.form == "lines" or (citation.form == "name" and is_alias))


def _alike(citation: Citation, layout: CitableText, span: Region) -> bool:
    before, after = (re.findall(r"\w+", text) for text in (citation.text, layout.text(span)))
    return SequenceMatcher(None, before, after).quick_ratio() >= _ALIKE


def _diff(before: str, after: str) -> str:
    lines = unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=2)
    shown = [line[:_WIDEST_DIFF] for line in islice(lines, 2, _LONGEST_DIFF + 3)]
    return "\n".join(shown if len(shown) <= _LONGEST_DIFF else [*shown[:-1], "…"])
