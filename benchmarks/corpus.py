"""Large stores for the benchmarks, made from the text of a set in BEIR layout.

Each note is one passage of four real sentences: two pairs, from two documents. Its vector is synthetic, the sum of
the real vectors of its sentences. One note in a hundred has each value of the tag `group`. Rows are written in bulk,
past the operations, so that a million take minutes.
"""

import json
import re
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from sqlalchemy import insert

from lorewell import Lorewell
from lorewell.core.settings import Settings
from lorewell.index import embedding, terms
from lorewell.providers.embedders.base import Floats
from lorewell.providers.embedders.choice import open_embedder
from lorewell.store import schema
from lorewell.store.index.postings import BLOCK, Terms
from lorewell.store.items import content_hash
from lorewell.text import times

SENTENCES = 20_000
LARGEST = 1_000_000


class Corpus:
    def __init__(self, folder: Path, work: Path) -> None:
        documents, queries = (_texts(folder / name) for name in ("corpus.jsonl", "queries.jsonl"))
        self.queries, self.work = queries[:100], work
        self.sentences = [each for text in documents for each in re.split(r"(?<=\.) (?=[A-Z])", text)][:SENTENCES]
        embedder = open_embedder(Settings())
        assert embedder is not None
        self.embedder, cache = embedder, work / "sentences.npy"
        if not cache.exists():
            work.mkdir(parents=True, exist_ok=True)
            np.save(cache, embedder.passages(self.sentences))
        self._vectors = np.load(cache, mmap_mode="r")
        pairs = np.random.default_rng(1).integers(len(self.sentences) - 1, size=(LARGEST, 2), dtype=np.int16)
        self._chosen = np.stack([pairs[:, 0], pairs[:, 0] + 1, pairs[:, 1], pairs[:, 1] + 1], axis=1)

    def texts(self, numbers: range, source: list[str] | None = None) -> list[str]:
        return [" ".join((source or self.sentences)[n] for n in four) for four in self._chosen[numbers].tolist()]

    def vectors(self, numbers: range) -> Floats:
        sums = self._vectors[self._chosen[numbers]].sum(axis=1)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def store(self, size: int) -> Path:
        """A store whose note N has the id `note-N` and the passage key N + 1. It is kept for the next run."""
        path, partial = self.work / f"{size}.db", self.work / "partial.db"
        if not path.exists():
            partial.unlink(missing_ok=True)
            self.fill(partial, size)
            partial.rename(path)
        return path

    def fill(self, path: Path | str, size: int) -> None:
        cut = [terms.indexed(sentence) for sentence in self.sentences]
        with Lorewell(path) as kb, ExitStack() as stack:
            store = kb._context.store
            space = embedding.open_space(store, self.embedder)
            if not store.db.is_file:  # as an import does, so that the index is built once, at the end
                stack.enter_context(store.transaction())
                stack.enter_context(store.vectors.rebuilding_shortlist(space))
            for start in range(0, size, BLOCK):
                numbers = range(start, min(start + BLOCK, size))
                rows = [_rows(number, text) for number, text in zip(numbers, self.texts(numbers), strict=True)]
                keys = [number + 1 for number in numbers]
                with store.transaction():
                    for table, own in zip((schema.items, schema.tags, schema.passages), zip(*rows), strict=True):  # noqa: B905
                        store.db.writer.execute(insert(table), own)
                    bodies = self.texts(numbers, cut)
                    store.keywords.add({key: Terms("", "", body) for key, body in zip(keys, bodies, strict=True)})
                    store.keywords.post(keys[-1])
                    store.vectors.add(space, dict(zip(keys, self.vectors(numbers), strict=True)))
            if not store.db.is_file:
                with store.transaction():
                    for name in ("items", "passages"):  # their rows came with keys
                        store.db.writer.exec_driver_sql(f"SELECT setval('{name}_key_seq', {size})")
                    store.db.writer.exec_driver_sql("ANALYZE")


def _texts(path: Path) -> list[str]:
    return [json.loads(line)["text"] for line in path.read_text("utf-8").splitlines()]


def _rows(number: int, text: str) -> tuple[dict[str, object], ...]:
    key, now, group, hash = number + 1, times.now(), str(number % 100), content_hash(text)
    item = dict.fromkeys(("project", "project_folded", "author", "title", "link", "notes"), "")
    item |= dict.fromkeys(("created", "updated", "accessed"), now)
    item |= {"id": f"note-{number}", "kind": "note", "state": "live", "content_type": "text/markdown"}
    item |= {"content": text, "content_hash": hash, "summary": text[:200], "summary_method": "opening"}
    tag = {"key": "group", "value": group, "folded": group, "origin": "person", "created": now, "explanation": ""}
    passage = {"field": "content", "hash": hash, "heading": "", "names": "", "label": "", "text": text}
    return (
        {**item, "key": key, "version": 1, "metadata": {}},
        {**tag, "item_key": key, "position": 0},
        {**passage, "key": key, "item_key": key, "start_line": 1, "end_line": 1},
    )
