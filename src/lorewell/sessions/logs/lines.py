"""What the readers of logs share: JSON Lines, and the session that they make of them."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from lorewell.core.clients import Client
from lorewell.sessions.events import Event
from lorewell.text import times

LogRecord: TypeAlias = dict[str, Any]

_TAIL_BYTES = 2_000_000


class LoggedSession(NamedTuple):
    """A session as its log tells it."""

    client: Client
    id: str
    folder: Path | None
    """Where it worked, if the log says."""
    branch: str
    events: Iterable[Event]
    """They are read as they are asked for, since a log can be larger than memory."""


def records_in(path: Path) -> Iterator[LogRecord]:
    """Yield the objects of a JSON Lines file. A line that is none, such as a half-written last one, is passed over."""
    with path.open("rb") as file:
        yield from records_of(file)


def records_with(path: Path, word: str) -> Iterator[LogRecord]:
    """Yield the objects of a JSON Lines file whose line has some word. The other lines are not parsed."""
    encoded = word.encode()
    with path.open("rb") as file:
        yield from records_of(line for line in file if encoded in line)


def last_lines(log: str) -> list[bytes]:
    """List the lines at the end of the log that a hook is told of. It may be unnamed or absent, and then has none."""
    try:
        with Path(log).open("rb") as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - _TAIL_BYTES, 0))
            return file.read().split(b"\n")
    except (OSError, ValueError):
        return []


def records_of(lines: Iterable[bytes]) -> Iterator[LogRecord]:
    """Yield the objects among some lines of JSON."""
    for line in lines:
        try:
            record = json.loads(line.decode("utf-8-sig", errors="replace"))
        except (ValueError, RecursionError):
            continue
        if isinstance(record, dict):
            yield record


def dated(events: Iterable[Event], timestamp: object) -> list[Event]:
    """Give events the time of their record, if it has a valid one."""
    try:
        at = times.parse_moment(str(timestamp))
    except ValueError:
        at = ""
    return [event._replace(at=at) for event in events]


def blocks_of(content: object) -> list[LogRecord]:
    """Return a message's content as a list of blocks, though it may be a bare string."""
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    if not isinstance(content, list):
        return []
    return [block for block in content if isinstance(block, dict)]
