"""Measure importing a BibTeX library, and adding it again with one entry changed, against its parser's own time.

python benchmarks/library_import.py [--references 10000] [--rounds 3]

The references are made up, as Zotero writes them: with accents in LaTeX, an abstract and keywords. Their common words
are those of Python's help topics, and the rare ones are invented. Each step runs in a new process and is timed by CPU,
with its imports. There is no embedder. The parser's middlewares are so slow that they are timed once, on a tenth of the
library, and that time is multiplied by ten.
"""

import argparse
import random
import re
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from pydoc_data.topics import topics

SYLLABLES = [start + end for start in "bcdfghklmnprstvz" for end in ("a", "e", "i", "o", "u", "an", "er", "ol")]
ACCENTS = {"a": r"{\"a}", "e": r"{\'e}", "o": r"{\o}", "u": r"{\"u}", "c": r"{\c c}"}
RARE_WORDS = 30_000
SHARE_OF_RARE_WORDS = 0.15
SHARE_OF_NAMES_WITH_ACCENTS = 0.2
WITH_MIDDLEWARES = "parser with middlewares (estimated from a tenth)"


class LibraryWriter:
    """Writes made-up BibTeX, the same at every run."""

    def __init__(self) -> None:
        self._random = random.Random(0)
        self._common = re.findall(r"\b[a-z]{2,}\b", " ".join(topics.values()))
        self._rare = [self._invented_word() for _ in range(RARE_WORDS)]
        self._journals = [f"Journal of {self._words(2).title()}" for _ in range(400)]

    def entry(self, number: int) -> str:
        """Write one article."""
        pick = self._random
        sentences = [self._words(pick.randint(14, 28)).capitalize() + "." for _ in range(pick.randint(6, 10))]
        sentences.append(rf"It rose by {pick.randint(2, 90)}\% (p {{\textless}} 0.05).")
        first_page = pick.randint(1, 900)
        fields = {
            "title": f"{self._words(pick.randint(5, 12)).capitalize()} in {{{self._invented_word().title()}}}",
            "author": " and ".join(f"{self._name()}, {self._name()}" for _ in range(pick.randint(1, 7))),
            "journal": pick.choice(self._journals),
            "year": pick.randint(1980, 2025),
            "volume": pick.randint(1, 120),
            "number": pick.randint(1, 12),
            "pages": f"{first_page}--{first_page + pick.randint(3, 30)}",
            "doi": f"10.5555/made.up.{number}",
            "url": f"https://example.org/articles/{number}",
            "abstract": " ".join(sentences),
            "keywords": ", ".join(self._words(pick.randint(1, 2)) for _ in range(pick.randint(2, 6))),
        }
        lines = [f"\t{name} = {{{value}}},\n" for name, value in fields.items()]
        return f"@article{{{self._invented_word()}{number},\n{''.join(lines)}}}\n\n"

    def _words(self, count: int) -> str:
        pick = self._random
        return " ".join(
            pick.choice(self._rare if pick.random() < SHARE_OF_RARE_WORDS else self._common) for _ in range(count)
        )

    def _invented_word(self) -> str:
        return "".join(self._random.choices(SYLLABLES, k=self._random.randint(2, 4)))

    def _name(self) -> str:
        name = self._invented_word().title()
        if self._random.random() < SHARE_OF_NAMES_WITH_ACCENTS:
            return name[0] + re.sub("[aeouc]", lambda letter: ACCENTS[letter[0]], name[1:], count=1)
        return name


def parse_bare(library: Path) -> None:
    """Split the file into entries and fields, and leave their LaTeX and their names as they are."""
    import bibtexparser

    assert bibtexparser.parse_string(library.read_text("utf-8")).entries


def parse_fully(library: Path) -> None:
    """Do the same, and have the parser's middlewares split the names and decode the LaTeX."""
    import bibtexparser
    from bibtexparser import middlewares

    steps = [middlewares.LatexDecodingMiddleware(), middlewares.SeparateCoAuthors(), middlewares.SplitNameParts()]
    assert bibtexparser.parse_string(library.read_text("utf-8"), append_middleware=steps).entries


def add(library: Path) -> None:
    """Add the file to the store beside it, and do every job that follows."""
    from lorewell import Lorewell

    with Lorewell(library.with_suffix(".db"), embedder="none", model="none") as kb:
        report = kb.add(library)
        kb.wait()
    assert report["skipped"] + report["warnings"] == [], report


def cpu_seconds(step: Callable[[Path], None], library: Path) -> float:
    start = time.process_time()
    step(library)
    return time.process_time() - start


def main(references: int, rounds: int) -> None:
    writer = LibraryWriter()
    entries = [writer.entry(number) for number in range(references)]
    text = "".join(entries)
    times: dict[str, list[float]] = {"bare parser": [], "import": [], "one entry changed": []}
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as new_process:
        for _ in range(rounds):
            with tempfile.TemporaryDirectory() as scratch:
                library = Path(scratch, "library.bib")
                if WITH_MIDDLEWARES not in times:
                    library.write_text("".join(entries[::10]), "utf-8")
                    times[WITH_MIDDLEWARES] = [10 * new_process.submit(cpu_seconds, parse_fully, library).result()]
                library.write_text(text, "utf-8")
                times["bare parser"].append(new_process.submit(cpu_seconds, parse_bare, library).result())
                times["import"].append(new_process.submit(cpu_seconds, add, library).result())
                library.write_text(text.replace("It rose by", "It fell by", 1), "utf-8")
                times["one entry changed"].append(new_process.submit(cpu_seconds, add, library).result())

    best = {name: min(seconds) for name, seconds in times.items()}
    print(f"{references:,} references, {len(text) / 1e6:.1f} MB")
    for name, seconds in best.items():
        print(
            f"{name}: {seconds:.2f} s; {seconds / best['bare parser']:.2f} times the bare parser, "
            f"{seconds / best[WITH_MIDDLEWARES]:.2f} times the parser with middlewares"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--references", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    main(arguments.references, arguments.rounds)
