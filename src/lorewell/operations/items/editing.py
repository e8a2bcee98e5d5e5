"""The operations that save, tag and delete single items."""

from dataclasses import dataclass
from typing import Annotated

from lorewell.core.errors import InputError, quote
from lorewell.core.grants import Grant
from lorewell.core.types import STANDARD_PREFIX, Data
from lorewell.ingest import entries
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import (
    Cites,
    Count,
    ItemId,
    ItemIds,
    JsonObject,
    Line,
    LiteralId,
    Moment,
    Name,
    Tags,
    WholeId,
    Words,
    about,
    writable_id,
)
from lorewell.sessions import marks
from lorewell.text import formats
from lorewell.write import editing
from lorewell.write.editing import EditOutcome, NoteEdit
from lorewell.write.tagging import Mode
from lorewell.write.writer import Status, Writer


@dataclass(frozen=True, kw_only=True)
class Saved:
    """An item's id and version after a write, and what the write did."""

    id: str
    version: int
    status: Status
    warnings: list[str]

    @classmethod
    def of(cls, outcome: EditOutcome) -> "Saved":
        """Describe the outcome of an edit."""
        return cls(id=outcome.item.id, version=outcome.item.version, status=outcome.status, warnings=outcome.warnings)


@dataclass(frozen=True, kw_only=True)
class Put(Saved):
    """A saved note, with the earlier ones that it may correct."""

    possible_conflicts: list[str]
    """Earlier notes that say nearly the same, which this one may correct."""

    @classmethod
    def of(cls, outcome: EditOutcome) -> "Put":
        """Describe the outcome of saving a note."""
        return cls(
            id=outcome.item.id,
            version=outcome.item.version,
            status=outcome.status,
            warnings=outcome.warnings,
            possible_conflicts=[note.id for note in outcome.may_correct],
        )


@dataclass(frozen=True, kw_only=True)
class Tagged:
    """The items that were tagged, and the values that the named keys now have on each."""

    count: int
    ids: list[str]
    mutations: list[Data]
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class Deleted:
    """The id of what was deleted."""

    deleted: str
    entries: int
    """How many works, highlights or turns went with it, as only it held them."""


@operation(Effect.WRITE)
def put(
    context: Context,
    content: Annotated[str | None, about("The text, in Markdown.")] = None,
    id: Annotated[LiteralId | None, about("The item to create or update. Left out, it is made from the text.")] = None,
    title: Annotated[Line | None, about("A title.")] = None,
    tags: Tags | None = None,
    summary: Annotated[str | None, about("A summary of your own, which is searched too.")] = None,
    link: Annotated[Line | None, about("Where the text comes from.")] = None,
    metadata: Annotated[JsonObject | None, about("Any JSON object; it replaces the old one.")] = None,
    notes: Annotated[str | None, about("Notes kept beside the content, as for an indexed file.")] = None,
    created: Annotated[Moment | None, about("When it was written, as an ISO time.")] = None,
    if_version: Annotated[
        Count | None, about("Refuse unless the item is at this version; 0 if it must be new.")
    ] = None,
    evidence: Cites = None,
    spell: Annotated[
        Name | None,
        about("For an editor that saves as one types: any name for it. Its saves in a row make one version and run."),
    ] = None,
) -> Put:
    """Save a note. With the id of an existing item, change what is given and keep the rest."""
    if id and content is None and title is None:
        id = context.item_id(id)
    elif id and id.startswith("file:"):  # any other name may be meant for a new note
        id = context.item_id(id, whole_path=True)
    edit = NoteEdit(
        id=writable_id(id) if id else None,
        content=content,
        title=title,
        summary=summary,
        link=link,
        metadata=metadata,
        notes=notes,
        created=created,
        tags=tags or {},
        evidence=evidence,
        if_version=if_version,
        spell=spell,
    )
    return Put.of(editing.save_note(context, edit))


@operation(Effect.WRITE)
def append(context: Context, id: ItemId, text: Annotated[Words, about("The text to add, on a new line.")]) -> Saved:
    """Add text to the end of an item, or to the notes of an indexed file. Appends made at once all land."""
    return Saved.of(editing.append_text(context, id, text))


@operation(Effect.WRITE)
def tag(
    context: Context,
    tags: Tags,
    id: ItemId | None = None,
    items: ItemIds | None = None,
    mode: Annotated[Mode, about("Replace the values of the named keys, add to them, or remove them.")] = "replace",
) -> Tagged:
    """Set tags on one item or several. An empty value removes its key."""
    if id is None and items is None:
        raise InputError("tag needs an item. Give id or items.")
    if not tags:
        raise InputError('There are no tags to set. Give some, such as {"topic": "api"}.')
    named = items or []
    if id:
        named = [id, *named]
    ids = list(dict.fromkeys(named))

    if any(id.startswith(STANDARD_PREFIX) for id in ids):
        from lorewell.standards.rules import switches  # slow to import, and seldom needed

        outcome = switches.set_tags(context, ids, tags, mode)
    else:
        outcome = editing.set_tags(context, ids, tags, mode)
    mutations = []
    for item in outcome.items:
        all_tags = item.tag_map()
        values = {key: all_tags.get(key, "") for key in tags}
        mutations.append({"op": "set_tags", "target": item.id, "tags": values})
    return Tagged(count=len(ids), ids=ids, mutations=mutations, warnings=outcome.warnings)


@operation(Effect.DESTROY, needs=[Grant.DELETE])
def delete(context: Context, id: WholeId) -> Deleted:
    """Delete an item for good, with its versions and edges. An indexed file stays on disk."""
    writer = Writer(context)
    with writer.transaction():
        item = context.store.items.get(id)
        if item is None:
            editing.builtin_or_error(context, id)
            raise InputError(f"{quote(id)} is built in. Save your own with that id to replace it.")
        deleted_entries = entries.prepare_to_delete(context, writer, item)
        for captured in marks.only_from(context.store, item):
            writer.delete(captured)
        writer.delete(item)
        if item.content_type == formats.HIGHLIGHT:  # which its file may still have
            context.store.deleted_ids.add(item.id)
    return Deleted(deleted=id, entries=deleted_entries)
