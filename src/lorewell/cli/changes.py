"""What there is to review: files on disk, what is staged, or what differs from a revision."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from lorewell.core import git
from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.settings import MB, Settings
from lorewell.sources import exclusions
from lorewell.sources.folders import Skip, Source

_DIFF = ("diff", "--no-ext-diff", "--no-textconv", "--no-color", "--find-renames", "--ignore-submodules")


@dataclass(frozen=True)
class ChangedFile:
    path: str
    """From the top of the repository, with forward slashes."""
    data: bytes
    kind: Literal["add", "modify", "delete"] = "modify"
    previous: bytes = b""
    unread: str = ""
    """Why it could not be read."""


def top() -> Path:
    try:
        return Path(git.text("rev-parse", "--show-toplevel")).resolve()
    except InputError:
        return Path.cwd().resolve()


def on_disk(texts: list[str], settings: Settings) -> Iterator[ChangedFile]:
    base = top()
    for text, source in [(text, Source.parse(text)) for text in texts]:
        entries = list(source.walk())
        if source.absent or (source.pattern and not entries):
            raise NotFoundError(f"There is no file at {quote(text)}. Check the path.")
        for entry in entries:
            path = (entry.path.relative_to(base) if entry.path.is_relative_to(base) else entry.path).as_posix()
            if not isinstance(entry, Skip):
                yield _read(entry.path, path, settings)
            elif entry.reason.startswith("it cannot be read"):
                yield ChangedFile(path, b"", unread=entry.reason)


def in_git(revision: str | None, paths: list[str], settings: Settings) -> Iterator[ChangedFile]:
    """What is staged; or with a revision, the working tree against the commit where it and HEAD parted."""
    base = Path(git.text("rev-parse", "--show-toplevel"))
    if revision is not None and revision.startswith("-"):
        raise InputError(f"{quote(revision)} is not a revision. Name a branch or a commit.")
    if absent := [path for path in paths if not os.path.lexists(path) and not re.search(r"[*?[]", path)]:
        raise NotFoundError(f"There is no file at {quote(absent[0])}. Check the path.")
    since = git.text("merge-base", revision, "HEAD") if revision is not None else "HEAD"
    diff = (*_DIFF, "--cached" if revision is None else since)
    fields = iter(
        map(os.fsdecode, git.run(*diff, "--no-relative", "--name-status", "-z", "--", *paths).split(b"\0")[:-1])
    )
    for status in fields:
        names = [next(fields) for _ in range(2 if status[0] in "RC" else 1)]
        path = names[-1]
        if exclusions.file_reason(Path(path), named=False) or (base / path).is_symlink():
            continue
        if status == "D":
            yield ChangedFile(path, git.run("cat-file", "blob", f"{since}:{path}"), "delete")
            continue
        staged = revision is None
        change = (
            ChangedFile(path, git.run("cat-file", "blob", f":0:{path}"))
            if staged
            else _read(base / path, path, settings)
        )
        if status == "A":
            yield replace(change, kind="add")
        else:
            yield replace(change, previous=git.run("cat-file", "blob", f"{since}:{names[0]}"))


def _read(file: Path, path: str, settings: Settings) -> ChangedFile:
    try:
        with file.open("rb") as stream:
            return ChangedFile(path, stream.read(int(settings.max_text_mb * MB) + 1))
    except OSError as error:
        return ChangedFile(path, b"", unread=Skip.unreadable(file, error).reason)
