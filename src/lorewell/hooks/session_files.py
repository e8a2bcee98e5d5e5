"""What the hooks of one session leave for each other, in a folder of the user's own, outside any repository."""

import json
import os
import re
import time
from binascii import crc32
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lorewell.core.clients import Client
from lorewell.sessions.events import Event

_LARGEST_JOURNAL = 2_000_000  # bytes
_LONGEST_NAME = 80


class SessionOrigin(NamedTuple):
    """Whose session a folder is, so that a later one can finish it."""

    client: Client
    session_id: str
    top: str
    store_choice: str
    """A checksum of the arguments and variables that chose its store, as a URL may hold a password."""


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
        self._journal = folder / "journal.jsonl"
        self._told = folder / f"told-{_file_name(agent_id)}"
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
            last_write = max(last_write, self._journal.stat().st_mtime)
        return time.time() - last_write

    def has_journal(self) -> bool:
        """Say whether the session has had events, and has not been finished since."""
        return self._journal.exists()

    def events(self) -> list[Event]:
        """List the journal's events. One that two installed hooks have both written counts once."""
        events: list[Event] = []
        for line in _lines(self._journal):
            with suppress(ValueError, TypeError):  # a line that was cut short
                event = Event(**json.loads(line))
                if not events or events[-1]._replace(at=event.at) != event:
                    events.append(event)
        return events

    def is_full(self) -> bool:
        """Say whether the journal may take no more. It is emptied whenever a turn is saved."""
        return self.has_journal() and self._journal.stat().st_size > _LARGEST_JOURNAL

    def append(self, events: list[Event]) -> None:
        """Add cleaned events to the journal."""
        if events:
            _append(self._journal, _as_lines(events))

    def forget_first(self, count: int) -> None:
        """Drop the oldest events of the journal."""
        replace_file(self._journal, _as_lines(self.events()[count:]))

    def finish(self) -> None:
        """Drop all but what the session has been told, which still holds if it is resumed."""
        for path in (self._journal, self.watchlist, self._pending):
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
        _append(self._told, "".join(f"{own_mark} {key}\n" for key in keys))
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
        _append(self._pending, f"{text}\n")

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


def replace_file(path: Path, text: str) -> None:
    """Replace a file in one step, so that another hook never reads half of it."""
    draft = path.with_suffix(f".{os.getpid()}")
    draft.write_bytes(text.encode())
    draft.replace(path)


def checksum(text: str) -> str:
    return f"{crc32(text.encode(errors='replace')):08x}"


def _file_name(id: str) -> str:
    """Turn an id into a file's name. One that has other characters than a UUID's gets a checksum to keep it apart."""
    plain = re.sub(r"[^a-z0-9-]", "", id)[:_LONGEST_NAME]
    return plain if plain == id else f"{plain}-{checksum(id)}"


def _as_lines(events: Iterable[Event]) -> str:
    return "".join(json.dumps(event._asdict()) + "\n" for event in events)


def _lines(path: Path) -> list[str]:
    """List the lines of a file, which may be absent."""
    try:
        return path.read_bytes().decode(errors="replace").split("\n")[:-1]
    except FileNotFoundError:
        return []


def _append(path: Path, text: str) -> None:
    """Add to a file in one write, so that the lines of two hooks do not mix."""
    with path.open("ab", buffering=0) as file:
        file.write(text.encode(errors="replace"))
