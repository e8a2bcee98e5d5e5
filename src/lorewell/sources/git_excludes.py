"""What git ignores in a working tree besides the patterns of its .gitignore files.

Git is asked for its settings once for each working tree, and again only when a file that they come from has changed.
"""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lorewell.core.errors import InputError
from lorewell.sources.history import plumbing
from lorewell.sources.repositories import git_folders
from lorewell.sources.signatures import signature_at

_FALSE = ("false", "no", "off", "0", "")
_MOST_TREES_REMEMBERED = 1024


@dataclass(frozen=True, kw_only=True)
class GitExcludes:
    """The files of patterns that hold for a whole working tree. None of them need be there."""

    users_file: Path | None
    """The one that `core.excludesFile` names, or else git's default. None if that setting is empty."""
    repository_file: Path
    """`info/exclude`, which a repository's worktrees share."""
    ignores_case: bool
    settings_files: tuple[Path, ...]
    """Where the settings come from, or would if the file were there."""

    @property
    def pattern_files(self) -> list[Path]:
        """The files of patterns. A later one overrides an earlier one."""
        if self.users_file is None:
            return [self.repository_file]
        return [self.users_file, self.repository_file]


class _GitSetting(NamedTuple):
    """One of git's settings, with its name in lower case."""

    name: str
    value: str
    file: Path | None


class _RememberedExcludes:
    """What git last said of one working tree."""

    def __init__(self, top: Path) -> None:
        self._top = top
        self._last: tuple[GitExcludes, list[str]] | None = None

    def current(self) -> GitExcludes:
        """Return the excludes, asking git again if a file of settings has changed."""
        if self._last:
            excludes, signatures = self._last
            if signatures == _signatures_of(excludes):
                return excludes
        excludes = _ask_git(self._top)
        self._last = (excludes, _signatures_of(excludes))
        return excludes


def excludes_of(top: Path) -> GitExcludes:
    """Return the excludes of the working tree that has a folder as its top. Without git, they are its defaults."""
    names = [name for name in os.environ if name.startswith("GIT_CONFIG") or name in ("HOME", "XDG_CONFIG_HOME")]
    variables = tuple((name, os.environ[name]) for name in names)
    return _remembered(top, variables).current()


@lru_cache(_MOST_TREES_REMEMBERED)
def _remembered(top: Path, variables: tuple[tuple[str, str], ...]) -> _RememberedExcludes:
    """Return the one record for a working tree and the `variables` that choose git's settings."""
    return _RememberedExcludes(top)


def tracked_despite(top: Path, patterns_file: Path) -> frozenset[str]:
    """Return the paths that git tracks although a file of patterns covers them, and those of their folders."""
    own_folder, _ = git_folders(top)
    signatures = (signature_at(str(own_folder / "index")), signature_at(str(patterns_file)))
    return _tracked_despite(top, patterns_file, signatures)


@lru_cache(_MOST_TREES_REMEMBERED)
def _tracked_despite(top: Path, patterns_file: Path, signatures: tuple[str, str]) -> frozenset[str]:
    """Ask git, once for the `signatures` of its index and of the file."""
    try:
        output = plumbing.run(top, "ls-files", "-z", "--cached", "--ignored", f"--exclude-from={patterns_file}")
    except InputError:
        return frozenset()
    paths = set()
    for path in filter(None, os.fsdecode(output).split("\0")):
        paths.add(path)
        paths.update(map(str, PurePosixPath(path).parents))
    return frozenset(paths)


def _signatures_of(excludes: GitExcludes) -> list[str]:
    return [signature_at(str(file)) for file in excludes.settings_files]


def _ask_git(top: Path) -> GitExcludes:
    """Work out a working tree's excludes from git's settings, of which a later one overrides an earlier one."""
    own_folder, shared_folder = git_folders(top)
    users_folder = Path(os.environ.get("XDG_CONFIG_HOME") or _expanded("~/.config")) / "git"
    users_settings = Path(os.environ.get("GIT_CONFIG_GLOBAL") or _expanded("~/.gitconfig"))
    settings_files = [users_folder / "config", users_settings, shared_folder / "config", own_folder / "config.worktree"]
    users_file: Path | None = users_folder / "ignore"
    ignores_case = False
    for name, value, file in _settings_in(top):
        if name == "core.excludesfile":
            users_file = top / _expanded(value) if value else None
        elif name == "core.ignorecase":
            ignores_case = value.lower() not in _FALSE
        if file:
            settings_files.append(file)
        if file and name.startswith(("include.", "includeif.")):
            settings_files.append(file.parent / _expanded(value))
    return GitExcludes(
        users_file=users_file,
        repository_file=shared_folder / "info" / "exclude",
        ignores_case=ignores_case,
        settings_files=tuple(file for file in dict.fromkeys(settings_files) if file != Path(os.devnull)),
    )


def _settings_in(top: Path) -> list[_GitSetting]:
    """List the settings of every level and of the files that those include. There are none if git fails."""
    try:
        output = plumbing.run(top, "config", "--list", "--show-origin", "--null")
    except InputError:
        return []
    fields = os.fsdecode(output).split("\0")
    settings = []
    for origin, entry in zip(fields[::2], fields[1::2], strict=False):
        name, has_value, value = entry.partition("\n")
        file = top / origin.removeprefix("file:") if origin.startswith("file:") else None
        settings.append(_GitSetting(name=name, value=value if has_value else "true", file=file))
    return settings


def _expanded(path: str) -> str:
    """Expand a path's `~` as git does, which goes by HOME on Windows too."""
    home = os.environ.get("HOME")
    if home and path.startswith("~/"):
        return home + path.removeprefix("~")
    return os.path.expanduser(path)  # noqa: PTH111 (it leaves an unknown user's as it is)
