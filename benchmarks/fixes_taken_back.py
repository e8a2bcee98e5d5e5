"""Count how often a review says that a change takes back a fix, where it does and where it should not.

python benchmarks/fixes_taken_back.py REPOSITORY... [--commits 400] [--show]

Each repository is cloned, and its newest commits on the first-parent line are gone through, oldest first. The clone is
set to each commit's parent and the store is refreshed, so it has never had that commit or a later one.

- ordinary: the commit's own diff is reviewed. Few should draw a "takes back". `--show` prints those, to be read.
- reversed: at every 50th commit and the last, the reverse of each fix commit in the store is reviewed, if `git apply`
  finds that it still fits the product's code. It scores if the review names that commit. A fix counts once, at the last
  point where it fitted.

A fix commit is one whose subject says so, as for a briefing. No labels are used.
"""

import argparse
import subprocess
import tempfile
from contextlib import chdir
from functools import cache
from pathlib import Path

from lorewell import Lorewell
from lorewell.core.types import Data
from lorewell.index import roles
from lorewell.text import commit_subjects
from lorewell.text.languages import code_type

LONGEST_DIFF = 500_000  # characters
COMMITS_BETWEEN_REVERSALS = 50


def git(*arguments: str, given: str | None = None) -> str:
    command = ["git", "-c", "core.quotePath=false", *arguments]
    return subprocess.run(command, input=given, check=True, capture_output=True, text=True, errors="replace").stdout


def code_changed(before: str, after: str) -> list[str]:
    """List the files that two commits both have and that differ, apart from tests, examples, data and prose."""
    paths = git("diff", "--name-only", "--no-renames", "--diff-filter=M", before, after).splitlines()
    return [path for path in paths if code_type(path) and roles.role_of_file(path, code_type(path) or "") == "main"]


def taken_back(kb: Lorewell, diff: str) -> list[Data]:
    return kb.call("review_code", code=diff)["fixes_taken_back"]


def draws_a_warning(kb: Lorewell, hash: str, diff: str, show: bool) -> bool:
    """Review a commit's own diff."""
    fixes = taken_back(kb, diff)
    if show and fixes:
        print(git("log", "-1", "--format=%h %s", hash).strip())
        for fix in fixes:
            print(f"    {fix['path']}:{fix['line']} {fix['id']} {fix['message']}")
    return bool(fixes)


@cache
def reverse_of(hash: str) -> str:
    """Return the diff that takes back what a commit did to the product's code."""
    paths = code_changed(f"{hash}^", hash)
    return git("diff", hash, f"{hash}^", "--", *paths) if paths else ""


def applies(diff: str) -> bool:
    try:
        git("apply", "--check", given=diff)
    except subprocess.CalledProcessError:
        return False
    return True


def review_reversed(kb: Lorewell) -> dict[str, bool]:
    """Review the reverse of each fix commit that still fits. Returns, by hash and subject, whether it was named."""
    named = {}
    for line in git("log", "--no-merges", "--min-parents=1", "--format=%H %s").splitlines():
        hash, _, subject = line.partition(" ")
        id = f"commit:{hash[:12]}"
        if not commit_subjects.mends(subject) or not reverse_of(hash) or not applies(reverse_of(hash)):
            continue
        if kb.call("list_items", prefix=id)["results"]:
            named[f"{hash[:12]} {subject}"] = id in [fix["id"] for fix in taken_back(kb, reverse_of(hash))]
    return named


def measure(repository: Path, count: int, folder: Path, show: bool) -> None:
    clone = folder / "clone"
    git("clone", "--quiet", str(repository), str(clone))
    print(repository)
    warned = []
    named: dict[str, bool] = {}
    with chdir(clone), Lorewell(str(folder / "kb.db"), embedder="none", model="none", ocr="none") as kb:
        hashes = git("rev-list", "--first-parent", "--min-parents=1", f"--max-count={count}", "HEAD").split()[::-1]
        git("checkout", "--quiet", f"{hashes[0]}^")
        kb.add(str(clone))
        for number, hash in enumerate(hashes):
            diff = git("diff", "--find-renames", f"{hash}^", hash)
            if code_changed(f"{hash}^", hash) and len(diff) <= LONGEST_DIFF:
                git("checkout", "--quiet", "--force", f"{hash}^")
                warned.append(draws_a_warning(kb, hash, diff, show))
            if number % COMMITS_BETWEEN_REVERSALS == 0 or hash == hashes[-1]:
                git("checkout", "--quiet", "--force", hash)
                named |= review_reversed(kb)
    if show:
        print("".join(f"not named: {commit}\n" for commit in named if not named[commit]), end="")
    print(f"  reversed fix commits that are named: {sum(named.values())} of {len(named)}")
    print(f"  ordinary commits that draw a 'takes back': {sum(warned)} of {len(warned)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--commits", type=int, default=400)
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    for each in options.repositories:
        with tempfile.TemporaryDirectory() as scratch:
            measure(each.resolve(), options.commits, Path(scratch), options.show)
