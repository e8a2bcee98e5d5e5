"""Measure how closely the text drawn from web pages matches their articles.

python benchmarks/articles.py FOLDER

The folder is laid out as scrapinghub/article-extraction-benchmark: NAME.html.gz for each page, and ground-truth.json.
A page's score is the F1 of its four-word shingles, with the targets of links removed.
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean

from lorewell import Lorewell


def shingles(text: str) -> Counter[tuple[str, ...]]:
    """Count a text's runs of four words. A shorter text is one run."""
    words = re.findall(r"\w+", text)
    starts = range(max(len(words) - 3, 1))
    return Counter(tuple(words[start : start + 4]) for start in starts)


def f1(extracted: str, article: str) -> float:
    """Score the Markdown that was drawn from a page against the page's article."""
    without_link_targets = re.sub(r"\]\([^)]*\)", "]", extracted)
    found = shingles(without_link_targets)
    wanted = shingles(article)
    return 2 * (found & wanted).total() / (found.total() + wanted.total())


def main(folder: Path) -> None:
    truth = json.loads((folder / "ground-truth.json").read_bytes())
    scores = {}
    with tempfile.TemporaryDirectory() as scratch, Lorewell(Path(scratch, "kb.db"), embedder="none") as kb:
        kb.add(folder / "*.html.gz")
        for name, page in truth.items():
            item = kb.get((folder / f"{name}.html.gz").as_uri())
            scores[name] = f1(item.get("content", ""), page["articleBody"])
    worst_names = sorted(scores, key=lambda name: scores[name])[:3]
    worst = ", ".join(f"{name[:8]} {scores[name]:.2f}" for name in worst_names)
    print(f"{len(scores)} pages: mean F1 {mean(scores.values()):.3f}; worst {worst}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(parser.parse_args().folder.resolve())
