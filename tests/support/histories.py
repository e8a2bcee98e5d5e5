"""Git repositories whose history a test writes, commit by commit."""

import os
import subprocess
from itertools import count
from pathlib import Path

_HOURS = count(1)

RETRY = "class Client:\n    def send(self):\n        return {}\n\n    def close(self):\n        return 0\n"
"""A module in whose method `send` a test changes one line."""


class Repository:
    """A working tree. Each command of git is dated an hour after the one before."""

    def __init__(self, root: Path):
        self.root = root

    def git(self, *arguments, author="Ann"):
        when = f"{1_600_000_000 + 3600 * next(_HOURS)} +0000"
        environment = os.environ | {"GIT_AUTHOR_DATE": when, "GIT_COMMITTER_DATE": when}
        environment |= {"GIT_AUTHOR_NAME": author, "GIT_AUTHOR_EMAIL": "ann@example.org"}
        environment |= {"GIT_COMMITTER_NAME": "Ann", "GIT_COMMITTER_EMAIL": "ann@example.org"}
        done = subprocess.run(["git", *arguments], cwd=self.root, env=environment, check=True, capture_output=True)
        return done.stdout.decode(errors="replace").strip()

    def commit(self, message, files=None, *options, author="Ann"):
        """Write some files, or delete those that are None, commit everything, and return the commit's item's id."""
        for name, text in (files or {}).items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                path.unlink()
            else:
                path.write_text(text)
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "-m", message, *options, author=author)
        return "commit:" + self.git("rev-parse", "HEAD")[:12]

    def beside(self, name):
        """Return the working tree that has this name in the same folder."""
        return Repository(self.root.with_name(name))


def start(root: Path) -> Repository:
    """Make an empty repository on the branch main."""
    root.mkdir(parents=True)
    repository = Repository(root)
    repository.git("init", "--initial-branch=main")
    return repository


def subjects(kb):
    """List the subjects of the commits in a store, newest first."""
    return [
        item["title"]
        for item in kb.call("list_items", tags={"kind": "commits"}, limit=100, order_by="created")["results"]
    ]


def commits_of(kb, file):
    """List the subjects of the commits that are linked to a file, newest first."""
    edges = kb.call("resolve_edges", id=str(file), limit=50)["edges"]
    return [edge["title"] for edge in edges.get("touched_by", [])]
