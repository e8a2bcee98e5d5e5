"""Stand-ins for what the file systems of macOS and Windows do, made at the few calls of `os` that show it."""

import io
import os
import unicodedata
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

JUNCTION = 0xA0000003
CLOUD_FOLDER = 0x9000001A


def ignore_case(monkeypatch, root):
    """Make every spelling of a path under a folder open the same file, in any case and any form of accents."""
    listdir = os.listdir
    lstat = os.lstat

    def fold(name):
        return unicodedata.normalize("NFC", name).lower()

    def as_stored(path):
        if isinstance(path, int) or not os.fsdecode(path).startswith(f"{root}/"):
            return path
        stored = root
        for name in Path(os.fsdecode(path)).relative_to(root).parts:
            try:
                lstat(stored / name)
            except FileNotFoundError:
                name = next((each for each in listdir(stored) if fold(each) == fold(name)), name)
            stored /= name
        return stored

    def respelling(function):
        return lambda path=".", *arguments, **options: function(as_stored(path), *arguments, **options)

    for name in ("stat", "lstat", "listdir", "scandir", "open"):
        monkeypatch.setattr(os, name, respelling(getattr(os, name)))
    monkeypatch.setattr(io, "open", respelling(io.open))


def show_as_reparse_points(monkeypatch, tags):
    """List some folders or links to folders as Windows lists reparse points: as folders with a tag, given by name."""
    scandir = os.scandir

    def as_on_windows(entry):
        if entry.name not in tags:
            return entry
        return SimpleNamespace(
            name=entry.name,
            is_symlink=lambda: False,
            is_dir=lambda follow_symlinks: True,
            stat=lambda follow_symlinks: SimpleNamespace(st_reparse_tag=tags[entry.name]),
        )

    @contextmanager
    def listing(folder):
        with scandir(folder) as entries:
            yield map(as_on_windows, entries)

    monkeypatch.setattr(os, "scandir", listing)
