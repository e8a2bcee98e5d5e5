"""Measure how closely the text drawn from web pages matches their articles.

python benchmarks/articles.py FOLDER

The folder is laid out as scrapinghub/article-extraction-benchmark: NAME.html.gz for each page, and ground-truth.json.
A page's score is the F1 of its four-word shingles, with the targets of links removed. Its recall is the share of the
article's words and numbers that we have, and its precision the share of ours that the article has. The articles leave
out headlines and captions, which we keep.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from lorewell import Lorewell


class Score(NamedTuple):
    """How well one page was read."""

    f1: float
    recall: float
    precision: float


def shingles(words: list[str]) -> Counter[tuple[str, ...]]:
    """Count a text's runs of four words. A shorter text is one run."""
    starts = range(max(len(words) - 3, 1))
    return Counter(tuple(words[start : start + 4]) for start in starts)


def score(extracted: str, article: str) -> Score:
    """Score the Markdown that was drawn from a page against the page's article."""
    without_link_targets = re.sub(r"\]\([^)]*\)", "]", extracted)
    found_words = re.findall(r"\w+", without_link_targets)
    wanted_words = re.findall(r"\w+", article)
    shared_words = (Counter(found_words) & Counter(wanted_words)).total()
    found = shingles(found_words)
    wanted = shingles(wanted_words)
    return Score(
        f1=2 * (found & wanted).total() / (found.total() + wanted.total()),
        recall=shared_words / len(wanted_words),
        precision=shared_words / max(len(found_words), 1),
    )


def main(folder: Path) -> None:
    truth = json.loads((folder / "ground-truth.json").read_bytes())
    scores = {}
    with tempfile.TemporaryDirectory() as scratch, Lorewell(Path(scratch, "kb.db"), embedder="none") as kb:
        kb.add(folder / "*.html.gz")
        for name, page in truth.items():
            item = kb.get((folder / f"{name}.html.gz").as_uri())
            scores[name] = score(item.get("content", ""), page["articleBody"])
    f1 = mean(page.f1 for page in scores.values())
    recall = mean(page.recall for page in scores.values())
    precision = mean(page.precision for page in scores.values())
    worst_names = sorted(scores, key=lambda name: scores[name].f1)[:3]
    worst = ", ".join(f"{name[:8]} {scores[name].f1:.2f}" for name in worst_names)
    print(f"{len(scores)} pages: recall {recall:.3f}, precision {precision:.3f}, mean F1 {f1:.3f}; worst {worst}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder.resolve())
