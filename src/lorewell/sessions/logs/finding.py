"""Finding session logs, and telling whose each is by its records."""

import os
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from lorewell.sessions.logs import claude_code, codex, cursor, gemini
from lorewell.sessions.logs.lines import LoggedSession, records_of

LogReader: TypeAlias = Callable[[Path], LoggedSession | None]

_LINES_TRIED = 50
_LOG_NAMES = ("*.jsonl", "session-*.json", "rollout-*.jsonl.zst")


def usual_folders() -> list[Path]:
    """List the folders in which the four clients keep this user's logs, whether or not they exist."""
    home = Path.home()
    claude_home = Path(os.environ.get("CLAUDE_CONFIG_DIR") or home / ".claude")
    codex_home = Path(os.environ.get("CODEX_HOME") or home / ".codex")
    gemini_home = Path(os.environ.get("GEMINI_CLI_HOME") or home) / ".gemini"
    return [
        claude_home / "projects",
        codex_home / "sessions",
        codex_home / "archived_sessions",
        home / ".cursor" / "projects",
        gemini_home / "tmp",
    ]


def possible_logs(place: Path) -> Iterator[Path]:
    """Yield a file itself, or the files under a folder that are named as logs are."""
    if place.is_file():
        yield place
    for name in _LOG_NAMES:
        yield from (path for path in sorted(place.rglob(name)) if path.is_file())


def reader_for(path: Path) -> LogReader | None:
    """Return the function that reads a file, or None if it is no client's log."""
    if path.suffix == ".json":
        is_geminis = path.name.startswith("session-") and gemini.recognises(gemini.whole_file(path))
        return gemini.read if is_geminis else None
    if path.suffix != ".jsonl":
        return None
    with path.open("rb") as file:
        for record in records_of(islice(file, _LINES_TRIED)):
            if claude_code.recognises(record):
                return claude_code.read
            if codex.recognises(record):
                return codex.read
            if gemini.recognises(record):
                return gemini.read
            if cursor.recognises(record):
                return cursor.read
    return None
