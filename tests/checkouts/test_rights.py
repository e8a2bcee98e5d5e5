"""Checkouts are joined, divided and refreshed only within their callers' projects and grants."""

import shutil

import pytest

from lorewell import DeniedError, InputError
from tests.support.replies import paths
from tests.support.shop import checkouts

pytestmark = pytest.mark.databases


@pytest.mark.parametrize("first_has_gone", [False, True])
def test_a_third_clone_does_not_join_two_projects(kb, repo, git, first_has_gone):
    second = repo.with_name("second")
    third = repo.with_name("third")
    git("clone", repo, second)
    git("clone", repo, third)
    kb.add(repo, project="alpha")
    kb.add(second, project="beta")
    kb.call("append", id=str(second / "src/auth.py"), text="For beta alone")
    if first_has_gone:
        shutil.rmtree(repo)
    kb.add(third)
    assert len(checkouts(kb)) == 2
    assert kb.find("alone", project="alpha")["count"] == 0
    assert paths(kb.find("alone", project="beta")) == ["src/auth.py"]


def test_only_an_operator_sets_a_checkout_apart_and_never_the_oldest(kb, connect, repo, worktree):
    kb.add([repo, worktree])
    with pytest.raises(DeniedError):
        connect(role="developer").add(worktree, separate=True)
    with pytest.raises(InputError, match="oldest checkout"):
        kb.add(repo, separate=True)
    assert checkouts(kb) == [["shop", "feature"]]


@pytest.mark.parametrize("lesser", [{"role": "developer"}, {"projects": ["beta"], "project": "beta"}])
def test_adding_a_folder_again_with_fewer_rights_does_not_change_its_refresh(
    kb, connect, repo, write, monkeypatch, lesser
):
    kb.add(repo, project="alpha")
    connect(**lesser).add(repo)
    write({"new.md": "walrus"}, "shop")
    monkeypatch.chdir(repo)
    assert paths(kb.find("walrus", project="alpha")) == ["new.md"]


def test_a_caller_who_is_limited_to_other_projects_hears_of_no_folder(kb, connect, write):
    root = write({f"{number}.md": f"Text {number}" for number in range(5)}, "takeover")
    kb.add(root, project="alpha")
    kb.put("A note", evidence="1.md", tags={"project": "alpha"})
    for number in range(4):
        (root / f"{number}.md").unlink()
    assert connect(projects=["beta"], role="reader").find("note")["warnings"] == []
    assert "takeover" in " ".join(kb.find("note")["warnings"])


def test_a_refresh_does_not_follow_a_link_in_the_place_of_a_folder(kb, repo, write, monkeypatch):
    kb.add(repo / "docs/guide.md")
    outside = write({"guide.md": "walrus"}, "outside")
    shutil.rmtree(repo / "docs")
    (repo / "docs").symlink_to(outside)
    monkeypatch.chdir(repo)
    assert paths(kb.find("walrus")) == []
