"""Following cited evidence through a change to the text that holds it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher, unified_diff
from functools import cached_property
from itertools import islice

from lorewell.ops.layout import Layout, Span
from lorewell.search.lexicon import Lexicon
from lorewell.search.query import Query
from lorewell.store import Store
from lorewell.store.citations import Citation
from lorewell.types import Filter, Item, State, fold

_ALIKE = 0.5
_SHORTEST_MOVED = 30  # characters of shape; anything shorter turns up elsewhere by chance
_PASSAGES_TRIED = 20
_LONGEST_DIFF, _WIDEST_DIFF = 200, 300


class Revision:
    """One save of an item. The work is for its own citations, and for lost ones whose hook it has."""

    def __init__(self, store: Store, old: Item | None, new: Item) -> None:
        self._store, self._old, self._new, self._layout = store, old, new, Layout(new)

    def recheck(self, cited: Sequence[Citation]) -> None:
        self._store.citations.exchange(cited, [*map(self._rechecked, cited)])

    def receive(self, lost: Sequence[Citation]) -> None:
        """Take in the evidence that has moved here from a file which was indexed first."""
        lost = [each for each in lost if each.target_key != self._new.key]
        self._store.citations.exchange(lost, [_moved(each, self._layout) or each for each in lost])

    def _rechecked(self, citation: Citation) -> Citation:
        span = self._span(citation) if self._new.state is State.LIVE else None
        found = span and _at(citation, self._layout, span)
        # A name or a file that is still here has changed, whatever copies of it there are elsewhere.
        if found and span and (citation.form != "lines" or not found.trouble or _alike(citation, self._layout, span)):
            return found
        removed = replace(citation, trouble="removed", start_line=0, end_line=0, project_folded=fold(self._new.project))
        return self._elsewhere(citation) or replace(removed, diff=found.diff if found else _diff(citation.text, ""))

    def _span(self, citation: Citation) -> Span | None:
        layout = self._layout
        if citation.form == "whole":
            return Span("", 0, len(layout.lines))
        if citation.form == "name":
            return layout.spans.get(citation.name) or next(iter(_same(citation, layout)), None)
        span = self._shifted(citation.start_line, citation.end_line)
        if span and layout.shapes.of(span.start, span.end) == citation.shape:
            return span
        if len(places := _same(citation, layout)) >= max(citation.copies, 1):
            return min(places, key=lambda place: abs(place.start - (span.start if span else citation.start_line)))
        return span

    def _shifted(self, start: int, end: int) -> Span | None:
        """What has become of some lines of the old text."""
        pieces = [
            (j1 + max(start - i1, 0), j1 + min(end, i2) - i1) if kind == "equal" else (j1, j2)
            for kind, i1, i2, j1, j2 in self._edits
            if i1 < end and start < i2 and j1 < j2
        ]
        span = Span("", pieces[0][0], pieces[-1][1]) if pieces else None
        return span if span and self._layout.text(span).strip() else None

    @cached_property
    def _edits(self) -> Sequence[tuple[str, int, int, int, int]]:
        before = Layout(self._old).lines if self._old else []
        return SequenceMatcher(None, [*map(str.strip, before)], [*map(str.strip, self._layout.lines)]).get_opcodes()

    def _elsewhere(self, citation: Citation) -> Citation | None:
        """In a file of the same project that was indexed first."""
        if not self._new.is_source:
            return None
        wanted = (citation.hook, *Query.like(citation.text).terms)
        keys = Lexicon(self._store, wanted).best(wanted, _PASSAGES_TRIED, None)
        owners = self._store.passages.owners(keys, Filter(project=self._new.project, exclude=(self._new.id,)))
        others = map(self._store.items.require, dict.fromkeys(owners[key].id for key in keys if key in owners))
        found = filter(None, (_moved(citation, Layout(item)) for item in others if item.is_source))
        return min(found, key=lambda each: each.trouble, default=None)


def _moved(citation: Citation, layout: Layout) -> Citation | None:
    if (citation.form == "name" or len(citation.shape) >= _SHORTEST_MOVED) and (places := _same(citation, layout)):
        return _at(citation, layout, places[0])
    span = layout.spans.get(citation.name) if citation.form == "name" else None
    return _at(citation, layout, span) if span and _alike(citation, layout, span) else None


def _same(citation: Citation, layout: Layout) -> list[Span]:
    if citation.form == "lines":
        return [Span("", *place) for place in layout.shapes.places(citation.shape)]
    last = citation.name.rpartition(".")[2]
    named = [span for span in layout.spans.values() if span.name.rpartition(".")[2] == last]
    spans = named if citation.form == "name" else [Span("", 0, len(layout.lines))]
    return [span for span in spans if layout.shapes.of(span.start, span.end) == citation.shape]


def _at(citation: Citation, layout: Layout, span: Span) -> Citation:
    text, shape = layout.text(span), layout.shapes.of(span.start, span.end)
    here = replace(citation, target_key=layout.item.key, project_folded=fold(layout.item.project), name=span.name)
    here = replace(here, start_line=span.start, end_line=span.end)
    if text == citation.text:  # a newer grammar may give the same text another shape
        return replace(here, trouble="", diff="", shape=shape)
    if citation.shape and (citation.shape == shape or (citation.form == "lines" and citation.shape in shape)):
        return replace(here, trouble="", diff="", text=text)
    return replace(here, trouble="changed", diff=_diff(citation.text, text))


def _alike(citation: Citation, layout: Layout, span: Span) -> bool:
    before, after = (re.findall(r"\w+", text) for text in (citation.text, layout.text(span)))
    return SequenceMatcher(None, before, after).quick_ratio() >= _ALIKE


def _diff(before: str, after: str) -> str:
    lines = unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=2)
    shown = [line[:_WIDEST_DIFF] for line in islice(lines, 2, _LONGEST_DIFF + 3)]
    return "\n".join(shown if len(shown) <= _LONGEST_DIFF else [*shown[:-1], "…"])
