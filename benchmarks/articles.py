"""How closely the text drawn from web pages matches their articles.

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
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[n : n + 4]) for n in range(max(len(words) - 3, 1)))


def f1(found: str, wanted: str) -> float:
    ours, theirs = shingles(re.sub(r"\]\([^)]*\)", "]", found)), shingles(wanted)
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    truth = json.loads((folder / "ground-truth.json").read_bytes())
    with tempfile.TemporaryDirectory() as scratch, Lorewell(Path(scratch, "kb.db"), embedder="none") as kb:
        kb.add(folder / "*.html.gz")
        texts = {name: kb.get((folder / f"{name}.html.gz").as_uri()).get("content", "") for name in truth}
    scores = {name: f1(texts[name], page["articleBody"]) for name, page in truth.items()}
    worst = ", ".join(f"{name[:8]} {scores[name]:.2f}" for name in sorted(scores, key=scores.__getitem__)[:3])
    print(f"{len(scores)} pages: mean F1 {mean(scores.values()):.3f}; worst {worst}")
