"""The repository or folder that a session works in, and what its project allows."""

import os
from pathlib import Path
from typing import NamedTuple

from lorewell.core.errors import SettingsError, one_line, quote, suggest

PROJECT_FILE = ".lorewell.toml"
_SWITCHES = ("capture", "recall")


class Workplace(NamedTuple):
    """Where a session works."""

    top: Path
    """That of its git checkout, or the folder itself outside any."""
    main_top: Path | None
    """That of the repository's main worktree. None outside git."""
    folder: Path
    """The working directory, as the client spells it."""
    capture: bool = True
    recall: bool = True
    """False if the project's file switches that off."""

    @classmethod
    def at(cls, folder: Path) -> "Workplace":
        """Find the workplace around a folder, without running git, and read the projects' files in and above it."""
        real_folder = folder.resolve()
        candidates = [real_folder, *real_folder.parents]
        top = next((place for place in candidates if (place / ".git").exists()), real_folder)
        main_top = _main_top(top)
        if main_top:  # a file that is not committed must hold for the other worktrees too
            candidates += [main_top, *main_top.parents]
        switched_off = set()
        for place in dict.fromkeys(candidates):
            switched_off |= _switched_off_by(place / PROJECT_FILE)
        return cls(
            top=top,
            main_top=main_top,
            folder=folder,
            capture="capture" not in switched_off,
            recall="recall" not in switched_off,
        )

    def relative(self, path: str) -> str | None:
        """Return a file's path from the top, with forward slashes. None if it lies outside."""
        absolute = Path(os.path.realpath(self.folder / path))
        if absolute == self.top or not absolute.is_relative_to(self.top):
            return None
        return absolute.relative_to(self.top).as_posix()


def _main_top(top: Path) -> Path | None:
    """Return the top of a repository's main worktree. Another's `.git` says `gitdir: MAIN/.git/worktrees/NAME`."""
    marker = top / ".git"
    if not marker.is_file():
        return top if marker.exists() else None
    own_folder = (top / os.fsdecode(marker.read_bytes()).removeprefix("gitdir:").strip()).resolve()
    if own_folder.parent.name != "worktrees":
        return top
    shared_folder = own_folder.parent.parent
    return shared_folder.parent if shared_folder.name == ".git" else shared_folder


def _switched_off_by(path: Path) -> set[str]:
    """Read a project's file. One that cannot be understood is refused, as it may have meant to opt out."""
    if not path.is_file():
        return set()
    from lorewell.core import user_toml

    try:
        switches = user_toml.read_values(path)
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {one_line(error)}. Check its permissions.") from error
    for name, value in switches.items():
        if name not in _SWITCHES:
            raise SettingsError(f"Unknown key {quote(name)} in {path}. {suggest(name, _SWITCHES)}")
        if not isinstance(value, bool):
            raise SettingsError(f"{name} in {path} is {quote(value)}. Write true or false, without quotes.")
    return {name for name, is_on in switches.items() if not is_on}
