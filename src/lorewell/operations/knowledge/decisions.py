"""Decisions, and the precedents for a new one."""

import hashlib
import re
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import BeforeValidator

from lorewell.core.errors import InputError, quote
from lorewell.core.grants import Access, Grant
from lorewell.core.types import Item, State, fold
from lorewell.index.terms import content_terms
from lorewell.knowledge.decisions import PATHS, Decision, with_successors
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Cites, IntoProject, ItemIds, Limit, Name, Project, Words, about, listed
from lorewell.search.filters import build_filter
from lorewell.search.request import text_request
from lorewell.search.retrieval import retrieve
from lorewell.store import Store
from lorewell.write.tagging import project_for_write, requested_tags, retag
from lorewell.write.writer import Status, Writer, status_of

_SAME_TOPIC = 0.75
"""Stricter than for a search: image storage resembles session storage, but has no precedent in it."""


@dataclass(frozen=True)
class Precedents:
    has_precedent: bool
    decisions: list[Decision]
    partial: bool
    warnings: list[str]


@dataclass(frozen=True)
class Decided:
    id: str
    version: int
    status: Status
    earlier: list[Decision]
    """Other decisions on the topic that still stand."""
    warnings: list[str]


@operation(Effect.READ, slow=True)
def check_decision(
    context: Context,
    topic: Annotated[Words, about("What is about to be decided, such as session storage.")],
    limit: Limit = 5,
    project: Project | None = None,
) -> Precedents:
    """Before choosing a design or a library, see what the team has already decided about it."""
    request = text_request(context, build_filter(context, project=project, kinds=["decisions"]), topic)
    search = retrieve(context, request, limit, per_item=True)
    asked = set(request.probe.query.terms)
    ids = [
        hit.item.id
        for hit in search.hits
        if hit.coverage > 0.5
        or (hit.match.similarity or 0) >= _SAME_TOPIC
        or set() < set(content_terms(hit.item.title)) <= asked
    ]
    found = with_successors(context.store, ids)[:limit]
    return Precedents(bool(found), found, search.partial, search.warnings)


@operation(Effect.WRITE, needs=[Grant.NOTES], slow=True)
def record_decision(
    context: Context,
    topic: Annotated[Name, about("What it is about, in a few words.")],
    decision: Annotated[Words, about("What was chosen.")],
    rationale: Annotated[str, about("Why.")] = "",
    alternatives: Annotated[list[Name] | None, BeforeValidator(listed), about("What was rejected.")] = None,
    supersedes: Annotated[ItemIds | None, about("The ids of the decisions that it replaces.")] = None,
    project: IntoProject = None,
    evidence: Cites = None,
    check: Annotated[
        str,
        about(
            "Makes reviews flag code that goes against it. Markdown: an ast-grep rule in a ```check python fence, "
            "and examples in ```python bad and ```python good fences."
        ),
    ] = "",
    paths: Annotated[
        list[Name] | None, BeforeValidator(listed), about("Where the check applies, such as src/**.")
    ] = None,
) -> Decided:
    """Record a decision. The reply points out earlier ones on the topic, which stand unless it supersedes them."""
    store, tags = context.store, requested_tags(context, {}, project)
    project = project_for_write(context, tags)
    writer = Writer(context)
    with writer.transaction():
        for id in supersedes or ():
            if store.items.require(id).state is not State.LIVE:
                raise InputError(f"{quote(id)} is only a name so far. Look up the decision's id with check_decision.")
        id = _id_for(store, project, topic, decision, supersedes or [])
        old = store.items.get(id)
        before = Decision.of(base := old or Item(id=id))
        rejected = "\n".join(f"- {option}" for option in alternatives or before.alternatives)
        sections = {"Rationale": rationale.strip() or before.rationale, "Alternatives": rejected}
        sections["Machine check"] = _scoped(check.strip() or before.check, paths, before.check)
        content = decision.strip() + "".join(f"\n\n## {name}\n\n{text}" for name, text in sections.items() if text)
        new = replace(base, kind="decisions", project=project, title=topic, content=content, state=State.LIVE)
        new = retag(context, new, {"supersedes": supersedes or []}, "add")
        saved = writer.save(old, new, Access.WRITE, evidence=evidence)
    precedents = check_decision(context, topic, project=project or None).decisions
    earlier = [other for other in precedents if other.id != id and not other.superseded_by]
    advice = [
        f"The decision {other.id} on {quote(other.topic)} still stands: {quote(other.decision, 200)}. "
        "If this one replaces it, record it again with supersedes."
        for other in earlier[:1]
    ]
    return Decided(id, saved.version, status_of(old, saved), earlier, writer.warnings + advice)


def _scoped(check: str, paths: list[str] | None, earlier: str) -> str:
    if paths is None:
        kept = None if PATHS.search(check) else PATHS.search(earlier)
        return kept[0] + check if kept else check
    if any("{" in path for path in paths):
        raise InputError("paths are patterns as in .gitignore, which has no braces. Give each choice as its own path.")
    if paths and not check:
        raise InputError("paths says where a check applies, and there is no check. Give one, or leave paths out.")
    patterns = [re.sub(r"[ ,]", "?", path.replace("\\", "/").removeprefix("./")) for path in paths]  # as these separate
    rest = PATHS.sub("", check)
    return f"- Paths: `{'`, `'.join(patterns)}`\n\n{rest}" if patterns else rest


def _id_for(store: Store, project: str, topic: str, decision: str, supersedes: list[str]) -> str:
    """Saying the same again adds nothing, unless it goes back to a decision that was superseded."""
    seed = "\0".join(" ".join(fold(text).split()) for text in (project, topic, decision))
    while True:
        id = "decision:" + hashlib.sha256(seed.encode()).hexdigest()[:12]
        taken = store.items.headers([id]).get(id)
        if taken is None or not (id in supersedes or store.edges.successors([taken.key])):
            return id
        seed += "\0"
