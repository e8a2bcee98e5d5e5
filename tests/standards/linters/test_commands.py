"""Commands that print SARIF, and through them, what holds for any linter that goes wrong."""

import json
import sys
from pathlib import Path

import pytest

from tests.standards.linters.reading import FINDS_SUDO, by_path, command, linted, runs_of_command, statuses
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
def _script(project):
    project({"run.sh": "ls\nsudo make\n"})


def printing(status=0, **run):
    """Return the setting for a command that prints one run of SARIF."""
    log = {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "shlint"}}} | run]}
    return command(f"print({json.dumps(log)!r})\nraise SystemExit({status})")


def result_at(uri, line=1, **fields):
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}
    return {"ruleId": "A1", "message": {"text": "Bad"}, "locations": [{"physicalLocation": place}]} | fields


def test_a_file_that_only_a_linter_can_check_is_checked(project, cli):
    project({"-rf; ls é.sh": "sudo ls\n", "Notes.plan": "Tidy up\n"})
    setting = command(FINDS_SUDO, "*.sh, *.plan")
    reviews = by_path(cli("review", ".", "--json", status=1, linters="auto", linter_commands=setting))
    assert linted(reviews["run.sh"]) == [(2, "shlint:no-sudo", "error")]
    assert reviews["-rf; ls é.sh"]["verdict"] == "failed"
    assert (reviews["Notes.plan"]["verdict"], reviews["Notes.plan"]["score"]) == ("passed", 100)
    assert [sorted(names) for names in runs_of_command()] == [["./-rf; ls é.sh", "./Notes.plan", "./run.sh"]]


def test_the_command_line_says_which_linters_ran_and_which_did_not(project, cli):
    project({"run.sh": "ls\n", "a.py": "size = 1\n", "b.py": "size = 2\n"})
    settings = {"linters": "commands", "linter_commands": command(FINDS_SUDO) + "\n*.py: absent-linter"}
    told = cli("review", ".", **settings).stderr
    assert "shlint checked 1 file." in told
    assert told.count("absent-linter is not installed") == 1
    cli("review", "a.py", "--fail-on-unchecked", status=1, **settings)
    cli("review", "run.sh", "--fail-on-unchecked", **settings)


def test_a_real_linters_sarif_is_read(project, installed, review):
    installed("ruff")
    project({"a b.py": "import os\n"})
    ruff = "*.py: ruff check --isolated --no-cache --select F401 --output-format sarif"
    from_disk = review("a b.py", linter_commands=ruff + " {files}")
    from_input = review("a b.py", "\nimport re\n", linter_commands=ruff + " --stdin-filename={stdin_name}")
    assert (linted(from_disk), linted(from_input)) == ([(1, "ruff:F401", "error")], [(2, "ruff:F401", "error")])


def test_unsaved_code_is_checked_only_by_a_command_that_reads_its_input(review):
    from_disk = review("run.sh", "sudo ls\n", linter_commands=command(FINDS_SUDO))
    assert (from_disk["verdict"], statuses(from_disk), runs_of_command()) == ("unchecked", {"shlint": "not_run"}, [])
    from_input = review("run.sh", "sudo ls\n", linter_commands=command(FINDS_SUDO, arguments="{stdin}"))
    assert linted(from_input) == [(1, "shlint:no-sudo", "error")]


def test_levels_messages_and_suppressions_are_read_as_the_standard_has_them(project, review):
    top = project({"other.sh": "ls\n"})
    rule = {
        "id": "B2",
        "defaultConfiguration": {"level": "note"},
        "messageStrings": {"quote": {"text": "Quote ${{{0}}}"}},
        "properties": {"tags": ["external/cwe/cwe-078"]},
    }
    results = [
        result_at((top / "run.sh").as_uri()),
        result_at("run.sh", 2, ruleId="B2", message={"id": "quote", "arguments": ["name"]}),
        result_at("run.sh", ruleId="C3", suppressions=[{"kind": "inSource"}]),
        result_at("run.sh", ruleId="D4", kind="pass"),
        result_at("other.sh", ruleId="E5"),
    ]
    setting = printing(tool={"driver": {"name": "shlint", "rules": [rule]}}, results=results)
    reply = review("run.sh", linter_commands=setting)
    assert linted(reply) == [(1, "shlint:A1", "warning"), (2, "shlint:B2", "info")]
    assert (reply["comments"][1]["message"], reply["comments"][1]["cwe"]) == ("Quote ${name}.", [78])


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        (lambda: command("raise SystemExit('Out of memory')"), "it ended with status 1: Out of memory"),
        (lambda: command(""), "it ended with status 0, and printed nothing"),
        (lambda: command("print('All good')"), "it printed something other than its report: All good"),
        (lambda: command("print('[]')"), "it printed something other than its report: []"),
        (lambda: command("print('{\"runs\": []}')"), "its SARIF has no run"),
        (lambda: printing(), "its SARIF says that the analysis did not finish"),
        (lambda: printing(results=[], invocations=[{"executionSuccessful": False}]), "its SARIF says that the"),
        (lambda: printing(status=2, results=[]), "it ended with status 2"),
        (lambda: printing(results=[result_at("/mounted/run.sh")]), "its SARIF has a result for '/mounted/run.sh'"),
    ],
)
def test_a_linter_that_goes_wrong_is_no_pass(review, setting, reason):
    reply = review("run.sh", linter_commands=setting())
    assert (reply["verdict"], reply["approved"], statuses(reply)) == ("unchecked", False, {"shlint": "failed"})
    assert any(notice.startswith(f"shlint failed: {reason}") for notice in reply["notices"])


def test_the_time_limit_ends_a_linter_and_what_it_started(project, review):
    top = project({"slow": "#!/bin/sh\nsleep 600 &\necho $! > ../child\nwait\n"})
    (top / "slow").chmod(0o755)
    reply = review("run.sh", linter_commands="*.sh: ./slow", linter_timeout=1)
    assert "slow failed: it was stopped after 1 s. Raise the setting linter_timeout." in reply["notices"]
    child = (top.parent / "child").read_text().strip()
    eventually(lambda: not _is_running(child))


def test_a_linter_is_not_given_lorewells_keys(review, monkeypatch):
    monkeypatch.setenv("LOREWELL_MODEL_KEY", "private")
    setting = command("import os\nraise SystemExit(os.getenv('LOREWELL_MODEL_KEY', 'There is no key'))")
    assert review("run.sh", linter_commands=setting)["linters"][0]["reason"].endswith("There is no key")


def _is_running(process_id):
    try:
        return ") Z " not in Path("/proc", process_id, "stat").read_text()
    except OSError:
        return False


def test_a_linter_does_not_make_up_for_code_that_is_too_deep_to_check(project, review):
    project({"a.ts": "total = a" + ".b()" * sys.getrecursionlimit()})
    reply = review("a.ts", linter_commands=command(FINDS_SUDO, "*.ts"))
    assert (statuses(reply), reply["verdict"]) == ({"shlint": "checked"}, "unchecked")
