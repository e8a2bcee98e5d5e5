"""Count what the starter rules find in well-kept repositories, where nearly every finding is a false alarm.

    python benchmarks/review_repositories.py [--list] FOLDER ...

Each folder is a repository. Its source is counted apart from its tests and examples, and ruff's security rules are run
on the same Python files. Generated and vendored files are left out.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lorewell import Lorewell
from lorewell.index.roles import role_of_file
from lorewell.text.languages import code_type, language_of

LANGUAGES = ("python", "typescript", "tsx", "javascript", "go", "java", "rust")
PARTS = {"source": ("main", "declaration"), "tests": ("test", "example")}


def files_of(repository: Path, roles: tuple[str, ...]) -> Iterator[Path]:
    for file in sorted(repository.rglob("*")):
        content_type = code_type(file.name) or ""
        if not file.is_file() or language_of(content_type) not in LANGUAGES:
            continue
        if role_of_file(file.relative_to(repository).as_posix(), content_type) in roles:
            yield file


def count_findings(kb: Lorewell, repository: Path, files: list[Path], show: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for file in files:
        code = file.read_text("utf-8", errors="replace")
        if not code.strip():
            continue
        path = file.relative_to(repository).as_posix()
        review = kb.call("review_code", code=code, file_path=path, change_type="add")
        lines = code.split("\n")
        counts["lines"] += code.count("\n")
        counts["unchecked"] += review.get("verdict") == "unchecked"
        for comment in review["comments"]:
            counts[comment["severity"]] += 1
            if show and comment["severity"] != "info":
                source = lines[(comment["line"] or 1) - 1].strip()
                print(f"  {path}:{comment['line']} {comment['severity']} {comment['rule']} {comment['message']}")
                print(f"      {source[:160]}")
    return counts


def count_with_ruff(files: list[Path]) -> int | None:
    """Count the findings of ruff's security rules, less that against `assert`. Returns None if there is no Python."""
    python = [str(file) for file in files if file.suffix == ".py"]
    if not python:
        return None
    options = ["--isolated", "--no-cache", "--select", "S", "--ignore", "S101", "--output-format", "json"]
    run = subprocess.run([sys.executable, "-m", "ruff", "check", *options, *python], capture_output=True)
    return len(json.loads(run.stdout))


def print_row(label: str, counts: Counter[str], by_ruff: int | None = None) -> None:
    thousands = counts["lines"] / 1000
    row = f"{label:24} {counts['lines']:8,} lines: {counts['error']} errors, {counts['warning']} warnings"
    row += f" ({counts['warning'] / thousands:.2f} per thousand), {counts['unchecked']} files unchecked"
    if by_ruff is not None:
        row += f"; ruff {by_ruff} ({by_ruff / thousands:.2f})"
    print(row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--list", action="store_true", help="print each error and warning")
    arguments = parser.parse_args()

    with (
        tempfile.TemporaryDirectory() as scratch,
        Lorewell(Path(scratch, "kb.db"), embedder="none", model="none") as kb,
    ):
        for part, roles in PARTS.items():
            total: Counter[str] = Counter()
            for repository in arguments.repositories:
                files = list(files_of(repository, roles))
                counts = count_findings(kb, repository, files, arguments.list)
                total.update(counts)
                if counts["lines"]:
                    print_row(f"{repository.name}, {part}", counts, count_with_ruff(files))
            if total["lines"]:
                print_row(f"All {part}", total)


if __name__ == "__main__":
    main()
