"""Finding the files that a library's export attaches to its references, so that they are added with it."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from lorewell.core.errors import some_of
from lorewell.core.grants import Caller
from lorewell.core.spellings import Spellings
from lorewell.core.types import Header
from lorewell.ingest.works import attachment_paths
from lorewell.sources import exclusions
from lorewell.sources.folders import AttachedFiles
from lorewell.sources.ignoring import IgnoreRules
from lorewell.store import Store
from lorewell.works.lookup import LISTINGS
from lorewell.works.tag_keys import LISTED_IN

_DOCUMENTS = (".pdf", ".epub", ".html", ".htm", ".xhtml", ".mhtml", ".docx", ".doc", ".odt", ".rtf")
"""An export may be anyone's, so it cannot have just any file read."""
_FEWEST_SIBLING_FOLDERS = 4


@dataclass(kw_only=True)
class Attachments:
    """What became of the search for an export's files. Those that were not found go by the export's names for them."""

    record_keys: dict[Path, list[int]] = field(default_factory=lambda: defaultdict(list))
    """For each file that was found, the records that name it."""
    missing: list[str] = field(default_factory=list)
    vanished: set[Path] = field(default_factory=set)
    """The places where a missing file was sought, at any of which it may once have been."""
    forbidden: list[str] = field(default_factory=list)
    not_documents: list[str] = field(default_factory=list)
    beyond_walk: dict[Path, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The same as `record_keys`, for the files that are outside the walked folder or ignored in it."""

    def notices(self) -> list[str]:
        """Word a clause about the export for each cause that left files out."""
        causes = {
            "not found": self.missing,
            "outside the folders that may be read for it": self.forbidden,
            "left out, as only papers and books are added unasked": self.not_documents,
        }
        return [notice_of(paths, cause) for cause, paths in causes.items() if paths]


def notice_of(paths: list[str], cause: str) -> str:
    """Word a clause that counts some attached files, says what they are, and names the first few."""
    subject = "1 attached file is" if len(paths) == 1 else f"{len(paths):,} attached files are"
    return f"{subject} {cause}: {some_of([path.rpartition('/')[2] for path in paths])}"


class WalkedFolders:
    """The folders that someone added, and in which an export was met."""

    def __init__(self, roots: list[Path]) -> None:
        self._roots = roots
        self._rules_in = cache(self._read_rules)

    def admit(self, path: Path) -> bool:
        """Tell whether a walk of one of them would come to a path."""
        for root in self._roots:
            rules = self._rules_in(root, path.parent) if path.parent.is_relative_to(root) else None
            if rules and not _is_ignored(path, rules, is_folder=False):
                return True
        return False

    def _read_rules(self, root: Path, folder: Path) -> IgnoreRules | None:
        """Return the ignore rules in a folder, or None if a walk from `root` would not enter it."""
        try:
            if folder == root:
                return IgnoreRules.above(root).within(root)
            outer = self._rules_in(root, folder.parent)
            if outer is None or _is_ignored(folder, outer, is_folder=True) or exclusions.folder_reason(folder):
                return None
            return outer.within(folder)
        except (OSError, RecursionError):
            return None


def _is_ignored(path: Path, rules: IgnoreRules, *, is_folder: bool) -> bool:
    return exclusions.is_tool_file(path.name) or rules.ignores(path, is_folder=is_folder)


class AttachmentFinder:
    """Looks for the files of an export on this machine, only in the folders that a caller may read.

    An export that nobody named may be a colleague's, so it keeps to the folders that were `walked`.
    """

    def __init__(
        self, store: Store, caller: Caller, export: Header, export_path: Path, walked: WalkedFolders | None
    ) -> None:
        self._walked = walked
        self._store = store
        self._caller = caller
        self._export = export
        self._export_path = export_path
        self._spellings = Spellings()

    def find(self) -> Attachments:
        """Look for each file that a live record of the export names."""
        found = Attachments()
        named = list(self._named_files())
        times_named = Counter(given.rpartition("/")[2] for given in {given for _, given in named})
        for record_key, given in named:
            if not given.lower().endswith(_DOCUMENTS):
                found.not_documents.append(given)
                continue
            has_own_name = times_named[given.rpartition("/")[2]] == 1
            self._look_for(found, record_key, given, self._paths_for(given, has_own_name=has_own_name))
        return found

    def _named_files(self) -> Iterator[tuple[int, str]]:
        for row in self._store.papers.listed_in(self._export, LISTED_IN, LISTINGS):
            for listing in row.listings:
                if row.is_live and listing["holder"] == row.edge_id:
                    yield from ((row.key, given) for given in listing.get("files", []))

    def _look_for(self, found: Attachments, record_key: int, given: str, paths: list[Path]) -> None:
        """Enter the first of some paths at which a file is, or else why there is none."""
        is_forbidden = given.startswith("/") and not self._may_read(Path(os.path.normpath(given)))
        beyond_walk = []
        for path in filter(self._may_read, paths):
            if not os.path.isfile(path):  # noqa: PTH113 (a Path raises for a name that is too long)
                continue
            target = path.resolve()
            if not self._may_read(target) or not target.name.lower().endswith(_DOCUMENTS):
                is_forbidden = True
                continue
            # One that looks like a secret keeps its name, so that it is refused whatever it links to.
            real = path if exclusions.is_secret_file(path) else self._spellings.on_disk(target)
            if self._is_within_walk(real):
                found.record_keys[real].append(record_key)
                return
            beyond_walk.append(real)
        if beyond_walk:
            found.beyond_walk[beyond_walk[0]].append(record_key)
        elif is_forbidden:
            found.forbidden.append(given)
        else:
            found.missing.append(given)
            found.vanished.update(path for path in paths if self._may_read(path) and self._is_within_walk(path))

    def _paths_for(self, given: str, *, has_own_name: bool) -> list[Path]:
        """List where a file may be. A path to another machine is never tried, as that would log in to it."""
        folder = self._export_path.parent
        texts = attachment_paths.places_for(self._export_path.as_posix(), given)
        if given.startswith("PDF/"):
            texts += [f"{data_folder}/{given}" for data_folder in self._data_folders]
        if "storage/" in given:
            texts.append(f"~/Zotero/storage/{given.rpartition('storage/')[2]}")
        if has_own_name:
            texts.append(f"{folder}/{given.rpartition('/')[2]}")
        paths = [Path(os.path.normpath(os.path.expanduser(text))) for text in texts]  # noqa: PTH111 (it never raises)
        local = [path for path in paths if not path.as_posix().startswith("//") or path.anchor == folder.anchor]
        return [path for path in local if path.is_absolute()]

    @cached_property
    def _data_folders(self) -> list[Path]:
        """The folders beside the export in which EndNote keeps a library's files."""
        return sorted(self._export_path.parent.glob("*.Data"))

    def _is_within_walk(self, path: Path) -> bool:
        return self._walked is None or self._walked.admit(path)

    def _may_read(self, path: Path) -> bool:
        roots = self._caller.roots
        return roots is None or any(path.is_relative_to(root) for root in roots)


def as_sources(paths: set[Path], export_folder: Path) -> list[AttachedFiles]:
    """Sort files into few sources. Zotero keeps each in a folder of its own, and those must not each become one."""
    subfolders = Counter(folder.parent for folder in {path.parent for path in paths})
    paths_by_root = defaultdict(set)
    for path in paths:
        outer = path.parent.parent
        if path.is_relative_to(export_folder):
            paths_by_root[export_folder].add(path)
        elif outer.name == "storage" or subfolders[outer] >= _FEWEST_SIBLING_FOLDERS:
            paths_by_root[outer].add(path)
        else:
            paths_by_root[path.parent].add(path)
    return [
        AttachedFiles(root=root, paths=frozenset(its_paths))
        for root, its_paths in sorted(paths_by_root.items())
        if root.is_dir()
    ]
