"""Score `find` on a labelled set, by nDCG@10 and recall@10, with the default settings.

python benchmarks/search_quality.py KIND FOLDER [--mix KIND FOLDER]... [--keep DIRECTORY]

FOLDER is a set in BEIR layout, or holds several, each of which gets a store of its own. Its documents are saved with
`put` as items of KIND: docs, code or conversation. A conversation's turns need `speaker`, `session` and `date` in their
metadata. Each --mix adds the first 1,000 documents of another set as distractors.
"""

import argparse
import math
import tempfile
from pathlib import Path
from statistics import mean

import beir

from lorewell import Lorewell

DEPTH = 10
MOST_DISTRACTORS = 1_000


def save(kb: Lorewell, kind: str, documents: list[beir.SetDocument]) -> None:
    """Put each document into the store, as an item of this kind."""
    for document in documents:
        tags = {"kind": kind}
        created = None
        if kind == "conversation":
            tags["speaker"] = document.metadata["speaker"]
            tags["thread"] = f"t{document.metadata['session']}"
            created = document.metadata["date"]
        kb.put(document.text, id=document.id, title=document.title or None, tags=tags, created=created)


def ndcg(ranking: list[str], answers: set[str]) -> float:
    """Score a ranking against the best possible one. An answer at rank N is worth 1 / log2(N + 1)."""
    worth = [1 / math.log2(rank + 1) for rank in range(1, DEPTH + 1)]
    gained = sum(worth[place] for place, id in enumerate(ranking) if id in answers)
    return gained / sum(worth[: len(answers)])


def recall(ranking: list[str], answers: set[str]) -> float:
    """Return the share of the answers that a ranking has."""
    return len(answers.intersection(ranking)) / len(answers)


def main(kind: str, folder: Path, mix: list[list[str]], keep: Path | None) -> None:
    ndcgs = []
    recalls = []
    with tempfile.TemporaryDirectory() as scratch:
        for corpus_file in sorted(folder.rglob("corpus.jsonl")):
            subset = corpus_file.parent
            name = "+".join([subset.name, *(other_kind for other_kind, _ in mix)])
            with Lorewell(Path(keep or scratch, f"{name}.db"), model="none") as kb:
                save(kb, kind, beir.documents(subset))
                for other_kind, other_folder in mix:
                    save(kb, other_kind, beir.documents(Path(other_folder))[:MOST_DISTRACTORS])
                kb.wait()
                for query in beir.queries(subset):
                    hits = kb.find(query.text, limit=DEPTH)["results"]
                    ranking = [hit["id"] for hit in hits]
                    ndcgs.append(ndcg(ranking, query.answers))
                    recalls.append(recall(ranking, query.answers))
    if not ndcgs:
        raise SystemExit(f"{folder} holds no set in BEIR layout with labelled queries.")
    print(f"{len(ndcgs):,} queries: nDCG@{DEPTH} {mean(ndcgs):.3f}, recall@{DEPTH} {mean(recalls):.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["docs", "code", "conversation"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--mix", nargs=2, action="append", default=[], metavar=("KIND", "FOLDER"))
    parser.add_argument("--keep", type=Path, help="keep the stores here, so that the next run embeds nothing")
    main(**vars(parser.parse_args()))
