"""Search, reads and writes as a store grows, beside Chroma with the same vectors. Needs chromadb and matplotlib.

python benchmarks/scale.py FOLDER WORK [--sizes 10000 100000 1000000] [--plot FILE]

FOLDER is a set in BEIR layout; corpus.py says what is made of it. WORK keeps the stores, of up to 5 GB. Each size is
measured in a new process, whose peak memory is reported (on Linux). Times are medians, in milliseconds.
"""

import argparse
import secrets
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from statistics import mean, median
from typing import Any

import numpy as np
from cold_start import cold_times
from corpus import Corpus

from lorewell import Lorewell

MOST_IN_CHROMA = 100_000
GROUP = 7


def timed(steps: dict[str, Callable[[Any], object]], values: Iterable[Any]) -> dict[str, float]:
    """The steps take turns, which spreads the machine's changing load over all of them."""
    spent: dict[str, list[float]] = {name: [] for name in steps}
    for turn, value in enumerate(values := list(values)):
        for place, (name, step) in enumerate(steps.items()):
            value = values[(turn + 13 * place) % len(values)]  # so that no step reads what the one before has cached
            start = time.perf_counter()
            step(value)
            spent[name].append(1000 * (time.perf_counter() - start))
    return {name: median(times) for name, times in spent.items()}


@cache
def opened(store: Path) -> Lorewell:
    return Lorewell(store, model="none")


def note(store: Path, text: str) -> None:
    opened(store).put(f"{text} {secrets.token_hex(2)}", id=f"added-{secrets.token_hex(6)}")


def searches(store: Path, queries: list[str]) -> dict[str, float]:
    kb = opened(store)
    kb.find("a first search, which loads the model")
    steps = {"embed": kb._context.embedder.query, "find": kb.find}
    found = timed(steps | {"find, 1%": lambda query: kb.find(query, tags={"group": GROUP})}, queries * 2)
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        after = []
        for query in queries:
            other.submit(note, store, query).result()
            after.append(timed({"find": kb.find}, [query])["find"])
    peak = next(line for line in Path("/proc/self/status").read_text("utf-8").splitlines() if line.startswith("VmHWM"))
    return found | {"find after a write": median(after), "peak MB": int(peak.split()[1]) / 1000}


def writes(stores: dict[int, Path], queries: list[str]) -> dict[int, dict[str, float]]:
    rng, steps = np.random.default_rng(1), {}
    for size, store in stores.items():
        steps[f"{size} put"] = lambda text, store=store: note(store, text)
        steps[f"{size} get"] = lambda _, store=store, size=size: opened(store).get(f"note-{rng.integers(size)}")
        steps[f"{size} list"] = lambda _, store=store: opened(store).call("list_items")
    found = timed(steps, queries * 2)
    return {size: {name: found[f"{size} {name}"] for name in ("put", "get", "list")} for size in stores}


def forget_added(store: Path) -> None:
    while added := opened(store).call("list_items", prefix="added-", limit=1000)["results"]:
        for item in added:
            opened(store).call("delete", id=item["id"])


def recall(corpus: Corpus, kb: Lorewell, size: int) -> dict[str, float]:
    vectors = kb._context.store.vectors
    (space,), asked = vectors.spaces(), corpus.embedder.passages(corpus.queries)
    exact = np.hstack([asked @ corpus.vectors(range(n, min(n + 10_000, size))).T for n in range(0, size, 10_000)])
    found = {}
    for name, keys in {"recall": np.arange(size) + 1, "recall, 1%": np.arange(GROUP, size, 100) + 1}.items():
        among = None if len(keys) == size else keys
        best = [set(keys[np.argpartition(-scores[keys - 1], 10)[:10]]) for scores in exact]
        found[name] = mean(
            len(b & vectors.nearest(space, q, 10, among).keys()) / 10 for q, b in zip(asked, best, strict=True)
        )
    return found


def collection(path: Path) -> Any:
    import chromadb

    client = chromadb.PersistentClient(path, chromadb.Settings(anonymized_telemetry=False))
    return client.get_or_create_collection("notes", embedding_function=None, metadata={"hnsw:space": "cosine"})


def beside_chroma(corpus: Corpus, size: int) -> dict[str, float]:
    """Chroma's times are for its vector query alone, with the query already embedded."""
    notes, kb = collection(corpus.work / f"chroma-{size}"), opened(corpus.store(size))
    for start in range(notes.count(), size, 5000):
        numbers = range(start, start + 5000)
        groups = [{"group": number % 100} for number in numbers]
        notes.add([f"note-{n}" for n in numbers], corpus.vectors(numbers), groups, corpus.texts(numbers))
    asked = dict(zip(corpus.queries, corpus.embedder.passages(corpus.queries), strict=True))
    steps = {
        "Chroma": lambda query: notes.query(asked[query], n_results=10),
        "Chroma, 1%": lambda query: notes.query(asked[query], n_results=10, where={"group": GROUP}),
        "find, 1%, beside it": lambda query: kb.find(query, tags={"group": GROUP}),
    }
    return timed(steps, corpus.queries)


def put_rates(corpus: Corpus) -> str:
    """Both embed each note with the same model, and start empty."""
    with tempfile.TemporaryDirectory(dir=corpus.work) as scratch, Lorewell(Path(scratch, "kb.db")) as kb:
        notes, spent = collection(Path(scratch, "chroma")), [0.0, 0.0]
        for number, text in enumerate(corpus.sentences[:1000]):
            start = time.perf_counter()
            kb.put(text, id=f"note-{number}")
            between = time.perf_counter()
            notes.add(f"note-{number}", corpus.embedder.passages([text]), documents=text)
            spent = [spent[0] + between - start, spent[1] + time.perf_counter() - between]
    return f"put: {1000 / spent[0]:.0f} a second; Chroma {1000 / spent[1]:.0f}; {spent[1] / spent[0]:.2f} x"


def draw(figures: dict[int, dict[str, float]], file: Path) -> None:
    from matplotlib.figure import Figure

    axes = (figure := Figure((6.4, 3.6), layout="constrained")).subplots()
    labels = {"find": "find", "find, 1%": "find, 1% filter", "embed": "the query's embedding alone"}
    for name, label in (labels | {"Chroma": "Chroma, vectors only", "Chroma, 1%": "Chroma, 1% filter"}).items():
        points = {size: found[name] for size, found in figures.items() if name in found}
        axes.loglog(points.keys(), points.values(), "o--" if "Chroma" in name else "o-", label=label)
    axes.set(xlabel="Passages", ylabel="Median milliseconds", yticks=[1, 3, 10, 30, 100, 300])
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter("{x:,.0f}")
    figure.legend(frameon=False, loc="outside upper center", ncols=3)
    figure.savefig(file, dpi=110)


def main(folder: Path, work: Path, sizes: list[int], plot: Path | None) -> None:
    corpus = Corpus(folder, work)
    stores, figures = {size: corpus.store(size) for size in sizes}, {}
    for size, store in stores.items():
        forget_added(store)
        figures[size] = recall(corpus, opened(store), size)
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            figures[size] |= pool.submit(searches, store, corpus.queries).result()
        figures[size] |= cold_times(str(store), 7) | (beside_chroma(corpus, size) if size <= MOST_IN_CHROMA else {})
    for size, found in writes(stores, corpus.queries).items():
        figures[size] |= found
    print(" " * 22, *(f"{size:>10,}" for size in sizes))
    for name in figures[sizes[0]]:
        print(f"{name:<22}", *(f"{figures[size].get(name, float('nan')):10.3f}" for size in sizes))
    print(put_rates(corpus))
    if plot:
        draw(figures, plot)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000, 1_000_000])
    parser.add_argument("--plot", type=Path)
    sys.exit(main(**vars(parser.parse_args())))
