"""Giving the versions of one work, such as its record, its PDF and its preprint, a single place in a ranking."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import TypeAlias

from lorewell.search.copies import VersionsOnce, works_among
from lorewell.search.scoring import Match
from lorewell.store import Store
from lorewell.text import overlap
from lorewell.works.lookup import reading_order

_LEAST_SHARED = 0.6
"""A passage is repeated by a text that has this share of its three-word runs."""
_LEAST_SCORE_OF_STAND_IN = 0.7
"""A better version takes a passage's place only with this share of its score."""
_PASSAGES_READ_AT_ONCE = 40
_DEEPENING = 4
_MOST_DEPTH = 16
"""How many times as deep as usual a search may go, while versions of the same works leave its page short."""

_Runs: TypeAlias = set[tuple[str, ...]]


def fill_places(
    store: Store, matches: list[Match], ranked: Callable[[int], list[Match]], count: int, *, per_item: bool
) -> VersionsOnce:
    """Give each work's versions one place, and go deeper until `count` places are filled or there is no more.

    `ranked` ranks for a number of places, and `matches` is what it gave for `count`.
    """
    depth = 1
    while True:
        ranking = _once_per_work(store, matches, works_among(store, matches), 2 * count, per_item=per_item)
        is_full = _places_in(ranking.matches, per_item=per_item) >= count
        has_no_more = _places_in(matches, per_item=per_item) < depth * count
        if is_full or has_no_more or depth >= _MOST_DEPTH:
            return ranking
        depth *= _DEEPENING
        matches = ranked(depth * count)


def _places_in(matches: list[Match], *, per_item: bool) -> int:
    return len({match.owner.key for match in matches}) if per_item else len(matches)


def _once_per_work(
    store: Store, matches: list[Match], works: Mapping[int, int], count: int, *, per_item: bool
) -> VersionsOnce:
    """Keep one version of each work, or unless the ranking is `per_item`, one version of each of its passages.

    `works` maps a version's key to that of its work. Where versions have the same passage, the one to cite stays. Only
    the first `count` passages are sure to be distinct.
    """
    keys_by_work = defaultdict(set)
    for match in matches:
        keys_by_work[works.get(match.owner.key, match.owner.key)].add(match.owner.key)
    rivals = {key: work for work, keys in keys_by_work.items() if len(keys) > 1 for key in keys}
    ranking = _VersionRanking(store, matches, rivals)
    return ranking.with_one_version(count) if per_item else ranking.with_distinct_passages(count)


class _VersionRanking:
    """A ranking in which some items are rivals: versions of one work. `rivals` maps their keys to their work's."""

    def __init__(self, store: Store, matches: list[Match], rivals: Mapping[int, int]) -> None:
        self._store = store
        self._matches = matches
        self._rivals = rivals
        self._order = {key: reading_order(header) for key, header in store.items.by_key(rivals).items()}
        self._runs: dict[int, _Runs] = {}
        self._matches_by_work: dict[int, list[Match]] = defaultdict(list)
        for match in matches:
            if match.owner.key in rivals:
                self._matches_by_work[rivals[match.owner.key]].append(match)

    def with_one_version(self, count: int) -> VersionsOnce:
        """Give each work the place of its best passage."""
        kept = []
        copies = {}
        placed: set[int] = set()
        for match in self._matches:
            work = self._rivals.get(match.owner.key)
            if work is None:
                kept.append(match)
            elif work not in placed:
                cited = match
                if len(placed) < count:
                    cited = self._in_version_to_cite(match)
                    copies[cited.passage_key] = self._versions_with(cited)
                kept.append(cited)
                placed.add(work)
        return VersionsOnce(matches=kept, copies=copies)

    def with_distinct_passages(self, count: int) -> VersionsOnce:
        """Drop each passage that a better one from another version of its work repeats."""
        kept: list[Match] = []
        kept_by_work: dict[int, list[Match]] = defaultdict(list)
        copies: dict[int, list[str]] = defaultdict(list)
        for match in self._matches:
            work = self._rivals.get(match.owner.key)
            if work is None:
                kept.append(match)
                continue
            earlier = kept_by_work[work]
            if len(kept) >= count or any(match.passage_key == other.passage_key for other in earlier):
                continue
            holder = self._repeating(match, earlier)
            if holder is None:
                holder = self._in_version_to_cite(match)
                if all(holder.passage_key != other.passage_key for other in earlier):
                    kept.append(holder)
                    earlier.append(holder)
            is_repeated = holder is not match and _repeats(
                self._runs[match.passage_key], self._runs[holder.passage_key]
            )
            if is_repeated and match.owner.id not in copies[holder.passage_key]:
                copies[holder.passage_key].append(match.owner.id)
        return VersionsOnce(matches=kept, copies=dict(copies))

    def _versions_with(self, match: Match) -> list[str]:
        """List the other versions whose passages in the ranking repeat a match's. To be the same work is not enough."""
        of_work = self._matches_by_work[self._rivals[match.owner.key]]
        others = [other for other in of_work if other.owner.key != match.owner.key][:_PASSAGES_READ_AT_ONCE]
        self._read([match, *others])
        runs_by_id: dict[str, _Runs] = defaultdict(set)
        for other in others:
            runs_by_id[other.owner.id] |= self._runs[other.passage_key]
        return [id for id, runs in runs_by_id.items() if _repeats(runs, self._runs[match.passage_key])]

    def _in_version_to_cite(self, match: Match) -> Match:
        """Return the same passage as the best version to cite has it, with the score of `match`."""
        better = []
        for other in self._matches_by_work[self._rivals[match.owner.key]]:
            is_preferred = self._order[other.owner.key] < self._order[match.owner.key]
            lacks_quotation = other.parts.get("quotation", 0) < match.parts.get("quotation", 0)
            if is_preferred and not lacks_quotation and other.score >= _LEAST_SCORE_OF_STAND_IN * match.score > 0:
                better.append(other)
        better = better[:_PASSAGES_READ_AT_ONCE]
        if not better:
            return match
        self._read([match, *better])
        same = [other for other in better if _repeats(self._runs[other.passage_key], self._runs[match.passage_key])]
        if not same:
            return match
        best = min(same, key=lambda other: self._order[other.owner.key])
        return best.scaled("version", match.score / best.score)

    def _repeating(self, match: Match, earlier: list[Match]) -> Match | None:
        """Find the passage of another version that has most of a match's, if such passages together repeat it."""
        others = [other for other in earlier if other.owner.key != match.owner.key]
        if not others:
            return None
        self._read([match, *others])
        own = self._runs[match.passage_key]
        if not _repeats(set().union(*(self._runs[other.passage_key] for other in others)), own):
            return None
        return max(others, key=lambda other: len(own & self._runs[other.passage_key]))

    def _read(self, matches: list[Match]) -> None:
        unread = [match.passage_key for match in matches if match.passage_key not in self._runs]
        if unread:
            for key, passage in self._store.passages.load(unread).items():
                self._runs[key] = overlap.shingles(passage.text)


def _repeats(text: _Runs, passage: _Runs) -> bool:
    return len(text & passage) >= _LEAST_SHARED * len(passage)
