import pytest


@pytest.fixture
def add(kb, write):
    """A function that writes files into the folder `repo`, indexes it and returns it."""

    def add(files):
        root = write(files, "repo")
        assert kb.add(root)["skipped"] == []
        return root

    return add


@pytest.fixture
def two_checkouts(kb, write, git):
    """A function that commits some files, and returns that repository and a second worktree. Neither is indexed."""

    def two_checkouts(files):
        main = write(files, "main")
        git("-C", main, "init")
        git("-C", main, "add", ".")
        git("-C", main, "commit", "-m", "Start")
        feature = main.with_name("feature")
        git("-C", main, "worktree", "add", "-b", "feature", feature)
        return main, feature

    return two_checkouts
