"""What flows need in order to carry on elsewhere: cursors, and the writes that they have completed."""

import json
import secrets
from dataclasses import dataclass, field, replace

from sqlalchemy import delete, insert, select

from lorewell.core.types import Data, Header
from lorewell.store.schema import cursors, jobs, steps
from lorewell.store.scope import Scope
from lorewell.text import times

CURSOR_DAYS = 30
_SECONDS_PER_DAY = 86_400
_CURSOR_ID_BYTES = 8


@dataclass(frozen=True, kw_only=True)
class FlowPosition:
    """A state that a flow is about to enter, with what it brings along. A cursor is one of these, stored."""

    state: str | None
    yaml: str | None = None
    """The text of the state doc, if it is not a saved one. With `state`, it stands in for that doc or fragment."""
    params: Data
    outputs: dict[str, Data] = field(default_factory=dict)
    """The outputs of the whole run so far, by rule id."""
    written: dict[str, Data] = field(default_factory=dict)
    """The outputs of the writes that this state has made, if it stopped part of the way through."""
    passed: list[str] = field(default_factory=list)
    """The rules of this state that stop it unconditionally, and have done so already."""

    def to_json(self) -> str:
        """Write it in its stored form."""
        stored = {
            "state": self.state,
            "yaml": self.yaml,
            "params": self.params,
            "outputs": self.outputs,
            "written": self.written,
            "passed": self.passed,
        }
        return json.dumps(stored)

    @classmethod
    def from_json(cls, text: str) -> "FlowPosition":
        """Read it from its stored form."""
        return cls(**json.loads(text))


@dataclass(frozen=True)
class Checkpoint:
    """A place in the flow of a job or of a cursor. What is recorded there lasts as long as they do."""

    position: str
    job_id: int | None = None
    cursor_id: str | None = None

    def at(self, step: str) -> "Checkpoint":
        """Return the place of a step inside this one."""
        return replace(self, position=f"{self.position}/{step}")


class Journal:
    """The caller's cursors, and the outputs of the writes that jobs and resumed flows have made."""

    def __init__(self, scope: Scope) -> None:
        self._db = scope.db
        self._scope = scope

    def save_cursor(self, position: FlowPosition) -> str:
        """Save where a flow has stopped, and return the cursor's id. Expired cursors are dropped on the way."""
        id = secrets.token_hex(_CURSOR_ID_BYTES)
        with self._db.write():
            oldest_kept = times.now(-CURSOR_DAYS * _SECONDS_PER_DAY)
            self._db.writer.execute(delete(cursors).where(cursors.c.created < oldest_kept))
            row = {"id": id, "owner": self._scope.owner, "created": times.now(), "data": position.to_json()}
            self._db.writer.execute(insert(cursors), row)
        return id

    def cursor(self, id: str) -> FlowPosition | None:
        """Return where a flow stopped, or None if the caller has no such cursor."""
        query = select(cursors.c.data).where(cursors.c.id == id, cursors.c.owner == self._scope.owner)
        with self._db.read() as connection:
            stored = connection.scalar(query)
        if stored is None:
            return None
        return FlowPosition.from_json(stored)

    def output(self, checkpoint: Checkpoint) -> Data | None:
        """Return what the write at this place gave, or None if it has not been made."""
        stored = self._db.writer.scalar(select(steps.c.output).where(steps.c.position == checkpoint.position))
        if stored is None:
            return None
        return dict(json.loads(stored))

    def record(self, checkpoint: Checkpoint, output: Data) -> None:
        """Save a step's output, so that a retry does not repeat the write.

        Does nothing if that write deleted the job or cursor that owns the step.
        """
        job_item_key = None
        if checkpoint.cursor_id:
            owner_exists = self._db.writer.scalar(select(1).where(cursors.c.id == checkpoint.cursor_id)) is not None
        else:
            job_item_key = self._db.writer.scalar(select(jobs.c.item_key).where(jobs.c.id == checkpoint.job_id))
            owner_exists = job_item_key is not None
        if not owner_exists:
            return
        row = {
            "position": checkpoint.position,
            "job_id": checkpoint.job_id,
            "job_item_key": job_item_key,
            "cursor_id": checkpoint.cursor_id,
            "output": json.dumps(output),
        }
        self._db.writer.execute(insert(steps), row)

    def forget(self, item: Header) -> None:
        """Drop the cursors that may quote an item: those that have its id as the value of `id` or `item_id`."""
        mention = f'id": {json.dumps(item.id)}'
        self._db.writer.execute(delete(cursors).where(cursors.c.data.contains(mention, autoescape=True)))
