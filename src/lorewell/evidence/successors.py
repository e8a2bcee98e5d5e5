"""Finding the definition that a cited one has become, once it is no longer under its name.

A successor must resemble the cited definition, and must have arrived since: a twin that was there all along is not one.
Nor is a definition that another, which has vanished too, resembles more closely.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from lorewell.core.types import Item, State
from lorewell.evidence import diffs
from lorewell.evidence.regions import CitableText, Region, own_name
from lorewell.evidence.resemblance import (
    CodeDefinition,
    CodeMatch,
    Resemblance,
    compare,
    name_likeness,
    shared_siblings,
)
from lorewell.evidence.texts import TextShelf
from lorewell.store.citations import Citation

# How alike a definition must be that has both other code and another name.
_LEAST_LIKENESS_NEARBY = 0.6  # if it came with the very edit that took the cited one away
_LEAST_LIKENESS_ELSEWHERE = 0.8
_FEWEST_TELLING_WORDS = 6  # code with fewer different words, such as a stub, is alike by chance
_HALF = 0.5


@dataclass(frozen=True, kw_only=True)
class MovedDefinition:
    """A definition that the cited one may have become."""

    source: CitableText
    region: Region
    rank: tuple[CodeMatch, Resemblance, bool]
    """How it compares with what was cited, how with what was last seen, and whether it stands in the same place."""


def cited_name(citation: Citation) -> str:
    """Return the name that goes with a citation's text, which is not its present one after a rename."""
    origin = diffs.origin_of(citation.diff)
    return origin.name if origin else citation.name


class SuccessorSearch:
    """Looks for the successor of one citation's definition.

    `before` and `after` are its target on either side of the edit that took it away. Without them, it was lost earlier.
    """

    def __init__(
        self, shelf: TextShelf, citation: Citation, before: Item | None = None, after: Item | None = None
    ) -> None:
        self._shelf = shelf
        self._citation = citation
        self._before = before
        self._after = after
        self._cited = CodeDefinition(name=cited_name(citation), shape=citation.shape)

    def in_own_text(self, source: CitableText, place: Region | None) -> MovedDefinition | None:
        """Find the successor in the target's new text. `place` is what the definition's lines have become."""
        return self._best(source, stored=self._before or source.item, place=place)

    def in_other_text(self, source: CitableText) -> MovedDefinition | None:
        """Find the successor in another file."""
        return self._best(source, stored=source.item, place=None)

    def improves_on_target(self, successor: MovedDefinition) -> bool:
        """Say whether a successor is more like what was cited than the definition that the citation points at."""
        present = self._shelf.definitions(self._target_now).get(self._citation.name)
        if present is None:
            return True
        found = self._shelf.definitions(successor.source)[successor.region.name]
        return compare(self._cited, found) > compare(self._cited, present)

    def _best(self, source: CitableText, stored: Item, place: Region | None) -> MovedDefinition | None:
        """Find the closest definition that a text has gained, and that is no other's successor."""
        now = self._shelf.definitions(source)
        alike = [each for each in now.values() if self._match(each) is not CodeMatch.NONE]
        if not alike:
            return None
        then = self._shelf.definitions(self._shelf.as_of(stored, self._citation.since))
        gained = [each for each in alike if self._is_gained(each, then.get(each.name))]

        successors = []
        for candidate in gained:
            region = source.regions[candidate.name]
            in_place = place is not None and place.start < region.end and region.start < place.end
            known = max(self._known_forms, key=lambda form: compare(form, candidate))
            resemblance = compare(known, candidate)
            if not self._is_close_enough(known, candidate, source, in_place=in_place):
                continue
            rivals = self._vanished_with_it + self._vanished(then, now, source)
            if not any(_has_better_claim(rival, candidate, resemblance, gained) for rival in rivals):
                rank = (compare(self._cited, candidate).match, resemblance, in_place)
                successors.append(MovedDefinition(source=source, region=region, rank=rank))
        return max(successors, key=lambda successor: successor.rank, default=None)

    def _match(self, candidate: CodeDefinition) -> CodeMatch:
        """Say how a definition's code compares with the cited code, or with what that had become."""
        match = compare(self._cited, candidate).match
        if self._last_seen and self._last_seen.shape != self._cited.shape:
            match = max(match, compare(self._last_seen, candidate).match)
        return match

    def _is_gained(self, candidate: CodeDefinition, namesake_then: CodeDefinition | None) -> bool:
        """Say whether a definition has arrived since the citation, given what had its name at that time."""
        if namesake_then is None:
            return True
        match = self._match(candidate)
        if match is CodeMatch.SIMILAR and candidate.name != self._citation.name:
            return False
        return match > self._match(namesake_then)

    def _is_close_enough(
        self, known: CodeDefinition, candidate: CodeDefinition, source: CitableText, in_place: bool
    ) -> bool:
        """Say whether the resemblance of two definitions is more than chance. The more differs, the more it takes."""
        resemblance = compare(known, candidate)
        if resemblance.match is CodeMatch.SAME or candidate.name == known.name:
            return True
        if source.language is None:  # a section under another heading is another section
            return False
        if own_name(candidate.name) == own_name(known.name) and shared_siblings(known, candidate) > _HALF:
            return True  # its class was renamed

        names_agree = name_likeness(own_name(known.name), own_name(candidate.name)) > _HALF
        if len(known.word_counts) < _FEWEST_TELLING_WORDS and not (in_place or names_agree):
            return False
        if self._came_with_this_edit(candidate, source):
            return resemblance.likeness >= _LEAST_LIKENESS_NEARBY
        return resemblance.likeness >= _LEAST_LIKENESS_ELSEWHERE

    def _came_with_this_edit(self, candidate: CodeDefinition, source: CitableText) -> bool:
        """Say whether one edit of one text both took the cited definition away and brought this one."""
        if self._last_seen is None or source.item.key != self._citation.target_key:
            return False
        return candidate.name not in self._neighbours

    def _vanished(
        self, then: dict[str, CodeDefinition], now: dict[str, CodeDefinition], source: CitableText | None
    ) -> list[CodeDefinition]:
        """List the definitions that a text has lost, apart from the cited one."""
        names = then.keys() - now.keys()
        if source is None or source.item.key == self._citation.target_key:
            names.discard(self._citation.name)
        return [then[name] for name in names]

    @cached_property
    def _last_seen(self) -> CodeDefinition | None:
        """The definition as it was just before the edit that took it away."""
        if self._before is None or self._citation.trouble == "removed":
            return None
        return self._shelf.definitions(self._shelf.text(self._before)).get(self._citation.name)

    @cached_property
    def _known_forms(self) -> list[CodeDefinition]:
        """The definition as it was cited, and as it was last known, each with its siblings."""
        last_known = self._neighbours.get(self._citation.name)
        if last_known is None:
            return [self._cited]
        return [replace(self._cited, siblings=last_known.siblings), last_known]

    @cached_property
    def _neighbours(self) -> dict[str, CodeDefinition]:
        """The definitions that the target had while the cited one was among them."""
        if self._before and self._last_seen:
            return self._shelf.definitions(self._shelf.text(self._before))
        target = self._before or self._shelf.target(self._citation)
        if target is None:
            return {}
        return self._shelf.definitions(self._shelf.as_of(target, self._citation.since))

    @cached_property
    def _target_now(self) -> CitableText | None:
        """The target's present text. None if its file has gone."""
        target = self._after or self._shelf.target(self._citation)
        if target is None or target.state is not State.LIVE:
            return None
        return self._shelf.text(target)

    @cached_property
    def _vanished_with_it(self) -> list[CodeDefinition]:
        """The other definitions that have left the target."""
        return self._vanished(self._neighbours, self._shelf.definitions(self._target_now), None)


def _has_better_claim(
    rival: CodeDefinition, candidate: CodeDefinition, ours: Resemblance, gained: list[CodeDefinition]
) -> bool:
    """Say whether another vanished definition is more like a candidate than ours is, and has no closer successor.

    Equal methods may have been merged, as into a base class. So a rival takes exactly our code only if the candidate
    has all the same siblings, which makes it a twin whose class was renamed or moved.
    """
    if ours.match is CodeMatch.SAME and rival.siblings != candidate.siblings:
        return False
    theirs = compare(rival, candidate)
    if theirs <= ours:
        return False
    return all(compare(rival, other) <= theirs for other in gained)
