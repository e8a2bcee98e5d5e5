"""`lorewell review`: holding code to the standards."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from lorewell.cli import options, terminal, wording
from lorewell.cli.session import open_session
from lorewell.cli.terminal import counted, note, style
from lorewell.core.errors import InputError
from lorewell.core.types import Data, storable

if TYPE_CHECKING:
    from lorewell.cli.changed_files import ChangedFile
    from lorewell.registry import Context

_SEVERITY_COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}


@dataclass(kw_only=True)
class _ReviewedFiles:
    """The result of `review_code` for each file, and a warning for each file that could not be read."""

    reviews: list[Data] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    @property
    def approved(self) -> bool:
        """Whether every file was read and approved."""
        return not self.unread and all(review["verdict"] != "failed" for review in self.reviews)


def review(
    files: Annotated[list[str] | None, Argument(metavar="FILE", help="Files, folders and quoted globs.")] = None,
    staged: Annotated[bool, Option("--staged", help="The changes that are staged for commit.")] = False,
    diff: Annotated[str | None, Option(metavar="REF", help="The changes since branching from this revision.")] = None,
    sarif: Annotated[bool, Option("--sarif", help="Print SARIF 2.1.0, for code scanning.")] = False,
    no_model: Annotated[bool, Option("--no-model", help="Use only the machine checks.")] = False,
    project: options.RepositoryProject = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Review code against the standards. Fails unless every file is approved."""
    from_git = staged or diff is not None
    if (staged and diff is not None) or (sarif and as_json) or not (files or from_git):
        raise InputError("review takes files, --staged or --diff REF, and at most one of --sarif and --json.")
    from lorewell.cli import changed_files
    from lorewell.cli.sarif import sarif_log

    with open_session(store, reads=True) as session:
        context = _review_context(session.context, project, no_model=no_model)
        if from_git:
            changes = changed_files.in_git(diff, files or [], context.settings)
        else:
            changes = changed_files.on_disk(files or [], context.settings)
        reviewed = _review_files(context, changes)

    if sarif:
        terminal.print_json(sarif_log(reviewed.reviews))
    elif as_json:
        terminal.print_json({"approved": reviewed.approved, "files": reviewed.reviews})
    else:
        top = changed_files.repository_top()
        for file_review in reviewed.reviews:
            _print_review(file_review, top)
    _note_summary(reviewed)
    if not reviewed.approved:
        raise Exit(1)


def _review_context(context: "Context", project: str | None, *, no_model: bool) -> "Context":
    """Return a context in the given project, or else in that of this repository, and without a model if asked."""
    from lorewell.ingest.projects import project_at

    if project is None:
        project = project_at(context.store, Path.cwd())
    settings = context.settings
    if no_model:
        settings = replace(settings, model="none")
    return replace(context, settings=settings, caller=replace(context.caller, project=project or None))


def _review_files(context: "Context", changes: Iterable["ChangedFile"]) -> _ReviewedFiles:
    """Review each file that is code, or that a rule names by its path. An empty or binary one is passed over."""
    from lorewell.sources import decoding
    from lorewell.standards import rulebook, scope
    from lorewell.text.languages import code_type

    rules_with_paths = [rule for rule in rulebook.in_force(context) if rule.paths]
    reviewed = _ReviewedFiles()
    for change in changes:
        path = storable(change.path)
        code = "" if decoding.is_binary(change.data) else decoding.decode(change.data)
        if not code_type(path, code) and not any(scope.applies_to(rule, path) for rule in rules_with_paths):
            continue
        if change.why_unread:
            reviewed.unread.append(f"{path} was not reviewed: {change.why_unread}.")
        elif code.strip():
            previous = decoding.decode(change.previous)
            arguments = {
                "code": code,
                "file_path": path,
                "change_type": change.kind,
                "previous": previous,
                "whole_file": True,
            }
            result = context.call("review_code", arguments)
            reviewed.reviews.append({"path": path, "change_type": change.kind} | result)
    return reviewed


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
    verdict = "approved" if review["approved"] else "refused"
    print(style(f"{path}: {review['score']} of 100, {verdict}", dim=True))


def _note_summary(reviewed: _ReviewedFiles) -> None:
    """Warn of what could not be checked, and say how many files were reviewed, by what, and how many refused."""
    from lorewell.standards import outcomes

    refused = 0
    methods = "machine checks"
    for review in reviewed.reviews:
        for notice in review["notices"]:
            if not notice.startswith(outcomes.UNCOVERED):
                terminal.warn([f"{review['path']}: {notice}"])
        if review["verdict"] == "failed":
            refused += 1
        if review["method"] == "llm":
            methods = "the model and machine checks"
    terminal.warn(reviewed.unread)
    note(f"Reviewed {counted(len(reviewed.reviews), 'file')} by {methods}: {refused or 'none'} refused.")
