"""Which of CSL's types and variables each of BibTeX's types and fields stands for."""

from functools import cache

from lorewell.bibliography import csl_schema

_Fields = dict[str, tuple[str, ...]]

# The entry types of each CSL type. The first is the one that is written, and is one that plain BibTeX knows.
_ENTRY_TYPES = {
    "document": ("misc",),
    "article-journal": ("article", "suppperiodical"),
    "book": ("book", "mvbook", "collection", "mvcollection", "proceedings", "mvproceedings", "reference", "manual"),
    "chapter": ("incollection", "inbook", "bookinbook", "suppbook", "suppcollection"),
    "paper-conference": ("inproceedings", "conference"),
    "thesis": ("phdthesis", "mastersthesis", "thesis"),
    "report": ("techreport", "report"),
    "manuscript": ("unpublished",),
    "pamphlet": ("booklet",),
    "article-magazine": ("article",),
    "article-newspaper": ("article",),
    "entry-encyclopedia": ("incollection", "inreference"),
    "entry-dictionary": ("incollection",),
    "webpage": ("misc", "online", "electronic", "www", "webpage"),
    "dataset": ("misc", "dataset", "data"),
    "software": ("misc", "software", "softwareversion"),
    "patent": ("misc", "patent"),
    "periodical": ("misc", "periodical"),
    "standard": ("misc", "standard"),
    "legislation": ("misc", "legislation"),
    "legal_case": ("misc", "jurisdiction"),
    "motion_picture": ("misc", "movie", "video"),
    "song": ("misc", "audio", "music"),
    "graphic": ("misc", "artwork", "image"),
    "personal_communication": ("misc", "letter"),
    "review": ("article", "review"),
    "article": ("misc", "preprint"),
}
# The fields of each variable that holds text. The first is the one that is written.
_TEXT_FIELDS = {
    "title": ("title",),
    "title-short": ("shorttitle",),
    "container-title": ("journal", "journaltitle"),
    "container-title-short": ("shortjournal",),
    "collection-title": ("series",),
    "event-title": ("eventtitle",),
    "event-place": ("venue",),
    "volume": ("volume",),
    "issue": ("number", "issue"),
    "number": ("eid", "articleno"),
    "number-of-volumes": ("volumes",),
    "number-of-pages": ("pagetotal", "numpages"),
    "chapter-number": ("chapter",),
    "page": ("pages",),
    "edition": ("edition",),
    "version": ("version",),
    "genre": ("type",),
    "publisher": ("publisher",),
    "publisher-place": ("address", "location"),
    "original-title": ("origtitle",),
    "original-publisher": ("origpublisher",),
    "status": ("pubstate",),
    "language": ("language", "langid"),
    "DOI": ("doi",),
    "URL": ("url",),
    "ISBN": ("isbn",),
    "ISSN": ("issn",),
    "PMID": ("pmid",),
    "PMCID": ("pmcid",),
    "call-number": ("lccn",),
    "source": ("source",),
    **{name: (name,) for name in ("archive", "archive_location", "authority", "jurisdiction", "medium", "section")},
    "abstract": ("abstract",),
    "note": ("note", "addendum"),
    "annote": ("annote", "annotation", "comment"),
    "keyword": ("keywords", "keyword", "author_keywords"),
}
_IN_A_BOOK: _Fields = {"container-title": ("booktitle",), "collection-number": ("number",), "issue": ("issue",)}
_NUMBERED: _Fields = {"number": ("number",), "issue": ("issue",)}
_FIELDS_OF_TYPE: dict[str, _Fields] = {
    "book": {"collection-number": ("number",), "issue": ("issue",)},
    "chapter": _IN_A_BOOK,
    "entry-encyclopedia": _IN_A_BOOK,
    "entry-dictionary": _IN_A_BOOK,
    "paper-conference": {"container-title": ("booktitle",)},
    "thesis": {"publisher": ("school", "institution", "university"), **_NUMBERED},
    "report": {"publisher": ("institution",), **_NUMBERED},
    **dict.fromkeys(("document", "article", "patent", "standard", "dataset", "manuscript", "legislation"), _NUMBERED),
}

VERBATIM = ("DOI", "URL")
"""The variables whose fields are not LaTeX."""
NAME_FIELDS = {
    **{name: name for name in sorted(csl_schema.NAME_VARIABLES)},
    "bookauthor": "container-author",
    "collaborator": "contributor",
}
DATE_FIELDS = {"urldate": "accessed", "eventdate": "event-date", "origdate": "original-date"}
ISSUED_FIELDS = ("date", "year", "month", "day")
GROUP_FIELDS = ("groups", "mendeley-groups", "collection", "collections")
SUBTITLE_FIELDS = {
    "subtitle": "title",
    "titleaddon": "title",
    "booksubtitle": "container-title",
    "journalsubtitle": "container-title",
}
STAND_INS = {
    "booktitle": "container-title",
    "journal": "container-title",
    "publisher": "publisher",
    "institution": "publisher",
    "school": "publisher",
    "organization": "publisher",
    "howpublished": "publisher",
}
"""Fields that give a variable only if an entry lacks the usual field for it. The earlier is preferred."""
SUBTYPES = {
    **{name: name for name in sorted(csl_schema.TYPES)},
    "magazine": "article-magazine",
    "newspaper": "article-newspaper",
}
"""The CSL type for each `entrysubtype`, which is how a type that BibTeX lacks is written."""
ENDNOTE_TYPES = {
    **dict.fromkeys(("Journal Article", "Electronic Article", "Book", "Edited Book", "Book Section", "Generic"), ""),
    "Conference Paper": "paper-conference",
    "Conference Proceedings": "paper-conference",
    "Computer Program": "software",
    "Dataset": "dataset",
    "Government Document": "report",
    "Magazine Article": "article-magazine",
    "Newspaper Article": "article-newspaper",
    "Report": "report",
    "Thesis": "thesis",
    "Web Page": "webpage",
}
"""What EndNote writes in every entry's `type`, which no citation should print, with the CSL type that it shows."""
LANGUAGES = {
    "english": "en",
    "american": "en-US",
    "usenglish": "en-US",
    "british": "en-GB",
    "ukenglish": "en-GB",
    "german": "de",
    "ngerman": "de",
    "french": "fr",
    "spanish": "es",
}
"""The codes of babel's commonest names. A processor puts a title in title case only if its code is English's."""
GENRES = {
    "phdthesis": "PhD thesis",
    "mastersthesis": "Master's thesis",
    "mathesis": "Master's thesis",
    "techreport": "Technical report",
    "resreport": "Research report",
}


@cache
def csl_type(entry_type: str) -> str:
    """Return the CSL type for an entry type."""
    return next((name for name, entry_types in _ENTRY_TYPES.items() if entry_type in entry_types), "document")


def entry_type(csl_type: str) -> str:
    """Return the entry type that is written for a CSL type."""
    return _ENTRY_TYPES.get(csl_type, ("misc",))[0]


@cache
def fields_by_variable(entry_type: str) -> dict[str, tuple[str, ...]]:
    """Return the fields of each text variable in an entry of some type."""
    return _TEXT_FIELDS | _FIELDS_OF_TYPE.get(csl_type(entry_type), {})


@cache
def variables_by_field(entry_type: str) -> dict[str, str]:
    """Return the text variable of each field in an entry of some type."""
    return {name: variable for variable, names in fields_by_variable(entry_type).items() for name in names}
