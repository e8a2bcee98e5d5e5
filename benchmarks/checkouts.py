"""Measure what a second worktree of a large repository costs, and what checking for changes adds to a search.

python benchmarks/checkouts.py [--files 10000] [--embedder none]

The repository has a Python file for each paragraph of Python's own help topics, twenty to a folder. In the second
worktree, one file in 500 is edited. Searches are made from inside it, with 100 files cited, and take turns between one
instance that refreshes and one that does not.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from pydoc_data.topics import topics
from statistics import median

from timing import median_times, milliseconds

from lorewell import Lorewell

FILES_PER_FOLDER = 20
EDITED_ONE_IN = 500
CITED_FILES = 100
QUERIES = 200
COLD_RUNS = 5
PARAGRAPHS = [text for text in "\n\n".join(topics.values()).split("\n\n") if len(text) > 120]


def path_of(number: int) -> str:
    return f"package_{number // FILES_PER_FOLDER}/module_{number}.py"


def write_file(root: Path, number: int, value: int) -> None:
    """Write one module, whose function returns a value."""
    comment = "".join(f"# {line}\n" for line in PARAGRAPHS[number % len(PARAGRAPHS)].splitlines())
    path = root / path_of(number)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{comment}\n\ndef step_{number}(state):\n    return state + {value}\n", "utf-8")


def make_worktrees(first: Path, second: Path, count: int) -> None:
    """Make a repository and a second worktree of it, in which a few files differ."""
    for number in range(count):
        write_file(first, number, value=1)
    (first / ".gitignore").write_text("*.log\nbuild/\n")
    git = ["git", "-C", str(first), "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Start"], ["worktree", "add", str(second)]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    for number in range(0, count, EDITED_ONE_IN):
        write_file(second, number, value=2)


def time_adding(kb: Lorewell, folder: Path) -> tuple[float, float]:
    """Add a folder, and return the seconds until it was read and until its jobs were done too."""
    start = time.perf_counter()
    kb.add(folder)
    read = time.perf_counter() - start
    kb.wait()
    return read, time.perf_counter() - start


def time_command(refresh: str) -> float:
    """Return the milliseconds that `lorewell find` takes from a cold start."""
    command = [sys.executable, "-m", "lorewell", "find", "how are names bound"]
    environment = os.environ | {"LOREWELL_REFRESH": refresh}
    return milliseconds(lambda _: subprocess.run(command, env=environment, check=True, capture_output=True), "")


def compare(name: str, checked: float, unchecked: float) -> None:
    print(
        f"{name}: {checked:.1f} ms, and {unchecked:.1f} ms without the check, which adds {checked / unchecked - 1:.0%}"
    )


def measure_searches(kb: Lorewell, worktree: Path, count: int) -> None:
    """Print what the check adds to a warm search and to a cold one, and the time of a search right after an edit."""
    os.chdir(worktree)
    for number in range(0, count, count // CITED_FILES):
        kb.put(f"Step {number} adds one", evidence=f"{path_of(number)}::step_{number}")
    kb.wait()
    queries = [" ".join(text.split()[:8]) for text in PARAGRAPHS[:QUERIES]]
    with Lorewell(refresh="none") as unchecked:
        steps: dict[str, Callable[[str], object]] = {"checked": kb.find, "unchecked": unchecked.find}
        median_times(steps, queries[:10])
        warm = median_times(steps, queries)
    compare("warm find", warm["checked"], warm["unchecked"])

    cold = [(time_command("auto"), time_command("none")) for _ in range(COLD_RUNS)]
    compare("cold `lorewell find`", median(pair[0] for pair in cold), median(pair[1] for pair in cold))

    after_edit = []
    for value in range(3, 3 + COLD_RUNS):
        write_file(worktree, 1, value)
        after_edit.append(milliseconds(kb.find, "step_1"))
    print(
        f"find right after an edit: {median(after_edit):.0f} ms, {median(after_edit) / warm['checked']:.0f} warm ones"
    )


def main(count: int, embedder: str | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(LOREWELL_STORE=str(Path(scratch, "kb.db")), LOREWELL_MODEL="none")
        if embedder:
            os.environ["LOREWELL_EMBEDDER"] = embedder
        first = Path(scratch, "first")
        second = Path(scratch, "second")
        make_worktrees(first, second, count)
        with Lorewell() as kb:
            first_read, first_all = time_adding(kb, first)
            second_read, second_all = time_adding(kb, second)
            print(f"first checkout: {first_all:.1f} s, of which {first_read:.1f} s to read")
            print(
                f"second worktree: {second_all:.2f} s, {second_all / first_all:.1%} of the first; "
                f"{second_read:.2f} s to read, {second_read / first_read:.1%} of the first"
            )
            measure_searches(kb, second, count)
        os.chdir(Path(scratch).parent)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--embedder")
    arguments = parser.parse_args()
    main(arguments.files, arguments.embedder)
