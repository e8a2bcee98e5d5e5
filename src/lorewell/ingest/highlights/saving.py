"""Making a highlight's item from its marking, and saving it with its source as its evidence."""

import colorsys
import hashlib
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from lorewell.core.errors import InputError, NotFoundError
from lorewell.core.grants import Access
from lorewell.core.types import Item, State, Tag
from lorewell.evidence.marks import PageMark
from lorewell.ingest.highlights.locating import MarkedSource
from lorewell.registry import Context
from lorewell.text import formats
from lorewell.text.quotations import Occurrence
from lorewell.works import highlights
from lorewell.works.highlights import MARKING, ORIGIN, Marking
from lorewell.works.tag_keys import HIGHLIGHT_OF, LISTED_IN
from lorewell.write.tagging import new_edge, with_derived
from lorewell.write.writer import Writer

_HASH_LENGTH = 12
_RGB = re.compile(r"#[0-9a-f]{6}")
_HUES = {0: "red", 30: "orange", 55: "yellow", 115: "green", 205: "blue", 260: "purple", 315: "pink", 360: "red"}
_LEAST_SATURATION = 0.15


def id_for(*names: object) -> str:
    """Make a highlight's id from what tells it from all others."""
    seed = "\0".join(map(str, names))
    return highlights.ID_PREFIX + hashlib.sha256(seed.encode()).hexdigest()[:_HASH_LENGTH]


def blank(id: str, project: str, created: str = "") -> Item:
    """Return a highlight's item before it has any words."""
    return Item(id=id, project=project, content_type=formats.HIGHLIGHT, created=created)


def with_tags(item: Item, key: str, tags: Sequence[Tag]) -> Item:
    """Return a highlight with these in place of its derived tags of one key."""
    own = [tag for tag in item.tags if tag.origin == ORIGIN]
    if [tag.value for tag in own if tag.key == key] == [tag.value for tag in tags]:
        return item
    return with_derived(item, ORIGIN, [*(tag for tag in own if tag.key != key), *tags])


def with_values(item: Item, key: str, values: Sequence[str]) -> Item:
    """Return a highlight with these derived values for a key. Empty ones are left out."""
    if key in (HIGHLIGHT_OF, LISTED_IN):
        return with_tags(item, key, [new_edge(key, value, ORIGIN) for value in values])
    return with_tags(item, key, [Tag(key=key, value=value, origin=ORIGIN) for value in values if value])


class HighlightWriter:
    """Saves highlights, inside the transaction of `writer`."""

    def __init__(self, context: Context, writer: Writer) -> None:
        self._context = context
        self._writer = writer

    def save(self, old: Item | None, new: Item, marking: Marking, source: MarkedSource | None) -> Item:
        """Save a highlight with a marking, as its source now places it. Returns `old` itself when nothing differs."""
        place = source.locate(marking) if source else None
        if source:
            marking = source.placed(marking, place)
            new = with_values(new, HIGHLIGHT_OF, [source.item.id])
        new = with_values(new, "colour", [_colour_name(marking.colour)])
        new = replace(new, title=marking.title, metadata=new.metadata | {MARKING: marking.to_data()})

        at = new.created
        if old:
            at = old.updated if old.content == new.content else ""
        if source and place and self._needs_evidence(old, new):
            # Words that cannot be cited are still a highlight, so it is then saved without evidence.
            with suppress(InputError, NotFoundError), self._context.store.transaction():
                return self._writer.save(old, new, self._access(new), at=at, evidence=[_evidence(source, place)])
        return self._writer.save(old, new, self._access(new), at=at)

    def hide(self, old: Item, new: Item) -> None:
        """Take a highlight out of lists and searches, as a file that has gone is. It is back if marked again."""
        self._writer.save(old, replace(new, state=State.MISSING), self._access(old), at=old.updated)

    def _needs_evidence(self, old: Item | None, new: Item) -> bool:
        """Say whether a highlight is to cite its source anew. A citation that it has follows its words by itself."""
        if old is None or highlights.source_id(old) != highlights.source_id(new):
            return True
        citations = self._context.store.citations.of(old)
        return Marking.of(old).text != Marking.of(new).text or not citations

    def _access(self, item: Item) -> Access:
        """Whoever may write notes or index files may save highlights."""
        return Access.WRITE if self._context.caller.may(item, Access.WRITE) else Access.MIRROR


def _evidence(source: MarkedSource, place: Occurrence) -> str:
    mark = PageMark(first=place.page, last=place.last_page, words=source.text.wording(place))
    return f"{source.item.id}#{mark}"


def _colour_name(colour: str) -> str:
    """Name a colour such as #ffd400 by its hue, since each viewer has a yellow of its own."""
    if not _RGB.fullmatch(colour):
        return colour
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(colour[1:]))
    if saturation < _LEAST_SATURATION:
        return "grey"
    return _HUES[min(_HUES, key=lambda degrees: abs(degrees - 360 * hue))]
