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
    folder: Path
    """The working directory, as the client spells it."""
    capture: bool = True
    recall: bool = True
    """False if the project's file switches that off."""

    @classmethod
    def at(cls, folder: Path) -> "Workplace":
        """Find the workplace around a folder, without running git, and read its project's file."""
        real_folder = folder.resolve()
        candidates = [real_folder, *real_folder.parents]
        top = next((place for place in candidates if (place / ".git").exists()), real_folder)
        switches: dict[str, bool] = {}
        for place in reversed(candidates):  # a file above the repository holds for all that are under it
            switches |= _switches_in(place / PROJECT_FILE)
        return cls(top=top, folder=folder, capture=switches.get("capture", True), recall=switches.get("recall", True))

    def relative(self, path: str) -> str | None:
        """Return a file's path from the top, with forward slashes. None if it lies outside."""
        absolute = Path(os.path.realpath(self.folder / path))
        if absolute == self.top or not absolute.is_relative_to(self.top):
            return None
        return absolute.relative_to(self.top).as_posix()


def _switches_in(path: Path) -> dict[str, bool]:
    """Read a project's file. One that cannot be understood is refused, as it may have meant to opt out."""
    if not path.is_file():
        return {}
    import tomllib

    from lorewell.core.settings import read_text

    try:
        switches = tomllib.loads(read_text(path))
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read {path}: {one_line(error)}. Correct the file.") from error
    for name, value in switches.items():
        if name not in _SWITCHES:
            raise SettingsError(f"Unknown key {quote(name)} in {path}. {suggest(name, _SWITCHES)}")
        if not isinstance(value, bool):
            raise SettingsError(f"{name} in {path} is {quote(value)}. Write true or false, without quotes.")
    return switches
