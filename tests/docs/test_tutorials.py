"""Each tutorial's commands, typed into one shell, print what the page shows.

In a `console` block, `$ ` starts a command and `> ` continues it. The other lines are its output, in which `...` stands
for anything. Scores and times may differ.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
END_OF_OUTPUT = "<end of output>"
SCORE_OR_TIME = re.compile(r"(?<=  )0\.\d\d$|\d{4}-\d\d-\d\d \d\d:\d\d", re.MULTILINE)


@dataclass
class Step:
    command: str
    output: str = ""


def steps_of(page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    blocks = re.findall(r"^```console\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)
    steps = []
    for line in "".join(blocks).splitlines(keepends=True):
        if line.startswith("$ "):
            steps.append(Step(command=line.removeprefix("$ ")))
        elif line.startswith("> "):
            steps[-1].command += line.removeprefix("> ")
        else:
            steps[-1].output += line
    return steps


def matches(shown, printed):
    pieces = SCORE_OR_TIME.sub("", shown).strip().split("...")
    pattern = ".*".join(re.escape(piece) for piece in pieces)
    return re.fullmatch(pattern, SCORE_OR_TIME.sub("", printed).strip(), re.DOTALL)


@pytest.mark.parametrize("page", ["tutorial-notes.md", "tutorial-team.md", "tutorial-review.md"])
def test_a_tutorial_prints_what_it_shows(page, real_embedder, tmp_path):
    steps = steps_of(page)
    script = "".join(f"{step.command}echo '{END_OF_OUTPUT}'\n" for step in steps)
    programs = Path(sys.executable).parent
    variables = {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}", "TMPDIR": str(tmp_path), "TZ": "UTC"}
    variables["LOREWELL_EMBEDDER"] = real_embedder

    shell = subprocess.run(
        ["sh", "-e", "-c", script],
        cwd=ROOT,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )
    assert shell.returncode == 0, shell.stdout
    outputs = shell.stdout.split(END_OF_OUTPUT)[:-1]
    assert len(outputs) > 10
    for step, printed in zip(steps, outputs, strict=True):
        assert matches(step.output, printed), f"$ {step.command}{printed}"
