"""The one search behind `find`, `kb_search` and answers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from lorewell.core.types import Filter, Header, Passage
from lorewell.evidence.out_of_sight import notices_for_hits
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.registry import Context
from lorewell.search import changed_files, coverage, dated_items, on_demand
from lorewell.search.captured_items import with_captured_lower
from lorewell.search.changed_files import Drift, change_to_file
from lorewell.search.copies import VersionsOnce, without_copies, works_among
from lorewell.search.highlighted_passages import without_repeats
from lorewell.search.quoted_phrases import PhraseCheck, check_phrases, holders_of_phrases
from lorewell.search.relevance import bears_on
from lorewell.search.request import SearchRequest
from lorewell.search.scoring import Match, below_successors, rank
from lorewell.store import Store
from lorewell.store.index.passages import Owner
from lorewell.works.citing import CitedWork, may_be_of_work

_FEW_PASSAGES = 200
_MOST_COPIES_NAMED = 5
_CLOSE = 0.55
"""The calibrated similarity from which a hit is worth reading though it has none of the query's words."""

_NOTHING_CLOSE = "No word of the query matches, and nothing is close in meaning."
_NOT_UNDERSTOOD = (
    "Nothing matches well. Only keywords were searched, as the embedder does not know the query's language. "
    "Set embedder to multilingual to search it by meaning."
)


@dataclass(frozen=True, kw_only=True)
class Hit:
    """A passage that a search found, with its item, its score and what has become of its file and its evidence."""

    item: Header
    passage: Passage
    match: Match
    terms: set[str]
    """Those of the query that the passage or its headings have."""
    coverage: float
    """Their share of all."""
    spellings: set[str]
    """The terms of the passage's own words for them."""
    copies: list[str]
    """The ids of the first few items with the same text that it stands for."""
    outdated: Drift | None
    superseded_by: str | None
    stale: list[Evidence]
    relevant: bool
    """Whether it bears on the query at all. Unlike the score, this does not depend on the other hits."""
    work: CitedWork | None = None


@dataclass(frozen=True, kw_only=True)
class SearchResult:
    """The hits of one search, and what the caller should know about its completeness."""

    hits: list[Hit]
    top_passages: list[Match]
    """The best passages, however many of them belong to one item."""
    method: Literal["hybrid", "keyword"]
    gaps: list[str]
    """Why the search may have missed something."""
    notices: list[str]
    """What else there is to say of its hits."""
    phrases: PhraseCheck
    """What became of the phrases that the query has in quotes."""

    @property
    def partial(self) -> bool:
        """Whether the search may have missed something."""
        return bool(self.gaps)

    @property
    def warnings(self) -> list[str]:
        """All that the caller should be told."""
        return self.gaps + self.notices


def retrieve(
    context: Context,
    request: SearchRequest,
    limit: int,
    *,
    per_item: bool,
    offset: int = 0,
    bias: Mapping[str, float] | None = None,
    to_judge: bool = False,
) -> SearchResult:
    """Rank the passages for a request, and load one page of hits.

    With `per_item`, an item appears once, with its best passage. `bias` multiplies the scores of the items it names.
    `to_judge` is for a caller that weighs each hit itself: it gets copies too, and no word that the hits are poor.
    """
    context.settings.enforce_page(limit)
    store = context.store
    query = request.prepared.query
    is_for_reader = query.typed and not to_judge and not request.where.include_parts
    phrases = check_phrases(store, request) if is_for_reader else PhraseCheck(request=request)
    if phrases.rules_out_hits:
        return _without_hits(phrases)
    request = on_demand.with_best_embedded(store, phrases.request)
    with store.snapshot():
        in_versions: dict[int, list[str]] = {}
        same_texts: dict[int, list[str]] = {}
        if request.where.include_parts:
            matches = _rank_parts(context, request, bias or {})
        elif to_judge:
            matches = rank(store, request.prepared, request.where, bias or {}, offset + limit, per_item=per_item)
        else:
            matches, in_versions = _rank_without_repeats(store, request, bias or {}, offset + limit, per_item=per_item)
        matches = with_captured_lower(store, matches)
        successors = store.edges.successors({match.owner.key for match in matches})
        matches = below_successors(matches, {key: successor.key for key, successor in successors.items()})
        if is_for_reader:
            matches, same_texts = without_copies(store, matches, offset + limit, per_item=per_item)
        listed = _best_of_each_item(matches) if per_item else matches
        page = listed[offset : offset + limit]
        items = store.items.by_key({match.owner.key for match in page})
        passages = store.passages.load([match.passage_key for match in page])
        total = store.passages.total()
        stale = stale_evidence(store, items)
        notices = notices_for_hits(store, items.values())
        holders = holders_of_phrases(store, request) if in_versions or same_texts else []

    drifts = {key: change_to_file(context, item.mirror) for key, item in items.items()}
    hits = []
    for match in page:
        item = items[match.owner.key]
        passage = passages[match.passage_key]
        text = f"{item.title}\n{passage.location.heading}\n{passage.text}"
        found = coverage.measure(query, text, is_of_its_period=dated_items.is_of_period(match.owner, query))
        copies = list(dict.fromkeys([*in_versions.get(match.passage_key, []), *same_texts.get(item.key, [])]))
        for ids in holders:
            if item.id in ids:
                copies = [id for id in copies if id in ids]
        hit = Hit(
            item=item,
            passage=passage,
            match=match,
            terms=found.terms,
            coverage=found.share,
            spellings=found.spellings,
            copies=copies[:_MOST_COPIES_NAMED],
            outdated=drifts[item.key],
            superseded_by=successors[item.key].id if item.key in successors else None,
            stale=stale[item.key],
            relevant=bears_on(query, match, text, found),
        )
        hits.append(hit)
    if not to_judge:
        hits = _shown_as_works(store, hits)
    warnings = [*request.warnings, *phrases.warnings, *_stale_index_warnings(context, request, hits, total)]
    if is_for_reader and not offset:
        notices += _poor_match_notices(request, hits)
    return SearchResult(
        hits=hits,
        top_passages=matches[:limit],
        method="hybrid" if request.prepared.space else "keyword",
        gaps=warnings,
        notices=phrases.notices + notices,
        phrases=phrases,
    )


def _shown_as_works(store: Store, hits: list[Hit]) -> list[Hit]:
    """Give each hit in a paper or a highlight its work, that work's title, and its printed page."""
    of_works = [hit.item for hit in hits if may_be_of_work(hit.item)]
    if not of_works:
        return hits

    from lorewell.search.work_hits import PaperPassages  # only a store with papers needs it

    papers = PaperPassages(store, of_works)
    shown = []
    for hit in hits:
        if may_be_of_work(hit.item):
            hit = replace(
                hit,
                item=replace(hit.item, title=papers.display.title_of(hit.item)),
                passage=papers.shown(hit.item, hit.passage, hit.spellings),
                work=papers.display.work_of(hit.item),
            )
        shown.append(hit)
    return shown


def _without_hits(phrases: PhraseCheck) -> SearchResult:
    """Return the result of a search whose quoted phrases are nowhere."""
    return SearchResult(
        hits=[],
        top_passages=[],
        method="hybrid" if phrases.request.prepared.space else "keyword",
        gaps=phrases.warnings,
        notices=phrases.notices,
        phrases=phrases,
    )


def _rank_without_repeats(
    store: Store, request: SearchRequest, bias: Mapping[str, float], count: int, *, per_item: bool
) -> VersionsOnce:
    """Rank enough passages to fill `count` places, none of which repeats a highlight or another version of its work."""

    def ranked(places: int) -> list[Match]:
        matches = rank(store, request.prepared, request.where, bias, places, per_item=per_item)
        if request.prepared.query.typed:
            return without_repeats(store, request.prepared.query, matches, count)
        return matches

    matches = ranked(count)
    if not works_among(store, matches):
        return VersionsOnce(matches=matches, copies={})

    from lorewell.search.versions import fill_places  # only a store with works needs it

    return fill_places(store, matches, ranked, count, per_item=per_item)


def _poor_match_notices(request: SearchRequest, hits: list[Hit]) -> list[str]:
    """Say so if the hits are only the least distant of unrelated texts, or if meaning could not be searched."""
    if any(hit.relevant for hit in hits):
        return []
    if not request.is_understood:
        return [_NOT_UNDERSTOOD]
    has_word = any(hit.terms or hit.match.parts.get("keywords") for hit in hits)
    is_close = any((hit.match.similarity or 0) >= _CLOSE for hit in hits)
    if hits and not has_word and not is_close:
        return [_NOTHING_CLOSE]
    return []


def _best_of_each_item(matches: list[Match]) -> list[Match]:
    """Keep each item's first match."""
    best: dict[int, Match] = {}
    for match in matches:
        best.setdefault(match.owner.key, match)
    return list(best.values())


def _rank_parts(context: Context, request: SearchRequest, bias: Mapping[str, float]) -> list[Match]:
    """Rank the parts of one item.

    Parts have no passages of their own. Each stands for those of its item that overlap its lines.
    """
    store = context.store
    count = context.settings.max_results
    allowed = {part.key for part in store.items.list(request.where, "created", count)}
    parent_id = request.where.prefix.rpartition("@p")[0]
    parent = store.items.headers([parent_id]).get(parent_id)
    if parent is None:
        return []
    parts = [part for part in store.items.parts(parent) if part.key in allowed]
    matches = rank(store, request.prepared, Filter(ids=(parent_id,), include_hidden=True), {}, count, per_item=False)
    passages = store.passages.load([match.passage_key for match in matches])

    found = []
    for match in matches:
        place = passages[match.passage_key].location
        if place.field != "content":
            continue
        for part in parts:
            if place.start_line <= part.metadata["end_line"] and part.metadata["start_line"] <= place.end_line:
                of_part = match._replace(owner=Owner(key=part.key, id=part.id, kind=part.kind))
                found.append(of_part.scaled("bias", bias.get(part.id, 1)))
    return sorted(found, key=lambda match: -match.score)


def _stale_index_warnings(context: Context, request: SearchRequest, hits: list[Hit], total: int) -> list[str]:
    """Warn if files have changed since they were indexed, as the best answer may be in such an edit.

    Files beyond those of the hits are checked only if the search failed, or the store's `total` passages are few.
    """
    changed = len({hit.item.key for hit in hits if hit.outdated})
    failed = not any(hit.coverage for hit in hits)
    if not changed and request.prepared.query.typed and (failed or total <= _FEW_PASSAGES):
        changed = changed_files.count(context, request.where)
    return changed_files.warnings(changed)
