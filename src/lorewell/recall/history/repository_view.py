"""The repositories that a briefing is about, as the caller's checkouts have them."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from lorewell.checkouts import viewing
from lorewell.core.types import Filter, Header, PathPattern, State
from lorewell.recall.relevance import BriefEntry, plain_path
from lorewell.registry import Context, naming
from lorewell.search.retrieval import Hit
from lorewell.store.commits import CommitOutline

_MOST_FILES_OF_A_FOLDER = 20
# So many of a long task's words are enough, though they are a small share of it.
_LEAST_TERMS = 6
_LEAST_TERMS_BY_KEYWORD = 4
_CHANGELOG = re.compile(
    r"(?:^|/)(?:change(?:s|log|set)|history|news|release[-_]?notes?)(?:\.(?:md|rst|txt|adoc))?$", re.IGNORECASE
)


@dataclass(frozen=True, kw_only=True)
class HistoryEntry(BriefEntry):
    """A point of a briefing that names files."""

    paths: list[str]


@dataclass(frozen=True, kw_only=True)
class HistoryEntries:
    """The points of one such section, most important first."""

    results: list[HistoryEntry]
    count: int
    warnings: list[str] = field(default_factory=list)
    background: Literal[True] = True
    """In a briefing, these take only the room that the other sections leave."""


class RepositoryView:
    """The files and commits that pass a filter, in the repository that the caller works in, or else in all."""

    def __init__(self, context: Context, where: Filter) -> None:
        self._store = context.store
        self._project = where.project
        view = context.store.view
        checkouts = view.checkouts or context.store.checkouts.all()
        self._checkout_ids = []
        for siblings in viewing.by_source(checkouts).values():
            checkout = next((each for each in siblings if each.id in view.chosen), siblings[0])
            if checkout.marks:
                self._checkout_ids.append(checkout.id)
        if view.current and view.current.id in self._checkout_ids:
            has_files = self._store.items.list(_in_checkouts(where, [view.current.id]), "updated", 1)
            if has_files:
                self._checkout_ids = [view.current.id]

        self.is_empty = not self._checkout_ids
        self.file_filter = _in_checkouts(where, self._checkout_ids)
        self.commit_filter = replace(where, kinds=("commits",))

    @cached_property
    def commits(self) -> list[CommitOutline]:
        """The commits, newest first."""
        return self._store.commits.outlines(self.commit_filter, self._checkout_ids)

    def files(self, keys: Collection[int]) -> dict[int, Header]:
        """Return, by key, those of some files that are there."""
        return {key: file for key, file in self._store.items.by_key(keys).items() if self._has(file)}

    def files_named(self, names: Sequence[str]) -> list[Header]:
        """List the files that some paths or ids mean. A folder stands for those of its files that changed last."""
        found: dict[int, Header] = {}
        for name in map(plain_path, names):
            files = list(self._store.items.headers(naming.files_named(self._store, name, self._project)).values())
            if not files and name:
                in_folder = replace(
                    self.file_filter, prefix=name, folders=naming.folders_named(self._store, f"{name}/")
                )
                files = self._store.items.list(in_folder, "updated", _MOST_FILES_OF_A_FOLDER)
            found |= {file.key: file for file in files if self._has(file)}
        return list(found.values())

    def _has(self, file: Header) -> bool:
        return file.state is State.LIVE and file.mirror is not None and file.mirror.checkout in self._checkout_ids


def is_about_task(hit: Hit) -> bool:
    """Tell whether a file or a commit bears on a task. Among thousands, some have a few of its words by chance."""
    least_terms = _LEAST_TERMS_BY_KEYWORD if hit.match.similarity is None else _LEAST_TERMS
    return hit.relevant or len(hit.terms) >= least_terms


def is_changelog(file: Header) -> bool:
    """Tell whether a file lists changes. It is touched by every kind of commit, and so has no history of its own."""
    return _CHANGELOG.search(file.path or "") is not None


def _in_checkouts(where: Filter, checkout_ids: Sequence[str]) -> Filter:
    return replace(where, paths=(PathPattern(regex="", checkouts=tuple(checkout_ids)),))
