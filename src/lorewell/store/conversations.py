"""Conversations and their messages. Each is its owner's alone."""

import secrets
from dataclasses import asdict, dataclass, fields

from sqlalchemy import ColumnElement, and_, delete, insert, select, update

from lorewell.core.errors import NotFoundError, quote
from lorewell.core.types import Data
from lorewell.store.runs import Run
from lorewell.store.schema import conversations, messages, runs
from lorewell.store.scope import Scope
from lorewell.text import times

WIRE = "wire"
"""The role of a row that holds messages as the model's library has them. The other rows are for people."""
COMPACTION = "compaction"
"""The role of a row whose text sums up the earlier turns, and is sent to the model in their place."""
MENTOR = "mentor"
"""Stands for the agent in a conversation that `ask_mentor` began. No agent has this name."""


@dataclass(frozen=True, kw_only=True)
class Conversation:
    """A conversation, without its messages."""

    id: str
    agent: str
    title: str
    created: str
    updated: str


@dataclass(frozen=True, kw_only=True)
class Message:
    """One entry in a conversation or in a run's transcript. What its data holds depends on its role."""

    seq: int
    at: str
    run: str
    role: str
    text: str
    data: Data


_SELECT_CONVERSATIONS = select(*[conversations.c[each.name] for each in fields(Conversation)])
_SELECT_MESSAGES = select(*[messages.c[each.name] for each in fields(Message)]).order_by(messages.c.seq)


class Conversations:
    """One caller's conversations, and the transcripts of runs."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def start(self, agent: str, title: str) -> Conversation:
        """Save a new, empty conversation with an agent."""
        now = times.now()
        started = Conversation(id=secrets.token_hex(8), agent=agent, title=title, created=now, updated=now)
        self._db.writer.execute(insert(conversations), asdict(started) | {"owner": self._scope.owner})
        return started

    def require(self, id: str) -> Conversation:
        """Return one of the caller's conversations, or raise `NotFoundError`."""
        query = _SELECT_CONVERSATIONS.where(self._is_own(), conversations.c.id == id)
        with self._db.read() as connection:
            row = connection.execute(query).first()
        if row is None:
            raise NotFoundError(f"There is no conversation {quote(id)}. Leave its id out to start a new one.")
        return Conversation(**row._asdict())

    def recent(self, limit: int) -> list[Conversation]:
        """List the caller's conversations, the one with the latest message first."""
        query = _SELECT_CONVERSATIONS.where(self._is_own()).order_by(conversations.c.updated.desc()).limit(limit)
        with self._db.read() as connection:
            return [Conversation(**row._asdict()) for row in connection.execute(query)]

    def add(self, id: str | None, role: str, text: str, data: Data | None = None) -> None:
        """Add a message to the conversation with this id, or with None, to the transcript of the caller's run.

        Does nothing if the conversation has been deleted.
        """
        now = times.now()
        if id is not None:
            touched = self._db.writer.execute(update(conversations).where(conversations.c.id == id).values(updated=now))
            if not touched.rowcount:
                return
        row = {
            "at": now,
            "run": self._scope.caller.run,
            "role": role,
            "text": text,
            "conversation_id": id,
            "data": data or {},
        }
        self._db.writer.execute(insert(messages), row)

    def switch(self, conversation: Conversation, agent: str) -> None:
        """Make this the agent that answers in a conversation when none is named."""
        self._db.writer.execute(update(conversations).where(conversations.c.id == conversation.id).values(agent=agent))

    def messages(self, conversation: Conversation) -> list[Message]:
        """List all of a conversation's messages, oldest first."""
        return self._load(messages.c.conversation_id == conversation.id)

    def of_run(self, run: Run) -> list[Message]:
        """List what was said in a chat turn, or the transcript of any other run.

        A transcript leaves out the report that the run sent to its conversation.
        """
        in_run = messages.c.run == run.id
        if run.kind == "chat":
            return self._load(in_run)
        return self._load(and_(in_run, messages.c.conversation_id.is_(None)))

    def latest(self) -> int:
        """Return a number that rises whenever anything is said in one of the caller's runs."""
        in_own_run = select(1).where(runs.c.id == messages.c.run, runs.c.owner == self._scope.owner).exists()
        query = select(messages.c.seq).where(in_own_run).order_by(messages.c.seq.desc()).limit(1)
        with self._db.read() as connection:
            return connection.scalar(query) or 0

    def latest_turn(self, id: str) -> str | None:
        """Return the id of the run that the user's last message in a conversation began."""
        turns = select(messages.c.run).where(messages.c.conversation_id == id, messages.c.role == "user")
        with self._db.read() as connection:
            run: str | None = connection.scalar(turns.order_by(messages.c.seq.desc()).limit(1))
        return run

    def delete(self, conversation: Conversation) -> None:
        """Delete a conversation with its messages."""
        self._db.writer.execute(delete(conversations).where(conversations.c.id == conversation.id))

    def _is_own(self) -> ColumnElement[bool]:
        return conversations.c.owner == self._scope.owner

    def _load(self, where: ColumnElement[bool]) -> list[Message]:
        with self._db.read() as connection:
            return [Message(**row._asdict()) for row in connection.execute(_SELECT_MESSAGES.where(where))]
