"""The rules of .gitignore and .lorewellignore files, and of the other files in which git finds patterns."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from lorewell.core.unicode_text import decode_unicode
from lorewell.sources.git_excludes import excludes_of, tracked_despite

_OWN_FILES = (".lorewellignore",)
IGNORE_FILES = (".gitignore", *_OWN_FILES)  # a later file overrides an earlier one


class _IgnorePattern(NamedTuple):
    """One line of an ignore file."""

    regex: re.Pattern[str]
    ignores: bool
    """False if it starts with `!`."""
    only_folders: bool

    def fits(self, relative_path: str, *, is_folder: bool) -> bool:
        """Tell whether it names a path itself. As in git, naming a folder around the path does not count."""
        if self.only_folders and not is_folder:
            return False
        match = self.regex.search(relative_path)
        return match is not None and match.lastgroup is None  # pathspec's one group is the slash after such a folder


class _FolderRules(NamedTuple):
    """Some patterns that hold in one folder and all that is under it."""

    prefix: str
    """The folder's path with a slash at its end. The patterns match what follows it."""
    patterns: list[_IgnorePattern]
    users_file: Path | None = None
    """The file that git's settings name, if they are from there. Each repository chooses that for itself."""

    def spares(self, path: Path) -> bool:
        """Tell whether these are one user's patterns and git tracks the path, which is then the whole team's."""
        if self.users_file is None:
            return False
        return path.as_posix().removeprefix(self.prefix) in tracked_despite(Path(self.prefix), self.users_file)


_EVERYTHING = _IgnorePattern(regex=re.compile(""), ignores=True, only_folders=False)


@dataclass(frozen=True)
class IgnoreRules:
    """The rules in force in one folder: its own and those of each folder above it, outermost first."""

    layers: tuple[_FolderRules, ...] = ()
    ignores_case: bool = False
    """Git's setting in the folder's repository."""

    @classmethod
    def above(cls, folder: Path) -> "IgnoreRules":
        """Gather the rules of the folders above `folder`. Git's files count only within its repository.

        Rules that would ignore the folder itself, or one that leads to it, are dropped, since someone asked for it.
        """
        ancestry = [folder, *folder.parents]
        repository_height = _repository_height(ancestry)
        rules = cls()
        for height in range(len(ancestry) - 1, 0, -1):
            with suppress(OSError):
                if height <= repository_height:
                    rules = rules.within(ancestry[height])
                else:
                    rules = rules._with_files(ancestry[height], [ancestry[height] / name for name in _OWN_FILES])
            if rules.ignores(ancestry[height - 1], is_folder=True):
                rules = cls(ignores_case=rules.ignores_case)
        return rules

    def within(self, folder: Path) -> "IgnoreRules":
        """Return these rules together with a folder's own, and git's if it is the top of a working tree."""
        rules = self._in_repository(folder) if _is_top(folder) else self._within_spared(folder)
        return rules._with_files(folder, [folder / name for name in IGNORE_FILES])

    def ignores(self, path: Path, *, is_folder: bool) -> bool:
        """Tell whether a path in the folder is ignored."""
        layer = self._layer_against(path, is_folder=is_folder)
        return layer is not None and not layer.spares(path)

    def _layer_against(self, path: Path, *, is_folder: bool) -> _FolderRules | None:
        """Return the rules that would ignore a path. The last pattern for it in the nearest folder decides."""
        for layer in reversed(self.layers):
            relative_path = path.as_posix().removeprefix(layer.prefix)
            for pattern in reversed(layer.patterns):
                if pattern.fits(relative_path, is_folder=is_folder):
                    return layer if pattern.ignores else None
        return None

    def _within_spared(self, folder: Path) -> "IgnoreRules":
        """In a folder that is entered only for its tracked files, ignore all the others."""
        layer = self._layer_against(folder, is_folder=True)
        if layer is None or not layer.spares(folder):
            return self
        only_tracked = layer._replace(patterns=[_EVERYTHING])
        layers = tuple(only_tracked if each is layer else each for each in self.layers)
        return IgnoreRules(layers=layers, ignores_case=self.ignores_case)

    def _in_repository(self, top: Path) -> "IgnoreRules":
        """Add the patterns that git has for a whole working tree: the user's, and then the repository's."""
        excludes = excludes_of(top)
        outer_layers = tuple(layer for layer in self.layers if layer.users_file is None)
        rules = IgnoreRules(layers=outer_layers, ignores_case=excludes.ignores_case)
        if excludes.users_file:
            with suppress(OSError):  # git goes on without it too
                rules = rules._with_files(top, [excludes.users_file], users_file=excludes.users_file)
        return rules._with_files(top, [excludes.repository_file])

    def _with_files(self, folder: Path, files: list[Path], *, users_file: Path | None = None) -> "IgnoreRules":
        """Add the patterns in some files, which are to match paths from a folder."""
        patterns = []
        for file in files:
            patterns += _read_patterns(file, ignores_case=self.ignores_case)
        if not patterns:
            return self
        prefix = folder.as_posix().rstrip("/") + "/"
        layer = _FolderRules(prefix=prefix, patterns=patterns, users_file=users_file)
        return IgnoreRules(layers=(*self.layers, layer), ignores_case=self.ignores_case)


def files_beyond(folder: Path) -> list[Path]:
    """List the files that decide what is ignored in a folder, other than the ignore files in it and under it."""
    ancestry = [folder, *folder.parents]
    files = []
    for parent in folder.parents:
        files += [parent / name for name in IGNORE_FILES]
    top = ancestry[_repository_height(ancestry)]
    if _is_top(top):
        files += files_of_git(top)
    return files


def files_of_git(top: Path) -> list[Path]:
    """List git's files that decide what is ignored in a working tree, other than those named .gitignore."""
    excludes = excludes_of(top)
    return [*excludes.settings_files, *excludes.pattern_files]


def _is_top(folder: Path) -> bool:
    return (folder / ".git").exists()


def _repository_height(ancestry: list[Path]) -> int:
    """Return the index of the nearest folder that is the top of a git repository, or 0 if none is."""
    for height, folder in enumerate(ancestry):
        if _is_top(folder):
            return height
    return 0


def _read_patterns(file: Path, *, ignores_case: bool) -> list[_IgnorePattern]:
    """Return the patterns in an ignore file, or none if there is no such file."""
    if not file.is_file():
        return []
    patterns = []
    for line in decode_unicode(file.read_bytes()).split("\n"):
        with suppress(ValueError, re.error):  # as in git, a malformed pattern matches nothing
            patterns += _patterns_in(line, re.IGNORECASE if ignores_case else re.NOFLAG)
    return patterns


def _patterns_in(line: str, flags: re.RegexFlag) -> list[_IgnorePattern]:
    """Return the pattern on a line, or none if it is blank or a comment."""
    only_folders = line.rstrip(" ").endswith("/")
    if only_folders:
        line = line.rstrip(" ").removesuffix("/")
    patterns = []
    for parsed in GitIgnoreSpec.from_lines([line], backend="simple").patterns:
        if parsed.regex is not None and parsed.include is not None:
            regex = re.compile(parsed.regex.pattern, flags)
            patterns.append(_IgnorePattern(regex=regex, ignores=parsed.include, only_folders=only_folders))
    return patterns
