"""Measure how often a function's name, or an error string, finds its file first in a folder of Python.

python benchmarks/code_lookup.py FOLDER [--store FILE] [--queries 300]

The right answers come from Python's own parser: functions that are defined once, and strings of four words or more
that a `raise` statement has and no other file does.
"""

import argparse
import ast
import random
import tempfile
from collections import defaultdict
from pathlib import Path

from lorewell import Lorewell


def unique_function_names(trees: dict[str, ast.AST]) -> dict[str, str]:
    """Map the name of each function that is defined only once to the path of its file."""
    paths_by_name = defaultdict(list)
    for path, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                paths_by_name[node.name].append(path)
    return {name: paths[0] for name, paths in paths_by_name.items() if len(paths) == 1}


def unique_error_strings(trees: dict[str, ast.AST]) -> dict[str, str]:
    """Map each raised string of four words or more, if only one file has it, to the path of that file."""
    raised = {}
    for path, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Raise):
                raised.update(dict.fromkeys(strings(node), path))

    strings_of_files = ["\n".join(strings(tree)) for tree in trees.values()]
    unique = {}
    for text, path in raised.items():
        holders = [literals for literals in strings_of_files if text in literals]
        if len(text.split()) >= 4 and len(holders) == 1:
            unique[text] = path
    return unique


def strings(tree: ast.AST) -> list[str]:
    """List the string literals below a node, with single spaces between their words."""
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.append(" ".join(node.value.split()))
    return found


def misses(kb: Lorewell, folder: Path, queries: int) -> dict[str, list[str]]:
    """Ask a seeded sample of each kind of query, and list those that did not find their file first."""
    trees = {}
    for file in sorted(folder.rglob("*.py")):
        trees[file.relative_to(folder).as_posix()] = ast.parse(file.read_bytes())
    errors = unique_error_strings(trees)
    answers_by_kind = {
        "function names": unique_function_names(trees),
        "quoted errors": {f'"{text}"': path for text, path in errors.items()},
        "unquoted errors": errors,
    }

    missed_by_kind = {}
    for kind, answers in answers_by_kind.items():
        sample = random.Random(1).sample(sorted(answers), min(queries, len(answers)))
        missed = []
        for query in sample:
            hits = kb.find(query, limit=1)["results"]
            if not hits or hits[0]["id"] != (folder.resolve() / answers[query]).as_uri():
                missed.append(query)
        missed_by_kind[f"{len(sample)} {kind}"] = missed
    return missed_by_kind


def main(folder: Path, store: Path | None, queries: int) -> None:
    with tempfile.TemporaryDirectory() as scratch, Lorewell(store or Path(scratch, "code.db")) as kb:
        kb.add(folder)
        kb.wait()
        for label, missed in misses(kb, folder, queries).items():
            print(f"{label}: {len(missed)} missed", *missed[:5], sep="\n    ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--store", type=Path, help="keep the index here, for the next run")
    parser.add_argument("--queries", type=int, default=300)
    main(**vars(parser.parse_args()))
