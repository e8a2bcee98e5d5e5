"""The rules of .gitignore and .lorewellignore files."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

from lorewell.sources.decoding import decode

_FILES = (".git/info/exclude", ".gitignore", ".lorewellignore")  # the later wins


@dataclass(frozen=True)
class IgnoreRules:
    """The rules in force in one folder: those of each folder above it, outermost first."""

    layers: tuple[tuple[str, GitIgnoreSpec], ...] = ()

    @classmethod
    def above(cls, folder: Path) -> "IgnoreRules":
        """What the folders above say; git's files only within its repository. None can ignore the folder itself."""
        chain = [folder, *folder.parents]
        top = next((n for n, parent in enumerate(chain) if (parent / ".git").exists()), 0)
        rules = cls()
        for depth in range(len(chain) - 1, 0, -1):
            with suppress(OSError):
                rules = rules.within(chain[depth], _FILES if depth <= top else _FILES[-1:])
            if rules.ignores(chain[depth - 1], is_folder=True):
                rules = cls()
        return rules

    def within(self, folder: Path, names: tuple[str, ...] = _FILES) -> "IgnoreRules":
        patterns: list[Any] = []
        for path in (folder / name for name in names):
            for line in decode(path.read_bytes()).split("\n") if path.is_file() else ():
                with suppress(ValueError):  # as in git, a malformed pattern matches nothing
                    patterns += GitIgnoreSpec.from_lines([line], backend="simple").patterns
        if not patterns:
            return self
        return IgnoreRules((*self.layers, (folder.as_posix().rstrip("/") + "/", GitIgnoreSpec(patterns))))

    def ignores(self, path: Path, *, is_folder: bool) -> bool:
        for base, spec in reversed(self.layers):
            verdict = spec.check_file(path.as_posix().removeprefix(base) + "/" * is_folder).include
            if verdict is not None:
                return verdict
        return False
