"""Measure how many sentences that another program draws from PDFs are found as quotations, on the right page.

python benchmarks/quotations.py FOLDER... [--seeds 1,2,3] [--count 200] [--missed]

It needs pdftotext. For a data folder, the PDFs are those in its `samples/pdf`.

A page's text is cut at blank lines, and after each `.`, `?` or `!` that comes before a capital. A piece is a sentence
if it starts with a capital, ends with one of those marks, and has five or more words of two letters or more.

That leaves out headings, most tables and bare formulas, which nobody quotes as sentences. Formulas within a sentence
stay, though pdftotext often jumbles them. So a second draw is from the prose alone: the sentences with no mathematical
sign and no Greek letter. A file that either program cannot open is left out and named.

Each sentence is also sought with one word changed to another word of its file, with one left out, and with a digit
changed. Finding one of those is wrong, unless pdftotext has those very words somewhere in the file too.
"""

import argparse
import random
import re
import subprocess
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from lorewell import LorewellError
from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.document import Original
from lorewell.text.quotations import QuotableText

AIM = 0.98
FEWEST_WORDS = 5

_BETWEEN_PIECES = re.compile(r"\n\s*\n|(?<=[.?!])\s+(?=[A-ZÀ-Þ])")
_WORD = re.compile(r"[^\W\d_]{2,}")
_DIGIT = re.compile(r"[0-9]")


@dataclass(frozen=True, kw_only=True)
class DrawnSentence:
    """A sentence as pdftotext gives it, and where."""

    file: Path
    page: int
    text: str

    @property
    def is_prose(self) -> bool:
        """Whether it has no mathematical sign and no Greek letter."""
        return not any(unicodedata.category(character) == "Sm" or "Α" <= character <= "Ͽ" for character in self.text)


@cache
def their_text(file: Path) -> str | None:
    """Return pdftotext's text of a file, with a form feed after each page. None if it cannot open it."""
    done = subprocess.run(["pdftotext", str(file), "-"], capture_output=True, check=False)
    return None if done.returncode else done.stdout.decode(errors="replace")


@cache
def our_text(file: Path) -> QuotableText | None:
    """Return Lorewell's text of a file. None if it refuses it."""
    try:
        document = reading.read(Original(data=file.read_bytes(), name=file.name, settings=Settings()))
    except LorewellError:
        return None
    return QuotableText(document.content, document.content_type)


def sentences_of(file: Path) -> Iterator[DrawnSentence]:
    """Yield the sentences of a file."""
    for number, page in enumerate((their_text(file) or "").split("\f"), start=1):
        for piece in _BETWEEN_PIECES.split(page):
            text = " ".join(piece.split())
            is_sentence = text[:1].isupper() and text.endswith((".", "?", "!"))
            if is_sentence and len(_WORD.findall(text)) >= FEWEST_WORDS:
                yield DrawnSentence(file=file, page=number, text=text)


def altered(sentence: DrawnSentence, chance: random.Random) -> dict[str, str]:
    """Make wrong quotations of a sentence, by the kind of fault."""
    text = sentence.text
    whole = " ".join((their_text(sentence.file) or "").split())
    words = list(_WORD.finditer(text))
    changed = chance.choice(words)
    dropped = chance.choice(words[1:-1])
    wrong = {
        "a word changed": text[: changed.start()] + chance.choice(_WORD.findall(whole)) + text[changed.end() :],
        "a word left out": text[: dropped.start()] + text[dropped.end() :].lstrip(),
    }
    digits = list(_DIGIT.finditer(text))
    if digits:
        digit = chance.choice(digits)
        wrong["a digit changed"] = f"{text[: digit.start()]}{(int(digit[0]) + 1) % 10}{text[digit.end() :]}"
    return {fault: each for fault, each in wrong.items() if each.casefold() not in whole.casefold()}


def measure(sentences: list[DrawnSentence], seed: int, count: int, *, show_missed: bool) -> int:
    """Seek one draw of sentences, print the outcome, and return how many were found."""
    chance = random.Random(seed)
    drawn = chance.sample(sentences, count)
    found = 0
    tried: Counter[str] = Counter()
    wrongly_found: Counter[str] = Counter()
    for sentence in drawn:
        source = our_text(sentence.file)
        assert source is not None
        if any(place.page == sentence.page for place in source.find(sentence.text)):
            found += 1
        elif show_missed:
            print(f"  {sentence.file.name}, page {sentence.page}\n    theirs: {sentence.text}")
            print(f"    ours:   {source.nearest(sentence.text)}")
        for fault, text in altered(sentence, chance).items():
            tried[fault] += 1
            if source.find(text):
                wrongly_found[fault] += 1
                if show_missed:
                    print(f"  wrongly found, with {fault}: {text}\n    for: {sentence.text}")
    faults = ", ".join(f"{wrongly_found[fault]} of {number} with {fault}" for fault, number in tried.items())
    print(f"seed {seed}: {found} of {count} found on the right page. Wrongly found: {faults}")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--seeds", default="1")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--missed", action="store_true", help="print each sentence that is missed or wrongly found")
    arguments = parser.parse_args()

    sentences: list[DrawnSentence] = []
    for folder in arguments.folders:
        samples = folder / "samples" / "pdf"
        for file in sorted((samples if samples.is_dir() else folder).rglob("*.pdf")):
            if their_text(file) is None or our_text(file) is None:
                print(f"Left out, as it cannot be opened: {file.name}")
            else:
                sentences += sentences_of(file)

    seeds = [int(seed) for seed in arguments.seeds.split(",")]
    prose = [sentence for sentence in sentences if sentence.is_prose]
    for name, pool in {"All sentences": sentences, "Prose alone": prose}.items():
        print(f"\n{name}: {len(pool):,} in {len({sentence.file for sentence in pool})} files")
        count = min(arguments.count, len(pool))
        found = sum(measure(pool, seed, count, show_missed=arguments.missed) for seed in seeds)
        print(f"In all: {found / max(count * len(seeds), 1):.1%}, against an aim of {AIM:.0%}")


if __name__ == "__main__":
    main()
