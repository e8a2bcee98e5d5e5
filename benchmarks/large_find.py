"""Time `find` in a large store, beside another checkout of Lorewell.

python benchmarks/large_find.py OTHER_CHECKOUT OTHER_STORE STORE FOLDER

Each checkout's scale.py makes its store, of the same notes. FOLDER is the set in BEIR layout whose queries are asked.
Each checkout runs in a process of its own, and the two take turns with every query. The first round is not counted.
"""

import argparse
import sys
import time
from pathlib import Path
from statistics import median

import beir
from other_checkout import THIS_CHECKOUT, start

from lorewell import Lorewell

QUERIES = 100
ROUNDS = 3


def answer(store: str) -> None:
    """Search for each line of standard input, and print how many milliseconds that took."""
    with Lorewell(store, model="none") as kb:
        for line in sys.stdin:
            started = time.perf_counter()
            kb.find(line)
            print(1000 * (time.perf_counter() - started), flush=True)


def main(other_checkout: Path, other_store: Path, store: Path, folder: Path) -> None:
    queries = [query.text for query in beir.queries(folder)[:QUERIES]]
    times: dict[str, list[float]] = {"other": [], "this": []}
    with (
        start(other_checkout, "large_find.answer", other_store) as other,
        start(THIS_CHECKOUT, "large_find.answer", store) as this,
    ):
        for query in queries * (1 + ROUNDS):
            for name, process in (("other", other), ("this", this)):
                print(query, file=process.stdin, flush=True)
                times[name].append(float(process.stdout.readline()))
    medians = {name: median(spent[len(queries) :]) for name, spent in times.items()}
    print(f"other {medians['other']:.1f} ms, this {medians['this']:.1f} ms: {medians['this'] / medians['other']:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in ("other_checkout", "other_store", "store", "folder"):
        parser.add_argument(argument, type=Path)
    main(**vars(parser.parse_args()))
