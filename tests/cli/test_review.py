"""The command `lorewell review`."""

import json
import sys
from pathlib import Path

import pytest
import yaml

BAD = 'import os\n\nos.system("rm " + name)\n'


@pytest.fixture
def repository(git, write):
    write({"old.py": "eval(a)\n\n\nb = 1\n", "gone.py": "eval(c)", "moved.py": BAD + "# moved\n" * 9}, ".")
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")


def comments(done):
    return {
        file["path"]: [(c["rule"], c["line"]) for c in file["comments"]] for file in json.loads(done.stdout)["files"]
    }


def test_files_give_a_status_and_places_that_an_editor_opens(cli, write):
    write({"bad café.py": BAD.encode("utf-16"), "good.py": "x = 1", "notes.md": "os.system('rm ' + x)"}, "src")
    done = cli("review", "src", status=1)
    assert done.stdout.startswith("src/bad café.py:3: error SEC-004 A shell command is built from values\n")
    assert done.stderr == "Reviewed 3 files by machine checks: 1 refused, 1 unchecked.\n"
    assert cli("review", "src/good.py").stdout == ""
    assert "no file at" in cli("review", "absent.py", status=1).stderr
    cli("review", status=2)
    assert not Path("store").exists()


def test_sarif(cli, write):
    write({"my app.py": BAD, "a.ts": "let a: any"}, "src")
    report = json.loads(cli("review", "src", "--sarif", status=1).stdout)
    (run,) = report["runs"]
    assert (report["version"], [rule["id"] for rule in run["tool"]["driver"]["rules"]]) == (
        "2.1.0",
        ["CODE-004", "SEC-004"],
    )
    assert [result["level"] for result in run["results"]] == ["note", "error"]
    place = {"artifactLocation": {"uri": "src/my%20app.py"}, "region": {"startLine": 3}}
    assert run["results"][1]["locations"] == [{"physicalLocation": place}]


@pytest.mark.usefixtures("repository")
def test_staged_reviews_the_changed_lines_as_they_were_staged(cli, git, write, monkeypatch):
    write({"old.py": "eval(a)\n\n\nbreakpoint()\n", "deep/[new].py": BAD}, ".")
    git("rm", "gone.py")
    git("mv", "moved.py", "renamed.py")
    git("add", ".")
    write({"deep/[new].py": "mended = True"}, ".")
    monkeypatch.chdir("deep")
    assert comments(cli("review", "--staged", "--json", status=1)) == {
        "deep/[new].py": [("SEC-004", 3)],
        "gone.py": [],
        "old.py": [("CODE-003", 4)],
        "renamed.py": [],
    }


@pytest.mark.usefixtures("repository")
def test_diff_reviews_what_a_branch_has_changed(cli, git, write):
    git("checkout", "-b", "feature")
    write({"new.py": "eval(b)"}, ".")
    git("add", ".")
    git("commit", "-m", "More")
    assert comments(cli("review", "--diff", "main", "--json")) == {"new.py": [("SEC-005", 1)]}
    assert "Check the repository and the revision" in cli("review", "--diff", "nowhere", status=2).stderr
    cli("review", "--diff=--output=x", status=2)


@pytest.mark.usefixtures("repository")
def test_the_hook_stops_a_bad_commit(git, write):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    script = (
        write({"pre-commit": f'#!/bin/sh\nexec "{sys.executable}" -m {hook["entry"]}\n'}, ".git/hooks") / "pre-commit"
    )
    script.chmod(0o755)
    for code, status in ((BAD, 1), ("x = 1", 0)):
        write({"new.py": code}, ".")
        git("add", "new.py")
        assert git("commit", "-m", "Try", check=False).returncode == status
