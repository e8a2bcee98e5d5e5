"""Reading one item again and again, as the rules of a flow do with their target."""

import threading

from lorewell.core.types import Item
from lorewell.store.items import Items
from lorewell.store.scope import Scope


class _LastRead(threading.local):
    """The item that the current thread read last."""

    circumstances: tuple[object, ...] = ()
    """All that the result depended on: the id, the state of the store, and what the caller may see."""
    item: Item | None = None


_last_read = _LastRead()


class LastItem:
    """Reads items as `Items.get` does, but not a second time while the store is known to be the same."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def get(self, id: str) -> Item | None:
        """Return the stored item with this id, in any state.

        It is the very object that was returned before only if nothing in the store has changed since.
        """
        scope = self._scope
        stamp = scope.db.stamp
        if stamp is None or scope.checkouts:
            return Items(scope).get(id)
        circumstances = (id, stamp, scope.projects, scope.account)
        if circumstances != _last_read.circumstances:
            _last_read.item = Items(scope).get(id)
            _last_read.circumstances = circumstances
        return _last_read.item
