"""Giving the store's items the former names that an export has for them, where links still use those."""

from collections.abc import Iterable, Iterator

from lorewell.core.types import Data, Header, State
from lorewell.store import Store
from lorewell.write import stubs


class FormerNames:
    """Reads an export's names as they go by. Those of the items that the import adds come with them anyway."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._ids_by_exported_key: dict[int, str] = {}
        self._ids_by_name: dict[str, list[str]] = {}
        """For each name that one of our stubs has, the exported items that have it."""

    def gather(self, batches: Iterable[tuple[str, list[Data]]]) -> Iterator[tuple[str, list[Data]]]:
        """Pass on an export's rows, and take note of each batch once the import has checked it."""
        for table, rows in batches:
            yield table, rows
            if table == "items":
                for row in rows:
                    if row["state"] != State.STUB:
                        self._ids_by_exported_key[row["key"]] = row["id"]
            elif table == "names":
                self._gather_names(rows)

    def give_back(self, kept_keys: Iterable[int]) -> None:
        """Let each of these items of ours take over the stubs that have one of its exported names."""
        wanted_keys = set(kept_keys)
        for name, ids in self._ids_by_name.items():
            item = self._our_item(ids[0])
            if len(ids) > 1 or item is None or item.key not in wanted_keys or item.state is State.STUB:
                continue
            stub_keys = self._stubs_by_name([name]).get(name, [])
            self._store.edges.add_names(item, [name], fresh=False)
            stubs.take_over(self._store, stub_keys, item)

    def _gather_names(self, rows: list[Data]) -> None:
        stubs_by_name = self._stubs_by_name([row["name"] for row in rows])
        for row in rows:
            id = self._ids_by_exported_key.get(row["item_key"])
            if id and row["name"] in stubs_by_name:
                self._ids_by_name.setdefault(row["name"], []).append(id)

    def _stubs_by_name(self, names: list[str]) -> dict[str, list[int]]:
        """Return the keys of the stubs that have each of these names, for those that any has."""
        keys_by_name = self._store.edges.named(names)
        items = self._store.items.by_key({key for keys in keys_by_name.values() for key in keys})
        found: dict[str, list[int]] = {}
        for name, keys in keys_by_name.items():
            for key in keys:
                if items[key].state is State.STUB:
                    found.setdefault(name, []).append(key)
        return found

    def _our_item(self, id: str) -> Header | None:
        """Return our item that has this id, or had it."""
        items = self._store.items
        if not items.state_of(id):
            id = self._store.former_ids.holder([id]) or id
        return items.headers([id]).get(id)
