"""How much longer ten times the input takes, below the limits. No embedder is used.

python benchmarks/growth.py
"""

import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from lorewell import Lorewell


def words(count: int) -> str:
    rng = random.Random(count)
    return "".join(f"word{rng.randrange(20_000)}" + (" " if n % 60 else ".\n\n") for n in range(1, count + 1))


def file(name: str, text: str) -> Callable[[Lorewell, Path], object]:
    def add(kb: Lorewell, folder: Path) -> None:
        (folder / name).write_text(text, "utf-8")
        assert kb.add(folder / name)["added"]
        kb.wait()

    return add


def call(operation: str, **arguments: object) -> Callable[[Lorewell, Path], object]:
    return lambda kb, folder: (kb.call(operation, **arguments), kb.wait())


# For each, the size that is near its limit, and the work at any size.
CASES: dict[str, tuple[int, Callable[[int], Callable[[Lorewell, Path], object]]]] = {
    "a note's words": (1_900_000, lambda n: call("put", content=words(n))),
    "a note without spaces": (19_000_000, lambda n: call("put", content="x" * n)),
    "a file's headings": (50_000, lambda n: file("a.md", "".join(f"# Part {k}\n\nText.\n\n" for k in range(n)))),
    "a file's links": (2_000, lambda n: file("a.md", " ".join(f"[[Page {k}]]" for k in range(n)))),
    "a file's functions": (
        50_000,
        lambda n: file("a.py", "".join(f"def f{k}(x):\n    return x\n\n" for k in range(n))),
    ),
    "a table's rows": (200_000, lambda n: file("a.csv", "a,b\n" + "".join(f"{k},text\n" for k in range(n)))),
    "front matter's keys": (
        15_000,
        lambda n: file("a.md", "---\n" + "".join(f"k{k}: v\n" for k in range(n)) + "---\n"),
    ),
    "a query's words": (950, lambda n: call("find", query=words(n))),
    "a state doc's rules": (4_000, lambda n: call("run_flow", yaml="- {do: think, with: {thought: x}}\n" * n)),
    "a run's ticks": (1_000, lambda n: call("run_flow", state="round", budget=n)),
    "a review's lines": (20_000, lambda n: call("review_code", code="total = add(total, 1)\n" * n, file_path="a.py")),
}


def seconds(work: Callable[[Lorewell, Path], object]) -> float:
    with tempfile.TemporaryDirectory() as scratch, Lorewell(Path(scratch, "kb.db"), embedder="none") as kb:
        kb.put("- then: round", id=".state/round")
        kb.put(words(1000))
        kb.wait()
        start = time.perf_counter()
        work(kb, Path(scratch))
        return time.perf_counter() - start


if __name__ == "__main__":
    for name, (size, work) in CASES.items():
        seconds(work(size // 100))  # which loads what it needs
        small, large = seconds(work(size // 10)), seconds(work(size))
        print(f"{name:<24} {size:>11,}  {large:6.2f} s  {large / small:5.1f} x", flush=True)
