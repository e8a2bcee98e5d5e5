"""Telling which known source a folder is: by its repository, or else by its contents."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from lorewell.checkouts import renames
from lorewell.checkouts.viewing import is_gone, is_here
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
_MOST = 0.5
_SOME = 0.25


@dataclass(frozen=True, kw_only=True)
class Recognised:
    """A known checkout that a folder is, or may be."""

    checkout: Checkout
    base: str
    """The URI of the folder that matches its top."""
    has_moved: bool
    """Whether its files have left their old place, as against being in both."""
    certain: bool


@dataclass(frozen=True, kw_only=True)
class _Comparison:
    """How a sample of a checkout's files compares with those at the same paths in another folder."""

    sampled: int
    found: int
    """How many are there at all."""
    same: int
    """How many have the same bytes."""
    alike: int
    """How many have the same bytes or much the same text."""
    left_behind: int
    """How many are still in their old place."""


class Recogniser:
    """Compares one checkout on this machine with others. `source` is the part of it that may be looked at.

    `project` is the one that its files are filed under. Another project's copy of them stays a source of its own.
    """

    def __init__(self, context: Context, checkout: Checkout, source: Source, project: str) -> None:
        self._context = context
        self._store = context.store
        self._checkout = checkout
        self._source = source
        self._project = project

    def among(self, candidates: Sequence[Checkout]) -> Recognised | None:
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
        return Recognised(checkout=best.checkout, base=best.base, has_moved=best.has_moved, certain=is_clear)

    def _by_marks(self, candidates: Sequence[Checkout]) -> Recognised | None:
        """Find a checkout of the same repository: a worktree, a clone of it, or a clone of the same remote."""
        own_marks = of_kind(self._checkout.marks, GIT_FOLDER) | of_kind(self._checkout.marks, REMOTE)
        matches = []
        for other in candidates:
            was_our_place = other.root in self._checkout.former_roots and not other.settled
            if own_marks.isdisjoint(other.marks) and not was_our_place:
                continue
            has_moved = is_gone(self._context, other)
            is_new_to_us = has_moved or other.source != self._checkout.source
            if is_new_to_us and self._may_share_items(other, has_moved=has_moved):
                matches.append(Recognised(checkout=other, base=self._checkout.root, has_moved=has_moved, certain=True))
        return max(matches, key=lambda match: match.has_moved, default=None)

    def _by_contents(self, candidates: Sequence[Checkout]) -> list[Recognised]:
        """Find the checkouts whose files are here too, those with the most paths in common first."""
        by_id = {checkout.id: checkout for checkout in candidates}
        if not by_id:
            return []
        entries = islice(self._source.walk(), _FILES_LOOKED_UP)
        found = [entry for entry in entries if isinstance(entry, Found)]
        votes = self._votes_for_places(found, by_id)

        matches = []
        for (id, base), paths_in_common in votes.most_common(_MOST_PLACES_TRIED):
            match = self._judge(by_id[id], base, share_known=paths_in_common / len(found))
            if match:
                matches.append(match)
        return matches

    def _votes_for_places(self, found: list[Found], candidates: dict[str, Checkout]) -> Counter[tuple[str, str]]:
        """Count, for a checkout's id and a folder's URI, the files here that are at one of its paths in that folder."""
        uris_by_name: dict[str, list[str]] = {}
        for file in found:
            uris_by_name.setdefault(file.uri.rpartition("/")[2], []).append(file.uri)
        votes = Counter[tuple[str, str]]()
        for row in self._store.files.named({file.path.name for file in found}, candidates, _MOST_NAMESAKES):
            place = row.mirror.uri.removeprefix(row.mirror.root)
            for uri in uris_by_name.get(place.rpartition("/")[2], ()):
                if uri.endswith(f"/{place}"):
                    votes[row.mirror.checkout, uri.removesuffix(place)] += 1
        return votes

    def _judge(self, other: Checkout, base: str, *, share_known: float) -> Recognised | None:
        """Decide whether the folder at `base` is a checkout's source. `share_known` of our files have its paths."""
        is_above_repository = self._checkout.marks and not base.startswith(self._checkout.root)
        is_own_place = base == other.root and is_here(self._context, other)
        if is_above_repository or is_own_place or not self._may_read(base):
            return None
        compared = self._compare(other, base)
        has_moved = is_gone(self._context, other) or (is_here(self._context, other) and not compared.left_behind)
        if not compared.sampled or not self._may_share_items(other, has_moved=has_moved):
            return None

        histories = self._histories(other)
        share_alike = compared.alike / compared.sampled
        if has_moved:
            certain = share_alike > _MOST or (histories == "shared" and compared.found > 0)
            has_its_paths = compared.sampled > 2 and compared.found / compared.sampled > _MOST
            possible = share_alike >= _SOME or has_its_paths
        else:
            if base != self._checkout.root:
                return None
            is_copy = compared.same > 1 and share_alike > _MOST and share_known > _MOST
            certain = is_copy or (histories == "shared" and share_alike > _MOST)
            possible = compared.alike > 1 and share_alike >= _SOME
        if not (certain or possible):
            return None
        return Recognised(checkout=other, base=base, has_moved=has_moved, certain=certain and histories != "apart")

    def _histories(self, other: Checkout) -> str:
        """Say whether git shows that another checkout's history is `shared` with ours, is `apart`, or is `unknown`.

        Projects that began as copies of one template share their first commit, but their remotes have other names.
        """
        our_names = {remote.rpartition("/")[2] for remote in of_kind(self._checkout.marks, REMOTE)}
        their_names = {remote.rpartition("/")[2] for remote in of_kind(other.marks, REMOTE)}
        if our_names and their_names and our_names.isdisjoint(their_names):
            return "apart"
        ours = of_kind(self._checkout.marks, FIRST_COMMIT)
        theirs = of_kind(other.marks, FIRST_COMMIT)
        if not ours or not theirs:
            return "unknown"
        return "apart" if ours.isdisjoint(theirs) else "shared"

    def _compare(self, other: Checkout, base: str) -> _Comparison:
        """Compare a sample of a checkout's files, spread over all of them, with the files at their paths in `base`."""
        rows = []
        for row in self._store.files.under(other.root, [other.id]):
            if row.mirror.digest != files.DIGEST_OF_NOTHING:
                rows.append(row)
        sample = rows[:: len(rows) // _FILES_COMPARED + 1]

        outcomes = Counter[str]()
        left_behind = 0
        for row in sample:
            outcomes[self._compare_file(row, base + row.mirror.uri.removeprefix(other.root))] += 1
            if os.path.lexists(path_of(row.mirror.uri)):
                left_behind += 1
        return _Comparison(
            sampled=len(sample),
            found=len(sample) - outcomes["absent"],
            same=outcomes["same"],
            alike=outcomes["same"] + outcomes["alike"],
            left_behind=left_behind,
        )

    def _compare_file(self, row: Mirrored, uri: str) -> str:
        """Say whether the file at a URI is the `same` as an indexed one, is `alike`, is `different` or is `absent`."""
        try:
            file = Found.at(path_of(uri))
        except OSError:
            return "absent"
        if file.has_size_of(row.mirror.signature) and files.digest_of(file) == row.mirror.digest:
            return "same"
        return "alike" if renames.has_similar_text(self._context, row, file) else "different"

    def _may_share_items(self, other: Checkout, *, has_moved: bool) -> bool:
        """Tell whether the caller sees a checkout's files, and they are not in another project than ours."""
        file = next(self._store.files.under(other.root, [other.id], absent=True), None)
        if file is None:
            return not self._store.scope.limited
        return has_moved or not (file.project and self._project) or fold(file.project) == fold(self._project)

    def _may_read(self, base: str) -> bool:
        """Tell whether a folder is in our checkout, or else among those that the caller may read."""
        roots = self._context.caller.roots
        if roots is None or base.startswith(self._checkout.root):
            return True
        return any(path_of(base).is_relative_to(root) for root in roots)
