"""Finding the files to review: those on disk, those that are staged, or those that differ from a revision."""

import io
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from lorewell.core import git
from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.settings import MB, Settings
from lorewell.sources import exclusions
from lorewell.sources.folders import Skip, Source
from lorewell.text.languages import code_type

_DIFF = ("diff", "--no-ext-diff", "--no-textconv", "--no-color", "--find-renames", "--ignore-submodules")
_GLOB_CHARACTER = re.compile(r"[*?[]")
_KINDS: dict[str, Literal["add", "delete"]] = {"A": "add", "D": "delete"}
_STAGED = ":0"  # git's name for the index, where a commit is expected


@dataclass(frozen=True, kw_only=True)
class ChangedFile:
    """A file to review, with what it held before if it was modified."""

    path: str
    """From the top of the repository, with forward slashes."""
    old_path: str = ""
    """That which it had before, if git knows of one."""
    data: bytes = b""
    kind: Literal["add", "modify", "delete"] = "modify"
    previous: bytes = b""
    read_error: str = ""
    """Why opening it failed, if it did."""
    why_left_out: str = ""
    """Why it is not to be read, as for a secret or a generated file."""


class _DiffEntry(NamedTuple):
    """One file in the output of `git diff --name-status`. Its paths differ if it was renamed or copied."""

    status: str
    old_path: str
    path: str


def repository_top() -> Path:
    """Return the top folder of the repository that the working directory is in, or else that directory."""
    try:
        return Path(git.text("rev-parse", "--show-toplevel")).resolve()
    except InputError:
        return Path.cwd().resolve()


def path_from(top: Path, path: Path) -> str:
    """Write a path with forward slashes: relative to `top` if it is under it, and otherwise in full."""
    if path.is_relative_to(top):
        path = path.relative_to(top)
    return path.as_posix()


def on_disk(names: list[str], settings: Settings) -> Iterator[ChangedFile]:
    """Yield the files that some paths and globs name. Of what indexing would skip in a folder, only code is listed."""
    top = repository_top()
    sources = [Source.parse(name) for name in names]
    for name, source in zip(names, sources, strict=True):
        entries = list(source.walk())
        if source.absent or (source.pattern and not entries):
            raise NotFoundError(f"There is no file at {quote(name)}. Check the path.")
        for entry in entries:
            path = path_from(top, entry.path)
            if not isinstance(entry, Skip):
                yield _read(entry.path, path, settings)
            elif entry.reason.startswith("it cannot be read"):
                yield ChangedFile(path=path, read_error=entry.reason)
            elif os.path.isfile(name) or (code_type(path) and os.path.isfile(entry.path)):  # noqa: PTH113 (never raises)
                yield ChangedFile(path=path, why_left_out=_without_advice(entry.reason))


def in_git(revision: str | None, paths: list[str], settings: Settings) -> Iterator[ChangedFile]:
    """Yield what is staged; or with a revision, what differs on disk from the commit where it and HEAD parted.

    If there are `paths`, only the files under them count.
    """
    top = Path(git.text("rev-parse", "--show-toplevel"))
    _check_git_arguments(revision, paths)
    if revision is None:
        base_commit = "HEAD"
        entries = _diff("--cached", paths)
    else:
        base_commit = git.text("merge-base", revision, "HEAD")
        entries = _diff(base_commit, paths)

    wanted = []
    for entry in entries:
        is_link = (top / entry.path).is_symlink()
        why_left_out = "it is a link" if is_link else exclusions.file_reason(Path(entry.path), named=False)
        if why_left_out:
            reason = _without_advice(why_left_out)
            yield ChangedFile(path=entry.path, kind=_KINDS.get(entry.status, "modify"), why_left_out=reason)
        else:
            wanted.append(entry)

    old_contents = _contents_at(base_commit, [entry.old_path for entry in wanted if entry.status != "A"])
    staged_paths = [entry.path for entry in wanted if entry.status != "D" and revision is None]
    staged_contents = _contents_at(_STAGED, staged_paths)
    for status, old_path, path in wanted:
        if status == "D":
            yield ChangedFile(path=path, data=old_contents[path], kind="delete")
            continue
        if revision is None:
            file = ChangedFile(path=path, data=staged_contents[path])
        else:
            file = _read(top / path, path, settings)
        if status == "A":
            yield replace(file, kind="add")
        else:
            yield replace(file, old_path=old_path, previous=old_contents[old_path])


def _without_advice(reason: str) -> str:
    """Cut, from the reason why indexing skips a file, the advice on how to have it indexed."""
    return reason.partition(";")[0]


def _check_git_arguments(revision: str | None, paths: list[str]) -> None:
    """Refuse a revision that git would take for an option, and a path that is neither there nor a glob."""
    if revision is not None and revision.startswith("-"):
        raise InputError(f"{quote(revision)} is not a revision. Name a branch or a commit.")
    for path in paths:
        if not os.path.lexists(path) and not _GLOB_CHARACTER.search(path):
            raise NotFoundError(f"There is no file at {quote(path)}. Check the path.")


def _diff(against: str, paths: list[str]) -> Iterator[_DiffEntry]:
    """Yield the files that `git diff` finds changed, against a commit or with `--cached`."""
    output = git.run(*_DIFF, against, "--no-relative", "--name-status", "-z", "--", *paths)
    fields = map(os.fsdecode, output.split(b"\0")[:-1])
    for status in fields:
        old_path = next(fields)
        has_two_paths = status.startswith(("R", "C"))
        path = next(fields) if has_two_paths else old_path
        yield _DiffEntry(status=status, old_path=old_path, path=path)


def _contents_at(commit: str, paths: list[str]) -> dict[str, bytes]:
    """Read some files as a commit has them, by path. One run of git reads all that can be named on a line."""
    in_batch = [path for path in paths if path.isprintable()]
    names = b"".join(os.fsencode(f"{commit}:{path}\n") for path in in_batch)
    output = io.BytesIO(git.run("cat-file", "--batch=%(objectsize)", given=names) if names else b"")
    contents = {}
    for path in in_batch:
        size = output.readline().strip()
        if size.isdigit():
            contents[path] = output.read(int(size))
            output.readline()
    for path in paths:
        if path not in contents:  # if it is missing, git now says why
            contents[path] = git.run("cat-file", "blob", f"{commit}:{path}")
    return contents


def _read(file: Path, path: str, settings: Settings) -> ChangedFile:
    """Read a file, up to one byte more than can be reviewed, or note why it cannot be read."""
    try:
        with file.open("rb") as stream:
            return ChangedFile(path=path, data=stream.read(int(settings.max_text_mb * MB) + 1))
    except OSError as error:
        return ChangedFile(path=path, read_error=Skip.unreadable(file, error).reason)
