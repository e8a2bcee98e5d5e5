import threading

import pytest

from lorewell.runtime.watcher import Watcher
from tests.support.replies import indexed_paths
from tests.support.waiting import eventually

SCRATCH = "*.scratch.md\n"
BOTH = ["kept.md", "mine.scratch.md"]


@pytest.fixture
def home(write, git, monkeypatch):
    """An empty home folder, in which git looks for the user's settings."""
    home = write({}, "home")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.delenv("GIT_CONFIG_GLOBAL")
    return home


@pytest.fixture
def repo(write, git, home):
    root = write({"kept.md": "For everyone", "mine.scratch.md": "For me"}, "garden")
    git("-C", root, "init")
    return root


@pytest.mark.parametrize(
    "files",
    [
        {"home/.config/git/ignore": SCRATCH},
        {"home/unwanted": SCRATCH, "home/.gitconfig": "[core]\n\texcludesFile = ~/unwanted\n"},
        {"home/my list": SCRATCH, "home/.config/git/config": '[CORE]\nexcludesfile = "~/my list" ; mine\n'},
        {"home/a": SCRATCH, "home/.gitconfig": "[include]\npath = more\n", "home/more": "[core]\nexcludesFile = ~/a\n"},
        {
            "home/a": SCRATCH,
            "home/.gitconfig": '[includeIf "gitdir:garden/"]\npath = ~/more\n',
            "home/more": "[core]\nexcludesFile = ~/a\n",
        },
        {"garden/.git/mine": SCRATCH, "garden/.git/config": "[core]\nexcludesFile = .git/mine\n"},
        {"home/.config/git/ignore": "*.SCRATCH.md\n", "garden/.git/config": "[core]\nignorecase\n"},
        {"home/.config/git/ignore": "\ufeff*.scratch.md\r\n"},
    ],
    ids=["default", "named", "quoted", "included", "included if", "repository's", "any case", "saved on Windows"],
)
def test_the_users_ignore_file_is_followed(kb, repo, write, files):
    write(files, ".")
    kb.add(repo)
    assert indexed_paths(kb) == ["kept.md"]


def test_the_default_file_is_under_xdg_config_home_even_without_git(kb, repo, write, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(write({"git/ignore": SCRATCH}, "xdg")))
    monkeypatch.setenv("PATH", "")
    kb.add(repo)
    assert indexed_paths(kb) == ["kept.md"]


@pytest.mark.parametrize(
    "files",
    [
        {"garden/.git/info/exclude": "!mine.*\n"},
        {"garden/.git/info/exclude": SCRATCH, "garden/.gitignore": "!mine.*\n"},
        {"home/.gitconfig": "[core]\nexcludesFile = ~/absent\n"},
        {"home/.gitconfig": "[core]\nexcludesFile =\n"},
        {"home/.config/git/ignore": "*.SCRATCH.md\n"},
    ],
    ids=["exclude", "gitignore", "another file", "no file", "case counts"],
)
def test_what_overrides_the_users_file_in_git_does_here(kb, repo, write, files):
    write({"home/.config/git/ignore": SCRATCH} | files, ".")
    kb.add(repo)
    assert [path for path in indexed_paths(kb) if path.endswith(".md")] == BOTH


def test_taking_a_folder_back_does_not_take_back_its_ignored_files(kb, repo, write):
    write({".config/git/ignore": SCRATCH}, "home")
    write({"a/.lorewellignore": "!b/\n", "a/b/deep.scratch.md": "For me", "a/b/deep.md": "For everyone"}, "garden")
    kb.add(repo / "a")
    assert indexed_paths(kb) == ["a/b/deep.md"]


def test_the_users_file_holds_only_in_repositories(kb, repo, write):
    write({".config/git/ignore": SCRATCH}, "home")
    root = write({"loose.scratch.md": "In no repository"}, "all")
    repo.rename(root / "garden")
    kb.add(root)
    assert indexed_paths(kb) == ["kept.md", "loose.scratch.md"]


def test_a_worktree_follows_its_repositorys_exclude_file(kb, repo, write, git):
    git("-C", repo, "commit", "--allow-empty", "-m", "Start")
    git("-C", repo, "worktree", "add", "../other")
    write({".git/info/exclude": SCRATCH}, "garden")
    kb.add(write({"kept.md": "For everyone", "mine.scratch.md": "For me"}, "other"))
    assert indexed_paths(kb) == ["kept.md"]


def test_a_refresh_follows_changes_to_gits_settings(kb, repo, write, monkeypatch):
    kb.add(repo)
    monkeypatch.chdir(repo)
    assert indexed_paths(kb) == BOTH
    write({"unwanted": SCRATCH, ".gitconfig": "[core]\nexcludesFile = ~/unwanted\n"}, "home")
    assert indexed_paths(kb) == ["kept.md"]
    write({"unwanted": ""}, "home")
    assert indexed_paths(kb) == BOTH


def test_a_watch_follows_changes_to_the_users_file(kb, repo, write, inside):
    kb.call("add", sources=[str(repo)], watch=True)
    stop = threading.Event()
    watcher = threading.Thread(target=Watcher(inside(kb)).serve, args=[stop])
    write({"new.md": "Seen once watching has begun"}, "garden")
    watcher.start()
    try:
        eventually(lambda: "new.md" in indexed_paths(kb))
        write({".config/git/ignore": SCRATCH}, "home")
        eventually(lambda: indexed_paths(kb) == ["kept.md", "new.md"])
    finally:
        stop.set()
        watcher.join()


def test_one_users_patterns_do_not_hide_what_git_tracks(kb, repo, write, git):
    write({"home/.config/git/ignore": SCRATCH + "drafts/\n"}, ".")
    write({"ours.scratch.md": "Shared", "drafts/a/plan.md": "Shared too", "drafts/a/mine.md": "Mine"}, "garden")
    git("-C", repo, "add", "--force", "ours.scratch.md", "drafts/a/plan.md")
    kb.add(repo)
    assert indexed_paths(kb) == ["drafts/a/plan.md", "kept.md", "ours.scratch.md"]
