"""What the store holds that bears on code under review: decisions, known errors, and other code that uses it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath

from lorewell.core.errors import some_of
from lorewell.core.types import Filter, Header, Kind
from lorewell.index import symbols
from lorewell.index.bm25 import KeywordScorer, as_keys
from lorewell.index.terms import content_terms
from lorewell.knowledge.decisions import Decision, with_successors
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context
from lorewell.search.filters import build_filter

MOST_DEFINITIONS = 50
"""How many of the definitions in deleted code have their uses looked for."""

_MOST_RELATED = 3
_MOST_READ = 50_000  # characters
_PATH_REPEATS = 10  # the query takes a text's commonest words, and those of the path must be among them
_MOST_QUERY_TERMS = 120
_HITS_CONSIDERED = 20
_MOST_PASSAGES_WEIGHED = 100_000
_HITS_PER_DEFINITION = 10


@dataclass(frozen=True, kw_only=True)
class RemainingUse:
    """A definition that is being deleted, but that other code still names."""

    line: int
    """Where it is defined in the deleted code."""
    message: str


def standing_decisions(context: Context, code: str, *, path: str, project: str | None) -> list[Decision]:
    """List the decisions that bear on some code. One that is superseded gives way to its successor."""
    ids = _related_ids(context, "decisions", code, path, project)
    return [decision for decision in with_successors(context.store, ids) if decision.stands]


def known_errors(context: Context, code: str, *, path: str, project: str | None) -> list[Solution]:
    """List the recorded errors that bear on some code, in brief."""
    ids = _related_ids(context, "errors", code, path, project)
    if not ids:
        return []
    items = context.store.items.many(Filter(ids=tuple(ids)))
    return [solution.in_brief() for solution in Solution.all_of(context.store, items)]


def remaining_uses(
    context: Context, code: str, *, path: str, language: str | None, project: str | None
) -> list[RemainingUse]:
    """For each outermost definition in a file's code, look for other indexed code that still names it."""
    where = build_filter(context, project=project, kinds=["code"])
    uses = []
    for symbol in symbols.outline(code, language or "")[:MOST_DEFINITIONS]:
        places = _files_using(context, where, symbol.name, path)
        if places:
            message = f"{symbol.name} is still named in {some_of(places)}, as last indexed"
            uses.append(RemainingUse(line=symbol.line + 1, message=message))
    return uses


def _related_ids(context: Context, kind: Kind, code: str, path: str, project: str | None) -> list[str]:
    """Find the few items of a kind that name the file, or at least half of whose title is words of the code."""
    store = context.store
    where = build_filter(context, project=project, kinds=[kind])
    query_terms, code_terms = _terms_of(code[:_MOST_READ], path)
    with store.snapshot():
        # A full search would also weigh and load much that is of no use here, for each file of a change.
        among = store.passages.keys(where, _MOST_PASSAGES_WEIGHED)
        if not among:
            return []
        keys = KeywordScorer(store, query_terms).best(query_terms, _HITS_CONSIDERED, as_keys(sorted(among)))
        owners = store.passages.owners(keys, where)
        passages = store.passages.load(keys)
        items = store.items.by_key({owner.key for owner in owners.values()})
    related = {}
    for key in keys:
        item = items[owners[key].key]
        if _names_file(passages[key].text, path) or _is_mostly_among(item.title, code_terms):
            related[item.id] = item
    return sorted(related, key=lambda id: related[id].is_captured)[:_MOST_RELATED]


@lru_cache(maxsize=32)
def _terms_of(code: str, path: str) -> tuple[list[str], set[str]]:
    """Return the terms to search with, which are a file's commonest and those of its path, and all of its terms."""
    counts = Counter(content_terms(code))
    counts.update(content_terms(path) * _PATH_REPEATS)
    return [term for term, _ in counts.most_common(_MOST_QUERY_TERMS)], set(counts)


def _names_file(text: str, path: str) -> bool:
    name = PurePosixPath(path).name
    if not name:
        return False
    return re.search(rf"(?<![\w.-]){re.escape(name)}\b", text) is not None


def _is_mostly_among(title: str, terms: set[str]) -> bool:
    title_terms = set(content_terms(title))
    if not title_terms:
        return False
    return 2 * len(title_terms & terms) >= len(title_terms)


def _files_using(context: Context, where: Filter, name: str, own_path: str) -> list[str]:
    """List the other files that have a name in them. Returns none if one of them defines that name too."""
    # These are slow to import, and only a deletion needs them.
    from lorewell.search.query import Query
    from lorewell.search.request import keyword_request
    from lorewell.search.retrieval import retrieve

    request = keyword_request(where, Query.parse(f'"{name}"'))
    places = []
    for hit in retrieve(context, request, _HITS_PER_DEFINITION, per_item=False, to_judge=True).hits:
        if _is_file(hit.item, own_path):
            continue
        if name in hit.passage.names:
            return []
        if re.search(rf"\b{re.escape(name)}\b", hit.passage.text):
            places.append(hit.item.path or hit.item.id)
    return list(dict.fromkeys(places))


def _is_file(item: Header, path: str) -> bool:
    """Say whether an item is the file at a path, which may be relative to any folder above it."""
    if not path:
        return False
    return item.path == path or f"/{item.id}".endswith(f"/{path}")
