"""Making a highlight by hand. Only the store gets it; its source's file is never changed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from lorewell.core.errors import InputError, NotFoundError, quote, some_of
from lorewell.core.grants import Access
from lorewell.core.types import Item, State
from lorewell.ingest.highlights import saving
from lorewell.ingest.highlights.locating import MarkedSource
from lorewell.ingest.highlights.saving import HighlightWriter
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.text import formats, page_labels
from lorewell.text.quotations import Occurrence
from lorewell.works import highlights, lookup, pagination
from lorewell.works.highlights import Marking, letters
from lorewell.write.editing import EditOutcome
from lorewell.write.tagging import retag
from lorewell.write.writer import Writer, status_of

_LONGEST_SHOWN = 400


@dataclass(frozen=True, kw_only=True)
class HighlightRequest:
    """What a caller wants to mark."""

    source_id: str
    quotation: str
    page: int | None
    before: str
    """The words that precede it, if they are needed to tell it from a repeat."""
    comment: str | None
    """None leaves the comment of words that are marked already."""
    tags: Mapping[str, list[str]]


def mark(context: Context, request: HighlightRequest) -> EditOutcome:
    """Save a highlight of words that its source has. If they are marked already, that highlight is changed."""
    store = context.store
    source, places = _find_words(store, request)
    place = places[0]
    writer = Writer(context)
    with writer.transaction():
        old = _highlight_at(store, source, place)
        if old:
            new = old
            marking = Marking.of(old)
        else:
            text = source.text.wording(place)
            title = source.item.title or source.item.id
            marking = Marking(text=text, source_title=title, page=place.page or 0, before=source.before(place))
            marking = replace(marking, is_kept=True)
            project = source.item.project or context.caller.project or ""
            new = saving.blank(_free_id(store, source, text), project)
        comment = highlights.comment_of(new) if request.comment is None else request.comment
        new = replace(new, content=highlights.content_for(marking.text, comment))
        new = retag(context, new, request.tags, "add")
        context.caller.authorise(new, Access.WRITE)
        as_stored = MarkedSource(store.items.require(source.item.id))  # inferred pages are not to be saved
        saved = HighlightWriter(context, writer).save(old, new, marking, as_stored)

    warnings = list(writer.warnings)
    if len(places) > 1:
        hint = "Give a page" if place.page and not request.page else "Quote more words"
        warnings.append(f"The words are there {len(places):,} times, and the first is marked. {hint} for another.")
    return EditOutcome(item=saved, status=status_of(old, saved), warnings=warnings)


def _find_words(store: Store, request: HighlightRequest) -> tuple[MarkedSource, list[Occurrence]]:
    """Return the first text that has a quotation where it is asked for, and its places there. Else say what is so."""
    sources = _texts_meant_by(store, request.source_id)
    for source in sources:
        places = _on_page(source, source.text.find(request.quotation), request.page)
        if places:
            shared = {place: source.shared_before(place, request.before) for place in places}
            most = max(shared.values())
            return source, [place for place in places if shared[place] == most]

    for source in sources:
        places = source.text.find(request.quotation)
        pages = list(dict.fromkeys(_page_in_words(source, place.page) for place in places if place.page))
        if pages:
            raise InputError(f"The words are not on page {request.page}, but on {some_of(pages)}. Give that page.")
        if places:
            raise InputError(f"{quote(source.item.title or source.item.id)} has no pages. Leave out the page.")
    raise NotFoundError(_absence(sources[0], request.quotation))


def _on_page(source: MarkedSource, places: list[Occurrence], page: int | None) -> list[Occurrence]:
    """Keep the places on a page, by the file's own count. If there are none, the number may be a printed one."""
    if page is None:
        return places
    for meant in (page, *page_labels.pages_labelled(source.item.metadata, str(page))):
        found = [place for place in places if place.is_on(range(meant, meant + 1))]
        if found:
            return found
    return []


def _page_in_words(source: MarkedSource, page: int) -> str:
    return page_labels.page_in_words(page, page_labels.label_of(source.item.metadata, page))


def _texts_meant_by(store: Store, id: str) -> list[MarkedSource]:
    """List the texts in which an id asks to mark words. For a work's record, its PDFs come first."""
    item = store.items.require(id)
    if item.parent_key:
        item = store.items.require(id.rpartition("@p")[0])
    if item.state is not State.LIVE:
        raise InputError(f"{quote(id)} has no text at present. Add its file first.")
    if item.content_type == formats.HIGHLIGHT:
        raise InputError(f"{quote(id)} is a highlight itself. Give the id of its source.")
    texts = lookup.texts_of(store, item) if item.content_type == formats.REFERENCE else [item]
    return [MarkedSource(pagination.with_printed_pages(store, text)) for text in texts]


def _absence(source: MarkedSource, quotation: str) -> str:
    """Say that a text lacks a quotation, and what it has instead."""
    message = f"{quote(source.item.title or source.item.id)} does not have the words {quote(quotation)}."
    if source.is_record:
        return f"{message} Only its record is here; add its PDF."
    nearest = source.text.nearest_place(quotation)
    if nearest is None:
        return f"{message} Quote it exactly."
    where = f", on {_page_in_words(source, nearest.page)}," if nearest.page else ""
    return f"{message} The nearest{where} are {quote(source.text.wording(nearest), _LONGEST_SHOWN)}. Quote it exactly."


def _highlight_at(store: Store, source: MarkedSource, place: Occurrence) -> Item | None:
    """Return the highlight of the very words at a place, if there is one."""
    words = letters(source.text.wording(place))
    for item in highlights.made_in(store, [source.item.id]):
        marking = Marking.of(item)
        if letters(marking.text) == words and source.locate(marking) == place:
            return item
    return None


def _free_id(store: Store, source: MarkedSource, text: str) -> str:
    number = 1
    while True:
        id = saving.id_for("by hand", source.item.id, letters(text), number)
        if store.items.state_of(id) is None and not store.items.invisible_ids([id]):
            return id
        number += 1
