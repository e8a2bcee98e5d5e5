"""ESLint in a review."""

import pytest

from tests.standards.linters.reading import by_path, linted, snapshot, statuses

CONFIG = """
console.log("Loading the rules");
export default [{ ignores: ["made/"] }, { rules: { eqeqeq: "error", "no-var": "warn", "no-debugger": "error" } }];
"""


@pytest.fixture(autouse=True)
def _eslint(installed, project):
    top = project({"web/eslint.config.mjs": CONFIG})
    (top / "web/node_modules/.bin").mkdir(parents=True)
    (top / "web/node_modules/.bin/eslint").symlink_to(installed("eslint"))


def test_files_are_checked_or_said_to_be_ignored_and_the_cache_is_kept(project, cli):
    code = "var same = a == b;\n"
    top = project({"web/-[id].js": code, "web/made/a.js": code, "web/a.ts": code, "web/.eslintcache": "[]"})
    before = snapshot(top)
    reviews = by_path(cli("review", "web", "--json", status=1, linters="auto"))
    assert linted(reviews["web/-[id].js"]) == [(1, "eslint:eqeqeq", "error"), (1, "eslint:no-var", "warning")]
    assert statuses(reviews["web/made/a.js"]) == statuses(reviews["web/a.ts"]) == {"eslint": "ignored"}
    assert snapshot(top) == before


def test_unsaved_code_is_judged_without_repeating_a_starter_rule(project, review):
    project({"web/a.js": "var old = 1;\n"})
    reply = review("web/a.js", "var old = 1;\nvar added = 2;\ndebugger;\n", previous="var old = 1;\n")
    found = sorted((comment["line"], comment["rule"]) for comment in reply["comments"])
    assert found == [(2, "eslint:no-var"), (3, "CODE-003")]


def test_a_configuration_that_throws_is_a_failure(project, review):
    project({"web/eslint.config.mjs": 'import "absent-plugin";\n'})
    (run,) = review("web/a.js", "let a = 1;\n")["linters"]
    assert run["status"] == "failed"
    assert "absent-plugin" in run["reason"]
