"""Count how often `brief` names a file that the next commit changes, given only that commit's subject.

python benchmarks/history.py REPOSITORY... [--commits 200] [--keep FOLDER]

Each repository is cloned, and its newest commits are gone through, each after its parents. A commit counts if it is no
merge, is not by a bot, and changes a file that was there before. For each, the clone is set to its parent and added
again, so the store has the files and the commits of that moment, and has never had this commit or a later one.

A method scores if a file that the commit changed is among its first five:

- brief: the paths in the briefing's text, in the order in which they first appear.
- find, files: the hits among files alone.
- find, all: all hits, with a commit standing for the files that it touched.
- most changed: the files that the most commits have changed, in the whole history or in its last 100 commits.

In the second figure, changelogs and release notes are no hits, and commits that change nothing else do not count. The
other methods then pass over them, while in a briefing they still take a place.
"""

import argparse
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from lorewell import Lorewell

PLACES = 5
RECENT_COMMITS = 100
CHANGELOG = re.compile(r"(?:^|/)(?:change(?:s|log)|history|news|release[-_]?notes?|releases)(?:\.[a-z]+$|$|/)", re.I)
WORD = re.compile(r"[^\s,;:()\[\]`\"]+")


@dataclass(frozen=True, kw_only=True)
class Case:
    """A commit that counts."""

    hash: str
    subject: str
    changed: set[str]
    """Those of its files that were there before, by the paths that they had."""


def git(clone: Path, *arguments: str) -> str:
    command = ["git", "-c", "core.quotePath=false", *arguments]
    return subprocess.run(command, cwd=clone, check=True, capture_output=True, errors="replace").stdout


def cases_of(clone: Path, count: int) -> list[Case]:
    """List the newest commits that count, each after its parents."""
    cases = []
    for line in git(clone, "log", "--no-merges", "--topo-order", "--format=%H%x09%an%x09%s", "origin/HEAD").split("\n"):
        if not line or len(cases) == count:
            break
        hash, author, subject = line.split("\t", 2)
        changes = git(clone, "diff-tree", "-r", "--no-commit-id", "--name-only", "--diff-filter=MD", hash)
        if changes and subject.strip() and "[bot]" not in author:
            cases.append(Case(hash=hash, subject=subject, changed=set(changes.splitlines())))
    return cases[::-1]


def walk(kb: Lorewell, clone: Path, cases: list[Case]) -> Iterator[Case]:
    """Yield each case while the clone and the store are as they were before it."""
    for case in cases:
        git(clone, "checkout", "--quiet", "--force", f"{case.hash}^")
        if case is cases[0]:
            kb.add(str(clone))
        kb.call("list_items")  # which takes in the changes
        kb.wait()
        assert not kb.call("list_items", prefix=f"commit:{case.hash[:12]}")["results"]
        yield case


def named_in(text: str, tracked: set[str]) -> list[str]:
    """List the paths in a text, each once."""
    words = [word.rstrip(".") for word in WORD.findall(text)]
    return [word for word in dict.fromkeys(words) if word in tracked]


def found_by(kb: Lorewell, subject: str, tracked: set[str], **options: object) -> list[str]:
    """List the files that `find` gives, with those that a commit touched in its place."""
    paths = []
    for hit in kb.call("find", query=subject, limit=20, **options)["results"]:
        if len(set(paths)) >= 2 * PLACES:
            break
        if hit["tags"]["kind"] == "commits":
            edges = kb.call("resolve_edges", id=hit["id"], limit=30)["edges"].get("touches_file", [])
            paths += [kb.get(edge["id"])["path"] for edge in edges]
        else:
            paths.append(hit["path"])
    return [path for path in dict.fromkeys(paths) if path in tracked]


def most_changed(clone: Path, tracked: set[str], *options: str) -> list[str]:
    counts = Counter(git(clone, "log", "--no-merges", "--no-renames", "--format=", "--name-only", *options).split("\n"))
    return [path for path, _ in counts.most_common() if path in tracked]


def measure(repository: Path, count: int, folder: Path) -> dict[str, list[float]]:
    """Return, by the name of a figure, its value for each case of a repository."""
    clone = folder / repository.name
    if clone.exists():
        raise SystemExit(f"{clone} is from an earlier run, whose store has had the later commits. Name another folder.")
    git(folder, "clone", "--quiet", str(repository), clone.name)
    figures: dict[str, list[float]] = defaultdict(list)
    with chdir(clone), Lorewell(folder / f"{clone.name}.db", model="none") as kb:
        for case in walk(kb, clone, cases_of(clone, count)):
            tracked = set(git(clone, "ls-files").splitlines())
            briefing = kb.call("brief", task=case.subject)
            figures["tokens"].append(briefing["tokens"])
            rankings = {
                "brief": named_in(briefing["text"], tracked)[:PLACES],
                "find, files": found_by(kb, case.subject, tracked, paths=["**"]),
                "find, all": found_by(kb, case.subject, tracked),
                "most changed": most_changed(clone, tracked),
                "most changed lately": most_changed(clone, tracked, f"--max-count={RECENT_COMMITS}"),
            }
            for method, paths in rankings.items():
                figures[method].append(not case.changed.isdisjoint(paths[:PLACES]))
                if not all(map(CHANGELOG.search, case.changed)):
                    others = [path for path in paths if not CHANGELOG.search(path)]
                    figures[f"{method}, without changelogs"].append(not case.changed.isdisjoint(others[:PLACES]))
    return figures


def show(name: str, figures: dict[str, list[float]]) -> None:
    print(name)
    for figure, values in sorted(figures.items()):
        if figure == "tokens":
            print(f"  {figure:<42}{mean(values):6.0f}   at most {max(values)}", flush=True)
        else:
            print(f"  {figure:<42}{mean(values):6.1%}   of {len(values)}", flush=True)


def main(repositories: list[Path], commits: int, keep: Path | None) -> None:
    together: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for repository in repositories:
            figures = measure(repository.resolve(), commits, Path(keep or scratch).resolve())
            show(repository.name, figures)
            for figure, values in figures.items():
                together[figure] += values
    show("together", together)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", type=Path, nargs="+")
    parser.add_argument("--commits", type=int, default=200, help="how many commits of each repository count")
    parser.add_argument("--keep", type=Path, help="a folder for the clones and the stores, which are otherwise removed")
    main(**vars(parser.parse_args()))
