"""Measure, for each format, the share of an independent converter's words and numbers that Lorewell also reads.

python benchmarks/faithful_reading.py FOLDER... [--only docx,pdf] [--missing] [--cache FOLDER]

It needs LibreOffice, pandoc, pdftotext and, for Outlook's messages, msgconvert. Web pages count only if they are laid
out as for `articles.py`, which gives their main text.

A word is a run of letters, or one Chinese or Japanese character, in any case. A number keeps its points and commas, so
0.125 does not count for 12.5. Each occurrence counts. A file that Lorewell refuses has lost all its words; one from
which the converter draws under ten is left out. A share is the mean over the files, so that a large one counts once.
"""

import argparse
import hashlib
import json
import re
import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import independent_converters as others

from lorewell import LorewellError
from lorewell.core.settings import Settings
from lorewell.sources import reading
from lorewell.sources.document import Original

AIM = 0.98
FEWEST_WORDS = 10

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class Comparison:
    """A format, and the converter whose text ours is held against."""

    format: str
    converter: str
    convert: Callable[[Sequence[Path], Path], others.Texts]


COMPARISONS = (
    Comparison("docx", "pandoc", others.pandoc),
    Comparison("docx", "LibreOffice", others.writer),
    Comparison("odt", "LibreOffice", others.writer),
    Comparison("rtf", "LibreOffice", others.writer),
    Comparison("doc", "LibreOffice", others.writer),
    Comparison("pptx", "LibreOffice", others.impress),
    Comparison("odp", "LibreOffice", others.impress),
    Comparison("ppt", "LibreOffice", others.impress),
    Comparison("xlsx", "LibreOffice", others.calc),
    Comparison("xlsb", "LibreOffice", others.calc),
    Comparison("xls", "LibreOffice", others.calc),
    Comparison("ods", "LibreOffice", others.calc),
    Comparison("csv", "pandoc", others.pandoc_of_utf8),
    Comparison("pdf", "pdftotext", others.pdftotext),
    Comparison("html", "the main text", others.article),
    Comparison("epub", "pandoc", others.pandoc),
    Comparison("eml", "Python, pandoc", others.message),
    Comparison("mbox", "Python, pandoc", others.mbox),
    Comparison("msg", "msgconvert, pandoc", others.msgconvert),
)


@dataclass(frozen=True, kw_only=True)
class Score:
    """How much of what a converter draws from one file we have."""

    file: Path
    words: Counter[str]
    numbers: Counter[str]
    missing_words: Counter[str]
    missing_numbers: Counter[str]
    refusal: str

    @property
    def share(self) -> float:
        """The share of its words and numbers together."""
        missing = self.missing_words.total() + self.missing_numbers.total()
        return 1 - missing / (self.words.total() + self.numbers.total())


def counted(pattern: re.Pattern[str], text: str) -> Counter[str]:
    """Count the words or the numbers of a text, with raised digits and ligatures as plain characters."""
    plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).casefold()
    return Counter(pattern.findall(plain))


def score(file: Path, theirs: str) -> Score:
    """Read a file, and compare its title and text with a converter's."""
    ours = ""
    refusal = ""
    try:
        document = reading.read(Original(data=file.read_bytes(), name=file.name, settings=Settings()))
        ours = f"{document.title}\n{document.content}"
    except LorewellError as error:
        refusal = str(error)
    words = counted(_WORD, theirs)
    numbers = counted(_NUMBER, theirs)
    return Score(
        file=file,
        words=words,
        numbers=numbers,
        missing_words=words - counted(_WORD, ours),
        missing_numbers=numbers - counted(_NUMBER, ours),
        refusal=refusal,
    )


def files_by_format(folders: Sequence[Path]) -> dict[str, list[Path]]:
    """List the files under some folders by their suffix. Of files with the same bytes, one is taken."""
    found = defaultdict(list)
    digests = set()
    formats = {comparison.format for comparison in COMPARISONS}
    for folder in folders:
        for file in sorted(folder.resolve().rglob("*")):
            format = file.name.lower().removesuffix(".gz").rpartition(".")[2]
            if format not in formats or not file.is_file():
                continue
            digest = hashlib.sha256(file.read_bytes()).digest()
            if digest not in digests:
                digests.add(digest)
                found[format].append(file)
    return found


def their_texts(comparison: Comparison, files: Sequence[Path], cache: Path | None) -> others.Texts:
    """Convert files, except those whose text an earlier run has left in the cache."""
    record = cache / f"{comparison.format}-{comparison.convert.__name__}.json" if cache else None
    known: dict[str, str] = json.loads(record.read_bytes()) if record and record.exists() else {}
    new_files = [file for file in files if str(file) not in known]
    with tempfile.TemporaryDirectory() as scratch:
        converted = comparison.convert(new_files, Path(scratch))
    for file in new_files:
        known[str(file)] = converted.get(file, "")
    if record:
        record.write_text(json.dumps(known))
    return {file: known[str(file)] for file in files}


def row(comparison: Comparison, scores: Sequence[Score]) -> str:
    """Sum up a comparison as a row of a Markdown table."""
    words = [1 - each.missing_words.total() / each.words.total() for each in scores]
    numbers = [1 - each.missing_numbers.total() / each.numbers.total() for each in scores if each.numbers]
    cells = [
        comparison.format,
        comparison.converter,
        str(len(scores)),
        f"{mean(each.share for each in scores):.1%}",
        f"{mean(words):.1%}",
        f"{mean(numbers):.1%}" if numbers else "",
        str(sum(each.share < AIM for each in scores)),
        str(sum(bool(each.refusal) for each in scores)),
    ]
    return f"| {' | '.join(cells)} |"


def print_missing(scores: Sequence[Score]) -> None:
    """Show what each file that is under the aim lacks most."""
    for each in sorted(scores, key=lambda each: each.share):
        if each.share < AIM:
            commonest = (each.missing_words + each.missing_numbers).most_common(12)
            lacking = each.refusal or " ".join(f"{word}×{count}" for word, count in commonest)
            print(f"    {each.share:.1%} of {each.words.total() + each.numbers.total()}  {each.file}: {lacking}")


def main(arguments: argparse.Namespace) -> None:
    files = files_by_format(arguments.folders)
    if arguments.cache:
        arguments.cache.mkdir(parents=True, exist_ok=True)
    print("| Format | Against | Files | Share | Of words | Of numbers | Files under 98% | Refused |")
    print("|---|---|---|---|---|---|---|---|")
    for comparison in COMPARISONS:
        if arguments.only and comparison.format not in arguments.only.split(","):
            continue
        scores = []
        for file, text in their_texts(comparison, files[comparison.format], arguments.cache).items():
            if counted(_WORD, text).total() >= FEWEST_WORDS:
                scores.append(score(file, text))
        if scores:
            print(row(comparison, scores), flush=True)
        elif files[comparison.format]:
            print(f"| {comparison.format} | {comparison.converter} | It read none of the files. |")
        if arguments.missing:
            print_missing(scores)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--only", help="the formats to measure, with commas between them")
    parser.add_argument("--missing", action="store_true", help="show what the files that are under 98%% lack")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the converters' texts for the next run")
    main(parser.parse_args())
