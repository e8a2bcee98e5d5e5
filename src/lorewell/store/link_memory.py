"""Which item each name in a text's wiki-links meant when the text was last read.

A name can pass from one item to another, and then the name alone no longer says what an earlier link was made to.
Each pair of a name and an item is a row of `names` that belongs to the linking item. No link can spell such a row, as
a bar ends a wiki-link's name.
"""

import hashlib
from collections.abc import Mapping

from sqlalchemy import bindparam, delete, insert, select

from lorewell.core.types import Header
from lorewell.store.former_ids import FormerIds
from lorewell.store.schema import names
from lorewell.store.scope import Scope, starts_with

_PREFIX = "means|"
_DIGEST_LENGTH = 24

_IS_OF_SOURCE = (names.c.item_key == bindparam("key")) & starts_with(names.c.name, _PREFIX)
_SELECT = select(names.c.name).where(_IS_OF_SOURCE)


class LinkMemory:
    """What one item's wiki-links have meant. No grant is checked here."""

    def __init__(self, scope: Scope, source: Header) -> None:
        self._scope = scope
        self._source = source
        rows = scope.db.fetch(_SELECT, key=source.key)
        self._digests = {row_name.split("|")[1] for (row_name,) in rows}

    def has(self, name: str, target: Header) -> bool:
        """Say whether a name has meant this item, under its present id or an earlier one."""
        if not self._digests:
            return False
        ids = [target.id, *FormerIds(self._scope).of(target.key)]
        return any(_digest(name, id) in self._digests for id in ids)

    def equals(self, ids_by_name: Mapping[str, str]) -> bool:
        """Say whether these meanings, and no others, are remembered."""
        return self._digests == _digests(ids_by_name)

    def replace(self, ids_by_name: Mapping[str, str]) -> None:
        """Remember these meanings, and forget all others."""
        key = self._source.key
        self._digests = _digests(ids_by_name)
        self._scope.db.writer.execute(delete(names).where(_IS_OF_SOURCE), {"key": key})
        # The key keeps two items that link alike from counting as namesakes.
        rows = [{"item_key": key, "name": f"{_PREFIX}{digest}|{key}"} for digest in self._digests]
        if rows:
            self._scope.db.writer.execute(insert(names), rows)


def _digests(ids_by_name: Mapping[str, str]) -> set[str]:
    return {_digest(name, id) for name, id in ids_by_name.items()}


def _digest(name: str, id: str) -> str:
    """Return a short stand-in for a name and an id, which together may be too long for an index."""
    return hashlib.sha256(f"{name}|{id}".encode()).hexdigest()[:_DIGEST_LENGTH]
