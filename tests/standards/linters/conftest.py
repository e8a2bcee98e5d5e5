"""The fixtures for tests of linters: a project to work in, and the real programs."""

import os
import shutil
import sys
from pathlib import Path

import pytest

_INSTALLED = Path(os.getenv("XDG_CACHE_HOME") or Path.home() / ".cache", "lorewell-tests", "linters")
_PLACES = [
    Path(sys.executable).parent,
    _INSTALLED / "eslint" / "node_modules" / ".bin",
    _INSTALLED / "semgrep" / "bin",
    _INSTALLED / "go" / "bin",
]


@pytest.fixture
def project(tmp_path, monkeypatch, write, git):
    """A function that writes files into the working directory, which is a repository, and returns that folder."""
    top = write({}, "project")
    monkeypatch.chdir(top)
    git("init")
    return lambda files: write(files, "project")


@pytest.fixture
def installed(monkeypatch):
    """A function that puts a real linter on PATH and returns its path, or skips the test."""

    def find(name):
        places = [*map(str, _PLACES), *os.get_exec_path()]
        program = shutil.which(name, path=os.pathsep.join(places))
        if program is None:
            pytest.skip(f"{name} is absent. Run scripts/linters.")
        monkeypatch.setenv("PATH", f"{Path(program).parent}{os.pathsep}{os.environ['PATH']}")
        return Path(program)

    return find


@pytest.fixture
def review(connect):
    """A function that reviews code with linters on. Without `code`, it is the file's text on disk."""

    def run(path, code=None, *, previous=None, change_type="modify", **settings):
        kb = connect(**{"linters": "auto"} | settings)
        code = Path(path).read_text() if code is None else code
        return kb.call("review_code", code=code, file_path=str(path), previous=previous, change_type=change_type)

    return run
