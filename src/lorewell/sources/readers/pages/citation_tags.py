"""The record of the work that a page is about, from the meta tags that publishers give for indexes such as Scholar."""

from collections import defaultdict
from typing import TYPE_CHECKING

from lorewell.bibliography import dates, identifiers, names
from lorewell.core.types import Data
from lorewell.sources.document import without_empty

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

# The names of each field's tags, the most trusted first: Highwire's, then PRISM's, Dublin Core's and EPrints'.
_TITLE = ("citation_title", "dc.title", "eprints.title")
_AUTHORS = ("citation_author", "citation_authors", "dc.creator", "eprints.creators_name")
_DATE = (
    *("citation_publication_date", "citation_date", "citation_cover_date", "citation_year", "citation_online_date"),
    *("prism.publicationdate", "dc.issued", "dc.date.issued", "dc.date", "eprints.date"),
)
_VENUE = ("citation_journal_title", "citation_conference_title", "citation_inbook_title", "prism.publicationname")
_DOI = ("citation_doi", "prism.doi", "dc.identifier.doi", "dc.identifier", "eprints.id_number")
_ABSTRACT = ("citation_abstract", "dc.abstract", "eprints.abstract")


def record_in(root: "Element") -> Data:
    """Return a page's record as a CSL-JSON item. It is empty unless the page has a DOI, or a title and authors."""
    tags = _meta_tags(root)
    dois = [identifiers.doi_as_written(value) for name in _DOI for value in tags[name]]
    arxiv = identifiers.clean_arxiv_id(_first(tags, ("citation_arxiv_id",)))
    record = without_empty(
        title=_first(tags, _TITLE),
        author=_authors(tags),
        issued=dates.parse_date(_first(tags, _DATE).replace("/", "-")),
        DOI=next(filter(None, dois), None),
        volume=_first(tags, ("citation_volume", "prism.volume")),
        issue=_first(tags, ("citation_issue", "prism.number")),
        page=_first(tags, ("citation_firstpage", "prism.startingpage")),
        abstract=_first(tags, _ABSTRACT),
        custom=arxiv and {"arxiv": arxiv},
        **{"container-title": _first(tags, _VENUE)},
    )
    is_described = "DOI" in record or arxiv or record.keys() >= {"title", "author"}
    return record if is_described else {}


def _meta_tags(root: "Element") -> dict[str, list[str]]:
    """Return the contents of a page's meta tags, by their names in lower case and without a dialect's prefix."""
    tags = defaultdict(list)
    for meta in root.iter("meta"):
        name = (meta.get("name") or meta.get("property") or "").strip().lower().replace(":", ".")
        content = " ".join((meta.get("content") or "").split())
        if content:
            tags[name.removeprefix("bepress_").replace("dcterms.", "dc.")].append(content)
    return tags


def _first(tags: dict[str, list[str]], wanted: tuple[str, ...]) -> str:
    return next((tags[name][0] for name in wanted if tags[name]), "")


def _authors(tags: dict[str, list[str]]) -> list[Data]:
    """List the authors under the first name that has any. A tag has one, or several with semicolons between."""
    values = next((tags[name] for name in _AUTHORS if tags[name]), [])
    written = [name.strip() for value in values for name in value.split(";")]
    return [names.parse_name(name) for name in dict.fromkeys(written) if name.strip(", ")]
