"""Recording a decision, and finding the precedents for one."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lorewell.core.errors import InputError, quote
from lorewell.core.grants import Access
from lorewell.core.types import CAPTURED, Filter, Item, State, fold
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
_MOST_ON_A_TOPIC = 1_000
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
        check_supersedable(store, new.supersedes)
        id = _id_to_record_at(store, new)
        old = store.items.get(id)
        item = old or Item(id=id)
        content = _as_markdown(new, before=Decision.of(item))
        item = replace(item, kind="decisions", project=new.project, title=new.topic, content=content, state=State.LIVE)
        item = retag(context, without_key(item, CAPTURED), {"supersedes": new.supersedes}, "add")
        saved = writer.save(old, item, Access.WRITE, evidence=new.evidence)
    return EditOutcome(item=saved, status=status_of(old, saved), warnings=writer.warnings)


def check_supersedable(store: Store, ids: list[str]) -> None:
    """Refuse to supersede an item that is absent, or is only a name."""
    for id in ids:
        if store.items.require(id).state is not State.LIVE:
            raise InputError(f"{quote(id)} is only a name so far. Look up the decision's id with check_decision.")


def decision_item(store: Store, new: NewDecision) -> Item:
    """Build the item that a decision would be if it were recorded for the first time."""
    id = next(_possible_ids(store, new))
    item = Item(id=id, kind="decisions", project=new.project, title=new.topic)
    return replace(item, content=_as_markdown(new, before=Decision.of(item)))


def _is_on_topic(hit: Hit, topic_terms: set[str]) -> bool:
    """Say whether a decision has most of a topic's terms, is close to it in meaning, or has a title within it."""
    if hit.coverage > 0.5 or (hit.match.similarity or 0) >= _SIMILARITY_OF_SAME_TOPIC:
        return True
    title_terms = set(content_terms(_STATUS_AND_NUMBER.sub("", hit.item.title)))
    return bool(title_terms) and title_terms <= topic_terms


def _as_markdown(new: NewDecision, before: Decision) -> str:
    """Write a decision as its item's content. What is not given is taken from `before`."""
    # The text may bring sections of its own. `before` has those too, and they are not to be written twice.
    own = Decision.of(Item(id="", content=new.decision.strip()))
    earlier_alternatives = [each for each in before.alternatives if each not in own.alternatives]
    earlier_rationale = before.rationale.removeprefix(own.rationale).strip()
    earlier_check = before.check.removeprefix(own.check).strip()

    check = new.check.strip() or earlier_check
    if new.paths is None:
        check = _with_earlier_paths(check, earlier_check)
    else:
        check = with_paths(check, new.paths)
    return as_content(
        new.decision,
        rationale=new.rationale.strip() or earlier_rationale,
        alternatives=as_bullets(new.alternatives or earlier_alternatives),
        check=check,
    )


def as_bullets(alternatives: list[str]) -> str:
    """Write alternatives as a Markdown list."""
    return "\n".join(f"- {alternative}" for alternative in alternatives)


def as_content(decision: str, *, rationale: str, alternatives: str, check: str) -> str:
    """Write the parts of a decision in the form that `Decision.of` reads."""
    sections = {"Rationale": rationale, "Alternatives": alternatives, "Machine check": check}
    content = decision.strip()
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


def with_paths(check: str, paths: list[str]) -> str:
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


def _id_to_record_at(store: Store, new: NewDecision) -> str:
    """Choose a decision's id, so that saying the same again adds nothing, and saying something else replaces nothing.

    An edit leaves a decision's id as it was, so the id alone does not tell what it says.
    """
    decisions = Filter(kinds=("decisions",))
    on_topic = store.items.titled(new.topic, decisions, _MOST_ON_A_TOPIC)
    alike = store.items.in_order([item.id for item in on_topic if _gist(item.title) == _gist(new.topic)], decisions)
    superseded = store.edges.successors([item.key for item in alike])
    for item in alike:
        stands = item.key not in superseded and item.id not in new.supersedes
        if stands and item.has_own_text and _says_the_same(item, new):
            return item.id

    ids = _possible_ids(store, new)
    while True:
        id = next(ids)
        holder = store.items.get(id)
        if holder is None or holder.state is not State.LIVE or _says_the_same(holder, new):
            return id


def _says_the_same(item: Item, new: NewDecision) -> bool:
    """Say whether an item is a decision with a new one's project, topic and text."""
    held = Decision.of(item)
    given = Decision.of(Item(id="", content=new.decision.strip()))  # its text may bring sections of its own
    return _gist(held.project, held.topic, held.decision) == _gist(new.project, new.topic, given.decision)


def _possible_ids(store: Store, new: NewDecision) -> Iterator[str]:
    """Yield the endless series of ids that is made from a decision's project, topic and text.

    Going back to a decision that was superseded is a new decision, so the ids of superseded ones are left out.
    """
    seed = _gist(new.project, new.topic, new.decision)
    while True:
        id = "decision:" + hashlib.sha256(seed.encode()).hexdigest()[:12]
        holder = store.items.headers([id]).get(id)
        is_superseded = holder and (id in new.supersedes or store.edges.successors([holder.key]))
        if not is_superseded:
            yield id
        seed += "\0"


def _gist(*texts: str) -> str:
    """Join the texts that tell one decision from another, without their case and spacing."""
    return "\0".join(" ".join(fold(text).split()) for text in texts)
