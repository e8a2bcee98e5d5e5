"""Ruff in a review, and through it, what holds for every linter: which text and which lines are judged."""

import pytest

from tests.standards.linters.reading import by_path, linted, snapshot, statuses

CONFIG = '[lint]\nselect = ["F", "E501", "S307", "B006"]\n'
LONG_FILE = "import os\n" + "".join(f"value_{number} = {number}\n" for number in range(40))


@pytest.fixture(autouse=True)
def ruff(installed, project):
    project({"ruff.toml": CONFIG})
    return installed("ruff")


def test_findings_name_the_linter_and_are_as_grave_as_their_rule(review):
    reply = review("new.py", f"import os\nprint(missing)\nwords = {'so long ' * 12!r}\n")
    assert linted(reply) == [(1, "ruff:F401", "warning"), (2, "ruff:F821", "error"), (3, "ruff:E501", "info")]
    assert reply["linters"] == [{"name": "ruff", "path": "new.py", "status": "checked", "reason": ""}]
    assert (reply["verdict"], reply["score"]) == ("failed", 62)


def test_only_changed_lines_count(review):
    reply = review("a.py", "import sys\nimport os\n", previous="import os\n")
    assert linted(reply) == [(1, "ruff:F401", "warning")]


def test_the_staged_text_is_judged_and_not_the_disk(project, git, cli):
    project({"a.py": "import os\n", "b.py": "size = 1\n"})
    git("add", ".")
    git("commit", "-m", "Start")
    project({"a.py": "import os\nprint(missing)\n", "b.py": "size = 2\n"})
    git("add", ".")
    project({"a.py": "import os\n", "b.py": "size = missing\n"})
    reviews = by_path(cli("review", "--staged", "--json", status=1, linters="auto"))
    assert linted(reviews["a.py"]) == [(2, "ruff:F821", "error")]
    assert (linted(reviews["b.py"]), statuses(reviews["b.py"])) == ([], {"ruff": "checked"})


@pytest.mark.parametrize("saved", ["import os\nimport re\n", "import os\nimport sys\nimport re\n"])
def test_a_diff_is_judged_in_its_file_whether_or_not_it_is_applied(project, review, saved):
    project({"a.py": saved})
    diff = "--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,3 @@\n import os\n+import sys\n import re\n"
    assert linted(review("a.py", diff)) == [(2, "ruff:F401", "warning")]


def test_a_diff_that_does_not_fit_the_file_is_not_linted(project, review):
    project({"a.py": "size = 1\n"})
    reply = review("a.py", "--- a/a.py\n+++ b/a.py\n@@ -1,1 +1,2 @@\n import os\n+import sys\n")
    assert statuses(reply) == {"ruff": "not_run"}
    assert "No linter ran: the diff does not fit the file on disk. Give the whole file." in reply["notices"]


def test_part_of_a_file_is_judged_in_its_place(project, review):
    project({"a.py": LONG_FILE + "print(value_1)\nprint(missing)\n"})
    assert linted(review("a.py", "print(value_1)\nprint(missing)")) == [(2, "ruff:F821", "error")]
    replaced = review("a.py", "print(value_2, absent)\n", previous="value_30 = 30\n")
    assert [comment["message"] for comment in replaced["comments"]] == ["Undefined name `absent`."]


def test_a_part_that_is_not_in_the_file_is_not_taken_for_all_of_it(project, review):
    project({"a.py": LONG_FILE})
    reply = review("a.py", "print(value_1)\n")
    assert (statuses(reply), reply["comments"]) == ({"ruff": "not_run"}, [])
    assert any(notice.startswith("No linter ran: the code seems to be a part") for notice in reply["notices"])


def test_one_function_of_a_file_is_judged_in_place_of_its_namesake(project, review):
    project({"a.py": "import os\n\n\ndef here():\n    return os.getcwd()\n\n\ndef size():\n    return 1\n"})
    assert linted(review("a.py", "def here():\n    return os.curdir, missing\n")) == [(2, "ruff:F821", "error")]


def test_a_diff_that_lost_its_blank_lines_is_judged_in_its_file(project, review):
    project({"a.py": "import os\n\n\nprint(os)\n"})
    diff = "--- a/a.py\n+++ b/a.py\n@@\n import os\n print(os)\n+print(missing)\n"
    assert linted(review("a.py", diff)) == [(5, "ruff:F821", "error")]


def test_the_caller_may_say_whether_code_is_the_whole_file(project, connect):
    project({"a.py": LONG_FILE})
    kb = connect(linters="auto")
    whole = kb.call("review_code", code="import sys\n", file_path="a.py", whole_file=True)
    part = kb.call("review_code", code="import sys\n", file_path="new.py", whole_file=False)
    assert (linted(whole), statuses(part)) == ([(1, "ruff:F401", "warning")], {"ruff": "not_run"})


def test_a_weakness_that_lorewell_finds_too_is_reported_once(review):
    reply = review("a.py", "def run(formula, seen=[]):\n    seen.append(eval(formula))\n")
    assert sorted(comment["rule"] for comment in reply["comments"]) == ["CODE-002", "SEC-005"]
    assert statuses(reply) == {"ruff": "checked"}


def test_a_weakness_that_a_comment_allows_does_not_come_back_through_a_linter(review):
    reply = review("a.py", "def run(formula):\n    return eval(formula)  # lorewell: allow SEC-005\n")
    assert (reply["comments"], statuses(reply)) == ([], {"ruff": "checked"})


def test_a_syntax_error_is_reported_once(review):
    reply = review("a.py", "def f(:\n", change_type="add")
    assert (reply["verdict"], len(reply["comments"])) == ("failed", 1)


def test_a_syntax_error_on_an_old_line_leaves_the_change_unlinted(review):
    reply = review("a.py", "def f(:\nimport os\n", previous="def f(:\n")
    assert statuses(reply) == {"ruff": "failed"}


def test_nothing_is_fixed_or_cached_and_odd_names_are_only_names(project, cli):
    names = ["--fix.py", "@list.py", "$(touch made).py", "a b[1].py"]
    top = project({"ruff.toml": "fix = true\nfix-only = true\n" + CONFIG} | dict.fromkeys(names, "import os\n"))
    before = snapshot(top)
    reviews = by_path(cli("review", ".", "--json", linters="ruff"))
    assert [linted(reviews[name]) for name in names] == [[(1, "ruff:F401", "warning")]] * 4
    assert snapshot(top) == before


@pytest.mark.parametrize("code", [None, "import sys\n"])
@pytest.mark.parametrize("path", ["made/a.py", "old.py"])
def test_an_excluded_file_is_said_to_be_ignored(project, review, path, code):
    project({"ruff.toml": 'exclude = ["made"]\n[lint]\nexclude = ["old.py"]\n', path: "import os\n"})
    assert statuses(review(path, code)) == {"ruff": "ignored"}


def test_a_broken_configuration_is_a_failure(project, review):
    project({"ruff.toml": "no-such-key = 1\n"})
    (run,) = review("a.py", "size = 1\n")["linters"]
    assert run["status"] == "failed"
    assert "ruff.toml" in run["reason"]


def test_each_package_of_a_monorepo_has_its_own_configuration_and_program(project, review, ruff, monkeypatch):
    top = project({"api/pyproject.toml": '[tool.ruff.lint]\nselect = ["T201"]\n', "web/pyproject.toml": "[project]\n"})
    (top / "api/.venv/bin").mkdir(parents=True)
    (top / "api/.venv/bin/ruff").symlink_to(ruff)
    monkeypatch.setenv("PATH", str(top / "empty"))
    assert linted(review("api/src/a.py", "import os\nprint(1)\n")) == [(2, "ruff:T201", "warning")]
    assert (
        "ruff did not run: ruff is not installed in the project or on PATH." in review("web/a.py", "a = 1")["notices"]
    )
    (top / "ruff.toml").unlink()
    assert review("web/a.py", "a = 1")["linters"] == []
