"""Measure embedders on pieces of the manual and the source, and how near each one's vectors are to the first's.

python benchmarks/embedders.py MODEL... [--passages 100]

A model is anything that the setting `embedder` takes. To run the default model's full graph, name its folder.
"""

import argparse
import random
import time
from pathlib import Path

from lorewell.core.settings import Settings
from lorewell.providers.embedders.base import Embedder, Floats
from lorewell.providers.embedders.choice import open_embedder

ROOT = Path(__file__).parents[1]
LONG = 800
SHORT = 120
QUERY = "how long does a token live"
QUERIES = 20


def pieces(count: int) -> list[str]:
    """Pick pieces of the manual and of the source."""
    files = sorted([*ROOT.glob("docs/*.md"), *ROOT.glob("src/lorewell/search/*.py")])
    text = "\n".join(file.read_text("utf-8") for file in files)
    starts = random.Random(0).sample(range(len(text) - LONG), count)
    return [text[start : start + LONG] for start in starts]


def embed_timed(embedder: Embedder, texts: list[str]) -> tuple[Floats, float]:
    """Return the vectors of some passages, and how many were embedded in a second of CPU time."""
    start = time.process_time()
    vectors = embedder.passages(texts)
    return vectors, len(texts) / (time.process_time() - start)


def query_milliseconds(embedder: Embedder) -> float:
    """Return the CPU time that a query takes."""
    start = time.process_time()
    for _ in range(QUERIES):
        embedder.query(QUERY)
    return (time.process_time() - start) / QUERIES * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+")
    parser.add_argument("--passages", type=int, default=100)
    arguments = parser.parse_args()
    texts = pieces(arguments.passages)
    first = None
    for model in arguments.models:
        embedder = open_embedder(Settings(embedder=model))
        if embedder is None:
            parser.error(f"{model} is not an embedder")
        embedder.query(QUERY)
        vectors, long_rate = embed_timed(embedder, texts)
        _, short_rate = embed_timed(embedder, [text[:SHORT] for text in texts])
        print(embedder.name)
        print(f"  {long_rate:.1f} long or {short_rate:.1f} short passages a CPU second")
        print(f"  {query_milliseconds(embedder):.1f} ms of CPU time for a query")
        if first is None:
            first = vectors
        elif first.shape == vectors.shape:
            cosines = (first * vectors).sum(axis=1)
            print(f"  cosine with the first model's vectors: mean {cosines.mean():.3f}, least {cosines.min():.3f}")


if __name__ == "__main__":
    main()
