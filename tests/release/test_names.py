"""A class's name is used once in the source, so that a search for it finds one thing."""

import ast
from collections import Counter
from pathlib import Path

SOURCE = Path(__file__).parents[2] / "src/lorewell"


def test_no_two_classes_have_one_name():
    names = Counter()
    for file in SOURCE.rglob("*.py"):
        if file.name != "results.py":  # it is generated from the operations' own classes
            names.update(node.name for node in ast.parse(file.read_bytes()).body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []
