"""The record that a PDF or a web page would have, as far as it says itself, and the tags that follow from that."""

import re

from lorewell.bibliography import dates, identifiers, names
from lorewell.core.types import Data
from lorewell.ingest.works.first_page import FirstPage
from lorewell.ingest.works.papers import Paper
from lorewell.ingest.works.titles import plain_words
from lorewell.sources.document import Document, without_empty
from lorewell.text import formats
from lorewell.works import tag_keys

_FIRST_ARXIV_YEAR = 91
_AND_OTHERS = re.compile(r",? ?[{(\[]?\b(?:et\.? al\b\.?|and others)[})\]]?$")
_PUBLISHER = re.compile(
    r"\b(?:journals?|university press|publish\w+|publications?|verlag|elsevier|typesett\w+)\b", re.IGNORECASE
)
_AFFILIATION = re.compile(
    r"\b(?:universi\w+|institut\w*|college|department|laborator\w+|school of|cent(?:er|re)|research|inc|ltd)\b",
    re.IGNORECASE,
)


def of_pdf(title: str, metadata: Data, page: FirstPage) -> Data:
    """Describe a PDF as a CSL-JSON item, by its properties and its first page. It has a year only if that is sure."""
    arxiv = identifiers.clean_arxiv_id(str(metadata.get("arxiv", ""))) or page.arxiv
    year = _year_of_arxiv_id(arxiv)
    if year is None and page.is_scholarly and page.years:
        year = page.years[0]
    return without_empty(
        title=title,
        author=[names.parse_name(name) for name in _authors_of(metadata, page)],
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
    own_tags = {}
    if document.content_type == formats.PDF:
        page = FirstPage(document.content)
        if page.is_scholarly and page.is_stamped:
            editions.append(tag_keys.STAMPED)
        if page.is_scholarly and page.is_notice:
            editions.append(tag_keys.NOTICE)
        own_tags[tag_keys.AUTHOR] = _authors_of(document.metadata, page)
        csl = of_pdf(document.title, document.metadata, page)
        # A scan's date is that of the scanning.
        has_origin = "DOI" in csl or "authors" in document.metadata
        if page.lines and "issued" not in csl and has_origin and "date" in document.metadata:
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
    return own_tags | {tag_keys.SURNAME: surnames, tag_keys.EDITION: editions} | single_values


def _authors_of(metadata: Data, page: FirstPage) -> list[str]:
    """Return the authors in a PDF's properties. A paper's may name its publisher, its typesetter or an affiliation."""
    stated = metadata.get("authors")
    authors = [_AND_OTHERS.sub("", str(name)) for name in stated] if isinstance(stated, list) else []
    authors = list(filter(None, authors))
    if not page.is_scholarly or "arxiv" in metadata:
        return authors
    on_page = [name for name in authors if page.names(_last_word_of_surname(name)) and not _PUBLISHER.search(name)]
    people = [name for name in on_page if not _AFFILIATION.search(name)]
    return people or on_page


def _last_word_of_surname(name: str) -> str:
    return plain_words(names.surname(names.parse_name(name))).rpartition(" ")[2]


def _year_of_arxiv_id(arxiv: str) -> int | None:
    """Return the year in which a paper was first sent to arXiv. Its number starts with two digits of that."""
    if not arxiv:
        return None
    digits = int(arxiv.rpartition("/")[2][:2])
    return digits + (1900 if digits >= _FIRST_ARXIV_YEAR else 2000)
