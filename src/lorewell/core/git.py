"""Asking git about a repository."""

import os
import re
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lorewell.core.errors import InputError, one_line

_REMOTE_START = re.compile(r"^(?:\w+://)?(?:[^/]*@)?([^/:]*)(?::\d+/|:/?)?")
"""A remote URL's scheme, user, host and port, or the colon of `git@host:path`. The group is the host."""


@dataclass(frozen=True)
class Repository:
    """A git repository, known by its folder on disk and by its remote."""

    name: str
    folder: Path
    """Git's own, which its worktrees share."""
    origin: str
    """The remote's host and path, the same over any protocol; empty if it has none."""
    cloned_from: Path | None = None
    """Git's own folder of the remote, if that is a repository on this machine."""

    @classmethod
    def at(cls, place: Path) -> "Repository | None":
        """Return the repository that a folder is in. None if it is in none, or if git cannot be run."""
        try:
            common_dir = text("rev-parse", "--git-common-dir", within=place)
            folder = (place / common_dir).resolve()
            url = text("config", "--default", "", "--get", "remote.origin.url", within=place)
        except InputError:
            return None
        return cls(
            name=_repository_name(folder), folder=folder, origin=_host_and_path(url), cloned_from=_local_remote(url)
        )


def run(
    *arguments: str, within: Path | None = None, given: bytes = b"", environment: Mapping[str, str] | None = None
) -> bytes:
    """Run git in a folder and return its output. If it fails, raise an InputError with the first line of its cause.

    `given` is its input, and `environment` stands in for this process's.
    """
    try:
        process = subprocess.run(["git", *arguments], cwd=within, input=given, env=environment, capture_output=True)
    except OSError as error:
        raise InputError(f"git cannot be run: {one_line(error)}. Install it.") from error
    if process.returncode:
        complaint = process.stderr.decode(errors="replace").strip()
        first_line = complaint.partition("\n")[0]
        cause = one_line(first_line.removeprefix("fatal: "))
        command = next(word for word in arguments if not word.startswith("-") and "=" not in word)
        raise InputError(f"git {command} failed: {cause}. Check the repository and the revision.")
    return process.stdout


def text(*arguments: str, within: Path | None = None) -> str:
    """Run git and return its output as text, decoded as paths are and without the last line break."""
    return os.fsdecode(run(*arguments, within=within)).rstrip("\r\n")


def _repository_name(git_folder: Path) -> str:
    """Return the name of a repository whose own folder is `NAME/.git` or, if it is bare, `NAME.git`."""
    if git_folder.name.startswith("."):
        return git_folder.parent.name
    return git_folder.name.removesuffix(".git")


def _local_remote(url: str) -> Path | None:
    """Return git's own folder of the repository that a remote's URL names, or None if that is no absolute path."""
    place = Path(url.removeprefix("file://"))
    if not place.is_absolute():
        return None
    inner = place / ".git"
    return (inner if inner.is_dir() else place).resolve()


def _host_and_path(url: str) -> str:
    """Reduce a remote's URL to a form such as `github.com/owner/name`, which is the same over any protocol."""
    address = _REMOTE_START.sub(r"\1/", url).replace("//", "/")
    return address.rstrip("/").removesuffix(".git").lower()
