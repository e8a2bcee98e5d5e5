"""Time the review of a real 500-line diff beside a cold `lorewell find`.

python benchmarks/review_speed.py REPOSITORY [--runs 11] [--keep FOLDER]

REPOSITORY is a git repository, which is cloned. The diff is that of its newest commit which adds and removes between
450 and 600 lines of code in three files or more. The clone is indexed at that commit's parent, with its history. It
gets 200 decisions and 200 errors, of which some cite each changed file. The diff is then staged, as before a commit.

Each command is a new process, and they take turns. No linter and no language model is set.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path

from timing import median_times

from lorewell import Lorewell
from lorewell.core import git
from lorewell.index import symbols
from lorewell.text.languages import GRAMMARS, code_type, language_of

LINES = range(450, 601)
FEWEST_FILES = 3
ENTRIES = 200
CITED_IN_A_FILE = 4
QUERY = "why are options not parsed after the first argument"
FIND = "cold find"


def language_at(path: str) -> str:
    return language_of(code_type(path) or "") or ""


def commit_to_review() -> tuple[str, list[str], int]:
    """Find the commit, and return its hash, the files of code that it modifies, and the lines that it changes."""
    for entry in git.text("log", "--no-merges", "--no-renames", "--numstat", "--format=%x00%H").split("\0")[1:]:
        hash, *rows = filter(None, entry.split("\n"))
        sizes = {}
        for added, removed, path in (row.split("\t") for row in rows):
            if language_at(path) in GRAMMARS and language_at(path) not in ("yaml", "json") and added.isdecimal():
                sizes[path] = int(added) + int(removed)
        if sum(sizes.values()) in LINES and len(sizes) >= FEWEST_FILES:
            modified = git.text("diff", "--name-only", "--diff-filter=M", f"{hash}^", hash, "--", *sizes).splitlines()
            if len(modified) >= FEWEST_FILES:
                return hash, modified, sum(sizes.values())
    sys.exit("No commit changes about 500 lines of code. Name another repository.")


def evidence_in(path: str, hash: str) -> list[str]:
    """Name a few definitions of a file, first those that a commit changes."""
    text = Path(path).read_text("utf-8")
    text_after = git.text("show", f"{hash}:{path}")
    lines = text.split("\n")
    definitions = [each for each in symbols.flattened(symbols.outline(text, language_at(path))) if each.defines]
    definitions.sort(key=lambda each: "\n".join(lines[each.start : each.end]) in text_after)
    return [f"{path}::{each.name}" for each in definitions[:CITED_IN_A_FILE]]


def fill(store: Path, evidence: list[str]) -> None:
    """Index the working directory, and record decisions and errors. They take turns to cite the evidence."""
    with Lorewell(str(store), project=Path.cwd().name, model="none", ocr="none") as kb:
        kb.add(Path.cwd())
        subjects = git.text("log", "--no-merges", f"-{ENTRIES}", "--format=%s").splitlines()
        for number, subject in enumerate(subjects):
            for_decision, for_error = evidence[2 * number : 2 * number + 1], evidence[2 * number + 1 : 2 * number + 2]
            kb.call("record_decision", topic=f"Change {number}", decision=subject, evidence=for_decision)
            kb.call("record_error_solution", error_message=f"Failed: {subject}", solution="Retry", evidence=for_error)
        kb.wait()


def command(store: Path, *arguments: str, given: str = "") -> Callable[[str], str]:
    """Return a step that runs a command and gives its output. A review that finds faults exits with 1."""
    environment = os.environ | {"LOREWELL_STORE": str(store), "LOREWELL_MODEL": "none"}

    def run(_: str) -> str:
        line = [sys.executable, "-m", "lorewell", *arguments]
        done = subprocess.run(line, input=given, env=environment, capture_output=True, text=True)
        if not done.stdout.startswith("{"):
            sys.exit(f"{arguments[0]} failed: {done.stderr}")
        return done.stdout

    return run


def main(repository: Path, runs: int, folder: Path) -> None:
    clone = folder / "clone"
    store = folder / "kb.db"
    if not clone.exists():
        git.run("clone", "--quiet", str(repository), str(clone))
        with chdir(clone):
            hash, paths, size = commit_to_review()
            git.run("checkout", "--quiet", f"{hash}^")
            fill(store, [each for path in paths for each in evidence_in(path, hash)])
            git.run("read-tree", "--reset", "-u", hash)
            print(f"{hash[:12]} changes {size} lines of code")

    with chdir(clone):
        print(git.text("diff", "--cached", "--shortstat").strip())
        arguments = json.dumps({"code": git.text("diff", "--cached")})
        steps = {
            FIND: command(store, "find", QUERY, "--json"),
            "review --staged": command(store, "review", "--staged", "--json"),
            "review_code, given the diff": command(store, "call", "review_code", "-", given=arguments),
        }
        reply = json.loads(steps["review_code, given the diff"](""))  # which also takes the change into the store
        print(f"It alters the evidence of {len(reply['changed_evidence'])} items")
        with Lorewell(str(store), model="none", ocr="none") as kb:
            kb.wait()  # so that no search has to embed the changed files
        medians = median_times(steps, [""] * runs)
    for name, spent in medians.items():
        print(f"{name:<28} {spent:5.0f} ms {spent / medians[FIND]:5.2f} x find")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--runs", type=int, default=11)
    parser.add_argument("--keep", type=Path, help="A folder for the clone and the store, which a later run uses again.")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        place = options.keep or Path(scratch)
        place.mkdir(parents=True, exist_ok=True)
        main(options.repository.resolve(), options.runs, place.resolve())
