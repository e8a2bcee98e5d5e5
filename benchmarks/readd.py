"""Measure the time of adding an unchanged folder again, and the memory of adding, for folders of two sizes.

python benchmarks/readd.py [--files 10000]

The notes are the paragraphs of Python's own help topics. Each step runs in a new process, which reports its peak.
"""

import argparse
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from pydoc_data.topics import topics


@dataclass(frozen=True, kw_only=True)
class Cost:
    """What adding a folder took."""

    seconds_to_read: float
    seconds: float
    """Until all jobs were done too."""
    peak_megabytes: float


def fill(folder: Path, count: int) -> None:
    """Write some notes into a folder, a hundred to each subfolder."""
    all_paragraphs = "\n\n".join(topics.values()).split("\n\n")
    paragraphs = [text for text in all_paragraphs if len(text) > 120]
    for number in range(count):
        path = folder / f"{number // 100}" / f"note-{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# Note {number}\n\n{paragraphs[number % len(paragraphs)]}\n", "utf-8")


def add(scratch: Path) -> Cost:
    """Add the notes in a scratch folder to its store. The peak is in megabytes only on Linux."""
    from lorewell import Lorewell

    with Lorewell(scratch / "kb.db", model="none") as kb:
        start = time.perf_counter()
        kb.add(scratch / "notes")
        seconds_to_read = time.perf_counter() - start
        kb.wait()
        seconds = time.perf_counter() - start
        peak_kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Cost(seconds_to_read=seconds_to_read, seconds=seconds, peak_megabytes=peak_kilobytes / 1000)


def main(files: int) -> None:
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as new_process:
        for count in (files // 10, files):
            with tempfile.TemporaryDirectory() as scratch:
                fill(Path(scratch, "notes"), count)
                first = new_process.submit(add, Path(scratch)).result()
                again = new_process.submit(add, Path(scratch)).result()
            print(
                f"{count:,} files: first {first.seconds:.1f} s ({first.seconds_to_read:.1f} s to read), "
                f"{first.peak_megabytes:.0f} MB; again {again.seconds:.2f} s, {again.peak_megabytes:.0f} MB; "
                f"again is {again.seconds / first.seconds:.1%} of first"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=10_000)
    main(parser.parse_args().files)
