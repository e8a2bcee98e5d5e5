"""Saving a document as the item that mirrors its file or URL. What people have added to the item stays."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from lorewell.core.errors import SettingsError, some_of
from lorewell.core.grants import Access
from lorewell.core.types import MARKDOWN, Item, Mirror, State, Tag
from lorewell.providers import llm, ocr, speech
from lorewell.registry import Context
from lorewell.registry.arguments import tag_key, tag_values
from lorewell.sources.document import Document
from lorewell.text import formats
from lorewell.write import tag_specs
from lorewell.write.tagging import project_for_write, retag, with_derived
from lorewell.write.writer import Writer

ORIGIN = "source"

_MOST_TAGS = 500


def save(
    context: Context,
    writer: Writer,
    old: Item | None,
    id: str,
    document: Document,
    mirror: Mirror,
    tags: Mapping[str, list[str]],
    modified: str = "",
) -> Item:
    """Call it in the writer's transaction. Returns `old` itself when nothing differs."""
    base = old or Item(id=id, created=document.created)
    if base.mirror is None:
        if base.content:  # someone's note has this id, and their text moves aside
            context.caller.authorise(base, Access.WRITE)
            base = replace(base, notes="\n\n".join(filter(None, (base.notes, base.content))))
        project = base.project if base.state is State.LIVE and old else project_for_write(context, tags)
        base = replace(base, kind=document.kind, project=project)
    # Reading a file takes the grant for what it is, whatever kind it is then filed under.
    context.caller.authorise(replace(base, kind=document.kind), Access.MIRROR)

    before, is_media = base.mirror or Mirror(""), formats.is_media(document.content_type)
    fields = before.fields.split("\n")
    new = replace(
        with_derived(base, ORIGIN, _derived(context, document)),
        title=document.title,
        # What OCR or a model drew from these very bytes is not thrown away.
        content=base.content if is_media and before.digest == mirror.digest else document.content,
        content_type=document.content_type,
        metadata={key: value for key, value in base.metadata.items() if key not in fields} | document.metadata,
        mirror=replace(mirror, fields="\n".join(document.metadata)),
        link=mirror.uri,
        state=State.LIVE,
    )
    edited = old is None or old.content != new.content
    saved = writer.save(old, retag(context, new, tags), Access.MIRROR, at=modified if edited else "")
    if is_media:
        writer.enrich(saved)
    return saved


def filed(document: Document, folders: Iterable[str]) -> Document:
    """Markdown under a folder named standards holds rules."""
    is_rules = document.content_type == MARKDOWN and "standards" in map(str.lower, folders)
    return replace(document, kind="standards") if is_rules else document


def shortfalls(context: Context, item: Item, *, with_model: bool) -> Iterator[str]:
    """What of a source is not in its item's text yet, as clauses that say what would read it."""
    can_ocr, enrich = ocr.available(context.settings.ocr), "Then add it with enrich (--enrich)."
    if item.content_type == formats.PDF and (blank := formats.blank_pages(item.content)):
        listed = f"page {blank[0]} has" if len(blank) == 1 else f"pages {some_of([*map(str, blank)], 10)} have"
        which = "it has" if is_blank(item) else listed
        yield f"{which} no text, " + ("so OCR will be tried" if can_ocr else f"and needs OCR. {ocr.HOW_TO_INSTALL}")
    elif formats.is_image(item.content_type):
        if not can_ocr:
            yield f"text in images is not read. {ocr.HOW_TO_INSTALL}"
        if not (item.content or (with_model and has_own_model(context))):
            yield f"to have an image described, set LOREWELL_MODEL to a vision model. {enrich}"
    elif formats.is_recording(item.content_type):
        transcriber = speech.Transcriber.configured(context.settings)
        if not (item.content or (with_model and transcriber and transcriber.chosen)):
            yield f"it is kept, but not transcribed. {speech.HOW_TO_CONFIGURE} {enrich}"
    elif item.kind == "standards":
        from lorewell.standards.rulebook import faults, overrides

        yield from (*faults(context, item), *overrides(item))
    elif formats.is_extracted(item.content_type) and is_blank(item):
        yield "it has no text"


def is_blank(item: Item) -> bool:
    return not formats.unmarked(item.content).strip()


def has_own_model(context: Context) -> bool:
    with suppress(SettingsError):
        return bool((model := llm.LanguageModel.configured(context.settings)) and model.chosen)
    return True  # the job that needs it will say what is wrong


def _derived(context: Context, document: Document) -> list[Tag]:
    """A source's own tags are never refused; one that cannot be a tag is only left out. Edges come from its links."""
    tags: list[Tag] = []
    authors = {} if document.content_type == MARKDOWN else {"author": document.metadata.get("authors", [])}
    for name, values in (authors | document.tags).items():
        with suppress(ValueError):
            if (key := tag_key(name)) not in tag_specs.NEVER_DERIVED and not key.startswith("_"):
                tags += [Tag(key, value, ORIGIN) for value in tag_values(key, values)]
    specs = tag_specs.specs(context.store, list({tag.key for tag in tags[:_MOST_TAGS]}))
    return [tag for tag in tags[:_MOST_TAGS] if not specs[tag.key].inverse]
