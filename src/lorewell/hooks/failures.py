"""The log of why hooks gave up. A hook may not trouble the agent, so `lorewell doctor` shows this instead."""

import sys
import time
from contextlib import suppress
from pathlib import Path

from lorewell.hooks.session_files import state_folder

_LARGEST_LOG = 100_000  # bytes
_WEEK = 7 * 24 * 3600


def log_path() -> Path:
    """Return the path of the log, which has one line to a failure."""
    return state_folder() / "hooks.log"


def record(message: str) -> None:
    """Add a line to the log, and to standard error for the client's own. A full log loses its older half."""
    from lorewell.text import credentials

    line = f"{_moment(time.time())} {' '.join(credentials.mask(message).split())}\n"
    sys.stderr.write(f"Lorewell: {line}")
    path = log_path()
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with path.open("ab") as log:
            log.write(line.encode(errors="replace"))
        if path.stat().st_size > _LARGEST_LOG:
            newer_half = path.read_bytes()[-_LARGEST_LOG // 2 :]
            path.write_bytes(newer_half.partition(b"\n")[2])


def recent() -> list[str]:
    """List the failures of the last week, oldest first. Each starts with its time."""
    try:
        lines = log_path().read_text("utf-8", errors="replace").splitlines()
    except OSError:
        return []
    week_ago = _moment(time.time() - _WEEK)
    return [line for line in lines if line >= week_ago]


def _moment(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
