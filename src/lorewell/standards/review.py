"""Reviewing code against the standards, and giving it a score."""

from collections.abc import Sequence

from lorewell.core.errors import InputError
from lorewell.knowledge.decisions import Decision
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context
from lorewell.standards import related
from lorewell.standards.checking import outcomes
from lorewell.standards.checking.checker import Checker
from lorewell.standards.checking.deletions import check_deletion
from lorewell.standards.checking.outcomes import FileOutcome
from lorewell.standards.effects.gathering import effects_of
from lorewell.standards.effects.records import ChangeEffects
from lorewell.standards.reading import intake
from lorewell.standards.reading.changes import FileChange
from lorewell.standards.reading.diffs import ChangeKind
from lorewell.standards.reports import Comment, Review, gravest
from lorewell.standards.rules import rulebook
from lorewell.standards.rules.records import Standard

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
    checked = check_changes(context, outcomes.with_content(changes), rulebook.in_force(context, project), project)
    add_linters(context, checked, is_fragment=whole_file is False)
    return report(context, checked, effects_of(context, changes, project), project)


def check_changes(
    context: Context, changes: Sequence[FileChange], rules: Sequence[Standard], project: str | None
) -> list[FileOutcome]:
    """Check each changed file against the rules in force."""
    checker = Checker(context=context, rules=rules)
    checked = []
    for change in changes:
        if change.kind == "delete":
            checked.append(check_deletion(context, change, rules, project))
        else:
            checked.append(checker.check(change))
    return checked


def add_linters(context: Context, checked: Sequence[FileOutcome], *, is_fragment: bool = False) -> None:
    """Add what the project's own linters find to some checked files, if the settings turn them on."""
    if context.settings.runs_linters:
        from lorewell.standards.linters import runs

        runs.add_linters(context, checked, is_fragment=is_fragment)


def report(context: Context, checked: Sequence[FileOutcome], effects: ChangeEffects, project: str | None) -> Review:
    """Make one review of some checked files, with what the team has recorded that bears on them."""
    changes = [outcome.change for outcome in checked if not outcome.change.why_unread]
    verdict = gravest(outcome.verdict for outcome in checked)
    return Review(
        verdict=verdict,
        score=outcomes.overall_score(checked),
        approved=verdict == "passed",
        comments=[Comment.of(finding) for outcome in checked for finding in outcome.findings],
        files=[outcome.reported(outcome.verdict) for outcome in checked],
        checked_rules=outcomes.checked_rules(checked),
        unchecked_rules=outcomes.unchecked_rules(checked),
        linters=[run for outcome in checked for run in outcome.linters],
        related_decisions=related_decisions(context, changes, project),
        known_errors=_known_errors(context, changes, project),
        changed_evidence=effects.changed_evidence,
        fixes_taken_back=effects.fixes_taken_back,
        method=outcomes.method_of(checked),
        notices=outcomes.notices_of(checked) + effects.all_notices,
    )


def related_decisions(context: Context, changes: Sequence[FileChange], project: str | None) -> list[Decision]:
    """List the standing decisions that bear on the code of some changes."""
    found = {}
    for change in changes[:_MOST_FILES_LOOKED_UP]:
        for decision in related.standing_decisions(context, change.shown, path=change.path, project=project):
            found[decision.id] = decision
    return list(found.values())[:_MOST_RELATED]


def _known_errors(context: Context, changes: Sequence[FileChange], project: str | None) -> list[Solution]:
    found = {}
    for change in changes[:_MOST_FILES_LOOKED_UP]:
        for solution in related.known_errors(context, change.shown, path=change.path, project=project):
            found[solution.id] = solution
    return list(found.values())[:_MOST_RELATED]
