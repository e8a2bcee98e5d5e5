"""The log. Its messages are for a person at a terminal, and may quote an item; its fields never do."""

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import Path

from lorewell.core.errors import StoreError

log = logging.getLogger("lorewell")


def event(level: int, name: str, message: str, **fields: object) -> None:
    """Log an event. The text log shows `message`, and the JSON log only `name` and the fields."""
    log.log(level, "%s", message, extra={"fields": {"event": name, **fields}}, stacklevel=2)


def store_failed(error: StoreError) -> None:
    """Log a warning that the store could not be used."""
    event(logging.WARNING, "store", str(error), error=str(error))


class JsonLines(logging.Formatter):
    """Formats a record as one line of JSON that has its fields, and never its message.

    Of a record that did not come from `event` it tells where it came from, and of an exception its type and frames.
    """

    def format(self, record: logging.LogRecord) -> str:
        """Return the line for a record."""
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields = getattr(record, "fields", {"event": f"{record.name}:{record.module}:{record.lineno}"})
        line = {"time": time, "level": record.levelname.lower(), **fields}
        error = record.exc_info[1] if record.exc_info else None
        if error:
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = type(error).__name__
            line["frames"] = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames]
        return json.dumps(line)
