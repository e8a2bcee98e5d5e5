"""Accounts. A token is random and long, so a plain hash is enough to keep it from those who read the store."""

import hashlib
import secrets
from dataclasses import asdict, dataclass, fields

from sqlalchemy import bindparam, delete, insert, select

from lorewell.core.types import ACCOUNT_TOKEN_PREFIX
from lorewell.store.backends.database import Database
from lorewell.store.schema import accounts

_TOKEN_BYTES = 32


@dataclass(frozen=True)
class Account:
    """Someone who may use a team's server, with the role and the projects that their token gives."""

    name: str
    role: str
    team: str
    projects: list[str] | None
    """None means all."""
    created: str


_COLUMNS = [accounts.c[field.name] for field in fields(Account)]
_ALL = select(*_COLUMNS).order_by(accounts.c.name)
_BY_DIGEST = _ALL.where(accounts.c.digest == bindparam("digest"))


class Accounts:
    """The accounts of the whole store. Nothing here checks who is asking."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def all(self) -> list[Account]:
        """List the accounts in order of name."""
        with self._db.read() as connection:
            return [Account(**row) for row in connection.execute(_ALL).mappings()]

    def by_token(self, token: str) -> Account | None:
        """Return the account that a token belongs to, if any."""
        with self._db.read() as connection:
            row = connection.execute(_BY_DIGEST, {"digest": _digest(token)}).mappings().first()
        if row is None:
            return None
        return Account(**row)

    def add(self, account: Account) -> str:
        """Save an account, and return its new token. Only the token's hash is stored."""
        token = ACCOUNT_TOKEN_PREFIX + secrets.token_urlsafe(_TOKEN_BYTES)
        self._db.writer.execute(insert(accounts), {**asdict(account), "digest": _digest(token)})
        return token

    def remove(self, name: str) -> None:
        """Delete the account with exactly this name, so that its token stops working."""
        self._db.writer.execute(delete(accounts).where(accounts.c.name == name))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
