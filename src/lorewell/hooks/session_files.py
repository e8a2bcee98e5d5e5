"""What the hooks of one session leave for each other, in a folder of the user's own, outside any repository."""

import json
import os
import re
import time
from binascii import crc32
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lorewell.core.clients import Client
from lorewell.hooks.journal import SessionJournal
from lorewell.hooks.plain_files import append_to_file, replace_file

_LONGEST_NAME = 80


class SessionOrigin(NamedTuple):
    """Whose session a folder is, so that a later one can finish it."""

    client: Client
    session_id: str
    top: str
    """That of the repository or folder that it works in."""
    main_top: str
    """That of the repository's main worktree, which outlasts the others. Empty outside git."""
    store_choice: str
    """A checksum of the arguments and variables that chose its store, as a URL may hold a password."""
    project: str = ""
    """That of `top`, once the store has been asked."""


def state_folder() -> Path:
    """Return the folder of the hooks' log and sessions. platformdirs would take a fifth of a hook's time to import."""
    base = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".local" / "state"
    return Path(base, "lorewell")


class SessionFiles:
    """The folder of one session. Several hooks may use it at once, so its files are only appended to or replaced."""

    def __init__(self, folder: Path, agent_id: str = "") -> None:
        self.folder = folder
        self.watchlist = folder / "watchlist.json"
        self._origin = folder / "origin.json"
        self.journal = SessionJournal(folder)
        self._told = folder / f"told-{_file_name(agent_id)}"
        self._ended = folder / "ended"
        self._outage = folder / "outage"
        self._pending = folder / "pending.txt"

    @classmethod
    def of(cls, client: Client, session_id: str, agent_id: str) -> "SessionFiles":
        """Return the files of a session, as one of its agents sees them. Its folder is made if need be."""
        state = state_folder()
        folder = state / "sessions" / f"{client}-{_file_name(session_id)}"
        if not folder.is_dir():
            folder.parent.mkdir(parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
        return cls(folder, agent_id)

    @classmethod
    def all(cls) -> Iterator["SessionFiles"]:
        """Yield the files of every session on this machine."""
        for folder in sorted(state_folder().glob("sessions/*")):
            yield cls(folder)

    def origin(self) -> SessionOrigin | None:
        """Return whose session this is, if that has been noted."""
        try:
            return SessionOrigin(**json.loads(self._origin.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def note_origin(self, origin: SessionOrigin) -> None:
        replace_file(self._origin, json.dumps(origin._asdict()))

    def idle_seconds(self) -> float:
        """Say how long ago a hook last wrote here."""
        last_write = self.folder.stat().st_mtime
        with suppress(FileNotFoundError):
            last_write = max(last_write, self.journal.path.stat().st_mtime)
        return time.time() - last_write

    def note_end(self) -> None:
        """Note that the session has ended, so that the next one finishes it if this hook cannot."""
        self._ended.touch()

    def has_ended(self) -> bool:
        return self._ended.exists()

    def finish(self) -> None:
        """Drop all but what the session has been told, which still holds if it is resumed."""
        self.journal.remove()
        for path in (self.watchlist, self._pending, self._ended):
            path.unlink(missing_ok=True)

    def note_outage(self) -> None:
        """Note that the store's server has not answered."""
        self._outage.touch()

    def had_outage(self, within_seconds: float) -> bool:
        return self._outage.exists() and time.time() - self._outage.stat().st_mtime < within_seconds

    def told(self) -> set[str]:
        """Return the keys of all that the agent has been told."""
        return {line.partition(" ")[2] for line in _lines(self._told)}

    def claim(self, keys: list[str]) -> set[str]:
        """Note that the agent is being told some things, and return those that no other hook has claimed first."""
        if not keys:
            return set()
        own_mark = os.urandom(4).hex()
        append_to_file(self._told, "".join(f"{own_mark} {key}\n" for key in keys))
        first_marks: dict[str, str] = {}
        for line in _lines(self._told):
            mark, _, key = line.partition(" ")
            first_marks.setdefault(key, mark)
        return {key for key in keys if first_marks.get(key) == own_mark}

    def forget_told(self) -> None:
        """Note that the agent no longer has what it was told."""
        self._told.unlink(missing_ok=True)
        self._pending.unlink(missing_ok=True)

    def hold(self, text: str) -> None:
        """Keep recalled text for the next event at which the client takes any."""
        append_to_file(self._pending, f"{text}\n")

    def held_text(self) -> str:
        return "\n".join(_lines(self._pending))

    def take_held(self) -> str:
        """Return any text that was held, to one hook only."""
        taken = self._pending.with_suffix(f".{os.getpid()}")
        try:
            self._pending.rename(taken)
        except FileNotFoundError:
            return ""
        text = taken.read_text("utf-8")
        taken.unlink()
        return text.strip()


def checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"


def _file_name(id: str) -> str:
    """Turn an id into a file's name. One that has other characters than a UUID's gets a checksum to keep it apart."""
    plain = re.sub(r"[^a-z0-9-]", "", id)[:_LONGEST_NAME]
    return plain if plain == id else f"{plain}-{checksum(id)}"


def _lines(path: Path) -> list[str]:
    """List the lines of a file, which may be absent."""
    try:
        return path.read_bytes().decode(errors="replace").split("\n")[:-1]
    except FileNotFoundError:
        return []
