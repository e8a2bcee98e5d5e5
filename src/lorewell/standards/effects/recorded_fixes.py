"""Reading what each recorded fix did to a file: from git, from a solution's own diffs, or from the file's versions."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from lorewell.core.types import Item
from lorewell.evidence.regions import CitableText
from lorewell.knowledge.solutions import Solution
from lorewell.sources.history import patches
from lorewell.store import Store
from lorewell.store.citations import Citation
from lorewell.store.commits import FileCommit
from lorewell.text import times

_DIFF_BLOCK = re.compile(r"(?ms)^(?:Edited (?P<path>[^\n]+):\n)?(?P<fence>`{3,})diff\n(?P<diff>.*?)\n(?P=fence)$")
_HUNK_START = re.compile(r"(?m)^@@.*\n?")
_MOST_VERSIONS_READ = 10
_LONGEST_WAIT_TO_RECORD = timedelta(days=1)
"""An edit that came longer before a fix was recorded is not taken for that fix."""


@dataclass(frozen=True, kw_only=True)
class Replacement:
    """Some lines of a file, and what a fix made of them."""

    before: tuple[str, ...]
    after: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class RecordedFix:
    """A fix with what it did to one file."""

    id: str
    source: Literal["recorded", "captured", "commit"]
    error: str
    hunks: Sequence[Replacement]
    place: range | None = None
    """If what it did is not known, the lines that it cites in the text before the change."""


def of_solution(item: Item, *, hunks: Sequence[Replacement] = (), place: range | None = None) -> RecordedFix:
    """Make the fix of an error's item."""
    error = Solution.of(item).in_brief().error_message
    source: Literal["captured", "recorded"] = "captured" if item.is_captured else "recorded"
    return RecordedFix(id=item.id, source=source, error=error, hunks=hunks, place=place)


def hunks_in_solution(item: Item, path: str, *, cites_file: bool) -> list[Replacement]:
    """List the hunks for a file in a solution's diffs. A diff that names no file is of those that it cites."""
    hunks: list[Replacement] = []
    for block in _DIFF_BLOCK.finditer(item.content):
        if block["path"] == path or (cites_file and not block["path"]):
            for text in _HUNK_START.split(block["diff"]):
                lines = [line for line in text.split("\n") if not line.startswith(("--- ", "+++ "))]
                hunks = _followed_by(hunks, _replacement(lines))
    return hunks


def hunks_before_citing(store: Store, file: Item, citation: Citation) -> list[Replacement]:
    """Find the last edit to some cited code, if the store saw it shortly before the code was cited."""
    oldest = times.stamp(datetime.fromisoformat(citation.since) - _LONGEST_WAIT_TO_RECORD)
    cited = store.versions.as_of(file, citation.since)
    if cited is None or citation.text not in cited.content:
        return []
    later = cited
    for number in range(cited.version - 1, max(cited.version - 1 - _MOST_VERSIONS_READ, 0), -1):
        states = store.versions.around(file, number)
        if states is None or later.updated < oldest:
            break
        earlier = states[0]
        if citation.text not in earlier.content:
            return [_edit_to(citation, earlier, later)]
        later = earlier
    return []


def of_commits(top: Path, commits: Sequence[FileCommit], paths: dict[int, str]) -> dict[int, list[RecordedFix]]:
    """Read, by the key of each file, what some commits did to it. `paths` has their present paths by key."""
    paths_then = {(each.hash, each.file_key): _paths_then(each, paths[each.file_key]) for each in commits}
    all_paths = {path for names in paths_then.values() for path in names}
    hunks = patches.read_hunks(top, list(dict.fromkeys(commit.hash for commit in commits)), sorted(all_paths))
    fixes = defaultdict(list)
    for commit in commits:
        for path in paths_then[commit.hash, commit.file_key]:
            of_file = [_replacement(lines) for lines in hunks.get((commit.hash, path), [])]
            fix = RecordedFix(id=commit.id, source="commit", error=commit.title, hunks=of_file)
            fixes[commit.file_key].append(fix)
    return fixes


def _paths_then(commit: FileCommit, path: str) -> list[str]:
    """List those of a commit's paths that may be a file which has a certain path now."""
    if path in commit.paths:
        return [path]
    same_name = [each for each in commit.paths if posixpath.basename(each) == posixpath.basename(path)]
    return same_name or [each for each in commit.paths if posixpath.splitext(each)[1] == posixpath.splitext(path)[1]]


def _edit_to(citation: Citation, earlier: Item, later: Item) -> Replacement:
    """Return the edit between two versions of a file. For a cited definition, only what it did to that."""
    source = CitableText(earlier)
    region = source.regions.get(citation.name) if citation.name else None
    if region:
        return Replacement(before=tuple(source.text(region).split("\n")), after=tuple(citation.text.split("\n")))
    return Replacement(before=tuple(source.lines), after=tuple(later.content.split("\n")))


def _replacement(lines: Sequence[str]) -> Replacement:
    """Read the lines of a hunk, each of which starts with its mark."""
    before = tuple(line[1:] for line in lines if line.startswith((" ", "-")))
    after = tuple(line[1:] for line in lines if line.startswith((" ", "+")))
    return Replacement(before=before, after=after)


def _followed_by(hunks: Sequence[Replacement], later: Replacement) -> list[Replacement]:
    """Add a hunk to those before it. One that edits what an earlier one wrote joins it, as only the outcome counts."""
    size = len(later.before)
    for place, hunk in enumerate(hunks):
        for start in range(len(hunk.after) - size + 1):
            if size and hunk.after[start : start + size] == later.before:
                after = (*hunk.after[:start], *later.after, *hunk.after[start + size :])
                return [*hunks[:place], Replacement(before=hunk.before, after=after), *hunks[place + 1 :]]
    return [*hunks, later]
