"""The record that a PDF or a web page would have, as far as it says itself, and the tags that follow from that."""

from lorewell.bibliography import dates, identifiers, names
from lorewell.core.types import Data
from lorewell.ingest.works.first_page import FirstPage
from lorewell.ingest.works.papers import Paper
from lorewell.sources.document import Document, without_empty
from lorewell.text import formats
from lorewell.works import tag_keys

_FIRST_ARXIV_YEAR = 91


def of_pdf(title: str, metadata: Data, page: FirstPage) -> Data:
    """Describe a PDF as a CSL-JSON item, by its properties and its first page. It has a year only if that is sure."""
    arxiv = identifiers.clean_arxiv_id(str(metadata.get("arxiv", ""))) or page.arxiv
    year = _year_of_arxiv_id(arxiv)
    if year is None and page.is_scholarly and page.years:
        year = page.years[0]
    authors = metadata.get("authors")
    return without_empty(
        title=title,
        author=[names.parse_name(str(name)) for name in authors] if isinstance(authors, list) else [],
        issued=year and {"date-parts": [[year]]},
        DOI=stated_doi(metadata) or page.own_doi,
        custom=arxiv and {"arxiv": arxiv},
    )


def of_page(metadata: Data) -> Data:
    """Return the record that a web page gives in its meta tags. It is empty unless the page is a work's."""
    citation = metadata.get("citation")
    return citation if isinstance(citation, dict) else {}


def stated_doi(metadata: Data) -> str:
    """Return the DOI in a PDF's properties. Several publishers put it in the subject."""
    return identifiers.clean_doi(f"{metadata.get('doi', '')} {metadata.get('subject', '')}") or ""


def tags_of(document: Document) -> dict[str, list[str]]:
    """Return the tags by which a PDF, or a work's page, is filtered and sorted as a record is."""
    editions = []
    if document.content_type == formats.PDF:
        page = FirstPage(document.content)
        if page.is_scholarly and page.is_stamped:
            editions.append(tag_keys.STAMPED)
        if page.is_scholarly and page.is_notice:
            editions.append(tag_keys.NOTICE)
        csl = of_pdf(document.title, document.metadata, page)
        # A scan's date is that of the scanning.
        if page.lines and "issued" not in csl and csl.keys() & {"author", "DOI"} and "date" in document.metadata:
            csl["issued"] = dates.parse_date(document.metadata["date"]) or {}
    else:
        csl = of_page(document.metadata)
    if Paper.of_record(csl).is_preprint:
        editions.append(tag_keys.PREPRINT)
    values = {
        tag_keys.YEAR: str(dates.year_of(csl) or ""),
        tag_keys.VENUE: csl.get("container-title"),
        tag_keys.DOI: identifiers.doi_of(csl),
        tag_keys.ARXIV: identifiers.arxiv_of(csl),
    }
    single_values = {key: [value] for key, value in values.items() if value}
    surnames = [names.surname(name) for name in names.authors_of(csl)]
    return {tag_keys.SURNAME: surnames, tag_keys.EDITION: editions} | single_values


def _year_of_arxiv_id(arxiv: str) -> int | None:
    """Return the year in which a paper was first sent to arXiv. Its number starts with two digits of that."""
    if not arxiv:
        return None
    digits = int(arxiv.rpartition("/")[2][:2])
    return digits + (1900 if digits >= _FIRST_ARXIV_YEAR else 2000)
