"""Reviewing code against the standards, and giving it a score."""

from collections.abc import Sequence
from dataclasses import replace

from lorewell.core.errors import InputError
from lorewell.knowledge.decisions import Decision
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context
from lorewell.standards import related
from lorewell.standards.checking.checker import Checker
from lorewell.standards.checking.outcomes import (
    FileOutcome,
    checked_rules,
    findings_for_reply,
    method_of,
    notices_of,
    overall_score,
    unchecked_rules,
)
from lorewell.standards.effects.gathering import effects_of
from lorewell.standards.effects.records import ChangeEffects
from lorewell.standards.reading import intake
from lorewell.standards.reading.changes import FileChange
from lorewell.standards.reading.diffs import ChangeKind
from lorewell.standards.reports import Comment, Review, gravest
from lorewell.standards.rules import rulebook

_MOST_FILES_LOOKED_UP = 20
_MOST_RELATED = 5


def review_code(
    context: Context,
    code: str,
    *,
    path: str,
    change_type: ChangeKind,
    previous: str | None,
    whole_file: bool | None,
    project: str | None,
) -> Review:
    """Review a file, part of one, or a diff of any number of files.

    For a modification, only the findings that are new since the `previous` code count; a diff brings its own.
    For a deletion, the only question is whether anything still uses the code.
    """
    if not code.removeprefix("\ufeff").strip():
        raise InputError("There is no code to review. Give it as code; for a deletion, the code that goes.")
    changes = intake.changes_in(
        context, code, path=path, kind=change_type, previous=previous, whole_file=whole_file, project=project
    )
    outcomes = Checker(context=context, rules=rulebook.in_force(context, project), project=project).check_all(changes)
    add_linters(context, outcomes, is_fragment=whole_file is False)
    review = report(context, outcomes, effects_of(context, changes, project), project)
    findings, notices = findings_for_reply(outcomes)
    return replace(review, comments=[Comment.of(finding) for finding in findings], notices=notices + review.notices)


def add_linters(context: Context, outcomes: Sequence[FileOutcome], *, is_fragment: bool = False) -> None:
    """Add what the project's own linters find to some checked files, if the settings turn them on."""
    if context.settings.runs_linters:
        from lorewell.standards.linters import runs

        runs.add_linters(context, outcomes, is_fragment=is_fragment)


def report(context: Context, outcomes: Sequence[FileOutcome], effects: ChangeEffects, project: str | None) -> Review:
    """Make one review of some checked files, with what the team has recorded that bears on them."""
    changes = [outcome.change for outcome in outcomes if not outcome.change.why_unread]
    verdict = gravest(outcome.verdict for outcome in outcomes)
    return Review(
        verdict=verdict,
        score=overall_score(outcomes),
        approved=verdict == "passed",
        comments=[Comment.of(finding) for outcome in outcomes for finding in outcome.findings],
        files=[outcome.reported(outcome.verdict) for outcome in outcomes],
        checked_rules=checked_rules(outcomes),
        unchecked_rules=unchecked_rules(outcomes),
        linters=[run for outcome in outcomes for run in outcome.linters],
        related_decisions=related_decisions(context, changes, project),
        known_errors=_known_errors(context, changes, project),
        changed_evidence=effects.changed_evidence,
        fixes_taken_back=effects.fixes_taken_back,
        method=method_of(outcomes),
        notices=notices_of(outcomes) + effects.all_notices,
    )


def related_decisions(context: Context, changes: Sequence[FileChange], project: str | None) -> list[Decision]:
    """List the standing decisions that bear on the code of some changes."""
    found = {}
    for change in changes[:_MOST_FILES_LOOKED_UP]:
        for decision in related.standing_decisions(context, change.vicinity, path=change.path, project=project):
            found[decision.id] = decision
        if len(found) >= _MOST_RELATED:
            break
    return list(found.values())[:_MOST_RELATED]


def _known_errors(context: Context, changes: Sequence[FileChange], project: str | None) -> list[Solution]:
    found = {}
    for change in changes[:_MOST_FILES_LOOKED_UP]:
        for solution in related.known_errors(context, change.vicinity, path=change.path, project=project):
            found[solution.id] = solution
        if len(found) >= _MOST_RELATED:
            break
    return list(found.values())[:_MOST_RELATED]
