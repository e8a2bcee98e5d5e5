"""Time lists of works and filtered searches in a library of made-up references.

python benchmarks/library_lists.py [--works 10000] [--store URL]

Each figure is the median CPU time of a call, and its ratio to that of an unfiltered search in the same run.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from pathlib import Path

from lorewell import Lorewell
from lorewell.core.types import Data

REPEATS = 7
QUERY = "soil12 moisture7 yield3"
CALLS: list[tuple[str, Data]] = [
    ("find", {"query": QUERY}),
    ("find", {"query": QUERY, "tags": {"year": ">=2003"}}),
    ("find", {"query": QUERY, "tags": {"surname": "muller7"}}),
    ("list_items", {"tags": {"year": "2003..2010"}}),
    ("list_works", {}),
    ("list_works", {"sort": "year", "facets": True}),
    ("list_works", {"tags": {"year": "2003..2010", "surname": "muller7"}}),
    ("list_works", {"query": "mull 200", "limit": 10}),
]


def made_up(number: int, chance: random.Random) -> Data:
    """Make a reference, as CSL-JSON."""
    words = [f"{chance.choice(['soil', 'moisture', 'yield'])}{chance.randrange(300)}" for _ in range(60)]
    surnames = [f"{chance.choice(['Müller', 'Smith', 'Okafor'])}{chance.randrange(3000)}" for _ in range(3)]
    return {
        "id": f"work{number}",
        "type": "article-journal",
        "title": " ".join(words[:8]),
        "abstract": " ".join(words[8:]),
        "author": [{"family": surname, "given": "A."} for surname in surnames],
        "container-title": f"Journal {chance.randrange(400)}",
        "issued": {"date-parts": [[chance.randrange(1980, 2026)]]},
    }


def cpu_seconds(kb: Lorewell, name: str, arguments: Data) -> float:
    """Return the median CPU time of a call."""
    taken = []
    for _ in range(REPEATS):
        start = time.process_time()
        kb.call(name, **arguments)
        taken.append(time.process_time() - start)
    return statistics.median(taken)


def main() -> None:
    """Fill a store, unless it has its works already, and time each call."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--works", type=int, default=10_000)
    parser.add_argument("--store")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Lorewell(options.store or f"{folder}/kb.db", embedder="none") as kb:
        if not kb.call("list_works", limit=1)["total"]:
            chance = random.Random(0)
            export = Path(folder) / "library.json"
            export.write_text(json.dumps([made_up(number, chance) for number in range(options.works)]))
            kb.add(export)
        times = [cpu_seconds(kb, name, arguments) for name, arguments in CALLS]
    for (name, arguments), seconds in zip(CALLS, times, strict=True):
        print(f"{1000 * seconds:6.0f} ms {seconds / times[0]:5.1f}x  {name} {json.dumps(arguments)}")


if __name__ == "__main__":
    main()
