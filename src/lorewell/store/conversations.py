"""Conversations and their messages. Each is its owner's alone."""

import secrets
from dataclasses import dataclass

from sqlalchemy import delete, insert, select, update

from lorewell import times
from lorewell.errors import NotFoundError, quote
from lorewell.store.schema import conversations, messages
from lorewell.store.scope import Scope
from lorewell.types import Data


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
        self._own = conversations.c.owner == scope.owner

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

    def add(self, conversation: Conversation, role: str, text: str, data: Data | None = None) -> None:
        row = {"at": times.now(), "run": self._scope.caller.run, "role": role, "text": text}
        this = update(conversations).where(conversations.c.id == conversation.id)
        if self._db.writer.execute(this.values(updated=row["at"], agent=conversation.agent)).rowcount:
            self._db.writer.execute(insert(messages), {**row, "conversation_id": conversation.id, "data": data or {}})

    def messages(self, conversation: Conversation) -> list[Message]:
        query = select(*(messages.c[name] for name in Message.__dataclass_fields__)).order_by(messages.c.seq)
        with self._db.read() as connection:
            return [
                Message(*row) for row in connection.execute(query.where(messages.c.conversation_id == conversation.id))
            ]

    def delete(self, conversation: Conversation) -> None:
        self._db.writer.execute(delete(conversations).where(conversations.c.id == conversation.id))
