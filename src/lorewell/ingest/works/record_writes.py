"""Saving records under the ids that their citation keys give them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from lorewell.core.grants import Access
from lorewell.core.types import Header, Item, State
from lorewell.ingest.works.catalogue import ids_for
from lorewell.ingest.works.record_items import key_of
from lorewell.ingest.works.versions import WorkVersion
from lorewell.registry import Context
from lorewell.text import formats
from lorewell.works.tag_keys import AUTHOR, CITEKEY, SURNAME
from lorewell.write.tagging import retag
from lorewell.write.writer import Writer


class RecordWriter:
    """Saves records in a writer's transaction, with the tags that the caller asks for."""

    def __init__(self, context: Context, writer: Writer, tags: Mapping[str, list[str]]) -> None:
        self._context = context
        self._store = context.store
        self._writer = writer
        self._tags = {key: values for key, values in tags.items() if key != "project"}

    def create(self, records: Sequence[Item]) -> list[Item]:
        """Save new records, which have no ids yet. They are written together wherever nothing is in their way."""
        tagged = [self._tagged(record) for record in records]
        ids = [next(ids_for(key_of(record), record.project)) for record in tagged]
        taken = self._store.tags.target_keys(ids).keys() | self._store.items.invisible_ids(ids)
        together = []
        singly = []
        for record, id in zip(tagged, ids, strict=True):
            if id in taken or any(tag.edge_id and not tag.derived for tag in record.tags):
                singly.append(record)
            else:
                together.append(replace(record, id=id))
        saved = self._writer.create_records(together) if together else []
        saved += [self._create_one(record) for record in singly]
        clues = {record.key: WorkVersion(record).clues() for record in saved}
        self._store.papers.set_clues(clues, are_compared=False)
        return saved

    def update(self, changes: Sequence[tuple[Item, Item]]) -> list[Item]:
        """Save some records, each given as it was and as it is to be. The id of each then follows its key."""
        saved_records = []
        moving_keys = []
        for old, new in changes:
            saved = self._save_over(old, new)
            saved_records.append(saved)
            has_moved = (key_of(old), old.project, old.state) != (key_of(new), new.project, new.state)
            if has_moved and new.state is State.LIVE:
                moving_keys.append(saved.key)
        for key in moving_keys:
            self._follow_key(key, moving_keys)
        return saved_records

    def _save_over(self, old: Item, new: Item) -> Item:
        """Save one record, and have it compared with other papers again if it has changed."""
        if new.state is State.LIVE:
            new = self._tagged(new)
        has_same_text = old.content == new.content
        saved = self._writer.save(old, new, Access.MIRROR, at=old.updated if has_same_text else "")
        if saved is not old:
            self._store.papers.drop_clues([saved.key])
            self._put_in_order(saved)
        return saved

    def _put_in_order(self, saved: Item) -> None:
        """Store a record's keys and authors anew if their order has changed, as a tag that stays keeps its place."""
        stored = self._store.items.with_key(saved.key) or saved
        keys = [key for key in (CITEKEY, AUTHOR, SURNAME) if stored.values(key) != saved.values(key)]
        if keys:
            others = tuple(tag for tag in saved.tags if tag.key not in keys)
            emptied = self._writer.save(saved, replace(saved, tags=others), Access.DERIVE)
            self._writer.save(emptied, saved, Access.DERIVE)

    def _tagged(self, record: Item) -> Item:
        return retag(self._context, record, self._tags) if self._tags else record

    def _create_one(self, record: Item) -> Item:
        """Save a new record, over any stub that has its id."""
        id = self._free_id(record, [])
        stub = self._store.items.get(id)
        if stub is None:
            return self._writer.save(None, replace(record, id=id), Access.MIRROR)
        tags = (*stub.tags, *record.tags)
        new = replace(record, id=id, key=stub.key, created=stub.created, notes=stub.notes, tags=tags)
        return self._writer.save(stub, new, Access.MIRROR)

    def _follow_key(self, key: int, moving_keys: Collection[int]) -> None:
        """Give a record the id that its citation key and its project now call for."""
        record = self._store.items.with_key(key)
        assert record is not None
        id = self._free_id(record, moving_keys)
        if id != record.id:
            self._writer.absorb_stub(id, record)
            if self._store.items.state_of(id) is None:
                self._writer.rename(record, id)

    def _free_id(self, record: Item, moving_keys: Collection[int]) -> str:
        """Find the best id for a record that no other item has but a stub.

        A record that is missing, or that is about to get another id itself, is moved out of the way.
        """
        for id in ids_for(key_of(record), record.project):
            holder = self._store.items.get(id)
            if holder is None:
                if not self._store.items.invisible_ids([id]):
                    return id
            elif holder.key == record.key or holder.state is State.STUB:
                return id
            elif _gives_way(holder, moving_keys):
                self._move_aside(holder)
                return id
        raise AssertionError("there is no last id")

    def _move_aside(self, record: Item) -> None:
        for id in ids_for(key_of(record), record.project):
            if "~" in id and self._store.items.state_of(id) is None and not self._store.items.invisible_ids([id]):
                self._writer.rename(record, id)
                return


def _gives_way(holder: Header, moving_keys: Collection[int]) -> bool:
    """Tell whether an item is a record that no longer needs its id."""
    is_leaving = holder.state is State.MISSING or holder.key in moving_keys
    return holder.content_type == formats.REFERENCE and is_leaving
