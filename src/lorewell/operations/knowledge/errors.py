"""The operations that record what was tried for an error, and look that up again."""

from dataclasses import dataclass
from typing import Annotated

from lorewell.core.errors import InputError
from lorewell.core.grants import Grant
from lorewell.knowledge import amending, known_errors
from lorewell.knowledge.known_errors import Attempt, SolutionMatches
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Cites, Count, IntoProject, ItemId, Limit, Project, Words, about
from lorewell.write.tagging import project_named
from lorewell.write.writer import Status

ErrorMessage = Annotated[Words, about("The error as it was printed, with its traceback.")]
Situation = Annotated[str, about("What was going on, such as startup.")]


@dataclass(frozen=True, kw_only=True)
class RecordedSolution:
    """A solution that was recorded, and how often it has now been said to work and to fail."""

    id: str
    status: Status
    worked: int
    failed: int
    warnings: list[str]


# These operations have an argument named `context`, so their `Context` is named `caller`.


@operation(Effect.READ, slow=True)
def search_error(
    caller: Context,
    error_message: ErrorMessage,
    context: Situation = "",
    limit: Limit = 5,
    project: Project | None = None,
) -> SolutionMatches:
    """Before debugging an error, see whether it has been met before, and which solutions worked or failed."""
    caller.settings.enforce_page(limit)
    return known_errors.find_solutions(caller, error_message, situation=context, limit=limit, project=project)


@operation(Effect.WRITE, needs=[Grant.NOTES])
def record_error_solution(
    caller: Context,
    error_message: ErrorMessage,
    solution: Annotated[Words, about("What was done. To vouch for a known solution, repeat its text.")],
    worked: Annotated[bool, about("Record failures too, so that nobody tries them again.")] = True,
    context: Situation = "",
    project: IntoProject = None,
    evidence: Cites = None,
    id: Annotated[ItemId | None, about("A solution to give this text, and to count the attempt for.")] = None,
    if_version: Annotated[Count | None, about("Refuse unless that solution is at this version.")] = None,
    tried: Annotated[bool, about("With id, false only edits the text, and counts no attempt.")] = True,
) -> RecordedSolution:
    """Record what was tried for an error, and whether it worked."""
    edit = amending.Amendment.asked_for(id, if_version, project)
    if not tried and not edit:
        raise InputError("tried=false is for editing a solution. Give its id too, or leave tried out.")
    attempt = Attempt(
        project=project_named(caller, project),
        error_message=error_message,
        solution=solution.strip(),
        worked=worked,
        situation=context,
        evidence=evidence,
    )
    if edit:
        outcome = amending.amend_solution(caller, edit, attempt, tried=tried)
    else:
        outcome = known_errors.record_attempt(caller, attempt)
    record = Solution.of(outcome.item)
    return RecordedSolution(
        id=record.id, status=outcome.status, worked=record.worked, failed=record.failed, warnings=outcome.warnings
    )
