"""Finding what went wrong in some files before: the commits that reverted or fixed something in them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from lorewell.core.types import Filter, Header, Item
from lorewell.recall.history.repository_view import (
    HistoryEntries,
    HistoryEntry,
    RepositoryView,
    is_about_task,
    is_changelog,
)
from lorewell.registry import Context
from lorewell.search.request import text_request
from lorewell.search.retrieval import retrieve
from lorewell.store.commits import CommitOutline
from lorewell.text import commit_subjects, shortening

_NO_REASON = re.compile(
    r"This reverts commit \w+\.?|^(?:close[sd]?|fix(?:e[sd])?|refs?):? #\d+\.?$|^\* .*", re.I | re.M
)
_MOST_REVERTS_OF_A_FILE = 2
_LONGEST_REASON = 140
_MOST_MATCHES = 10


def fixes_of(context: Context, where: Filter, task: str, names: list[str], limit: int) -> HistoryEntries:
    """List some files' reverts and fixes: first those that bear on a task, then the reverts, then the newest."""
    repository = RepositoryView(context, where)
    files = [file for file in repository.files_named(names) if not is_changelog(file)]
    file_keys = {file.key for file in files}
    if not files:
        return HistoryEntries(results=[], count=0)
    commits = [each for each in repository.commits if not file_keys.isdisjoint(each.file_keys)]
    commits = [commit for commit in commits if commit_subjects.mends(commit.title)]
    reverts = [commit for commit in commits if commit_subjects.reverts(commit.title)]

    ids = _bearing_on(context, repository, task, commits)[: max(limit // 2, 1)]
    ids += _in_turns(files, reverts, _MOST_REVERTS_OF_A_FILE)
    ids += _in_turns(files, commits, limit)
    items = context.store.items.in_order(list(dict.fromkeys(ids))[:limit], repository.commit_filter)
    keys_by_id = {commit.id: commit.file_keys for commit in commits}
    entries = [_entry(item, [file for file in files if file.key in keys_by_id[item.id]]) for item in items]
    return HistoryEntries(results=entries, count=len(entries))


def _bearing_on(context: Context, repository: RepositoryView, task: str, commits: Sequence[CommitOutline]) -> list[str]:
    """List the ids of those of some commits that bear on a task, best first."""
    if not commits or not task.strip():
        return []
    request = text_request(context, replace(repository.commit_filter, ids=tuple(each.id for each in commits)), task)
    hits = retrieve(
        context, request, min(_MOST_MATCHES, context.settings.max_results), per_item=True, to_judge=True
    ).hits
    return [hit.item.id for hit in hits if is_about_task(hit)]


def _in_turns(files: Sequence[Header], commits: Sequence[CommitOutline], most: int) -> list[str]:
    """List the ids of each file's first commit among some, then of each one's second, up to `most` for a file."""
    by_file = [[commit.id for commit in commits if file.key in commit.file_keys][:most] for file in files]
    return [id for id in chain.from_iterable(zip_longest(*by_file)) if id]


def _entry(commit: Item, files: Sequence[Header]) -> HistoryEntry:
    """Give a commit's subject, the start of its reason, its first file among some, and its month."""
    paragraphs = commit.content.split("\n\n")[1:-1]  # between its subject and the line that says who made it
    reason = " ".join(_NO_REASON.sub("", "\n".join(paragraphs)).split())
    path = files[0].path or files[0].id
    month = commit.created[: len("2026-03")]
    text = f"{shortening.shorten(reason, _LONGEST_REASON)} ({path}, {month})".strip()
    return HistoryEntry(id=commit.id, title=commit.title, text=text, stale=[], paths=[path])
