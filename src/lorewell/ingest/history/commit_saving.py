"""Saving a checkout's commits, a batch to a transaction, and letting go of those that it has no more."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from lorewell.core.grants import Access
from lorewell.core.types import COMMIT_PREFIX, Header, Item, State
from lorewell.ingest.history import commit_items
from lorewell.ingest.history.commit_items import Footprint
from lorewell.registry import Context
from lorewell.sources.history.functions import read_functions
from lorewell.sources.history.log import Commit
from lorewell.sources.locations import path_of
from lorewell.store.checkouts import Checkout
from lorewell.write.writer import Writer

_HASH_LENGTH_IN_ID = 12


class CommitSaver:
    """Saves the commits of one checkout. `keys` has, by hash, the items of those that its source has had.

    With `force`, a commit whose item was deleted gets a new one.
    """

    def __init__(self, context: Context, checkout: Checkout, keys: Mapping[str, int], *, force: bool) -> None:
        self._context = context
        self._store = context.store
        self._checkout = checkout
        self._keys = keys
        self._force = force
        self.taken_in = 0
        """How many items were created, or were missing and are back."""

    def save_batch(self, commits: Sequence[Commit], footprints: Mapping[str, Footprint]) -> None:
        """Give each of some commits an item with its footprint, and record that the checkout has it."""
        stored = self._items_for(commits, footprints)
        in_need_of_text = []
        for commit in commits:
            if commit.hash in stored and not commit_items.has_text_for(stored[commit.hash], footprints[commit.hash]):
                in_need_of_text.append(commit)
        with_files = [commit for commit in in_need_of_text if footprints[commit.hash].paths]
        functions = read_functions(path_of(self._checkout.root), with_files)

        writer = Writer(self._context, bulk=True)
        wanted = {}
        for commit in commits:
            item = stored.get(commit.hash)
            if item is None:
                continue
            footprint = footprints[commit.hash]
            if commit in in_need_of_text:
                item = commit_items.with_text(item, commit, footprint, functions.get(commit.hash, {}))
                writer.prepare(item.content, item.content_type)
            wanted[commit.hash] = commit_items.with_footprint(item, footprint)

        with writer.transaction():
            self._store.commits.hold(self._checkout.id, self._write(writer, stored, wanted))

    def release(self, keys: Collection[int], most_missing: int) -> None:
        """Record that the checkout has some commits no more. Those that no other has become missing.

        Missing ones come back at no cost with their branch. Past `most_missing` they are dropped, unless in use.
        """
        commits = self._store.commits
        writer = Writer(self._context, bulk=True)
        with writer.transaction():
            released = commits.release(self._checkout.id, keys)
            missing = sorted({*commits.missing(self._checkout.id), *released}, reverse=True)
            surplus = {*missing[most_missing:], *(released - commits.claimed(released))}
            unused = surplus - commits.in_use(surplus)
            writer.drop_commits(list(self._store.items.by_key(unused).values()))
            for item in self._store.items.iter_by_key(released - unused):
                writer.save(item, replace(item, state=State.MISSING), Access.DERIVE)

    def _write(self, writer: Writer, stored: Mapping[str, Item], wanted: Mapping[str, Item]) -> dict[int, str]:
        """Save the items that differ from what was read of them, and return the hashes of all by their keys.

        One that another process has written or deleted meanwhile is left as that process left it.
        """
        present = self._store.items.headers([item.id for item in wanted.values()])
        hashes = {}
        new_items = []
        for hash, item in wanted.items():
            old = stored[hash]
            if item.id in present:
                hashes[present[item.id].key] = hash
                if item != old and _is_still(present[item.id], old):
                    writer.save(old, item, Access.DERIVE)
                    self.taken_in += old.state is not State.LIVE
            elif not old.key:
                new_items.append(item)
        for item in writer.create_commits(new_items):
            hashes[item.key] = item.metadata["hash"]
        self.taken_in += len(new_items)
        return hashes

    def _items_for(self, commits: Sequence[Commit], footprints: Mapping[str, Footprint]) -> dict[str, Item]:
        """Return, by hash, each commit's item, or a blank with the id that it is to have. Deleted ones are left out."""
        items = self._store.items
        keys = {commit.hash: self._keys[commit.hash] for commit in commits if commit.hash in self._keys}
        ids = self._free_ids({each.hash: footprints[each.hash].project for each in commits if each.hash not in keys})
        headers = items.headers(list(ids.values()))
        deleted = set() if self._force else self._store.deleted_ids.among(list(ids.values()))

        found = {}
        for hash, id in ids.items():
            if id in headers:  # it was imported, or an edge was made to it before it came
                keys[hash] = headers[id].key
            elif id not in deleted:
                found[hash] = Item(id=id)
        by_key = {item.key: item for item in items.iter_by_key(keys.values())}
        found |= {hash: by_key[key] for hash, key in keys.items() if key in by_key}
        return {commit.hash: found[commit.hash] for commit in commits if commit.hash in found}

    def _free_ids(self, projects: Mapping[str, str]) -> dict[str, str]:
        """Given some commits' projects by hash, return ids that no other source, project or kind of item has."""
        ids = {hash: COMMIT_PREFIX + hash[:_HASH_LENGTH_IN_ID] for hash in projects}
        headers = self._store.items.headers(list(ids.values()))
        claimed = self._store.commits.claimed([item.key for item in headers.values()])
        held = self._store.commits.held_by([self._checkout.id]) if claimed else []
        claimed -= {row.key for row in held}  # which another process has just saved for this checkout
        for hash, id in ids.items():
            item = headers.get(id)
            if item is None or item.state is State.STUB:
                continue
            if item.key in claimed or item.kind != "commits" or item.project not in ("", projects[hash]):
                ids[hash] = f"{id}#{self._checkout.source}"
        return ids


def _is_still(present: Header, read: Header) -> bool:
    """Tell whether an item is as it was when it was read. Links and states change without a new version."""
    return (present.version, present.state, present.tags) == (read.version, read.state, read.tags)
