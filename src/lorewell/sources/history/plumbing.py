"""Running git's plumbing commands, whose output the user's configuration does not change."""

import os
from collections.abc import Sequence
from pathlib import Path

from lorewell.core import git

_VARIABLES_OF_ANOTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_DIFF_OPTS")
"""Git sets these for its hooks, from which Lorewell may be run."""
_SETTINGS = ("core.fsmonitor=false", "core.quotePath=false")


def run(top: Path, *arguments: str, lines: Sequence[str] = (), settings: Sequence[str] = ()) -> bytes:
    """Run git at the top of a working tree, with some `lines` as its input. It fetches nothing, even if it lacks it."""
    environment = {name: value for name, value in os.environ.items() if name not in _VARIABLES_OF_ANOTHER_REPOSITORY}
    environment |= {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_LITERAL_PATHSPECS": "1"}
    options = []
    for setting in (*_SETTINGS, *settings):
        options += ["-c", setting]
    given = "".join(f"{line}\n" for line in lines).encode()
    return git.run(*options, *arguments, within=top, given=given, environment=environment)
