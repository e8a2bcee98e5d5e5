"""`lorewell review`: holding code to the standards."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from lorewell.cli import linter_notes, options, terminal
from lorewell.cli.session import open_session
from lorewell.cli.terminal import note, style
from lorewell.core.errors import InputError, counted, some_of
from lorewell.core.settings import MB
from lorewell.core.types import Data, storable
from lorewell.text.languages import code_type

if TYPE_CHECKING:
    from lorewell.cli.changed_files import ChangedFile
    from lorewell.registry import Context
    from lorewell.standards.file_reviews import FileReview
    from lorewell.standards.reading.changes import FileChange
    from lorewell.standards.reports import Review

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
    from lorewell.standards import file_reviews

    with open_session(store, reads=True) as session:
        context = _review_context(session.context, project, no_model=no_model)
        if from_git:
            found = list(changed_files.in_git(diff, files or [], context.settings))
        else:
            found = list(changed_files.on_disk(files or [], context.settings))
        changes = [_as_change(context, file) for file in found]
        reviews = file_reviews.review_files(context, [change for change in changes if change])
        hint = linter_notes.hint(context, reviews)
        if sarif:
            terminal.print_json(sarif_log(reviews))
        elif as_json:
            terminal.print_json(_as_json(context, reviews))
        else:
            _print_reviews(reviews, changed_files.repository_top())

    unread = [file for file in found if file.read_error and code_type(file.path)]
    terminal.warn(f"{storable(file.path)} was not reviewed: {file.read_error}." for file in unread)
    _note_summary(reviews)
    if hint:
        note(hint)
    verdicts = {each.file.verdict for each in reviews}
    is_incomplete = "unchecked" in verdicts or linter_notes.has_lapse(reviews)
    if "failed" in verdicts or unread or (fail_on_unchecked and is_incomplete):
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


def _as_change(context: "Context", file: "ChangedFile") -> "FileChange | None":
    """Make the change to review of a file, or None if it is empty and was so before."""
    from lorewell.core.unicode_text import decode_unicode
    from lorewell.sources import decoding
    from lorewell.standards.reading import intake
    from lorewell.standards.reading.changes import FileChange, change_of_text

    path = storable(file.path)
    old_path = storable(file.old_path) or path
    why_unread = file.read_error or file.why_left_out
    if decoding.is_binary(file.data):
        why_unread = "it is binary"
    elif not code_type(path) and max(len(file.data), len(file.previous)) > context.settings.max_text_mb * MB:
        why_unread = "it is too large"
    if why_unread:
        return FileChange(path=path, old_path=old_path, kind=file.kind, is_whole=False, why_unread=why_unread)

    code = intake.normalised(decode_unicode(file.data), context.settings)
    previous = intake.normalised(decode_unicode(file.previous), context.settings)
    if code.strip():
        change = change_of_text(code, path=path, kind=file.kind, previous=previous, is_whole=True)
    elif previous.strip():
        change = change_of_text(previous, path=path, kind="delete", previous=None, is_whole=True)
    else:
        return None
    return replace(change, old_path=old_path)


def _as_json(context: "Context", reviews: Sequence["FileReview"]) -> Data:
    """Return the verdict on all the files, and for each what `review_code` would, with its path."""
    from pydantic_core import to_jsonable_python

    from lorewell.registry import replies
    from lorewell.standards import file_reviews

    files = []
    for each in reviews:
        reply = replies.with_own_uris(context.store, to_jsonable_python(each.review))
        del reply["files"]
        files.append(to_jsonable_python(each.file) | {"change_type": each.change_type} | reply)
    return {
        "verdict": file_reviews.verdict_on(reviews),
        "approved": file_reviews.are_approved(reviews),
        "unchecked": [each.file.path for each in reviews if each.file.verdict == "unchecked"],
        "files": files,
    }


def _print_reviews(reviews: Sequence["FileReview"], top: Path) -> None:
    """Print what there is to say of each file, and then list the unchecked ones."""
    for each in reviews:
        path = _shown(each.file.path, top)
        for fix in each.review.fixes_taken_back:
            _print_effect(f"{path}:{fix.line}:", "fix", f"{fix.message} [{fix.id}]")
        for evidence in each.review.changed_evidence:
            _print_effect(f"{path}:{evidence.line}:", "evidence", f"{evidence.message} [{evidence.id}]")
        if each.review.comments:
            _print_comments(each.review, path)
    _print_unchecked(reviews, top)


def _shown(path: str, top: Path) -> str:
    """Write the path of a file in the repository from the working directory, and any other in full."""
    if Path(path).is_absolute():
        return path
    return os.path.relpath(top / path)


def _print_effect(place: str, label: str, message: str) -> None:
    print(style(place, "cyan"), style(label, "magenta", bold=True), style(message))


def _print_comments(review: "Review", path: str) -> None:
    """Print a file's comments by line, the decisions that bear on it, and its score."""
    for comment in sorted(review.comments, key=lambda comment: comment.line or 0):
        place = style(f"{path}:{comment.line or 1}:", "cyan")
        severity = style(comment.severity, _SEVERITY_COLOURS[comment.severity], bold=True)
        print(place, severity, style(f"{comment.rule} {comment.message}"))
        if comment.suggestion:
            print(terminal.wrapped(comment.suggestion, "    "))
    for decision in review.related_decisions:
        print(terminal.wrapped(f"Decided on {decision.topic}: {decision.decision}", "    "))
    if review.verdict != "unchecked":
        verdict = "approved" if review.approved else "refused"
        print(style(f"{path}: {review.score} of 100, {verdict}", dim=True))


def _print_unchecked(reviews: Sequence["FileReview"], top: Path) -> None:
    """List the files that are unchecked, and why. Many that have one reason share a line."""
    from lorewell.standards.checking.outcomes import said_of_each

    paths_by_reason: dict[str, list[str]] = {}
    for each in reviews:
        if each.file.verdict == "unchecked":
            paths_by_reason.setdefault(each.file.why_unchecked, []).append(_shown(each.file.path, top))
    for reason, paths in paths_by_reason.items():
        if len(paths) > _MOST_LISTED_FOR_A_REASON:
            paths = [some_of(paths, _MOST_LISTED_FOR_A_REASON)]
            reason = said_of_each(reason)
        for path in paths:
            print(style(f"{path}: unchecked, since {reason}", dim=True))


def _note_summary(reviews: Sequence["FileReview"]) -> None:
    """Warn of what the reviews note, and say how many files were reviewed, by what, and with what verdicts."""
    if not reviews:
        note("There is nothing to review.")
        return
    methods = "machine checks"
    paths_by_remark: dict[str, list[str]] = {}
    for each in reviews:
        for remark in each.remarks:
            paths_by_remark.setdefault(remark, []).append(each.file.path)
        if each.review.method == "llm":
            methods = "the model and machine checks"
    terminal.warn(f"{some_of(paths)}: {remark}" for remark, paths in paths_by_remark.items())
    linter_notes.note_linters(reviews)
    verdicts = [each.file.verdict for each in reviews]
    tally = f"{verdicts.count('failed') or 'none'} refused"
    if "unchecked" in verdicts:
        tally += f", {verdicts.count('unchecked'):,} unchecked"
    note(f"Reviewed {counted(len(reviews), 'file')} by {methods}: {tally}.")
