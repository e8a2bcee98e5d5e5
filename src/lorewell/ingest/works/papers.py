"""What is known of a paper, in the form in which two are compared, and how a record gives that."""

import re
from dataclasses import dataclass

from lorewell.bibliography import dates, identifiers, names
from lorewell.bibliography.markup import without_markup
from lorewell.core.types import Data
from lorewell.ingest.works.titles import plain_words

_SUBTITLE = re.compile(r"[:?.] | [-–—] ")
_PREPRINT_DOIS = ("10.48550/", "10.2139/ssrn", "10.21203/", "10.20944/", "10.26434/", "10.31219/", "10.31234/")
_UNPUBLISHED_TYPES = ("article", "article-journal", "document", "manuscript", "report", "webpage")
_BIORXIV_DOI = re.compile(r"10\.1101/[\d.]+(?:v\d+)?")
_PREPRINT_SERVER = re.compile(r"rxiv|ssrn|preprint|^corr$", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Paper:
    """The facts by which a record, a PDF or a page is told to be one work or another."""

    title: str = ""
    """As `plain_words` gives it."""
    main_title: str = ""
    """The same, without a subtitle."""
    surnames: tuple[str, ...] = ()
    """The last word of each, as libraries disagree about particles."""
    year: int | None = None
    doi: str = ""
    arxiv: str = ""
    is_preprint: bool = False
    work_type: str = ""
    edition: str = ""
    """Its digits."""
    volume: str = ""
    issue: str = ""
    start_page: str = ""

    @classmethod
    def of_record(cls, csl: Data) -> "Paper":
        """Take the facts from a CSL-JSON item."""
        title = without_markup(text_of(csl, "title"))
        doi = identifiers.doi_of(csl) or ""
        arxiv = identifiers.arxiv_of(csl) or ""
        return cls(
            title=plain_words(title),
            main_title=plain_words(_SUBTITLE.split(title, maxsplit=1)[0]),
            surnames=tuple(plain_words(names.surname(name)).rpartition(" ")[2] for name in names.authors_of(csl)),
            year=dates.year_of(csl),
            doi=doi,
            arxiv=arxiv,
            is_preprint=is_preprint(csl, doi, arxiv),
            work_type=text_of(csl, "type"),
            edition="".join(filter(str.isdigit, text_of(csl, "edition"))),
            volume=text_of(csl, "volume"),
            issue=text_of(csl, "issue"),
            start_page=plain_words(text_of(csl, "page")).partition(" ")[0],
        )

    @property
    def first_surname(self) -> str:
        return self.surnames[0] if self.surnames else ""

    def has_other_doi_than(self, other: "Paper") -> bool:
        """Tell whether two papers were each published under a DOI of their own. A preprint's does not count."""
        if not self.doi or not other.doi or self.doi == other.doi:
            return False
        return not is_preprint_doi(self.doi) and not is_preprint_doi(other.doi)


def is_preprint(csl: Data, doi: str, arxiv: str) -> bool:
    """Tell whether a record with these identifiers is a preprint's. That may give the DOI of the published paper."""
    venue = text_of(csl, "container-title")
    if is_preprint_doi(doi) or _PREPRINT_SERVER.search(venue or text_of(csl, "publisher")):
        return True
    return bool(arxiv) and not venue and csl.get("type", "article") in _UNPUBLISHED_TYPES


def is_preprint_doi(doi: str) -> bool:
    """Tell whether a DOI is one that a preprint server gives."""
    return doi.startswith(_PREPRINT_DOIS) or _BIORXIV_DOI.fullmatch(doi) is not None


def text_of(csl: Data, field: str) -> str:
    """Return a field of a record on one line, or nothing if it is no text or number."""
    value = csl.get(field)
    if not isinstance(value, str | int):
        return ""
    return " ".join(str(value).split())
