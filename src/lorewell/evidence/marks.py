"""The marks that follow a source's name to mean pages or a quotation: `#page=2-3`, `#"words"` and `#page=2 "words"`."""

import re
from dataclasses import dataclass

from lorewell.core.errors import InputError, quote
from lorewell.core.types import Item
from lorewell.store import Store
from lorewell.text import formats, page_labels
from lorewell.works import lookup

_MARK = re.compile(
    r"""\#(?=page=|["“„])
    (?:page=(?:(?P<first>[0-9]{1,9})(?:[-–](?P<last>[0-9]{1,9}))?|(?P<label>[^\s"“„#&]{1,40})))?
    (?:[ \#&]?["“„](?P<words>.*)["”“])?\s*\Z""",
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True, kw_only=True)
class PageMark:
    """Some pages, a quotation, or a quotation on some pages."""

    first: int | None = None
    last: int | None = None
    """They count from 1, whatever is printed on them."""
    label: str = ""
    """What is printed on the page, if that was given and is no plain number."""
    words: str | None = None

    def __str__(self) -> str:
        pieces = []
        if self.first is not None:
            pieces.append(f"page={self.first}" if self.last == self.first else f"page={self.first}-{self.last}")
        if self.words is not None:
            pieces.append(f'"{self.words}"')
        return " ".join(pieces)

    @property
    def pages(self) -> range:
        """The pages that it numbers."""
        return range(self.first or 1, (self.last or 0) + 1)

    @classmethod
    def split(cls, name: str) -> "tuple[str, PageMark] | None":
        """Split a name into that of a source and its mark. None if it ends in no such mark."""
        match = _MARK.search(name)
        if match is None:
            return None
        mark = cls(
            first=int(match["first"]) if match["first"] else None,
            last=int(match["last"] or match["first"]) if match["first"] else None,
            label=match["label"] or "",
            words=None if match["words"] is None else " ".join(match["words"].split()),
        )
        return name[: match.start()], mark

    @classmethod
    def read(cls, written: str) -> "PageMark":
        """Read back what `str` made of a mark."""
        split = cls.split(f"#{written}")
        return split[1] if split else cls()

    def pages_in(self, item: Item) -> range | None:
        """Return the pages that it names, or raise an error if an item lacks them. None if it names none."""
        if self.first is None and not self.label:
            return None
        name = quote(item.path or item.id)
        count = page_count(item)
        if not count:
            raise InputError(f'{name} has no pages. Name a heading, lines or a quotation, as in #"the words".')
        if self.first is not None and self.last is not None and 1 <= self.first <= self.last <= count:
            return self.pages
        labelled = page_labels.pages_labelled(item.metadata, self.label or str(self.first))
        if labelled and self.label:
            return range(labelled[0], labelled[0] + 1)
        advice = "Name some of those."
        if labelled and self.first != labelled[0]:
            advice = f"The one on which {self.first} is printed is #page={labelled[0]}."
        raise InputError(f"{name} has pages 1 to {count:,}. {advice}")


def texts_for(store: Store, named: Item, mark: PageMark) -> list[Item]:
    """List the items that a mark may be in, the likeliest first. After a work's record, it means the work's PDF."""
    if named.content_type != formats.REFERENCE:
        return [named]
    texts = lookup.texts_of(store, named)
    if mark.first is None and not mark.label:
        return texts
    pdfs = [text for text in texts if text.content_type == formats.PDF]
    if not pdfs:
        raise InputError(f"The work {quote(named.id)} has no PDF, and so no pages. Add its PDF first.")
    return pdfs


def page_count(item: Item) -> int:
    """Count an item's pages or slides."""
    if not formats.is_divided(item.content_type):
        return 0
    return max((formats.page_of(label) or 0 for label in formats.divisions(item.content)), default=0)
