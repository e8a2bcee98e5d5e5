"""The rules of .gitignore and .lorewellignore files."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pathspec import GitIgnoreSpec

from lorewell.sources.decoding import decode

_OWN_FILES = (".lorewellignore",)
IGNORE_FILES = (".git/info/exclude", ".gitignore", *_OWN_FILES)  # a later file overrides an earlier one


class _FolderRules(NamedTuple):
    """The patterns in the ignore files of one folder."""

    prefix: str
    """The folder's path with a slash at its end. The patterns match what follows it."""
    patterns: GitIgnoreSpec


@dataclass(frozen=True)
class IgnoreRules:
    """The rules in force in one folder: its own and those of each folder above it, outermost first."""

    layers: tuple[_FolderRules, ...] = ()

    @classmethod
    def above(cls, folder: Path) -> "IgnoreRules":
        """Gather the rules of the folders above `folder`. Git's files count only within its repository.

        Rules that would ignore the folder itself, or one that leads to it, are dropped, since someone asked for it.
        """
        ancestry = [folder, *folder.parents]
        repository_height = _repository_height(ancestry)
        rules = cls()
        for height in range(len(ancestry) - 1, 0, -1):
            file_names = IGNORE_FILES if height <= repository_height else _OWN_FILES
            with suppress(OSError):
                rules = rules.within(ancestry[height], file_names)
            if rules.ignores(ancestry[height - 1], is_folder=True):
                rules = cls()
        return rules

    def within(self, folder: Path, file_names: tuple[str, ...] = IGNORE_FILES) -> "IgnoreRules":
        """Return these rules together with those in a folder's own ignore files."""
        patterns = []
        for name in file_names:
            patterns.extend(_read_patterns(folder / name))
        if not patterns:
            return self
        layer = _FolderRules(prefix=folder.as_posix().rstrip("/") + "/", patterns=GitIgnoreSpec(patterns))
        return IgnoreRules((*self.layers, layer))

    def ignores(self, path: Path, *, is_folder: bool) -> bool:
        """Tell whether a path is ignored. The nearest folder that has a pattern for it decides."""
        for layer in reversed(self.layers):
            relative = path.as_posix().removeprefix(layer.prefix)
            if is_folder:
                relative += "/"
            is_ignored = layer.patterns.check_file(relative).include
            if is_ignored is not None:
                return is_ignored
        return False


def _repository_height(ancestry: list[Path]) -> int:
    """Return the index of the nearest folder that is the top of a git repository, or 0 if none is."""
    for height, folder in enumerate(ancestry):
        if (folder / ".git").exists():
            return height
    return 0


def _read_patterns(file: Path) -> list[Any]:
    """Return pathspec's patterns for the lines of an ignore file, or none if there is no such file."""
    if not file.is_file():
        return []
    patterns: list[Any] = []
    for line in decode(file.read_bytes()).split("\n"):
        with suppress(ValueError):  # as in git, a malformed pattern matches nothing
            patterns.extend(GitIgnoreSpec.from_lines([line], backend="simple").patterns)
    return patterns
