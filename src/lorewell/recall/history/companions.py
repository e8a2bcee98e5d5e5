"""Finding the files that usually change together with some others."""

from collections import Counter

from lorewell.core.types import Filter, Header
from lorewell.recall.history.repository_view import HistoryEntries, HistoryEntry, RepositoryView, is_changelog
from lorewell.registry import Context

_COMMITS_COUNTED = 40
"""Only a file's newest commits count, as habits change."""
_LEAST_TOGETHER = 2
_LEAST_SHARE = 0.25
_MOST_OF_A_FILE = 3


def companions_of(context: Context, where: Filter, names: list[str], limit: int) -> HistoryEntries:
    """List, for each of some files that has any, the files that changed in a good share of its commits."""
    repository = RepositoryView(context, where)
    entries: list[HistoryEntry] = []
    for file in repository.files_named(names):
        if len(entries) == limit:
            break
        entry = None if is_changelog(file) else _entry(repository, file)
        if entry:
            entries.append(entry)
    return HistoryEntries(results=entries, count=len(entries))


def _entry(repository: RepositoryView, file: Header) -> HistoryEntry | None:
    """Name a file's companions, each with how many of the file's commits it was in. None if it has none."""
    commits = [commit for commit in repository.commits if file.key in commit.file_keys][:_COMMITS_COUNTED]
    together = Counter(key for commit in commits for key in commit.file_keys if key != file.key)
    least = max(_LEAST_TOGETHER, _LEAST_SHARE * len(commits))
    keys = [key for key, count in together.most_common() if count >= least]
    present = repository.files(keys)
    counts = {present[key].path or present[key].id: together[key] for key in keys if key in present}
    paths = list(counts)[:_MOST_OF_A_FILE]
    if not paths:
        return None
    own_path = file.path or file.id
    text = ", ".join(f"{path} ({counts[path]} of {len(commits)})" for path in paths)
    return HistoryEntry(id=file.id, title=own_path, text=text, stale=[], paths=[own_path, *paths])
