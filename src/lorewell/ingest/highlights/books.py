"""Tying an export's highlights to the work or the file that has their book's title and author."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from lorewell.core.grants import Access
from lorewell.core.types import Filter, Header, Item, fold
from lorewell.ingest.highlights.locating import MarkedSource
from lorewell.ingest.highlights.saving import HighlightWriter
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.text import formats
from lorewell.works import highlights, lookup
from lorewell.works.highlights import BOOK, Marking, letters
from lorewell.works.tag_keys import AUTHOR
from lorewell.write.writer import Writer

_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")  # a shop's, such as (Penguin Classics)
_SUBTITLE = re.compile(r":| [-–—] ")
_NAME = re.compile(r"[^\W\d_]{2,}")
_NO_BOOKS = (formats.CLIPPINGS, formats.LIBRARY, formats.HIGHLIGHT)
_UNKNOWN_AUTHORS = {"unknown", "unbekannt", "inconnu", "desconocido", "sconosciuto", "desconhecido", "onbekend"}
_SHORTEST_DISTINCT_TITLE = 4  # words
_ALL = 2**31 - 1


class BookShelf:
    """The documents that the caller may see, by their titles. Each is loaded once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._sources: dict[str, MarkedSource] = {}
        self._versions: dict[str, list[Header]] = {}

    def source_for(self, highlight: Item, marking: Marking) -> MarkedSource | None:
        """Find what an export's highlight was made in: the version of its book that has its words, or else the work.

        A title that is short, and has no author to confirm it, counts only if the words are there.
        """
        namesakes = [
            book
            for book in self._by_title.get(main_title(marking.source_title), [])
            if fold(book.project) in ("", fold(highlight.project)) and _may_be(book, marking)
        ]
        sure = [book for book in namesakes if _is_sure(book, marking)]
        for page in self._store.items.headers([highlight.link] if highlight.link else []).values():
            if page.mirror:
                sure.insert(0, page)
        candidates = [version for book in (*sure, *namesakes) for version in self._versions_of(book)]
        candidates.sort(key=lambda book: book.id != highlights.source_id(highlight))
        for candidate in candidates:
            source = self._source(candidate)
            if not source.is_record and source.locate(marking):
                return source
        if not sure:
            return None
        best = min(sure, key=lambda book: book.content_type != formats.REFERENCE)
        return self._source(self._versions_of(best)[0])

    @cached_property
    def _by_title(self) -> dict[str, list[Header]]:
        books = defaultdict(list)
        for item in reversed(self._store.items.list(Filter(kinds=("docs",)), "created", _ALL)):
            for title in titles_of(item):
                books[title].append(item)
        return books

    def _versions_of(self, book: Header) -> list[Header]:
        """List the items that are the same work as a book, first the one that stands for it."""
        if book.id not in self._versions:
            work_id = lookup.work_id(book)
            work = self._store.items.headers([work_id]).get(work_id, book)
            self._versions[book.id] = [work, *lookup.versions_of(self._store, work)]
        return self._versions[book.id]

    def _source(self, book: Header) -> MarkedSource:
        if book.id not in self._sources:
            self._sources[book.id] = MarkedSource(self._store.items.require(book.id))
        return self._sources[book.id]


def tie_waiting(context: Context, arrived: Sequence[Header]) -> None:
    """Tie exports' highlights to those of some items, which have just been saved, that are their books."""
    store = context.store
    titles = {title for item in arrived if item.kind == "docs" for title in titles_of(item)}
    if not titles:
        return
    books = [book for book in store.tags.values_from(BOOK, highlights.ORIGIN) if main_title(book) in titles]
    shelf = BookShelf(store)
    for book in books:
        writer = Writer(context, bulk=True)
        with writer.transaction():
            for item in store.items.many(Filter(tags=((BOOK, book),), content_types=(formats.HIGHLIGHT,))):
                marking = Marking.of(item)
                source = shelf.source_for(item, marking)
                may_save = context.caller.may(item, Access.WRITE) or context.caller.may(item, Access.MIRROR)
                if source and may_save:
                    HighlightWriter(context, writer).save(item, item, marking, source)


def titles_of(item: Header) -> set[str]:
    """Return the main titles under which an item may be a book. A Kindle names a document by its file."""
    if item.content_type in _NO_BOOKS:
        return set()
    file_name = (item.path or "").rpartition("/")[2].rpartition(".")[0]
    return {main_title(item.title), main_title(file_name)} - {""}


def main_title(title: str) -> str:
    """Return the letters of a title without its subtitle, which shops and catalogues give differently."""
    return _title_parts(title)[0]


def _title_parts(title: str) -> tuple[str, str]:
    main, *subtitles = _SUBTITLE.split(_REMARK.sub("", _unaccented(title)))
    return letters(main), letters("".join(subtitles))


def _may_be(book: Header, marking: Marking) -> bool:
    """Say whether nothing speaks against a book that has a highlight's main title: no other author or subtitle."""
    ours = _names(marking.authors)
    theirs = _names(book.values(AUTHOR))
    if ours and theirs and ours.isdisjoint(theirs):
        return False
    shorter, longer = sorted((_title_parts(book.title)[1], _title_parts(marking.source_title)[1]), key=len)
    return longer.startswith(shorter)


def _is_sure(book: Header, marking: Marking) -> bool:
    """Say whether a book is a highlight's even if its text does not have the words."""
    theirs = _names(book.values(AUTHOR))
    for author in marking.authors:
        surname = _NAME.findall(_unaccented(author).partition(",")[0].casefold())[-1:]
        if theirs.intersection(surname):
            return True
    has_both_authors = bool(theirs and _names(marking.authors))
    return not has_both_authors and len(marking.source_title.split()) >= _SHORTEST_DISTINCT_TITLE


def _names(authors: Sequence[str]) -> set[str]:
    """Return the given names and surnames of some authors, without initials."""
    return set(_NAME.findall(_unaccented(" ".join(authors)).casefold())) - _UNKNOWN_AUTHORS


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
