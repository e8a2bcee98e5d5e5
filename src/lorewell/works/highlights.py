"""What a highlight's item says of itself, and the highlights that a source has.

Its content is the marked words as a Markdown quotation, and then its comment, which people may edit.
"""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, fields, replace
from itertools import dropwhile, takewhile
from typing import Literal

from lorewell.core.types import Data, Filter, Header, Item
from lorewell.store import Store
from lorewell.text import formats, markdown_writing, page_labels
from lorewell.works.tag_keys import HIGHLIGHT_OF, LISTED_IN

ID_PREFIX = "highlight:"
MARKING = "highlight"
"""The key in a highlight's metadata under which its `Marking` is."""
ORIGIN = "highlight"
"""The origin of the tags and edges that follow from that."""
BOOK = "book"
"""The key of the tag that names what an export's highlight was made in."""


@dataclass(frozen=True, kw_only=True)
class Marking:
    """Which words were marked, where and how. What is unknown is empty or 0.

    | When                                              | `home`           | `is_kept` |
    |---------------------------------------------------|------------------|-----------|
    | It is read from a PDF, or from an export          | source, export   | False     |
    | It is made by hand                                | store            | True      |
    | Its PDF loses it, and it is hidden                | store            | False     |
    | Its PDF loses it, and it stays or follows a copy  | store            | True      |
    | Its export loses it, and it stays                 | export           | True      |
    """

    text: str = ""
    comment: str = ""
    """As its file last gave it. The item's content has the present one."""
    source_title: str = ""
    authors: list[str] = field(default_factory=list)
    page: int = 0
    """Its source's page, counted from 1, on which it was last found."""
    printed_page: str = ""
    location: str = ""
    before: str = ""
    """The words that precede it, which tell it from the same words elsewhere."""
    colour: str = ""
    style: str = ""
    marked_by: str = ""
    home: Literal["source", "export", "store"] = "store"
    """Where it is written down: in its source's own file, in an export that names its book, or only here."""
    is_kept: bool = False
    """Whether it stays although no file has it, as one that was made by hand does."""

    @classmethod
    def of(cls, item: Item) -> "Marking":
        """Read an item's marking. Anyone may have edited its metadata, so a value of the wrong type is left out."""
        stored = item.metadata.get(MARKING)
        if not isinstance(stored, dict):
            stored = {"text": quoted_in(item.content)}
        blank = cls()
        values: Data = {}
        for each in fields(cls):
            if isinstance(stored.get(each.name), type(getattr(blank, each.name))):
                values[each.name] = stored[each.name]
        return cls(**values)

    @property
    def title(self) -> str:
        """The title of its item, such as `Highlight in Tides, p. 3`."""
        title = "Highlight" if self.text else "Note"
        if self.source_title:
            title += f" in {self.source_title}"
        page = page_labels.page_to_cite(self.page, self.printed_page)
        if page:
            return f"{title}, {page}"
        if self.location:
            return f"{title}, location {self.location}"
        return title

    @property
    def is_annotation(self) -> bool:
        """Whether its source's own file has it."""
        return self.home == "source"

    @property
    def is_exported(self) -> bool:
        """Whether it came from an export."""
        return self.home == "export"

    def released(self, *, is_kept: bool) -> "Marking":
        """Return it as it is once its file no longer has it. An export's still names its book."""
        return replace(self, home="export" if self.is_exported else "store", is_kept=is_kept)

    def to_data(self) -> Data:
        """Return it in the form that is stored."""
        return {name: value for name, value in asdict(self).items() if value}


def content_for(text: str, comment: str) -> str:
    """Write a highlight's content."""
    quoted = [f"> {line}".rstrip() for line in markdown_writing.escaped(text).splitlines()]
    return "\n\n".join(filter(None, ["\n".join(quoted), comment.strip()]))


def comment_of(item: Item) -> str:
    """Return what a highlight's content says after the marked words."""
    lines = item.content.split("\n")
    if Marking.of(item).text:
        lines = list(dropwhile(lambda line: line.startswith(">"), lines))
    return "\n".join(lines).strip()


def source_id(highlight: Header) -> str | None:
    """Return the id of the item in which a highlight was made; None if the store has none."""
    return next(iter(highlight.values(HIGHLIGHT_OF)), None)


def made_in(store: Store, source_ids: Iterable[str]) -> list[Item]:
    """List the live highlights that were made in some items, or that those list."""
    found = {}
    for id in source_ids:
        for key in (HIGHLIGHT_OF, LISTED_IN):
            for item in store.items.many(Filter(tags=((key, id),), content_types=(formats.HIGHLIGHT,))):
                if id in item.values(key):  # a filter ignores case
                    found[item.id] = item
    return list(found.values())


def letters(text: str) -> str:
    """Return the form in which marked words are compared: only letters and digits, without case."""
    return "".join(filter(str.isalnum, text.casefold()))


def quoted_in(content: str) -> str:
    """Return the quoted lines with which a highlight's content opens, without their marks."""
    lines = takewhile(lambda line: line.startswith(">"), content.split("\n"))
    return "\n".join(line.removeprefix(">").removeprefix(" ") for line in lines)
