"""The time of adding an unchanged folder again, and the memory of adding, for folders of two sizes.

python benchmarks/readd.py [--files 10000]

The notes are the paragraphs of Python's own help topics. Each step runs in a new process, which reports its peak.
"""

import argparse
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from pydoc_data.topics import topics


def fill(folder: Path, count: int) -> None:
    paragraphs = [text for topic in topics.values() for text in topic.split("\n\n") if len(text) > 120]
    for number in range(count):
        path = folder / f"{number // 100}" / f"note-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# Note {number}\n\n{paragraphs[number % len(paragraphs)]}\n", "utf-8")


def add(scratch: Path) -> tuple[float, float, float]:
    """Seconds until the files are read and until all jobs are done, and the peak in megabytes (on Linux)."""
    from lorewell import Lorewell

    with Lorewell(scratch / "kb.db", model="none") as kb:
        start = time.perf_counter()
        kb.add(scratch / "notes")
        read = time.perf_counter() - start
        kb.wait()
        return read, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=10_000)
    files = parser.parse_args().files
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for count in (files // 10, files):
            with tempfile.TemporaryDirectory() as scratch:
                fill(Path(scratch, "notes"), count)
                (read, first, peak), (_, again, peak_again) = (pool.submit(add, Path(scratch)).result() for _ in "12")
            print(
                f"{count:,} files: first {first:.1f} s ({read:.1f} s to read), {peak:.0f} MB; "
                f"again {again:.2f} s, {peak_again:.0f} MB; again is {again / first:.1%} of first"
            )
