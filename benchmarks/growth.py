"""Measure how much longer ten times the input takes, below the limits. No embedder is used.

python benchmarks/growth.py
"""

import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lorewell import Lorewell

Work = Callable[[Lorewell, Path], None]
"""Something to time, given a store and an empty folder."""


@dataclass(frozen=True)
class Case:
    """One sort of input."""

    name: str
    size: int
    """A size that is near its limit."""
    work: Callable[[int], Work]
    """Prepares the work at any size."""


def words(count: int) -> str:
    """Make a text of random words, in paragraphs of 60."""
    rng = random.Random(count)
    pieces = []
    for number in range(1, count + 1):
        pieces.append(f"word{rng.randrange(20_000)}")
        pieces.append(" " if number % 60 else ".\n\n")
    return "".join(pieces)


def numbered(template: str, count: int) -> str:
    """Repeat a template, with each repeat's number in place of its braces."""
    return "".join(template.format(number) for number in range(count))


def adding(name: str, text: str) -> Work:
    """Prepare to index a file with this name and text."""

    def work(kb: Lorewell, folder: Path) -> None:
        (folder / name).write_text(text, "utf-8")
        assert kb.add(folder / name)["added"]

    return work


def calling(operation: str, **arguments: object) -> Work:
    """Prepare to call an operation."""

    def work(kb: Lorewell, folder: Path) -> None:
        kb.call(operation, **arguments)

    return work


RULE = "- {do: think, with: {thought: x}}\n"
STATEMENT = "total = add(total, 1)\n"
CASES = [
    Case("a note's words", 1_900_000, lambda size: calling("put", content=words(size))),
    Case("a note without spaces", 19_000_000, lambda size: calling("put", content="x" * size)),
    Case("a file's headings", 50_000, lambda size: adding("a.md", numbered("# Part {}\n\nText.\n\n", size))),
    Case("a file's links", 2_000, lambda size: adding("a.md", numbered("[[Page {}]] ", size))),
    Case("a file's functions", 50_000, lambda size: adding("a.py", numbered("def f{}(x):\n    return x\n\n", size))),
    Case("a table's rows", 200_000, lambda size: adding("a.csv", "a,b\n" + numbered("{},text\n", size))),
    Case("front matter's keys", 15_000, lambda size: adding("a.md", "---\n" + numbered("k{}: v\n", size) + "---\n")),
    Case("a query's words", 950, lambda size: calling("find", query=words(size))),
    Case("a state doc's rules", 4_000, lambda size: calling("run_flow", yaml=RULE * size)),
    Case("a run's ticks", 1_000, lambda size: calling("run_flow", state="round", budget=size)),
    Case("a review's lines", 20_000, lambda size: calling("review_code", code=STATEMENT * size, file_path="a.py")),
]


def seconds(work: Work) -> float:
    """Time some work and the jobs that follow it, in a new store."""
    with tempfile.TemporaryDirectory() as scratch, Lorewell(Path(scratch, "kb.db"), embedder="none") as kb:
        kb.put("- then: round", id=".state/round")
        kb.put(words(1000))
        kb.wait()
        start = time.perf_counter()
        work(kb, Path(scratch))
        kb.wait()
        return time.perf_counter() - start


if __name__ == "__main__":
    for case in CASES:
        seconds(case.work(case.size // 100))  # which loads what it needs
        small = seconds(case.work(case.size // 10))
        large = seconds(case.work(case.size))
        print(f"{case.name:<24} {case.size:>11,}  {large:6.2f} s  {large / small:5.1f} x", flush=True)
