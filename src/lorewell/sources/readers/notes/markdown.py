"""Markdown notes, as Obsidian, Logseq and site generators write them."""

from dataclasses import replace

from lorewell.core.settings import Settings
from lorewell.core.types import MARKDOWN, Data, fold
from lorewell.sources.document import Document, Original, as_title, join_blocks
from lorewell.sources.readers.notes import excalidraw, note_fields, properties, tldraw
from lorewell.text import embedded_data, exported_notes, formats, front_matter, logseq_names, markdown
from lorewell.text.front_matter import FrontMatter

_DRAWING_KEYS = ("excalidraw-", "tldraw-file")
_NAMING_KEYS = ("title", "alias", "aliases")


def read(original: Original) -> Document:
    """Read a note. Its content is the whole file, and its properties become metadata and tags as well.

    A plugin's drawing that is saved as a note gives only its words.
    """
    text = original.text
    front = front_matter.split(text)
    if excalidraw.is_note(original.name, front):
        drawn = excalidraw.words_of_note(front.body, original.settings)
    elif tldraw.is_note(front):
        drawn = tldraw.words_of_note(front.body)
    else:
        return _read_note(original, text)

    lines = [line for line in front.text.split("\n") if line.strip() and not line.startswith(_DRAWING_KEYS)]
    own_properties = "\n".join(["---", *lines, "---"]) if lines else ""
    note = _read_note(original, join_blocks(own_properties, drawn.text))
    return replace(
        note,
        title=as_title(note_fields.title(note.metadata)) or original.stem.removesuffix(".excalidraw"),
        content_type=formats.CANVAS,
        warnings=note.warnings + drawn.warnings,
    )


def _read_note(original: Original, text: str) -> Document:
    """Make a document of a note's text."""
    front = front_matter.split(embedded_data.without_data(text))
    parsed = properties.parse(front, original.settings)
    fields = _with_inline_fields(parsed.fields, front)
    title = note_fields.title(fields) or _opening_heading(front.body)
    creation = note_fields.creation(fields)
    return Document(
        title=as_title(title) or logseq_names.page_name(original.stem),
        content=text,
        content_type=MARKDOWN,
        metadata=fields,
        tags=_tags_of_exported_note(text, original.settings) or _tags(fields, front),
        created=creation.moment,
        warnings=[warning for warning in (parsed.warning, creation.warning) if warning],
    )


def _with_inline_fields(fields: Data, front: FrontMatter) -> Data:
    """Add the fields in a note's body to those at its top, which win. Those in the body cannot name the note."""
    inline = properties.inline_fields(front.body)
    if not inline:
        return fields
    taken = {*map(fold, fields), *_NAMING_KEYS}
    return fields | {name: value for name, value in inline.items() if fold(name) not in taken}


def _tags(fields: Data, front: FrontMatter) -> dict[str, list[str]]:
    """Return a note's tags. In Logseq, a hashtag counts in a property too."""
    if front.syntax == "logseq":
        return note_fields.tags(fields, front.text + front.body)
    return note_fields.tags(fields, front.body)


def _tags_of_exported_note(text: str, settings: Settings) -> dict[str, list[str]] | None:
    """Return the tags of the item that a note was exported from, or None if it is no such note.

    Its other properties, such as its id and its edges, were not tags, and do not become tags.
    """
    layers = exported_notes.layers(text, settings)
    if not layers:
        return None
    front = front_matter.split(embedded_data.without_data(layers[-1].inner))
    tags = _tags(_with_inline_fields(properties.parse(front, settings).fields, front), front)
    for layer in layers:
        for key, values in layer.tags.items():
            tags.setdefault(key, []).extend(note_fields.tag_values(values))
    return tags


def _opening_heading(body: str) -> str:
    """Return the first heading if it is of level 1 and no prose comes before it. Badges and logos may."""
    heading = markdown.title_heading(body)
    if heading is None:
        return ""
    lines_above = body.split("\n")[: heading.line]
    if any(line[:1].isalnum() for line in lines_above):
        return ""
    return heading.text
