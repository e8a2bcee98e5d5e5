"""Measure how well stale marks agree with what really changed, over the history of a Python repository.

python benchmarks/evidence_history.py REPOSITORY [--spans 1 20 200] [--last N] [--list]

The commits of the main line that touch Python files are checked out in a scratch clone, oldest first, and each is
indexed. For a span of 20, every function is cited by its name at every 20th commit, and the citations are judged 20
commits later, with no confirmation in between. A span of 1 judges single steps. `--list` prints each disagreement.

The judge is Python's own parser, and shares no code with Lorewell. It compares the two ends of a span:

- A function's code is its syntax tree, with its name, decorators and annotations. Its docstring, those of the
  definitions inside it, and the `u` before a string are left out.
- Definitions with one name in one scope are one function. So overloads, a property with its setter, and the
  definitions in two branches of an `if` are cited once, and have changed if any of them has.
- A nested function is cited as `outer.inner`, and is part of the outer one's code too.
- A function that is still at its address, which is its file and its full name, is the *same* or *edited*.
- Otherwise it has *moved*, if its code is at an address that did not have that code before. That covers a method whose
  class was renamed. It was *renamed* if the same holds apart from its own name, wherever it uses that name.
- Otherwise it has *gone*. That includes one that was both edited and moved or renamed.

Edited, renamed and gone functions should be marked. A mark on one that is the same or has only moved is a false alarm.
Files that Python cannot parse, or that Lorewell does not index, are left out at both ends of a span.
"""

import argparse
import ast
import subprocess
import tempfile
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from lorewell import Lorewell, NotFoundError
from lorewell.results import StaleEvidence

CITATIONS_PER_NOTE = 100

Fate = Literal["same", "moved", "edited", "renamed", "gone"]
Definition = ast.FunctionDef | ast.AsyncFunctionDef


class Code(NamedTuple):
    """The syntax tree of a function, written out."""

    exact: str
    nameless: str
    """With a blank for its own name."""


Functions = dict[str, Code]
"""A file's functions, by their addresses."""
Snapshot = dict[str, Functions | None]
"""The files of one commit, by their paths. One that cannot be judged has None."""


def definitions(node: ast.AST, scope: str = "") -> Iterator[tuple[str, Definition]]:
    """Yield each function below a node, with its full name."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Definition):
            yield scope + child.name, child
        if isinstance(child, Definition | ast.ClassDef):
            yield from definitions(child, f"{scope}{child.name}.")
        elif not isinstance(child, ast.expr):
            yield from definitions(child, scope)


def functions_in(file: Path, path: str) -> Functions | None:
    """Read the functions of a file. Returns None if it is not valid Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(file.read_bytes())
    except (SyntaxError, ValueError):
        return None
    for node in ast.walk(tree):
        if isinstance(node, Definition | ast.ClassDef) and ast.get_docstring(node) is not None:
            del node.body[0]
        if isinstance(node, ast.Constant):
            node.kind = None

    trees_by_name: dict[str, str] = defaultdict(str)
    for name, definition in definitions(tree):
        trees_by_name[name] += ast.dump(definition)

    functions = {}
    for name, exact in trees_by_name.items():
        own_name = name.rpartition(".")[2]
        nameless = exact
        for field in ("name", "id", "attr"):
            nameless = nameless.replace(f"{field}={own_name!r}", f"{field}=''")
        functions[f"{path}::{name}"] = Code(exact=exact, nameless=nameless)
    return functions


class Judge:
    """Says what became of each function between two commits."""

    def __init__(self, before: Snapshot, after: Snapshot) -> None:
        self._before = all_functions(before)
        self._after = all_functions(after)
        self._gained = {address: code for address, code in self._after.items() if self._before.get(address) != code}

    def fate(self, address: str) -> tuple[Fate, list[str]]:
        """Return what became of a function, and the addresses at which it may now be."""
        code = self._before[address]
        if self._after.get(address) == code:
            return "same", [address]
        if address in self._after:
            return "edited", [address]
        copies = [other for other, gained in self._gained.items() if gained.exact == code.exact]
        if copies:
            return "moved", copies
        copies = [other for other, gained in self._gained.items() if gained.nameless == code.nameless]
        if copies:
            return "renamed", copies
        return "gone", []


def all_functions(snapshot: Snapshot) -> Functions:
    """Gather the functions of all files."""
    gathered: Functions = {}
    for functions in snapshot.values():
        gathered.update(functions or {})
    return gathered


@dataclass(frozen=True, kw_only=True)
class Note:
    """An item that cites some functions of one file."""

    id: str
    addresses: list[str]
    """In the order in which `list_evidence` gives them."""


class Trial:
    """The citations of one span, and the tally of how they were judged."""

    def __init__(self, kb: Lorewell, span: int, *, listing: bool) -> None:
        self.span = span
        self._kb = kb
        self._listing = listing
        self._cited: Snapshot = {}
        self._notes: dict[str, list[Note]] = {}
        self._outcomes: Counter[tuple[Fate, str]] = Counter()
        self._followed: Counter[Fate] = Counter()
        self._refused = 0

    def judge(self, snapshot: Snapshot, commit: str) -> None:
        """Compare the state of each citation with what became of its function."""
        judge = Judge(self._cited, snapshot)
        for path, notes in self._notes.items():
            if path in snapshot and snapshot[path] is None:
                continue
            for note in notes:
                reports = self._kb.call("list_evidence", id=note.id)["results"]
                for address, report in zip(note.addresses, reports, strict=True):
                    self._count(judge, address, report, commit)

    def _count(self, judge: Judge, address: str, report: StaleEvidence, commit: str) -> None:
        """Enter one citation in the tally."""
        fate, addresses = judge.fate(address)
        state = report["state"]
        self._outcomes[fate, state] += 1
        followed = state != "removed" and report["evidence"] in addresses
        if followed:
            self._followed[fate] += 1

        expected = {"same": "fresh", "moved": "fresh", "edited": "changed", "renamed": "renamed", "gone": "removed"}
        agrees = state == expected[fate] and (followed or fate == "gone")
        if self._listing and not agrees:
            print(f"span {self.span} to {commit[:8]}: {fate}, shown {state}: {address} -> {report['evidence']}")

    def cite(self, snapshot: Snapshot, touched: set[str]) -> None:
        """Cite every function as it is now. The notes on files that the span has not `touched` do so already."""
        for path in sorted(touched):
            for note in self._notes.pop(path, []):
                self._kb.call("delete", id=note.id)
            addresses = list(snapshot.get(path) or {})
            notes = []
            for start in range(0, len(addresses), CITATIONS_PER_NOTE):
                id = f"span-{self.span}/{path}/{start}"
                notes.append(self._note(id, addresses[start : start + CITATIONS_PER_NOTE]))
            self._notes[path] = notes
        self._cited = dict(snapshot)

    def _note(self, id: str, addresses: list[str]) -> Note:
        """Write a note that cites some functions, leaving out and counting those that Lorewell cannot find."""
        try:
            self._kb.put("It holds.", id=id, evidence=addresses)
        except NotFoundError:
            addresses = [address for address in addresses if self._can_cite(id, address)]
            self._kb.put("It holds.", id=id, evidence=addresses)
        listed = [report["evidence"] for report in self._kb.call("list_evidence", id=id)["results"]]
        assert sorted(listed) == sorted(addresses), f"{id} cites {listed}"
        return Note(id=id, addresses=listed)

    def _can_cite(self, id: str, address: str) -> bool:
        """Try to cite one function, and count it if that is refused."""
        try:
            self._kb.put("It holds.", id=id, evidence=[address])
        except NotFoundError:
            self._refused += 1
            if self._listing:
                print(f"span {self.span}: cannot be cited: {address}")
            return False
        return True

    def report(self) -> str:
        """Write out the tally."""
        judged: Counter[Fate] = Counter()
        marked: Counter[Fate] = Counter()
        for (fate, state), count in self._outcomes.items():
            judged[fate] += count
            if state != "fresh":
                marked[fate] += count
        changed = judged["edited"] + judged["renamed"] + judged["gone"]
        false_alarms = marked["same"] + marked["moved"]
        lines = [
            f"Span {self.span}: {judged.total():,} citations judged, {self._refused:,} refused",
            f"  changed functions marked: {share(marked.total() - false_alarms, changed)}",
            f"  marks on the same code: {share(false_alarms, marked.total())}",
            f"  moves followed: {share(self._followed['moved'], judged['moved'])}",
            f"  renames followed: {share(self._followed['renamed'], judged['renamed'])}",
        ]
        for (fate, state), count in sorted(self._outcomes.items()):
            lines.append(f"    {fate}, shown {state}: {count:,}")
        return "\n".join(lines)


def share(part: int, whole: int) -> str:
    """Write a count as a part of another."""
    return f"{part:,} of {whole:,} ({part / max(whole, 1):.2%})"


def git(folder: Path, *arguments: str) -> str:
    """Run git in a folder, and return what it prints."""
    command = ["git", "-C", str(folder), *arguments]
    return subprocess.run(command, input="", check=True, capture_output=True, text=True).stdout


def index(kb: Lorewell, clone: Path) -> set[str]:
    """Index the clone, and return the paths of the files that were skipped."""
    skipped = kb.add(clone)["skipped"]
    if any(Path(each["source"]) == clone for each in skipped):  # so many files went that their removal was held back
        skipped = kb.add(clone, force=True)["skipped"]
    return {Path(each["source"]).relative_to(clone).as_posix() for each in skipped}


def replay(kb: Lorewell, clone: Path, commits: list[str], trials: list[Trial]) -> None:
    """Check out and index each commit, and have each trial judge and cite when its span ends."""
    snapshot: Snapshot = {}
    touched_in_span: dict[Trial, set[str]] = defaultdict(set)
    previous = git(clone, "hash-object", "-t", "tree", "--stdin").strip()  # the empty tree
    for number, commit in enumerate(commits):
        git(clone, "checkout", "--force", "--detach", commit)
        skipped = index(kb, clone)
        touched = git(clone, "diff", "--name-only", "--no-renames", "-z", previous, commit, "--", "*.py").split("\0")
        touched.pop()
        previous = commit
        for path in touched:
            if not (clone / path).is_file():
                snapshot.pop(path, None)
            elif skipped.intersection([path, *map(str, Path(path).parents)]):
                snapshot[path] = None
            else:
                snapshot[path] = functions_in(clone / path, path)

        for trial in trials:
            touched_in_span[trial].update(touched)
            if number % trial.span == 0:
                trial.judge(snapshot, commit)
                trial.cite(snapshot, touched_in_span.pop(trial))


def main(repository: Path, spans: list[int], last: int, listing: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        clone = Path(scratch, "clone").resolve()
        git(Path(scratch), "clone", "--shared", "--no-checkout", str(repository.resolve()), str(clone))
        git(clone, "sparse-checkout", "set", "--no-cone", "*.py")
        commits = git(clone, "rev-list", "--first-parent", "--reverse", "HEAD", "--", "*.py").split()[-last:]
        with Lorewell(Path(scratch, "kb.db"), embedder="none", model="none") as kb:
            trials = [Trial(kb, span, listing=listing) for span in spans]
            replay(kb, clone, commits, trials)
    print(f"{len(commits):,} commits, up to {commits[-1][:8]}")
    for trial in trials:
        print(trial.report())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--spans", type=int, nargs="+", default=[1, 20, 200], help="how long citations stand")
    parser.add_argument("--last", type=int, default=0, help="replay only this many commits")
    parser.add_argument("--list", dest="listing", action="store_true", help="print each disagreement")
    main(**vars(parser.parse_args()))
