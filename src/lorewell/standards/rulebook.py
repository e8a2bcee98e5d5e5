"""The standards in force: the starter set, the team's documents and decisions, and the owner's `.standard/ID`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from weakref import WeakKeyDictionary

import numpy as np

from lorewell.core import builtin
from lorewell.core.errors import ProviderError, quote
from lorewell.core.types import CHECK, MARKDOWN, STANDARDS, Item, Location, fold
from lorewell.knowledge.decisions import Decision
from lorewell.providers.embedders.base import Embedder, Floats
from lorewell.registry import Context
from lorewell.search import excerpts
from lorewell.search.filters import build_filter
from lorewell.search.listing import PassageHit
from lorewell.search.request import SearchRequest
from lorewell.search.scoring import is_relevant, score_of
from lorewell.standards.rules import TEXT, Standard, filled, parse
from lorewell.text import shortening

_vectors: WeakKeyDictionary[Embedder, dict[str, Floats]] = WeakKeyDictionary()


def in_force(context: Context, project: str | None = None) -> list[Standard]:
    """Of two rules with one id, a team's beats the starter set's, a project's beats that, and the owner's beats all."""
    store = context.store
    where = build_filter(context, project=project, kinds=["standards"])
    documents = [item for item in store.items.many(where) if item.flag("active") is not False]
    single = store.items.system(STANDARDS).values()
    ordered = [
        *(item for item in single if not item.key),
        *sorted(documents, key=lambda item: (bool(item.project), item.key)),
        *(item for item in single if item.key),
        *_enforced(context, project),
    ]
    rules = {rule.id: rule for item in ordered for rule in rules_in(item)}
    off = {item.id.removeprefix(STANDARDS) for item in single if item.flag("active") is False}
    return [rule for id, rule in sorted(rules.items()) if id not in off]


def rules_in(item: Item) -> tuple[Standard, ...]:
    if item.kind == "decisions":
        return (_rule_of(Decision.of(item)),)
    if item.id.startswith(STANDARDS):
        return parse(item.content, item.id, item.id.removeprefix(STANDARDS), single=True)
    return parse(item.content, item.id, PurePosixPath(item.path).stem if item.path else item.title or item.id)


def faults(context: Context, item: Item) -> Iterator[str]:
    from lorewell.standards import syntax

    for rule in rules_in(item):
        which = (
            "The decision cannot be enforced." if item.kind == "decisions" else f"The rule {rule.id}, line {rule.line}:"
        )
        yield from (f"{which} {fault}" for fault in syntax.faults(rule, context.settings))


def overrides(item: Item) -> Iterator[str]:
    """Two authors may well choose one id for different rules."""
    for rule in () if item.hidden else rules_in(item):
        if starter := builtin.items().get(STANDARDS + rule.id):
            yield f"Its rule {rule.id} replaces the starter rule {quote(starter.summary)}. To keep both, change its id."


def as_item(context: Context, id: str) -> Item | None:
    """A rule from one of the team's documents, as it reads at `.standard/ID`."""
    for rule in in_force(context):
        if STANDARDS + rule.id == id:
            item = Item(id=id, kind="standards", title=rule.title, content=rule.text, link=rule.source)
            return replace(item, summary=shortening.opening(rule.gist))
    return None


def ranked(context: Context, request: SearchRequest, rules: Sequence[Standard]) -> list[tuple[float, Standard]]:
    """The rules that bear on a search, best first. There are few, and the starter set is in no index."""
    wanted, scored = request.probe.query.terms, []
    for rule, similarity in zip(rules, _similarities(context, request, rules), strict=True):
        about = " ".join([rule.gist, rule.domain, *rule.action_types, rule.message])
        coverage = len(excerpts.matched(about, wanted)) / (len(wanted) or 1)
        if is_relevant(similarity, coverage):
            scored.append((score_of("standards", similarity, coverage), rule))
    return sorted(scored, key=lambda pair: -pair[0])


def _enforced(context: Context, project: str | None) -> list[Item]:
    """The decisions that have a check, and still stand. One project cannot end a shared one for the others."""
    store, where = context.store, build_filter(context, project=project, kinds=["decisions"])
    found = [
        item for item in store.items.containing(CHECK, where) if item.flag("active") is not False and not item.mirror
    ]
    successors = store.edges.successors([item.key for item in found])
    projects = {
        key: fold(item.project) for key, item in store.items.by_key([key for key, _ in successors.values()]).items()
    }
    return [
        item
        for item in found
        if item.key not in successors
        or projects[successors[item.key][0]] not in ("", fold(item.project), fold(where.project or ""))
    ]


def _rule_of(decision: Decision) -> Standard:
    title, why = (shortening.opening(text, 400).rstrip(".") for text in (decision.decision, decision.rationale))
    rule = filled(
        Standard(id=decision.id, title=title, source=decision.id, text=decision.check, severity="error"), decision.check
    )
    cited = f"This goes against the decision on {decision.topic or decision.id}: {title}" + f". Why: {why}" * bool(why)
    languages = tuple(dict.fromkeys(check.language for check in rule.checks if check.language))
    lacks = "It has no check. Put an ast-grep rule, such as `pattern: import requests`, in a ```check python fence."
    return replace(
        rule,
        rationale=decision.rationale,
        message=". ".join(filter(None, (rule.message.rstrip("."), cited))),
        suggestion=rule.suggestion or "Follow the decision, or record one that supersedes it.",
        languages=rule.languages or (() if TEXT in languages else languages),
        problems=rule.problems if rule.checks else (*rule.problems, lacks),
    )


def _similarities(context: Context, request: SearchRequest, rules: Sequence[Standard]) -> list[float | None]:
    embedder, space, vector = context.embedder, request.probe.space, request.probe.vector
    if not (embedder and space and vector is not None and rules):
        return [None] * len(rules)
    known = _vectors.setdefault(embedder, {})
    try:
        if new := [rule.gist for rule in rules if len(known.get(rule.gist, ())) != len(vector)]:
            known.update(zip(new, embedder.passages(new), strict=True))
    except ProviderError:
        return [None] * len(rules)
    return [space.calibrated(float(np.dot(known[rule.gist], vector))) for rule in rules]


def rule_hits(
    context: Context, request: SearchRequest, project: str | None, domain: str | None = None, *, stored: bool
) -> list[PassageHit]:
    """The rules that bear on a search. Unless `stored`, not those from documents, which the search itself finds."""

    rules = [rule for rule in in_force(context, project) if domain in (None, rule.domain)]
    hits = []
    for score, rule in ranked(
        context, request, [rule for rule in rules if stored or rule.source.startswith(STANDARDS)]
    ):
        id, place = STANDARDS + rule.id, Location(1, rule.text.count("\n") + 1)
        hits.append(
            PassageHit(id, rule.gist, id, place, round(score, 6), "standards", rule.title, MARKDOWN, None, None, [])
        )
    return hits
