"""Errors that have been met, and what was tried. Each solution to an error is an item, with its track record."""

import hashlib
from dataclasses import dataclass, replace
from typing import Annotated

from lorewell.core.grants import Access, Grant
from lorewell.core.types import Item, State, fold
from lorewell.index.terms import content_terms
from lorewell.knowledge.fingerprints import fingerprint
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Cites, IntoProject, Limit, Project, Words, about
from lorewell.search.filters import build_filter
from lorewell.search.request import text_request
from lorewell.search.retrieval import retrieve
from lorewell.text import shortening
from lorewell.text.markdown import fenced
from lorewell.write.tagging import project_for_write, requested_tags
from lorewell.write.writer import Status, Writer, status_of

Message = Annotated[Words, about("The error as it was printed, with its traceback.")]
Situation = Annotated[str, about("What was going on, such as startup.")]
_CANDIDATES = 50
_RESEMBLES = 0.5
_MOST_SITUATIONS = 10


@dataclass(frozen=True)
class SolutionMatch(Solution):
    same_error: bool
    """False if it is only like the one asked about."""


@dataclass(frozen=True)
class SolutionMatches:
    seen_before: bool
    results: list[SolutionMatch]
    count: int
    partial: bool
    warnings: list[str]


@dataclass(frozen=True)
class RecordedSolution:
    id: str
    status: Status
    worked: int
    failed: int
    warnings: list[str]


@operation(Effect.READ, slow=True)
def search_error(
    caller: Context, error_message: Message, context: Situation = "", limit: Limit = 5, project: Project | None = None
) -> SolutionMatches:
    """Before debugging an error, see whether it has been met before, and which solutions worked or failed."""
    caller.settings.enforce_page(limit)
    asked, items = fingerprint(_trimmed(caller, error_message)), caller.store.items
    where = build_filter(caller, project=project, kinds=["errors"])
    query = (" ".join(asked.words) or asked.headline)[: caller.settings.max_query_chars]
    search = retrieve(caller, text_request(caller, where, query), max(_CANDIDATES, limit), per_item=True)
    hits = {hit.item.id: hit for hit in search.hits}
    found = items.many(replace(where, prefix=f"error:{asked.digest}/"), _CANDIDATES)
    found += items.many(replace(where, ids=tuple(hits))) if hits else []

    situation, ranked = set(content_terms(context)), []
    for solution in Solution.all_of(caller.store, {item.id: item for item in found}.values()):
        theirs, hit = fingerprint(solution.error_message), hits.get(solution.id)
        same, likeness = asked.same_as(theirs), asked.likeness(theirs)
        if same or likeness >= _RESEMBLES or (hit and hit.relevant):
            fit = len(situation.intersection(content_terms(" ".join(solution.contexts))))
            closeness = likeness if same else likeness + (asked.codes == theirs.codes) / 50
            current = not (hit and hit.superseded_by)
            order = (
                same,
                same and current and solution.promise >= 0.5,
                closeness,
                solution.promise,
                fit,
                solution.updated,
            )
            ranked.append((order, SolutionMatch(**vars(solution.in_brief()), same_error=same)))
    results = [match for _, match in sorted(ranked, key=lambda pair: pair[0], reverse=True)][:limit]
    return SolutionMatches(
        bool(results) and results[0].same_error, results, len(results), search.partial, search.warnings
    )


@operation(Effect.WRITE, needs=[Grant.NOTES])
def record_error_solution(
    caller: Context,
    error_message: Message,
    solution: Annotated[Words, about("What was done. To vouch for a known solution, repeat its text.")],
    worked: Annotated[bool, about("Record failures too, so that nobody tries them again.")] = True,
    context: Situation = "",
    project: IntoProject = None,
    evidence: Cites = None,
) -> RecordedSolution:
    """Record what was tried for an error, and whether it worked."""
    tags, message, solution = requested_tags(caller, {}, project), _trimmed(caller, error_message), solution.strip()
    project, mark = project_for_write(caller, tags), fingerprint(message)
    same_solution = f"{fold(project)}\0{' '.join(fold(solution).split()).rstrip('.')}"
    id = f"error:{mark.digest}/{hashlib.sha256(same_solution.encode()).hexdigest()[:8]}"
    title = shortening.opening(mark.headline, 120)
    fresh = Item(id=id, kind="errors", project=project, title=title, content=f"{fenced(message, 'text')}\n\n{solution}")
    writer = Writer(caller)
    with writer.transaction():
        old = caller.store.items.get(id)
        base = (
            old
            if old and old.state is State.LIVE
            else replace(fresh, key=old.key, created=old.created)
            if old
            else fresh
        )
        before = Solution.of(base)
        situations = list(dict.fromkeys(filter(None, [*before.contexts, shortening.opening(context)])))[
            -_MOST_SITUATIONS:
        ]
        record = {"worked": before.worked + worked, "failed": before.failed + (not worked), "contexts": situations}
        saved = writer.save(old, replace(base, metadata=base.metadata | record), Access.WRITE, evidence=evidence)
    after = Solution.of(saved)
    return RecordedSolution(id, status_of(old, saved), after.worked, after.failed, writer.warnings)


def _trimmed(context: Context, message: str) -> str:
    """A long one keeps both ends: Python says what went wrong last, and Java first."""
    message, half = message.replace("\r\n", "\n").strip("\n").rstrip(), context.settings.max_query_chars // 2
    return message if len(message) <= 2 * half else f"{message[: half - 2]}\n…\n{message[1 - half :]}"
