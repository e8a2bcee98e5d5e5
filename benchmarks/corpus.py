"""Large stores for the benchmarks, made from the text of a set in BEIR layout.

Each note is one passage of four real sentences: two pairs, from two documents. Its vector is synthetic, the sum of
the real vectors of its sentences. One note in a hundred has each value of the tag `group`. Rows are written in bulk,
past the operations, so that a million take minutes.
"""

import re
from contextlib import ExitStack
from pathlib import Path

import beir
import numpy as np
from sqlalchemy import insert

from lorewell import Lorewell
from lorewell.core.settings import Settings
from lorewell.index import embedding, terms
from lorewell.providers.embedders.base import Floats
from lorewell.providers.embedders.choice import open_embedder
from lorewell.store import Store, schema
from lorewell.store.index.postings import BLOCK, Terms
from lorewell.store.index.profiles import TextProfile
from lorewell.store.items import content_hash
from lorewell.text import times

SENTENCES = 20_000
QUERIES = 100
LARGEST = 1_000_000
GROUPS = 100
FILTERED_GROUP = 7
"""The group that the benchmarks filter by, which leaves 1% of the notes."""

_SENTENCE_BREAK = re.compile(r"(?<=\.) (?=[A-Z])")


class Corpus:
    """A fixed series of notes, numbered from 0, and some queries. `work` keeps the vectors and the stores."""

    def __init__(self, folder: Path, work: Path) -> None:
        self.work = work
        self.queries = [query.text for query in beir.queries(folder)[:QUERIES]]
        sentences = []
        for document in beir.documents(folder):
            sentences += _SENTENCE_BREAK.split(document.text)
        self.sentences = sentences[:SENTENCES]

        embedder = open_embedder(Settings())
        assert embedder is not None
        self.embedder = embedder
        cache = work / "sentences.npy"
        if not cache.exists():
            work.mkdir(parents=True, exist_ok=True)
            np.save(cache, embedder.passages(self.sentences))
        self._sentence_vectors = np.load(cache, mmap_mode="r")

        starts = np.random.default_rng(1).integers(len(self.sentences) - 1, size=(LARGEST, 2), dtype=np.int16)
        first_pair = starts[:, 0]
        second_pair = starts[:, 1]
        self._sentences_of_notes = np.stack([first_pair, first_pair + 1, second_pair, second_pair + 1], axis=1)

    def texts(self, numbers: range) -> list[str]:
        """Return the texts of some notes."""
        return self._joined(numbers, self.sentences)

    def vectors(self, numbers: range) -> Floats:
        """Return the vectors of some notes, at unit length."""
        sums = self._sentence_vectors[self._sentences_of_notes[numbers]].sum(axis=1)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def store(self, size: int) -> Path:
        """Return the path of a SQLite store of this size, which is made once and kept for the next run."""
        path = self.work / f"{size}.db"
        if not path.exists():
            partial = self.work / "partial.db"
            partial.unlink(missing_ok=True)
            self.fill(partial, size)
            partial.rename(path)
        return path

    def fill(self, location: Path | str, size: int) -> None:
        """Write notes into an empty store. Note N gets the id `note-N`, and the item and passage key N + 1."""
        sentence_terms = [terms.indexed(sentence) for sentence in self.sentences]
        with Lorewell(location) as kb, ExitStack() as stack:
            store = kb._context.store
            space = embedding.open_space(store, self.embedder)
            if not store.db.is_file:  # as an import does, so that the index is built once, at the end
                stack.enter_context(store.transaction())
                stack.enter_context(store.vectors.rebuilding_shortlist(space))

            for start in range(0, size, BLOCK):
                numbers = range(start, min(start + BLOCK, size))
                keys = [number + 1 for number in numbers]
                keywords = {}
                for key, body in zip(keys, self._joined(numbers, sentence_terms), strict=True):
                    keywords[key] = Terms(markers="", head="", body=body)
                texts = self.texts(numbers)
                with store.transaction():
                    _insert_notes(store, numbers, texts)
                    store.keywords.add(keywords)
                    store.keywords.post(keys[-1])
                    for key, text in zip(keys, texts, strict=True):
                        store.profiles.add(key, [_profile(key, text, keywords[key])])
                    store.vectors.add(space, dict(zip(keys, self.vectors(numbers), strict=True)))

            if not store.db.is_file:
                with store.transaction():
                    for table in ("items", "passages"):  # their rows came with keys
                        store.db.writer.exec_driver_sql(f"SELECT setval('{table}_key_seq', {size})")
                    store.db.writer.exec_driver_sql("ANALYZE")

    def _joined(self, numbers: range, pieces: list[str]) -> list[str]:
        """Join each note's four pieces. `pieces` has one for each sentence: its text, or its terms."""
        joined = []
        for places in self._sentences_of_notes[numbers].tolist():
            joined.append(" ".join(pieces[place] for place in places))
        return joined


def _profile(key: int, text: str, terms: Terms) -> TextProfile:
    """Describe a note of one passage, so that no worker cuts it again."""
    return TextProfile(
        variant="", passage_keys=[key], passage_texts=[text], length=terms.length, generated=False, most_tokens=0
    )


def _insert_notes(store: Store, numbers: range, texts: list[str]) -> None:
    """Write the item, the tag and the passage of each note."""
    items = []
    tags = []
    passages = []
    for number, text in zip(numbers, texts, strict=True):
        key = number + 1
        now = times.now()
        group = str(number % GROUPS)
        hash = content_hash(text)

        item: dict[str, object] = dict.fromkeys(("project", "project_folded", "author", "title", "link", "notes"), "")
        item.update(key=key, id=f"note-{number}", kind="note", state="live", version=1, metadata={})
        item.update(created=now, updated=now, accessed=now, summary=text[:200], summary_method="opening")
        item.update(content=text, content_hash=hash, content_type="text/markdown")
        items.append(item)

        tag = {"item_key": key, "position": 0, "key": "group", "value": group, "folded": group}
        tag.update(origin="person", created=now, explanation="")
        tags.append(tag)

        passage = {"key": key, "item_key": key, "field": "content", "text": text, "hash": hash}
        passage.update(heading="", names="", label="", start_line=1, end_line=1)
        passages.append(passage)
    store.db.writer.execute(insert(schema.items), items)
    store.db.writer.execute(insert(schema.tags), tags)
    store.db.writer.execute(insert(schema.passages), passages)
