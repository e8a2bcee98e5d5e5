"""Reviewing many files together, each with a review of its own, as `lorewell review` does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lorewell.registry import Context, replies
from lorewell.standards import review
from lorewell.standards.checking.checker import Checker
from lorewell.standards.effects.gathering import effects_of
from lorewell.standards.effects.records import ChangeEffects
from lorewell.standards.reading.changes import FileChange
from lorewell.standards.reading.diffs import ChangeKind
from lorewell.standards.reading.working_tree import path_in_checkout
from lorewell.standards.reports import FileVerdict, Review, Verdict, gravest
from lorewell.standards.rules import rulebook
from lorewell.standards.rules.records import Standard
from lorewell.standards.rules.scope import applies_to


@dataclass(frozen=True, kw_only=True)
class FileReview:
    """The review of one file."""

    file: FileVerdict
    change_type: ChangeKind
    review: Review
    """What `review_code` would say of it."""
    remarks: list[str]
    """The review's notices, less those that only repeat what its fields say went unchecked."""
    is_for_checks: bool
    """Whether it is code, or a rule or a linter names it. Any other file is only listed."""


def review_files(context: Context, changes: Sequence[FileChange]) -> list[FileReview]:
    """Review some whole files."""
    rules = rulebook.in_force(context)
    effects = _with_own_uris(context, effects_of(context, changes, None))
    checker = Checker(context=context, rules=rules, project=None)
    are_for_checks = [_is_for_checks(context, change, rules) for change in changes]
    outcomes = []
    for change, is_for_checks in zip(changes, are_for_checks, strict=True):
        outcomes.append(checker.check(change if is_for_checks else _without_text(change)))
    review.add_linters(context, outcomes)

    reviews = []
    for outcome, is_for_checks in zip(outcomes, are_for_checks, strict=True):
        own_effects = effects.in_file(outcome.change.path)
        reviews.append(
            FileReview(
                file=outcome.reported(outcome.verdict),
                change_type=outcome.change.kind,
                review=review.report(context, [outcome], own_effects, None),
                remarks=outcome.notices + own_effects.all_notices,
                is_for_checks=is_for_checks,
            )
        )
    return reviews


def verdict_on(reviews: Sequence[FileReview]) -> Verdict:
    """Return the verdict on all of some files. If there are none, nothing was checked, so nothing has passed."""
    if not reviews:
        return "unchecked"
    return gravest(each.file.verdict for each in reviews)


def are_approved(reviews: Sequence[FileReview]) -> bool:
    """Say whether every file that is for the checks has passed. A README stands in nobody's way."""
    return all(each.file.verdict == "passed" for each in reviews if each.is_for_checks)


def _is_for_checks(context: Context, change: FileChange, rules: Sequence[Standard]) -> bool:
    if change.language:
        return True
    path = path_in_checkout(context, change.path)
    if any(rule.paths and applies_to(rule, path) for rule in rules):
        return True
    if not context.settings.runs_linters:
        return False
    from lorewell.standards.linters import runs

    return bool(runs.set_up_for(context, [change.path], context.settings.linters))


def _without_text(change: FileChange) -> FileChange:
    why_unread = change.why_unread or "it is not code"
    return replace(change, is_whole=False, old_stretches=(), new_stretches=(), why_unread=why_unread)


def _with_own_uris(context: Context, effects: ChangeEffects) -> ChangeEffects:
    """Name each file that has changed evidence by its URI in the caller's checkout, as an operation's reply would."""
    ids = replies.with_own_uris(context.store, {"ids": [each.id for each in effects.changed_evidence]})["ids"]
    changed_evidence = [replace(each, id=id) for each, id in zip(effects.changed_evidence, ids, strict=True)]
    return replace(effects, changed_evidence=changed_evidence)
