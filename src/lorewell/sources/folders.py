"""Finding the files that a path or a glob stands for. Nothing here opens them."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path

from lorewell.core.errors import InputError, one_line, quote
from lorewell.core.settings import home_path
from lorewell.sources import exclusions
from lorewell.sources.ignoring import IgnoreRules
from lorewell.sources.locations import folder_uri, path_of, printable

_MAGIC = re.compile(r"[*?[]")


@dataclass(frozen=True)
class Found:
    path: Path
    size: int
    modified: float
    signature: str
    inode: str

    @classmethod
    def at(cls, path: Path) -> "Found":
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise OSError("it is not a regular file")
        # The change time catches an edit that kept the size and restored the modification time.
        signature = f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
        return cls(path, status.st_size, status.st_mtime, signature, str(status.st_ino or ""))


@dataclass(frozen=True)
class Skip:
    path: Path
    reason: str
    passing: bool = False
    """Whether the cause may pass, in which case what was indexed earlier stays."""
    unfit: bool = False
    """Whether it is a secret or a binary file, which leaves the index however it was added."""

    @classmethod
    def because(cls, path: Path, reason: str) -> "Skip":
        unfit = reason.startswith((exclusions.SECRET, exclusions.BINARY))
        return cls(path, reason, passing=not unfit, unfit=unfit)

    @classmethod
    def unreadable(cls, path: Path, error: OSError) -> "Skip":
        return cls(path, f"it cannot be read: {one_line(error.strerror or error).lower()}", passing=True)


@dataclass(frozen=True)
class Source:
    """A folder, with a glob's pattern or one file's name if only part of it is wanted."""

    root: Path
    pattern: tuple[str, ...] = ()
    file: str = ""
    absent: bool = False
    """Whether nothing is at `root`, which may once have been a folder or a file."""

    @classmethod
    def parse(cls, text: str) -> "Source":
        if re.match(r"(?!file:)[a-zA-Z][\w+.-]+://", text):
            raise InputError(f"Cannot add {quote(text)}: of URLs, only http and https ones can be. Save it as a file.")
        try:
            path = path_of(text) if text.startswith("file:") else home_path(text)
            if path.exists():  # a real name such as [id].tsx is not a pattern
                secret = exclusions.file_reason(path, named=True) == exclusions.SECRET  # whatever it links to
                path = path.parent.resolve() / path.name if secret else path.resolve()
                return cls(path) if path.is_dir() else cls(path.parent, file=path.name)
            for depth in range(len(path.parts) - 1, -1, -1):
                root, pattern = Path(*path.parts[:depth]), path.parts[depth:]
                if _MAGIC.search(pattern[0]) and root.is_dir():
                    return cls(root.resolve(), pattern)
            return cls(path.resolve(), absent=True)
        except (OSError, RuntimeError, ValueError) as error:
            cause = one_line(getattr(error, "strerror", None) or error)
            raise InputError(f"Cannot read {quote(text)}: {cause}. Check the path.") from error

    @cached_property
    def uri(self) -> str:
        """Its root's."""
        return folder_uri(self.root)

    @property
    def whole(self) -> Path:
        return self.root.joinpath(self.file, *self.pattern)

    @property
    def shown(self) -> str:
        return printable(self.whole)

    def covers(self, path: Path) -> bool:
        """Whether a file under the root is one that this source asks for."""
        if not path.is_relative_to(self.root):
            return False
        parts = path.relative_to(self.root).parts
        return parts == (self.file,) if self.file else _matches(parts, self.pattern, whole=True)

    def walk(self) -> Iterator[Found | Skip]:
        if self.absent:
            return
        if self.file:
            yield _examine(self.root / self.file, named=True)
            return
        try:
            waiting = [(self.root, IgnoreRules.above(self.root))]
        except OSError as error:
            yield Skip.unreadable(self.root, error)
            return
        while waiting:
            folder, rules = waiting.pop()
            try:
                rules = rules.within(folder)
                with os.scandir(folder) as listing:
                    entries = sorted((e.name, e.is_dir(follow_symlinks=False), e.is_symlink()) for e in listing)
            except OSError as error:
                yield Skip.unreadable(folder, error)
                continue
            parts, below = folder.relative_to(self.root).parts, []
            for name, is_folder, is_link in entries:
                path = folder / name
                wanted = _matches((*parts, name), self.pattern, whole=not is_folder)
                if not wanted or exclusions.is_tool_file(name) or rules.ignores(path, is_folder=is_folder):
                    continue
                if is_link:
                    yield Skip(path, self._link_reason(path))
                elif not is_folder:
                    yield _examine(path, named=False)
                elif reason := exclusions.folder_reason(path):
                    yield Skip(path, reason)
                else:
                    below.append((path, rules))
            waiting += reversed(below)

    def _link_reason(self, link: Path) -> str:
        """Links are not followed: they make loops and copies, and can lead to files that nobody meant to share."""
        try:
            target = link.resolve(strict=True)
        except (OSError, RuntimeError):
            return "it is a link that leads nowhere"
        if target.is_relative_to(self.root):
            return "it is a link to another place in this folder"
        return "it is a link out of this folder; add it by name to index its target"


def _examine(path: Path, *, named: bool) -> Found | Skip:
    if reason := exclusions.file_reason(path, named=named):
        return Skip.because(path, reason)
    try:
        return Found.at(path)
    except OSError as error:
        return Skip.unreadable(path, error)


def _matches(parts: Sequence[str], pattern: Sequence[str], *, whole: bool) -> bool:
    """Whether a path fits a glob, or if not `whole`, could lead to one that does. A folder brings its files."""
    if not pattern:
        return True
    if not parts:
        return not whole
    if pattern[0] == "**":
        return _matches(parts, pattern[1:], whole=whole) or _matches(parts[1:], pattern, whole=whole)
    return fnmatch(parts[0], pattern[0]) and _matches(parts[1:], pattern[1:], whole=whole)
