"""DOIs and arXiv ids, each brought to the one form in which two of them can be compared."""

import re
from urllib.parse import unquote

from lorewell.bibliography.records import ARXIV
from lorewell.core.types import Data, storable

_DOI = re.compile(r"(?<![\d.])10\.\d{4,9}(?:\.\d{1,9}){0,3}/[^\s\"]+")
_DOI_IN_NOTE = re.compile(r"^doi: ?(\S+)", re.IGNORECASE | re.MULTILINE)
_TEX_ESCAPES = re.compile(r"\\textunderscore ?|\\textless ?|\\textgreater ?|[\\{}$]")
_ESCAPED = {r"\textunderscore": "_", r"\textless": "<", r"\textgreater": ">"}
_OPENING_BRACKETS = {")": "(", "]": "[", ">": "<"}
# Since April 2007 an id is YYMM.NNNNN. Before, it was archive/YYMMNNN, where a subject class is no part of the id.
_ARXIV_ID = (
    r"(?:(?P<new>\d\d(?:0[1-9]|1[0-2])\.\d{4,5})|(?P<archive>[a-z][a-z-]{1,9})(?:\.[a-z-]{2,9})?/(?P<old>\d{7}))"
    r"(?:v\d{1,3})?(?!\d)"
)
_BARE_ARXIV_ID = re.compile(_ARXIV_ID + r"(?: ?\[[\w. -]{1,30}\])?", re.IGNORECASE)
_NAMED_ARXIV_ID = re.compile(
    r"arxiv(?:\.org/(?:abs|pdf|html)/|(?: preprint| e-prints?)?[:./, ]{1,3}(?:abs/)?)" + _ARXIV_ID, re.IGNORECASE
)


def clean_doi(text: str) -> str | None:
    """Return the DOI in a text in lower case, or None. It may be written as an address, or with TeX's escapes."""
    doi = doi_as_written(text)
    return doi.lower() if doi else None


def doi_as_written(text: str) -> str | None:
    """Return the DOI in a text with its capitals as they are, or None."""
    text = _TEX_ESCAPES.sub(lambda match: _ESCAPED.get(match[0].rstrip(), ""), text)
    if "://" in text:
        text = text.partition("?")[0].partition("#")[0]
    if "%" in text:
        text = storable(unquote(text))
    match = _DOI.search(text)
    if not match:
        return None
    doi = match[0].rstrip(".,;:'")
    if doi[-1] in _OPENING_BRACKETS and doi.count(doi[-1]) > doi.count(_OPENING_BRACKETS[doi[-1]]):
        doi = doi[:-1].rstrip(".,;")
    return doi if doi.partition("/")[2] else None


def clean_arxiv_id(text: str) -> str | None:
    """Return an arXiv id without its version, or None.

    The text is the id alone, or has it after the word arXiv, as an address, a DOI and `arXiv:1706.03762 [cs.CL]` do.
    """
    match = _BARE_ARXIV_ID.fullmatch(text.strip()) or _NAMED_ARXIV_ID.search(text)
    if not match:
        return None
    return match["new"] or f"{match['archive'].lower()}/{match['old']}"


def doi_of(csl: Data) -> str | None:
    """Return a record's DOI in lower case: from its own variable, a doi.org address, or a line of its note."""
    if "DOI" in csl:
        doi = clean_doi(str(csl["DOI"]))
        if doi:
            return doi
    url = str(csl.get("URL", ""))
    if "doi.org/" in url:
        return clean_doi(url)
    in_note = _DOI_IN_NOTE.search(str(csl.get("note", "")))  # where Zotero has it for a book or a thesis
    return clean_doi(in_note[1]) if in_note else None


def arxiv_of(csl: Data) -> str | None:
    """Return a record's arXiv id without its version, wherever its library put that."""
    kept = csl.get("custom", {}).get(ARXIV)
    if kept:
        return clean_arxiv_id(str(kept))
    for variable in ("number", "DOI", "URL", "container-title", "archive_location", "page", "note"):
        value = str(csl.get(variable, ""))
        if "arxiv" in value.lower():
            found = clean_arxiv_id(value)
            if found:
                return found
    if str(csl.get("container-title", "")).lower().startswith(("corr", "arxiv")):  # DBLP: CoRR, abs/1706.03762
        return clean_arxiv_id(str(csl.get("volume", "")).removeprefix("abs/"))
    return None
