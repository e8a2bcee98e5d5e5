"""The edits that people and agents make to single items: saving a note, appending to it and tagging it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from lorewell.core import builtin
from lorewell.core.errors import ConflictError, InputError, quote
from lorewell.core.grants import Access
from lorewell.core.types import (
    AGENT_PREFIX,
    MARKDOWN,
    META_PREFIX,
    STANDARD_PREFIX,
    STATE_PREFIX,
    YAML,
    Data,
    Header,
    Item,
    Kind,
    State,
    fold,
)
from lorewell.registry import Context
from lorewell.store.changes import Spell
from lorewell.text import credentials, formats
from lorewell.text.languages import UNKNOWN_CODE, code_type
from lorewell.works import highlights
from lorewell.works.lookup import LISTINGS, RECORD
from lorewell.write import corrections, masking, spells
from lorewell.write.ids import id_from_text
from lorewell.write.tagging import Mode, project_for_write, retag
from lorewell.write.writer import Status, Writer, status_of

_LASTING_KEYS = {formats.REFERENCE: (RECORD, LISTINGS), formats.HIGHLIGHT: (highlights.MARKING,)}


@dataclass(frozen=True, kw_only=True)
class NoteEdit:
    """What a caller wants to save. A field that is None stays as it is."""

    id: str | None = None
    """Without one, an id is made from the text."""
    content: str | None = None
    title: str | None = None
    summary: str | None = None
    link: str | None = None
    metadata: Data | None = None
    notes: str | None = None
    created: str | None = None
    tags: Mapping[str, list[str]] = field(default_factory=dict)
    evidence: Sequence[str] | None = None
    if_version: int | None = None
    """The version that the item must be at; 0 if it must be new."""
    spell: str | None = None
    """The name of the editor, if this is one of its saves in a spell of typing."""


@dataclass(frozen=True, kw_only=True)
class EditOutcome:
    """An item after an edit, and what its editor should be told."""

    item: Item
    status: Status
    warnings: list[str]
    may_correct: list[Header] = field(default_factory=list)
    """For a new note, the earlier ones that say nearly the same."""


@dataclass(frozen=True, kw_only=True)
class Retagged:
    """Some items after a change to their tags, and what its maker should be told."""

    items: list[Item]
    warnings: list[str]


def save_note(context: Context, edit: NoteEdit) -> EditOutcome:
    """Create an item, or change the fields that `edit` gives and keep the rest."""
    context, spell = _in_spell(context, edit)
    writer = Writer(context)
    if edit.tags.get("kind") == ["errors"]:
        edit = _masked_before_naming(edit, writer.warnings)
    if edit.content and edit.content.strip():
        is_code = edit.tags.get("kind") == ["code"]
        writer.prepare(edit.content, _content_type(edit.id or "", is_code=is_code))
    elif not edit.id and not edit.title:
        raise InputError("There is nothing to save. Give some content or a title.")

    project = project_for_write(context, edit.tags)
    may_correct = []
    with writer.transaction():
        id = edit.id or id_from_text(context, project, edit.content or "", edit.title or "")
        old = context.store.items.get(id)
        _check_version(id, old, edit.if_version)

        base = _starting_point(id, old, project, names_project="project" in edit.tags)
        if old is None and edit.content is None:
            base = _without_starter_text(base)
        new = retag(context, _with_fields(base, edit), edit.tags)
        if old and _follows_a_source(old):
            _check_source_fields_are_unchanged(old, new)
            saved = writer.save(old, new, Access.ANNOTATE, evidence=edit.evidence, spell=spell)
        else:
            _check_marked_words_are_unchanged(base, new)
            saved = writer.save(old, _as_live_note(new), Access.WRITE, evidence=edit.evidence, spell=spell)
        if old is None:
            may_correct = corrections.notes_it_may_correct(context, saved)

    warnings = list(dict.fromkeys(writer.warnings))
    if may_correct:
        warnings.append(_advice_to_supersede(may_correct[0]))
    return EditOutcome(item=saved, status=status_of(old, saved), warnings=warnings, may_correct=may_correct)


def append_text(context: Context, id: str, text: str) -> EditOutcome:
    """Add a line to an item's content, or to its notes if the content follows a file or URL."""
    writer = Writer(context)
    with writer.transaction():
        old = context.store.items.get(id)
        base = builtin.with_starter_text(old or builtin_or_error(context, id))
        if _follows_a_source(base):
            new = replace(base, notes=_with_line(base.notes, text))
        else:
            new = replace(base, content=_with_line(base.content, text), state=State.LIVE)
            _check_marked_words_are_unchanged(base, new)
        saved = writer.save(old, new, Access.APPEND)
    return EditOutcome(item=saved, status=status_of(old, saved), warnings=writer.warnings)


def amend(context: Context, edit: NoteEdit, *, appended: str | None = None) -> EditOutcome:
    """Change an item that exists, and then append a text to it. All of that lands, or none.

    Unlike `save_note`, this merges the edit's metadata into the item's, and never moves the item to another project.
    """
    assert edit.id is not None
    with context.store.transaction():
        old = context.store.items.require(edit.id)
        outcome = EditOutcome(item=old, status="unchanged", warnings=[])
        changes_a_field = edit != NoteEdit(id=edit.id)
        if changes_a_field:
            own_project = [old.project] if old.project else []
            edit = replace(edit, tags={**edit.tags, "project": own_project})
            if edit.metadata is not None:
                edit = replace(edit, metadata=old.metadata | edit.metadata)
            outcome = save_note(context, edit)
        if appended:
            outcome = append_text(context, old.id, appended)
    return replace(outcome, status="unchanged" if outcome.item.version == old.version else "updated")


def set_tags(context: Context, ids: Sequence[str], tags: Mapping[str, list[str]], mode: Mode) -> Retagged:
    """Change the tags of some items, all or none."""
    access = Access.DERIVE if context.background else Access.ANNOTATE
    writer = Writer(context)
    tagged = []
    with writer.transaction():
        for id in ids:
            old = context.store.items.get(id)
            base = old or _without_starter_text(builtin_or_error(context, id))
            new = retag(context, base, tags, mode)
            tagged.append(writer.save(old, new, access))
    return Retagged(items=tagged, warnings=list(dict.fromkeys(writer.warnings)))


def builtin_or_error(context: Context, id: str) -> Item:
    """Return the built-in item for an id that is not stored, or raise the store's error for a missing item.

    An edit of a built-in item starts from it, and is stored as a copy that takes its place.
    """
    return builtin.items().get(id) or context.store.items.require(id)


def _in_spell(context: Context, edit: NoteEdit) -> tuple[Context, Spell | None]:
    """Return the context in which to save an edit, and its spell of typing if it has one.

    This is read before the transaction. `if_version`, which is checked again there, shows that it still holds.
    """
    if edit.spell is None:
        return context, None
    if edit.id is None or edit.if_version is None:
        raise InputError("A save in a spell must say what it replaces. Give id and if_version too.")
    old = context.store.items.get(edit.id) if context.db.exists() else None
    _check_version(edit.id, old, edit.if_version)
    new = _with_fields(old, edit) if old else None
    return spells.join_spell(context, edit.spell, old, new)


def _without_starter_text(item: Item) -> Item:
    """Empty a starter rule that is about to be stored for its tags, so that it goes on following upgrades."""
    if not builtin.follows_starter_rule(item):
        return item
    return replace(item, content="", title=item.summary)


def _masked_before_naming(edit: NoteEdit, warnings: list[str]) -> NoteEdit:
    """Mask an error's text ahead of the write path, as its id may be made from it. Warns of any change."""
    if edit.id:
        return edit
    texts = [edit.content or "", edit.title or "", edit.summary or "", edit.notes or ""]
    masked = credentials.mask_together(texts)
    if masked == texts:
        return edit
    warnings.append(masking.MASKED_WARNING)
    content, title, summary, notes = [text or None for text in masked]
    return replace(edit, content=content, title=title, summary=summary, notes=notes)


def _starting_point(id: str, old: Item | None, project: str, *, names_project: bool) -> Item:
    """Return the item to which an edit is applied: the stored one, a built-in one, or a blank one in `project`.

    An item of another project is refused, unless the edit's tags name a project.
    """
    if id.startswith("."):  # these belong to no project
        kind: Kind = "standards" if id.startswith(STANDARD_PREFIX) else "note"
        return old or builtin.items().get(id) or Item(id=id, kind=kind)
    if old is None:
        return Item(id=id, project=project)
    if old.state is State.STUB:
        return replace(old, project=project)
    is_in_other_project = project and old.project and fold(project) != fold(old.project)
    if is_in_other_project and not names_project:
        raise ConflictError(
            f"{quote(id)} belongs to the project {old.project}, not {project}. "
            "Choose another id, or name a project in tags to change that item."
        )
    return old


def _with_fields(item: Item, edit: NoteEdit) -> Item:
    """Return the item with the fields that an edit gives, other than its tags."""
    if edit.content is not None:
        item = replace(item, content=edit.content)
    if edit.title is not None:
        item = replace(item, title=edit.title)
    if edit.summary is not None:
        item = replace(item, summary=edit.summary.strip(), summary_method="given")
    if edit.link is not None:
        item = replace(item, link=edit.link)
    if edit.metadata is not None:
        item = replace(item, metadata=edit.metadata | _lasting_metadata(item))
    if edit.notes is not None:
        item = replace(item, notes=edit.notes)
    if edit.created is not None:
        item = replace(item, created=edit.created)
    return item


def _lasting_metadata(item: Item) -> Data:
    """Return the metadata that no edit replaces: what a library says of a work, or where a highlight was made."""
    keys = _LASTING_KEYS.get(item.content_type, ())
    return {key: value for key, value in item.metadata.items() if key in keys}


def _as_live_note(item: Item) -> Item:
    """Refuse an item without content or title. Otherwise return it live, with the content type that suits it."""
    if not item.content.strip() and not item.title:
        raise InputError(f"There is nothing to save in {quote(item.id)}. Give some content or a title.")
    if item.parent_key:  # a part takes these from its item
        return item
    if item.content_type == formats.HIGHLIGHT:
        return replace(item, state=State.LIVE)
    return replace(item, state=State.LIVE, content_type=_content_type(item.id, is_code=item.kind == "code"))


def _content_type(id: str, *, is_code: bool) -> str:
    """Choose the content type of a text that is saved directly, rather than read from a file."""
    if id.startswith((STATE_PREFIX, META_PREFIX, AGENT_PREFIX)):
        return YAML
    if is_code:
        return code_type(id) or UNKNOWN_CODE
    return MARKDOWN


def _check_version(id: str, item: Item | None, expected: int | None) -> None:
    """Refuse an edit if the item is not at the version that its editor read. A stub counts as absent."""
    version = 0
    if item and item.state is not State.STUB:
        version = item.version
    if expected is None or expected == version:
        return
    state = f"is at version {version}" if version else "does not exist"
    raise ConflictError(f"{quote(id)} {state}, not at version {expected}. Read it again and redo the change.")


def _follows_a_source(item: Item) -> bool:
    """Tell whether an item's text comes from a file, a URL, a commit or a library, and so is not edited here."""
    return not item.has_own_text or item.content_type == formats.REFERENCE


def _check_source_fields_are_unchanged(old: Item, new: Item) -> None:
    """Refuse a change to those fields of an item that follow its file or URL."""
    if old.content != new.content or old.title != new.title or old.link != new.link:
        if old.kind == "commits":
            raise InputError(f"{quote(old.id)} is a commit, whose text comes from git. Write in the item's notes.")
        if old.content_type == formats.REFERENCE:
            raise InputError(f"{quote(old.id)} is a work's record. Edit it in its library, or write in its notes.")
        raise InputError(
            f"{quote(old.id)} mirrors a file or URL, so its content, title and link cannot be edited here. "
            "Edit the source and add it again, or write in the item's notes."
        )


def _check_marked_words_are_unchanged(old: Item, new: Item) -> None:
    """Refuse a change to the words that a highlight quotes from its source."""
    if old.content_type != formats.HIGHLIGHT:
        return
    marked = highlights.quoted_in(old.content).split()
    if highlights.Marking.of(old).text and marked != highlights.quoted_in(new.content).split():
        raise InputError(
            f"{quote(old.id)} is a highlight, whose quoted lines are its source's words. "
            "Keep them, and write your comment after a blank line. For other words, make another highlight."
        )


def _advice_to_supersede(earlier: Header) -> str:
    """Word the warning that a new note may correct an earlier one."""
    return (
        f"The note {earlier.id} says nearly the same: {quote(earlier.summary, 200)}. "
        f"If this one corrects it, give it the tag supersedes={earlier.id}."
    )


def _with_line(text: str, line: str) -> str:
    """Add to a text, starting on a new line."""
    if text and not text.endswith("\n"):
        text += "\n"
    return text + line
