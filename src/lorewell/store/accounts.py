"""Accounts. A token is random and long, so a plain hash is enough to keep it from those who read the store."""

import hashlib
import secrets
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, insert, select

from lorewell.core.types import ACCOUNT_TOKEN
from lorewell.store.backends.database import Database
from lorewell.store.schema import accounts


@dataclass(frozen=True)
class Account:
    name: str
    role: str
    team: str
    projects: list[str] | None
    """None means all."""
    created: str


_ALL = select(*(accounts.c[name] for name in Account.__dataclass_fields__)).order_by(accounts.c.name)
_HOLDER = _ALL.where(accounts.c.digest == bindparam("digest"))


class Accounts:
    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Account]:
        with self._db.read() as connection:
            return [Account(*row) for row in connection.execute(_ALL)]

    def by_token(self, token: str) -> Account | None:
        with self._db.read() as connection:
            row = connection.execute(_HOLDER, {"digest": _digest(token)}).first()
        return Account(*row) if row else None

    def add(self, account: Account) -> str:
        """Returns its token."""
        token = ACCOUNT_TOKEN + secrets.token_urlsafe(32)
        self._db.writer.execute(insert(accounts), vars(account) | {"digest": _digest(token)})
        return token

    def remove(self, name: str) -> None:
        self._db.writer.execute(delete(accounts).where(accounts.c.name == name))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
