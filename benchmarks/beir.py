"""Reading a labelled set in BEIR layout: corpus.jsonl, queries.jsonl and qrels.tsv in one folder."""

import csv
import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True, kw_only=True)
class SetDocument:
    """One entry of a set's corpus."""

    id: str
    title: str
    text: str
    metadata: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class SetQuery:
    """A query, and the ids of the documents that are labelled as its answers."""

    text: str
    answers: set[str]


def documents(folder: Path) -> list[SetDocument]:
    """Read a set's corpus, in its own order."""
    found = []
    for row in _json_lines(folder / "corpus.jsonl"):
        metadata = row.get("metadata", {})
        found.append(SetDocument(id=row["_id"], title=row.get("title", ""), text=row["text"], metadata=metadata))
    return found


def queries(folder: Path) -> list[SetQuery]:
    """Read those of a set's queries that have an answer."""
    answers = defaultdict(set)
    with (folder / "qrels.tsv").open(encoding="utf-8", newline="") as file:
        for label in csv.DictReader(file, delimiter="\t"):
            if int(label["score"]) > 0:
                answers[label["query-id"]].add(label["corpus-id"])
    rows = _json_lines(folder / "queries.jsonl")
    return [SetQuery(text=row["text"], answers=answers[row["_id"]]) for row in rows if row["_id"] in answers]


def _json_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]
