"""Working out all of a file's text before and after a change, from what the caller gave and what the store has.

The store may have the file as it was, or as it is after the change. Most often it is the latter, since a checkout is
refreshed before each call.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lorewell.core.errors import InputError
from lorewell.core.types import PLAIN, Item, State
from lorewell.core.unicode_text import decode_unicode
from lorewell.registry import naming
from lorewell.sources.history import plumbing
from lorewell.sources.locations import path_of
from lorewell.standards.reading import parts, placing
from lorewell.standards.reading.changes import FileChange
from lorewell.standards.reading.diffs import Hunk
from lorewell.store import Store
from lorewell.text.languages import code_type, language_of


@dataclass(frozen=True, kw_only=True)
class BeforeAndAfter:
    """A file on either side of a change."""

    path: str
    former_path: str
    files: tuple[Item, ...]
    """Its items as the caller sees them. One that was renamed may have two, and a new one has none."""
    before: str
    after: str
    is_deleted: bool = False
    is_incomplete: bool = False
    """Whether some of the change fits no text of the file that is known."""

    @property
    def content_type(self) -> str:
        if self.files:
            return self.files[0].content_type
        return code_type(self.path, self.after) or PLAIN

    @cached_property
    def gained_lines(self) -> list[str]:
        """The lines that it has more of than before, in their order."""
        new_lines = self.after.split("\n")
        gained = Counter(new_lines) - Counter(self.before.split("\n"))
        lines = []
        for line in new_lines:
            if gained[line] > 0:
                gained[line] -= 1
                lines.append(line)
        return lines


@dataclass(frozen=True, kw_only=True)
class _Texts:
    """All of a file before and after a change, and how many of the change's hunks were not found in it."""

    before: str
    after: str
    unplaced: int = 0


def files_of(store: Store, change: FileChange, project: str | None) -> tuple[Item, ...]:
    """Load the items of a changed file, under its present and its former path. A live one comes first."""
    files = {}
    for path in filter(None, dict.fromkeys([change.path, change.old_path])):
        ids = naming.files_named(store, path, project)
        file = store.items.get(ids[0]) if len(ids) == 1 else None
        if file is None or file.state is State.STUB:
            continue
        is_namesake = change.kind == "add" and not f"/{path}".endswith(f"/{file.path}")
        if not is_namesake:  # a new file is not the one whose path only ends like its own
            files[file.key] = file
    return tuple(sorted(files.values(), key=lambda file: file.state is not State.LIVE))


def working_tree_of(store: Store, file: Item) -> Path | None:
    """Return the top of the checkout that has a file, if that is on this machine."""
    if file.mirror is None or file.mirror.checkout not in store.view.here:
        return None
    return path_of(file.mirror.root)


def before_and_after(store: Store, change: FileChange, files: Sequence[Item]) -> BeforeAndAfter:
    """Complete a change from its file's items. Without any, it is taken as it was given."""
    texts = _Texts(before=change.before, after=change.after)
    if files and not (change.is_whole and change.old_stretches):
        texts = _KnownTexts(store, files[0]).around(change)
    return BeforeAndAfter(
        path=change.path,
        former_path=change.old_path,
        files=tuple(files),
        before=texts.before,
        after=texts.after,
        is_deleted=change.kind == "delete" and not texts.after.strip(),
        is_incomplete=texts.unplaced > 0,
    )


class _KnownTexts:
    """The texts of an indexed file: the present one, and the one before its latest change."""

    def __init__(self, store: Store, file: Item) -> None:
        self._store = store
        self._file = file
        self._present = file.content

    def around(self, change: FileChange) -> _Texts:
        """Return the file before and after a change of which only some is known."""
        before = change.before
        after = change.after
        if change.kind == "add" and _is_same(after, self._present):
            return _Texts(before="", after=after)
        if change.hunks and not change.is_whole:
            return self._placed(change.hunks, are_numbered=True)
        if not change.old_stretches:
            return self._around_new_text(after, is_whole=change.is_whole)
        if _is_same(before, self._present) or _is_same(after, self._present):
            return _Texts(before=before, after=after)
        texts = self._placed([placing.hunk_between(_lines(before), _lines(after))], are_numbered=False)
        if texts.unplaced and parts.seems_whole(before, self._present):
            return _Texts(before=before, after=after)
        return texts

    def _around_new_text(self, code: str, *, is_whole: bool) -> _Texts:
        """Find what some code replaces: all of the file, or else the definitions of the same names."""
        if _is_same(code, self._present):
            return _Texts(before=self._earlier, after=code)
        if self._file.kind != "code" and not parts.has_most_of(code, self._present):
            return _Texts(before=code, after=code)  # an excerpt, or a format that is converted when it is indexed
        language = language_of(self._file.content_type)
        hunks = parts.definitions_replaced(code, self._present, language)
        is_excerpt = code.strip() in self._present or (hunks and not _starts_alike(code, self._present))
        if is_whole or (parts.seems_whole(code, self._present) and not is_excerpt):
            return _Texts(before=self._present, after=code)
        texts = _fitted(hunks, self._present, are_numbered=False)
        if hunks and _is_same(texts.before, texts.after):  # they are in the file already
            return _fitted(parts.definitions_replaced(code, self._earlier, language), self._earlier, are_numbered=False)
        return texts

    def _placed(self, hunks: Sequence[Hunk], *, are_numbered: bool) -> _Texts:
        """Fit hunks into the present text, or if they fit that better, the earlier one."""
        texts = _fitted(hunks, self._present, are_numbered=are_numbered)
        if not texts.unplaced:
            return texts
        return min(texts, _fitted(hunks, self._earlier, are_numbered=are_numbered), key=lambda each: each.unplaced)

    @cached_property
    def _earlier(self) -> str:
        """The file as it was last committed. Outside git, its version before the present one."""
        top = working_tree_of(self._store, self._file)
        if top and (top / ".git").exists():
            try:
                committed = plumbing.run(top, "cat-file", "blob", f"HEAD:{self._file.path}")
            except InputError:  # it has never been committed
                return ""
            return decode_unicode(committed)
        version = self._store.versions.at(self._file, 1)
        return version.content if version else self._present


def _fitted(hunks: Sequence[Hunk], text: str, *, are_numbered: bool) -> _Texts:
    """Fit hunks into a text. The likeliest place will do, since effects decide no verdict."""
    placed = placing.place_hunks(hunks, text, are_numbered=are_numbered)
    return _Texts(before=placed.before, after=placed.after, unplaced=placed.unplaced)


def _lines(text: str) -> tuple[str, ...]:
    return tuple(text.strip("\n").split("\n")) if text.strip() else ()


def _is_same(first: str, second: str) -> bool:
    return first.split() == second.split()


def _starts_alike(first: str, second: str) -> bool:
    return _lines(first)[:1] == _lines(second)[:1]
