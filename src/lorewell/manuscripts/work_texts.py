"""Looking for a quotation in the texts that the store has of one work."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

from lorewell.core.errors import quote
from lorewell.core.types import Data, Item
from lorewell.store import Store
from lorewell.text import formats, quotations
from lorewell.text.quotations import Occurrence, QuotableText
from lorewell.text.quoting import edits
from lorewell.works import highlights, lookup, pagination
from lorewell.works.highlights import Marking
from lorewell.works.tag_keys import ARXIV

QuotationStatus: TypeAlias = Literal["confirmed", "other_page", "absent", "unchecked"]

_LONGEST_NAME = 200
_LONGEST_LANDING_PAGE = 10_000
_HOW_PAGES_ARE_KNOWN = {
    "tag": " Pages are counted from the PDF's tag first_page.",
    "labels": "",
    "margins": " Pages are read from the PDF's margins.",
    "record": " Pages are inferred from the record's page range.",
    "count": " Pages are the PDF's own count.",
}
_ADVICE_ON_PAGES = "If you know the printed number of its first page, give the PDF a tag such as first_page=205."


@dataclass(frozen=True, kw_only=True)
class QuotationVerdict:
    """What looking for a quotation in a work has shown."""

    status: QuotationStatus
    """`unchecked` is no pass: the words, or their page, could not be looked at."""
    message: str
    source: str | None = None
    """The item that has the words, or the nearest wording."""
    page: int | None = None
    """Where it has them, by its own count."""
    found_pages: tuple[str, ...] = ()
    """The printed pages that have the words."""
    nearest: str | None = None
    """The work's own wording, if the quotation is not there or has been edited."""


class _WorkText:
    """One version of a work, prepared for any number of quotations."""

    def __init__(self, item: Item, record: Data) -> None:
        self.item = item
        self.name = quote(item.path or item.id, _LONGEST_NAME)
        self.pagination = pagination.of(item, record)
        self.blank_pages = set(formats.blank_pages(item.content)) if self.pagination else set()
        self.is_scan = self.pagination is not None and 2 * len(self.blank_pages) > len(self.pagination.labels)
        is_landing_page = item.content_type == formats.HTML and len(item.content) < _LONGEST_LANDING_PAGE
        self.is_full_text = not (is_landing_page or item.content_type == formats.REFERENCE)
        has_printed_pages = self.pagination is not None and self.pagination.basis not in ("margins", "count")
        self.is_preprint = bool(item.values(ARXIV) and record.get("page")) and not has_printed_pages
        self.rank = (not self.is_full_text, self.pagination is None, not has_printed_pages, lookup.reading_order(item))

    @cached_property
    def text(self) -> QuotableText:
        return quotations.prepared(self.item.content, self.item.content_type)


class WorkTexts:
    """The versions of a work, the published PDF first, and its highlights."""

    def __init__(self, store: Store, record_item: Item) -> None:
        self._store = store
        self._record = lookup.record_of(record_item) or {}
        items = lookup.texts_of(store, record_item)
        self._versions = sorted((_WorkText(item, self._record) for item in items), key=lambda version: version.rank)

    def judge(self, quotation: str, cited_page: str | None) -> QuotationVerdict:
        """Say whether the work has a quotation, and on the cited page if there is one."""
        for version in self._versions:
            places = version.text.find(quotation)
            if not places:
                continue
            verdict = self._found(version, places, cited_page)
            place = next((place for place in places if place.page == verdict.page), places[0])
            verdict = _with_wording(verdict, quotation, version.text.wording(place))
            if version is not self._versions[0]:
                verdict = self._in_lesser_version(version, verdict, quotation, cited_page)
            if verdict.status == "unchecked":
                return self._in_highlights(quotation, cited_page) or verdict
            return verdict
        return self._in_highlights(quotation, cited_page) or self._not_found(quotation, cited_page)

    def _in_lesser_version(
        self, version: _WorkText, verdict: QuotationVerdict, quotation: str, cited_page: str | None
    ) -> QuotationVerdict:
        """Amend the verdict on words that the best version lacks. They may be a supplement's, or a referee's."""
        best = self._versions[0]
        if self._why_unreadable(best, cited_page):
            return replace(verdict, message=f"{verdict.message} That is in {version.name}, not in {best.name}.")
        if version.is_preprint:
            message = "Only the preprint has these words. The published version does not."
            return replace(self._not_found(quotation, cited_page), message=message)
        message = f"Only {version.name} has these words, and {best.name} does not. See whether they are the work's."
        return replace(verdict, status="unchecked", message=message)

    def _found(self, version: _WorkText, places: list[Occurrence], cited_page: str | None) -> QuotationVerdict:
        """Judge the page of words that a version has."""
        pages = version.pagination
        if pages is None:
            if cited_page is None:
                message = f"The words are in {version.name}."
                return QuotationVerdict(status="confirmed", message=message, source=version.item.id)
            message = "The words are in a text without pages, so the page could not be checked."
            return QuotationVerdict(status="unchecked", message=message, source=version.item.id)

        names = tuple(dict.fromkeys(_page_names(place, pages) for place in places))
        found_on = f"{pages.prefix(places[0].page)} {', '.join(names)}"
        verdict = QuotationVerdict(
            status="confirmed",
            message=f"On {found_on}.",
            source=version.item.id,
            page=places[0].page,
            found_pages=names,
        )
        if cited_page is None:
            return verdict
        named = pagination.named_by(cited_page)
        cited = pages.pages_among(named)
        on_page = next((place for place in places if place.page in cited or place.last_page in cited), None)
        if self._is_page_unknown(pages, named, is_on_page=on_page is not None):
            message = f"The words are on {found_on} of a PDF that is not paged as published, so the page is unchecked."
            return replace(verdict, status="unchecked", message=f"{message} {_ADVICE_ON_PAGES}")
        if on_page:
            return replace(verdict, page=on_page.page)
        message = f"On {found_on}, not p. {cited_page}.{_HOW_PAGES_ARE_KNOWN[pages.basis]}"
        return replace(verdict, status="other_page", message=message)

    def _is_page_unknown(self, pages: pagination.Pagination, named: set[str], *, is_on_page: bool) -> bool:
        """Say whether a PDF cannot show that some named pages are right or wrong, as its record has other pages."""
        if pages.basis not in ("margins", "count"):
            return False
        published = pagination.named_by(str(self._record.get("page", ""))) - {""}
        if pages.is_guess and published and not pages.pages_among(published):
            return True
        return not is_on_page and bool(named & published)

    def _not_found(self, quotation: str, cited_page: str | None) -> QuotationVerdict:
        """Tell words that the work does not have from words that could not be looked for."""
        version = self._versions[0]
        reason = self._why_unreadable(version, cited_page)
        if reason:
            return QuotationVerdict(status="unchecked", message=reason)
        verdict = QuotationVerdict(status="absent", message="The work does not have these words.")
        place = version.text.nearest_place(quotation)
        if place is None:
            return verdict
        message = verdict.message
        if version.pagination:
            prefix = version.pagination.prefix(place.page)
            message += f" The nearest are on {prefix} {_page_names(place, version.pagination)}."
        nearest = version.text.wording(place)
        return replace(verdict, message=message, source=version.item.id, page=place.page, nearest=nearest)

    def _why_unreadable(self, version: _WorkText, cited_page: str | None) -> str:
        """Say why a version could lack words that the work has. Gives nothing if it could not."""
        if not version.is_full_text:
            return "There is no full text of this work. Add its PDF."
        if version.is_scan:
            return "Its PDF is a scan with no text. Run `ocr` on it."
        if version.is_preprint:
            return "The preprint does not have these words, and the published version is not here. Add its PDF."
        if version.pagination is None or cited_page is None:
            return ""
        cited = version.pagination.pages_among(pagination.named_by(cited_page))
        if cited & version.blank_pages:
            return f"Page {cited_page} of its PDF has no text. Run `ocr` on it."
        if not cited and self._record.get("type") == "book":
            return f"Its PDF has no page {cited_page}, and may be only a part of the book."
        return ""

    def _in_highlights(self, quotation: str, cited_page: str | None) -> QuotationVerdict | None:
        """Judge by a highlight that has the words, as from a Kindle; None if there is none.

        Its page confirms a citation's, but cannot refute it: a highlight may run over pages, or be of another edition.
        """
        verdict = None
        for id, marking, text in self._highlights:
            places = text.find(quotation)
            if not places:
                continue
            page = marking.printed_page
            found = QuotationVerdict(status="confirmed", message="A highlight has the words.", source=id)
            found = _with_wording(found, quotation, text.wording(places[0]))
            if cited_page is None or (page and pagination.named_by(page) & pagination.named_by(cited_page)):
                return replace(found, found_pages=(page,) if page else ())
            place = f"on its p. {page}" if page else "without a page"
            message = f"A highlight has the words, {place}, so p. {cited_page} could not be confirmed."
            verdict = replace(found, status="unchecked", message=message)
        return verdict

    @cached_property
    def _highlights(self) -> list[tuple[str, Marking, QuotableText]]:
        """List the highlights from e-readers. One that was made in a PDF has no words that the PDF lacks."""
        found = []
        for item in highlights.made_in(self._store, [version.item.id for version in self._versions]):
            marking = Marking.of(item)
            if marking.is_exported:
                found.append((item.id, marking, QuotableText(marking.text, "text/plain")))
        return found


def _with_wording(verdict: QuotationVerdict, quotation: str, wording: str) -> QuotationVerdict:
    """Add the work's own wording to the verdict on a quotation that has been edited."""
    if not edits.is_edited(quotation, wording):
        return verdict
    return replace(verdict, message=f"{verdict.message} The quotation is edited.", nearest=wording)


def _page_names(place: Occurrence, pages: pagination.Pagination) -> str:
    """Return the printed page of a place, or its first and last."""
    ends = dict.fromkeys(page for page in (place.page, place.last_page) if page)
    return "–".join(pages.name(page) for page in ends)
