"""Searching each source by itself for what it says on a question, so that a weaker one is not crowded out."""

from dataclasses import replace

from lorewell.bibliography.markup import without_markup
from lorewell.core.errors import counted, quote
from lorewell.core.types import Filter, Item
from lorewell.index import terms
from lorewell.recall.comparison.apparatus import Apparatus
from lorewell.recall.comparison.findings import ComparedSource, Held, SourceWords
from lorewell.recall.comparison.holdings import Holding, SourceItems, holding_of
from lorewell.registry import Context
from lorewell.search.relevance import is_doubtful
from lorewell.search.request import SearchRequest
from lorewell.search.retrieval import Hit, retrieve
from lorewell.search.scoring import rank
from lorewell.store import Store
from lorewell.text import formats
from lorewell.works import lookup
from lorewell.works.citing import CitedWork
from lorewell.works.highlights import Marking, letters
from lorewell.works.showing import WorkDisplay

_PASSAGES_CONSIDERED = 12
_PASSAGES_RANKED_PER_SOURCE = 10
_SHORT_PASSAGE = 500  # characters
_WHAT_IS_HELD: dict[Held, str] = {
    "highlights": "Its full text is not held, so only its highlights and any abstract were searched.",
    "abstract": "Only its abstract is held.",
    "record": "Only its record is held, which has no abstract.",
    "no_text": "Its file has no text. If it is a scan, it has not been read by OCR.",
}


def likeliest(store: Store, request: SearchRequest, sources: list[SourceItems], count: int) -> set[int]:
    """Return the keys of the `count` works that are most worth reading, by one search of them all."""
    keys = [source.work.key for source in sources]
    if len(keys) <= count:
        return set(keys)
    works = {version: source.work.key for source in sources for version in source.versions}
    where = Filter(ids=tuple(row.id for row in store.works.rows_by_key(works)), include_hidden=True)
    with store.snapshot():
        matches = rank(store, request.prepared, where, {}, _PASSAGES_RANKED_PER_SOURCE * count, per_item=True)
    best_first = dict.fromkeys([*(works[match.owner.key] for match in matches), *keys])
    return set(list(best_first)[:count])


class SourceReader:
    """Reads sources for one question, and gathers the warnings of its searches."""

    def __init__(self, context: Context, request: SearchRequest, most_passages: int) -> None:
        self._context = context
        self._request = request
        self._most_passages = most_passages
        self._display = WorkDisplay(context.store)
        self.warnings: list[str] = list(request.warnings)

    def read(self, source: SourceItems, work: CitedWork) -> ComparedSource:
        """Find a source's best passages, or say why there are none."""
        holding = holding_of(self._context.store, source)
        hits, absent_phrases = self._relevant_hits(holding)
        passages = list(hits)[: self._most_passages]
        remarks = _remarks(holding)
        remarks += [f"What was searched does not have the phrase {quote(phrase)}." for phrase in absent_phrases]
        if hits and all(is_doubtful(hit.match.similarity, hit.coverage) for hit in hits.values()):
            remarks.append("The match is weak, so this may not be about the question.")
        compared = ComparedSource(
            id=work.id,
            key=work.key,
            label=work.label,
            title=work.title,
            held=holding.held,
            finding="found",
            passages=passages,
            remarks=remarks,
        )
        if passages:
            return compared
        is_held = holding.held == "full_text" and not all(_is_mostly_blank(item) for item in holding.items)
        return replace(compared, finding="silent" if is_held else "not_held")

    def _relevant_hits(self, holding: Holding) -> tuple[dict[SourceWords, Hit], list[str]]:
        """Find the passages that bear on the question, best first with their hits, and the quoted phrases it lacks.

        A source may answer in other words than the quoted ones, unless those are all of the question.
        """
        if not holding.items:
            return {}, []
        items = {item.id: item for item in holding.items}
        request = replace(self._request, where=Filter(ids=tuple(items), include_hidden=True))
        apparatus = {item.id: Apparatus(item) for item in holding.items}
        passed_over = sum(each.length for each in apparatus.values()) // _SHORT_PASSAGE
        limit = min(_PASSAGES_CONSIDERED + self._most_passages + passed_over, self._context.settings.max_results)
        search = retrieve(self._context, request, limit, per_item=False)
        absent_phrases = search.phrases.absent
        query = request.prepared.query
        if search.phrases.rules_out_hits and terms.words(query.outside_quotes):
            unquoted = replace(request.prepared, query=replace(query, quoted=()))
            search = retrieve(self._context, replace(request, prepared=unquoted), limit, per_item=False)
        self.warnings += [warning for warning in search.gaps if warning not in self.warnings]

        hits: dict[SourceWords, Hit] = {}
        for hit in search.hits:
            words = _own_words(hit, items[hit.item.id], self._display)
            words = replace(words, text=apparatus[hit.item.id].removed_from(words.text, hit.passage.location, query))
            if hit.relevant and words.text:
                hits.setdefault(words, hit)
        return hits, absent_phrases


def _own_words(hit: Hit, item: Item, display: WorkDisplay) -> SourceWords:
    """Return what the source itself says in a hit, without its reader's notes and comments, which may be nothing."""
    location = hit.passage.location
    page = location.page
    printed_page = location.page_label
    text = formats.own_text(formats.unmarked(hit.passage.text))
    if location.field != "content":
        text = ""
    elif item.content_type == formats.REFERENCE:
        text = _abstract_in(item, text)
    elif item.content_type == formats.HIGHLIGHT:
        marking = display.marking_of(item, Marking.of(item))
        text = marking.text
        page = marking.page or None
        printed_page = marking.printed_page
    return SourceWords(id=item.id, text=text, page=page, printed_page=printed_page or None)


def _abstract_in(record: Item, passage: str) -> str:
    """Keep those paragraphs of a record's passage that are of its abstract, and not its title, authors or keywords."""
    abstract = letters(without_markup(str((lookup.record_of(record) or {}).get("abstract", ""))))
    return "\n\n".join(paragraph for paragraph in passage.split("\n\n") if letters(paragraph) in abstract)


def _is_mostly_blank(item: Item) -> bool:
    """Say whether most of a PDF's pages have no text, as in a scan with a publisher's cover."""
    if item.content_type != formats.PDF:
        return False
    return 2 * len(formats.blank_pages(item.content)) > len(formats.divisions(item.content))


def _remarks(holding: Holding) -> list[str]:
    """Say what of a source could not be searched."""
    if holding.held != "full_text":
        return [_WHAT_IS_HELD[holding.held]]
    pdfs = [item for item in holding.items if item.content_type == formats.PDF]
    unread = min((len(formats.blank_pages(pdf.content)) for pdf in pdfs), default=0)
    if unread:
        return [f"{counted(unread, 'page')} without text could not be searched."]
    return []
