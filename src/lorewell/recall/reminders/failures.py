"""The reminders after a command has failed: what was tried before."""

from lorewell.core.types import Filter
from lorewell.knowledge import known_errors
from lorewell.knowledge.known_errors import SolutionMatch
from lorewell.knowledge.solutions import Solution
from lorewell.recall import gists
from lorewell.recall.reminders.texts import LONGEST_TITLE, Reminder
from lorewell.recall.reminders.told_keys import fix_key
from lorewell.registry import Context
from lorewell.text import shortening

_CANDIDATES = 30
_SOLUTIONS_TO_AN_ERROR = 3
_NEAR_MATCHES = 2


def for_errors(context: Context, errors: list[str], told: set[str]) -> list[Reminder]:
    """List what has been tried for some errors, or for the same with another name in it. What worked comes first."""
    found = []
    for error in errors:
        matches = known_errors.find_solutions(context, error, situation="", limit=_CANDIDATES, project=None).results
        close = [match for match in matches if match.same_error]
        close = close or [match for match in matches if match.near_match][:_NEAR_MATCHES]
        current = gists.current_items(context.store, Filter(), [match.id for match in close])
        standing = [match for match in close if any(item.id == match.id for item in current)]
        found += [_of_solution(match, _label_of_match(match), told) for match in standing[:_SOLUTIONS_TO_AN_ERROR]]
    return found


def for_failed_tests(context: Context, id: str, told: set[str]) -> list[Reminder]:
    """List the fix that was captured when the same tests failed, though perhaps for another reason."""
    solutions = Solution.all_of(context.store, gists.current_items(context.store, Filter(kinds=("errors",)), [id]))
    return [_of_solution(solution.in_brief(), "The same tests have failed before", told) for solution in solutions]


def _label_of_match(match: SolutionMatch) -> str:
    return f"A near match is known ({match.differs})" if match.near_match else "This error is known"


def _of_solution(solution: Solution, label: str, told: set[str]) -> Reminder:
    """Make a reminder of what was tried for an error. If all of that has been said, only point back to it."""
    if solution.status == "failed":
        label += ", and this did not work"
    headline = shortening.opening(solution.error_message, LONGEST_TITLE)
    text = f"{headline}\nTried (worked {solution.worked}, failed {solution.failed}):\n{solution.solution}"
    is_short = "\n" not in solution.solution and len(solution.solution) < LONGEST_TITLE
    if is_short and solution.id in told:
        text = "its fix was recalled earlier in this session"
    return Reminder(
        id=solution.id,
        key=fix_key(solution.id),
        label=label,
        text=text,
        name=solution.id,
        stale=f"{solution.stale[0]}, which may be why the error is back" if solution.stale else "",
        captured=solution.captured,
    )
