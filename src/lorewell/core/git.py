"""Asking git about a repository."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from lorewell.core.errors import InputError, one_line


@dataclass(frozen=True)
class Repository:
    name: str
    folder: Path
    """Git's own, which its worktrees share."""
    origin: str
    """The remote's host and path, the same over any protocol; empty if it has none."""

    @classmethod
    def at(cls, place: Path) -> "Repository | None":
        try:
            folder = (place / text("rev-parse", "--git-common-dir", within=place)).resolve()
            url = text("config", "--default", "", "--get", "remote.origin.url", within=place)
        except InputError:
            return None
        name = folder.parent.name if folder.name.startswith(".") else folder.name.removesuffix(".git")
        origin = re.sub(r"^(?:\w+://)?(?:[^/]*@)?([^/:]*)(?::\d+/|:/?)?", r"\1/", url).replace("//", "/")
        return cls(name, folder, origin.rstrip("/").removesuffix(".git").lower())


def run(*arguments: str, within: Path | None = None) -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=within, stdin=subprocess.DEVNULL, capture_output=True)
    except OSError as error:
        raise InputError(f"git cannot be run: {one_line(error)}. Install it.") from error
    if done.returncode:
        cause = one_line(done.stderr.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: "))
        raise InputError(f"git {arguments[0]} failed: {cause}. Check the repository and the revision.")
    return done.stdout


def text(*arguments: str, within: Path | None = None) -> str:
    return os.fsdecode(run(*arguments, within=within)).rstrip("\r\n")
