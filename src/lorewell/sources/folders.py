"""Finding the files that a path or a glob stands for. Nothing here opens them."""

import os
import re
import stat
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from lorewell.core.errors import InputError, one_line, quote
from lorewell.core.settings import home_path
from lorewell.core.spellings import Spellings, real_path
from lorewell.sources import exclusions
from lorewell.sources.ignoring import IgnoreRules
from lorewell.sources.locations import URL_OTHER_THAN_FILE, folder_uri, path_of, printable
from lorewell.sources.signatures import signature_of

_WILDCARD = re.compile(r"[*?[]")
_JUNCTION_TAG = 0xA0000003  # IO_REPARSE_TAG_MOUNT_POINT, which the module stat has only on Windows


@dataclass(frozen=True)
class Found:
    """A regular file that may be read, with what the file system says of it."""

    path: Path
    size: int
    modified: float
    signature: str
    """Its size and times, which show without reading it that it has not changed."""
    inode: str

    @classmethod
    def at(cls, path: Path) -> "Found":
        """Look up the file at a path. Raises `OSError` if there is none, or if it is not a regular file."""
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise OSError("it is not a regular file")
        return cls(
            path=path,
            size=status.st_size,
            modified=status.st_mtime,
            signature=signature_of(status),
            inode=str(status.st_ino or ""),
        )

    @cached_property
    def uri(self) -> str:
        return self.path.as_uri()

    def has_size_of(self, signature: str) -> bool:
        """Tell whether it is as large as the file that had a signature, and so may have the same bytes."""
        return signature.startswith(f"{self.size}:")


@dataclass(frozen=True)
class Skip:
    """A file or folder that is left out, and why."""

    path: Path
    reason: str
    temporary: bool = False
    """Whether the cause may go away, in which case what was indexed earlier stays."""
    unfit: bool = False
    """Whether it is a secret or a binary file, which leaves the index however it was added."""

    @classmethod
    def because(cls, path: Path, reason: str) -> "Skip":
        """Skip a file for a reason, which is taken to be temporary unless the file is a secret or is binary."""
        unfit = reason.startswith((exclusions.SECRET, exclusions.BINARY))
        return cls(path, reason, temporary=not unfit, unfit=unfit)

    @classmethod
    def unreadable(cls, path: Path, error: OSError) -> "Skip":
        """Skip what the system would not let us read this time."""
        cause = one_line(error.strerror or error).lower()
        return cls(path, f"it cannot be read: {cause}", temporary=True)


class _FolderEntry(NamedTuple):
    """One name in a folder's listing. A link to a folder, or a junction, counts only as a link."""

    name: str
    is_folder: bool
    is_link: bool


@dataclass(frozen=True)
class Source:
    """A folder, with a glob's pattern or one file's name if only part of it is wanted."""

    root: Path
    pattern: tuple[str, ...] = ()
    """The parts of the glob that come after `root`."""
    file: str = ""
    absent: bool = False
    """Whether nothing is at `root`, which may once have been a folder or a file."""

    @classmethod
    def parse(cls, text: str) -> "Source":
        """Work out what a path, a glob or a `file:` URI stands for, by looking at what is there."""
        if URL_OTHER_THAN_FILE.match(text):
            raise InputError(f"Cannot add {quote(text)}: of URLs, only http and https ones can be. Save it as a file.")
        try:
            path = path_of(text) if text.startswith("file:") else home_path(text)
            if path.exists():  # a real name such as [id].tsx is not a pattern
                return cls._existing(path)
            return cls._glob_or_absent(path)
        except (OSError, RuntimeError, ValueError) as error:
            cause = one_line(getattr(error, "strerror", None) or error)
            raise InputError(f"Cannot read {quote(text)}: {cause}. Check the path.") from error

    @classmethod
    def _existing(cls, path: Path) -> "Source":
        """Return the source for a folder or file that is there, following links, and spelt as on the disk."""
        if exclusions.file_reason(path, named=True) == exclusions.SECRET:
            path = path.parent.resolve() / path.name  # it keeps its name, so that it is refused whatever it links to
        else:
            path = path.resolve()
        path = Spellings().on_disk(path)
        if path.is_dir():
            return cls(root=path)
        return cls(root=path.parent, file=path.name)

    @classmethod
    def _glob_or_absent(cls, path: Path) -> "Source":
        """Split a path that is not there at its last wildcard part that follows a real folder, if it has one."""
        for depth in reversed(range(len(path.parts))):
            root = Path(*path.parts[:depth])
            pattern = path.parts[depth:]
            if _WILDCARD.search(pattern[0]) and root.is_dir():
                return cls(root=real_path(root), pattern=pattern)
        return cls(root=real_path(path), absent=True)

    @cached_property
    def uri(self) -> str:
        """The URI of the root folder."""
        return folder_uri(self.root)

    @property
    def whole(self) -> Path:
        """The root together with the file's name or the pattern."""
        return self.root.joinpath(self.file, *self.pattern)

    @property
    def is_whole_folder(self) -> bool:
        """Whether it asks for all that is in a folder which is there."""
        return not (self.file or self.pattern or self.absent)

    @property
    def shown(self) -> str:
        """The source as a message names it."""
        return printable(self.whole)

    def covers(self, path: Path) -> bool:
        """Tell whether a file is one that this source asks for."""
        if not path.is_relative_to(self.root):
            return False
        parts = path.relative_to(self.root).parts
        if self.file:
            return parts == (self.file,)
        return _fits_glob(parts, self.pattern, is_folder=False)

    def reaches(self, folder: Path) -> bool:
        """Tell whether a folder may hold files that this source asks for."""
        if self.file or not folder.is_relative_to(self.root):
            return False
        return _fits_glob(folder.relative_to(self.root).parts, self.pattern, is_folder=True)

    def walk(self, on_folder: Callable[[Path], None] | None = None) -> Iterator[Found | Skip]:
        """Yield each of the source's files, and each thing that is skipped for a reason worth reporting.

        `on_folder` is told of each folder just before it is listed.
        """
        if self.absent:
            return
        if self.file:
            yield _examine_file(self.root / self.file, named=True)
        else:
            yield from self._walk_folders(on_folder)

    def _walk_folders(self, on_folder: Callable[[Path], None] | None) -> Iterator[Found | Skip]:
        """Go through the folders depth first and in order of name, taking each one's files before its subfolders."""
        try:
            waiting = [(self.root, IgnoreRules.above(self.root))]
        except OSError as error:
            yield Skip.unreadable(self.root, error)
            return
        while waiting:
            folder, outer_rules = waiting.pop()
            if on_folder:
                on_folder(folder)
            try:
                rules = outer_rules.within(folder)
                entries = _list_folder(folder)
            except OSError as error:
                yield Skip.unreadable(folder, error)
                continue
            subfolders = []
            for path, entry in self._wanted(folder, entries, rules):
                if entry.is_link:
                    yield Skip(path, self._link_reason(path))
                elif entry.is_folder:
                    reason = exclusions.folder_reason(path)
                    if reason:
                        yield Skip(path, reason)
                    else:
                        subfolders.append((path, rules))
                else:
                    yield _examine_file(path, named=False)
            waiting.extend(reversed(subfolders))

    def _wanted(
        self, folder: Path, entries: list[_FolderEntry], rules: IgnoreRules
    ) -> Iterator[tuple[Path, _FolderEntry]]:
        """Yield each entry of a folder, with its path, if it fits the pattern and is neither ignored nor a tool's."""
        folder_parts = folder.relative_to(self.root).parts
        for entry in entries:
            if not _fits_glob((*folder_parts, entry.name), self.pattern, is_folder=entry.is_folder):
                continue
            path = folder / entry.name
            if not exclusions.is_tool_file(entry.name) and not rules.ignores(path, is_folder=entry.is_folder):
                yield path, entry

    def _link_reason(self, link: Path) -> str:
        """Say why a link is skipped.

        Links are not followed: they make loops and copies, and can lead to files that nobody meant to share.
        """
        try:
            target = link.resolve(strict=True)
        except (OSError, RuntimeError):
            return "it is a link that leads nowhere"
        if target.is_relative_to(self.root):
            return "it is a link to another place in this folder"
        return "it is a link out of this folder; add it by name to index its target"


@dataclass(frozen=True)
class KnownFiles(Source):
    """Some files of a folder, each given by its path. Ignore files have no say in them."""

    paths: frozenset[Path] = frozenset()
    unwanted: frozenset[Path] = frozenset()
    """Files that it covers but does not yield, so that they leave the index."""
    others_present: int = 0
    """How many more files the folder is known to have."""
    found_in: Source | None = None
    """The folder or glob in which they were found, if they may be new."""

    @property
    def is_whole_folder(self) -> bool:
        return False

    def covers(self, path: Path) -> bool:
        """Tell whether a file is one of these."""
        return path in self.paths or path in self.unwanted

    def reaches(self, folder: Path) -> bool:
        """Say no, as no folder is asked for."""
        return False

    def walk(self, on_folder: Callable[[Path], None] | None = None) -> Iterator[Found | Skip]:
        """Yield each of the files that is still there. A link in the place of one or its folder is not followed."""
        for path in sorted(self.paths):
            if Path(os.path.realpath(path)) != path:
                yield Skip(path, self._link_reason(path))
            elif os.path.lexists(path):
                yield _examine_file(path, named=True)


@dataclass(frozen=True)
class AttachedFiles(KnownFiles):
    """Some files that a library's export names. Each counts as added by its own name."""


def modified_ns(signature: str) -> int:
    """Return the modification time in a signature, in nanoseconds. An empty one gives 0."""
    return int(signature.split(":")[1]) if signature else 0


def changed_ns(signature: str) -> int:
    """Return the change time in a signature, in nanoseconds. An empty one gives 0."""
    return int(signature.split(":")[2]) if signature else 0


def _list_folder(folder: Path) -> list[_FolderEntry]:
    """List a folder's entries in order of name."""
    entries = []
    with os.scandir(folder) as listing:
        for entry in listing:
            is_link = entry.is_symlink() or _is_junction(entry)
            is_folder = not is_link and entry.is_dir(follow_symlinks=False)
            entries.append(_FolderEntry(name=entry.name, is_folder=is_folder, is_link=is_link))
    return sorted(entries)


def _is_junction(entry: os.DirEntry[str]) -> bool:
    """Tell whether an entry is Windows' other kind of link to a folder, which Python takes for a folder.

    Folders that OneDrive keeps in the cloud are reparse points too, but with other tags.
    """
    if not entry.is_dir(follow_symlinks=False):
        return False
    try:
        status = entry.stat(follow_symlinks=False)
    except OSError:  # it is reported when it is listed
        return False
    return getattr(status, "st_reparse_tag", 0) == _JUNCTION_TAG


def _examine_file(path: Path, *, named: bool) -> Found | Skip:
    """Look up a file, unless its name excludes it. `named` says that the user asked for this very file."""
    reason = exclusions.file_reason(path, named=named)
    if reason:
        return Skip.because(path, reason)
    try:
        return Found.at(path)
    except OSError as error:
        return Skip.unreadable(path, error)


def _fits_glob(parts: Sequence[str], pattern: Sequence[str], *, is_folder: bool) -> bool:
    """Tell whether a file's path fits a glob, or a folder's could lead to one that does.

    A folder that fits the whole pattern brings all that is in it.
    """
    if not pattern:
        return True
    if not parts:
        return is_folder
    if pattern[0] == "**":
        if _fits_glob(parts, pattern[1:], is_folder=is_folder):
            return True
        return _fits_glob(parts[1:], pattern, is_folder=is_folder)
    return fnmatch(parts[0], pattern[0]) and _fits_glob(parts[1:], pattern[1:], is_folder=is_folder)
