"""Reviewing diffs, as git prints them and as agents write them."""

import asyncio
import json
import os
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from lorewell.standards.reading.changes import change_of_diff
from lorewell.standards.reading.diffs import read_diff
from tests.standards.forbidding import forbid, places, review

CLEAN = "--- a/ok.py\n+++ b/ok.py\n@@ -1 +1 @@\n-x = 1\n+x = 2\n"
LONG = "def f(a):\n" + "".join(f"    a += {number}\n" for number in range(20)) + "    return a\n"


@pytest.fixture
def kb(kb):
    return forbid(kb)


@pytest.fixture
def printed(git, write):
    """A function that gives what a git command prints of a commit to several files, in a repository elsewhere."""
    before = {
        "crlf.py": "a = 1\r\nb = 2\r\n",
        "gone.py": "def old():\n    forbidden(1)\n",
        "moved.py": LONG,
        "notes.sql": "SELECT 1;\n-- a comment\n",
        "only moved.py": "kept = True\n",
        "sérvice one.go": "package a\n\nfunc f() {\n\ta()\n\tb()\n\tc()\n\td()\n\te()\n\tf()\n\tg()\n\th()\n}",
    }
    after = {
        "crlf.py": "a = 1\r\nforbidden(a)\r\n",
        "logo.png": b"\x89PNG\0",
        "new.rs": "fn f() {\n    forbidden(1);\n}",
        "notes.sql": "SELECT 1;\n++ odd\n",
        "renamed.py": LONG.replace("a += 15", "forbidden(a)"),
        "still moved.py": "kept = True\n",
        "sérvice one.go": before["sérvice one.go"].replace("g()", "forbidden(1)"),
    }
    folder = write(before, "repository")
    git("-C", folder, "init")
    git("-C", folder, "add", ".")
    git("-C", folder, "commit", "-m", "Start")
    for name in before:
        (folder / name).unlink()
    write(after, "repository")
    git("-C", folder, "add", "-A")
    git("-C", folder, "commit", "-m", "Change it\n\n- forbidden(0)\n+ more\n```\nx\n```")

    def printed(*arguments):
        git("-C", folder, *arguments, "--output=../printed")
        return Path("printed").read_bytes().decode()

    return printed


@pytest.mark.parametrize(
    "command",
    ["diff HEAD~", "diff -U0 HEAD~", "diff --no-prefix HEAD~", "show --stat -p", "show --oneline", "format-patch -1"],
)
def test_gits_diff_is_judged_file_by_file(kb, printed, command):
    diff = printed(*command.split())
    expected = [("crlf.py", 2), ("new.rs", 2), ("renamed.py", 17), ("sérvice one.go", 10)]
    reply = review(kb, diff)
    assert places(reply) == places(review(kb, diff, "crlf.py")) == expected
    assert places(kb.call("validate_action", action_type="auth_change", context=diff)) == expected
    assert (reply["verdict"], reply["score"]) == ("failed", 75)
    assert {file["path"]: file["verdict"] for file in reply["files"] if file["verdict"] != "failed"} == {
        "gone.py": "unchecked",
        "logo.png": "unchecked",
        "notes.sql": "unchecked",
    }


def test_each_file_of_a_diff_has_a_record(printed):
    changes = {file.path: change_of_diff(file) for file in read_diff(printed("diff", "HEAD~")).files}
    renamed = changes["renamed.py"]
    assert (renamed.old_path, renamed.is_whole, renamed.added_lines, renamed.removed_lines) == (
        *("moved.py", False, {17}, {17}),
    )
    assert renamed.after.split("\n")[16] == "    forbidden(a)"
    assert (changes["notes.sql"].before, changes["notes.sql"].after) == ("SELECT 1;\n-- a comment", "SELECT 1;\n++ odd")
    assert [(changes[path].kind, changes[path].is_whole) for path in ("new.rs", "gone.py")] == [
        ("add", True),
        ("delete", True),
    ]


def test_one_unread_file_leaves_a_diff_unchecked(kb):
    python = "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-a = 1\n+a = 2\n"
    assert review(kb, python)["verdict"] == "passed"
    reply = review(kb, python + python.replace(".py", ".rb"))
    assert (reply["verdict"], reply["score"]) == ("unchecked", 0)
    assert reply["unchecked_rules"] == review(kb, python)["unchecked_rules"]
    assert "Not checked: a.rb, since no rule has a check for ruby." in reply["notices"]


@pytest.mark.parametrize(
    ("diff", "found"),
    [
        ("@@ -400,9 +400,1 @@\n a = 1\n+forbidden(a)\n", ("", 401)),
        ("@@ ... @@\n a = 1\n+forbidden(a)\n", ("", 2)),
        ("+a = 1\n+forbidden(a)", ("", 2)),
        ("+import os\nforbidden(a)\n+from a import b", ("", 2)),
        ("--- a/a.py\n+++ b/a.py\n+a = 1\n+forbidden(a)", ("a.py", 2)),
        ("--- a.py\t2026-01-01\n+++ a.py\t2026-01-02\n@@ -7,2 +7,3 @@\na = 1\n\n+forbidden(a)\n", ("a.py", 9)),
        ("Here is the change:\n--- a/a.py\n+++ b/a.py\n@@ -400 +400 @@\n-a()\n+forbidden(a)\nThanks", ("a.py", 400)),
        ("So:\n```diff\n--- a/a.go\n+++ b/a.go\n@@ -400 +400 @@\n-a()\n+forbidden(a)\n```\n", ("a.go", 400)),
        ("*** Begin Patch\n*** Update File: a.py\n@@ def f():\n-a()\n+forbidden(a)\n*** End Patch", ("a.py", 1)),
        ("@@ -400,2 +400,2 @@\n forbidden(a)\n+forbidden(a)\n", ("", 401)),
    ],
)
def test_a_sloppy_diff_is_read(kb, diff, found):
    assert places(review(kb, diff)) == [found]
    assert places(kb.call("validate_action", action_type="auth_change", context=diff)) == [found]


@pytest.mark.parametrize(
    ("rest", "paths"),
    [
        ("diff --git a/b.py b/b.py\n+forbidden(a)\n", ["b.py"]),
        ("diff --git a/b.py b/b.py\n+++ b/b.py\n if a:\n+    forbidden(a)\n", ["b.py"]),
        ("defaced = 1\n+forbidden(a)\n@@ -9 +9 @@\n-b = 1\n+forbidden(b)\n", ["ok.py", "ok.py"]),
        ("Only in the new version is there this line of code as well\n+forbidden(a)\n", ["ok.py"]),
        ("-- \n2.39.0\n@@ -9 +9 @@\n+forbidden(a)\n", ["ok.py"]),
        (f"-- \n2.39.0\nFrom {'a' * 40} Mon Sep 17 00:00:00 2001\n@@ -9 +9 @@\n+forbidden(a)\n", ["ok.py"]),
        ("--- a/b.py\n+++ /dev/null\n@@ -1 +1 @@\n-a = 1\n+forbidden(a)\n", ["b.py"]),
        ("forbidden(a)\n+y = 2\n", ["ok.py"]),
        ("+# A comment\rforbidden(a)\n", ["ok.py"]),
    ],
)
def test_no_added_line_is_dropped(kb, rest, paths):
    assert [path for path, _ in places(review(kb, CLEAN + rest))] == paths


@pytest.mark.parametrize(("code", "verdict"), [("+send(a)", "unchecked"), ("```python\nforbidden(a)\n```", "failed")])
def test_code_in_the_prose_around_a_diff_is_not_passed_over(kb, code, verdict):
    prose = "This is the change that we spoke of, and it is a small one that needs no more words than these.\n"
    assert review(kb, f"{prose}```diff\n{CLEAN}```\n")["verdict"] == "passed"
    assert review(kb, f"{prose}```diff\n{CLEAN}```\n{code}\n")["verdict"] == verdict


@pytest.mark.parametrize("line_end", ["\r", "\r\n", "\r\r\n"])
def test_any_line_end_ends_a_comment(kb, line_end):
    assert places(review(kb, "# A comment\nforbidden(a)\n".replace("\n", line_end), "a.py")) == [("a.py", 2)]
    assert places(review(kb, f"{CLEAN}+# A comment\n+forbidden(a)\n".replace("\n", line_end))) == [("ok.py", 3)]


@pytest.mark.parametrize("change_type", ["add", "modify"])
@pytest.mark.parametrize(
    ("path", "text", "verdict"),
    [
        ("README.md", "# Title\n\nChange the value in this way.\n\n```diff\n{}```\n", "unchecked"),
        ("README.md", "```diff\n{}```\n", "unchecked"),
        ("a.py", '"""Change the value in this way, or so.\n\n```diff\n{}```\n"""\nforbidden(a)\n', "failed"),
        ("a.py", 'defaced = """\n{}"""\nforbidden(a)\n', "failed"),
        ("a.go", "/* Change the value in this way, or so:\n{}*/\npackage a\n", "passed"),
    ],
)
def test_a_file_that_quotes_a_diff_is_that_file(kb, change_type, path, text, verdict):
    reply = review(kb, text.format(CLEAN), path, change_type=change_type)
    assert [(file["path"], file["verdict"]) for file in reply["files"]] == [(path, verdict)]


def test_a_new_file_may_be_given_as_a_diff_with_words_before_it(kb):
    work = "Here it is:\n```diff\n--- /dev/null\n+++ b/a.py\n@@ -0,0 +1 @@\n+forbidden(a)\n```\n"
    assert places(review(kb, work, "a.py", change_type="add")) == [("a.py", 1)]


def test_a_comment_in_a_hunk_allows_a_finding(kb):
    diff = "@@ -400,1 +400,3 @@\n # lorewell: allow NO-1\n+forbidden(a)\n+forbidden(b)\n"
    reply = kb.call("validate_action", action_type="auth_change", context=diff)
    assert (places(reply), reply["notices"][0]) == ([("", 402)], "A comment allows NO-1 on line 401.")


def test_code_that_quotes_a_diff_is_code(kb):
    assert places(review(kb, 'PATCH = """\n--- a/x\n+++ b/x\n@@ -1 +1 @@\n+x\n"""\nforbidden(PATCH)')) == [("", 7)]


@pytest.mark.parametrize(
    ("path", "context_before", "context_after"),
    [
        ("a.py", ["            b,", "        )", "    else:"], ["    try:", "        c = g("]),
        ("a.ts", ["    });", "  } catch (error) {"], ["  }", "  for (const b of c) {"]),
        ("a.go", ["\t\treturn err", "\t}"], ["}", "", "func g() {"]),
        ("A.java", ["   * Ends a comment.", "   */", "  void f() {"], ["    try {", "      g();"]),
        ("a.rs", ["        }", "    };"], ["    match b {", "        Some(c) => {"]),
    ],
)
def test_a_hunk_that_starts_and_ends_inside_blocks_is_checked(kb, path, context_before, context_after):
    def hunk(added):
        lines = [f" {line}" for line in context_before] + [f"+        {added}"]
        return "\n".join(["@@ -50 +50 @@", *lines, *(f" {line}" for line in context_after)])

    assert review(kb, hunk("keep(a);"), path)["verdict"] == "passed"
    assert places(review(kb, hunk("forbidden(a);"), path)) == [(path, 50 + len(context_before))]
    assert review(kb, hunk("keep(a;"), path)["verdict"] == "unchecked"


@pytest.mark.parametrize("known_by", ["the index", "the working tree"])
@pytest.mark.parametrize("is_applied", [False, True])
def test_a_diff_that_fits_a_known_file_is_judged_in_all_of_it(kb, write, git, known_by, is_applied):
    text = '"""Help.\n\nOne\nTwo\n"""\nforbidden(0)\n' + LONG
    edits = {"Two": "forbidden(a)", "    a += 19": "    a += (", "    a += 18": "    forbidden(a)"}
    if known_by == "the working tree":
        git("init")
    verdicts = []
    for old, new in edits.items():
        write({"a.py": text.replace(old, new) if is_applied else text}, "shop")
        if known_by == "the index":
            kb.add("shop")
        reply = review(kb, f"--- a/shop/a.py\n+++ b/shop/a.py\n@@ -1 +1 @@\n-{old}\n+{new}\n")
        verdicts.append((reply["verdict"], [(each["rule"], each["line"]) for each in reply["comments"]]))
    assert verdicts == [("passed", []), ("failed", [("SYNTAX", 27)]), ("failed", [("NO-1", 26)])]


@pytest.fixture
def evaluating(git, write):
    """A function that gives a diff of a file, which is an error only to a review that reads the rest of view.py."""
    git("init")
    write({"view.py": 'def view(request):\n    text = request.args["a"]\n    return text\n'}, ".")
    return lambda path: f"--- a/{path}\n+++ b/{path}\n@@ -3 +3 @@\n-    return text\n+    return eval(text)\n"


def test_a_fragment_is_judged_in_its_file_and_keeps_its_own_line_numbers(kb, evaluating):
    reply = review(kb, "    return eval(text)", "view.py", previous="    return text")
    assert [(each["severity"], each["line"]) for each in reply["comments"]] == [("error", 1)]
    Path("view.py").write_text("def view(request):\n    text = load()\n    eval(text)\n")
    (comment,) = review(kb, 'text = request.args["a"]', "view.py", previous="text = load()")["comments"]
    assert (comment["severity"], comment["line"]) == ("error", None)
    assert comment["message"].endswith("(outside the given code, at line 3 of the file)")


def test_a_pass_on_a_part_that_is_not_found_in_its_file_says_so(kb, evaluating):
    partly = "Only the given code was read. Values from the rest of the file were not followed."
    assert partly not in review(kb, "    return 1", "view.py", previous="    return text")["notices"]
    assert partly in review(kb, "    return 1", "view.py", previous="    return other")["notices"]
    assert partly in review(kb, evaluating("other.py"))["notices"]


def test_a_line_without_a_marker_is_old_only_if_the_file_has_it(kb, git, write):
    git("init")
    diff = "--- a/a.py\n+++ b/a.py\n@@ -1,2 +1,3 @@\n x = 1\nforbidden(a)\n+y = 2\n"
    for text, found in [("x = 1\nforbidden(a)\n", []), ("x = 1\n", [("a.py", 2)])]:
        write({"a.py": text}, ".")
        assert places(review(kb, diff)) == found


def test_a_link_to_a_secret_file_is_not_read(kb, evaluating):
    Path(".env").write_text(Path("view.py").read_text())
    Path("secret.py").symlink_to(".env")
    Path("link.py").symlink_to("view.py")
    assert [review(kb, evaluating(path))["verdict"] for path in ("link.py", "secret.py")] == ["failed", "passed"]


def test_the_working_tree_is_not_read_for_a_flow_or_outside_a_callers_roots(kb, inside, evaluating):
    arguments = {"code": evaluating("view.py")}
    flow = f"rules:\n- id: it\n  do: review_code\n  with: {json.dumps(arguments)}\n"
    flow += "- return: {status: done, with: {verdict: '{it.verdict}'}}"
    assert kb.call("run_flow", yaml=flow)["data"] == {"verdict": "passed"}
    for roots, verdict in [((str(Path.cwd()),), "failed"), ((str(Path.cwd() / "docs"),), "passed"), ((), "passed")]:
        assert inside(kb, direct=False, agent="mcp", roots=roots).call("review_code", arguments)["verdict"] == verdict


def test_the_working_tree_is_read_for_an_mcp_server_started_in_it(evaluating):
    started = StdioServerParameters(command=sys.executable, args=["-m", "lorewell", "mcp"], env=dict(os.environ))

    async def call():
        async with Client(started) as client:
            return await client.call_tool("review_code", {"code": evaluating("view.py")})

    assert asyncio.run(call()).structured_content["verdict"] == "failed"


def test_a_diff_that_creates_a_broken_file_fails(kb):
    reply = review(kb, "--- /dev/null\n+++ b/a.py\n@@ -0,0 +1,2 @@\n+import os\n+def f(:\n")
    assert [(each["rule"], each["path"], each["line"]) for each in reply["comments"]] == [("SYNTAX", "a.py", 2)]


def test_the_model_reads_a_hunk_under_its_own_line_numbers(connect, model):
    kb = forbid(connect(**model.settings()))
    model.reply = json.dumps({"findings": [{"rule_id": "NO-1", "line": 401, "message": "It is called"}]})
    assert places(review(kb, "@@ -400 +400,2 @@\n a = 1\n+send(:forbidden)\n", "a.rb")) == [("a.rb", 401)]
    assert r"The code:\n\n400| a = 1\n401| send(:forbidden)" in model.prompts[0]


def test_an_old_warning_does_not_excuse_the_error_that_a_change_makes_of_it(kb):
    diff = '@@ -1,3 +1,3 @@\n def view(request):\n-    text = load()\n+    text = request.args["a"]\n     eval(text)\n'
    assert [(each["severity"], each["line"]) for each in review(kb, diff, "a.py")["comments"]] == [("error", 3)]
