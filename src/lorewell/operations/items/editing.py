"""Writing, reading and removing single items."""

from dataclasses import dataclass, replace
from typing import Annotated

from lorewell.core import builtin
from lorewell.core.errors import ConflictError, InputError, quote
from lorewell.core.grants import Access, Grant
from lorewell.core.types import AGENTS, MARKDOWN, METAS, STANDARDS, STATES, YAML, Data, Item, State, TagMap, fold
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.ingest import conversations
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import (
    VERSIONED,
    Cites,
    Count,
    ItemId,
    ItemIds,
    JsonObject,
    Line,
    Moment,
    Tags,
    Words,
    about,
    writable_id,
)
from lorewell.text.languages import UNKNOWN_CODE, code_type
from lorewell.write import corrections
from lorewell.write.ids import id_from_text
from lorewell.write.tagging import Mode, project_for_write, retag
from lorewell.write.writer import Status, Writer, status_of


@dataclass(frozen=True)
class Saved:
    id: str
    version: int
    status: Status
    warnings: list[str]

    @classmethod
    def of(cls, old: Item | None, saved: Item, writer: Writer) -> "Saved":
        return cls(saved.id, saved.version, status_of(old, saved), writer.warnings)


@dataclass(frozen=True)
class Put(Saved):
    possible_conflicts: list[str]
    """Earlier notes that say nearly the same, which this one may correct."""


@dataclass(frozen=True)
class FullItem:
    id: str
    summary: str
    tags: TagMap
    version: int
    title: str
    content: str
    notes: str
    link: str
    metadata: Data
    content_type: str
    path: str | None
    mirrored: bool
    """Whether it follows a file, a URL or an upload, so that only its notes can be edited."""
    state: State
    author: str
    created: str
    updated: str
    stale: list[Evidence]
    """Its evidence that has changed or gone."""

    @classmethod
    def of(cls, item: Item, stale: list[Evidence]) -> "FullItem":
        own = {
            name: getattr(item, name) for name in cls.__dataclass_fields__ if name not in ("tags", "mirrored", "stale")
        }
        return cls(**own, stale=stale, mirrored=item.mirror is not None, tags=item.tag_map())


@dataclass(frozen=True)
class Tagged:
    count: int
    ids: list[str]
    mutations: list[Data]


@dataclass(frozen=True)
class Deleted:
    deleted: str


@operation(Effect.WRITE)
def put(
    context: Context,
    content: Annotated[str | None, about("The text, in Markdown.")] = None,
    id: Annotated[ItemId | None, about("The item to create or update. Left out, it is made from the text.")] = None,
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
) -> Put:
    """Save a note. With the id of an existing item, change what is given and keep the rest."""
    id, tags = id and writable_id(id), tags or {}
    given: Data = {"content": content, "title": title, "link": link, "metadata": metadata, "notes": notes}
    given |= {"created": created, "summary": summary and summary.strip()}
    changes = {name: value for name, value in given.items() if value is not None}
    if summary is not None:
        changes["summary_method"] = "given"
    project = project_for_write(context, tags)

    writer = Writer(context)
    if content is None or not content.strip():
        if not (id or title):
            raise InputError("There is nothing to save. Give some content or a title.")
    else:
        writer.prepare(content, _content_type(id or "", tags.get("kind") == ["code"]))
    with writer.transaction():
        id = id or id_from_text(context, project, content or "", title or "")
        old = context.store.items.get(id)
        _check_version(id, old, if_version)
        base = _starting_point(context, id, old, project, tags)
        new = retag(context, replace(base, **changes), tags)
        if old and old.mirror:
            _check_mirror(old, new)
        elif not (new.content.strip() or new.title):
            raise InputError(f"There is nothing to save in {quote(id)}. Give some content or a title.")
        elif not new.parent_key:
            new = replace(new, state=State.LIVE, content_type=_content_type(id, new.kind == "code"))
        saved = writer.save(old, new, Access.ANNOTATE if new.mirror else Access.WRITE, evidence=evidence)
        rivals = corrections.notes_it_may_correct(context, saved) if old is None else []
    advice = [
        f"The note {rival.id} says nearly the same: {quote(rival.summary, 200)}. "
        f"If this one corrects it, give it the tag supersedes={rival.id}."
        for rival in rivals[:1]
    ]
    return Put(saved.id, saved.version, status_of(old, saved), writer.warnings + advice, [rival.id for rival in rivals])


@operation(Effect.WRITE)
def append(context: Context, id: ItemId, text: Annotated[Words, about("The text to add, on a new line.")]) -> Saved:
    """Add text to the end of an item, or to the notes of an indexed file. Appends made at once all land."""
    writer = Writer(context)
    with writer.transaction():
        old, base = _existing(context, id)
        if base.mirror:
            new = replace(base, notes=_joined(base.notes, text))
        else:
            new = replace(base, content=_joined(base.content, text), state=State.LIVE)
        saved = writer.save(old, new, Access.APPEND)
    return Saved.of(old, saved, writer)


@operation(Effect.READ)
def get(
    context: Context, id: Annotated[ItemId, about("An item's id; ID@V{1} is its previous version.")]
) -> FullItem | None:
    """Read an item in full. The reply is empty if there is no such item."""
    store, versioned = context.store, VERSIONED.fullmatch(id)
    with store.snapshot():
        current = store.items.effective(versioned[1] if versioned else id)
        item = store.versions.at(current, int(versioned[2])) if current and versioned else current
    if item is None and id.startswith(STANDARDS):
        from lorewell.standards.rulebook import as_item

        item = as_item(context, id)
    if item is None:
        return None
    store.items.touch(item)
    return FullItem.of(
        replace(item, id=id), [] if versioned else stale_evidence(store, [item.key], whole=True)[item.key]
    )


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
    ids = list(dict.fromkeys([*([id] if id else []), *(items or [])]))
    mutations = []
    writer = Writer(context)
    with writer.transaction():
        for target in ids:
            old, base = _existing(context, target)
            access = Access.DERIVE if context.background else Access.ANNOTATE
            now = writer.save(old, retag(context, base, tags, mode), access).tag_map()
            mutations.append({"op": "set_tags", "target": target, "tags": {key: now.get(key, "") for key in tags}})
    return Tagged(len(ids), ids, mutations)


@operation(Effect.DESTROY, needs=[Grant.DELETE])
def delete(context: Context, id: ItemId) -> Deleted:
    """Delete an item for good, with its versions and edges. An indexed file stays on disk."""
    writer = Writer(context)
    with writer.transaction():
        stored, _ = _existing(context, id)
        if stored is None:
            raise InputError(f"{quote(id)} is built in. Save your own with that id to replace it.")
        for item in (*conversations.only_from(context.store, stored), stored):
            writer.delete(item)
    return Deleted(id)


def _existing(context: Context, id: str) -> tuple[Item | None, Item]:
    """The stored item, and what a change starts from: that item, or the built-in one that it will shadow."""
    stored = context.store.items.get(id)
    return stored, stored or builtin.items().get(id) or context.store.items.require(id)


def _starting_point(context: Context, id: str, old: Item | None, project: str, tags: dict[str, list[str]]) -> Item:
    if id.startswith("."):
        return old or builtin.items().get(id) or Item(id=id, kind="standards" if id.startswith(STANDARDS) else "note")
    if old is None or old.state is State.STUB:
        return replace(old or Item(id=id), project=project)
    if project and old.project and fold(project) != fold(old.project) and "project" not in tags:
        raise ConflictError(
            f"{quote(id)} belongs to the project {old.project}, not {project}. "
            "Choose another id, or name a project in tags to change that item."
        )
    return old


def _content_type(id: str, is_code: bool) -> str:
    if id.startswith((STATES, METAS, AGENTS)):
        return YAML
    return (code_type(id) or UNKNOWN_CODE) if is_code else MARKDOWN


def _check_version(id: str, item: Item | None, expected: int | None) -> None:
    found = item.version if item and item.state is not State.STUB else 0
    if expected is not None and expected != found:
        state = f"is at version {found}" if found else "does not exist"
        raise ConflictError(f"{quote(id)} {state}, not at version {expected}. Read it again and redo the change.")


def _check_mirror(old: Item, new: Item) -> None:
    if (old.content, old.title, old.link) != (new.content, new.title, new.link):
        raise InputError(
            f"{quote(old.id)} mirrors a file or URL, so its content, title and link cannot be edited here. "
            "Edit the source and add it again, or write in the item's notes."
        )


def _joined(text: str, more: str) -> str:
    return text + more if not text or text.endswith("\n") else f"{text}\n{more}"
