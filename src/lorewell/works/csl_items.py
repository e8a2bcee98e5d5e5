"""A CSL-JSON item for any work: its record, or for a paper that has none, what its own tags say."""

import re

from lorewell.bibliography import names, records
from lorewell.core.types import Data, Item
from lorewell.text.plain_names import plain
from lorewell.works import tag_keys
from lorewell.works.lookup import record_of

_TEXT_TAGS = {tag_keys.VENUE: "container-title", tag_keys.DOI: "DOI"}
_FILE_NAME = re.compile(r"\.[a-z]{3,4}$")
_LONGEST_STEM = 30


def csl_item(item: Item) -> Data | None:
    """Return a work as a CSL-JSON item, with the keywords and collections that it has by now.

    A paper without a record gets an `id` such as `smith2004`, which another work may have. It gives None unless it has
    an identifier, or both a title and an author.
    """
    record = record_of(item)
    csl = dict(record) if record else _from_tags(item)
    if csl is None:
        return None

    keywords = records.split_keywords(csl.get("keyword", ""))
    all_keywords = _with_others(keywords, item.values(tag_keys.KEYWORD))
    if all_keywords != keywords:
        csl["keyword"] = records.join_keywords(all_keywords)
    custom = csl.get("custom", {})
    collections = _with_others(custom.get(records.COLLECTIONS, []), item.values(tag_keys.COLLECTION))
    if collections:
        csl["custom"] = custom | {records.COLLECTIONS: collections}
    return csl


def _from_tags(item: Item) -> Data | None:
    title = "" if _FILE_NAME.search(item.title) else item.title
    authors = [names.parse_name(author) for author in item.values(tag_keys.AUTHOR)]
    arxiv_id = _first(item, tag_keys.ARXIV)
    if not (arxiv_id or _first(item, tag_keys.DOI) or (title and authors)):
        return None

    year = _first(item, tag_keys.YEAR)
    stem = names.surname(authors[0]) if authors else max(title.split()[:3], key=len, default="")
    stem = plain(stem).replace(" ", "")[:_LONGEST_STEM] or "work"
    csl: Data = {"id": stem + year, "type": "article-journal" if _first(item, tag_keys.VENUE) else "document"}
    if title:
        csl["title"] = title
    if authors:
        csl["author"] = authors
    if year.isdecimal():
        csl["issued"] = {"date-parts": [[int(year)]]}
    for key, variable in _TEXT_TAGS.items():
        if item.values(key):
            csl[variable] = _first(item, key)
    if arxiv_id:
        csl |= {"number": f"arXiv:{arxiv_id}", "URL": f"https://arxiv.org/abs/{arxiv_id}"}
    elif item.link.startswith(("https://", "http://")):
        csl["URL"] = item.link
    return csl


def _with_others(values: list[str], others: list[str]) -> list[str]:
    """Add to some values those of the others that differ by more than case and spacing."""
    known = {" ".join(value.casefold().split()) for value in values}
    return values + [other for other in others if other.casefold() not in known]


def _first(item: Item, key: str) -> str:
    return next(iter(item.values(key)), "")
