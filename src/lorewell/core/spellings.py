"""Spelling a path as the disk does.

Where a file system ignores case, as on macOS and Windows, `Notes/A.md` and `notes/a.md` open one file. On macOS so do
the composed and decomposed forms of an accent. Only the spelling in the folder's listing is used as the file's name.
"""

import os
import unicodedata
from pathlib import Path


class Spellings:
    """Looks up how the disk spells paths, listing each folder once at most. It is for one piece of work."""

    def __init__(self) -> None:
        self._folders: dict[Path, Path] = {}
        self._listings: dict[Path, dict[str, list[str]]] = {}

    def on_disk(self, path: Path) -> Path:
        """Return an absolute path with each name as its folder lists it. What is not there stays as it is given."""
        if not path.name:
            return path
        if path.parent not in self._folders:
            self._folders[path.parent] = self.on_disk(path.parent)
        folder = self._folders[path.parent]
        return folder / self._listed_name(folder, path.name)

    def is_misspelt(self, path: Path) -> bool:
        """Tell whether a path leads to something that the disk spells in another way."""
        return str(self.on_disk(path)) != str(path)  # on Windows, paths themselves are equal whatever their case

    def _listed_name(self, folder: Path, name: str) -> str:
        if not _opens_by_another_spelling(folder, name):
            return name
        if folder not in self._listings:
            self._listings[folder] = _names_by_folded_name(folder)
        listed = self._listings[folder].get(folded(name), [])
        if len(listed) == 1 and os.path.lexists(folder / name):
            return listed[0]
        return name


def real_path(path: Path) -> Path:
    """Return the one absolute path of a file or folder: without links, and spelt as the disk spells it."""
    return Spellings().on_disk(path.resolve())


def has_other_spellings(path: Path) -> bool:
    """Tell whether the file system may take other spellings of a path. It lists no folder."""
    return any(_opens_by_another_spelling(each.parent, each.name) for each in (path, path.parent))


def folded(text: str) -> str:
    """Return the form that all spellings of a name or a path have in common."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFD", unicodedata.normalize("NFD", text).casefold())


def _opens_by_another_spelling(folder: Path, name: str) -> bool:
    """Try a name in another case and in each form of its accents, which is much faster than listing its folder."""
    other_case = "".join(letter.swapcase() if len(letter.swapcase()) == 1 else letter for letter in name)  # not ß to SS
    spellings = {other_case, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name)}
    return any(os.path.lexists(folder / spelling) for spelling in spellings - {name})


def _names_by_folded_name(folder: Path) -> dict[str, list[str]]:
    """Group the names in a folder by their folded form. One that cannot be listed has none."""
    names: dict[str, list[str]] = {}
    try:
        for name in os.listdir(folder):  # noqa: PTH208 (only the names are needed)
            names.setdefault(folded(name), []).append(name)
    except OSError:
        return {}
    return names
