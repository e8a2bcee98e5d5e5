"""The benchmark that replays a repository's history, on a history whose outcome is known."""

import runpy
from pathlib import Path

import pytest

BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "evidence_history.py"
FIRST = """
def kept(a): return a
def edited(a): return a + 1
def moved(a): return a * 2
def renamed(a): return renamed(a - 1)
def gone(): print("Goodbye")
"""
SECOND = """
def kept(a):
    "Give it back."
    return (a)
def edited(a): return a + 2
def renamed_again(a): return renamed_again(a - 1)
"""


@pytest.mark.sqlite
def test_each_fate_is_judged_over_one_step_and_over_two(git, write, capsys):
    git("init", "repo")
    for files in ({"a.py": FIRST}, {"a.py": SECOND, "b.py": "def moved(a): return a * 2\n"}, {"c.py": "x = 1\n"}):
        write(files, "repo")
        git("-C", "repo", "add", ".")
        git("-C", "repo", "commit", "-m", "Change")

    runpy.run_path(str(BENCHMARK))["main"](Path("repo"), spans=[1, 2], last=0, listing=True)

    lines = [line.strip() for line in capsys.readouterr().out.splitlines()]
    assert lines[1] == "Span 1: 9 citations judged, 0 refused"
    assert lines[lines.index("Span 2: 5 citations judged, 0 refused") + 1 :] == [
        "changed functions marked: 3 of 3 (100.00%)",
        "marks on the same code: 0 of 3 (0.00%)",
        "moves followed: 1 of 1 (100.00%)",
        "renames followed: 1 of 1 (100.00%)",
        "edited, shown changed: 1",
        "gone, shown removed: 1",
        "moved, shown fresh: 1",
        "renamed, shown renamed: 1",
        "same, shown fresh: 1",
    ]
