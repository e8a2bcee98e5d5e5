"""Time `add` and its jobs for many small notes, with no embedder, beside another checkout of Lorewell.

python benchmarks/small_notes.py OTHER_CHECKOUT [--notes 10000] [--plain | --folder VAULT] [--runs 1]

The notes are like a vault's: in folders, some plain, and some with front matter, tags, headings and wiki-links. Their
sentences come from Python's own help topics. With --plain, each is one line. Each run is a new process with a new
store, and the two checkouts take turns. Starting Python and importing `lorewell` are not counted.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from pydoc_data.topics import topics
from statistics import median

_THIS_CHECKOUT = Path(__file__).resolve().parent.parent
_FOLDERS = ("Inbox", "Daily", "Projects/Harbour", "Projects/Garden", "People", "Reference/Python", "Reference/Books")
_TAGS = ("idea", "todo", "meeting", "reading", "python", "project/harbour", "project/garden", "question")
_SENTENCE = re.compile(r"[A-Z][a-z]* [a-z ,]{30,140}\.")
_SHARE_PLAIN = 0.4
_SHARE_OF_OTHERS_WITH_FRONT_MATTER = 0.6
_SHARE_OF_LINKS_TO_NOTHING = 0.1
_ONE_COPY_IN = 200


@dataclass(frozen=True, kw_only=True)
class Cost:
    """What adding a folder and running its jobs took, in seconds."""

    files: int
    cpu: float
    cpu_to_add: float
    """The part of `cpu` before the jobs."""
    wall: float


class NoteMaker:
    """Makes up the same `count` notes every time."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._random = random.Random(0)
        all_text = " ".join(" ".join(topics.values()).split())
        self._sentences = sorted(set(_SENTENCE.findall(all_text)))

    def fill(self, folder: Path, *, plain: bool) -> None:
        """Write the notes into a folder. Unless they are `plain`, a few are copies of the one before."""
        text = ""
        for number in range(self._count):
            if plain:
                text = f"{self._prose(1)} ({number})\n"
            elif number % _ONE_COPY_IN != 1:
                text = self._note(number)
            path = folder / _FOLDERS[number % len(_FOLDERS)] / f"Note {number}.md"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")

    def _note(self, number: int) -> str:
        """Make a paragraph, or else a note with headings, up to three links, and perhaps front matter and a hashtag."""
        if self._random.random() < _SHARE_PLAIN:
            return self._prose(self._random.randint(2, 4)) + "\n"
        blocks = []
        if self._random.random() < _SHARE_OF_OTHERS_WITH_FRONT_MATTER:
            blocks.append(self._front_matter())
        blocks.append(f"# Note {number}")
        blocks.append(self._prose(self._random.randint(1, 4)))
        if self._random.choice([True, False]):
            blocks.append(f"{self._prose(1)} #{self._random.choice(_TAGS)}")
        links = [f"- {self._link()}" for _ in range(self._random.randint(0, 3))]
        if links:
            blocks.append("## Related")
            blocks.append("\n".join(links))
        return "\n\n".join(blocks) + "\n"

    def _front_matter(self) -> str:
        tags = ", ".join(self._random.sample(_TAGS, 2))
        status = self._random.choice(["draft", "done"])
        day = self._random.randint(1, 28)
        return f"---\ntags: [{tags}]\nstatus: {status}\ncreated: 2025-03-{day:02}\n---"

    def _link(self) -> str:
        number = self._random.randrange(self._count)
        if self._random.random() < _SHARE_OF_LINKS_TO_NOTHING:
            return f"[[Unwritten {number // 10}]]"
        return f"[[Note {number}]]"

    def _prose(self, sentences: int) -> str:
        return " ".join(self._random.sample(self._sentences, sentences))


def measure(folder: Path) -> Cost:
    """Add a folder to a new store and run its jobs, in this process."""
    from lorewell import Lorewell

    with tempfile.TemporaryDirectory() as scratch:
        wall_start = time.perf_counter()
        cpu_start = time.process_time()
        with Lorewell(Path(scratch, "kb.db"), embedder="none", model="none", ocr="none") as kb:
            files = kb.add(folder)["added"]
            cpu_to_add = time.process_time() - cpu_start
            outcome = kb.wait()
        cpu = time.process_time() - cpu_start
        wall = time.perf_counter() - wall_start
    if outcome["done"] != files:
        raise SystemExit(f"after-write ran for {outcome['done']} of {files} files: {outcome['warnings']}")
    return Cost(files=files, cpu=cpu, cpu_to_add=cpu_to_add, wall=wall)


def measure_with(checkout: Path, folder: Path) -> Cost:
    """Run `measure` in a new process that imports Lorewell from a checkout."""
    program = "import sys, small_notes; small_notes.print_cost(sys.argv[1])"
    search_path = os.pathsep.join([str(checkout / "src"), str(_THIS_CHECKOUT / "benchmarks")])
    environment = os.environ | {"PYTHONPATH": search_path}
    output = subprocess.check_output([sys.executable, "-c", program, str(folder)], env=environment)
    return Cost(**json.loads(output))


def print_cost(folder: str) -> None:
    """Measure a folder, and print the result for the process that started this one."""
    print(json.dumps(asdict(measure(Path(folder)))))


def describe(name: str, cost: Cost) -> str:
    """Put one run on one line."""
    each = 1000 * cost.cpu / cost.files
    return (
        f"{name}: {cost.files:,} files, CPU {cost.cpu:.2f} s ({each:.2f} ms each; "
        f"add {cost.cpu_to_add:.2f} s, jobs {cost.cpu - cost.cpu_to_add:.2f} s), wall {cost.wall:.2f} s"
    )


def compare(other_checkout: Path, folder: Path, runs: int) -> None:
    """Measure a folder with both checkouts in turn, and print the medians of the ratios."""
    cpu_ratios = []
    wall_ratios = []
    for _ in range(runs):
        other = measure_with(other_checkout, folder)
        print(describe("other", other), flush=True)
        this = measure_with(_THIS_CHECKOUT, folder)
        print(describe("this ", this), flush=True)
        cpu_ratios.append(other.cpu / this.cpu)
        wall_ratios.append(other.wall / this.wall)
    print(f"this checkout is {median(cpu_ratios):.2f} times as fast by CPU, and {median(wall_ratios):.2f} by the clock")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other_checkout", type=Path, help="the top folder of the Lorewell to compare with")
    parser.add_argument("--notes", type=int, default=10_000)
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--plain", action="store_true", help="make each note one line")
    kinds.add_argument("--folder", type=Path, help="add this folder, and make no notes")
    parser.add_argument("--runs", type=int, default=1)
    arguments = parser.parse_args()
    other_checkout = arguments.other_checkout.resolve()
    if not (other_checkout / "src" / "lorewell").is_dir():
        parser.error(f"{other_checkout} has no src/lorewell")

    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.folder
        if folder is None:
            folder = Path(scratch, "notes")
            NoteMaker(arguments.notes).fill(folder, plain=arguments.plain)
        compare(other_checkout, folder.resolve(), arguments.runs)


if __name__ == "__main__":
    main()
