"""What flows need in order to carry on elsewhere: cursors, and the writes that they have completed."""

import json
import secrets
from dataclasses import dataclass, replace

from sqlalchemy import delete, insert, select

from lorewell.core.types import Data, Header
from lorewell.store.schema import cursors, jobs, steps
from lorewell.store.scope import Scope
from lorewell.text import times

CURSOR_DAYS = 30


@dataclass(frozen=True)
class Checkpoint:
    """A place in the flow of a job or of a cursor. Its record lasts as long as they do."""

    position: str
    job_id: int | None = None
    cursor_id: str | None = None

    def at(self, step: str) -> "Checkpoint":
        return replace(self, position=f"{self.position}/{step}")


class Journal:
    def __init__(self, scope: Scope) -> None:
        self._db, self._owner = scope.db, scope.owner

    def save_cursor(self, data: Data) -> str:
        id = secrets.token_hex(8)
        with self._db.write():
            self._db.writer.execute(delete(cursors).where(cursors.c.created < times.now(-CURSOR_DAYS * 86_400)))
            row = {"id": id, "owner": self._owner, "created": times.now(), "data": json.dumps(data)}
            self._db.writer.execute(insert(cursors), row)
        return id

    def cursor(self, id: str) -> Data | None:
        with self._db.read() as connection:
            return _loaded(
                connection.scalar(select(cursors.c.data).where(cursors.c.id == id, cursors.c.owner == self._owner))
            )

    def output(self, checkpoint: Checkpoint) -> Data | None:
        """What the write at this place returned, if it has been made."""
        return _loaded(self._db.writer.scalar(select(steps.c.output).where(steps.c.position == checkpoint.position)))

    def record(self, checkpoint: Checkpoint, output: Data) -> None:
        """Unless the write was a deletion that took the job or the cursor with it."""
        owner = cursors.c.id == checkpoint.cursor_id if checkpoint.cursor_id else jobs.c.id == checkpoint.job_id
        if self._db.writer.scalar(select(1).where(owner)):
            self._db.writer.execute(insert(steps), vars(checkpoint) | {"output": json.dumps(output)})

    def forget(self, item: Header) -> None:
        """Drop the cursors that may quote an item."""
        named = f'id": {json.dumps(item.id)}'  # as the value of id or item_id
        self._db.writer.execute(delete(cursors).where(cursors.c.data.contains(named, autoescape=True)))


def _loaded(text: str | None) -> Data | None:
    return None if text is None else dict(json.loads(text))
