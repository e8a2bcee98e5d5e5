"""Finding the citations whose evidence a change alters, by the same recheck that marks them stale once it is saved."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import zip_longest

from lorewell.core.types import Item, State
from lorewell.evidence import confirmations, diffs
from lorewell.evidence.recheck import EvidenceRecheck
from lorewell.evidence.regions import CitableText, Region, own_name
from lorewell.evidence.staleness import address_of
from lorewell.evidence.successors import cited_name
from lorewell.evidence.texts import TextShelf
from lorewell.standards.effects.code_lines import CodeLine, code_lines
from lorewell.standards.effects.whole_files import BeforeAndAfter
from lorewell.store import Store
from lorewell.store.citations import Citation, CitationSummary
from lorewell.text import times
from lorewell.text.languages import language_of

_WORD = re.compile(r"\w+")
_LEAST_SHARE_OF_WORDS = 0.3
"""Only a file that gains this much of some evidence's words is parsed to look for it."""


@dataclass(frozen=True, kw_only=True)
class AlteredCitation:
    """A citation whose evidence a change alters or removes."""

    citation: Citation
    """As it stands before the change, with the text that was cited."""
    outcome: Citation
    """What the change alone does to it."""
    change: BeforeAndAfter
    address: str
    line: int
    """The first that differs, counted from 1 in the text after the change."""


@dataclass(frozen=True, kw_only=True)
class _Sides:
    """A change with its two texts as items, which are never saved."""

    change: BeforeAndAfter
    before: Item
    after: Item


class _ShelfOfChange(TextShelf):
    """Shows a recheck the files of one change in place of the store's, so that evidence is followed between them."""

    def __init__(self, store: Store, files: Sequence[_Sides]) -> None:
        super().__init__(store)
        self._files = {sides.before.key: sides for sides in files}

    def target(self, citation: Citation) -> Item | None:
        sides = self._files.get(citation.target_key or 0)
        return sides.after if sides else None

    def as_of(self, item: Item, time: str) -> CitableText | None:
        return self.text(self._files[item.key].before)

    def likely_homes(self, citation: Citation, left: Item) -> list[CitableText]:
        if left is self._files[left.key].before:  # there, evidence is only looked for in its own file
            return []
        words = set(_WORD.findall(citation.text))
        homes = []
        for sides in self._files.values():
            if sides.after.key == left.key or sides.after.content_type != left.content_type:
                continue
            gained_words = set(_WORD.findall("\n".join(sides.change.gained_lines)))
            if len(words & gained_words) >= _LEAST_SHARE_OF_WORDS * len(words):
                homes.append(self.text(sides.after))
        return homes


def altered_citations(
    store: Store, changes: Sequence[BeforeAndAfter], citations: Sequence[Citation]
) -> Iterator[AlteredCitation]:
    """Yield those of some citations, as the caller sees them, that a change to some files makes stale or more so."""
    files = [_sides_of(change, spare_key=-number) for number, change in enumerate(changes, start=1)]
    shelf = _ShelfOfChange(store, files)
    rechecks = [_FileRecheck(store, shelf, sides) for sides in files]
    for citation in citations:
        # Evidence that was followed to another file is sought first in the one that it left.
        left = [each for each in rechecks if each.was_left_by(citation)]
        holding = [each for each in rechecks if each.is_target_of(citation) and each not in left]
        for recheck in [*left, *holding]:
            altered = recheck.altered(citation)
            if altered:
                yield altered
                break


def _sides_of(change: BeforeAndAfter, spare_key: int) -> _Sides:
    """Make the items of a change. A file that is not indexed gets a key that no item has."""
    file = Item(id=change.path, key=spare_key, kind="code", content_type=change.content_type)
    if change.files:
        file = change.files[0]
    before = replace(file, content=change.before, state=State.LIVE)
    after = replace(file, content=change.after, state=State.MISSING if change.is_deleted else State.LIVE)
    return _Sides(change=change, before=before, after=after)


class _FileRecheck:
    """Takes citations to the text before one file's change, and from there through the change."""

    def __init__(self, store: Store, shelf: TextShelf, sides: _Sides) -> None:
        self._shelf = shelf
        self._change = sides.change
        self._before = sides.before
        self._after = sides.after
        self._stored = sides.change.files[0] if sides.change.files else sides.before
        self._to_before = EvidenceRecheck(store, self._stored, self._before, shelf)
        self._through = EvidenceRecheck(store, self._before, self._after, shelf)

    def altered(self, citation: Citation) -> AlteredCitation | None:
        """Say what the change does to a citation. None if its evidence stays as it was, or becomes fresh."""
        is_applied = self._is_indexed_as(self._after)
        if (is_applied and self._holds(citation)) or self._as_cited_in(self._after, citation):
            return None
        as_cited = self._as_cited_in(self._before, citation)
        earlier = as_cited or self._before_the_change(citation)
        if earlier.trouble == "removed" or earlier.target_key != self._before.key:
            return None

        is_judged_already = is_applied and as_cited is not None
        outcome = citation if is_judged_already else self._through.rechecked(self._as_if_cited_before(earlier))
        if not outcome.trouble:
            return None
        if earlier.trouble and self._holds(self._through.rechecked(earlier)):
            return None
        address = address_of(CitationSummary.of(earlier), self._before)
        line = self._first_line_changed(earlier, outcome)
        return AlteredCitation(citation=earlier, outcome=outcome, change=self._change, address=address, line=line)

    def is_target_of(self, citation: Citation) -> bool:
        return any(file.key == citation.target_key for file in self._change.files)

    def was_left_by(self, citation: Citation) -> bool:
        """Say whether a citation has been followed from this file to another name or file."""
        origin = diffs.origin_of(citation.diff)
        return origin is not None and self._is_own_path(origin.source)

    def _as_cited_in(self, side: Item, citation: Citation) -> Citation | None:
        """Point a citation at its definition in a text, if that is just as it was cited. That is quick to tell."""
        origin = diffs.origin_of(citation.diff)
        if citation.form != "name" or side.state is not State.LIVE or (origin and not self._is_own_path(origin.source)):
            return None
        if citation.text.partition("\n\n")[0] not in side.content:
            return None
        region = self._shelf.text(side).definition_with_text(cited_name(citation), citation.text)
        if region is None:
            return None
        here = replace(citation, target_key=side.key, name=region.name, start_line=region.start, end_line=region.end)
        return replace(here, trouble="", diff="")

    def _before_the_change(self, citation: Citation) -> Citation:
        """Point a citation at its evidence in the text before the change. It is `removed` if that text lacks it."""
        if self._is_indexed_as(self._before) and citation.target_key == self._before.key:
            return citation
        if citation.form == "name" and self._before.kind == "code":
            names = {own_name(citation.name), own_name(cited_name(citation))}
            if not any(name in self._before.content for name in names):
                return replace(citation, trouble="removed")
        return self._to_before.rechecked(citation)

    def _is_own_path(self, path: str) -> bool:
        return path in (self._change.former_path, *(file.path for file in self._change.files))

    def _is_indexed_as(self, side: Item) -> bool:
        return (self._stored.state, self._stored.content) == (side.state, side.content)

    def _holds(self, citation: Citation) -> bool:
        return not citation.trouble or confirmations.is_confirmed(CitationSummary.of(citation), self._stored)

    def _as_if_cited_before(self, citation: Citation) -> Citation:
        """Return a citation of the text just before the change, so that what changed earlier does not count."""
        if not citation.trouble:
            return citation
        source = self._shelf.text(self._before)
        region = Region(start=citation.start_line, end=citation.end_line, name=citation.name)
        setting = source.shapes.with_surroundings(region.start, region.end) if citation.setting else ""
        text = source.text(region)
        shape = source.shape(region)
        return replace(citation, text=text, shape=shape, setting=setting, trouble="", diff="", since=times.now())

    def _first_line_changed(self, earlier: Citation, outcome: Citation) -> int:
        """Find the line of the new text at which the evidence first differs, or at which it stood."""
        if self._change.is_deleted:
            return earlier.start_line + 1
        old_lines = self._change.before.split("\n")
        new_lines = self._change.after.removesuffix("\n").split("\n")
        if outcome.trouble != "removed" and outcome.target_key == self._after.key:
            cited = self._lines_of(old_lines[earlier.start_line : earlier.end_line])
            present = self._lines_of(new_lines[outcome.start_line : outcome.end_line])
            for old, new in zip_longest(cited, present):
                if new and (old is None or old.tokens != new.tokens):
                    return outcome.start_line + new.number + 1
            return outcome.end_line
        for kind, old_start, old_end, new_start, _ in SequenceMatcher(None, old_lines, new_lines).get_opcodes():
            if earlier.start_line < old_end:
                shift = earlier.start_line - old_start if kind == "equal" else 0
                return min(new_start + shift + 1, len(new_lines))
        return len(new_lines)

    def _lines_of(self, lines: Sequence[str]) -> list[CodeLine]:
        """Read the lines that have code on them, or in prose, any words."""
        language = language_of(self._after.content_type)
        if language:
            return code_lines("\n".join(lines), language)
        return [CodeLine(number, tuple(line.split())) for number, line in enumerate(lines) if line.strip()]
