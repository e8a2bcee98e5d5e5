"""A destination that cannot take the copy. A limit on the size of files stands in for a full disk."""

import subprocess
import sys
from pathlib import Path

import pytest

from lorewell import Lorewell

resource = pytest.importorskip("resource")

LIMIT = 500_000
"""More than an empty store takes, so that the failure comes part way."""


@pytest.fixture(autouse=True)
def _large_store(database):
    with Lorewell() as kb:
        kb.put("Small", id="first")
        kb.put("The kiln cools slowly. " * (LIMIT // 20), id="large")
        kb.call("backup", path="good.db")


def fail(*arguments, stdout=subprocess.PIPE):
    """Run a command that cannot write a large file, and return all that it prints."""
    done = subprocess.run(
        [sys.executable, "-m", "lorewell", *arguments],
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (LIMIT, LIMIT)),
    )
    assert done.returncode == 1, done.stderr
    return done.stderr + (done.stdout or "")


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.databases
def test_a_copy_that_does_not_fit_names_its_destination_and_leaves_nothing():
    Path("empty").mkdir()
    before = files()
    for *command, name in (
        ["backup", "new"],
        ["backup", "--force", "good.db"],
        ["export", "new"],
        ["export", "--format", "vault", "new"],
        ["export", "--format", "vault", "empty"],
    ):
        output = fail(*command, name)
        assert (f"Cannot write {Path(name).resolve()}: " in output, output.count("\n")) == (True, 1), output
        assert files() == before


def test_an_export_to_standard_output_that_does_not_fit_says_so():
    with Path("redirected").open("w") as stream:
        output = fail("export", stdout=stream)
    assert ("Cannot write the export to standard output" in output, output.count("\n")) == (True, 1)


@pytest.mark.databases
def test_a_restore_that_does_not_fit_leaves_the_store_as_it_is(database):
    before = files()
    expected = "Cannot write the restored store in" if database.endswith(".db") else f"Cannot write {Path.cwd()}"
    assert (expected in fail("restore", "good.db"), files() == before) == (True, True)
    with Lorewell() as kb:
        assert kb.get("first")["content"] == "Small"


def test_a_repair_that_does_not_fit_leaves_the_store_as_it_is(database):
    Path(database).write_bytes(Path(database).read_bytes()[:-4096])
    before = files()
    assert ("Cannot write the repaired store in" in fail("doctor", "--repair"), files() == before) == (True, True)
