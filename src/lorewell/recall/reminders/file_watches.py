"""Which files an item or a rule is about. Every hook imports this, so it imports little."""

import re
from collections.abc import Sequence
from typing import NamedTuple

FILE_NAME = r"(?<![\w./-])[\w./-]{0,200}\w\.[A-Za-z]\w{0,9}\b"
"""A word that may be a file's name or path."""


class FileWatch(NamedTuple):
    """An item or a rule, and the files that it is about: any that `paths`, `endings` or `patterns` fit."""

    id: str
    paths: Sequence[str] = ()
    endings: Sequence[str] = ()
    """The last names of a path."""
    patterns: Sequence[tuple[str, bool]] = ()
    """Regular expressions, each with whether it includes or excludes. The last that a path matches decides."""
    suffixes: Sequence[str] = ()
    """If there are any, a file must have one of them besides."""

    def covers(self, path: str) -> bool:
        """Say whether it is about the file at this path from the repository's top."""
        if self.suffixes and not path.lower().endswith(tuple(self.suffixes)):
            return False
        if path in self.paths or any(f"/{path}".endswith(f"/{ending}") for ending in self.endings):
            return True
        for pattern, includes in reversed(self.patterns):
            if re.search(pattern, path):
                return includes
        return False
