"""Score search in whole repositories, and time how soon after `add` it is as good as it gets.

python benchmarks/repositories.py REPOSITORIES LABELS [--beside OTHER_CHECKOUT]

For each NAME.json in LABELS, the folder REPOSITORIES/NAME is added whole, and its jobs are run. A label has a `query`,
and the `relevant` and `secondary` files: paths, or objects with `path`, `start_line` and `end_line`. Each query is one
`find` for code, scored by nDCG@10.

The indexing process is paused now and then, and the clock with it, while another asks all the queries. Search is ready
at the first pause from which it stays within 0.01 of its final score. With twenty queries, one that slips a place can
undo that, so the first pause at which it comes so close is given too. This needs a system that has SIGSTOP.
"""

import argparse
import json
import math
import select
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from other_checkout import THIS_CHECKOUT, start

from lorewell import Lorewell

DEPTH = 10
CLOSE_ENOUGH = 0.01
SHORTEST_SLICE = 0.5
SLICE_SHARE = 0.1
"""Indexing runs between pauses for this share of the time that it has had."""


@dataclass(frozen=True)
class Pause:
    """How good search was after some seconds of indexing, and what a query took."""

    seconds: float
    score: float
    query_seconds: float


def index(store: str, folder: str) -> None:
    """Add a folder when a line comes on standard input, run its jobs, and print the CPU time that took."""
    with Lorewell(store, model="none") as kb:
        kb.call("list_items")
        print("open", flush=True)
        input()
        started = time.process_time()
        kb.add(folder)
        kb.wait()
        print(time.process_time() - started, flush=True)


def score(store: str, labels: str) -> None:
    """For each line of standard input, ask all the queries, and print their mean score and time."""
    cases = json.loads(Path(labels).read_bytes())
    with Lorewell(store, model="none") as kb:
        for _ in sys.stdin:
            started = time.perf_counter()
            scores = []
            for case in cases:
                hits = kb.find(case["query"], tags={"kind": "code"}, limit=DEPTH)["results"]
                scores.append(ndcg(hits, case["relevant"] + case.get("secondary", [])))
            print(mean(scores), (time.perf_counter() - started) / len(cases), flush=True)


def ndcg(hits: list[dict], targets: list[str | dict]) -> float:
    """Score a ranking in which each target gains once, at the first hit that is in it."""
    gain = 0.0
    for target in targets:
        ranks = [rank for rank, hit in enumerate(hits) if is_in(hit, target)]
        if ranks:
            gain += 1 / math.log2(ranks[0] + 2)
    return gain / sum(1 / math.log2(rank + 2) for rank in range(min(DEPTH, len(targets))))


def is_in(hit: dict, target: str | dict) -> bool:
    if isinstance(target, str):
        return hit["path"] == target
    lines = hit["location"]
    overlaps = lines["start_line"] <= target["end_line"] and target["start_line"] <= lines["end_line"]
    return hit["path"] == target["path"] and overlaps


def follow(checkout: Path, folder: Path, labels: Path) -> tuple[list[Pause], float]:
    """Index a folder with a checkout. Returns the pauses, of which the last is at the end, and the CPU time."""
    with tempfile.TemporaryDirectory() as scratch:
        store = Path(scratch, "kb.db")
        with start(checkout, "repositories.index", store, folder) as indexer:
            indexer.stdout.readline()
            with start(checkout, "repositories.score", store, labels) as scorer:
                ask(scorer, 0)
                print(file=indexer.stdin, flush=True)
                pauses = run_in_slices(indexer, scorer)
            return pauses, float(indexer.stdout.readline())


def run_in_slices(indexer: subprocess.Popen[str], scorer: subprocess.Popen[str]) -> list[Pause]:
    pauses = []
    seconds = 0.0
    while True:
        started = time.perf_counter()
        finished, _, _ = select.select([indexer.stdout], [], [], max(SHORTEST_SLICE, SLICE_SHARE * seconds))
        seconds += time.perf_counter() - started
        indexer.send_signal(signal.SIGSTOP)
        try:
            pauses.append(ask(scorer, seconds))
        finally:
            indexer.send_signal(signal.SIGCONT)
        if finished:
            return pauses


def ask(scorer: subprocess.Popen[str], seconds: float) -> Pause:
    print(file=scorer.stdin, flush=True)
    mean_score, query_seconds = map(float, scorer.stdout.readline().split())
    return Pause(seconds=seconds, score=mean_score, query_seconds=query_seconds)


def figures_of(pauses: list[Pause], cpu_seconds: float) -> dict[str, float]:
    final = pauses[-1]
    ready = final
    for pause in reversed(pauses):
        if pause.score < final.score - CLOSE_ENOUGH:
            break
        ready = pause
    first_close = next(pause for pause in pauses if pause.score >= final.score - CLOSE_ENOUGH)
    return {
        "nDCG@10": final.score,
        "first close, s": first_close.seconds,
        "ready, s": ready.seconds,
        "done, s": final.seconds,
        "CPU, s": cpu_seconds,
        "slowest find, s": max(pause.query_seconds for pause in pauses),
    }


def show(name: str, figures: dict[str, float]) -> None:
    print(f"{name:<20}", *(f"{label} {value:.3f};" for label, value in figures.items()), flush=True)


def main(repositories: Path, labels: Path, beside: Path | None) -> None:
    checkouts = {"this": THIS_CHECKOUT}
    if beside:
        checkouts["other"] = beside
    rows: dict[str, list[dict[str, float]]] = {name: [] for name in checkouts}
    for file in sorted(labels.glob("*.json")):
        for name, checkout in checkouts.items():
            rows[name].append(figures_of(*follow(checkout, repositories / file.stem, file)))
            show(f"{file.stem}, {name}", rows[name][-1])

    means = {}
    for name, of_each in rows.items():
        means[name] = {label: mean(row[label] for row in of_each) for label in of_each[0]}
        show(f"mean, {name}", means[name])
    if beside:
        show("this / other", {label: value / means["other"][label] for label, value in means["this"].items()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--beside", type=Path, help="the top folder of another Lorewell to compare with")
    main(**vars(parser.parse_args()))
