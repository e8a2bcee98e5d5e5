"""Telling which known source a folder is: by its repository, or else by its contents."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import islice

from lorewell.checkouts import renames
from lorewell.checkouts.viewing import is_gone, is_here, siblings_of
from lorewell.core.types import fold
from lorewell.registry import Context
from lorewell.sources import files
from lorewell.sources.folders import Found, Source
from lorewell.sources.locations import path_of
from lorewell.sources.repositories import FIRST_COMMIT, GIT_FOLDER, REMOTE, of_kind
from lorewell.store.checkouts import Checkout
from lorewell.store.files import Mirrored

_FILES_LOOKED_UP = 2_000
_MOST_NAMESAKES = 20_000
_MOST_PLACES_TRIED = 20
_FILES_COMPARED = 60
_HALF = 0.5
_QUARTER = 0.25


@dataclass(frozen=True, kw_only=True)
class CheckoutMatch:
    """A known checkout that a folder is, or may be."""

    checkout: Checkout
    base: str
    """The URI of the folder that matches its top."""
    has_moved: bool
    """Whether its files have left their old place, as against being in both."""
    certain: bool


class _Verdict(Enum):
    """Whether a folder is a known source."""

    NO = auto()
    MAYBE = auto()
    YES = auto()


class _Histories(Enum):
    """What git shows of two checkouts."""

    SHARED = auto()
    APART = auto()
    UNKNOWN = auto()


@dataclass(kw_only=True)
class _SampleCounts:
    """How a sample of a checkout's files compares with those at the same paths in another folder."""

    sampled: int
    found: int = 0
    """How many are there at all."""
    same: int = 0
    """How many have the same bytes."""
    alike: int = 0
    """How many have the same bytes or much the same text."""
    left_behind: int = 0
    """How many are still in their old place."""


class Recogniser:
    """Compares one checkout on this machine with others. `source` is the part of it that may be looked at.

    `project` is the one that its files are to be filed under. Files of two different projects are never joined unasked.
    """

    def __init__(self, context: Context, checkout: Checkout, source: Source, project: str) -> None:
        self._context = context
        self._store = context.store
        self._checkout = checkout
        self._source = source
        self._project = project

    def among(self, candidates: Sequence[Checkout]) -> CheckoutMatch | None:
        """Find the candidate that it is, or else the one that it most resembles. One that has moved comes first."""
        by_marks = self._by_marks(candidates)
        if by_marks:
            return by_marks
        matches = self._by_contents([each for each in candidates if each.source != self._checkout.source])
        certain = [match for match in matches if match.certain]
        certain = [match for match in certain if match.has_moved] or certain
        if not certain:
            return matches[0] if matches else None
        best = certain[0]
        has_rival = any(each.base == best.base and each.checkout.source != best.checkout.source for each in certain)
        is_clear = not has_rival or not best.checkout.settled  # the duplicates of an earlier format are all one
        return replace(best, certain=is_clear)

    def _by_marks(self, candidates: Sequence[Checkout]) -> CheckoutMatch | None:
        """Find a checkout of the same repository: a worktree, a clone of it, or a clone of the same remote."""
        ours = self._checkout
        own_marks = of_kind(ours.marks, GIT_FOLDER) | of_kind(ours.marks, REMOTE)
        matches = []
        for other in candidates:
            was_our_place = other.root in ours.former_roots and not other.settled
            if own_marks.isdisjoint(other.marks) and not was_our_place:
                continue
            has_moved = was_our_place or self._has_moved_here(other, candidates)
            if other.source == ours.source and not has_moved:
                continue
            match = self._match(other, ours.root, _Verdict.YES, has_moved=has_moved)
            if match:
                matches.append(match)

        def likelihood(match: CheckoutMatch) -> tuple[bool, bool, bool]:
            is_our_worktree = match.checkout.marks[:1] == ours.marks[:1]
            return match.certain, is_our_worktree, match.has_moved

        return max(matches, key=likelihood, default=None)

    def _has_moved_here(self, other: Checkout, candidates: Sequence[Checkout]) -> bool:
        """Tell whether we are a checkout of our repository that has gone, and not merely one that came after it."""
        if not is_gone(self._context, other):
            return False
        was_the_last_here = not any(is_here(self._context, each) for each in siblings_of(other, candidates))
        are_both_clones = _has_own_git_folder(other) and _has_own_git_folder(self._checkout)
        return was_the_last_here or are_both_clones or other.inode == self._checkout.inode

    def _by_contents(self, candidates: Sequence[Checkout]) -> list[CheckoutMatch]:
        """Find the checkouts whose files are here too, those with the most paths in common first."""
        by_id = {checkout.id: checkout for checkout in candidates}
        if not by_id:
            return []
        entries = islice(self._source.walk(), _FILES_LOOKED_UP)
        found = [entry for entry in entries if isinstance(entry, Found)]
        votes = self._votes_for_places(found, by_id)

        matches = []
        for (id, base), paths_in_common in votes.most_common(_MOST_PLACES_TRIED):
            match = self._compared_at(by_id[id], base, share_known=paths_in_common / len(found))
            if match:
                matches.append(match)
        if any(match.certain for match in matches):
            return matches
        return self._rearranged(found, candidates) + matches

    def _rearranged(self, found: list[Found], candidates: Sequence[Checkout]) -> list[CheckoutMatch]:
        """Find the checkouts that have gone, and most of whose files are here under their names in other folders."""
        gone_ids = {each.id for each in candidates if is_gone(self._context, each)}
        if not gone_ids:
            return []
        files_by_name: dict[str, list[Found]] = {}
        for file in found:
            files_by_name.setdefault(file.path.name, []).append(file)
        namesakes = self._store.files.with_names(set(files_by_name), gone_ids, _MOST_NAMESAKES)
        ids_with_namesakes = {row.mirror.checkout for row in namesakes}

        matches = []
        for other in candidates:
            sample = self._sample_of(other) if other.id in ids_with_namesakes else []
            same = [row for row in sample if _has_twin(row, files_by_name.get(path_of(row.mirror.uri).name, []))]
            if len(same) < 2 or len(same) / len(sample) <= _HALF:
                continue
            verdict = _Verdict.MAYBE if self._histories(other) is _Histories.APART else _Verdict.YES
            match = self._match(other, self._checkout.root, verdict, has_moved=True)
            if match:
                matches.append(match)
        return matches

    def _votes_for_places(self, found: list[Found], candidates: dict[str, Checkout]) -> Counter[tuple[str, str]]:
        """Count, for a checkout's id and a folder's URI, the files here that are at one of its paths in that folder."""
        uris_by_name: dict[str, list[str]] = {}
        for file in found:
            uris_by_name.setdefault(file.uri.rpartition("/")[2], []).append(file.uri)
        votes = Counter[tuple[str, str]]()
        for row in self._store.files.with_names({file.path.name for file in found}, candidates, _MOST_NAMESAKES):
            relative_uri = row.mirror.relative_uri
            for uri in uris_by_name.get(relative_uri.rpartition("/")[2], ()):
                if uri.endswith(f"/{relative_uri}"):
                    votes[row.mirror.checkout, uri.removesuffix(relative_uri)] += 1
        return votes

    def _compared_at(self, other: Checkout, base: str, *, share_known: float) -> CheckoutMatch | None:
        """Decide whether the folder at `base` is a checkout's source. `share_known` of our files have its paths."""
        is_in_our_checkout = base.startswith(self._checkout.root)
        is_above_repository = self._checkout.marks and not is_in_our_checkout
        is_own_place = base == other.root and is_here(self._context, other)
        if is_above_repository or is_own_place or not (is_in_our_checkout or self._may_read(base)):
            return None
        counts = self._count_sample(other, base)
        if not counts.sampled:
            return None

        histories = self._histories(other)
        is_emptied = is_here(self._context, other) and has_left(found=counts.found, left_behind=counts.left_behind)
        has_moved = is_emptied or is_gone(self._context, other)
        if has_moved:
            verdict = _judge_move(counts, histories)
        elif base == self._checkout.root:
            verdict = _judge_copy(counts, histories, share_known)
        else:
            return None
        if verdict is _Verdict.YES and histories is _Histories.APART:
            verdict = _Verdict.MAYBE
        return self._match(other, base, verdict, has_moved=has_moved)

    def _match(self, other: Checkout, base: str, verdict: _Verdict, *, has_moved: bool) -> CheckoutMatch | None:
        """Make a match of a verdict, as far as the caller's sight and roots and the files' projects allow."""
        if verdict is _Verdict.NO or not self._is_visible(other):
            return None
        their_projects = self._projects_of(other)
        if their_projects and self._our_projects and their_projects.isdisjoint(self._our_projects):
            if not has_moved:
                return None
            verdict = _Verdict.MAYBE
        # A move brings along all that was added and watched, which must not reach past the caller's roots.
        if has_moved and not self._may_read(base):
            if base != self._checkout.root or other.source == self._checkout.source:
                return None
            has_moved = False
        return CheckoutMatch(checkout=other, base=base, has_moved=has_moved, certain=verdict is _Verdict.YES)

    def _histories(self, other: Checkout) -> _Histories:
        """Say what git shows of another checkout and ours.

        Projects that began as copies of one template share their first commit, but their remotes have other names.
        """
        our_names = {remote.rpartition("/")[2] for remote in of_kind(self._checkout.marks, REMOTE)}
        their_names = {remote.rpartition("/")[2] for remote in of_kind(other.marks, REMOTE)}
        if our_names and their_names and our_names.isdisjoint(their_names):
            return _Histories.APART
        ours = of_kind(self._checkout.marks, FIRST_COMMIT)
        theirs = of_kind(other.marks, FIRST_COMMIT)
        if not ours or not theirs:
            return _Histories.UNKNOWN
        return _Histories.APART if ours.isdisjoint(theirs) else _Histories.SHARED

    def _count_sample(self, other: Checkout, base: str) -> _SampleCounts:
        """Compare a sample of a checkout's files with the files at their paths in `base`."""
        sample = self._sample_of(other)
        counts = _SampleCounts(sampled=len(sample))
        for row in sample:
            self._count_file(counts, row, base + row.mirror.relative_uri)
        return counts

    def _sample_of(self, other: Checkout) -> list[Mirrored]:
        """List some of a checkout's files that are not empty, spread over all of them."""
        rows = []
        for row in self._store.files.under(other.root, [other.id]):
            if row.mirror.digest != files.DIGEST_OF_NOTHING:
                rows.append(row)
        return rows[:: len(rows) // _FILES_COMPARED + 1]

    def _count_file(self, counts: _SampleCounts, row: Mirrored, uri: str) -> None:
        """Compare an indexed file with the one at a URI."""
        if os.path.lexists(path_of(row.mirror.uri)):
            counts.left_behind += 1
        try:
            file = Found.at(path_of(uri))
        except OSError:
            return
        counts.found += 1
        if _has_twin(row, [file]):
            counts.same += 1
            counts.alike += 1
        elif renames.has_similar_text(self._context, row, file):
            counts.alike += 1

    @cached_property
    def _our_projects(self) -> set[str]:
        """The projects that our source's files are in already, or else the one that they are to be filed under."""
        return self._projects_of(self._checkout) or {fold(self._project)} - {""}

    def _projects_of(self, checkout: Checkout) -> set[str]:
        return self._store.checkouts.projects_of(checkout.source)

    def _is_visible(self, other: Checkout) -> bool:
        """Tell whether the caller may see any of a checkout's files."""
        return not self._store.scope.limited or any(self._store.files.under(other.root, [other.id], absent=True))

    def _may_read(self, base: str) -> bool:
        """Tell whether a folder is among those that the caller may read."""
        roots = self._context.caller.roots
        return roots is None or any(path_of(base).is_relative_to(root) for root in roots)


def has_left(*, found: int, left_behind: int) -> bool:
    """Tell whether the files found in a new place have left the old, where other files may have a few of the names."""
    return left_behind <= found * _QUARTER


def _has_twin(row: Mirrored, namesakes: Sequence[Found]) -> bool:
    """Tell whether any of some files has the bytes of an indexed one."""
    for file in namesakes:
        if file.has_size_of(row.mirror.signature) and files.digest_of(file) == row.mirror.digest:
            return True
    return False


def _judge_move(counts: _SampleCounts, histories: _Histories) -> _Verdict:
    """Decide whether a folder is a checkout that has left its place."""
    share_alike = counts.alike / counts.sampled
    if share_alike > _HALF or (histories is _Histories.SHARED and counts.found):
        return _Verdict.YES
    has_its_paths = counts.sampled > 2 and counts.found / counts.sampled > _HALF
    return _Verdict.MAYBE if share_alike >= _QUARTER or has_its_paths else _Verdict.NO


def _judge_copy(counts: _SampleCounts, histories: _Histories, share_known: float) -> _Verdict:
    """Decide whether a folder is a copy of a checkout that is still in its place, which takes more evidence."""
    share_alike = counts.alike / counts.sampled
    has_few_others = counts.same > 1 and share_known > _HALF
    if share_alike > _HALF and (has_few_others or histories is _Histories.SHARED):
        return _Verdict.YES
    return _Verdict.MAYBE if counts.alike > 1 and share_alike >= _QUARTER else _Verdict.NO


def _has_own_git_folder(checkout: Checkout) -> bool:
    """Tell whether a checkout is a clone, as against a worktree that was linked to one."""
    return f"{GIT_FOLDER}{checkout.root}.git" in checkout.marks
