"""Recording a decision, and finding the precedents for one."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lorewell.core.errors import InputError, quote
from lorewell.core.grants import Access
from lorewell.core.types import CAPTURED, Item, State, fold
from lorewell.index.terms import content_terms
from lorewell.knowledge.decisions import Decision, with_successors
from lorewell.registry import Context
from lorewell.search.filters import build_filter
from lorewell.search.request import text_request
from lorewell.search.retrieval import Hit, retrieve
from lorewell.store import Store
from lorewell.write.editing import EditOutcome
from lorewell.write.tagging import retag, without_key
from lorewell.write.writer import Writer, status_of

_PATHS_LINE = re.compile(r"(?im)^(- )?paths?:.*\n*")
_STATUS_AND_NUMBER = re.compile(r"^(?:\[[\w ]+\] )?(?:(?i:adr\W*\d+)|\d+\.)?")  # as an ADR's title starts
_CANDIDATES = 20
_SIMILARITY_OF_SAME_TOPIC = 0.75
"""Stricter than for a search: image storage resembles session storage, but has no precedent in it."""


@dataclass(frozen=True, kw_only=True)
class NewDecision:
    """A decision to record. If it was recorded before, an empty field keeps what it had."""

    project: str
    topic: str
    decision: str
    rationale: str
    alternatives: list[str]
    supersedes: list[str]
    evidence: Sequence[str] | None
    check: str
    paths: list[str] | None
    """Where the check applies. An empty list means everywhere, and None wherever it did before."""


@dataclass(frozen=True, kw_only=True)
class Precedents:
    """What has been decided on a topic. The decisions that still stand come first."""

    has_precedent: bool
    """False if there is nothing but ADRs that were proposed, rejected or given up."""
    decisions: list[Decision]
    partial: bool
    warnings: list[str]


def find_precedents(context: Context, topic: str, limit: int, project: str | None) -> Precedents:
    """Find the decisions on a topic, and those that have replaced them."""
    request = text_request(context, build_filter(context, project=project, kinds=["decisions"]), topic)
    search = retrieve(context, request, max(limit, _CANDIDATES), per_item=True, to_judge=True)
    topic_terms = set(request.prepared.query.terms)
    ids = [hit.item.id for hit in search.hits if _is_on_topic(hit, topic_terms)]
    decisions = with_successors(context.store, ids)[:limit]
    has_precedent = any(decision.stands or decision.superseded_by for decision in decisions)
    return Precedents(
        has_precedent=has_precedent, decisions=decisions, partial=search.partial, warnings=search.warnings
    )


def save_decision(context: Context, new: NewDecision) -> EditOutcome:
    """Save a decision as an item, with an edge to each one that it supersedes."""
    store = context.store
    writer = Writer(context)
    with writer.transaction():
        for id in new.supersedes:
            if store.items.require(id).state is not State.LIVE:
                raise InputError(f"{quote(id)} is only a name so far. Look up the decision's id with check_decision.")
        id = _decision_id(store, new)
        old = store.items.get(id)
        item = old or Item(id=id)
        content = _as_markdown(new, before=Decision.of(item))
        item = replace(item, kind="decisions", project=new.project, title=new.topic, content=content, state=State.LIVE)
        item = retag(context, without_key(item, CAPTURED), {"supersedes": new.supersedes}, "add")
        saved = writer.save(old, item, Access.WRITE, evidence=new.evidence)
    return EditOutcome(item=saved, status=status_of(old, saved), warnings=writer.warnings)


def decision_item(store: Store, new: NewDecision) -> Item:
    """Build the item that a decision would be if it were recorded for the first time."""
    item = Item(id=_decision_id(store, new), kind="decisions", project=new.project, title=new.topic)
    return replace(item, content=_as_markdown(new, before=Decision.of(item)))


def _is_on_topic(hit: Hit, topic_terms: set[str]) -> bool:
    """Say whether a decision has most of a topic's terms, is close to it in meaning, or has a title within it."""
    if hit.coverage > 0.5 or (hit.match.similarity or 0) >= _SIMILARITY_OF_SAME_TOPIC:
        return True
    title_terms = set(content_terms(_STATUS_AND_NUMBER.sub("", hit.item.title)))
    return bool(title_terms) and title_terms <= topic_terms


def _as_markdown(new: NewDecision, before: Decision) -> str:
    """Write a decision as its item's content, which `Decision.of` reads. What is not given is taken from `before`."""
    alternatives = new.alternatives or before.alternatives
    check = new.check.strip() or before.check
    if new.paths is None:
        check = _with_earlier_paths(check, before.check)
    else:
        check = _with_paths(check, new.paths)
    sections = {
        "Rationale": new.rationale.strip() or before.rationale,
        "Alternatives": "\n".join(f"- {alternative}" for alternative in alternatives),
        "Machine check": check,
    }

    content = new.decision.strip()
    for heading, text in sections.items():
        if text:
            content += f"\n\n## {heading}\n\n{text}"
    return content


def _with_earlier_paths(check: str, earlier_check: str) -> str:
    """Give a check the `Paths` line of the one that it replaces, unless it has its own."""
    earlier_line = _PATHS_LINE.search(earlier_check)
    if earlier_line and not _PATHS_LINE.search(check):
        return earlier_line[0] + check
    return check


def _with_paths(check: str, paths: list[str]) -> str:
    """Give a check a `Paths` line with these patterns, in place of any that it has."""
    if any("{" in path for path in paths):
        raise InputError("paths are patterns as in .gitignore, which has no braces. Give each choice as its own path.")
    if paths and not check:
        raise InputError("paths says where a check applies, and there is no check. Give one, or leave paths out.")
    check = _PATHS_LINE.sub("", check)
    if not paths:
        return check
    patterns = []
    for path in paths:
        pattern = path.replace("\\", "/").removeprefix("./")
        pattern = re.sub(r"[ ,]", "?", pattern)  # spaces and commas separate the patterns of that line
        patterns.append(f"`{pattern}`")
    return f"- Paths: {', '.join(patterns)}\n\n{check}"


def _decision_id(store: Store, new: NewDecision) -> str:
    """Make an id from a decision's project, topic and text, so that saying the same again adds nothing.

    Going back to a decision that was superseded is a new decision, and gets the next id of the series.
    """
    plain_texts = [" ".join(fold(text).split()) for text in (new.project, new.topic, new.decision)]
    seed = "\0".join(plain_texts)
    while True:
        id = "decision:" + hashlib.sha256(seed.encode()).hexdigest()[:12]
        holder = store.items.headers([id]).get(id)
        if holder is None:
            return id
        is_superseded = id in new.supersedes or store.edges.successors([holder.key])
        if not is_superseded:
            return id
        seed += "\0"
