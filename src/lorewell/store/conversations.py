"""Conversations and their messages. Each is its owner's alone."""

import secrets
from dataclasses import dataclass

from sqlalchemy import ColumnElement, and_, delete, insert, select, true, update

from lorewell.core.errors import NotFoundError, quote
from lorewell.core.types import Data
from lorewell.store.runs import Run
from lorewell.store.schema import conversations, messages, runs
from lorewell.store.scope import Scope
from lorewell.text import times

WIRE = "wire"
"""The role of a row that holds messages as the model's library has them. The other rows are for people."""
COMPACTION = "compaction"


@dataclass(frozen=True)
class Conversation:
    id: str
    agent: str
    title: str
    created: str
    updated: str


@dataclass(frozen=True)
class Message:
    seq: int
    at: str
    run: str
    role: str
    text: str
    data: Data


_HEADS = select(*(conversations.c[name] for name in Conversation.__dataclass_fields__))


class Conversations:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db

    @property
    def _own(self) -> ColumnElement[bool]:
        return conversations.c.owner == self._scope.owner

    def start(self, agent: str, title: str) -> Conversation:
        started = Conversation(secrets.token_hex(8), agent, title, now := times.now(), now)
        self._db.writer.execute(insert(conversations), vars(started) | {"owner": self._scope.owner})
        return started

    def require(self, id: str) -> Conversation:
        with self._db.read() as connection:
            row = connection.execute(_HEADS.where(self._own, conversations.c.id == id)).first()
        if row is None:
            raise NotFoundError(f"There is no conversation {quote(id)}. Leave its id out to start a new one.")
        return Conversation(*row)

    def recent(self, limit: int) -> list[Conversation]:
        with self._db.read() as connection:
            query = _HEADS.where(self._own).order_by(conversations.c.updated.desc()).limit(limit)
            return [Conversation(*row) for row in connection.execute(query)]

    def add(self, id: str | None, role: str, text: str, data: Data | None = None) -> None:
        """Without a conversation's id, it goes to the run's transcript. A deleted conversation takes nothing."""
        row = {"at": times.now(), "run": self._scope.caller.run, "role": role, "text": text, "conversation_id": id}
        this = update(conversations).where(conversations.c.id == id)
        if id is None or self._db.writer.execute(this.values(updated=row["at"])).rowcount:
            self._db.writer.execute(insert(messages), {**row, "data": data or {}})

    def switch(self, conversation: Conversation, agent: str) -> None:
        self._db.writer.execute(update(conversations).where(conversations.c.id == conversation.id).values(agent=agent))

    def messages(self, conversation: Conversation) -> list[Message]:
        return self._load(messages.c.conversation_id == conversation.id)

    def of_run(self, run: Run) -> list[Message]:
        own = messages.c.conversation_id.is_(None) if run.kind != "chat" else true()
        return self._load(and_(messages.c.run == run.id, own))

    def latest(self) -> int:
        """A number that rises whenever anything is said in one of the caller's runs."""
        own = select(1).where(runs.c.id == messages.c.run, runs.c.owner == self._scope.owner).exists()
        with self._db.read() as connection:
            return connection.scalar(select(messages.c.seq).where(own).order_by(messages.c.seq.desc()).limit(1)) or 0

    def latest_turn(self, id: str) -> str | None:
        """The run that the user's last message began."""
        asked = select(messages.c.run).where(messages.c.conversation_id == id, messages.c.role == "user")
        with self._db.read() as connection:
            run: str | None = connection.scalar(asked.order_by(messages.c.seq.desc()).limit(1))
        return run

    def delete(self, conversation: Conversation) -> None:
        self._db.writer.execute(delete(conversations).where(conversations.c.id == conversation.id))

    def _load(self, where: ColumnElement[bool]) -> list[Message]:
        query = select(*(messages.c[name] for name in Message.__dataclass_fields__)).order_by(messages.c.seq)
        with self._db.read() as connection:
            return [Message(*row) for row in connection.execute(query.where(where))]
