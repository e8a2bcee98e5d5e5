"""Serving a store and starting Chromium, for the benchmarks of the workspace."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first has no windows or toolbars of its own, whose work would disturb the times."""


def add_chromium_option(parser: argparse.ArgumentParser) -> None:
    """Add `--chromium`, which is needed only if none of the usual programs is on the path."""
    found = next(filter(None, map(shutil.which, PROGRAMS)), None)
    parser.add_argument("--chromium", metavar="PROGRAM", default=found, required=found is None)


@contextmanager
def launched(program: str) -> Iterator[Browser]:
    """Run Chromium, and say which one it is."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as browser:
        print(f"{Path(program).name} {browser.version}")
        yield browser


@contextmanager
def serving(store: Path) -> Iterator[str]:
    """Run `lorewell serve` on a store, and yield the link that signs in.

    The server gets an empty home folder and hardly any variables, so it has none of the user's settings or keys.
    """
    command = [sys.executable, "-m", "lorewell", "serve", "--store", str(store.resolve()), "--no-open", "--port", "0"]
    variables = {name: value for name, value in os.environ.items() if name in ("PATH", "PYTHONPATH", "SYSTEMROOT")}
    with tempfile.TemporaryDirectory() as home:
        variables |= {"HOME": home, "USERPROFILE": home, "LOREWELL_EMBEDDER": "none"}
        with subprocess.Popen(command, env=variables, cwd=home, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                link = server.stdout.readline().strip()
                if not link:
                    sys.exit("The server did not start.")
                yield link
            finally:
                server.terminate()
