"""The names by which a file is known."""

import pytest

from lorewell import InputError, NotFoundError
from tests.support.replies import edges, ids, indexed_paths, paths
from tests.support.shop import AUTH, FILES

pytestmark = pytest.mark.databases


@pytest.mark.parametrize("suffix", ["", "::lifetime", ":1-2", "#L2", "#lifetime"])
def test_every_name_of_a_file_gives_it(kb, repo, monkeypatch, suffix):
    kb.add(repo)
    id = (repo / "src/auth.py").as_uri()
    repo.with_name("link").symlink_to(repo)
    anywhere = [id, str(repo / "src/auth.py"), str(repo.with_name("link") / "src/auth.py"), "src/auth.py", "auth.py"]
    by_folder = {".": ["shop/src/auth.py", "src\\auth.py"], "shop/docs": ["../src/auth.py"], "shop/src": ["./auth.py"]}
    for folder, relative in by_folder.items():
        monkeypatch.chdir(repo.parent / folder)
        for name in anywhere + relative:
            assert kb.get(name + suffix).get("id") == id, (folder, name)
    assert [kb.get(name) for name in ("uth.py", "src", "/src/auth.py", "../auth.py", "nothing::lifetime")] == [{}] * 5


def test_a_path_is_taken_wherever_an_id_is(kb, repo):
    kb.add(repo)
    auth = (repo / "src/auth.py").as_uri()
    cart = (repo / "src/cart.py").as_uri()
    assert kb.call("append", id="src/auth.py", text="A note")["id"] == auth
    assert kb.put(id="src/auth.py", notes="Another")["id"] == auth
    assert kb.call("tag", items=["src/auth.py", "cart.py::total"], tags="code")["ids"] == [auth, cart]
    assert (kb.get("src/auth.py@V{1}")["notes"], kb.call("list_versions", id="auth.py")["count"]) == ("A note", 2)
    kb.call("create_edge", from_id="src/cart.py", to_id=str(repo / "src/auth.py"), explanation="It signs in")
    kb.put("A note", id="n", tags={"relates_to": "src/cart.py"})
    assert edges(kb, "src/cart.py") == {"relates_to": [auth, "n"]}
    kb.call("tag", id="n", tags={"relates_to": "src/cart.py"}, mode="remove")
    assert edges(kb, "n") == {}
    assert auth not in ids(kb.find("def", bias={"src/auth.py": 0})) + ids(kb.find(similar_to="src/auth.py"))
    assert kb.call("delete", id="src/cart.py") == {"deleted": cart, "entries": 0}


def test_a_note_may_have_a_files_path_as_its_id(kb, repo):
    kb.add(repo)
    assert kb.put("My own", id="src/auth.py")["id"] == "src/auth.py"
    assert [kb.get(name)["content"] for name in ("src/auth.py", "./src/auth.py")] == ["My own", AUTH]


def test_a_name_of_several_files_is_refused_unless_the_caller_is_in_one(kb, repo, write, monkeypatch):
    kb.add([repo, write({"README.md": "Other"}, "other")])
    with pytest.raises(InputError, match=r"may be .*README\.md.*README\.md"):
        kb.get("README.md")
    monkeypatch.chdir(repo / "src")
    assert kb.get("README.md")["content"] == FILES["README.md"]


def test_a_prefix_finds_the_files_under_a_folder(kb, repo, write, monkeypatch):
    kb.add([repo, write({"pond.md": "Newts"}, "vault")])
    kb.put("A note about totals", id="src/idea")
    code = ["src/auth.py", "src/cart.py"]
    assert (sorted(paths(kb.find(prefix="src/"))), kb.find(prefix="src/")["count"]) == (code, 3)
    for prefix in ("shop/src/", f"{repo}/src/", f"{repo.as_uri()}/src/"):
        assert sorted(paths(kb.call("list_items", prefix=prefix))) == code
    assert (paths(kb.find("total quinces", prefix="src/")), kb.find(prefix="sr/")["count"]) == (["src/cart.py"], 0)
    monkeypatch.chdir(repo / "docs")
    assert (sorted(paths(kb.find(prefix="../src/"))), paths(kb.find(prefix="vault/"))) == (code, ["pond.md"])


@pytest.mark.parametrize("added", ["src/**/*.py", "src", "src/auth.py", "."])
def test_a_files_path_is_the_same_however_it_was_added(kb, repo, monkeypatch, added):
    monkeypatch.chdir(repo)
    kb.add(added)
    assert "src/auth.py" in indexed_paths(kb)


def test_a_deletion_needs_a_whole_path(kb, repo):
    kb.add(repo)
    for near_miss in ("auth.py", "src/auth.py::lifetime"):
        with pytest.raises(NotFoundError):
            kb.call("delete", id=near_miss)
    kb.call("delete", id="src/auth.py")
    assert "src/auth.py" not in indexed_paths(kb)


def test_put_makes_no_second_item_under_a_files_uri_in_another_checkout(kb, repo, worktree):
    kb.add([repo, worktree])
    with pytest.raises(InputError, match="mirrors a file"):
        kb.put("Other text", id=(worktree / "src/auth.py").as_uri())
