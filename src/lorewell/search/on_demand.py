"""Embedding a query's likeliest passages on the spot, so that search is good before the queue has reached them.

The vectors are kept in memory only: a search never waits for the writer that is filling the store.
"""

import threading
import time
from collections import Counter, OrderedDict
from dataclasses import replace
from weakref import WeakKeyDictionary

from lorewell.core.errors import ProviderError
from lorewell.providers.embedders.base import Embedder, Floats
from lorewell.search.request import SearchRequest
from lorewell.search.scoring import Match, rank
from lorewell.store import Store

_ITEMS_CONSIDERED = 12
_PASSAGES_PER_ITEM = 4
_PASSAGES_AT_ONCE = 6
_MOST_SECONDS = 1.0
_MOST_REMEMBERED = 4_000

_remembering = threading.Lock()
_remembered: WeakKeyDictionary[Embedder, OrderedDict[str, Floats]] = WeakKeyDictionary()
"""For each embedder, the vectors that it has made here, by their texts, oldest first."""


def with_best_embedded(store: Store, request: SearchRequest) -> SearchRequest:
    """Rank once, embed those of the best passages that lack a vector, and add their vectors to the request."""
    embedder = request.embedder
    if embedder is None or not request.embeds_on_demand:
        return request
    with store.snapshot():
        matches = rank(store, request.prepared, request.where, {}, _ITEMS_CONSIDERED, per_item=True)
        keys = _worth_embedding(matches)
        texts = store.passages.embedded_texts(keys)

    try:
        by_text = _embed_in_time(embedder, [texts[key] for key in keys])
    except ProviderError:  # the reply says already that they are searched by keyword only
        return request
    vectors = {key: by_text[text] for key, text in texts.items() if text in by_text}
    prepared = replace(request.prepared, passage_vectors=vectors)
    if prepared.topic:
        prepared = replace(prepared, topic=replace(prepared.topic, passage_vectors=vectors))
    return replace(request, prepared=prepared)


def _worth_embedding(matches: list[Match]) -> list[int]:
    """List the keys of the best few passages of the best items, if they have no vector: first the best of each."""
    seen: Counter[int] = Counter()
    places = {}
    for match in matches:
        item_key = match.owner.key
        if item_key not in seen and len(seen) >= _ITEMS_CONSIDERED:
            continue
        seen[item_key] += 1
        if match.similarity is None and seen[item_key] <= _PASSAGES_PER_ITEM:
            places[match.passage_key] = seen[item_key]
    return sorted(places, key=places.__getitem__)


def _embed_in_time(embedder: Embedder, texts: list[str]) -> dict[str, Floats]:
    """Return the vectors of as many of some texts as can be had in a second, in order."""
    with _remembering:
        remembered = _remembered.setdefault(embedder, OrderedDict())
        vectors = {text: remembered[text] for text in texts if text in remembered}
    missing = [text for text in dict.fromkeys(texts) if text not in vectors]

    deadline = time.monotonic() + _MOST_SECONDS
    for start in range(0, len(missing), _PASSAGES_AT_ONCE):
        batch = missing[start : start + _PASSAGES_AT_ONCE]
        vectors.update(zip(batch, embedder.passages(batch), strict=True))
        if time.monotonic() > deadline:
            break

    with _remembering:
        remembered.update(vectors)
        while len(remembered) > _MOST_REMEMBERED:
            remembered.popitem(last=False)
    return vectors
