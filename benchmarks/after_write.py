"""Measure what `after-write`, without a language model or OCR, adds to the time of indexing a folder.

python benchmarks/after_write.py FOLDER [--runs 3]
"""

import argparse
import tempfile
import time
from pathlib import Path

from lorewell import Lorewell
from lorewell.runtime.worker import Worker
from lorewell.store.jobs import AFTER_WRITE, EMBED


def print_one_run(folder: Path) -> None:
    """Index a folder into a new store, timing the embedding and the enrichment apart."""
    with tempfile.TemporaryDirectory() as scratch, Lorewell(Path(scratch, "kb.db"), model="none", ocr="none") as kb:
        if kb._context.embedder is None:
            raise SystemExit("Indexing includes embedding. Unset LOREWELL_EMBEDDER.")
        start = time.perf_counter()
        files = kb.add(folder)["added"]
        Worker(kb._context).only(EMBED).drain()
        indexed = time.perf_counter()
        outcome = Worker(kb._context).only(AFTER_WRITE).drain()
        if outcome.done != files:
            raise SystemExit(f"after-write ran for {outcome.done} of {files} files: {outcome.warnings}")
        enriching = time.perf_counter() - indexed
    indexing = indexed - start
    print(f"{files} files: indexing {indexing:.2f} s, after-write {enriching:.2f} s, +{enriching / indexing:.0%}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="the first also pays for imports")
    arguments = parser.parse_args()
    for _ in range(arguments.runs):
        print_one_run(arguments.folder)
