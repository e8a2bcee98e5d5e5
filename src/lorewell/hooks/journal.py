"""The cleaned events of one session, which wait in a file until they have been saved to the store."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lorewell.hooks.plain_files import append_to_file, replace_file
from lorewell.sessions.events import Event

_MOST_WAITING_BYTES = 2_000_000


class WaitingEvents(NamedTuple):
    """What a journal held when it was read."""

    events: list[Event]
    offsets: list[int]
    """Where each event starts in the file and, last, where the final one ends."""


class SessionJournal:
    """A file that is only appended to, and a mark of how far it is done with. Hooks may share it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "journal.jsonl"
        self._mark = folder / "journal-done"

    def exists(self) -> bool:
        """Say whether the session has had events, and has not been finished since."""
        return self.path.exists()

    def is_full(self) -> bool:
        """Say whether so much is waiting that no more may be added."""
        return self.exists() and self.path.stat().st_size - self._done_bytes() > _MOST_WAITING_BYTES

    def append(self, events: list[Event]) -> None:
        if events:
            append_to_file(self.path, "".join(json.dumps(event._asdict()) + "\n" for event in events))

    def waiting(self) -> WaitingEvents:
        """Read the events after the mark. One that two installed hooks have both written counts once."""
        offset = self._done_bytes()
        events: list[Event] = []
        offsets = []
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            file.seek(offset)
            for line in file:
                if not line.endswith(b"\n"):  # another hook is writing it
                    break
                event = _event_in(line)
                if event and not (events and events[-1]._replace(at=event.at) == event):
                    events.append(event)
                    offsets.append(offset)
                offset += len(line)
        return WaitingEvents(events=events, offsets=[*offsets, offset])

    def mark_done(self, waiting: WaitingEvents, count: int) -> None:
        """Move the mark past the first few of some events that were read."""
        replace_file(self._mark, str(waiting.offsets[count]))

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self._mark.unlink(missing_ok=True)

    def _done_bytes(self) -> int:
        try:
            done = int(self._mark.read_bytes())
            return done if done <= self.path.stat().st_size else 0
        except (FileNotFoundError, ValueError):
            return 0


def _event_in(line: bytes) -> Event | None:
    """Read one line. Returns None for one that was cut short, or that another version wrote."""
    try:
        return Event(**json.loads(line))
    except (ValueError, TypeError):
        return None
