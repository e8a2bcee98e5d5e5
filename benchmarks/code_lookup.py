"""How often a function's name, or an error string, finds its file first in a folder of Python.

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


def answers(folder: Path) -> tuple[dict[str, str], dict[str, str]]:
    defined, raised, literals = defaultdict(list), {}, {}
    for file in sorted(folder.rglob("*.py")):
        path, tree = file.relative_to(folder).as_posix(), ast.parse(file.read_bytes())
        literals[path] = "\n".join(strings(tree))
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                defined[node.name].append(path)
            elif isinstance(node, ast.Raise):
                raised |= {text: path for text in strings(node) if len(text.split()) >= 4}
    names = {name: paths[0] for name, paths in defined.items() if len(paths) == 1}
    return names, {text: path for text, path in raised.items() if sum(text in all for all in literals.values()) == 1}


def strings(tree: ast.AST) -> list[str]:
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [" ".join(value.split()) for value in constants if isinstance(value, str)]


def misses(kb: Lorewell, folder: Path, queries: int) -> dict[str, list[str]]:
    """Of a seeded sample of each kind of query, those that did not find their file first."""
    names, errors = answers(folder)
    quoted = {f'"{text}"': path for text, path in errors.items()}
    found = {}
    for label, expected in {"function names": names, "quoted errors": quoted, "unquoted errors": errors}.items():
        chosen = random.Random(1).sample(sorted(expected), min(queries, len(expected)))
        first = {query: [hit["path"] for hit in kb.find(query, limit=1)["results"]] for query in chosen}
        found[f"{len(chosen)} {label}"] = [query for query in chosen if first[query] != [expected[query]]]
    return found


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
