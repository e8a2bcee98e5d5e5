"""Several checkouts of one source, side by side."""

import json
import shutil
import time
from pathlib import Path

import pytest

from lorewell import InputError
from lorewell.sources import reading
from tests.support.replies import counts, edges, ids, indexed_paths, paths, place
from tests.support.shop import ANNOTATED, AUTH, FILES, annotate, annotations, checkouts, evidence

pytestmark = pytest.mark.databases

SHORTER = "import os\n\n\n" + AUTH.replace("return 30", "return 7  # quokka")


@pytest.fixture(params=["worktree", "clone", "same remote", "copy without git"])
def second(request, repo, git):
    root = repo.with_name("feature")
    if request.param == "worktree":
        git("-C", repo, "worktree", "add", "-b", "feature", root)
    elif request.param == "copy without git":
        shutil.copytree(repo, root, ignore=shutil.ignore_patterns(".git"))
    else:
        git("clone", repo, root)
    if request.param == "same remote":
        git("-C", repo, "remote", "add", "origin", "git@example.org:team/shop.git")
        git("-C", root, "remote", "set-url", "origin", "https://example.org/team/shop")
    return root


def test_a_file_is_one_item_and_each_caller_gets_its_own_text(kb, repo, second, monkeypatch):
    kb.add(repo)
    annotate(kb, "src/auth.py")
    (second / "src/auth.py").write_text(SHORTER)
    assert counts(kb.add(second)) == {"updated": 1, "unchanged": 3}
    assert (indexed_paths(kb), checkouts(kb)) == (sorted(FILES), [["shop", "feature"]])

    for folder, text, line in ((repo, AUTH, 1), (second, SHORTER, 4)):
        monkeypatch.chdir(folder / "docs")
        found = kb.find("lifetime", tags={"kind": "code"})
        uri = (folder / "src/auth.py").as_uri()
        assert (ids(found), kb.get(uri)["content"], kb.get(uri)["link"]) == ([uri], text, uri)
        assert place(kb.call("kb_search", query="refresh", index_types="code"), "end_line") == (line + 6,)
        assert annotations(kb, "src/auth.py") == ANNOTATED
        note = kb.put(f"About {folder.name}", evidence="auth.py::lifetime")
        assert kb.call("list_evidence", id=note["id"])["results"][0]["start_line"] == line
    assert paths(kb.find("quokka")) == ["src/auth.py"]
    monkeypatch.chdir(repo)
    assert paths(kb.find("quokka")) == []


def test_only_the_differing_files_are_parsed_and_embedded(connect, embeddings, repo, worktree, monkeypatch):
    kb = connect(**embeddings.settings())
    kb.add(repo)
    kb.wait()
    (worktree / "src/cart.py").write_text("def total(lines):\n    return 0\n")
    parsed = []
    real_read = reading.read
    monkeypatch.setattr(reading, "read", lambda original: parsed.append(original.name) or real_read(original))
    embeddings.requests.clear()
    kb.add(worktree)
    kb.wait()
    assert (parsed, [text.splitlines()[-1] for text in embeddings.texts]) == (["cart.py"], ["    return 0"])

    embeddings.requests.clear()
    (repo / "docs/guide.md").write_text("# Guide\n\nPacked on Fridays.\n")
    kb.add(repo)
    kb.wait()
    assert [text.splitlines()[-1] for text in embeddings.texts] == ["Packed on Fridays."]
    monkeypatch.chdir(worktree)
    assert (paths(kb.find("straw"))[0], kb.find("straw")["partial"]) == ("docs/guide.md", False)


def test_files_that_git_shows_to_be_the_same_are_not_opened(kb, repo, worktree, monkeypatch):
    kb.add(repo)
    (worktree / "src/auth.py").write_text(AUTH.replace("30", "31"))
    (repo / "src/cart.py").write_text(FILES["src/cart.py"].replace("*", "+"))
    kb.add(repo)
    (repo / "src/cart.py").write_text(FILES["src/cart.py"])  # git finds it unmodified, but the store has the edit
    time.sleep(0.02)
    opened = set()
    real_open = Path.open
    monkeypatch.setattr(Path, "open", lambda path, *a, **k: opened.add(path.name) or real_open(path, *a, **k))
    assert counts(kb.add(worktree)) == {"updated": 2, "unchanged": 2}
    assert opened - {".git", "HEAD", "commondir", "exclude", "feature", "shallow"} == {"auth.py", "cart.py"}


def test_a_change_on_a_branch_is_stale_there_and_not_on_main(kb, repo, worktree, git, monkeypatch):
    kb.add([repo, worktree])
    decision = annotate(kb, "src/auth.py")
    (worktree / "src/auth.py").write_text(SHORTER)
    monkeypatch.chdir(worktree)
    assert ids(kb.call("stale")) == [decision]
    assert "+    return 7" in kb.get(decision)["stale"][0]["diff"]
    assert "STALE" in kb.call("brief", task="Tokens", files=["src/auth.py"])["text"]
    monkeypatch.chdir(repo)
    assert (ids(kb.call("stale")), kb.find("Tokens")["results"][0]["stale"]) == ([], [])

    git("-C", worktree, "commit", "-am", "Shorten")
    git("-C", repo, "merge", "feature")
    assert ids(kb.call("stale")) == [decision]


def test_a_change_on_main_is_not_stale_in_an_older_worktree(kb, repo, worktree, monkeypatch):
    kb.add([repo, worktree])
    decision = annotate(kb, "src/auth.py")
    (repo / "src/auth.py").unlink()
    assert evidence(kb, decision)[0][1] == "removed"
    monkeypatch.chdir(worktree)
    assert (evidence(kb, decision), ids(kb.call("stale"))) == ([("src/auth.py::lifetime", "fresh")], [])
    assert annotations(kb, "src/auth.py") == ANNOTATED
    assert edges(kb, "todo") == {"relates_to": [(worktree / "src/auth.py").as_uri()]}


def test_what_is_decided_on_a_branch_holds_on_main_once_it_is_merged(kb, repo, worktree, git, monkeypatch):
    kb.add([repo, worktree])
    monkeypatch.chdir(worktree)
    (worktree / "src/auth.py").write_text(SHORTER)
    (worktree / "src/tax.py").write_text("def rate(country):\n    return 0.2\n")
    note = kb.put("Both hold", evidence=["auth.py::lifetime", "src/tax.py::rate", "src/auth.py:4-5"])["id"]
    assert [state for _, state in evidence(kb, note)] == ["fresh"] * 3
    monkeypatch.chdir(repo)
    assert [state for _, state in evidence(kb, note)] == ["changed", "changed", "removed"]
    git("-C", worktree, "add", ".")
    git("-C", worktree, "commit", "-m", "Tax")
    git("-C", repo, "merge", "feature")
    assert [state for _, state in evidence(kb, note)] == ["fresh"] * 3
    assert ids(kb.find("rate country", tags={"kind": "code"})) == [(repo / "src/tax.py").as_uri()]


def test_a_function_moved_on_a_branch_is_followed_there(kb, repo, worktree, monkeypatch):
    kb.add([repo, worktree])
    note = kb.put("It slides", evidence="auth.py::refresh")["id"]
    first, _, rest = AUTH.partition("\n\n\n")
    (worktree / "src/auth.py").write_text(first + "\n")
    (worktree / "src/cart.py").write_text(FILES["src/cart.py"] + "\n\n" + rest)
    monkeypatch.chdir(worktree)
    assert evidence(kb, note) == [("src/cart.py::refresh", "fresh")]
    monkeypatch.chdir(repo)
    assert evidence(kb, note) == [("src/auth.py::refresh", "fresh")]


def test_a_file_is_seen_only_where_it_is(kb, repo, worktree, monkeypatch):
    kb.add(repo)
    (worktree / "docs/guide.md").unlink()
    (worktree / "docs/returns.md").write_text("Bruised fruit is refunded.")
    assert counts(kb.add(worktree)) == {"added": 1, "unchanged": 3}
    assert [path for path in indexed_paths(kb) if "docs" in path] == ["docs/guide.md", "docs/returns.md"]
    for folder, expected in ((repo, "docs/guide.md"), (worktree, "docs/returns.md")):
        monkeypatch.chdir(folder)
        assert paths(kb.find(prefix="docs/")) == paths(kb.find("straw bruised")) == [expected]


def test_a_worktree_that_was_added_in_part_sees_the_rest_as_main_has_it(kb, repo, worktree, monkeypatch):
    kb.add(repo)
    decision = annotate(kb, "src/auth.py")
    (worktree / "src/auth.py").write_text(SHORTER)
    kb.add(worktree / "docs")
    monkeypatch.chdir(worktree)
    assert (indexed_paths(kb), kb.get("src/auth.py")["content"]) == (sorted(FILES), AUTH)
    assert evidence(kb, decision)[0][1] == "fresh"


@pytest.mark.parametrize("added_first", [True, False])
def test_a_rename_on_a_branch_keeps_one_item(kb, repo, worktree, git, monkeypatch, added_first):
    kb.add([repo, worktree] if added_first else repo)
    decision = annotate(kb, "src/auth.py")
    (worktree / "src/auth.py").unlink()
    (worktree / "src/sessions.py").write_text("import os\n\n\n" + AUTH)
    kb.add(worktree)
    for folder, path in ((worktree, "src/sessions.py"), (repo, "src/auth.py")):
        monkeypatch.chdir(folder)
        assert (paths(kb.find("gazebo")), annotations(kb, path)) == ([path], ANNOTATED)
        assert evidence(kb, decision) == [(f"{path}::lifetime", "fresh")]
    git("-C", worktree, "add", "-A")
    git("-C", worktree, "commit", "-m", "Rename")
    git("-C", repo, "merge", "feature")
    assert (paths(kb.find("gazebo")), kb.call("kb_stats")["missing"]) == (["src/sessions.py"], 0)


def test_a_name_that_comes_back_beside_its_new_one_divides_the_item(kb, repo, worktree, monkeypatch):
    kb.add([repo, worktree])
    annotate(kb, "src/auth.py")
    monkeypatch.chdir(worktree)
    (worktree / "src/auth.py").rename(worktree / "src/sessions.py")
    assert paths(kb.find("gazebo")) == ["src/sessions.py"]
    (worktree / "src/auth.py").write_text("from sessions import lifetime\n")
    assert paths(kb.find(prefix="src/s")) == ["src/sessions.py"]
    for folder in (worktree, repo):
        monkeypatch.chdir(folder)
        assert paths(kb.find("gazebo")) == ["src/auth.py"]


@pytest.mark.parametrize("first", ["repo", "worktree"])
def test_a_removed_worktree_is_forgotten_and_its_ids_still_resolve(kb, repo, worktree, git, inside, first):
    (worktree / "src/auth.py").write_text(SHORTER)
    (worktree / "only.md").write_text("Only on the branch")
    kb.add([repo, worktree] if first == "repo" else [worktree, repo])
    annotate(kb, (worktree / "src/auth.py").as_uri())
    kb.call("append", id="only.md", text="Keep this")
    git("-C", repo, "worktree", "remove", "--force", worktree)
    kb.add(repo)
    assert (checkouts(kb), indexed_paths(kb), paths(kb.find("quokka"))) == ([["shop"]], sorted(FILES), [])
    old_id = (worktree / "src/auth.py").as_uri()
    assert (kb.get(old_id)["id"], annotations(kb, old_id)) == ((repo / "src/auth.py").as_uri(), ANNOTATED)
    (repo / "only.md").write_text("Now on main")
    kb.add(repo)
    assert (kb.get("only.md")["notes"], inside(kb).store.integrity.problems()) == ("Keep this", [])


def test_worktrees_inside_an_added_folder_are_one_source(kb, repo, worktree, git, write, tmp_path):
    git("-C", repo, "worktree", "add", "-b", "agent", repo / "trees/agent")
    write({"plan.md": "Plans"}, ".")
    assert counts(kb.add(tmp_path)) == {"added": 5, "unchanged": 8}
    assert (indexed_paths(kb), sorted(map(len, checkouts(kb)))) == (sorted([*FILES, "plan.md"]), [1, 3])


@pytest.mark.parametrize("second", ["worktree", "clone", "same remote"], indirect=True)
def test_a_checkout_that_was_not_added_is_not_read_and_its_caller_is_told(kb, repo, second, monkeypatch):
    kb.add(repo)
    annotate(kb, "src/auth.py")
    (second / "src/auth.py").write_text(SHORTER)
    monkeypatch.chdir(second)
    stale = kb.call("stale")
    assert (stale["count"], kb.get(str(second / "src/auth.py"))["content"]) == (0, AUTH)
    assert stale["warnings"][0].startswith(f"This checkout has not been added, so files and evidence are as in {repo}.")
    validation = kb.call("validate_action", action_type="auth_change", context="x = f(1)")
    assert (validation["warnings"], validation["notices"][-1]) == ([], stale["warnings"][0])


def test_other_projects_and_other_repositories_stay_apart(kb, repo, git, write):
    for name in ("copy", "template"):
        git("clone", repo, repo.with_name(name))
    git("-C", repo, "remote", "add", "origin", "https://example.org/team/shop")
    git("-C", repo.with_name("template"), "remote", "set-url", "origin", "https://example.org/team/bakery")
    kb.add(repo, project="shop")
    report = kb.add(repo.with_name("template"), project="shop")
    assert (counts(report), "lorewell relocate" in report["warnings"][0]) == ({"added": 4}, True)
    assert counts(kb.add(repo.with_name("copy"), project="audit")) == {"added": 4}


def test_a_copy_can_be_made_separate_and_a_checkout_forgotten(kb, repo, worktree, cli):
    kb.add([repo, worktree])
    annotate(kb, "src/auth.py")
    cli("sources", "--forget", worktree)
    assert checkouts(kb) == [["shop"]]
    with pytest.raises(InputError, match="only checkout"):
        kb.call("forget_checkout", path=repo)
    kb.add(worktree)
    assert counts(kb.add(worktree, separate=True)) == {"added": 4}
    assert (counts(kb.add(worktree)), checkouts(kb)) == ({"unchanged": 4}, [["shop"], ["feature"]])
    assert [kb.get(str(root / "src/auth.py"))["notes"] for root in (repo, worktree)] == [ANNOTATED["notes"], ""]


def test_a_repair_and_an_export_keep_each_checkouts_text(kb, connect, repo, worktree, monkeypatch):
    (worktree / "src/auth.py").write_text(SHORTER)
    kb.add([repo, worktree])
    kb.call("append", id="src/auth.py", text="A note")
    kb.call("repair")
    kb.call("export_store", path="all.jsonl")
    other = connect(repo.with_name("other.db"), refresh="none")
    other.call("import_store", path="all.jsonl")
    monkeypatch.chdir(worktree)
    for each in (kb, other):
        assert (paths(each.find("quokka")), each.get("src/auth.py@V{1}")["content"]) == (["src/auth.py"], AUTH)


@pytest.mark.postgres
def test_each_machine_of_a_team_sees_its_own_clone(connect, repo, git):
    first = connect(machine="first")
    second = connect(machine="second")
    clone = repo.with_name("clone")
    git("clone", repo, clone)
    (clone / "src/auth.py").write_text(SHORTER)
    first.add(repo)
    decision = annotate(first, "src/auth.py")
    assert "not on this machine" in second.call("stale")["warnings"][0]
    second.add(clone)
    assert (ids(second.call("stale")), second.call("stale")["warnings"]) == ([decision], [])
    assert (ids(second.find("quokka")), ids(first.call("stale"))) == ([(clone / "src/auth.py").as_uri()], [])
    shutil.rmtree(repo)  # what one machine lacks is no news about another's checkout
    second.add(clone)
    assert checkouts(second) == [["shop", "clone"]]


def test_the_command_line_shows_a_file_with_its_surroundings_in_a_worktree(kb, repo, worktree, cli, monkeypatch):
    kb.add([repo, worktree])
    annotate(kb, "src/auth.py")
    monkeypatch.chdir(worktree)
    shown = cli("get", "auth.py", "--json")
    assert (shown.stderr, {"edges", "similar", "parts", "versions"} - json.loads(shown.stdout).keys()) == ("", set())
