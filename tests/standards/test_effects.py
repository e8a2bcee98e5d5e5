"""What a review says that a change does: the evidence that it alters, and the recorded fixes that it takes back."""

import difflib
import json
import shutil

import pytest

from lorewell.server.mcp_compacting import compact_reply
from tests.support import histories
from tests.support.coding_agents import ClaudeCode

AUTH = '''"""Tokens."""

import time

LEEWAY = 5


def lifetime(user):
    days = policy_for(user).days
    return min(days, 30)


def owner(token):
    claims = decode(token, leeway=LEEWAY)
    return claims["sub"]


class Session:
    def close(self):
        self.socket.shutdown()
        self.closed = time.time()
'''
SHORTER = AUTH.replace("min(days, 30)", "min(days, 7)")
LIFETIME = "def lifetime(user):\n    days = policy_for(user).days\n    return min(days, 30)\n"
GUARD = "    if token.revoked_at:\n        raise Revoked(token.id)\n"
GUARDED = AUTH.replace("    claims = ", GUARD + "    claims = ")
ALTERS_LIFETIME = [("Tokens", "auth.py::lifetime", "changed", 10)]


def diff(before, after, path="auth.py", context=3):
    lines = difflib.unified_diff(before.splitlines(True), after.splitlines(True), f"a/{path}", f"b/{path}", n=context)
    return "".join(lines)


def altered(kb, code, **arguments):
    found = kb.call("review_code", code=code, **arguments)["changed_evidence"]
    return [(each["title"], each["evidence"], each["state"], each["line"]) for each in found]


def taken_back(kb, code, **arguments):
    found = kb.call("review_code", code=code, **arguments)["fixes_taken_back"]
    return [(each["error"], each["how"], each["line"]) for each in found]


def decide(kb, evidence="auth.py::lifetime", topic="Tokens", **fields):
    return kb.call("record_decision", topic=topic, decision=f"See {evidence}", evidence=evidence, **fields)["id"]


@pytest.fixture
def shop(kb, git, tmp_path, monkeypatch):
    """An indexed repository, which is the working directory."""
    repository = histories.start(tmp_path / "shop")
    repository.commit("Issue tokens", {"auth.py": AUTH, "limits.md": "# Limits\n\n## Rate\n\nTen a second.\n"})
    monkeypatch.chdir(repository.root)
    kb.add(repository.root)
    return repository


@pytest.mark.databases
def test_a_diff_names_the_decision_whose_evidence_it_alters(kb, shop):
    id = decide(kb)
    decide(kb, "auth.py::owner", "Owners")
    reply = kb.call("review_code", code=diff(AUTH, SHORTER))
    assert reply["changed_evidence"] == [
        {
            "id": id,
            "title": "Tokens",
            "kind": "decisions",
            "evidence": "auth.py::lifetime",
            "state": "changed",
            "path": "auth.py",
            "line": 10,
            "message": 'This alters auth.py::lifetime, the evidence of "Tokens". Check that it still holds.',
        }
    ]
    assert (reply["score"], reply["approved"], kb.call("stale")["count"]) == (100, True, 0)


@pytest.mark.parametrize("on_disk", [AUTH, SHORTER], ids=["before", "after"])
def test_a_change_is_read_in_any_form_whether_or_not_it_is_on_disk(kb, shop, on_disk):
    decide(kb)
    decide(kb, "auth.py::owner", "Owners")
    (shop.root / "auth.py").write_text(on_disk)
    forms = [
        {"code": diff(AUTH, SHORTER)},
        {"code": diff(AUTH, SHORTER, context=0)},
        {"code": "-    return min(days, 30)\n+    return min(days, 7)"},
        {"code": SHORTER, "previous": AUTH},
        {"code": "return min(days, 7)", "previous": "return min(days, 30)"},
        {"code": SHORTER},
        {"code": LIFETIME.replace("30", "7")},
    ]
    assert [altered(kb, file_path="auth.py", **form) for form in forms] == [ALTERS_LIFETIME] * 7


def test_code_that_is_as_it_was_committed_alters_nothing(kb, shop):
    decide(kb)
    shop.commit("Shorten tokens", {"auth.py": SHORTER})
    assert altered(kb, SHORTER, file_path="auth.py") == []


def test_a_new_file_is_not_taken_for_its_namesake_in_another_folder(kb, shop):
    shop.commit("Add a copy", {"old/tokens.py": AUTH})
    decide(kb, "old/tokens.py::lifetime")
    assert altered(kb, SHORTER, file_path="tokens.py", change_type="add") == []


def test_formatting_and_moving_alter_nothing(kb, shop):
    decide(kb)
    decide(kb, "auth.py:14-15", "Claims")
    formatted = AUTH.replace("min(days, 30)", "min(\n        days,\n        30,\n    )  # days").replace(
        '"sub"', "'sub'"
    )
    without = AUTH.replace(LIFETIME, "")
    assert altered(kb, diff(AUTH, formatted)) == []
    assert altered(kb, diff(AUTH, f"{without}\n\n{LIFETIME}")) == []
    assert altered(kb, diff(AUTH, without) + diff("", LIFETIME, "policy.py")) == []


def test_evidence_that_moves_to_another_file_and_is_edited_is_named_once(kb, shop):
    decide(kb)
    without = AUTH.replace(LIFETIME, "")
    edited = LIFETIME.replace("30", "7")
    change = diff(AUTH, without) + diff("", edited, "policy.py")
    assert altered(kb, change) == [("Tokens", "auth.py::lifetime", "changed", 8)]
    (shop.root / "auth.py").write_text(without)
    (shop.root / "policy.py").write_text(edited)
    assert altered(kb, change) == [("Tokens", "auth.py::lifetime", "changed", 8)]


@pytest.mark.parametrize("is_on_disk", [False, True])
def test_lines_headings_files_renames_and_removals_are_all_named(kb, shop, is_on_disk):
    decide(kb)
    decide(kb, "auth.py:14-15", "Claims")
    decide(kb, "auth.py::Session.close", "Closing")
    doc = {"title": "Quotas", "filename": "quotas.md", "doc_type": "guide", "content": "We allow ten."}
    kb.call("docs_write", evidence="limits.md#Rate", **doc)
    kb.put("All of it matters.", title="Reading list", evidence="limits.md")
    limits = (shop.root / "limits.md").read_text()
    code = AUTH.replace(LIFETIME, "").replace('["sub"]', '["uid"]').replace("def close", "def shut")
    if is_on_disk:
        shop.commit("Rework", {"auth.py": code, "limits.md": limits.replace("Ten", "Two")})
    assert altered(kb, diff(AUTH, code) + diff(limits, limits.replace("Ten", "Two"), "limits.md")) == [
        ("Tokens", "auth.py::lifetime", "removed", 8),
        ("Claims", "auth.py:14-15", "changed", 12),
        ("Closing", "auth.py::Session.close", "renamed", 16),
        ("Reading list", "limits.md", "changed", 5),
        ("Quotas", "limits.md#Rate", "changed", 5),
    ]


@pytest.mark.parametrize("is_on_disk", [False, True])
def test_deleting_a_file_removes_its_evidence(kb, shop, is_on_disk):
    decide(kb)
    shop.git("rm", "auth.py")
    change = shop.git("diff", "--cached")
    if not is_on_disk:
        shop.git("reset", "--hard")
    removed = [("Tokens", "auth.py::lifetime", "removed", 8)]
    assert altered(kb, change) == removed
    assert altered(kb, AUTH, file_path="auth.py", change_type="delete") == removed


@pytest.mark.parametrize("is_on_disk", [False, True])
def test_renaming_a_file_alters_only_what_is_edited_in_it(kb, shop, is_on_disk):
    decide(kb)
    decide(kb, "auth.py::owner", "Owners")
    shop.commit("Rename", {"auth.py": None, "tokens.py": SHORTER})
    change = shop.git("show", "--format=", "--find-renames")
    if not is_on_disk:
        shop.git("reset", "--hard", "HEAD^")
    assert [(title, state, line) for title, _, state, line in altered(kb, change)] == [("Tokens", "changed", 10)]


def test_evidence_that_was_stale_is_named_only_if_this_change_touches_it(kb, shop):
    decide(kb)
    shop.commit("Shorten tokens", {"auth.py": SHORTER})
    assert altered(kb, diff(SHORTER, SHORTER.replace("LEEWAY = 5", "LEEWAY = 9"))) == []
    assert altered(kb, diff(SHORTER, SHORTER.replace("7", "3"))) == ALTERS_LIFETIME
    assert altered(kb, diff(SHORTER, AUTH)) == []


def test_a_decision_that_was_confirmed_after_the_change_is_not_named(kb, shop):
    id = decide(kb)
    (shop.root / "auth.py").write_text(SHORTER)
    kb.call("confirm", id=id)
    assert altered(kb, diff(AUTH, SHORTER)) == []


def test_a_change_in_another_worktree_is_judged_by_that_worktree(kb, shop, monkeypatch):
    decide(kb)
    branch = shop.beside("branch")
    shop.git("worktree", "add", str(branch.root))
    monkeypatch.chdir(branch.root)
    (branch.root / "auth.py").write_text(SHORTER)
    assert altered(kb, diff(AUTH, SHORTER)) == ALTERS_LIFETIME  # though it was never added
    kb.add(branch.root)
    assert altered(kb, diff(AUTH, SHORTER)) == ALTERS_LIFETIME
    assert altered(kb, SHORTER, file_path="auth.py") == ALTERS_LIFETIME


def test_what_is_superseded_or_hidden_from_the_caller_is_left_out(kb, shop, connect):
    old = decide(kb, topic="Old tokens")
    decide(kb, supersedes=old)
    kb.put("The audit wants 30.", title="Audit", evidence=f"{shop.root}/auth.py::lifetime", tags={"project": "shop"})
    kb.call("tag", id=kb.find("audit wants")["results"][0]["id"], tags={"project": "legal"})
    kb.call("tag", id=kb.call("check_decision", topic="Tokens")["decisions"][0]["id"], tags={"project": "shop"})
    assert sorted(title for title, *_ in altered(kb, diff(AUTH, SHORTER))) == ["Audit", "Tokens"]
    assert altered(connect(projects=["shop"]), diff(AUTH, SHORTER)) == ALTERS_LIFETIME


def test_a_diff_that_does_not_fit_the_indexed_file_says_so(kb, shop):
    decide(kb)
    reply = kb.call("review_code", code=diff("a = load(1)\n", "a = load(2)\n"))
    assert reply["changed_evidence"] == []
    assert any(notice.startswith("Part of the change does not fit auth.py") for notice in reply["notices"])


@pytest.mark.databases
@pytest.mark.parametrize("on_disk", [GUARDED, AUTH], ids=["before", "after"])
def test_removing_what_a_fix_commit_added_takes_it_back(kb, shop, on_disk):
    id = shop.commit("Fix revoked tokens being accepted", {"auth.py": GUARDED})
    (shop.root / "auth.py").write_text(on_disk)
    reply = kb.call("review_code", code=diff(GUARDED, AUTH))
    assert reply["fixes_taken_back"] == [
        {
            "id": id,
            "source": "commit",
            "error": "Fix revoked tokens being accepted",
            "how": "removes",
            "code": "if token.revoked_at:",
            "path": "auth.py",
            "line": 14,
            "message": 'This takes back the commit "Fix revoked tokens being accepted": '
            "it removes `if token.revoked_at:`.",
        }
    ]
    assert reply["score"] == 100


@pytest.mark.parametrize(
    ("fixed", "line"),
    [
        (AUTH.replace("leeway=LEEWAY", "leeway=LEEWAY, verify=True"), 14),
        (AUTH.replace('claims["sub"]', 'claims["sub"].lower()'), 15),
        (AUTH.replace("        self.socket.shutdown()\n", ""), 20),
        (
            AUTH.replace("        self.socket.shutdown()\n", "") + "        self.socket.shutdown()\n",
            20,
        ),
    ],
    ids=["argument", "ending", "deletion", "order"],
)
def test_restoring_what_a_fix_commit_removed_takes_it_back(kb, shop, fixed, line):
    shop.commit("Fix a crash", {"auth.py": fixed})
    assert taken_back(kb, diff(fixed, AUTH)) == [("Fix a crash", "restores", line)]


def test_a_fix_is_known_after_its_file_is_renamed_and_reformatted(kb, shop):
    shop.commit("Fix revoked tokens", {"auth.py": GUARDED})
    formatted = GUARDED.replace("Revoked(token.id)", "Revoked(\n            token.id,\n        )")
    shop.commit("Tidy up", {"auth.py": None, "tokens.py": formatted})
    assert taken_back(kb, diff(formatted, AUTH, "tokens.py")) == [("Fix revoked tokens", "removes", 14)]


def test_a_fix_that_moved_a_block_is_taken_back_by_moving_it_back(kb, shop):
    check = '\tif value == "" {\n\t\treturn zeroTime(field)\n\t}\n'
    head = 'package forms\n\nfunc parse(value string) error {\n\tif layout == "" {\n\t\tlayout = standard\n\t}\n'
    middle = "".join(f"\tif layout == unit{number} {{\n\t\treturn count{number}(value)\n\t}}\n" for number in range(4))
    tail = "\treturn parseIn(layout, value)\n}\n"
    shop.commit("Parse times", {"forms.go": head + middle + check + tail})
    shop.commit("Fix empty times", {"forms.go": head + check + middle + tail})
    change = diff(head + check + middle + tail, head + middle + check + tail, "forms.go")
    assert taken_back(kb, change) == [("Fix empty times", "restores", 19)]


def test_commenting_a_fix_out_takes_it_back(kb, shop):
    shop.commit("Fix revoked tokens", {"auth.py": GUARDED})
    commented = GUARDED.replace("    if token", "    # if token").replace("        raise", "    #     raise")
    assert taken_back(kb, diff(GUARDED, commented)) == [("Fix revoked tokens", "removes", 16)]


def test_moving_reformatting_extending_or_outliving_a_fix_does_not_take_it_back(kb, shop):
    shop.commit("Fix revoked tokens", {"auth.py": GUARDED})
    helper = f"def check(token):\n{GUARD}"
    calls_helper = GUARDED.replace(GUARD, "    check(token)\n")
    changes = [
        diff(GUARDED, f"{calls_helper}\n\n{helper}"),
        diff(GUARDED, AUTH) + diff("", helper, "checks.py"),
        diff(GUARDED, GUARDED.replace("Revoked(token.id)", "Revoked(\n            token.id,\n        )")),
        diff(GUARDED, GUARDED.replace("revoked_at:", "revoked_at or token.expired:")),
        diff(GUARDED, GUARDED.replace("token", "ticket")),
        diff(GUARDED, GUARDED[: GUARDED.index("def owner")] + GUARDED[GUARDED.index("class Session") :]),
    ]
    assert [taken_back(kb, change) for change in changes] == [[]] * 6


def test_trivial_lines_and_commits_that_fix_nothing_prove_nothing(kb, shop):
    trivial = AUTH.replace("import time\n", "import time\nimport os\n") + "        return None\n"
    shop.commit("Fix a crash", {"auth.py": trivial})
    assert taken_back(kb, diff(trivial, AUTH)) == []
    shop.commit("Revoke tokens", {"auth.py": GUARDED})
    assert taken_back(kb, diff(GUARDED, AUTH)) == []


def test_the_same_line_in_another_place_is_not_the_fix(kb, shop):
    before = AUTH.replace("    days = ", "    audit.record(now())\n    days = ")
    fixed = before.replace("        self.socket", "        audit.record(now())\n        self.socket")
    shop.commit("Audit lifetimes", {"auth.py": before})
    shop.commit("Fix the gap in the audit", {"auth.py": fixed})
    assert taken_back(kb, diff(fixed, fixed.replace("    audit.record(now())\n    days", "    days"))) == []
    assert taken_back(kb, diff(fixed, before)) == [("Fix the gap in the audit", "removes", 21)]


def test_fix_commits_whose_repository_is_not_here_are_said_to_be_left_out(kb, shop, monkeypatch):
    shop.commit("Fix revoked tokens", {"auth.py": GUARDED})
    kb.add(shop.root)
    monkeypatch.chdir(shop.root.parent)
    shutil.move(shop.root, shop.root.with_name("away"))
    reply = kb.call("review_code", code=diff(GUARDED, AUTH))
    assert "Fix commits were not compared with the change, as its repository is not here." in reply["notices"]


@pytest.mark.parametrize("evidence", ["auth.py::owner", "auth.py:14-15"])
@pytest.mark.parametrize("is_applied", [False, True])
def test_a_recorded_fix_is_the_last_edit_to_its_evidence(kb, shop, evidence, is_applied):
    fixed = AUTH.replace('claims["sub"]', 'claims.get("sub", ANONYMOUS)')
    (shop.root / "auth.py").write_text(fixed)
    kb.call("record_error_solution", error_message="KeyError: 'sub'", solution="Use a default", evidence=evidence)
    if is_applied:
        (shop.root / "auth.py").write_text(AUTH)
    reply = kb.call("review_code", code=diff(fixed, AUTH))
    assert [(fix["source"], fix["message"]) for fix in reply["fixes_taken_back"]] == [
        (
            "recorded",
            'This takes back a fix, so "KeyError: \'sub\'" may come back: it restores `return claims["sub"]`.',
        )
    ]
    assert reply["changed_evidence"] == []


@pytest.mark.parametrize("evidence", ["guarded.py::owner", "guarded.py:14-15"])
def test_a_fix_whose_edit_was_never_seen_is_taken_back_by_cutting_its_evidence(kb, shop, evidence):
    shop.commit("Add a copy", {"guarded.py": GUARDED})
    kb.call("record_error_solution", error_message="Revoked token accepted", solution="Check it", evidence=evidence)
    assert taken_back(kb, diff(GUARDED, AUTH, "guarded.py")) == [("Revoked token accepted", "removes", 14)]

    extended = diff(GUARDED, GUARDED.replace("revoked_at:", "revoked_at or token.expired:"), "guarded.py")
    assert taken_back(kb, extended) == []
    assert altered(kb, extended) == [("Revoked token accepted", evidence, "changed", 14)]


def test_a_solution_that_never_worked_is_no_fix(kb, shop):
    (shop.root / "auth.py").write_text(GUARDED)
    kb.call("record_error_solution", error_message="Boom", solution="Check", worked=False, evidence="auth.py::owner")
    reply = kb.call("review_code", code=diff(GUARDED, AUTH))
    assert (reply["fixes_taken_back"], reply["changed_evidence"]) == ([], [])


def test_a_captured_fix_is_taken_back_by_undoing_its_outcome(kb, shop, tmp_path):
    agent = ClaudeCode(tmp_path, shop.root)
    agent.ran("pytest", "KeyError: 'sub' is not among the claims", 1)
    agent.edit("auth.py", 'claims["sub"]', 'claims["subject"]')
    agent.edit("auth.py", 'claims["subject"]', 'claims.get("sub", ANONYMOUS)')
    agent.ran("pytest", "1 passed", 0)
    agent.reply("Done.")
    fixed = (shop.root / "auth.py").read_text()
    (fix,) = kb.call("review_code", code=diff(fixed, AUTH))["fixes_taken_back"]
    assert (fix["source"], fix["error"], fix["how"], fix["line"]) == (
        "captured",
        "KeyError: 'sub' is not among the claims",
        "restores",
        15,
    )
    assert taken_back(kb, diff(fixed, fixed.replace("ANONYMOUS)", "ANONYMOUS).strip()"))) == []


@pytest.fixture
def staged(kb, shop):
    """Stages a change that alters the evidence in code and in prose, and takes a fix back. Returns the items' ids."""
    commit = shop.commit("Fix revoked tokens", {"auth.py": GUARDED})
    ids = [commit, decide(kb), decide(kb, "limits.md#Rate", "Quotas")]
    (shop.root / "auth.py").write_text(SHORTER)
    (shop.root / "limits.md").write_text("# Limits\n\n## Rate\n\nTwo a second.\n")
    shop.git("add", "--all")
    return ids


def test_the_command_prints_the_effects_of_files_that_have_no_comments(cli, shop, staged):
    expected = [
        'auth.py:14: fix This takes back the commit "Fix revoked tokens": it removes `if token.revoked_at:`.',
        'auth.py:10: evidence This alters auth.py::lifetime, the evidence of "Tokens". Check that it still holds.',
        'limits.md:5: evidence This alters limits.md#Rate, the evidence of "Quotas". Check that it still holds.',
    ]
    lines = [f"{line} [{id}]" for line, id in zip(expected, staged, strict=True)]
    assert cli("review", "--staged").stdout.splitlines()[:3] == lines
    assert cli("review", "auth.py", "limits.md").stdout.splitlines()[:3] == lines
    shop.commit("Shorten tokens")
    assert cli("review", "--diff", "HEAD^").stdout.splitlines()[:3] == lines


def test_effects_are_notes_in_sarif_and_fields_in_json(cli, staged):
    (run,) = json.loads(cli("review", "--staged", "--sarif").stdout)["runs"]
    assert [(each["ruleId"], each["level"], each["properties"]["item"]) for each in run["results"]] == [
        ("fix-taken-back", "note", staged[0]),
        ("changed-evidence", "note", staged[1]),
        ("changed-evidence", "note", staged[2]),
    ]
    files = json.loads(cli("review", "--staged", "--json").stdout)["files"]
    assert [[each["id"] for each in file["fixes_taken_back"] + file["changed_evidence"]] for file in files] == [
        staged[:2],
        staged[2:],
    ]


def test_compact_mode_keeps_the_message_and_the_place_of_an_effect(kb, inside, shop, staged):
    reply = compact_reply(inside(kb), "review_code", {}, kb.call("review_code", code=diff(GUARDED, AUTH)))
    message = 'This takes back the commit "Fix revoked tokens": it removes `if token.revoked_at:`.'
    assert reply["fixes_taken_back"] == [{"id": staged[0], "path": "auth.py", "line": 14, "message": message}]


def test_the_command_follows_evidence_between_files_and_sees_a_file_emptied(kb, cli, shop):
    decide(kb)
    decide(kb, "auth.py::owner", "Owners")
    (shop.root / "auth.py").write_text("")
    (shop.root / "policy.py").write_text(LIFETIME)
    shop.git("add", "--all")
    files = json.loads(cli("review", "--staged", "--json", refresh="none").stdout)["files"]
    assert [(each["title"], each["state"]) for file in files for each in file["changed_evidence"]] == [
        ("Owners", "removed")
    ]


def test_a_large_file_that_is_not_code_is_only_unchecked(cli, write):
    write({"rows.txt": "a row\n" * 200_000}, "data")
    assert cli("review", "data/rows.txt", max_text_mb=1).stdout == "data/rows.txt: unchecked, since it is too large\n"


def test_a_page_that_is_converted_when_indexed_is_not_taken_for_changed(kb, shop):
    page = "<html><body><h1>Limits</h1><p>Ten a second.</p></body></html>"
    shop.commit("Add a page", {"limits.html": page})
    decide(kb, "limits.html")
    assert altered(kb, page, file_path="limits.html", whole_file=True) == []
