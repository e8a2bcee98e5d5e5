"""Finding what bears on a prompt. Nobody has asked for it, so a doubtful entry is better left unsaid.

An entry's strength is its similarity to the prompt, with more for each telling word that they share, and more for a
prompt that says enough to go by. The figures were fitted on three of the five sets of `benchmarks/prompt_recall.py`.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from lorewell.core.clients import Client
from lorewell.core.types import SESSION_PREFIX, Filter, Item, PathPattern
from lorewell.index.terms import content_terms
from lorewell.recall import gists
from lorewell.recall.reminders import client_guidance
from lorewell.recall.reminders.items import is_passing_slip, of_items
from lorewell.recall.reminders.texts import Reminder
from lorewell.recall.reminders.told_keys import section_key
from lorewell.registry import Context
from lorewell.search import excerpts
from lorewell.search.filters import build_filter
from lorewell.search.request import SearchRequest, centre_of_item, text_request
from lorewell.search.retrieval import Hit, retrieve
from lorewell.search.role_factors import asks_about_history
from lorewell.text.routine_words import ROUTINE_WORDS

_LONGEST_PROMPT = 2_000  # characters
_FOLDERS_OF_PATH = re.compile(r"(?<![\w./-])[\w./-]*/(?=[\w-]+\.\w)")
_CANDIDATES = 30
_FEW_CANDIDATES = 10
_DECISIONS_JUDGED_WHOLE = 8
_MOST_ENTRIES = 3
_MOST_OF_WORDY_SORT = 2
_ANY_FILE = PathPattern(regex=".")

_PER_SHARED_WORD = 0.15
_MOST_SHARED_WORDS = 3
_HOLDERS_OF_COMMON_WORD = 4
_LESS_PER_COMMON_WORD = 0.06
"""A word such as "note", in a project about notes, makes a prompt seem similar to many entries."""
_PER_LOG_OF_WORDS = 0.2
_MOST_COUNTED_WORDS = 8
_USUAL_PROMPT_WORDS = 16
_USUAL_ENTRY_CHARACTERS = 400
_SIMILARITY_WITHOUT_VECTOR = 0.5
_STRONG_ENOUGH = 1.145
_USUAL_ENTRIES = 50
_FEWEST_ENTRIES = 5
_LESS_PER_LOG_OF_FEWER = 0.07
_STRONG_ENOUGH_BY_KIND = {"conversation": 1.4, "docs": 1.4, "commits": 1.3}
"""Sessions, docs and guidance speak of many things, and commits are many. These were set by trying, and not fitted."""
_STRONG_ENOUGH_IF_CAPTURED_FIX = 1.4
"""Its diffs share words with any prompt about the same code."""
_LONGEST_EXCERPT = 400


@dataclass(frozen=True, kw_only=True)
class _Candidate:
    """An entry that a search has found for a prompt."""

    item: Item
    hit: Hit
    text: str
    """What of it is compared with the prompt."""
    similarity: float | None


def telling_terms(prompt: str) -> set[str]:
    """Return the terms of a prompt that say what it is about. One such as "run the tests and commit" has none."""
    return set(content_terms(prompt)) - set(content_terms(ROUTINE_WORDS))


def bearing_on(context: Context, prompt: str, client: Client, told: set[str]) -> list[Reminder]:
    """List the few entries that plainly bear on a prompt and have not been told, strongest first."""
    prompt = _FOLDERS_OF_PATH.sub("", prompt[:_LONGEST_PROMPT])  # every entry about the same package has those
    terms = telling_terms(prompt)
    if not terms:
        return []
    query = prompt[: context.settings.max_query_chars]
    request = text_request(context, build_filter(context), query)
    least_for_entry = _least_for_entry(context)
    strong = []
    for hits in _searches(context, request, client):
        strong += _strong_among(_candidates(context, request, hits), terms, least_for_entry)

    found: list[Reminder] = []
    for candidate in sorted(strong, key=lambda candidate: candidate.item.is_captured):
        if len(found) < _MOST_ENTRIES:
            found += [reminder for reminder in _reminders_of(context, candidate) if reminder.key not in told]
    return found


def _searches(context: Context, request: SearchRequest, client: Client) -> Iterator[list[Hit]]:
    """Yield the hits among each sort of entry, the most trusted first.

    The repository's code and ordinary docs are left to the agent, which can read them. So are the notes that have no
    project, which may be someone's own.
    """
    in_project = build_filter(context, project=context.caller.project)
    yield _search(context, request, _entries(context), _CANDIDATES)

    guidance_ids = [each.id for each in client_guidance.unread_by(context, client)]
    if guidance_ids:
        yield _search(context, request, Filter(ids=tuple(guidance_ids)))
    written_docs = replace(in_project, kinds=("docs",), excluded_paths=(_ANY_FILE,))
    for where in (written_docs, replace(in_project, prefix=SESSION_PREFIX)):
        if context.store.items.list(where, "updated", 1):  # which is much quicker than a search that finds nothing
            yield _search(context, request, where, _MOST_OF_WORDY_SORT)
    if asks_about_history(request.text):
        yield _search(context, request, build_filter(context, kinds=["commits"]))


def _entries(context: Context) -> Filter:
    """Make the filter for what the team has recorded in order to remember it."""
    return build_filter(context, project=context.caller.project, kinds=["decisions", "errors", "standards", "note"])


def _least_for_entry(context: Context) -> float:
    """Return how strong an entry must be. Among few, one is less likely to be strong by chance, so less will do."""
    count = len(context.store.items.list(_entries(context), "updated", _USUAL_ENTRIES))
    return _STRONG_ENOUGH - _LESS_PER_LOG_OF_FEWER * math.log(_USUAL_ENTRIES / max(count, _FEWEST_ENTRIES))


def _search(context: Context, request: SearchRequest, where: Filter, limit: int = _FEW_CANDIDATES) -> list[Hit]:
    limit = min(limit, context.settings.max_results)
    return retrieve(context, replace(request, where=where), limit, per_item=True, to_judge=True).hits


def _strong_among(candidates: list[_Candidate], terms: set[str], least_for_entry: float) -> list[_Candidate]:
    """Keep the candidates that are strong enough for their kind, strongest first."""
    strengths = _strengths(candidates, terms)
    strong = [each for each in candidates if strengths[each.item.id] >= _least_strength(each, least_for_entry)]
    return sorted(strong, key=lambda candidate: -strengths[candidate.item.id])


def _least_strength(candidate: _Candidate, least_for_entry: float) -> float:
    item = candidate.item
    if item.is_captured and item.kind == "errors":
        return _STRONG_ENOUGH_IF_CAPTURED_FIX
    if item.kind in _STRONG_ENOUGH_BY_KIND:
        return _STRONG_ENOUGH_BY_KIND[item.kind]
    if candidate.similarity is None:  # or one shared word would do
        return _STRONG_ENOUGH
    return least_for_entry


def _reminders_of(context: Context, candidate: _Candidate) -> list[Reminder]:
    """List the reminder of a candidate, or of what supersedes it. Of a long text, it quotes what matched."""
    item = candidate.item
    current = gists.current_items(context.store, Filter(), [item.id])
    found = of_items(context, current)
    passage = candidate.hit.passage
    is_quoted = item.kind not in ("decisions", "errors", "commits") and len(item.content) > _LONGEST_EXCERPT
    if not is_quoted or [each.id for each in current] != [item.id]:
        return found
    excerpt = excerpts.excerpt(passage.text, candidate.hit.terms, _LONGEST_EXCERPT)
    key = section_key(item.id, passage.location.start_line) if item.kind in ("standards", "docs") else item.id
    return [replace(found[0], key=key, text=" ".join(excerpt.split()))]


def _candidates(context: Context, request: SearchRequest, hits: list[Hit]) -> list[_Candidate]:
    """Make candidates of some hits. The best decisions are judged whole, as what and why are passages apart."""
    items = {item.id: item for item in context.store.items.in_order([hit.item.id for hit in hits], Filter())}
    candidates = []
    for place, hit in enumerate(hits):
        item = items.get(hit.item.id)
        if item is None or is_passing_slip(item):
            continue
        text = hit.passage.text
        similarity = hit.match.similarity
        if item.kind == "decisions" and place < _DECISIONS_JUDGED_WHOLE:
            text = gists.gist(item)
            similarity = _similarity_of_whole(context, request, item) or similarity
        candidates.append(_Candidate(item=item, hit=hit, text=f"{item.title}\n{text}", similarity=similarity))
    return candidates


def _similarity_of_whole(context: Context, request: SearchRequest, item: Item) -> float | None:
    """Measure how near a prompt is to all of an item's passages together. None if either has no vector."""
    space = request.prepared.space
    if space is None or request.prepared.vector is None:
        return None
    centre = centre_of_item(context.store, space, item.id)
    return None if centre is None else space.calibrated(float(centre @ request.prepared.vector))


def _strengths(candidates: list[_Candidate], terms: set[str]) -> dict[str, float]:
    """Rate each candidate, by its id. A word counts for less if many have it, and if either text is long."""
    shared = {each.item.id: excerpts.matched(each.text, tuple(terms)) for each in candidates}
    holders = Counter(term for terms_of_one in shared.values() for term in terms_of_one)
    for_prompt = _PER_LOG_OF_WORDS * math.log(1 + min(len(terms), _MOST_COUNTED_WORDS))

    strengths = {}
    for candidate in candidates:
        words = sum(1 / math.sqrt(holders[term]) for term in shared[candidate.item.id])
        chance = max(len(terms) / _USUAL_PROMPT_WORDS, 1) * max(len(candidate.text) / _USUAL_ENTRY_CHARACTERS, 1)
        words = min(words / math.sqrt(chance), _MOST_SHARED_WORDS)
        similarity = _SIMILARITY_WITHOUT_VECTOR if candidate.similarity is None else candidate.similarity
        strength = similarity + _PER_SHARED_WORD * words + for_prompt
        common_words = [term for term in shared[candidate.item.id] if holders[term] >= _HOLDERS_OF_COMMON_WORD]
        strengths[candidate.item.id] = strength - _LESS_PER_COMMON_WORD * len(common_words)
    return strengths
