"""What an agent is reminded of at a session's start, about the files that it reads, and after a failure."""

import re
from dataclasses import replace

from lorewell.core.clients import Client
from lorewell.core.errors import some_of
from lorewell.core.types import SESSION_PREFIX, STANDARD_PREFIX, Filter, Item
from lorewell.evidence.staleness import stale_evidence
from lorewell.knowledge import known_errors
from lorewell.knowledge.decisions import Decision
from lorewell.knowledge.known_errors import SolutionMatch
from lorewell.knowledge.solutions import Solution
from lorewell.recall import client_guidance, relevance, watchlist_entries
from lorewell.recall.history import highlights
from lorewell.recall.reminder_texts import Reminder
from lorewell.recall.told_keys import fix_key
from lorewell.registry import Context
from lorewell.search.filters import build_filter
from lorewell.standards import rulebook
from lorewell.standards.rules import Standard
from lorewell.text import shortening
from lorewell.text.guidance_files import GUIDANCE

_DECISIONS_AT_START = 4
_SESSIONS_AT_START = 2
_COMMITMENTS_AT_START = 3
_CANDIDATES = 30
_SOLUTIONS_TO_AN_ERROR = 3
_NEAR_MATCHES = 2
_LONGEST_TITLE = 100
_LONGEST_COMMIT = 240
_MOST_FILES_NAMED = 4
_LABELS = {"decisions": "Decision", "errors": "Known error", "standards": "Standard", "docs": "Doc"}
_PART_OF_TURN = re.compile(r"^(Edited|Committed|Outcome): (.*)", re.MULTILINE)


def at_start(context: Context, client: Client, told: set[str]) -> list[Reminder]:
    """List where the project stands: its open commitments, its last sessions, its newest decisions, and so on."""
    project = context.caller.project
    commitments = _newest(context, build_filter(context, {"status": ["open"]}, project))
    sessions = _newest(context, replace(build_filter(context, project=project), prefix=SESSION_PREFIX))
    decisions = _newest(context, build_filter(context, kinds=["decisions"]))
    decisions = [item for item in decisions if not item.is_captured and Decision.of(item).stands]

    found = [replace(each, label="Open") for each in of_items(context, commitments[:_COMMITMENTS_AT_START])]
    worked_sessions = [item for item in sessions if item.metadata.get("files") and item.id not in told]
    found += of_items(context, worked_sessions[:_SESSIONS_AT_START])
    found += of_items(context, decisions[:_DECISIONS_AT_START])
    return found + _of_recent_work(context) + _of_general_guidance(context, client)


def about_files(context: Context, ids: list[str]) -> list[Reminder]:
    """List the items and rules that some watches name, in order. What is superseded gives way to its successor."""
    rules = {}
    if any(id.startswith(STANDARD_PREFIX) for id in ids):
        rules = {STANDARD_PREFIX + rule.id: rule for rule in rulebook.in_force(context)}
    found = []
    for id in ids:
        if id in rules:
            found.append(of_rule(rules[id]))
        else:
            found += of_items(context, relevance.current_items(context.store, Filter(), [id]))
    return found


def for_errors(context: Context, errors: list[str], told: set[str]) -> list[Reminder]:
    """List what has been tried for some errors, or for the same with another name in it. What worked comes first."""
    found = []
    for error in errors:
        matches = known_errors.find_solutions(context, error, situation="", limit=_CANDIDATES, project=None).results
        close = [match for match in matches if match.same_error]
        close = close or [match for match in matches if match.near_match][:_NEAR_MATCHES]
        current = relevance.current_items(context.store, Filter(), [match.id for match in close])
        standing = [match for match in close if any(item.id == match.id for item in current)]
        found += [_of_solution(match, _label_of_match(match), told) for match in standing[:_SOLUTIONS_TO_AN_ERROR]]
    return found


def for_failed_tests(context: Context, id: str, told: set[str]) -> list[Reminder]:
    """List the fix that was captured when the same tests failed, though perhaps for another reason."""
    solutions = Solution.all_of(context.store, relevance.current_items(context.store, Filter(kinds=("errors",)), [id]))
    return [_of_solution(solution.in_brief(), "The same tests have failed before", told) for solution in solutions]


def of_items(context: Context, items: list[Item]) -> list[Reminder]:
    """Make a reminder of each of some items, with its gist and any stale mark."""
    stale = stale_evidence(context.store, [item.key for item in items])
    found = []
    for item in items:
        reminder = Reminder(
            id=item.id,
            key=item.id,
            label=_label(item),
            text=_in_brief(item),
            name=item.path or item.id,
            stale=str(stale[item.key][0]) if stale[item.key] else "",
            captured=item.is_captured,
        )
        found.append(reminder)
    return found


def of_rule(rule: Standard) -> Reminder:
    """Make a reminder of one of the team's rules."""
    id = STANDARD_PREFIX + rule.id
    text = " ".join(f"{rule.title}. {rule.suggestion or rule.rationale}".split())
    return Reminder(id=id, key=id, label=f"Rule ({rule.severity})", text=text, name=id)


def _of_recent_work(context: Context) -> list[Reminder]:
    """Say where a repository's latest commits were, and that its history can be asked about."""
    paths = highlights.busiest_paths(context, watchlist_entries.own_checkouts(context))
    if not paths:
        return []
    text = f"The last {highlights.RECENT_COMMITS} commits changed these most: {', '.join(paths)}."
    return [Reminder(id="history", key="history", label="History (Lorewell's brief and find search it)", text=text)]


def _of_general_guidance(context: Context, client: Client) -> list[Reminder]:
    """Name the files of guidance for the whole repository that a client has not read."""
    paths = [each.path for each in client_guidance.unread_by(context, client) if not each.paths]
    if not paths:
        return []
    text = f"The repository has more in {some_of(paths, _MOST_FILES_NAMED)}."
    return [Reminder(id="guidance", key="guidance", label="Guidance", text=text)]


def _newest(context: Context, where: Filter) -> list[Item]:
    """Load the items that pass a filter and were changed last, each as what has superseded it."""
    ids = [item.id for item in context.store.items.list(where, "updated", _CANDIDATES)]
    return relevance.current_items(context.store, where, ids)


def _label(item: Item) -> str:
    if item.id.startswith(SESSION_PREFIX):
        return f"Session of {item.updated[:10]}"
    if item.kind == "commits":
        return f"Commit of {item.created[:10]}"
    if item.values(GUIDANCE):
        return "Guidance"
    if item.kind == "decisions" and not Decision.of(item).stands:
        return f"Decision that does not stand ({Decision.of(item).status})"
    return _LABELS.get(item.kind, "Note")


def _in_brief(item: Item) -> str:
    """Say on one line what an item is about, and what it tells. A captured fix's diffs wait for its error."""
    if item.id.startswith(SESSION_PREFIX):
        gist = _session_gist(item)
    elif item.kind == "commits":
        message = item.content.rpartition("\n\n")[0]  # its last paragraph lists its files
        gist = shortening.opening(message, _LONGEST_COMMIT)
    elif item.kind == "errors" and "files" in item.metadata:
        gist = item.summary
    else:
        gist = relevance.gist(item)
    title = shortening.opening(item.title, _LONGEST_TITLE).rstrip(".")
    if title and not gist.startswith(title.rstrip("…")):
        gist = f"{title}. {gist}"
    return " ".join(gist.split())


def _session_gist(record: Item) -> str:
    """Say what the last turn of a session that edited anything did, and how that ended. Later ones may be thanks."""
    turns = re.split(r"(?m)^(?=Asked: )", record.content)
    working_turns = [turn for turn in turns if re.search(r"(?m)^Edited: ", turn)] or turns
    parts = dict(_PART_OF_TURN.findall(working_turns[-1]))
    sentences = [
        f"{label} {shortening.shorten(parts[label], _LONGEST_TITLE)}."
        for label in ("Edited", "Committed")
        if label in parts
    ]
    return " ".join([*sentences, parts.get("Outcome", "")])


def _label_of_match(match: SolutionMatch) -> str:
    return f"A near match is known ({match.differs})" if match.near_match else "This error is known"


def _of_solution(solution: Solution, label: str, told: set[str]) -> Reminder:
    """Make a reminder of what was tried for an error. If all of that has been said, only point back to it."""
    if solution.status == "failed":
        label += ", and this did not work"
    headline = shortening.opening(solution.error_message, _LONGEST_TITLE)
    text = f"{headline}\nTried (worked {solution.worked}, failed {solution.failed}):\n{solution.solution}"
    is_short = "\n" not in solution.solution and len(solution.solution) < _LONGEST_TITLE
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
