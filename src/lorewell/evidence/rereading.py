"""Keeping evidence fresh when newer readers make another text of a file that has not changed.

Headings gain their numbers, and tables and equations are written in new ways. So the evidence is found by its words.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cached_property

from lorewell.core.types import Item
from lorewell.evidence import paged
from lorewell.evidence.citing import snapshot
from lorewell.evidence.marks import PageMark, page_count
from lorewell.evidence.regions import CitableText, Region
from lorewell.evidence.targets import CitedPlace
from lorewell.store import Store
from lorewell.store.citations import Citation

_WORD = re.compile(r"[^\W_]+")
_LEAST_SHARE = 0.5
"""How many of a line's words the line that stands for it must have."""


class Rereading:
    """An earlier and a later reading of the same bytes."""

    def __init__(self, store: Store, old: Item, new: Item) -> None:
        self._store = store
        self._old = CitableText(old)
        self._new = CitableText(new)

    def renew(self, citations: Sequence[Citation]) -> None:
        """Point the fresh ones of some citations at their place in the later text. One that has none stays as it is."""
        self._store.citations.exchange(citations, [self._renewed(citation) for citation in citations])

    def _renewed(self, citation: Citation) -> Citation:
        """Return a citation as it would have been made from the later text."""
        region = None if citation.trouble else self._region_now(citation)
        if region is None:
            return citation
        place = CitedPlace(source=self._new, region=region, form=citation.form)
        renewed = snapshot(self._store, citation.item_key, citation.given, place)
        return replace(renewed, mentioned=citation.mentioned, since=citation.since, accepted=citation.accepted)

    def _region_now(self, citation: Citation) -> Region | None:
        """Find what was cited in the later text."""
        if citation.form == "whole":
            return self._new.whole
        if citation.form == "quotation":  # it is sought by its words in any case
            return None
        if citation.form == "pages":
            pages = PageMark.read(citation.name).pages
            return paged.region_of(self._new.item, pages) if pages[-1] <= page_count(self._new.item) else None
        if citation.form == "name":
            return self._new.regions.get(citation.name) or self._section_now(citation.start_line)

        found = []
        for number in range(citation.start_line, min(citation.end_line, len(self._old.lines))):
            if _WORD.search(self._old.lines[number]):
                found.append(number)
        if not found:
            return None
        first = self._line_now(found[0], range(len(self._new.lines)))
        if first is None:
            return None
        last = self._line_now(found[-1], range(first, len(self._new.lines)))
        if last is None:
            return None
        return Region(start=first, end=last + 1)

    def _section_now(self, heading_line: int) -> Region | None:
        """Find the section whose heading was on a line of the earlier text."""
        sections = {section.start: section for section in self._new.regions.values()}
        start = self._line_now(heading_line, list(sections))
        return None if start is None else sections[start]

    def _line_now(self, number: int, candidates: Sequence[int]) -> int | None:
        """Find which of some lines of the later text is most like an earlier line, and nearest to its place."""
        words = _words(self._old.lines[number])
        expected = number * len(self._new.lines) / len(self._old.lines)
        ranked = []
        for candidate in candidates:
            its_words = self._words_by_line[candidate]
            shared = len(words & its_words)
            if shared and shared >= _LEAST_SHARE * len(words):
                likeness = shared / len(words | its_words)
                ranked.append((-likeness, abs(candidate - expected), candidate))
        if ranked:
            return min(ranked)[-1]
        in_its_place = self._rewritten_lines.get(number)
        return in_its_place if in_its_place in candidates else None

    @cached_property
    def _rewritten_lines(self) -> dict[int, int]:
        """Pair the lines that were rewritten one for one, as a sheet's rows are when its numbers get their formats."""
        pairs: dict[int, int] = {}
        edits = SequenceMatcher(None, self._old.lines, self._new.lines).get_opcodes()
        for _, old_start, old_end, new_start, new_end in edits:
            if old_end - old_start == new_end - new_start:
                pairs.update(zip(range(old_start, old_end), range(new_start, new_end), strict=True))
        return pairs

    @cached_property
    def _words_by_line(self) -> list[set[str]]:
        return [_words(line) for line in self._new.lines]


def _words(line: str) -> set[str]:
    return set(_WORD.findall(line.casefold()))
