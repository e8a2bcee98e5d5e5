"""Listing the commits that are worth knowing, and the files that each changed."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lorewell.core.errors import InputError
from lorewell.sources.decoding import encoding_of
from lorewell.sources.history import heads, messages, plumbing

_FORMAT = "%x00%H%x00%P%x00%an%x00%at%x00%B%x00"
_FIELDS_PER_COMMIT = 6  # with the line that git writes before each
_LISTED_PER_COMMIT_TAKEN = 3
"""Merges and bots' commits are not counted, so more are listed than are wanted."""
_SHORTEST_MERGE_DESCRIPTION = 120
"""A merge that says less has only the title of what it merges, whose own commits say more."""
_UPKEEP_BOT = re.compile(
    r"dependabot|renovate|greenkeeper|pre-commit-ci|github.actions|allcontributors|imgbot|depfu|weblate|transifex"
    r"|(?:snyk|pyup|semantic-release|crowdin)[ -]bot|release-please|scala.steward",
    re.IGNORECASE,
)
"""Coding agents commit as bots too, and theirs are wanted."""


@dataclass(frozen=True, kw_only=True)
class Commit:
    """A commit as git has it."""

    hash: str
    parents: tuple[str, ...]
    author: str
    seconds: int
    """When it was written, since 1970."""
    message: str

    @property
    def comparison(self) -> str:
        """The line that has `git diff-tree` compare it with its first parent."""
        return " ".join([self.hash, *self.parents[:1]])


class CommitLog(NamedTuple):
    """The newest commits of a history, each before its parents."""

    commits: list[Commit]
    is_cut: bool
    """Whether there are older ones."""


class ChangedPath(NamedTuple):
    """A file that a commit added, changed, renamed or deleted."""

    path: str
    former: str = ""
    """Its path before, if the commit renamed it."""


def head_of(top: Path) -> str:
    """Return the hash of the commit that a working tree is at, or "" if its branch has none yet."""
    return plumbing.run(top, "rev-list", "--max-count=1", "--ignore-missing", "HEAD", "--").decode().strip()


def read_log(top: Path, head: str, folders: Sequence[str], most: int) -> CommitLog:
    """List the newest commits up to `head` that touch some folders or, if none is given, anything.

    Left out are plain merges, the commits of bots that do upkeep, and those whose changes a shallow clone cannot show.
    """
    most_listed = _LISTED_PER_COMMIT_TAKEN * most + 1
    options = [f"--max-count={most_listed}", f"--format={_FORMAT}", "--encoding=UTF-8"]
    fields = plumbing.run(top, "rev-list", *options, head, "--", *folders).split(b"\0")
    starts = range(1, len(fields) - 1, _FIELDS_PER_COMMIT)
    boundary = heads.shallow_boundary(top)
    commits = []
    for start in starts:
        commit = _commit_from(fields[start : start + _FIELDS_PER_COMMIT - 1])
        if commit.hash not in boundary and _is_worth_knowing(commit):
            commits.append(commit)
    return CommitLog(commits=commits[:most], is_cut=len(commits) > most or len(starts) == most_listed)


def read_changes(top: Path, commits: Sequence[Commit]) -> dict[str, list[ChangedPath]]:
    """Return, by hash, the files that each of some commits changed."""
    if not commits:
        return {}
    command = ["diff-tree", "--stdin", "--root", "--always", "-r", "-z", "--name-status", "--ignore-submodules"]
    lines = [commit.comparison for commit in commits]
    try:
        output = plumbing.run(top, *command, "--find-renames", "-l1000", lines=lines)
    except InputError:  # a partial clone lacks the old texts, without which only an unchanged file is seen to move
        output = plumbing.run(top, *command, "--find-renames=100%", lines=lines)

    changes: dict[str, list[ChangedPath]] = {commit.hash: [] for commit in commits}
    of_commit: list[ChangedPath] = []
    fields = map(os.fsdecode, output.split(b"\0")[:-1])
    for field in fields:
        if field in changes:
            of_commit = changes[field]
        elif field.startswith("R"):
            former = next(fields)
            of_commit.append(ChangedPath(path=next(fields), former=former))
        else:
            of_commit.append(ChangedPath(path=next(fields)))
    return changes


def is_ancestor(top: Path, commit: str, head: str) -> bool:
    """Tell whether a commit is in the history of another."""
    try:
        plumbing.run(top, "merge-base", "--is-ancestor", commit, head)
    except InputError:
        return False
    return True


def _commit_from(fields: list[bytes]) -> Commit:
    # Old commits are not always in UTF-8, though they say so. Together the fields show their encoding best.
    encoding = encoding_of(b"\n".join(fields)).name
    hash, parents, author, seconds, message = [field.decode(encoding, "replace") for field in fields]
    return Commit(
        hash=hash,
        parents=tuple(parents.split()),
        author=author,
        seconds=int(seconds) if seconds.isdecimal() else 0,
        message=message,
    )


def _is_worth_knowing(commit: Commit) -> bool:
    if _UPKEEP_BOT.match(commit.author):
        return False
    if len(commit.parents) < 2:
        return True
    _, description = messages.subject_and_body(commit.message)
    return len(description) >= _SHORTEST_MERGE_DESCRIPTION
