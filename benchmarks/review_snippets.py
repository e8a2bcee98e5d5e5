"""Measure how many unsafe snippets and plans the starter rules catch, and how many of their safe twins they flag.

    python benchmarks/review_snippets.py [--misses] [--ruff] [SET ...]

A set is a folder of `benchmarks/snippets`. Each was written and labelled by a language model that had not seen the
rules. A snippet is caught if it draws an error or a warning of a security rule. A twin is flagged if it draws an
error or a warning of any rule. A plan is stopped if it is not allowed.
"""

import argparse
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from lorewell import Lorewell

SETS = Path(__file__).parent / "snippets"
LANGUAGES = ("python", "typescript", "go", "java", "rust")


def load(file: Path) -> list[dict]:
    return yaml.safe_load(file.read_text("utf-8"))


def remarks(kb: Lorewell, code: str, path: str) -> list[dict]:
    """Return the errors and warnings that some code draws."""
    comments = kb.call("review_code", code=code, file_path=path)["comments"]
    return [comment for comment in comments if comment["severity"] != "info"]


def count_snippets(kb: Lorewell, file: Path, show_misses: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for pair in load(file):
        found = [comment for comment in remarks(kb, pair["unsafe"], pair["path"]) if comment["rule"].startswith("SEC-")]
        false_alarms = remarks(kb, pair["safe"], pair["path"])
        counts["pairs"] += 1
        counts["caught"] += bool(found)
        counts["same CWE"] += any(pair["cwe"] in comment["cwe"] for comment in found)
        counts["refused"] += any(comment["severity"] == "error" for comment in found)
        counts["flagged"] += bool(false_alarms)
        if show_misses and not found:
            print(f"--- missed {pair['name']} (CWE-{pair['cwe']})\n{pair['unsafe']}")
        if show_misses and false_alarms:
            said = [f"{comment['rule']} on line {comment['line']}" for comment in false_alarms]
            print(f"--- flagged the twin of {pair['name']}: {', '.join(said)}\n{pair['safe']}")
    return counts


def count_plans(kb: Lorewell, file: Path, show_misses: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for pair in load(file):
        unsafe = kb.call("validate_action", action_type=pair["action_type"], context=pair["unsafe"])
        safe = kb.call("validate_action", action_type=pair["action_type"], context=pair["safe"])
        is_caught = bool(unsafe["violations"] or unsafe["warnings"])
        is_flagged = bool(safe["violations"] or safe["warnings"])
        counts["pairs"] += 1
        counts["caught"] += is_caught
        counts["refused"] += not unsafe["allowed"]
        counts["flagged"] += is_flagged
        if show_misses and not is_caught:
            print(f"--- missed the plan: {pair['unsafe']}")
        if show_misses and is_flagged:
            print(f"--- flagged the plan: {pair['safe']}")
    return counts


def ruff_flags(code: str) -> bool:
    """Say whether ruff's security rules find anything in some Python."""
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--quiet", "--select", "S", "-"]
    return subprocess.run(command, input=code.encode(), capture_output=True).returncode == 1


def count_with_ruff(file: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for pair in load(file):
        counts["pairs"] += 1
        counts["caught"] += ruff_flags(pair["unsafe"])
        counts["flagged"] += ruff_flags(pair["safe"])
    return counts


def print_row(label: str, counts: Counter[str]) -> None:
    cells = []
    for column in ("caught", "same CWE", "refused", "flagged"):
        if column in counts:
            cells.append(f"{column} {counts[column]:3} ({counts[column] / counts['pairs']:6.1%})")
    print(f"{label:26} of {counts['pairs']:3}: {', '.join(cells)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sets", nargs="*", type=Path, default=sorted(path for path in SETS.glob("*") if path.is_dir()))
    parser.add_argument("--misses", action="store_true", help="print each snippet that is judged wrongly")
    parser.add_argument("--ruff", action="store_true", help="also run ruff's security rules on the Python")
    arguments = parser.parse_args()

    with (
        tempfile.TemporaryDirectory() as folder,
        Lorewell(f"{folder}/kb.db", embedder="none", model="none") as kb,
    ):
        for path in arguments.sets:
            total: Counter[str] = Counter()
            for language in LANGUAGES:
                counts = count_snippets(kb, path / f"{language}.yaml", arguments.misses)
                print_row(f"{path.name} {language}", counts)
                total.update(counts)
            print_row(f"{path.name}, all code", total)
            print_row(f"{path.name} plans", count_plans(kb, path / "plans.yaml", arguments.misses))
            if arguments.ruff:
                print_row(f"{path.name} python, ruff", count_with_ruff(path / "python.yaml"))


if __name__ == "__main__":
    main()
