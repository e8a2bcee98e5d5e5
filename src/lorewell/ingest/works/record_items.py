"""The item that a work's listings make: its text, its tags and its merged record."""

from dataclasses import replace

from lorewell.bibliography import dates, identifiers, names
from lorewell.bibliography.markup import without_markup
from lorewell.core.types import MAX_ID_LENGTH, Data, Item, State, Tag, fold
from lorewell.ingest.works.listings import FETCHED, WorkListing, as_metadata, listings_of
from lorewell.ingest.works.papers import is_preprint, text_of
from lorewell.sources.document import as_title, join_blocks
from lorewell.text import formats
from lorewell.works import tag_keys
from lorewell.works.lookup import LISTINGS, RECORD, record_of
from lorewell.write.tagging import with_derived

_MOST_AUTHORS = 100
_VENUE_FIELDS = ("container-title", "event-title", "publisher")


def with_listings(record: Item, listings: list[WorkListing], edges: list[Tag]) -> Item:
    """Return a record as these listings describe it, with these edges to their exports. What people added stays.

    The leading listing gives each field that it has, and the others fill its gaps.
    """
    key = _main_key(record, listings)
    csl: Data = {"id": key}
    for listing in listings:
        csl |= {field: value for field, value in listing.csl.items() if field not in csl}
    title = as_title(without_markup(text_of(csl, "title"))) or key
    values = _tag_values(csl, listings)
    described = replace(
        record,
        state=State.LIVE,
        content_type=formats.REFERENCE,
        title=title,
        content=_content(title, csl, values),
        link=_link(csl, values),
        metadata=record.metadata | {RECORD: csl, LISTINGS: as_metadata(listings)},
    )
    tags = [*_tags(values), *edges]
    return (
        with_derived(described, tag_keys.LIBRARY_ORIGIN, tags) if record.tags else replace(described, tags=tuple(tags))
    )


def with_listing(record: Item, listing: WorkListing, edge: Tag | None) -> Item:
    """Return a stored record with one more listing, or with a new state of one. `edge` leads to its export.

    An edited listing leads from now on. A new one only fills gaps, except that an export leads over what was fetched.
    """
    others = [other for other in _current_listings(record) if other.holder != listing.holder]
    is_edited = any(other.holder == listing.holder for other in listings_of(record))
    listings = [listing, *others] if is_edited else [*others, listing]
    listings.sort(key=lambda each: each.holder.startswith(FETCHED))
    edges = _edges_for(record, others)
    if edge:
        edges.append(edge)
    return with_listings(record, listings, edges)


def without_listing(record: Item, holder: str) -> Item:
    """Return a record without one listing. If that is its last, it goes missing instead, and stays as it is."""
    others = [listing for listing in _current_listings(record) if listing.holder != holder]
    if not others:
        return replace(record, state=State.MISSING)
    return with_listings(record, others, _edges_for(record, others))


def key_of(record: Item) -> str:
    """Return a record's main citation key, or nothing if it has no record yet."""
    return str((record_of(record) or {}).get("id", ""))


def edges_to_exports(record: Item) -> list[Tag]:
    """List a record's edges to the exports that have it."""
    return [tag for tag in record.tags if tag.key == tag_keys.LISTED_IN and tag.origin == tag_keys.LIBRARY_ORIGIN]


def _current_listings(record: Item) -> list[WorkListing]:
    """List a record's listings that still hold. A missing record has none, and a deleted export's has no edge."""
    if record.state is not State.LIVE:
        return []
    edge_ids = {edge.edge_id for edge in edges_to_exports(record)}
    return [each for each in listings_of(record) if each.holder in edge_ids or each.holder.startswith(FETCHED)]


def _edges_for(record: Item, listings: list[WorkListing]) -> list[Tag]:
    holders = {listing.holder for listing in listings}
    return [edge for edge in edges_to_exports(record) if edge.edge_id in holders]


def _main_key(record: Item, listings: list[WorkListing]) -> str:
    """Choose among the listings' keys. One that an export gives comes first, and then the one in use."""
    keys = [listing.key for listing in listings if listing.given_key] or [listing.key for listing in listings]
    present = key_of(record)
    return present if present in keys else keys[0]


def _tag_values(csl: Data, listings: list[WorkListing]) -> dict[str, list[str]]:
    """Return the values of a record's tags, by key. Some may be blank."""
    creators = names.authors_of(csl)[:_MOST_AUTHORS]
    venues = [text_of(csl, field) for field in _VENUE_FIELDS if csl.get(field)]
    doi = identifiers.doi_of(csl) or ""
    arxiv = identifiers.arxiv_of(csl) or ""
    return {
        tag_keys.CITEKEY: [csl["id"], *(listing.key for listing in listings)],
        tag_keys.AUTHOR: [names.full_name(name) for name in creators],
        tag_keys.SURNAME: [names.surname(name) for name in creators],
        tag_keys.YEAR: [str(dates.year_of(csl) or "")],
        tag_keys.VENUE: [without_markup(venues[0]) if venues else ""],
        tag_keys.DOI: [doi],
        tag_keys.ARXIV: [arxiv],
        tag_keys.EDITION: [tag_keys.PREPRINT if is_preprint(csl, doi, arxiv) else ""],
        tag_keys.WORK_TYPE: [text_of(csl, "type")],
        tag_keys.KEYWORD: [keyword for listing in listings for keyword in listing.keywords],
        tag_keys.COLLECTION: [collection for listing in listings for collection in listing.collections],
    }


def _tags(values_by_key: dict[str, list[str]]) -> list[Tag]:
    """Make a tag of each value that can be one, and that does not repeat another."""
    tags = {}
    for key, values in values_by_key.items():
        for value in values:
            on_one_line = " ".join(value.split())
            identity = (key, fold(on_one_line))
            if 0 < len(on_one_line) <= MAX_ID_LENGTH and identity not in tags:
                tags[identity] = Tag(key=key, value=on_one_line, origin=tag_keys.LIBRARY_ORIGIN)
    return list(tags.values())


def _content(title: str, csl: Data, values: dict[str, list[str]]) -> str:
    """Write a record as Markdown: its title, who published it where and when, its abstract and its keywords."""
    [year] = values[tag_keys.YEAR]
    [venue] = values[tag_keys.VENUE]
    [doi] = values[tag_keys.DOI]
    [arxiv] = values[tag_keys.ARXIV]
    byline = ", ".join(filter(None, values[tag_keys.AUTHOR]))
    if year:
        byline = f"{byline} ({year})".lstrip()
    facts = [byline, venue, doi and f"doi:{doi}", arxiv and f"arXiv:{arxiv}"]
    keywords = ", ".join(dict.fromkeys(values[tag_keys.KEYWORD]))
    return join_blocks(
        f"# {title}",
        ". ".join(fact.rstrip(".") for fact in facts if fact),
        without_markup(str(csl.get("abstract") or "")),
        keywords and f"Keywords: {keywords}",
    )


def _link(csl: Data, values: dict[str, list[str]]) -> str:
    """Return where a work is on the web, if its record says."""
    [doi] = values[tag_keys.DOI]
    [arxiv] = values[tag_keys.ARXIV]
    url = text_of(csl, "URL")
    if doi:
        return f"https://doi.org/{doi}"
    if url.startswith(("https://", "http://")):
        return url
    return f"https://arxiv.org/abs/{arxiv}" if arxiv else ""
