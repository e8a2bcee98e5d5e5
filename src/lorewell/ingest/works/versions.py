"""An item as a version of some work: what it says of itself, and the clues by which its other versions are found."""

import zlib
from dataclasses import replace
from functools import cached_property

from lorewell.core.spellings import folded
from lorewell.core.types import Item, State
from lorewell.ingest.works import attachment_paths, descriptions, titles
from lorewell.ingest.works.first_page import FirstPage, is_stamp
from lorewell.ingest.works.listings import listings_of
from lorewell.ingest.works.papers import Paper
from lorewell.text import formats
from lorewell.works.lookup import record_of, shortcomings

_WORDS_THAT_START_A_TITLE = 3
_SHORTEST_CLUE = 4


class WorkVersion:
    """A record, a PDF, a page or any other item, with what is known of it worked out at first use."""

    def __init__(self, item: Item) -> None:
        self.item = item
        self.is_record = item.content_type == formats.REFERENCE
        self.is_pdf = item.content_type == formats.PDF

    @cached_property
    def page(self) -> FirstPage | None:
        """A PDF's first page. Nothing else has one, and nor has a scan that has not been read."""
        if not self.is_pdf:
            return None
        page = FirstPage(self.item.content)
        return page if page.lines else None

    @cached_property
    def paper(self) -> Paper:
        """Its facts. A PDF's properties may be left from a template, so only those that its page bears out count."""
        item = self.item
        if not self.is_pdf:
            return Paper.of_record(record_of(item) or descriptions.of_page(item.metadata))
        paper = Paper.of_record(descriptions.of_pdf(item.title, item.metadata, self.page or FirstPage("")))
        if self.page is None or "arxiv" in item.metadata:
            return paper
        if not self.page.has_title(paper.title):
            paper = replace(paper, title="", main_title="")
        return replace(paper, surnames=tuple(filter(self.page.names, paper.surnames)))

    @cached_property
    def is_notice(self) -> bool:
        """Whether it is a text about another work, such as an erratum, or a supplement to one."""
        return titles.is_notice(self.paper.title) or (self.page is not None and self.page.is_notice)

    @cached_property
    def place(self) -> str:
        """Where its file is, or nothing."""
        return folded(attachment_paths.place_of(self.item.mirror.uri)) if self.item.mirror else ""

    @cached_property
    def attached_places(self) -> set[str]:
        """Where the files may be that a record's exports attach to it."""
        if not self.is_record:
            return set()
        export_places = attachment_paths.export_places(self.item)
        found: set[str] = set()
        for listing in listings_of(self.item):
            if listing.holder in export_places:
                for given in listing.files:
                    found.update(map(folded, attachment_paths.places_for(export_places[listing.holder], given)))
        return found

    @cached_property
    def is_scholarly(self) -> bool:
        """Whether anything shows it to be a paper: an identifier, or an abstract on its first page."""
        return bool(self.paper.doi or self.paper.arxiv) or (self.page is not None and self.page.is_scholarly)

    @cached_property
    def filled_fields(self) -> list[str]:
        """What someone has entered in a PDF's form, which is no part of its pages' own text."""
        return [line for line in self.item.content.split("\n") if line.startswith(formats.FIELD_MARK)]

    @cached_property
    def unstamped_pages(self) -> list[list[str]]:
        """The lines of each of a PDF's pages, without spaces and without those that look like stamps."""
        pages = []
        for text in formats.divisions(self.item.content).values():
            lines = [line for line in formats.own_text(text).split("\n") if not is_stamp(line)]
            pages.append(["".join(line.split()) for line in lines if line.strip()])
        return pages

    def clues(self) -> str:
        """Return short hashes, with spaces between, of which two versions of a work nearly always share one."""
        paper = self.paper
        title_start = paper.title.split()[:_WORDS_THAT_START_A_TITLE]
        texts = {paper.doi, paper.arxiv, titles.squeezed(paper.title), titles.squeezed(paper.main_title), self.place}
        texts |= self.attached_places
        if paper.surnames and title_start:
            texts.add(" ".join([paper.first_surname, *title_start]))
        if self.page:
            texts |= self.page.dois | self.page.possible_titles
            texts.add("".join(self.page.lines))
        hashes = [zlib.crc32(text.encode(errors="replace")) for text in texts if len(text) >= _SHORTEST_CLUE]
        return " ".join(f"{each:x}" for each in sorted(hashes))

    def rank(self) -> tuple[int, ...]:
        """Return a key that sorts the versions of a work, with the one that is to stand for it first."""
        return (self.item.state is not State.LIVE, not self.is_record, *shortcomings(self.item), self.item.key)
