"""`add` takes in a repository's commits, whatever its history and git's configuration are like."""

import os

import pytest

from lorewell import InputError, SettingsError
from tests.support.histories import RETRY, commits_of, start, subjects

ALL = ["Explain the ports", "Wait between tries", "Start"]


@pytest.mark.databases
def test_a_commit_has_its_message_its_functions_and_edges_to_its_files(kb, repo):
    first = kb.add(repo.root, project="shop")
    second = kb.add(repo.root, project="shop")
    assert (first["added"], first["commits"], second["added"], second["commits"]) == (2, 3, 0, 0)
    hash, day = repo.git("log", "-1", "--format=%H %as", "HEAD^").split()
    commit = kb.get(f"commit:{hash[:12]}")
    assert commit["content"] == (
        f"Wait between tries\n\nThe bank bans callers who hurry.\n\n{hash[:7]}, Ann, {day}: src/client.py (send)"
    )
    assert commit["tags"] == {
        "kind": "commits",
        "project": "shop",
        "touches_file": (repo.root / "src/client.py").as_uri(),
    }
    assert commits_of(kb, repo.root / "src/client.py") == ["Wait between tries", "Start"]


@pytest.mark.parametrize(
    ("name", "before", "after", "functions"),
    [
        ("a.py", "def old():\n    pass\n", "def old():\n    pass\n\n\n@cache\ndef new():\n    pass\n", ["new"]),
        ("a.py", "def old():\n    pass\nX = 1\n", "def old():\n    pass\nX = 2\n", []),
        ("a.go", "func (s *Shop) Pay() {\n\tx(1)\n}\n", "func (s *Shop) Pay() {\n\tx(2)\n}\n", ["Pay"]),
        ("a.rs", "impl S {\n    pub fn pay() {\n        1\n", "impl S {\n    pub fn pay() {\n        2\n", ["pay"]),
        ("a.rb", "class S\n  def self.pay!\n    1\n", "class S\n  def self.pay!\n    2\n", ["pay"]),
        ("a.rb", "class S\n  def pay amount\n    1\n", "class S\n  def pay amount\n    2\n", ["pay"]),
        ("a.c", "static int pay(int n)\n{\n\treturn 1;\n}\n", "static int pay(int n)\n{\n\treturn 2;\n}\n", ["pay"]),
        ("A.java", "class A {\n  void pay() {\n    x(1);\n", "class A {\n  void pay() {\n    x(2);\n", ["pay"]),
        ("a.ts", "class A {\n  pay(n) {\n    if (n) {\n     x", "class A {\n  pay(n) {\n    if (n) {\n     y", ["pay"]),
        ("a b.js", "export const pay = () => {\n  x\n}\n", "export const pay = () => {\n  y\n}\n", ["pay"]),
        ("a.md", "def pay():\n    1\n", "def pay():\n    2\n", []),
    ],
)
def test_the_functions_that_a_commit_touched_are_named(kb, repo, name, before, after, functions):
    repo.commit("Before", {name: before})
    id = repo.commit("After", {name: after})
    kb.add(repo.root)
    assert kb.get(id)["metadata"]["functions"] == functions


def test_commits_follow_a_file_through_its_renames_and_not_to_a_new_file_of_its_old_name(kb, repo):
    repo.commit("Rename", {"src/client.py": None, "src/bank.py": RETRY.format(2)})
    repo.commit("Add another client", {"src/client.py": "PORT = 80\n"})
    repo.commit("Move", {"src/bank.py": None, "lib/bank.py": RETRY.format(3)})
    kb.add(repo.root)
    assert commits_of(kb, repo.root / "lib/bank.py") == ["Move", "Rename", "Wait between tries", "Start"]
    assert commits_of(kb, repo.root / "src/client.py") == ["Add another client"]


def test_a_subfolder_or_a_glob_brings_only_its_own_commits_and_paths(kb, repo):
    kb.call("kb_index_code", sources=[str(repo.root / "**/*.py")])
    assert subjects(kb) == ["Wait between tries", "Start"]
    assert kb.find("guide", tags={"kind": "commits"})["count"] == 0
    assert kb.add(repo.root / "docs")["commits"] == 1
    assert commits_of(kb, repo.root / "docs/guide.md") == ["Explain the ports", "Start"]


def test_a_subfolder_has_the_commits_from_before_its_files_moved_there(kb, repo, monkeypatch):
    repo.commit("Move", {"src/client.py": None, "lib/shop/client.py": RETRY.format(2)})
    kb.add(repo.root / "lib")
    repo.commit("More", {"lib/shop/client.py": RETRY.format(3)})
    monkeypatch.chdir(repo.root)
    assert subjects(kb) == commits_of(kb, "lib/shop/client.py") == ["More", "Move", "Wait between tries", "Start"]


def test_one_file_brings_no_history(kb, repo):
    assert kb.add(repo.root / "src/client.py")["commits"] == 0


def test_ignored_and_secret_files_bring_no_commits_even_if_they_have_gone(kb, repo):
    repo.commit("Add the salaries", {"private/pay.md": "Ann: 3"})
    repo.commit("Add the keys", {".env": "A=1", "old/plan.md": "Plan"})
    repo.commit("Drop them", {"private/pay.md": None, ".env": None, ".lorewellignore": "private/"})
    kb.add(repo.root)
    assert subjects(kb) == ["Add the keys", *ALL]
    assert kb.get(kb.find("keys")["results"][0]["id"])["metadata"]["paths"] == ["old/plan.md"]


def test_no_address_or_credential_is_stored(kb, repo):
    message = (
        "Use postgres://app:hunter2secret@db.example.org/shop\n\nAsked for by bob@example.org, for icon@2x.png.\n\n"
        "Caused-by: getty@tty1.service\nCo-authored-by: Bob <bob@example.org>\nSigned-off-by: Ann <ann@example.org>"
    )
    id = repo.commit(message, {"src/db.py": "URL = 1"}, author="ann@example.org")
    kb.add(repo.root)
    commit = kb.get(id)
    assert commit["content"].startswith(
        "Use postgres://app:[masked]@db.example.org/shop\n\nAsked for by [address], for icon@2x.png.\n\n"
        "Caused-by: getty@tty1.service\n\n"
    )
    assert [word for word in ("hunter2", "ann@", "bob@", "Signed") if word in str(commit)] == []


def test_plain_merges_and_upkeep_bots_are_left_out_and_a_sweep_is_linked_to_nothing(kb, repo):
    repo.commit("Bump requests", {"src/client.py": RETRY.format(3)}, author="dependabot[bot]")
    repo.commit("Reformat", {f"src/m{number}.py": f"N = {number}" for number in range(40)})
    for branch, message in (("one", "Merge branch one"), ("two", "Merge two\n\n" + "It is what the bank wants. " * 6)):
        repo.git("switch", "-c", branch)
        repo.commit(f"Work on {branch}", {f"{branch}.py": f"{branch} = 1"}, author="copilot-swe-agent[bot]")
        repo.git("switch", "main")
        repo.git("merge", "--no-ff", branch, "-m", message)
    kb.add(repo.root)
    assert subjects(kb) == ["Merge two", "Work on two", "Work on one", "Reformat", *ALL]
    assert commits_of(kb, repo.root / "two.py") == ["Merge two", "Work on two"]
    assert commits_of(kb, repo.root / "src/m1.py") == []


def test_odd_names_encodings_and_configuration_change_nothing(kb, repo, monkeypatch):
    names = ["café menu.py", 'a "b"\tc.py', "-n.py", ":(top)x.py", os.fsdecode(b"caf\xe9.py")]
    repo.commit("Add odd names", {name: f"def f{number}():\n    pass\n" for number, name in enumerate(names)})
    repo.git("-c", "i18n.commitEncoding=latin1", "commit", "--allow-empty", "-m", os.fsdecode(b"Caf\xe9 \x1b[31mred"))
    repo.git("commit", "--allow-empty", "--allow-empty-message", "-m", "")
    settings = ["color.ui=always", "log.showSignature=true", "diff.noprefix=true", "diff.renames=copies"]
    settings += ["diff.external=false", "i18n.logOutputEncoding=utf-16", "format.pretty=oneline", "core.abbrev=5"]
    for setting in settings:
        repo.git("config", *setting.split("="))
    short_hash = (repo.root / ".git/refs/heads/main").read_text()[:7]
    monkeypatch.setenv("GIT_DIFF_OPTS", "--unified=9")
    assert kb.add(repo.root)["warnings"] == []
    assert subjects(kb) == [short_hash, "Café red", "Add odd names", *ALL]
    assert [commits_of(kb, (repo.root / name).as_uri()) for name in names] == [["Add odd names"]] * 5
    assert kb.find("f0", tags={"kind": "commits"})["results"][0]["title"] == "Add odd names"


def test_the_setting_bounds_the_commits_and_the_report_says_so(connect, repo, monkeypatch):
    report = connect(history=2).add(repo.root)
    assert report["warnings"] == [
        f"Only the newest 2 commits of {repo.root} were taken in. For more, raise the setting history and add it again."
    ]
    monkeypatch.chdir(repo.root)
    assert subjects(connect()) == ALL[:2]
    assert connect().add(repo.root)["commits"] == 1
    connect(history="none").add(repo.root)
    repo.commit("More")
    assert subjects(connect()) == []
    with pytest.raises(SettingsError, match="history"):
        connect(history=-1)


def test_a_repository_without_commits_gets_them_once_it_has_some(kb, tmp_path, git, monkeypatch):
    repo = start(tmp_path / "new")
    (repo.root / "a.py").write_text("A = 1")
    report = kb.add(repo.root)
    assert (report["added"], report["commits"], report["warnings"]) == (1, 0, [])
    repo.commit("Start")
    monkeypatch.chdir(repo.root)
    assert commits_of(kb, repo.root / "a.py") == ["Start"]


def test_a_shallow_clone_has_what_it_can_show_and_the_rest_once_it_is_deepened(kb, repo, monkeypatch):
    clone = repo.beside("clone")
    repo.git("clone", "--depth=2", repo.root.as_uri(), clone.root)
    kb.add(clone.root)
    assert subjects(kb) == ALL[:1]
    clone.git("fetch", "--unshallow")
    monkeypatch.chdir(clone.root)
    assert subjects(kb) == ALL


def test_a_partial_clone_gives_its_messages_and_fetches_nothing(kb, repo):
    repo.commit("Rename and edit", {"src/client.py": None, "src/bank.py": RETRY.format(3)})
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.beside("clone")
    repo.git("clone", "--filter=blob:none", repo.root.as_uri(), clone.root)
    objects = clone.git("count-objects", "-v")
    kb.add(clone.root)
    assert (subjects(kb), clone.git("count-objects", "-v")) == (["Rename and edit", *ALL], objects)


def test_a_failure_of_git_is_a_warning_and_loses_nothing(kb, repo):
    kb.add(repo.root)
    lost = repo.commit("Lost")[7:]
    repo.commit("Last", {"b.py": "B = 1"})
    next((repo.root / ".git/objects" / lost[:2]).glob(f"{lost[2:]}*")).unlink()
    report = kb.add(repo.root)
    assert (report["added"], subjects(kb)) == (1, ALL)
    assert report["warnings"][-1].startswith(f"The history of {repo.root} was not taken in. git rev-list failed")


def test_history_takes_the_grant_to_index_code(connect, repo):
    assert connect(role="documenter").add(repo.root)["commits"] == 0
    assert connect(role="developer").add(repo.root / "src")["commits"] == 2


@pytest.mark.databases
def test_commits_are_in_their_files_project_and_move_with_them(connect, repo):
    kb = connect()
    kb.add(repo.root / "src", project="code")
    kb.add(repo.root / "docs", project="words")
    assert subjects(connect(projects=["code"])) == ["Wait between tries"]
    assert connect(projects=["words"]).find("client.py", tags={"kind": "commits"})["count"] == 0
    kb.add(repo.root / "docs", project="code")
    assert subjects(connect(projects=["code"])) == ALL


def test_clones_in_two_projects_have_commits_of_their_own(connect, repo):
    repo.git("clone", repo.root, repo.beside("clone").root)
    connect().add(repo.root, project="one")
    connect().add(repo.beside("clone").root, project="two")
    assert [subjects(connect(projects=[project])) for project in ("one", "two")] == [ALL, ALL]


def test_a_commits_text_cannot_be_edited_but_it_takes_notes(kb, repo):
    id = repo.commit("Close early", {"src/client.py": RETRY.format(3)})
    kb.add(repo.root)
    with pytest.raises(InputError, match="text comes from git"):
        kb.put("Other words", id=id)
    kb.call("append", id=id, text="It leaked sockets")
    kb.add(repo.root, force=True)
    assert kb.get(id)["notes"] == "It leaked sockets"


def test_a_commit_of_a_file_that_has_gone_is_in_the_project_of_its_folder(connect, repo):
    repo.commit("Plan the layoffs", {"docs/layoffs.md": "Who"})
    repo.commit("Hide the plan", {"docs/layoffs.md": None})
    kb = connect()
    kb.add(repo.root / "src", project="code")
    kb.add(repo.root / "docs", project="words")
    assert subjects(connect(projects=["code"])) == ["Wait between tries"]
    assert subjects(connect(projects=["words"]))[:2] == ["Hide the plan", "Plan the layoffs"]
