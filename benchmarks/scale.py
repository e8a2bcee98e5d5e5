"""Time searches, reads and writes as a store grows.

python benchmarks/scale.py FOLDER WORK [--sizes 10000 100000 1000000] [--chroma] [--plot FILE]

FOLDER is a set in BEIR layout; corpus.py says what is made of it. WORK keeps the stores, of up to 5 GB. Each size is
searched in a new process, whose peak memory is reported (on Linux). Times are medians, in milliseconds.
--chroma needs chromadb, and --plot needs matplotlib.
"""

import argparse
import math
import secrets
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, median

import numpy as np
from cold_start import cold_times
from corpus import FILTERED_GROUP, GROUPS, Corpus
from timing import Step, median_times, milliseconds

from lorewell import Lorewell

Figures = dict[str, float]

MOST_IN_CHROMA = 100_000
DEPTH = 10
PLOTTED = {
    "find": "find",
    "find, 1%": "find, 1% filter",
    "embed": "the query's embedding alone",
    "Chroma": "Chroma, vectors only",
    "Chroma, 1%": "Chroma, 1% filter",
}


@cache
def opened(store: Path) -> Lorewell:
    """Open a store, once in each process."""
    return Lorewell(store, model="none")


def add_note(store: Path, text: str) -> None:
    """Save a note whose text has never been embedded, under an id that `delete_added_notes` finds."""
    opened(store).put(f"{text} {secrets.token_hex(2)}", id=f"added-{secrets.token_hex(6)}")


def delete_added_notes(store: Path) -> None:
    """Delete what an earlier run wrote to a store."""
    kb = opened(store)
    while added := kb.call("list_items", prefix="added-", limit=1000)["results"]:
        for item in added:
            kb.call("delete", id=item["id"])


def search_figures(store: Path, queries: list[str]) -> Figures:
    """Time searches of a store, and give this process's peak memory."""
    kb = opened(store)
    kb.find("a first search, which loads the model")
    steps = {
        "embed": kb._context.embedder.query,
        "find": kb.find,
        "find, 1%": lambda query: kb.find(query, tags={"group": FILTERED_GROUP}),
    }
    figures = median_times(steps, queries * 2)

    after_a_write = []
    with ProcessPoolExecutor(1, get_context("spawn")) as other_process:
        for query in queries:
            other_process.submit(add_note, store, query).result()
            after_a_write.append(milliseconds(kb.find, query))
    figures["find after a write"] = median(after_a_write)
    figures["peak MB"] = peak_megabytes()
    return figures


def peak_megabytes() -> float:
    """Read this process's peak resident memory from Linux's account of it."""
    lines = Path("/proc/self/status").read_text("utf-8").splitlines()
    peak = next(line for line in lines if line.startswith("VmHWM"))
    return int(peak.split()[1]) / 1000


def item_figures(stores: dict[int, Path], queries: list[str]) -> dict[int, Figures]:
    """Time `put`, `get` and a list in the store of each size. All the stores take turns."""
    rng = np.random.default_rng(1)

    def get_any(size: int, _query: str) -> None:
        opened(stores[size]).get(f"note-{rng.integers(size)}")

    def list_newest(size: int, _query: str) -> None:
        opened(stores[size]).call("list_items")

    steps: dict[str, Step] = {}
    for size, store in stores.items():
        steps[f"{size} put"] = partial(add_note, store)
        steps[f"{size} get"] = partial(get_any, size)
        steps[f"{size} list"] = partial(list_newest, size)
    times = median_times(steps, queries * 2)

    figures = {}
    for size in stores:
        figures[size] = {name: times[f"{size} {name}"] for name in ("put", "get", "list")}
    return figures


def vector_recall(corpus: Corpus, kb: Lorewell, size: int) -> Figures:
    """Measure how many of the ten truly nearest vectors the index finds, with and without a filter."""
    index = kb._context.store.vectors
    (space,) = index.spaces()
    query_vectors = corpus.embedder.passages(corpus.queries)
    blocks = []
    for start in range(0, size, 10_000):
        numbers = range(start, min(start + 10_000, size))
        blocks.append(query_vectors @ corpus.vectors(numbers).T)
    exact_scores = np.hstack(blocks)

    all_keys = np.arange(size) + 1
    group_keys = all_keys[FILTERED_GROUP::GROUPS]
    figures = {}
    for name, allowed in (("recall", None), ("recall, 1%", group_keys)):
        keys = all_keys if allowed is None else allowed
        shares = []
        for vector, scores in zip(query_vectors, exact_scores, strict=True):
            best_places = np.argpartition(-scores[keys - 1], DEPTH)[:DEPTH]
            found = index.nearest(space, vector, DEPTH, allowed)
            shares.append(len(set(keys[best_places]) & found.keys()) / DEPTH)
        figures[name] = mean(shares)
    return figures


def print_table(figures: dict[int, Figures]) -> None:
    """Print a row for each figure, with a column for each size."""
    print(" " * 22, *(f"{size:>10,}" for size in figures))
    for name in figures[min(figures)]:
        values = [column.get(name, math.nan) for column in figures.values()]
        print(f"{name:<22}", *(f"{value:10.3f}" for value in values))


def draw(figures: dict[int, Figures], file: Path) -> None:
    """Plot the search times against the number of passages."""
    from matplotlib.figure import Figure

    figure = Figure((6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, label in PLOTTED.items():
        points = {size: column[name] for size, column in figures.items() if name in column}
        style = "o--" if "Chroma" in name else "o-"
        if points:
            axes.loglog(points.keys(), points.values(), style, label=label)
    axes.set(xlabel="Passages", ylabel="Median milliseconds", yticks=[1, 3, 10, 30, 100, 300])
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.0f}")
    figure.legend(frameon=False, loc="outside upper center", ncols=3)
    figure.savefig(file, dpi=110)


def main(folder: Path, work: Path, sizes: list[int], with_chroma: bool, plot: Path | None) -> None:
    if with_chroma:
        import chroma

    corpus = Corpus(folder, work)
    stores = {size: corpus.store(size) for size in sizes}
    figures = {}
    for size, store in stores.items():
        delete_added_notes(store)
        figures[size] = vector_recall(corpus, opened(store), size)
        with ProcessPoolExecutor(1, get_context("spawn")) as new_process:
            figures[size] |= new_process.submit(search_figures, store, corpus.queries).result()
        figures[size] |= cold_times(str(store), runs=7)
        if with_chroma and size <= MOST_IN_CHROMA:
            figures[size] |= chroma.search_times(corpus, opened(store), size)
    for size, column in item_figures(stores, corpus.queries).items():
        figures[size] |= column

    print_table(figures)
    if with_chroma:
        chroma.print_write_rates(corpus)
    if plot:
        draw(figures, plot)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--chroma", dest="with_chroma", action="store_true", help="measure Chroma beside it")
    parser.add_argument("--plot", type=Path)
    main(**vars(parser.parse_args()))
