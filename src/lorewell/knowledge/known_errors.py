"""Recording what was tried for an error, and finding it again. Each solution is an item, with its track record."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lorewell.core.grants import Access
from lorewell.core.types import CAPTURED, Filter, Item, State, fold
from lorewell.index.terms import content_terms
from lorewell.knowledge import near_matches
from lorewell.knowledge.fingerprints import Fingerprint, fingerprint
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context
from lorewell.search.filters import build_filter
from lorewell.search.request import text_request
from lorewell.search.retrieval import Hit, retrieve
from lorewell.store import Store
from lorewell.text import credentials, shortening
from lorewell.text.markdown_writing import fenced
from lorewell.write.editing import EditOutcome
from lorewell.write.masking import MASKED_WARNING
from lorewell.write.tagging import without_key
from lorewell.write.writer import Writer, status_of

_CANDIDATES = 50
_LEAST_RESEMBLANCE = 0.5
_BONUS_FOR_SAME_CODES = 0.02
_MOST_SITUATIONS = 10
_LONGEST_TITLE = 120


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """A report that something was tried for an error."""

    project: str
    error_message: str
    solution: str
    worked: bool
    situation: str
    """What was going on, such as startup."""
    evidence: Sequence[str] | None


@dataclass(frozen=True, kw_only=True)
class SolutionMatch(Solution):
    """A solution to the error that was asked about, or to one like it."""

    same_error: bool
    """False if it is only like the one asked about."""
    near_match: bool = False
    """Whether it is another error only by a name from your own code, such as a table's, or by the code around it."""
    differs: str = ""
    """For a near match, what differs."""

    @classmethod
    def found(cls, solution: Solution, *, same_error: bool, differs: str = "") -> "SolutionMatch":
        """Show a solution as a search's result, without its error's traceback."""
        return cls(
            id=solution.id,
            error_message=solution.in_brief().error_message,
            solution=solution.solution,
            worked=solution.worked,
            failed=solution.failed,
            status=solution.status,
            contexts=solution.contexts,
            project=solution.project,
            updated=solution.updated,
            stale=solution.stale,
            captured=solution.captured,
            same_error=same_error,
            near_match=bool(differs),
            differs=differs,
        )


@dataclass(frozen=True, kw_only=True)
class SolutionMatches:
    """Whether an error has been met before, and the solutions to try, best first."""

    seen_before: bool
    results: list[SolutionMatch]
    count: int
    partial: bool
    warnings: list[str]


class _Merit(NamedTuple):
    """How good a solution is for the error that was asked about. Merits compare field by field; higher is better."""

    same_error: bool
    near_match: bool
    is_promising: bool
    """Whether it is one of those, is not superseded, and has worked at least as often as it has failed."""
    is_deliberate: bool
    """Whether it is one of those, and someone recorded or kept it."""
    likeness: float
    chance_of_working: float
    shared_situation_terms: int
    updated: str


def find_solutions(
    context: Context, message: str, *, situation: str, limit: int, project: str | None
) -> SolutionMatches:
    """Find the solutions to an error: those stored under its fingerprint, and those that a search for it finds."""
    store = context.store
    masked = shortened(context, credentials.mask(message))
    asked = fingerprint(masked)
    where = build_filter(context, project=project, kinds=["errors"])
    query = " ".join(asked.words) or asked.headline
    request = text_request(context, where, query[: context.settings.max_query_chars])
    search = retrieve(context, request, max(_CANDIDATES, limit), per_item=True, to_judge=True)
    hits = {hit.item.id: hit for hit in search.hits}

    items = []
    unmasked = fingerprint(shortened(context, message))  # the first release made ids from that
    for prefix in dict.fromkeys([asked.id_prefix, unmasked.id_prefix]):
        items += store.items.many(replace(where, prefix=prefix), _CANDIDATES)
    if hits:
        items += store.items.many(replace(where, ids=tuple(hits)))
    unique_items = {item.id: item for item in items}

    situation_terms = set(content_terms(situation))
    ranked = []
    for solution in Solution.all_of(store, unique_items.values()):
        merit = _merit(solution, hits.get(solution.id), masked, situation_terms)
        if merit:
            ranked.append((merit, solution))
    ranked.sort(key=lambda pair: pair[0], reverse=True)

    results = []
    for merit, solution in ranked[:limit]:
        differs = near_matches.difference(masked, solution.error_message) if merit.near_match else ""
        results.append(SolutionMatch.found(solution, same_error=merit.same_error, differs=differs))
    return SolutionMatches(
        seen_before=bool(results) and results[0].same_error,
        results=results,
        count=len(results),
        partial=search.partial,
        warnings=search.warnings,
    )


def record_attempt(context: Context, attempt: Attempt) -> EditOutcome:
    """Add an attempt to the record of its solution, whose item is made the first time that it is tried.

    If the solution had only been captured, it now counts as recorded on purpose.
    """
    masked = masked_attempt(attempt)
    item = solution_item(context, masked)
    writer = Writer(context)
    if masked != attempt:
        writer.warnings.append(MASKED_WARNING)
    with writer.transaction():
        item = replace(item, id=_id_to_record_at(context.store, item))
        old = context.store.items.get(item.id)
        if old is None and masked != attempt:  # the first release made ids without masking
            unmasked = fingerprint(shortened(context, attempt.error_message))
            old = context.store.items.get(solution_id(unmasked, attempt.project, attempt.solution))
        if old and old.state is State.LIVE:
            item = without_key(old, CAPTURED)
        elif old:  # a stub, to which something already links
            item = replace(item, id=old.id, key=old.key, created=old.created)
        saved = writer.save(old, with_attempt(item, masked), Access.WRITE, evidence=attempt.evidence)
    return EditOutcome(item=saved, status=status_of(old, saved), warnings=list(dict.fromkeys(writer.warnings)))


def solution_item(context: Context, attempt: Attempt) -> Item:
    """Build the item of an attempt's solution, with its id and with credentials masked. `with_attempt` counts it."""
    attempt = masked_attempt(attempt)
    message = shortened(context, attempt.error_message)
    error = fingerprint(message)
    return Item(
        id=solution_id(error, attempt.project, attempt.solution),
        kind="errors",
        project=attempt.project,
        title=shortening.opening(error.headline, _LONGEST_TITLE),
        content=f"{fenced(message, 'text')}\n\n{attempt.solution}",
    )


def _id_to_record_at(store: Store, new: Item) -> str:
    """Return the id of the solution that says what a new one does, or else a free one.

    An edit leaves a solution's id as it was, so the id alone does not tell what it says.
    """
    holder = store.items.get(new.id)
    if holder and _id_from_text(holder) == _id_from_text(new):
        return new.id
    errors = Filter(kinds=("errors",))
    others = store.items.many(replace(errors, prefix=new.id.partition("/")[0]))
    others += store.items.containing(new.content, errors)
    for other in others:
        if other.has_own_text and _id_from_text(other) == _id_from_text(new):
            return other.id

    id = new.id
    number = 1
    while store.items.state_of(id) is State.LIVE:
        number += 1
        id = f"{new.id}-{number}"
    return id


def _id_from_text(item: Item) -> str:
    """Return the id that a solution would get if it were first recorded as it reads now."""
    solution = Solution.of(item)
    return solution_id(fingerprint(solution.error_message), item.project, solution.solution)


def masked_attempt(attempt: Attempt) -> Attempt:
    """Mask the credentials in an attempt. That comes before any cutting, which could leave half of one."""
    texts = credentials.mask_together([attempt.error_message, attempt.solution, attempt.situation])
    return replace(attempt, error_message=texts[0], solution=texts[1], situation=texts[2])


def _merit(solution: Solution, hit: Hit | None, message: str, situation_terms: set[str]) -> _Merit | None:
    """Rate a solution for an error, given its hit if the search found it. None if its own error is too unlike."""
    asked = fingerprint(message)
    solved = fingerprint(solution.error_message)
    same_error = asked.same_as(solved)
    near_match = not same_error and bool(near_matches.difference(message, solution.error_message))
    is_match = same_error or near_match
    likeness = asked.likeness(solved)
    if not (is_match or likeness >= _LEAST_RESEMBLANCE or (hit and hit.relevant)):
        return None
    if not same_error and asked.codes == solved.codes:
        likeness += _BONUS_FOR_SAME_CODES
    is_superseded = hit is not None and hit.superseded_by is not None
    known_situations = content_terms(" ".join(solution.contexts))
    return _Merit(
        same_error=same_error,
        near_match=near_match,
        is_promising=is_match and not is_superseded and solution.chance_of_working >= 0.5,
        is_deliberate=is_match and not solution.captured,
        likeness=likeness,
        chance_of_working=solution.chance_of_working,
        shared_situation_terms=len(situation_terms.intersection(known_situations)),
        updated=solution.updated,
    )


def with_attempt(item: Item, attempt: Attempt) -> Item:
    """Return a solution's item with one more attempt counted in its metadata, and its latest situations."""
    before = Solution.of(item)
    worked = before.worked
    failed = before.failed
    if attempt.worked:
        worked += 1
    else:
        failed += 1
    situations = dict.fromkeys([*before.contexts, shortening.opening(credentials.mask(attempt.situation))])
    latest = [situation for situation in situations if situation][-_MOST_SITUATIONS:]
    return replace(item, metadata=item.metadata | {"worked": worked, "failed": failed, "contexts": latest})


def solution_id(error: Fingerprint, project: str, solution: str) -> str:
    """Make the id of a solution to an error. It does not depend on the solution's case, spacing or final full stop."""
    plain_solution = " ".join(fold(solution).split()).rstrip(".")
    digest = hashlib.sha256(f"{fold(project)}\0{plain_solution}".encode()).hexdigest()
    return error.id_prefix + digest[:8]


def shortened(context: Context, message: str) -> str:
    """Cut a long message to the length of a query. Both ends stay: Python says what went wrong last, and Java first."""
    message = message.replace("\r\n", "\n").strip("\n").rstrip()
    half = context.settings.max_query_chars // 2
    if len(message) <= 2 * half:
        return message
    return f"{message[: half - 2]}\n…\n{message[1 - half :]}"
