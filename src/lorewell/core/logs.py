"""The log. Its messages are for a person at a terminal, and may quote an item; its fields never do."""

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import Path

from lorewell.core.errors import StoreError

log = logging.getLogger("lorewell")


def event(level: int, name: str, message: str, **fields: object) -> None:
    log.log(level, "%s", message, extra={"fields": {"event": name, **fields}}, stacklevel=2)


def store_failed(error: StoreError) -> None:
    event(logging.WARNING, "store", str(error), error=str(error))


class JsonLines(logging.Formatter):
    """Only fields. Of any other record it tells where it came from, and of an exception its type and its frames."""

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields = getattr(record, "fields", {"event": f"{record.name}:{record.module}:{record.lineno}"})
        line = {"time": time, "level": record.levelname.lower(), **fields}
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)
            line |= {"error": type(error).__name__, "frames": [f"{Path(f.filename).name}:{f.lineno}" for f in frames]}
        return json.dumps(line)
