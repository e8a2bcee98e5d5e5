"""What `lorewell review` says of unchecked files, and its SARIF."""

import json
from pathlib import Path

import jsonschema
import pytest

SARIF_SCHEMA = (
    Path(__file__).parents[2] / "web/node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json"
)
RULE = """## SHOP-1: No {braces}
- Severity: error
- CWE: 78, 117
- Message: Do not write {0} or table[key](value)
- Suggestion: Use rows[0] or {}.
```check python
pattern: forbidden($$$)
```
"""


def test_unchecked_files_are_listed_and_fail_only_on_request(cli, write):
    write({"a.py": "x = 1", "a.rb": "puts 1"} | {f"{name}.md": "Text" for name in "abcde"}, "src")
    done = cli("review", "src")
    assert done.stdout == (
        "src/a.md, src/b.md, src/c.md and 2 others: unchecked, since each is not code\n"
        "src/a.rb: unchecked, since no rule has a check for ruby\n"
    )
    assert done.stderr == "Reviewed 7 files by machine checks: none refused, 6 unchecked.\n"
    report = json.loads(cli("review", "src/a.py", "src/a.rb", "--json", "--fail-on-unchecked", status=1).stdout)
    assert (report["verdict"], report["approved"], report["unchecked"]) == ("unchecked", False, ["src/a.rb"])
    assert [(file["verdict"], file["score"]) for file in report["files"]] == [("passed", 100), ("unchecked", 0)]
    cli("review", "src/a.py", "--fail-on-unchecked")


def test_only_code_and_what_a_rule_names_can_withhold_approval(cli, kb, write):
    write({"a.py": "x = 1", "README.md": "Text", "logo.png": b"\x89PNG\0", "ci.yml": "a: 1"}, "src")
    files = ["src/a.py", "src/README.md", "src/logo.png", "src/ci.yml"]
    report = json.loads(cli("review", *files, "--json").stdout)
    assert (report["verdict"], report["approved"], report["unchecked"]) == ("unchecked", True, files[1:])
    kb.put("## DOC-1: Be brief\n- Paths: *.md\n", tags={"kind": "standards"})
    assert json.loads(cli("review", *files, "--json").stdout)["approved"] is False


def test_code_that_is_skipped_in_a_folder_is_listed_from_the_working_directory(cli, git, write, monkeypatch):
    write({"web/x.min.js": "eval(a)", "web/logo.ico": b"\0", "api/a.py": "x = 1"}, ".")
    git("init")
    git("add", "web/x.min.js")
    monkeypatch.chdir("api")
    for chosen in ("../web", "--staged"):
        done = cli("review", chosen, "--fail-on-unchecked", status=1)
        assert done.stdout == "../web/x.min.js: unchecked, since it is generated\n"


def test_with_nothing_to_review_nothing_has_passed(cli, git):
    git("init")
    done = cli("review", "--staged", "--json", "--fail-on-unchecked")
    assert json.loads(done.stdout) == {"verdict": "unchecked", "approved": True, "unchecked": [], "files": []}
    assert done.stderr == "There is nothing to review.\n"


def test_a_file_that_does_not_parse_fails(cli, write):
    write({"a.py": "import os\ndef f(:\n"}, "src")
    assert cli("review", "src", status=1).stdout.startswith("src/a.py:2: error SYNTAX The file does not parse")


def test_a_staged_file_that_is_never_read_is_unchecked(cli, git, write):
    write({"logo.png": b"\x89PNG\0", "app.min.js": "eval(a)"}, ".")
    git("init")
    git("add", ".")
    assert json.loads(cli("review", "--staged", "--json").stdout)["unchecked"] == ["app.min.js", "logo.png"]


@pytest.fixture
def sarif(cli, kb, write, monkeypatch):
    """The log of a review that has an error, a syntax error, a file outside the folder and an unchecked one."""
    kb.put(RULE, tags={"kind": "standards"})
    outside = write({"b.py": "def f(:"}, "elsewhere") / "b.py"
    monkeypatch.chdir(write({"a:#é.py": "forbidden(a)", "{x}.md": "Text"}, "src"))
    return json.loads(cli("review", ".", str(outside), "--sarif", status=1).stdout)


def test_sarif_escapes_messages_and_describes_rules_and_unchecked_files(sarif, tmp_path):
    (run,) = sarif["runs"]
    assert run["results"][0]["message"] == {"text": r"Do not write {{0}} or table\[key\](value). Use rows[0] or {{}}."}
    uris = [result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in run["results"]]
    assert uris == ["a%3A%23%C3%A9.py", (tmp_path / "elsewhere/b.py").resolve().as_uri()]
    rule = run["tool"]["driver"]["rules"][0]
    assert (rule["shortDescription"], rule["help"]) == ({"text": "No {{braces}}"}, {"text": "Use rows[0] or {{}}."})
    assert rule["properties"]["tags"] == ["external/cwe/cwe-078", "external/cwe/cwe-117"]
    (notification,) = run["invocations"][0]["toolExecutionNotifications"]
    assert notification["message"] == {"text": "{{x}}.md is unchecked, since it is not code."}


def test_sarif_conforms_to_its_schema(sarif):
    if not SARIF_SCHEMA.exists():
        pytest.skip("SARIF's schema is absent. Install Node 20.19 or later, and run scripts/web.")
    validator = jsonschema.Draft202012Validator(json.loads(SARIF_SCHEMA.read_text("utf-8-sig")))
    assert [error.message for error in validator.iter_errors(sarif)] == []
    sarif["runs"][0]["results"][0]["level"] = "info"
    assert not validator.is_valid(sarif)
