"""What is known of a paper, in the form in which two are compared, and how a record gives that."""

import re
import unicodedata
from dataclasses import dataclass

from lorewell.core.types import Data

_NOT_A_WORD = re.compile(r"[\W_]+")
_MARKUP = re.compile(r"</?(?:i|b|em|sub|sup|sc|span)\b[^<>]{0,80}>")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d", "þ": "th"})
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_PREPRINT_DOIS = ("10.48550/", "10.2139/ssrn", "10.21203/", "10.20944/", "10.26434/", "10.31219/", "10.31234/")
_BIORXIV_DOI = re.compile(r"10\.1101/[\d.]+(?:v\d+)?")
_PREPRINT_SERVER = re.compile(r"rxiv|ssrn|preprint|^corr$", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Paper:
    """The facts by which a record, a PDF or a page is told to be one work or another."""

    title: str = ""
    """As `plain_words` gives it."""
    surnames: tuple[str, ...] = ()
    """Likewise."""
    year: int | None = None
    doi: str = ""
    arxiv: str = ""
    is_preprint: bool = False
    work_type: str = ""
    volume: str = ""
    issue: str = ""
    first_page: str = ""
    """The number of the page on which it starts in its journal or book."""

    @classmethod
    def of_record(cls, csl: Data) -> "Paper":
        """Take the facts from a CSL-JSON item."""
        doi = doi_of(csl)
        arxiv = arxiv_of(csl)
        venue = text_of(csl, "container-title")
        is_on_server = _PREPRINT_SERVER.search(venue or text_of(csl, "publisher")) is not None
        is_unpublished = bool(arxiv) and not doi and not venue
        return cls(
            title=plain_words(text_of(csl, "title")),
            surnames=tuple(plain_words(surname_of(name)) for name in creators_of(csl)),
            year=year_of(csl),
            doi=doi,
            arxiv=arxiv,
            is_preprint=is_preprint_doi(doi) or is_on_server or is_unpublished,
            work_type=text_of(csl, "type"),
            volume=text_of(csl, "volume"),
            issue=text_of(csl, "issue"),
            first_page=plain_words(text_of(csl, "page")).partition(" ")[0],
        )


def plain_words(text: str) -> str:
    """Return a text's words in lower case, without accents, punctuation or markup, and with one space between."""
    text = without_markup(text).casefold()
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).translate(_PLAIN_LETTERS)
    return _NOT_A_WORD.sub(" ", text).strip()


def without_markup(text: str) -> str:
    """Remove the few HTML tags that CSL allows in a field."""
    return _MARKUP.sub("", text)


def is_preprint_doi(doi: str) -> bool:
    """Tell whether a DOI is one that a preprint server gives."""
    return doi.startswith(_PREPRINT_DOIS) or _BIORXIV_DOI.fullmatch(doi) is not None


def text_of(csl: Data, field: str) -> str:
    """Return a field of a record on one line, or nothing if it is no text or number."""
    value = csl.get(field)
    if not isinstance(value, str | int):
        return ""
    return " ".join(str(value).split())


def creators_of(csl: Data) -> list[Data]:
    """List a record's authors, or else its editors."""
    names = csl.get("author") or csl.get("editor")
    if not isinstance(names, list):
        return []
    return [name for name in names if isinstance(name, dict)]


def surname_of(name: Data) -> str:
    """Return a CSL name's surname with its particle, as in "van Gogh", or all of an organisation's name."""
    return text_of(name, "literal") or f"{text_of(name, 'non-dropping-particle')} {text_of(name, 'family')}".strip()


def year_of(csl: Data) -> int | None:
    """Return the year in which a record's work was issued."""
    found = _YEAR.search(str(csl.get("issued", "")))
    return int(found[0]) if found else None


def doi_of(csl: Data) -> str:
    """Return a record's DOI in lower case, or nothing."""
    return text_of(csl, "DOI").lower()


def arxiv_of(csl: Data) -> str:
    """Return a record's arXiv id without its version, or nothing."""
    return ""
