"""Org files, as Emacs and Logseq write them."""

import re

from lorewell.core.types import Data
from lorewell.sources.document import Document, Original, as_title
from lorewell.sources.readers.notes import note_fields, properties
from lorewell.text import embedded_data, logseq_names, org

_FIRST_HEADING = re.compile(r"^\*+ ", re.MULTILINE)
_KEYWORD_OR_PROPERTY = re.compile(r"^(?:#\+|:)([\w-]+):[ \t]+(\S.*)", re.MULTILINE)
_HEADING_TAGS = re.compile(r"^\*+ .*[ \t]:([\w@#%:]+):[ \t]*$", re.MULTILINE)
_QUOTED_OR_WORD = re.compile(r'"([^"]+)"|(\S+)')
# These tell Emacs how to show or export the file.
_SETTINGS = re.compile(r"startup|options|property|setupfile|include|(?:seq_|typ_)?todo|(?:html|latex|attr)(?:_\w+)?")


def read(original: Original, text: str) -> Document:
    """Read an Org file as it is. The keywords and properties before its first heading become metadata and tags."""
    readable = embedded_data.without_data(text)
    fields = _fields(_FIRST_HEADING.split(readable, maxsplit=1)[0])
    tags = note_fields.tags(fields, org.as_markdown(readable))
    for heading_tags in _HEADING_TAGS.findall(readable):
        tags["tag"] += heading_tags.split(":")
    creation = note_fields.creation(fields)
    return Document(
        title=as_title(note_fields.title(fields)) or logseq_names.page_name(original.stem),
        content=text,
        content_type=org.CONTENT_TYPE,
        metadata=fields,
        tags=tags,
        created=creation.moment,
        warnings=[creation.warning] if creation.warning else [],
    )


def _fields(preamble: str) -> Data:
    """Return what the lines such as `#+TITLE: Tides` say, by their names in lower case."""
    fields: Data = {}
    for keyword, written in _KEYWORD_OR_PROPERTY.findall(preamble):
        name = keyword.lower()
        if name == "filetags":
            fields["tags"] = written.replace(":", " ").split()
        elif name == "roam_aliases":
            fields["aliases"] = [quoted or word for quoted, word in _QUOTED_OR_WORD.findall(written)]
        elif not _SETTINGS.fullmatch(name):
            fields[name] = properties.plain_value(name, written)
    return fields
