"""Choosing the path of each item's file in a vault."""

import posixpath
import re
import unicodedata
from collections import Counter
from urllib.parse import unquote

from lorewell.core.types import GENERATED_ID_PREFIX, Header, State, fold
from lorewell.text import formats

_UNSAFE = re.compile(r'[<>:"/\\|?*#^\[\]\x00-\x1f\x7f]+')  # to Windows, or in a wiki-link
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")
_LONGEST_NAME = 120  # bytes
_LONGEST_CUT_STEM = 110  # bytes
_LONGEST_CUT_SUFFIX = 8  # characters
_LONGEST_SUMMARY_AS_NAME = 60


class VaultPaths:
    """The place of each item in a vault. No two are alike, even on a disk that ignores case."""

    def __init__(self) -> None:
        self.by_id: dict[str, str] = {}
        """Each item's path, without `.md`. An attachment is itself at that path."""
        self.attachments: set[str] = set()
        """The paths of the files that Obsidian opens as they are, such as images and PDFs."""
        self._path_uses = Counter[str]()
        self._name_uses = Counter[str]()

    def place(self, item: Header) -> None:
        """Give an item a path, with a number if its own is taken. Parts, stubs and dot-prefixed items get none."""
        if item.hidden or item.parent_key or item.state is State.STUB or is_bare_commit(item):
            return
        wanted = _wanted_path(item)
        stem = wanted
        suffix = ""
        if _is_attachment(item):
            stem, suffix = posixpath.splitext(wanted)
        path = wanted
        while self._path_uses[fold(path)]:
            self._path_uses[fold(wanted)] += 1
            path = f"{stem} {self._path_uses[fold(wanted)]}{suffix}"

        self._path_uses[fold(path)] += 1
        self._name_uses[fold(posixpath.basename(path))] += 1
        self.by_id[item.id] = path
        if _is_attachment(item):
            self.attachments.add(path)

    def is_only_file_named(self, path: str, folded_name: str) -> bool:
        """Tell whether the file at a path has this name, and no other file in the vault has."""
        return folded_name == fold(posixpath.basename(path)) and self._name_uses[folded_name] == 1


def is_bare_commit(item: Header) -> bool:
    """Tell whether an item is a commit to which nobody has added anything. It gets no file, as git has it."""
    return item.kind == "commits" and item.version == 1


def safe_name(name: str) -> str:
    """Turn any text into a name that every file system and a wiki-link accept."""
    name = _UNSAFE.sub(" ", unicodedata.normalize("NFC", name))
    name = " ".join(name.split())
    if len(name.encode()) > _LONGEST_NAME:
        stem, suffix = posixpath.splitext(name)
        name = stem.encode()[:_LONGEST_CUT_STEM].decode(errors="ignore") + suffix[:_LONGEST_CUT_SUFFIX]
    name = name.strip(". ") or "untitled"
    if _WINDOWS_DEVICE.match(name):
        return f"_{name}"
    return name


def _wanted_path(item: Header) -> str:
    """Return an item's path under its project.

    An indexed file keeps its place in its folder. Any other item goes by its kind and its title.
    """
    if item.mirror and item.path:
        root_uri = item.mirror.root or item.mirror.uri.removesuffix(item.path)  # an upload has no root
        root_name = re.split("[/:]", unquote(root_uri).rstrip("/"))[-1]
        *subfolders, name = item.path.removesuffix(".md").split("/")
        folders = [root_name, *subfolders]
    else:
        folders = [item.kind]
        name = _name_for(item)
    parts = [item.project, *folders, name or item.id]
    return "/".join(safe_name(part) for part in parts if part)


def _name_for(item: Header) -> str:
    """Name an item that is in no folder: downloaded media by its address, and the rest by title, summary or id."""
    name = item.title
    if item.mirror and formats.is_media(item.content_type):
        name = item.id.rpartition("/")[2]
    if name:
        return name
    if item.id.startswith(GENERATED_ID_PREFIX):  # it says nothing to a person
        return item.summary[:_LONGEST_SUMMARY_AS_NAME]
    return item.id


def _is_attachment(item: Header) -> bool:
    """Tell whether Obsidian opens an item's file as it is."""
    return bool(item.mirror) and (formats.is_media(item.content_type) or item.id.endswith((".base", ".canvas")))
