"""The example plugin, built and installed from its own folder. `scripts/lint` checks its types."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "lorewell-org"
GARDEN = (
    "#+title: Garden\r\n# private\r\n* Spring\r\n** TODO Prune the quince\r\nBefore it buds.\r\n** DONE Sow peas\r\n"
)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder in which pip has installed it."""
    target = tmp_path_factory.mktemp("site")
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", target, EXAMPLE], check=True)
    return target


def test_it_adds_a_reader_and_an_operation(installed, cli, write, kb):
    folder = write({"garden.org": GARDEN.encode("utf-16"), "diary.org": "-----BEGIN PGP MESSAGE-----\n"})
    report = json.loads(cli("add", folder, "--json", PYTHONPATH=installed).stdout)
    assert [skipped["reason"] for skipped in report["skipped"]] == ["it is encrypted"]

    hit = kb.find("before it buds")["results"][0]
    assert hit["title"] == "Garden"
    assert "private" not in kb.get(hit["id"])["content"]

    reply = json.loads(cli("call", "open_tasks", "{}", PYTHONPATH=installed).stdout)
    assert reply == {"tasks": [{"text": "Prune the quince", "file": "garden.org"}]}


def test_it_imports_only_the_public_module():
    source = (EXAMPLE / "lorewell_org.py").read_text("utf-8")
    assert re.findall(r"(?:from|import) (lorewell\S*)", source) == ["lorewell.plugins"]
