"""The little of a repository's history that an agent is told without asking: reverts, and where the work is."""

import re
from collections import Counter
from collections.abc import Collection

from lorewell.core.types import TOUCHES, Header, State
from lorewell.index import roles
from lorewell.registry import Context
from lorewell.search.filters import build_filter

RECENT_COMMITS = 50

_TELLING_REVERT = re.compile(r"(?i)revert(?!.*\b(?:revert|merge)\b)")
"""That of a merge, or of a revert, says nothing of one file."""
_LEAST_COMMITS = 20
_MOST_REVERTS = 200
_BUSIEST_FILES = 5


def reverted_paths(context: Context, checkouts: Collection[str]) -> dict[str, list[str]]:
    """Return, by the id of each revert and newest first, the code in some checkouts that it touched."""
    commits = context.store.items.titled("revert", build_filter(context, kinds=["commits"]), _MOST_REVERTS)
    reverts = [commit for commit in commits if _TELLING_REVERT.match(commit.title)]
    reverts.sort(key=lambda commit: commit.created, reverse=True)
    return _code_touched(context, reverts, checkouts)


def busiest_paths(context: Context, checkouts: Collection[str]) -> list[str]:
    """List the code in some checkouts that the latest commits changed most often. A short history has none."""
    commits = context.store.items.list(build_filter(context, kinds=["commits"]), "created", RECENT_COMMITS)
    if len(commits) < _LEAST_COMMITS:
        return []
    counts = Counter(path for paths in _code_touched(context, commits, checkouts).values() for path in paths)
    return [path for path, _ in counts.most_common(_BUSIEST_FILES)]


def _code_touched(context: Context, commits: list[Header], checkouts: Collection[str]) -> dict[str, list[str]]:
    """Return, by each commit's id, the paths of its files that are still there, without tests and the like."""
    files = context.store.items.headers({id for commit in commits for id in commit.values(TOUCHES)})
    paths = {}
    for id, file in files.items():
        if file.kind != "code" or file.state is not State.LIVE or not file.mirror:
            continue
        if file.mirror.checkout in checkouts and roles.role_of_file(file.mirror.path, file.content_type) == "main":
            paths[id] = file.mirror.path
    return {commit.id: [paths[id] for id in commit.values(TOUCHES) if id in paths] for commit in commits}
