"""Reading what the messages of all programs have, and counting what is left out of them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from lorewell.core.errors import counted, quote
from lorewell.core.types import Data
from lorewell.sources.document import as_title, join_blocks
from lorewell.text import times

TIME_FIELDS = ("timestamp", "created_at", "create_time", "created", "time", "date")
_LATEST_SECONDS = 1e11  # a larger time is in milliseconds
_MOST_UNKNOWN_NAMED = 20


@dataclass(kw_only=True)
class ChatOmissions:
    """What was left out of a source's conversations."""

    abandoned_turns: int = 0
    attachments_without_text: int = 0
    unknown: Counter[tuple[str, str]] = field(default_factory=Counter)
    """For each field or type of content that is not known, how many records of which sort have it."""

    def note_unknown_fields(self, record: Data, known: Collection[str], sort: str) -> None:
        """Count the fields of a record that have data and are not known. `sort` is a noun, such as "message"."""
        for name, value in record.items():
            if value and name not in known:
                self.unknown[f"the field {quote(name)}", sort] += 1

    def note_unknown_type(self, content_type: object, known: Collection[str]) -> None:
        """Count a piece of a message that gave no text, if its type is not known."""
        if isinstance(content_type, str) and content_type not in known:
            self.unknown[f"content of the type {quote(content_type)}", "message"] += 1

    def warnings(self) -> list[str]:
        """Say all that was left out, in clauses about the source."""
        clauses = []
        if self.abandoned_turns:
            turns = counted(self.abandoned_turns, "turn")
            clauses.append(f"left out {turns} on abandoned branches, which an edit or a retry replaced")
        if self.attachments_without_text:
            clauses.append(f"it has only the name of {counted(self.attachments_without_text, 'attached file')}")
        for (what, sort), count in self.unknown.most_common(_MOST_UNKNOWN_NAMED):
            clauses.append(f"left out {what} of {counted(count, sort)}, as it is not known")
        return clauses


def labelled(label: str, name: object, text: object) -> str:
    """Return the text of something that came with a message, under a line such as "Attachment: log.txt"."""
    heading = f"{label}: {as_title(name)}".rstrip()
    return join_blocks(heading, text if isinstance(text, str) else "")


def spoken_text(content: object) -> str:
    """Return only what was said in a message's content: no thinking, tool call or image."""
    if isinstance(content, list):
        texts = [spoken_text(part) for part in content]
        return join_blocks(*texts)
    if isinstance(content, dict):
        return spoken_text(content.get("text"))
    if isinstance(content, str):
        return content.strip()
    return ""


def time_of(record: Data) -> str:
    """Return the first valid time among a record's fields, or nothing if it has none."""
    for name in TIME_FIELDS:
        if not record.get(name):
            continue
        try:
            return _parse_time(record[name])
        except (ValueError, TypeError, OverflowError, OSError):
            continue
    return ""


def _parse_time(value: Any) -> str:
    """Parse a time given as ISO text, or as seconds or milliseconds since 1970."""
    if isinstance(value, str) and not value.replace(".", "", 1).isdecimal():
        return times.parse_moment(value)
    seconds = float(value)
    if seconds > _LATEST_SECONDS:
        seconds /= 1000
    return times.stamp(datetime.fromtimestamp(seconds, UTC))
