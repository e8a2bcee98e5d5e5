"""A small real language model, served on loopback by `scripts/small-model`."""

import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest

from tests.support.ports import free_port
from tests.support.waiting import eventually

SCRIPT = Path(__file__).parents[2] / "scripts" / "small-model"


@contextmanager
def served(log_path):
    """Serve the model, and give its URL. If it is not installed, skip the test."""
    if subprocess.run([SCRIPT, "--installed"]).returncode != 0:
        pytest.skip("The small language model is absent. Install micromamba, and run scripts/small-model.")
    port = free_port()
    origin = f"http://127.0.0.1:{port}"
    with log_path.open("w") as log, subprocess.Popen([SCRIPT, str(port)], stdout=log, stderr=log) as server:
        try:
            eventually(lambda: server.poll() is not None or _is_ready(origin))
            assert server.poll() is None, log_path.read_text()
            yield f"{origin}/v1"
        finally:
            server.kill()


def _is_ready(origin):
    try:
        return httpx2.get(f"{origin}/health", trust_env=False).is_success
    except httpx2.TransportError:
        return False
