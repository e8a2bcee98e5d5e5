"""What a search asks for, made from a text or from an item. `retrieval.retrieve` carries it out."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lorewell.core.errors import ProviderError
from lorewell.core.types import Filter, Header, fold
from lorewell.index import embedding, terms
from lorewell.providers.embedders.base import Embedder, Floats
from lorewell.providers.embedders.choice import former_embedder
from lorewell.registry import Context
from lorewell.search import comprehension
from lorewell.search.candidates import PreparedQuery
from lorewell.search.joined_words import with_joined_words
from lorewell.search.query import Query
from lorewell.store import Store
from lorewell.store.index.spaces import Space
from lorewell.text.embedded_data import without_data
from lorewell.works import highlights, lookup
from lorewell.works.citing import may_be_of_work
from lorewell.works.tag_keys import LISTED_IN

_SAMPLED_PASSAGES = 64
_SAMPLED_CHARACTERS = 20_000
_WORD = re.compile(r"\w+")
_WORD_AND_ENDING = re.compile(r"(\w+)(?:['’]s\b)?")
_CHANGING = (
    "The embedder has changed. Some passages are not embedded yet, so meaning was searched with the former one. "
    "Run `lorewell worker --once` to finish."
)


@dataclass(frozen=True, kw_only=True)
class SearchRequest:
    """What to look for, and among which items."""

    where: Filter
    prepared: PreparedQuery
    text: str = ""
    """The query as it was typed, if it was."""
    warnings: tuple[str, ...] = ()
    """Why the search will be incomplete, as when the embedder is down."""
    is_understood: bool = True
    """False if it goes by keyword because the embedder does not know the query's language."""
    embedder: Embedder | None = None
    """The one that made the query's vector, if it was typed."""
    embeds_on_demand: bool = False
    """Whether that runs in this process, and some passages are still without its vectors."""


def keyword_request(where: Filter, query: Query) -> SearchRequest:
    """Make a request that searches by keyword alone, and so calls no model."""
    return SearchRequest(where=where, prepared=PreparedQuery(query))


def text_request(context: Context, where: Filter, text: str) -> SearchRequest:
    """Make a request for a typed query, by keyword and, if there is an embedder, by meaning."""
    context.settings.enforce("max_query_chars", len(text), "The query")
    store = context.store
    with store.snapshot():
        total = store.passages.total()
        spaces = store.vectors.spaces()
        speakers = store.turns.speakers(_WORD.findall(fold(text)))
        languages = store.languages.names()
        query = with_joined_words(store, where, Query.parse(text, languages))

    prepared = PreparedQuery(query, speakers=speakers)
    topic = _without_speakers(text, speakers)
    if speakers and terms.content_terms(topic):
        prepared = replace(prepared, topic=PreparedQuery(Query.parse(topic, languages)))
    request = SearchRequest(where=where, prepared=prepared, text=text)
    if context.embedder is None or not total:
        return request
    try:
        return _with_meaning(context, context.embedder, request, spaces, total)
    except ProviderError as error:
        return replace(request, warnings=(f"Searched by keyword only. {error}",))


def _with_meaning(
    context: Context, embedder: Embedder, request: SearchRequest, spaces: Sequence[Space], total: int
) -> SearchRequest:
    """Add the query's vector to a request, for a store of `total` passages."""
    query = request.prepared.query
    former = _former_embedder(context, embedder, spaces)
    if former and comprehension.understands(former, query):
        prepared = _embedded(request.prepared, former, spaces)
        return replace(request, prepared=prepared, warnings=(_CHANGING,), embedder=former, embeds_on_demand=True)
    if not comprehension.understands(embedder, query):
        return replace(request, is_understood=False)

    prepared = _embedded(request.prepared, embedder, spaces)
    warnings = _unembedded_warnings(context, prepared.space, spaces, total)
    # A server may charge for vectors, and these would not be kept.
    on_demand = bool(warnings) and embedder.token_limit() is not None
    if on_demand and prepared.space is None:
        prepared = _in_space(prepared, embedding.empty_space(embedder))
    return replace(request, prepared=prepared, warnings=warnings, embedder=embedder, embeds_on_demand=on_demand)


def _former_embedder(context: Context, embedder: Embedder, spaces: Sequence[Space]) -> Embedder | None:
    """Return the embedder that the store had before, while it has more vectors than this one and can be run."""
    fullest = max(spaces, key=lambda space: space.size, default=None)
    present = _space_of(spaces[::-1], embedder.name)
    if fullest is None or fullest.model == embedder.name or fullest.size <= (present.size if present else 0):
        return None
    return former_embedder(context.settings, fullest.model)


def _embedded(prepared: PreparedQuery, embedder: Embedder, spaces: Sequence[Space]) -> PreparedQuery:
    """Give a query and its topic their vectors, and the space in which they can be compared, if the store has it."""
    prepared = replace(prepared, vector=embedder.query(prepared.query.text))
    if prepared.topic:
        prepared = replace(prepared, topic=replace(prepared.topic, vector=embedder.query(prepared.topic.query.text)))
    return _in_space(prepared, _space_of(spaces, embedder.name, embedder.dimensions()))


def _in_space(prepared: PreparedQuery, space: Space | None) -> PreparedQuery:
    topic = replace(prepared.topic, space=space) if prepared.topic else None
    return replace(prepared, space=space, topic=topic)


def item_request(context: Context, where: Filter, id: str) -> SearchRequest:
    """Make a request for what resembles an item, from its own vectors and commonest words. No model is called."""
    store = context.store
    item = store.items.require(id)
    others = replace(where, exclude=(*where.exclude, id, *_of_same_work(store, item)))
    query = Query.like(f"{item.title}\n{without_data(item.content)[:_SAMPLED_CHARACTERS]}")
    if context.embedder is None:
        return keyword_request(others, query)

    with store.snapshot():
        total = store.passages.total()
        spaces = store.vectors.spaces()
    prepared = PreparedQuery(query)
    space = _space_of(spaces[::-1], context.embedder.name)
    if space:
        centre = centre_of_item(store, space, id)
        if centre is not None:
            prepared = PreparedQuery(query, space=space, vector=centre)
    return SearchRequest(where=others, prepared=prepared, warnings=_unembedded_warnings(context, space, spaces, total))


def _of_same_work(store: Store, item: Header) -> list[str]:
    """List the versions, exports and highlights of an item's work. A highlight may be like others in its source."""
    if not may_be_of_work(item):
        return []
    source_id = highlights.source_id(item)
    source = store.items.headers([source_id or item.id]).get(source_id or item.id, item)
    work_id = lookup.work_id(source)
    work = store.items.headers([work_id]).get(work_id, source)
    ids = [work.id, *(version.id for version in lookup.versions_of(store, work))]
    if source_id:
        return ids
    return [*ids, *work.values(LISTED_IN), *(highlight.id for highlight in highlights.made_in(store, ids))]


def _without_speakers(text: str, speakers: Collection[str]) -> str:
    """Remove the speakers' names from a query, with any possessive ending."""

    def unless_speaker(word: re.Match[str]) -> str:
        return "" if fold(word[1]) in speakers else word[0]

    rest = _WORD_AND_ENDING.sub(unless_speaker, text)
    return " ".join(rest.split())


def _space_of(spaces: Sequence[Space], model: str, dimensions: int | None = None) -> Space | None:
    """Find the first space that holds a model's vectors, of a given length if one is named."""
    for space in spaces:
        if space.model == model and dimensions in (None, space.dimensions):
            return space
    return None


def centre_of_item(store: Store, space: Space, id: str) -> Floats | None:
    """Average the vectors of an item's passages into one of unit length. None if it has no vectors yet."""
    passage_keys = store.passages.keys(Filter(ids=(id,), include_hidden=True), _SAMPLED_PASSAGES)
    _, matrix = store.vectors.load(space, passage_keys)
    if len(matrix) == 0:
        return None
    mean = matrix.mean(axis=0)
    centre: Floats = mean / max(np.linalg.norm(mean), 1e-12)
    return centre


def _unembedded_warnings(context: Context, space: Space | None, spaces: Sequence[Space], total: int) -> tuple[str, ...]:
    """Warn if some of the store's `total` passages have no vector in the space that is searched."""
    embedded = space.size if space else 0
    if embedded >= total:
        return ()
    # A caller who is limited to some projects may not learn the size of the others.
    amount = f"{total - embedded:,} of the" if context.caller.projects is None else "Some of the"
    warning = (
        f"{amount} passages are not embedded yet, and are searched by keyword only. "
        "Run `lorewell worker --once` to finish."
    )
    if any(other != space and other.size > embedded for other in spaces):
        warning = f"The embedder has changed. {warning}"
    return (warning,)
