"""Which item each name in a text's wiki-links meant when the text was last read.

A name can pass from one item to another, and then the name alone no longer says what an earlier link was made to.
Each pair of a name and an item is a row of `names` that belongs to the linking item; see `reserved_names.py`.
"""

import hashlib
from collections.abc import Mapping

from sqlalchemy import bindparam, delete, insert, select

from lorewell.core.types import Header
from lorewell.store.former_ids import FormerIds
from lorewell.store.reserved_names import MEANS
from lorewell.store.schema import names
from lorewell.store.scope import Scope, starts_with

_DIGEST_LENGTH = 16

_IS_OF_SOURCE = (names.c.item_key == bindparam("key")) & starts_with(names.c.name, MEANS)
_SELECT = select(names.c.name).where(_IS_OF_SOURCE)


class LinkMemory:
    """What one item's wiki-links have meant. No grant is checked here."""

    def __init__(self, scope: Scope, source: Header) -> None:
        self._scope = scope
        self._source = source
        rows = scope.db.fetch(_SELECT, key=source.key)
        self._meanings = {row_name.rpartition("|")[0] for (row_name,) in rows}

    def has(self, name: str, target: Header) -> bool:
        """Say whether a name has meant this item, under its present id or an earlier one."""
        if not self._meanings:
            return False
        ids = [target.id, *FormerIds(self._scope).of(target.key)]
        return any(_meaning(name, id) in self._meanings for id in ids)

    def equals(self, ids_by_name: Mapping[str, str]) -> bool:
        """Say whether these meanings, and no others, are remembered."""
        return self._meanings == _meanings(ids_by_name)

    def replace(self, ids_by_name: Mapping[str, str]) -> None:
        """Remember these meanings, and forget all others."""
        key = self._source.key
        self._meanings = _meanings(ids_by_name)
        self._scope.db.writer.execute(delete(names).where(_IS_OF_SOURCE), {"key": key})
        # The key keeps the rows of two items that link alike apart for earlier releases, which take them for names.
        rows = [{"item_key": key, "name": f"{meaning}|{key}"} for meaning in self._meanings]
        if rows:
            self._scope.db.writer.execute(insert(names), rows)


def forget_links_to(scope: Scope, target: Header) -> None:
    """Forget, for every linking item, that any name has meant this one."""
    for id in [target.id, *FormerIds(scope).of(target.key)]:
        scope.db.writer.execute(delete(names).where(starts_with(names.c.name, _start_for(id))))


def _meanings(ids_by_name: Mapping[str, str]) -> set[str]:
    return {_meaning(name, id) for name, id in ids_by_name.items()}


def _meaning(name: str, id: str) -> str:
    """Spell that a name means an id. Digests stand for both, which together may be too long for an index."""
    return _start_for(id) + _digest(name)


def _start_for(id: str) -> str:
    """Return what every meaning that leads to an id starts with."""
    return f"{MEANS}{_digest(id)}|"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:_DIGEST_LENGTH]
