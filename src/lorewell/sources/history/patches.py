"""Reading the hunks that some commits made in some files."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from lorewell.sources.history import plumbing


def read_hunks(top: Path, hashes: Sequence[str], paths: Sequence[str]) -> dict[tuple[str, str], list[list[str]]]:
    """Return, by hash and path, the marked lines of each hunk. A merge has none, nor has a file that came or went."""
    hunks: dict[tuple[str, str], list[list[str]]] = defaultdict(list)
    if not hashes or not paths:
        return hunks
    command = ["diff-tree", "--stdin", "-r", "--patch", "--unified=3", "--no-renames", "--diff-filter=M"]
    command += ["--no-ext-diff", "--no-textconv", "--no-color", "--ignore-submodules", "--", *paths]
    patch = plumbing.run(top, *command, lines=hashes, settings=["core.bigFileThreshold=512k"])

    known_hashes = set(hashes)
    commit = ""
    path = ""
    hunk: list[str] | None = None
    for line in patch.decode(errors="replace").split("\n"):
        if line.startswith("@@ "):
            hunk = []
            hunks[commit, path].append(hunk)
        elif hunk is not None and line.startswith((" ", "+", "-")):
            hunk.append(line.removesuffix("\r"))
        elif line.startswith("+++ "):
            path = line.removeprefix("+++ b/").removesuffix("\t")
        elif line.startswith("diff --git "):
            hunk = None
        elif line in known_hashes:
            commit = line
    return hunks
