"""Saving a document as the item that mirrors its file or URL. What people have added to the item stays."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from lorewell.core.file_texts import FileText, added_metadata
from lorewell.core.grants import Access
from lorewell.core.types import MARKDOWN, SOURCE_ORIGIN, Item, Mirror, State, Tag
from lorewell.registry import Context
from lorewell.registry.arguments import tag_key, tag_values
from lorewell.sources.document import Document, as_title
from lorewell.sources.files import READER_VERSION
from lorewell.text import adr_status, adrs, formats, guidance_files
from lorewell.write import tag_specs
from lorewell.write.tagging import project_for_write, retag, with_derived
from lorewell.write.writer import Writer

_MOST_TAGS = 500


def save(
    context: Context,
    writer: Writer,
    *,
    id: str,
    old: Item | None,
    document: Document,
    mirror: Mirror,
    tags: Mapping[str, list[str]],
    modified: str = "",
) -> Item:
    """Save a document over `old`, the item that has this id at present. Call it in the writer's transaction.

    `modified` is when the source changed, and becomes the item's time if its text is new.
    Returns `old` itself when nothing differs.
    """
    [own_tags] = source_tags(context, [document])
    new = item_from(context, id=id, old=old, document=document, own_tags=own_tags, mirror=mirror, tags=tags)
    has_new_text = old is None or old.content != new.content
    saved = writer.save(old, new, Access.MIRROR, at=modified if has_new_text else "")
    if formats.is_media(document.content_type):
        writer.queue_enrichment(saved)
    return saved


def item_from(
    context: Context,
    *,
    id: str,
    old: Item | None,
    document: Document,
    own_tags: list[Tag],
    mirror: Mirror,
    tags: Mapping[str, list[str]],
) -> Item:
    """Return the item that a document makes of `old`, or a new one, without saving it.

    `own_tags` are those that `source_tags` finds in the document, and `tags` those that the caller asks for.
    """
    if old is None:
        base = Item(id=id, kind=document.kind, project=project_for_write(context, tags), created=document.created)
    elif old.mirror is None:
        base = _prepare_to_mirror(context, old, document, tags)
    else:
        base = old
    # Reading a file takes the grant for what it is, whatever kind it is then filed under.
    as_read = base if base.kind == document.kind else replace(base, kind=document.kind)
    context.caller.authorise(as_read, Access.MIRROR)

    is_media = formats.is_media(document.content_type)
    earlier_digest = base.mirror.digest if base.mirror else ""
    content = document.content
    if is_media and earlier_digest == mirror.digest:
        content = with_drawn_text(document, base)
    new = replace(
        with_derived(base, SOURCE_ORIGIN, own_tags),
        title=document.title,
        content=content,
        content_type=document.content_type,
        metadata=added_metadata(base) | document.metadata,
        mirror=replace(mirror, fields="\n".join(document.metadata)),
        link=mirror.uri,
        created=document.created or base.created,
        state=State.LIVE,
    )
    return retag(context, new, tags)


def text_of(context: Context, document: Document, path: str) -> FileText:
    """Return what the document of the file at this path gives its item."""
    [own_tags] = source_tags(context, [document])
    return FileText(
        path=path,
        title=document.title,
        content_type=document.content_type,
        tags=[[tag.key, tag.value] for tag in own_tags],
        metadata=document.metadata,
        content=document.content,
    )


def source_tags(context: Context, documents: Sequence[Document]) -> list[list[Tag]]:
    """Return the tags that each of some documents gives itself.

    They are never refused: one that cannot be a tag is only left out. So is one whose key makes an edge, since a
    source's edges come from its links.
    """
    stated = [_stated_tags(document) for document in documents]
    keys = {tag.key for tag in chain.from_iterable(stated)}
    specs = tag_specs.specs(context.store, list(keys))
    found = []
    for tags in stated:
        found.append([tag for tag in tags if not specs[tag.key].inverse])
    return found


def filed(document: Document, top: str, path: str) -> Document:
    """File a document by its path in its source, whose top folder has the name `top`.

    Markdown under a folder named standards holds rules, whatever its name. Any other file may be guidance or an ADR.
    """
    names = [top, *path.split("/")]
    if document.content_type == MARKDOWN and _may_hold_rules(names):
        return replace(document, kind="standards")
    if guidance_files.is_guidance(path):
        # Cursor's own front matter is not valid YAML, so that is nothing to warn of.
        return _marked(replace(document, warnings=[]), guidance_files.GUIDANCE, "true")
    adr = adrs.recognise(names, document.content)
    if adr is None:
        return document
    title = document.title if document.content_type == MARKDOWN else as_title(adr.title)
    if adr.status != adr_status.ACCEPTED:  # in the title, it is seen wherever the item is
        title = f"[{adr.status}] {title}"
    return _marked(replace(document, kind="decisions", title=title), adrs.ADR_STATUS, adr.status)


def may_be_a_work(document: Document) -> bool:
    """Say whether a document is a PDF, or a page that describes a work, and so may have other versions."""
    if document.content_type == formats.HTML:
        return "citation" in document.metadata
    return document.content_type == formats.PDF


def may_be_a_book(item: Item) -> bool:
    """Say whether an item is a document in which someone may have made highlights on a device or in an app."""
    return item.kind == "docs" and formats.is_extracted(item.content_type)


def is_outdated(mirror: Mirror) -> bool:
    """Say whether a file is to be read again though it has not changed, because older readers made its text."""
    return mirror.reader_version < READER_VERSION


def with_drawn_text(document: Document, earlier: Item | FileText) -> str:
    """Return a document's content with what OCR or a model drew from the same bytes into an earlier text."""
    if document.content_type != formats.PDF:
        return earlier.content
    # What an older reader made of an illegible page is not OCR's, but nonsense.
    nonsense = [] if "illegible_pages" in earlier.metadata else document.metadata.get("illegible_pages", [])
    pages = formats.divisions(document.content)
    earlier_pages = formats.divisions(earlier.content)
    for number in formats.blank_pages(document.content):
        label = f"Page {number}"
        if number not in nonsense:
            scanned = formats.own_text(earlier_pages.get(label, ""))
            pages[label] = f"{scanned}\n{pages[label]}"  # its comments and fields are read anew
    return formats.divided(earlier_pages | pages)


def _may_hold_rules(names: Sequence[str]) -> bool:
    """Say whether a path is under a folder named standards. An .mdc file is written for Cursor, wherever it is."""
    return "standards" in map(str.lower, names[:-1]) and not names[-1].lower().endswith(".mdc")


def _marked(document: Document, key: str, value: str) -> Document:
    """Give a document a tag, which goes into its metadata too."""
    return replace(document, tags=document.tags | {key: [value]}, metadata=document.metadata | {key: value})


def _prepare_to_mirror(context: Context, item: Item, document: Document, tags: Mapping[str, list[str]]) -> Item:
    """Give the document's kind, and a project, to an item that mirrors nothing yet: a stub or a note.

    If someone's note has the id, it keeps its project, and its text moves to the item's notes.
    """
    if item.content:
        context.caller.authorise(item, Access.WRITE)
        notes = f"{item.notes}\n\n{item.content}" if item.notes else item.content
        item = replace(item, notes=notes)
    if item.state is not State.LIVE:
        item = replace(item, project=project_for_write(context, tags))
    return replace(item, kind=document.kind)


def _stated_tags(document: Document) -> list[Tag]:
    """List the valid tags that a document has, with its authors unless it is a note."""
    values_by_name = document.tags
    if document.content_type != MARKDOWN:
        values_by_name = {"author": document.metadata.get("authors", [])} | document.tags
    if may_be_a_work(document):
        from lorewell.ingest.works import descriptions

        values_by_name |= descriptions.tags_of(document)
    tags = []
    for name, values in values_by_name.items():
        tags.extend(_valid_tags(name, values))
    return tags[:_MOST_TAGS]


def _valid_tags(name: str, values: list[str]) -> list[Tag]:
    """Return a tag for each value, or none if the key or a value is malformed, or a source may not set that key."""
    if not values:
        return []
    try:
        key = tag_key(name)
        if key in tag_specs.NEVER_DERIVED or key.startswith("_"):
            return []
        return [Tag(key=key, value=value, origin=SOURCE_ORIGIN) for value in tag_values(key, values)]
    except ValueError:
        return []
