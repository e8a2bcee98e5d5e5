import json
import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import typer

from lorewell.cli import app

DOCS = Path(__file__).parents[2] / "docs"


def test_a_question_about_the_docs_is_answered_with_its_lines(cli, real_embedder):
    done = cli("ask", "--add", DOCS / "i*.md", "How do I index a folder?", embedder=real_embedder)
    answer, sources = done.stdout.rsplit("\nSources\n", 1)
    assert "lorewell add" in answer
    path, lines = sources.split()[1].split(":")
    first, last = map(int, lines.split("-"))
    assert Path(path).name == "indexing.md"
    assert "lorewell add" in "\n".join(Path(path).read_text("utf-8").split("\n")[first - 1 : last])


def test_a_note_from_saving_to_deleting(cli):
    assert cli("put", "Rate limit is 100", "--id", "rate", "-t", "topic=api", "-t", "a,b").stdout == "rate\n"
    cli("append", "rate", "-", input="per minute, señor".encode("utf-16"))
    assert cli("tag", "rate", "topic=http", "--add").stdout == "topic=api, http\n"
    shown = cli("get", "rate", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0").stdout
    assert "kind=note, topic=api, topic=http, tag=a, tag=b\n" in shown
    assert "\n\nRate limit is 100\nper minute, señor\n\nVersions\n  @V{1}" in shown
    assert cli("versions", "rate").stdout.endswith("UTC  Rate limit is 100\n")
    assert cli("find", "rate", "limit").stdout.endswith("\n    Rate limit is 100 per minute, señor\n")
    assert json.loads(cli("list", "-t", "topic=http", "--json").stdout)["count"] == 1
    assert json.loads(cli("call", "kb_search", '{"query": "rate"}').stdout)["results"][0]["id"] == "rate"
    assert json.loads(cli("status", "--json").stdout)["by_kind"] == {"note": 1}
    assert cli("delete", "rate").stdout == "Deleted rate\n"
    assert "is empty" in cli("list").stderr


def test_files_are_shown_and_named_by_path(cli, write):
    write({"my plan.md": "# Plan\n\nDig the pond.\n", ".env": "A=1"})
    done = cli("--store", "other.db", "add", "notes")
    assert (done.stdout, done.stderr) == ("1 added, 1 skipped\n", "Skipped notes/.env: it looks like a secret.\n")
    assert cli("find", "pond", "--store", "other.db").stdout.startswith("notes/my plan.md:1-3  Plan  0.")
    assert json.loads(cli("get", "notes/my plan.md", "--json", store="other.db").stdout)["title"] == "Plan"
    assert cli("add", "notes/.env", status=1).stdout == "1 skipped\n"


def test_no_wait_leaves_jobs_for_a_worker(cli, write, embeddings):
    write({"a.md": "apricot"})
    cli("add", "notes", "--no-wait", **embeddings.settings())
    assert "queued   embed" in cli("jobs").stdout
    assert "worker --once" in cli("find", "apricot", **embeddings.settings()).stderr
    assert cli("worker", "--once", **embeddings.settings()).stdout.endswith("done, 0 failed, 0 waiting\n")
    assert cli("find", "apricot", **embeddings.settings()).stderr == ""


def in_terminal(*arguments):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "lorewell", *arguments]
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=env), os.fdopen(ours, "rb", 0) as screen:
        os.close(theirs)
        output = b""
        with suppress(OSError):  # how Linux ends a terminal's output
            while chunk := screen.read(4096):
                output += chunk
    return output.decode()


def test_a_terminal_gets_a_bar_and_colour_but_no_stored_escapes(cli, write):
    write({"a.md": "# [bold]Title[/bold]\n\npond \x1b]0;owned\x07 text that goes on for a while"})
    assert "Reading files" in in_terminal("add", "notes")
    shown = in_terminal("find", "pond")
    assert ("\x1b[36m" in shown, "[bold]Title[/bold]" in shown, "\x1b]0" in shown) == (True, True, False)
    assert "\x1b" not in cli("find", "pond").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["find", ""], 2, "expected some text"),
        (["find"], 2, "nothing to go on"),
        (["find", "x", "--limt", "3"], 2, "No such option: --limt"),
        (["find", "x", "--since", "tuesday"], 2, "such as P7D"),
        (["find", "x" * 10_001], 2, "max_query_chars"),
        (["list", "-n", "1001"], 2, "max_results"),
        (["ask", "--add", "notes", " "], 2, "expected some text"),
        (["add", "notes", "absent"], 1, "no file or folder at 'absent'"),
        (["put", "-"], 2, "nothing to save"),
        (["call", "find", "{query}"], 2, "not JSON"),
        (["call", "find", '{"qery": "x"}'], 2, "Did you mean 'query'?"),
        (["find", "x", "--store", "notes/a.md"], 1, "not a Lorewell store"),
        (["fnd"], 2, "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(cli, write, arguments, status, message):
    write({"a.md": "text"})
    done = cli(*arguments, status=status)
    assert (done.stdout, done.stderr.count("\n"), done.stderr[:7]) == ("", 1, "error: ")
    assert message in done.stderr
    assert (Path("store").exists(), Path("notes/a.md").read_text()) == (False, "text")


def imported(cli, *arguments, **settings):
    lines = cli(*arguments, PYTHONPROFILEIMPORTTIME=1, **settings).stderr.splitlines()
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}


def test_help_and_search_import_only_what_they_need(cli, hybrid, real_embedder):
    never = {"pydantic_ai", "huggingface_hub", "httpx2", "rich", "ast_grep_py", "markdown_it", "yaml", "psycopg"}
    for_help = imported(cli, "--help")
    assert ("typer" in for_help, for_help & (never | {"sqlalchemy", "numpy", "pydantic", "onnxruntime"})) == (
        True,
        set(),
    )
    hybrid.put("apricot")
    for_find = imported(cli, "find", "apricot", embedder=real_embedder)
    assert ("onnxruntime" in for_find, for_find & never) == (True, set())


def commands(group):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from ((f"{name} {inner}", each) for inner, each in commands(command))
        else:
            yield name, command


def test_every_command_has_help_docs_and_a_store_option():
    manual = (DOCS / "cli.md").read_text("utf-8")
    for name, command in commands(typer.main.get_command(app)):
        assert command.help, name
        assert f"`lorewell {name.split()[0]}" in manual
        assert all(option.help or option.hidden for option in command.params), name
        assert "store" in [option.name for option in command.params], name
