"""`lorewell review`: holding code to the standards."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from lorewell.cli import linter_notes, options, terminal, wording
from lorewell.cli.session import open_session
from lorewell.cli.terminal import counted, note, style
from lorewell.core.errors import InputError, some_of
from lorewell.core.settings import MB
from lorewell.core.types import Data, storable
from lorewell.text.languages import code_type

if TYPE_CHECKING:
    from lorewell.cli.changed_files import ChangedFile
    from lorewell.registry import Context
    from lorewell.standards.reading.changes import FileChange
    from lorewell.standards.rules.records import Standard

_SEVERITY_COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}
_MOST_LISTED_FOR_A_REASON = 3


def review(
    files: Annotated[list[str] | None, Argument(metavar="FILE", help="Files, folders and quoted globs.")] = None,
    staged: Annotated[bool, Option("--staged", help="The changes that are staged for commit.")] = False,
    diff: Annotated[str | None, Option(metavar="REF", help="The changes since branching from this revision.")] = None,
    sarif: Annotated[bool, Option("--sarif", help="Print SARIF 2.1.0, for code scanning.")] = False,
    no_model: Annotated[bool, Option("--no-model", help="Use only the machine checks.")] = False,
    fail_on_unchecked: Annotated[bool, Option("--fail-on-unchecked", help="Fail if a file is unchecked, too.")] = False,
    project: options.RepositoryProject = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Review code against the standards. Fails if any file does, and lists those that are unchecked."""
    from_git = staged or diff is not None
    if (staged and diff is not None) or (sarif and as_json) or not (files or from_git):
        raise InputError("review takes files, --staged or --diff REF, and at most one of --sarif and --json.")
    from lorewell.cli import changed_files
    from lorewell.cli.sarif import sarif_log
    from lorewell.standards.reports import gravest

    with open_session(store, reads=True) as session:
        context = _review_context(session.context, project, no_model=no_model)
        if from_git:
            found = list(changed_files.in_git(diff, files or [], context.settings))
        else:
            found = list(changed_files.on_disk(files or [], context.settings))
        reviews = _review_files(context, found)
        hint = linter_notes.hint(context, reviews)

    verdict = gravest(file_review["verdict"] for file_review in reviews)
    if sarif:
        terminal.print_json(sarif_log(reviews))
    elif as_json:
        unchecked = [file_review["path"] for file_review in reviews if file_review["verdict"] == "unchecked"]
        summary = {"verdict": verdict, "approved": verdict == "passed", "unchecked": unchecked}
        terminal.print_json(summary | {"files": reviews})
    else:
        top = changed_files.repository_top()
        for file_review in reviews:
            _print_effects(file_review, top)
            _print_review(file_review, top)
        _print_unchecked(reviews, top)
    unread = [file for file in found if file.why_unread and code_type(file.path)]
    terminal.warn(f"{storable(file.path)} was not reviewed: {file.why_unread}." for file in unread)
    _note_summary(reviews)
    if hint:
        note(hint)
    is_incomplete = verdict == "unchecked" or linter_notes.has_lapse(reviews)
    if verdict == "failed" or unread or (fail_on_unchecked and is_incomplete):
        raise Exit(1)


def _review_context(context: "Context", project: str | None, *, no_model: bool) -> "Context":
    """Return a context in the given project, or else in that of this repository, and without a model if asked."""
    from lorewell.ingest.projects import project_at

    if project is None:
        project = project_at(context.store, Path.cwd())
    settings = context.settings
    if no_model:
        settings = replace(settings, model="none")
    context = replace(context, settings=settings, caller=replace(context.caller, project=project or None))
    return replace(context, operation="review_code", view=context.checkouts.view_for_reading(context))


def _review_files(context: "Context", files: Sequence["ChangedFile"]) -> list[Data]:
    """Review the files together, and return for each what `review_code` would, with its path."""
    from pydantic_core import to_jsonable_python

    from lorewell.registry import replies
    from lorewell.standards import review
    from lorewell.standards.effects.gathering import effects_of
    from lorewell.standards.rules import rulebook

    rules = rulebook.in_force(context)
    changes = [change for file in files if (change := _as_change(context, file))]
    effects = effects_of(context, changes, None)
    checked = review.check_changes(context, [_to_check(context, change, rules) for change in changes], rules, None)
    review.add_linters(context, checked)
    reviews = []
    for outcome in checked:
        result = to_jsonable_python(review.report(context, [outcome], effects.in_file(outcome.change.path), None))
        (about_file,) = result.pop("files")
        reviews.append(about_file | {"change_type": outcome.change.kind} | replies.with_own_uris(context.store, result))
    return reviews


def _as_change(context: "Context", file: "ChangedFile") -> "FileChange | None":
    """Make the change to review of a file, or None if it is empty and was so before."""
    from lorewell.sources import decoding
    from lorewell.standards.reading import intake
    from lorewell.standards.reading.changes import FileChange, change_of_text

    path = storable(file.path)
    old_path = storable(file.old_path) or path
    why_unread = file.why_unread or file.why_left_out
    if decoding.is_binary(file.data):
        why_unread = "it is binary"
    elif not code_type(path) and max(len(file.data), len(file.previous)) > context.settings.max_text_mb * MB:
        why_unread = "it is too large"
    if why_unread:
        return FileChange(path=path, old_path=old_path, kind=file.kind, is_whole=False, why_unread=why_unread)

    code = intake.normalised(decoding.decode(file.data), context.settings)
    previous = intake.normalised(decoding.decode(file.previous), context.settings)
    if code.strip():
        change = change_of_text(code, path=path, kind=file.kind, previous=previous, is_whole=True)
    elif previous.strip():
        change = change_of_text(previous, path=path, kind="delete", previous=None, is_whole=True)
    else:
        return None
    return replace(change, old_path=old_path)


def _to_check(context: "Context", change: "FileChange", rules: Sequence["Standard"]) -> "FileChange":
    """Return a change as the checks get it. They read only code, and what a rule or a linter names by its path."""
    from lorewell.standards.rules import scope

    is_named = any(rule.paths and scope.applies_to(rule, change.path) for rule in rules)
    is_code = code_type(change.path, change.shown) is not None
    if change.why_unread or is_named or is_code or linter_notes.is_linted(context, change.path):
        return change
    return replace(change, is_whole=False, old_stretches=(), new_stretches=(), why_unread="it is not code")


def _print_effects(review: Data, top: Path) -> None:
    """Print the fixes that a file's change takes back, and the items whose evidence it alters."""
    path = wording.short_path(top / review["path"])
    for label, field in (("fix", "fixes_taken_back"), ("evidence", "changed_evidence")):
        for effect in review[field]:
            place = style(f"{path}:{effect['line']}:", "cyan")
            print(place, style(label, "magenta", bold=True), style(f"{effect['message']} [{effect['id']}]"))


def _print_review(review: Data, top: Path) -> None:
    """Print a file's comments by line, the decisions that bear on it, and its score; or nothing without comments."""
    if not review["comments"]:
        return
    path = wording.short_path(top / review["path"])
    for comment in sorted(review["comments"], key=lambda comment: comment["line"] or 0):
        place = style(f"{path}:{comment['line'] or 1}:", "cyan")
        severity = style(comment["severity"], _SEVERITY_COLOURS[comment["severity"]], bold=True)
        print(place, severity, style(f"{comment['rule']} {comment['message']}"))
        if comment["suggestion"]:
            print(terminal.wrapped(comment["suggestion"], "    "))
    for decision in review["related_decisions"]:
        print(terminal.wrapped(f"Decided on {decision['topic']}: {decision['decision']}", "    "))
    if review["verdict"] != "unchecked":
        verdict = "approved" if review["approved"] else "refused"
        print(style(f"{path}: {review['score']} of 100, {verdict}", dim=True))


def _print_unchecked(reviews: Sequence[Data], top: Path) -> None:
    """List the files that are unchecked, and why. Many that have one reason share a line."""
    paths_by_reason: dict[str, list[str]] = {}
    for review in reviews:
        if review["verdict"] == "unchecked":
            paths_by_reason.setdefault(review["why_unchecked"], []).append(wording.short_path(top / review["path"]))
    for reason, paths in paths_by_reason.items():
        if len(paths) > _MOST_LISTED_FOR_A_REASON:
            paths = [some_of(paths, _MOST_LISTED_FOR_A_REASON)]
            reason = re.sub(r"^it\b", "each", reason)
        for path in paths:
            print(style(f"{path}: unchecked, since {reason}", dim=True))


def _note_summary(reviews: Sequence[Data]) -> None:
    """Warn of what the reviews note, and say how many files were reviewed, by what, and with what verdicts."""
    from lorewell.standards.checking import outcomes

    methods = "machine checks"
    paths_by_notice: dict[str, list[str]] = {}
    for review in reviews:
        for notice in review["notices"]:
            if not notice.startswith((outcomes.UNCOVERED, outcomes.UNCHECKED)):
                paths_by_notice.setdefault(notice, []).append(review["path"])
        if review["method"] == "llm":
            methods = "the model and machine checks"
    terminal.warn(f"{some_of(paths)}: {notice}" for notice, paths in paths_by_notice.items())
    linter_notes.note_linters(reviews)
    verdicts = [review["verdict"] for review in reviews]
    tally = f"{verdicts.count('failed') or 'none'} refused"
    if "unchecked" in verdicts:
        tally += f", {verdicts.count('unchecked'):,} unchecked"
    note(f"Reviewed {counted(len(reviews), 'file')} by {methods}: {tally}.")
