"""The record behind a DOI: from Crossref's REST API, or through doi.org if another agency registered it.

Both answer in JSON that is near CSL. Crossref has its own names for types, and lists where CSL has one text.
"""

import json
from typing import Any
from urllib.parse import quote as escape

from lorewell.bibliography.records import LibraryReference
from lorewell.core.errors import FetchError, NotFoundError
from lorewell.core.http_client import Fetcher, Reply
from lorewell.core.settings import Settings
from lorewell.core.types import Data, storable
from lorewell.sources.catalogues.markup import as_rich_text

_CSL_JSON = "application/vnd.citationstyles.csl+json"
_CSL_TYPES = {
    "journal-article": "article-journal",
    "proceedings-article": "paper-conference",
    "posted-content": "article",
    "dissertation": "thesis",
    "peer-review": "review",
    "reference-entry": "entry",
    "database": "dataset",
    "report-component": "report",
    **dict.fromkeys(("book-chapter", "book-section", "book-part"), "chapter"),
    **dict.fromkeys(("monograph", "edited-book", "reference-book", "proceedings", "book-set"), "book"),
}
_TYPES_IN_BOTH = {
    *("article", "article-journal", "book", "chapter", "dataset", "figure", "graphic", "motion_picture"),
    *("paper-conference", "report", "software", "standard", "thesis", "webpage"),
}
_TEXT_FIELDS = {
    "abstract": "abstract",
    "volume": "volume",
    "issue": "issue",
    "page": "page",
    "publisher": "publisher",
    "publisher-location": "publisher-place",
    "short-container-title": "container-title-short",
    "edition-number": "edition",
    "degree": "genre",
    "version": "version",
    "language": "language",
    "ISSN": "ISSN",
    "ISBN": "ISBN",
}
_ROLES = ("author", "editor", "translator")
# Crossref's `issued` is the earlier of the dates in print and online, but a citation goes by the one in print.
_DATE_FIELDS = ("published-print", "issued", "published-online", "approved", "posted")


def look_up(fetcher: Fetcher, doi: str, settings: Settings) -> LibraryReference:
    """Fetch the record of the work that has a DOI."""
    path = escape(doi, safe="/")
    query = f"?mailto={escape(settings.contact_email)}" if settings.contact_email else ""
    reply = fetcher.request("GET", f"{settings.crossref_url.rstrip('/')}/works/{path}{query}")
    if reply.status != 404:
        return _reference(_json_object(reply, "Crossref", doi).get("message"), doi)

    reply = fetcher.request("GET", f"{settings.doi_url.rstrip('/')}/{path}", headers={"Accept": _CSL_JSON})
    if reply.status == 404:
        raise NotFoundError(f"No work has the DOI {doi}. Check it, or try again in a day if it is new.")
    return _reference(_json_object(reply, "Its registration agency", doi), doi)


def _json_object(reply: Reply, service: str, doi: str) -> Data:
    """Return the JSON that a service answered with, or raise an error that says what came instead."""
    if reply.status != 200:
        raise FetchError(f"{service} answered with HTTP {reply.status} for {doi}. Try again later.")
    try:
        parsed = json.loads(reply.body)
    except ValueError:  # an agency without content negotiation sends the landing page
        parsed = None
    if not isinstance(parsed, dict):
        raise FetchError(f"{service} has no record of {doi} to give. Export it from its page, and add that file.")
    return parsed


def _reference(work: Any, doi: str) -> LibraryReference:
    """Make a reference of a service's description of a work."""
    if not isinstance(work, dict) or not _title(work):
        raise FetchError(f"The record of {doi} has no title. Export it from its page, and add that file.")
    csl: Data = {"type": _csl_type(_text(work.get("type"))), "title": _title(work)}
    for role in _ROLES:
        csl[role] = _names(work.get(role))
    csl["issued"] = _date(work)
    for theirs, ours in _TEXT_FIELDS.items():
        csl[ours] = _text(work.get(theirs))
    csl["page"] = csl["page"] or _text(work.get("article-number"))
    csl |= _containers(work, csl["type"])
    csl["DOI"] = _text(work.get("DOI")) or doi
    filled = {name: value for name, value in csl.items() if value}
    return LibraryReference(csl=filled, keywords=_texts(work.get("subject") or work.get("categories")))


def _csl_type(name: str) -> str:
    if name in _TYPES_IN_BOTH:
        return name
    return _CSL_TYPES.get(name, "document")


def _title(work: Data) -> str:
    """Return a work's title, with its subtitle if that is given apart."""
    title = _text(work.get("title"))
    subtitle = _text(work.get("subtitle"))
    if subtitle.casefold() in title.casefold():
        return title
    separator = " " if title.endswith((":", "?", "!")) else ": "
    return title + separator + subtitle


def _containers(work: Data, csl_type: str) -> dict[str, str]:
    """Return the fields for what a work appeared in. Of a series and its book, Crossref lists the series first."""
    titles = _texts(work.get("container-title"))
    institutions = _names(work.get("institution"))
    if csl_type in ("article", "thesis") and institutions:  # the preprint server or the university
        return {"publisher": institutions[0].get("literal", "")}
    if not titles:
        return {}
    if csl_type == "book":
        return {"collection-title": titles[0]}
    if csl_type == "chapter" and len(titles) > 1:
        return {"collection-title": titles[0], "container-title": titles[1]}
    return {"container-title": titles[0]}


def _names(contributors: Any) -> list[dict[str, str]]:
    """Return people and organisations as CSL names."""
    if not isinstance(contributors, list):
        return []
    names = []
    for contributor in contributors:
        if not isinstance(contributor, dict):
            continue
        parts = {part: _text(contributor.get(part)) for part in ("family", "given", "suffix")}
        whole = _text(contributor.get("name") or contributor.get("literal")) or parts["given"]
        if parts["family"]:
            names.append({part: text for part, text in parts.items() if text})
        elif whole:
            names.append({"literal": whole})
    return names


def _date(work: Data) -> Data | None:
    """Return the date of publication. Crossref writes one that it lacks as `[[null]]`."""
    for name in _DATE_FIELDS:
        match work.get(name):
            case {"date-parts": [[*parts], *_]}:
                numbers = [int(part) for part in parts if str(part).isdecimal()]
                if numbers:
                    return {"date-parts": [numbers]}
    return None


def _texts(value: Any) -> list[str]:
    """Return the texts of a field, which may be one, a list or absent."""
    values = value if isinstance(value, list) else [value]
    texts = [as_rich_text(storable(str(each))) for each in values if isinstance(each, str | int)]
    return [text for text in texts if text]


def _text(value: Any) -> str:
    return next(iter(_texts(value)), "")
