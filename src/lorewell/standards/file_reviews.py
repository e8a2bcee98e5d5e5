"""Reviewing many files together, each with a review of its own, as `lorewell review` does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lorewell.index.roles import DATA_LANGUAGES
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
    must_be_checked: bool
    """Whether it is code, or a rule or a linter names it. Prose and data need not be."""


def review_files(context: Context, changes: Sequence[FileChange]) -> list[FileReview]:
    """Review some whole files."""
    rules = rulebook.in_force(context)
    effects = _with_own_uris(context, effects_of(context, changes, None))
    checker = Checker(context=context, rules=rules, project=None)
    named_paths = {change.path for change in changes if not _is_code(change) and _is_named(context, change, rules)}
    outcomes = []
    for change in changes:
        is_read = change.language is not None or change.path in named_paths
        outcomes.append(checker.check(change if is_read else _without_text(change)))
    review.add_linters(context, outcomes)

    reviews = []
    for outcome in outcomes:
        own_effects = effects.in_file(outcome.change.path)
        reviews.append(
            FileReview(
                file=outcome.reported(outcome.verdict),
                change_type=outcome.change.kind,
                review=review.report(context, [outcome], own_effects, None),
                remarks=outcome.notices + own_effects.all_notices,
                must_be_checked=_is_code(outcome.change) or outcome.change.path in named_paths,
            )
        )
    return reviews


def verdict_on(reviews: Sequence[FileReview]) -> Verdict:
    """Return the verdict on all of some files. If there are none, nothing was checked, so nothing has passed."""
    if not reviews:
        return "unchecked"
    return gravest(each.file.verdict for each in reviews)


def are_approved(reviews: Sequence[FileReview]) -> bool:
    """Say whether no file has failed, and all that must be checked have been. A README stands in nobody's way."""
    if any(each.file.verdict == "failed" for each in reviews):
        return False
    return all(each.file.verdict == "passed" for each in reviews if each.must_be_checked)


def _is_code(change: FileChange) -> bool:
    return change.language is not None and change.language not in DATA_LANGUAGES


def _is_named(context: Context, change: FileChange, rules: Sequence[Standard]) -> bool:
    """Say whether a rule's paths name a file, or a linter that is on is set up for it."""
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
