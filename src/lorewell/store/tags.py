"""The tags of items, edges included. `edges.py` reads those as a graph."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from itertools import chain

from sqlalchemy import bindparam, delete, insert, select

from lorewell.core.clients import CLIENTS
from lorewell.core.errors import DeniedError, NotFoundError, quote
from lorewell.core.types import CAPTURED, PINNED, Tag, fold
from lorewell.store.backends.expressions import among, listed
from lorewell.store.schema import items, tags
from lorewell.store.scope import Query, Scope, Visibility
from lorewell.text import times

_COLUMNS = (tags.c.item_key, tags.c.key, tags.c.value, tags.c.origin, tags.c.edge_id, tags.c.explanation)
_IN_ORDER = select(*_COLUMNS).order_by(tags.c.created, tags.c.position)
_OF_ITEMS = _IN_ORDER.where(among(tags.c.item_key, listed("keys")))
_OF_ITEM = _IN_ORDER.where(tags.c.item_key == bindparam("key"))
_KEYS_BY_ID = select(items.c.id, items.c.key).where(among(items.c.id, listed("ids")))
_CAPTURED = select(tags.c.item_key, tags.c.value).where(tags.c.key == CAPTURED, among(tags.c.item_key, listed("keys")))
_INSERT = insert(tags)


class Tags:
    """The tags that the caller may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def of(self, item_keys: Collection[int]) -> dict[int, list[Tag]]:
        """Return the tags of each item, in the order they were given."""
        scope = self._scope
        if len(item_keys) == 1:  # which is common, and faster without a list
            (only_key,) = item_keys
            rows = self._db.fetch(_only_visible(_OF_ITEM, scope.projects, scope.account), key=only_key)
        else:
            rows = self._db.fetch(_only_visible(_OF_ITEMS, scope.projects, scope.account), keys=item_keys)
        found = defaultdict(list)
        for item_key, key, value, origin, edge_id, explanation in rows:
            found[item_key].append(Tag(key=key, value=value, origin=origin, edge_id=edge_id, explanation=explanation))
        return found

    def captured_among(self, item_keys: Collection[int]) -> set[int]:
        """Return those of these items' keys that are marked as captured."""
        if not item_keys:
            return set()
        return {key for key, client in self._db.fetch(_CAPTURED, keys=item_keys) if client in CLIENTS}

    def ids_with_plain_value(self, key: str) -> list[str]:
        """Return the ids of the items that have, for a tag key, a value that is not an edge."""
        item_keys = select(tags.c.item_key).where(tags.c.key == key, tags.c.target_key.is_(None))
        query = select(items.c.id).where(items.c.key.in_(item_keys), self._scope.visible())
        with self._db.read() as connection:
            return list(connection.scalars(query))

    def values_from(self, key: str, origin: str) -> list[str]:
        """Return the distinct values that one origin has given a tag key, on the items that the caller may see."""
        query = select(tags.c.value).join(items, items.c.key == tags.c.item_key).distinct()
        with self._db.read() as connection:
            return list(
                connection.scalars(query.where(tags.c.key == key, tags.c.origin == origin, self._scope.visible()))
            )

    def target_keys(self, ids: Collection[str]) -> dict[str, int]:
        """Return, by id, the keys of those of these items that an edge could point at: the stored and visible ones."""
        if not ids:
            return {}
        return dict(self._db.fetch(self._scope.restrict(_KEYS_BY_ID), ids=ids))

    def change(self, item_key: int, removed: Sequence[Tag], added: Sequence[Tag]) -> None:
        """Remove and add tags of an item. This is for `ItemWrites`, which checks the grants and logs the change."""
        if removed:
            self._delete(item_key, removed)
        self.add({item_key: added})

    def add(self, tags_by_item: Mapping[int, Sequence[Tag]]) -> None:
        """Add tags to items, by their keys. This too is for `ItemWrites`.

        They share one time, so `position` keeps their order.
        """
        all_tags = list(chain.from_iterable(tags_by_item.values()))
        if not all_tags:
            return
        self._refuse_others_pins(all_tags)
        target_keys = self._required_target_keys([tag.value for tag in all_tags if tag.edge_id])
        now = times.now()
        rows = []
        for item_key, added in tags_by_item.items():
            for position, tag in enumerate(added):
                row = {
                    **tag.to_data(),
                    "item_key": item_key,
                    "created": now,
                    "position": position,
                    "folded": fold(tag.value),
                    "target_key": target_keys[tag.value] if tag.edge_id else None,
                }
                rows.append(row)
        self._db.run(_INSERT, rows)

    def _refuse_others_pins(self, added: Sequence[Tag]) -> None:
        """Refuse a pin that an account would make in someone else's name."""
        if self._scope.account is None:
            return
        for tag in added:
            if tag.key == PINNED and tag.value != self._scope.account:
                raise DeniedError("A pin is its user's own. Pin an item for yourself with pin.")

    def _delete(self, item_key: int, removed: Sequence[Tag]) -> None:
        statement = delete(tags).where(
            tags.c.item_key == item_key, tags.c.key == bindparam("k"), tags.c.value == bindparam("v")
        )
        self._db.writer.execute(statement, [{"k": tag.key, "v": tag.value} for tag in removed])

    def _required_target_keys(self, ids: list[str]) -> dict[str, int]:
        """Return the key of each edge's target, by its id. Refuse one that is absent or hidden from the caller."""
        keys = self.target_keys(ids)
        for id in ids:
            if id not in keys:
                raise NotFoundError(f"An edge points at {quote(id)}, which does not exist. Create it first.")
        return keys


@lru_cache(64)
def _only_visible(query: Query, projects: frozenset[str] | None, account: str | None) -> Query:
    """Limit a constant query to the tags that a caller may see. It is built once for each kind of caller."""
    return query.where(Visibility(projects, account).visible_tag())
