"""Finding the rules and the decisions that bear on a plan in words, for an agent to weigh.

A plan says more than a query does, and only one of its sentences may matter. So each sentence is matched by itself.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lorewell.core.errors import ProviderError
from lorewell.index import embedding
from lorewell.index.terms import content_terms
from lorewell.knowledge.decisions import Decision, with_successors
from lorewell.registry import Context
from lorewell.search import comprehension
from lorewell.search.filters import build_filter
from lorewell.search.request import SearchRequest, text_request
from lorewell.search.retrieval import Hit, retrieve
from lorewell.standards.rules import rule_search
from lorewell.standards.rules.records import PLAN, TEXT, Standard

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|\n\s*(?:\n|[-*+] |\d+[.)] )")
_WORDS_OF_ANY_PLAN = "add allow change check give keep let make need plan remove start stop use user want work"
_MOST_SEARCHES = 8
_LONGEST_SEARCH = 1_000  # characters
_MOST_RULES = 5
_MOST_DECISIONS = 3
_HITS_CONSIDERED = 5
_WEIGHT_OF_WORDS = 0.25  # as a similarity, of a word that only one rule has
_LEAST_STRENGTH = 0.25
_SHARE_OF_BEST = 0.6
_NEAR_ENOUGH = 0.5


@dataclass(frozen=True, kw_only=True)
class Bearings:
    """What bears on a plan, the nearest first."""

    rules: list[Standard]
    decisions: list[Decision]
    notices: list[str]
    """Why the search was incomplete, if it was."""


def bearings_of(context: Context, plan: str, rules: Sequence[Standard], project: str | None) -> Bearings:
    """Find those of some rules, and the standing decisions, that a plan is about, by meaning and by keyword."""
    where = build_filter(context, project=project, kinds=["decisions"])
    longest = min(_LONGEST_SEARCH, context.settings.max_query_chars)
    requests = [_with_meaning(context, text_request(context, where, part[:longest])) for part in _parts(plan)]
    notices = [warning for request in requests for warning in request.warnings]
    return Bearings(
        rules=_nearest_rules(requests, [rule for rule in rules if not rule.is_decision]),
        decisions=_nearest_decisions(context, requests),
        notices=list(dict.fromkeys(notices)),
    )


def _parts(plan: str) -> list[str]:
    """Cut a plan into its sentences, or if there are many, into a few runs of them. Quotes would mean a phrase."""
    sentences = [sentence for sentence in _SENTENCE_END.split(plan.replace('"', " ")) if content_terms(sentence)]
    size = math.ceil(len(sentences) / _MOST_SEARCHES) or 1
    return [" ".join(sentences[start : start + size]) for start in range(0, len(sentences), size)]


def _with_meaning(context: Context, request: SearchRequest) -> SearchRequest:
    """Give a request its vector even if the store has none to compare it with, since the starter rules are in none."""
    embedder = context.embedder
    query = request.prepared.query
    if embedder is None or request.prepared.vector is not None or request.warnings:
        return request
    try:
        if not comprehension.understands(embedder, query):
            return request
        prepared = replace(request.prepared, vector=embedder.query(query.text), space=embedding.empty_space(embedder))
    except ProviderError as error:
        return replace(request, warnings=(f"Searched by keyword only. {error}",))
    return replace(request, prepared=prepared, embedder=embedder)


def _nearest_rules(requests: Sequence[SearchRequest], rules: Sequence[Standard]) -> list[Standard]:
    """Rank rules by the part of the plan that is nearest to each. A word counts for more the fewer rules have it."""
    terms_by_rule = [set(content_terms(_in_words(rule))) for rule in rules]
    rule_counts = Counter(term for terms in terms_by_rule for term in terms)
    strengths: dict[Standard, float] = {}
    for request in requests:
        wanted = _telling_terms(request.text)
        of_this_part = {}
        for rule, terms, similarity in zip(rules, terms_by_rule, rule_search.similarities(request, rules), strict=True):
            rarity = sum(1 / math.sqrt(rule_counts[term]) for term in wanted & terms)
            of_this_part[rule] = (similarity or 0) + _WEIGHT_OF_WORDS * rarity
        least = max(_LEAST_STRENGTH, _SHARE_OF_BEST * max(of_this_part.values(), default=0))
        for rule, strength in of_this_part.items():
            if strength >= max(least, strengths.get(rule, 0)):
                strengths[rule] = strength
    return sorted(strengths, key=lambda rule: -strengths[rule])[:_MOST_RULES]


def _telling_terms(text: str) -> set[str]:
    """Return the terms of a plan that say what it is about."""
    return set(content_terms(text)) - set(content_terms(_WORDS_OF_ANY_PLAN))


def _in_words(rule: Standard) -> str:
    """Return what a rule says in prose, which includes those of its examples that are plans."""
    examples = [example.text for example in rule.bad + rule.good if example.language in (PLAN, TEXT)]
    return "\n".join([rule.gist, rule.message, *examples])


def _nearest_decisions(context: Context, requests: Sequence[SearchRequest]) -> list[Decision]:
    """List the standing decisions that any part of a plan is about. A superseded one gives way to its successor."""
    strengths: dict[str, float] = {}
    for request in requests:
        wanted = _telling_terms(request.text)
        for hit in retrieve(context, request, _HITS_CONSIDERED, per_item=True, to_judge=True).hits:
            strengths[hit.item.id] = max(_strength_of(hit, wanted), strengths.get(hit.item.id, 0))
    near_ids = [id for id, strength in strengths.items() if strength >= _NEAR_ENOUGH]
    decisions = with_successors(context.store, sorted(near_ids, key=lambda id: -strengths[id]))
    return [decision for decision in decisions if decision.stands][:_MOST_DECISIONS]


def _strength_of(hit: Hit, plan_terms: set[str]) -> float:
    """Measure how near a decision is to a plan: by similarity and by shared words. Those of its topic count twice."""
    in_topic = plan_terms & set(content_terms(hit.item.title))
    shared = (hit.terms & plan_terms) | in_topic
    return max(hit.match.similarity or 0, 0) + _WEIGHT_OF_WORDS * (len(shared) + len(in_topic))
