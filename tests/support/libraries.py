"""Small libraries of made-up works: their records, their exports and their PDFs."""

from lorewell.bibliography.records import LibraryReference
from lorewell.ingest.works.fetched_records import FetchedRecords
from tests.support.samples import pdf

TITLE = "Sediment transport in tidal channels"


def record(title=TITLE, authors=("Smith, Anna", "Chen, Wei"), year=2004, **fields):
    """Make a CSL-JSON item. Other fields go by their names in CSL, with `_` for `-`."""
    names = [dict(zip(("family", "given"), author.split(", "), strict=False)) for author in authors]
    csl = {"type": "article-journal", "title": title, "author": names, "issued": {"date-parts": [[year]]}}
    return csl | {name.replace("_", "-"): value for name, value in fields.items()}


def save_work(kb, *, tags=None, keywords=(), collections=(), **fields):
    """Save a work with no export behind it, and return its id. Its key is made up, as `smith2004` is."""
    reference = LibraryReference(csl=record(**fields), keywords=list(keywords), collections=list(collections))
    records = FetchedRecords(kb._context, tags or {})
    item, _ = records.save(reference)
    records.settle()
    return item.id


def entry(key="smith2004", title=TITLE, author="Smith, Anna and Chen, Wei", year=2004, type="article", **fields):
    """Write a BibTeX entry, with any other fields. Join several to make an export."""
    fields = {"title": title, "author": author, "year": year} | fields
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items() if value]
    return f"@{type}{{{key},\n{''.join(lines)}}}\n\n"


def paper(*later_pages, title=TITLE, authors="Anna Smith and Wei Chen", above="", below="", info=""):
    """Make a paper's PDF, with lines `above` its title and `below` its abstract on the first page."""
    abstract = ["Abstract", "We followed the bed of a channel through three winters.", "Most of it moved in storms."]
    lines = [above, title, authors, *abstract, below]
    return pdf("\n".join(filter(None, lines)), *later_pages, info=info)
