"""Finding where a citation leads: to the cited page of its work's PDF, or else to the work."""

from typing import NamedTuple

from lorewell.core.types import Item, State
from lorewell.ingest.works.groups import WorkGroup
from lorewell.store import Store
from lorewell.text import citation_syntax, locators
from lorewell.text.citation_syntax import Cite
from lorewell.text.note_regions import NoteRegions
from lorewell.works import lookup, pagination


class CitationTarget(NamedTuple):
    """An item to open, and the page in it by its own count, if that is known."""

    id: str
    page: int | None


def place_of(store: Store, citation: str, project: str) -> CitationTarget | None:
    """Say where the first work in a citation such as `[@smith2004, p. 212]` opens; None if no work has its key."""
    groups = citation_syntax.groups_in(NoteRegions(citation))
    if not groups:
        return None
    cite = groups[0].cites[0]
    record = lookup.by_keys(store, [cite.key], project).get(cite.key)
    if record is None:
        return None
    for member in WorkGroup.around(store, record.key).members:
        if member.is_pdf and member.item.state is State.LIVE:
            return CitationTarget(id=member.item.id, page=_cited_page(store, member.item.id, record, cite))
    return CitationTarget(id=record.id, page=None)


def _cited_page(store: Store, pdf_id: str, record: Item, cite: Cite) -> int | None:
    """Return the first page of a PDF on which one of the cited numbers is printed."""
    if cite.locator is None or cite.locator.kind != locators.PAGE:
        return None
    pages = pagination.of(store.items.require(pdf_id), lookup.record_of(record) or {})
    if pages is None:
        return None
    return min(pages.pages_among(pagination.named_by(cite.locator.value)), default=None)
