"""Which rules a file is held to by its path, and when that path changes."""

import json

import pytest

from tests.standards.forbidding import places, review

RULE = """## NO-1: Never call forbidden
- Severity: error
- In tests: no

```check python
pattern: forbidden($$$)
```
"""
CODE = "def f(a):\n    forbidden(a)\n"
SHELL = 'import os\n\n\ndef view(request):\n    os.system("rm " + name)\n'
FEWER = "Held to fewer rules, since the path is that of a test or an example."
CLEAN = "--- a/ok.py\n+++ b/ok.py\n@@ -1 +1 @@\n-x = 1\n+x = 2\n"


@pytest.fixture
def kb(kb):
    kb.put(RULE, tags={"kind": "standards"})
    return kb


def renaming(old_path, path):
    return f"diff --git a/{old_path} b/{path}\nrename from {old_path}\nrename to {path}\n"


@pytest.mark.parametrize(
    ("path", "verdict"),
    [
        ("/home/me/playground/shop/src/app.py", "failed"),
        ("file:///home/me/shop-test/src/app.py", "failed"),
        ("C:\\demo\\shop\\app.py", "failed"),
        ("../samples/shop/app.py", "failed"),
        ("tests/../src/app.py", "failed"),
        ("/home/me/shop/test_app.py", "passed"),
        ("src/specs/app.py", "passed"),
        ("./docs/server.py", "passed"),
    ],
)
def test_only_a_path_within_the_checkout_eases_the_rules_and_the_reply_says_so(kb, path, verdict):
    reply = review(kb, CODE, path)
    assert (reply["verdict"], FEWER in reply["notices"]) == (verdict, verdict == "passed")


@pytest.mark.parametrize("known_as", ["a repository", "an indexed folder"])
def test_a_full_path_counts_from_the_top_of_its_checkout(kb, write, git, known_as):
    top = write({"src/a.py": CODE, "tests/a.py": CODE}, "demo/shop").resolve()
    if known_as == "a repository":
        git("-C", top, "init")
    else:
        kb.add(top)
    assert [review(kb, CODE, str(top / path))["verdict"] for path in ("src/a.py", "tests/a.py")] == ["failed", "passed"]


def test_the_command_line_counts_from_the_top_of_another_repository(kb, cli, write, git):
    git("-C", write({"src/a.py": CODE, "tests/a.py": CODE}, "demo/shop"), "init")
    done = cli("review", "demo/shop/src", "demo/shop/tests", "--json", status=1)
    assert [file["verdict"] for file in json.loads(done.stdout)["files"]] == ["failed", "passed"]
    assert f"demo/shop/tests/a.py: {FEWER}" in done.stderr


@pytest.mark.parametrize(("old_path", "status"), [("tests/a.py", 1), ("src/a.txt", 1), ("src/b.py", 0)])
def test_a_renamed_file_is_excused_only_by_the_rules_of_its_old_path(cli, write, git, old_path, status):
    write({old_path: SHELL, "src/other.py": "a = 1"}, ".")
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    git("mv", old_path, "src/a.py")
    assert ("SEC-004" in cli("review", "--staged", status=status).stdout) == bool(status)


@pytest.mark.parametrize(
    ("old_path", "unknown", "known"),
    [("tests/a.py", "unchecked", "failed"), ("a.txt", "unchecked", "failed"), ("b.py", "passed", "passed")],
)
def test_a_diff_that_only_renames_a_file_is_judged_if_it_gains_rules(kb, write, git, old_path, unknown, known):
    diff = CLEAN + renaming(old_path, "a.py")
    assert review(kb, diff)["verdict"] == unknown
    git("init")
    write({"a.py": CODE}, ".")
    assert review(kb, diff)["verdict"] == known


def test_the_hunks_of_a_file_that_gains_rules_are_not_all_of_it(kb):
    hunk = "--- a/tests/a.py\n+++ b/a.py\n@@ -5,2 +5,2 @@\n {}\n-x = 1\n+x = 2\n"
    assert review(kb, renaming("tests/a.py", "a.py") + hunk.format("keep(a)"))["verdict"] == "unchecked"
    assert places(review(kb, renaming("tests/a.py", "a.py") + hunk.format("forbidden(a)"))) == [("a.py", 5)]


def test_a_diff_against_a_backup_is_no_rename(kb):
    diff = "--- a.py.orig\n+++ a.py\n@@ -5,2 +5,2 @@\n forbidden(a)\n-x = 1\n+x = 2\n"
    assert review(kb, diff)["verdict"] == "passed"


def test_a_rules_paths_are_from_the_top_wherever_the_caller_is(kb, cli, write, git, monkeypatch):
    kb.put(RULE.replace("NO-1", "NO-2").replace("In tests: no", "Paths: web/**"), tags={"kind": "standards"})
    top = write({"web/db.py": CODE, "docs/a.txt": "Text"}, "shop").resolve()
    git("-C", top, "init")
    assert "NO-2" in cli("review", str(top / "web/db.py"), status=1).stdout
    monkeypatch.chdir(top / "web")
    for path in ("db.py", "web/db.py", "docs/../web/new.py", "../web/db.py"):
        assert "NO-2" in [comment["rule"] for comment in review(kb, CODE, path)["comments"]]
