"""The checkouts as one run of indexing knows them, kept in memory so that each file need not read them again."""

import secrets
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from lorewell.checkouts import viewing
from lorewell.core.errors import ConflictError
from lorewell.registry import Context
from lorewell.sources.locations import folder_uri
from lorewell.store.checkouts import Checkout
from lorewell.text import times

_ID_BYTES = 6


class KnownCheckouts:
    """All of a store's checkouts. Call `reload` after they have been changed in any other way than through this."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        self._by_id: dict[str, Checkout] = {}
        self._our_ids_by_root: dict[str, str] = {}
        self._source_sizes = Counter[str]()
        self.new_ids: set[str] = set()
        """Those that this run has made."""
        self.moved_ids: set[str] = set()
        """Those that it has found in a new place."""
        self.reload()

    @property
    def all(self) -> list[Checkout]:
        """Every checkout, oldest first."""
        return list(self._by_id.values())

    @property
    def ours(self) -> list[Checkout]:
        """Those that are or were on this machine."""
        return [checkout for checkout in self._by_id.values() if viewing.is_ours(self._context, checkout)]

    def reload(self) -> None:
        """Read the checkouts again. Those that a dry run has made are in no store, and stay."""
        unsaved = [each for each in self.all if each.id in self.new_ids] if self._context.dry_run else []
        self._by_id = {}
        self._our_ids_by_root = {}
        self._source_sizes.clear()
        for checkout in self._store.checkouts.all() + unsaved:
            self._remember(checkout)

    def has(self, id: str) -> bool:
        """Tell whether a checkout is still there."""
        return id in self._by_id

    def by_id(self, id: str) -> Checkout:
        """Return a checkout as it is now."""
        if id not in self._by_id:
            raise ConflictError("Another process has just moved or forgotten this checkout. Try again.")
        return self._by_id[id]

    def at(self, root: Path) -> Checkout | None:
        """Return this machine's checkout that has a folder as its top, if there is one."""
        id = self._our_ids_by_root.get(folder_uri(root))
        return self._by_id[id] if id else None

    def around(self, folder: Path) -> list[Checkout]:
        """List this machine's checkouts that a folder is in or is the top of, the innermost first."""
        found = [self.at(each) for each in (folder, *folder.parents)]
        return [checkout for checkout in found if checkout]

    def is_alone(self, checkout: Checkout) -> bool:
        """Tell whether a checkout is the only one of its source."""
        return self._source_sizes[checkout.source] == 1

    def siblings_of(self, checkout: Checkout) -> list[Checkout]:
        """List the other checkouts of one's source."""
        return [] if self.is_alone(checkout) else viewing.siblings_of(checkout, self.all)

    def create(self, root: Path) -> Checkout:
        """Make a checkout of a new source, within the open transaction."""
        id = secrets.token_hex(_ID_BYTES)
        machine = viewing.machine_name(self._context)
        checkout = Checkout(id=id, source=id, machine=machine, root=folder_uri(root), created=times.now())
        self._store.checkouts.add(checkout)
        self.new_ids.add(id)
        self._remember(checkout)
        return checkout

    def change(self, id: str, **values: Any) -> Checkout:
        """Set some fields of a checkout other than its root and its source, and return it."""
        self._by_id[id] = replace(self.by_id(id), **values)
        with self._store.transaction():
            self._store.checkouts.change(id, **values)
        return self._by_id[id]

    def _remember(self, checkout: Checkout) -> None:
        if checkout.id in self._by_id:
            return
        self._by_id[checkout.id] = checkout
        self._source_sizes[checkout.source] += 1
        if viewing.is_ours(self._context, checkout):
            self._our_ids_by_root.setdefault(checkout.root, checkout.id)
