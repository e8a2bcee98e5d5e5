"""What an export says of the items that the store has already, gathered from its rows as they go by."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

from lorewell.core.types import Data, Item, State, Tag
from lorewell.store.citations import Citation


class ExportedTag(NamedTuple):
    """A tag of an exported item."""

    tag: Tag
    target_key: int | None
    """For an edge, our key of its target."""
    order: tuple[str, int]
    """When it was given, and its place among those that were given with it."""


@dataclass(kw_only=True)
class KeptItem:
    """An exported item that stands for one of ours. Every key in it is ours."""

    item: Item
    """As it was exported, but with our key and without tags. Its content is left out if it is the same as ours."""
    has_same_text: bool
    is_mirror: bool = False
    """Whether it followed a file or a URL."""
    source_fields: set[str] = field(default_factory=set)
    """The keys of its metadata that came from that source."""
    tags: list[ExportedTag] = field(default_factory=list)
    """Its edges, and the other tags that people and agents gave it."""
    citations: list[Citation] = field(default_factory=list)


class KeptItems:
    """The exported items that stand for ours. `item_keys` leads from the export's keys to ours, and may still grow."""

    def __init__(self, item_keys: Mapping[int, int]) -> None:
        self._item_keys = item_keys
        self._by_key: dict[int, KeptItem] = {}
        self._parents_of_skipped_parts: dict[int, int] = {}
        self.edges_to_skipped_parts: dict[int, list[ExportedTag]] = {}
        """By our key of an added item, its edges to parts that we lack, each pointed at the part's item."""

    def __iter__(self) -> Iterator[KeptItem]:
        return iter(self._by_key.values())

    def keep(self, key: int, row: Data, *, has_same_text: bool) -> None:
        """Note that a row of the table `items` stands for our item with this key. Their ids need not be the same."""
        values = {each.name: row[each.name] for each in fields(Item) if each.name in row}
        values["key"] = key
        values["state"] = State(row["state"])
        if has_same_text:  # so that importing a store into itself does not hold all its text in memory
            values["content"] = ""
        item = Item(**values)
        earlier = self._by_key.get(key)
        if earlier:
            item = _with_additions_of(earlier.item, item)
        self._by_key[key] = KeptItem(item=item, has_same_text=has_same_text)

    def skip_part(self, exported_key: int, exported_parent_key: int) -> None:
        """Note that an exported part has no counterpart here, so that an edge to it can lead to its item."""
        self._parents_of_skipped_parts[exported_key] = exported_parent_key

    def gather(self, table_name: str, row: Data) -> None:
        """Take note of an exported row, if it says something of a kept item that ours may lack."""
        if table_name not in ("files", "tags", "citations"):
            return
        kept = self._by_key.get(self._item_keys.get(row["item_key"], 0))
        if kept is None:
            return
        if table_name == "files":
            kept.is_mirror = True
            kept.source_fields.update(row["fields"].split("\n"))
        elif table_name == "tags":
            kept.tags.extend(self._tags_in(row))
        else:
            self._gather_citation(kept, row)

    def gather_edge_to_skipped_part(self, key: int, row: Data) -> None:
        """Take note of an edge that the added item with this key could not be given, as we lack its target."""
        if row.get("edge_id"):
            self.edges_to_skipped_parts.setdefault(key, []).extend(self._tags_in(row))

    def _tags_in(self, row: Data) -> Iterator[ExportedTag]:
        """Yield the tag in a row if it is an edge that has a target here, or if someone gave it."""
        tag = Tag(**{each.name: row[each.name] for each in fields(Tag)})
        order = (row["created"], row["position"])
        if tag.edge_id:
            target_key: int = row["target_key"]
            exported_target = self._parents_of_skipped_parts.get(target_key, target_key)
            if exported_target in self._item_keys:
                yield ExportedTag(tag=tag, target_key=self._item_keys[exported_target], order=order)
        elif not tag.derived:
            yield ExportedTag(tag=tag, target_key=None, order=order)

    def _gather_citation(self, kept: KeptItem, row: Data) -> None:
        values = {each.name: row[each.name] for each in fields(Citation) if each.name in row}
        values["item_key"] = kept.item.key
        values["target_key"] = self._item_keys.get(row["target_key"])
        values["accepted"] = self._item_keys.get(row["accepted"], 0)
        kept.citations.append(Citation(**values))


def _with_additions_of(duplicate: Item, item: Item) -> Item:
    """Return an exported item with the notes, summary and metadata of another that is the same file here.

    If both have a given summary, the other's goes into the notes.
    """
    notes = [duplicate.notes, item.notes]
    if duplicate.summary_method == "given" and item.summary_method != "given":
        item = replace(item, summary=duplicate.summary, summary_method="given")
    elif duplicate.summary_method == "given" and duplicate.summary != item.summary:
        notes.append(duplicate.summary)
    joined_notes = "\n".join(dict.fromkeys(filter(None, notes)))
    return replace(item, notes=joined_notes, metadata=duplicate.metadata | item.metadata)
