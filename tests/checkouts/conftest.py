import pytest

from tests.support.shop import FILES


@pytest.fixture
def repo(write, git):
    """A git repository with one commit on main."""
    root = write(FILES, "shop")
    git("-C", root, "init")
    git("-C", root, "add", ".")
    git("-C", root, "commit", "-m", "Start")
    return root


@pytest.fixture
def worktree(repo, git):
    """A second worktree of `repo`, on the branch feature."""
    root = repo.with_name("feature")
    git("-C", repo, "worktree", "add", "-b", "feature", root)
    return root
