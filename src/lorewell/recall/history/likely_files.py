"""Guessing which files a task will touch: by their text, by the commits that resemble it, and by recent work."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lorewell.core.types import Filter, Header
from lorewell.index import roles
from lorewell.recall.history.repository_view import (
    HistoryEntries,
    HistoryEntry,
    RepositoryView,
    is_about_task,
    is_changelog,
)
from lorewell.registry import Context
from lorewell.search.request import text_request
from lorewell.search.retrieval import Hit, retrieve
from lorewell.search.scoring import Match
from lorewell.store.commits import CommitOutline

# benchmarks/history.py measures these.
_HITS = 40
# A hit counts as its share of the best one's strength, to one of these powers.
_POWER_FOR_FILES = 2
_POWER_FOR_COMMITS = 4
_WEIGHT_OF_SIMILAR_COMMITS = 1.5
_WEIGHT_OF_RECENT_COMMITS = 0.5
_HALF_LIFE = 15
"""After so many further commits, one counts half."""
_RECENT_COMMITS = 10 * _HALF_LIFE
_FILES_IN_FOCUS = 2
_FILES_CONSIDERED = 100


@dataclass(frozen=True, kw_only=True)
class LikelyFiles(HistoryEntries):
    """The files that a task is likely to touch, besides any that were given."""

    focus: list[str]
    """The given files or, if there are none, the ids of the likeliest."""


def likely_files(context: Context, where: Filter, task: str, given: list[str], limit: int) -> LikelyFiles:
    """List the files of a repository that a task is likely to touch. There are none if nothing in it bears on that."""
    repository = RepositoryView(context, where)
    if repository.is_empty:
        return LikelyFiles(results=[], count=0, focus=given)
    request = text_request(context, repository.file_filter, task)
    search = retrieve(context, request, _hits_wanted(context), per_item=True, to_judge=True)
    commit_hits = []
    if repository.commits:
        of_commits = replace(request, where=repository.commit_filter)
        commit_hits = retrieve(context, of_commits, _hits_wanted(context), per_item=True, to_judge=True).hits
    outlines = {commit.key: commit for commit in repository.commits if commit.file_keys}
    commit_hits = [hit for hit in commit_hits if hit.item.key in outlines]

    if not any(is_about_task(hit) for hit in [*search.hits, *commit_hits]):
        return LikelyFiles(results=[], count=0, warnings=search.warnings, focus=given)

    scores = _scores(search.hits, commit_hits, outlines)
    files = _best_files(repository, scores, given)[:limit]
    hits = {hit.item.key: hit for hit in search.hits if is_about_task(hit)}
    if given:  # whoever knows the files needs no guesses but good ones
        files = [file for file in files if file.key in hits]
    entries = [_entry(file, hits.get(file.key)) for file in files]
    return LikelyFiles(results=entries, count=len(entries), warnings=search.warnings, focus=given or _focus(files))


def _focus(files: Sequence[Header]) -> list[str]:
    """Choose the likely files whose history is told: the first that are not tests or the like, if any are."""
    files = [file for file in files if not is_changelog(file)]
    main_files = [file for file in files if roles.role_of_file(file.path or "", file.content_type) == "main"]
    return [file.id for file in main_files[:_FILES_IN_FOCUS] or files[:1]]


def _hits_wanted(context: Context) -> int:
    return min(_HITS, context.settings.max_results)


def _scores(
    file_hits: Sequence[Hit], commit_hits: Sequence[Hit], commits: dict[int, CommitOutline]
) -> dict[int, float]:
    """Add up, by file's key, the three signs that a file will be touched. `commits` come newest first."""
    scores = defaultdict(float, _weights(file_hits, _POWER_FOR_FILES))

    similar = _weights(commit_hits, _POWER_FOR_COMMITS)
    recent = {key: 0.5 ** (age / _HALF_LIFE) for age, key in enumerate(list(commits)[:_RECENT_COMMITS])}
    for weights, of_all in ((similar, _WEIGHT_OF_SIMILAR_COMMITS), (recent, _WEIGHT_OF_RECENT_COMMITS)):
        total = sum(weights.values()) or 1
        for key, weight in weights.items():
            for file_key in commits[key].file_keys:
                scores[file_key] += of_all * weight / total
    return scores


def _weights(hits: Sequence[Hit], power: int) -> dict[int, float]:
    """Return, by key, how much each of some hits counts. The best counts 1."""
    strengths = {hit.item.key: _strength(hit.match) for hit in hits}
    best = max(strengths.values(), default=0) or 1
    return {key: (strength / best) ** power for key, strength in strengths.items()}


def _strength(match: Match) -> float:
    """Return how well a file or a commit matches. Tests and the like are lowered less than in a search."""
    return sum(match.parts.values()) * math.sqrt(math.prod(match.boosts.values()))


def _best_files(repository: RepositoryView, scores: dict[int, float], given: list[str]) -> list[Header]:
    """List the best files, except the given ones, from one repository: theirs, or else the best file's."""
    keys = sorted(scores, key=lambda key: -scores[key])[:_FILES_CONSIDERED]
    present = repository.files(keys)
    files = [present[key] for key in keys if key in present]
    given_files = repository.files_named(given)
    checkouts = {file.mirror.checkout for file in given_files or files[:1] if file.mirror}
    given_keys = {file.key for file in given_files}
    return [file for file in files if file.mirror and file.mirror.checkout in checkouts and file.key not in given_keys]


def _entry(file: Header, hit: Hit | None) -> HistoryEntry:
    """Name a file by its path, with the function in it that matches the task, if one does."""
    path = file.path or file.id
    symbol = hit.passage.location.heading if hit and file.kind == "code" else ""
    return HistoryEntry(id=file.id, title=f"{path} ({symbol})" if symbol else path, text="", stale=[], paths=[path])
