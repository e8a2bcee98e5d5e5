"""What a file gives its item, as against what people add. It can differ from one checkout to the next."""

import hashlib
import json
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TypeVar

from lorewell.core.types import SOURCE_ORIGIN, Data, Header, Item, Mirror, State, Tag, fold

HeaderOrItem = TypeVar("HeaderOrItem", bound=Header)

_NAME_LENGTH = 16


@dataclass(frozen=True, kw_only=True)
class FileText:
    """All that is read from one file, with its path, on which its title and its keywords depend."""

    path: str
    title: str
    content_type: str
    tags: list[list[str]]
    """Each is a key and a value."""
    metadata: Data
    content: str

    @classmethod
    def of(cls, item: Item) -> "FileText":
        """Take from an item what came from its file."""
        assert item.mirror is not None
        own_keys = item.mirror.fields.split("\n")
        return cls(
            path=item.mirror.path,
            title=item.title,
            content_type=item.content_type,
            tags=[[tag.key, tag.value] for tag in item.tags if tag.origin == SOURCE_ORIGIN],
            metadata={key: value for key, value in item.metadata.items() if key in own_keys},
            content=item.content,
        )

    @cached_property
    def name(self) -> str:
        """A hash that equal texts share. The tags are left out, as they follow from the rest."""
        whole = json.dumps([self.path, self.title, self.content_type, self.metadata, self.content], sort_keys=True)
        return hashlib.sha256(whole.encode()).hexdigest()[:_NAME_LENGTH]

    def to_data(self) -> Data:
        """Return it in the form that is stored, which `FileText(**data)` reads."""
        return {field.name: getattr(self, field.name) for field in fields(self)}


def as_copy(item: HeaderOrItem, mirror: Mirror, text: FileText | None) -> HeaderOrItem:
    """Return a file's item as one checkout has it. `text` is None if it is the same there."""
    if text is not None:
        item = replace(item, title=text.title, content_type=text.content_type, tags=_with_source_tags(item, text))
        if isinstance(item, Item):
            item = replace(item, content=text.content, metadata=added_metadata(item) | text.metadata)
    state = State.LIVE if mirror.present else State.MISSING
    return replace(item, mirror=mirror, link=mirror.uri, state=state)


def added_metadata(item: Item) -> Data:
    """Return the metadata that people and agents added to an item, without what came from its file or page."""
    source_keys = item.mirror.fields.split("\n") if item.mirror else []
    return {key: value for key, value in item.metadata.items() if key not in source_keys}


def _with_source_tags(item: Header, text: FileText) -> tuple[Tag, ...]:
    """Return an item's tags with those of a text in place of its file's own. What someone has set is not repeated."""
    tags = [tag for tag in item.tags if tag.origin != SOURCE_ORIGIN]
    taken = {(tag.key, fold(tag.value)) for tag in tags}
    for key, value in text.tags:
        if (key, fold(value)) not in taken:
            taken.add((key, fold(value)))
            tags.append(Tag(key=key, value=value, origin=SOURCE_ORIGIN))
    return tuple(tags)
