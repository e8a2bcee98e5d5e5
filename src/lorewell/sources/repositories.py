"""Finding the git repository that a folder is in, and the marks by which its clones and worktrees are known."""

import os
from pathlib import Path

from lorewell.core import git
from lorewell.core.errors import InputError
from lorewell.core.types import storable

# How each kind of mark starts.
GIT_FOLDER = "git "
REMOTE = "remote "
FIRST_COMMIT = "commit "


class RepositoryTops:
    """Finds the top folders of working trees, looking at each folder once. It runs no git."""

    def __init__(self) -> None:
        self._tops: dict[Path, Path | None] = {}

    def of(self, folder: Path) -> Path | None:
        """Return the top of the working tree that a folder is in, or None if it is in none.

        A submodule is part of the tree around it. A repository of the whole home folder does not count.
        """
        if folder not in self._tops:
            if git_folder(folder) and folder != Path.home():
                self._tops[folder] = folder
            elif folder.parent == folder:
                self._tops[folder] = None
            else:
                self._tops[folder] = self.of(folder.parent)
        return self._tops[folder]


def git_folder(top: Path) -> Path | None:
    """Return git's own folder, which worktrees share, for the top of a working tree. None for any other folder."""
    entry = top / ".git"
    try:
        if entry.is_dir():
            return entry if (entry / "HEAD").is_file() else None
        if not entry.is_file():
            return None
        pointer = os.fsdecode(entry.read_bytes())
    except OSError:
        return None
    if not pointer.startswith("gitdir:"):
        return None
    own_folder = (top / pointer.removeprefix("gitdir:").strip()).resolve()
    if own_folder.parent.name == "worktrees":
        return own_folder.parent.parent
    return None if "modules" in own_folder.parts else own_folder


def git_folders(top: Path) -> tuple[Path, Path]:
    """Return git's folder for a working tree, and the one that it shares with the repository's other worktrees."""
    entry = top / ".git"
    pointer = read_small_file(entry)
    if not pointer.startswith("gitdir:"):
        return entry, entry
    own_folder = top / pointer.removeprefix("gitdir:").strip()
    return own_folder, own_folder / read_small_file(own_folder / "commondir")


def read_small_file(file: Path) -> str:
    """Return the text of one of git's small files, or "" if it cannot be read."""
    try:
        return os.fsdecode(file.read_bytes()).strip()
    except (OSError, ValueError):
        return ""


def folder_mark(top: Path) -> str | None:
    """Return the mark that a working tree shares with the other worktrees of its repository, if it is one."""
    folder = git_folder(top)
    if folder is None:
        return None
    return GIT_FOLDER + folder.as_uri()


def marks_of(top: Path) -> tuple[str, ...]:
    """List what a working tree is known by: git's own folder, its remote and its first commits."""
    marks = [folder_mark(top), origin_mark(top)]
    marks += [FIRST_COMMIT + commit for commit in _first_commits(top)]
    return tuple(mark for mark in marks if mark)


def origin_mark(top: Path) -> str | None:
    """Return the mark of what a working tree was cloned from, if it is a clone."""
    repository = git.Repository.at(top)
    if repository and repository.cloned_from:
        return GIT_FOLDER + repository.cloned_from.as_uri()
    if repository and repository.origin:
        return REMOTE + storable(repository.origin)
    return None


def unmodified_blobs(top: Path) -> dict[str, str]:
    """Return, by path, git's hash of each tracked file that it finds unmodified. There are none if git fails."""
    without_hook = ("-c", "core.fsmonitor=false")  # which would run a program that the repository names
    try:
        entries = git.text(*without_hook, "ls-files", "--stage", "-v", "-z", within=top)
        modified = git.text(*without_hook, "diff-files", "--name-only", "--ignore-submodules", "-z", within=top)
    except InputError:
        return {}
    blobs = {}
    for entry in entries.split("\0"):
        description, _, path = entry.partition("\t")
        if description.startswith("H "):  # any other letter marks a conflict, or a file that git does not look at
            blobs[path] = description.split()[2]
    for path in modified.split("\0"):
        blobs.pop(path, None)
    return blobs


def are_on_other_branches(top: Path, old_path: str, new_path: str) -> bool:
    """Tell whether git shows that two files each came on a branch of its own, so that neither is the other renamed.

    That is so if the present commit has the new path, its history never had the old one, and the history that did
    never had the new one.
    """
    try:
        is_committed = git.text("--literal-pathspecs", "ls-tree", "HEAD", "--", new_path, within=top)
        if not is_committed or _last_commit_with(top, old_path, "HEAD"):
            return False
        other_branch = _last_commit_with(top, old_path, "--all")
        return bool(other_branch) and not _last_commit_with(top, new_path, other_branch)
    except InputError:
        return False


def of_kind(marks: tuple[str, ...], kind: str) -> set[str]:
    """Return the marks that start in one way."""
    return {mark for mark in marks if mark.startswith(kind)}


def _last_commit_with(top: Path, path: str, revision: str) -> str:
    """Return the last commit in a revision's history that touched a path, or "" if none did."""
    return git.text("--literal-pathspecs", "rev-list", "--max-count=1", revision, "--", path, within=top)


def _first_commits(top: Path) -> list[str]:
    """List the commits without a parent in the history. There are none before the first commit, or without git."""
    try:
        return git.text("rev-list", "--max-parents=0", "HEAD", "--", within=top).split()
    except InputError:
        return []
