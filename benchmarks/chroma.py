"""The part of scale.py that measures Chroma beside Lorewell, with the same vectors."""

import tempfile
import time
from pathlib import Path
from typing import Any

import chromadb
from corpus import FILTERED_GROUP, GROUPS, Corpus
from timing import median_times

from lorewell import Lorewell

_BATCH = 5_000
_NOTES_WRITTEN = 1_000


def search_times(corpus: Corpus, kb: Lorewell, size: int) -> dict[str, float]:
    """Time Chroma's vector query alone, with the query already embedded, and a whole filtered `find` beside it."""
    notes = _collection(corpus.work / f"chroma-{size}")
    for start in range(notes.count(), size, _BATCH):
        numbers = range(start, min(start + _BATCH, size))
        notes.add(
            ids=[f"note-{number}" for number in numbers],
            embeddings=corpus.vectors(numbers),
            metadatas=[{"group": number % GROUPS} for number in numbers],
            documents=corpus.texts(numbers),
        )

    vectors = dict(zip(corpus.queries, corpus.embedder.passages(corpus.queries), strict=True))
    steps = {
        "Chroma": lambda query: notes.query(vectors[query], n_results=10),
        "Chroma, 1%": lambda query: notes.query(vectors[query], n_results=10, where={"group": FILTERED_GROUP}),
        "find, 1%, beside it": lambda query: kb.find(query, tags={"group": FILTERED_GROUP}),
    }
    return median_times(steps, corpus.queries)


def print_write_rates(corpus: Corpus) -> None:
    """Compare durable writes of single notes. Both start empty, and embed each note with the same model."""
    lorewell_seconds = 0.0
    chroma_seconds = 0.0
    with tempfile.TemporaryDirectory(dir=corpus.work) as scratch, Lorewell(Path(scratch, "kb.db")) as kb:
        notes = _collection(Path(scratch, "chroma"))
        for number, text in enumerate(corpus.sentences[:_NOTES_WRITTEN]):
            start = time.perf_counter()
            kb.put(text, id=f"note-{number}")
            lorewell_seconds += time.perf_counter() - start

            start = time.perf_counter()
            notes.add(f"note-{number}", corpus.embedder.passages([text]), documents=text)
            chroma_seconds += time.perf_counter() - start
    lorewell_rate = _NOTES_WRITTEN / lorewell_seconds
    chroma_rate = _NOTES_WRITTEN / chroma_seconds
    print(f"put: {lorewell_rate:.0f} a second; Chroma {chroma_rate:.0f}; {lorewell_rate / chroma_rate:.2f} x")


def _collection(path: Path) -> Any:
    client = chromadb.PersistentClient(path, chromadb.Settings(anonymized_telemetry=False))
    return client.get_or_create_collection("notes", embedding_function=None, metadata={"hnsw:space": "cosine"})
