"""Running the linters that the owner's settings allow, each once for as many files as it can take."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from lorewell.core import linter_settings
from lorewell.core.settings import Settings
from lorewell.registry import Context
from lorewell.standards.checking.outcomes import FileOutcome
from lorewell.standards.linters import findings, locating, permission
from lorewell.standards.linters.launching import LinterProgram
from lorewell.standards.linters.records import LintedFile, LinterFailedError, LinterOutcome, NotLintedError
from lorewell.standards.linters.tools.base import Linter
from lorewell.standards.linters.tools.commands import SarifCommand
from lorewell.standards.linters.tools.eslint import Eslint
from lorewell.standards.linters.tools.go_vet import GoVet
from lorewell.standards.linters.tools.golangci import GolangciLint
from lorewell.standards.linters.tools.ruff import Ruff
from lorewell.standards.linters.tools.semgrep import Semgrep
from lorewell.standards.linters.whole_files import whole_file
from lorewell.standards.reading.changes import FileChange
from lorewell.standards.reports import LinterRun

_KNOWN_LINTERS: tuple[Linter, ...] = (Ruff(), Eslint(), GolangciLint(), GoVet(), Semgrep())
_MOST_FILES_IN_A_RUN = 250  # which keeps a command line short enough


@dataclass(frozen=True, kw_only=True)
class _Subject:
    """A file to lint, and the review to which the findings go."""

    file: LintedFile
    review: FileOutcome


@dataclass(frozen=True, kw_only=True)
class _Setup:
    """Where a linter runs for some files, and its program there, if it is installed."""

    folder: Path
    program: Path | None


def add_linters(context: Context, reviewed: Sequence[FileOutcome], *, is_fragment: bool = False) -> None:
    """Run the project's linters on some reviewed files, if the settings say so, and add what comes of it to each.

    `is_fragment` says that the caller has called the code a part of its file.
    """
    linters = _chosen_linters(context.settings, context.settings.linters)
    if not linters:
        return
    # A path may come twice, as in a series of patches. Each of its texts is then linted in a round of its own.
    rounds: list[dict[Path, _Subject]] = []
    times_seen: Counter[Path] = Counter()
    for outcome in reviewed:
        try:
            file = _file_to_lint(context, linters, outcome.change, is_fragment=is_fragment)
        except NotLintedError as error:
            _note_refusal(context, linters, outcome, reason=str(error))
            continue
        if file:
            if times_seen[file.path] == len(rounds):
                rounds.append({})
            rounds[times_seen[file.path]][file.path] = _Subject(file=file, review=outcome)
            times_seen[file.path] += 1

    for linter in linters:
        deadline = time.monotonic() + context.settings.linter_timeout
        for subjects in rounds:
            wanted = [subject.file for subject in subjects.values() if not _is_covered(linter, subject.review)]
            for linted in _outcomes(linter, wanted, context.settings, deadline):
                findings.add_to_review(linter.name, linted, into=subjects[linted.file.path].review)


def set_up_for(context: Context, paths: Sequence[str], choice: str) -> list[str]:
    """Name the linters that a value of the setting `linters` would run on some files. It runs nothing."""
    linters = _chosen_linters(context.settings, choice)
    names = []
    for path in paths:
        try:
            top = permission.checkout_top()
            file = permission.permitted_file(context, top, path)
        except NotLintedError:
            continue
        for linter in linters:
            is_settled = linter.name in names or linter.stands_in_for in names
            if not is_settled and linter.folder_for(file, top):
                names.append(linter.name)
    return names


def _chosen_linters(settings: Settings, choice: str) -> list[Linter]:
    """List the linters that a value of the setting `linters` turns on."""
    names = linter_settings.chosen_linters(choice)
    linters = [linter for linter in _KNOWN_LINTERS if linter.name in names]
    if linter_settings.COMMANDS in names:
        linters += map(SarifCommand, linter_settings.linter_commands(settings.linter_commands))
    return linters


def _file_to_lint(
    context: Context, linters: list[Linter], change: FileChange, *, is_fragment: bool
) -> LintedFile | None:
    """Return the whole file that a change leads to. Returns None if it leads to none, or no linter is set up for it."""
    if change.why_unread or not change.new_stretches:
        return None
    if not permission.may_run_linters(context):
        raise NotLintedError("they run only for the command line, Python and `lorewell mcp` in a project's folder")
    if not change.path:
        raise NotLintedError("the code has no file_path")
    top = permission.checkout_top()
    path = permission.permitted_file(context, top, change.path)
    if not any(linter.folder_for(path, top) for linter in linters):
        return None
    return whole_file(change, path, context.settings, is_fragment=is_fragment)


def _note_refusal(context: Context, linters: list[Linter], review: FileOutcome, *, reason: str) -> None:
    """Add to a file's review why no linter was given it, and that each which is set up for it did not run."""
    review.notices.append(f"No linter ran: {reason}.")
    name = review.change.path
    if not name or not permission.may_run_linters(context):  # such a caller is not told what the project has
        return
    try:
        path = permission.readable_file(context, name)
        top = permission.top_for(path)
        set_up = [linter for linter in linters if linter.folder_for(path, top)]
    except (NotLintedError, OSError):
        return
    review.linters += [LinterRun(name=linter.name, path=name, status="not_run", reason=reason) for linter in set_up]


def _is_covered(linter: Linter, review: FileOutcome) -> bool:
    """Say whether the linter for which this one stands in has checked a file, or has been told to leave it out."""
    return any(run.name == linter.stands_in_for and run.status in ("checked", "ignored") for run in review.linters)


def _outcomes(linter: Linter, files: list[LintedFile], settings: Settings, deadline: float) -> Iterator[LinterOutcome]:
    """Yield an outcome for each of the files that a linter is set up for."""
    top = permission.checkout_top()
    for setup, group in _grouped(linter, files, top).items():
        if setup.program is None:
            reason = f"{linter.program_name} is not installed in the project or on PATH"
            yield from (LinterOutcome(file=file, status="not_run", reason=reason) for file in group)
            continue
        for batch in _batches(linter, group):
            try:
                with TemporaryDirectory(prefix="lorewell-lint-", ignore_cleanup_errors=True) as scratch:
                    program = LinterProgram(
                        path=setup.program,
                        folder=setup.folder,
                        top=top,
                        scratch=Path(scratch).resolve(),
                        settings=settings,
                        deadline=deadline,
                    )
                    outcomes = linter.check(program, batch)
            except (LinterFailedError, OSError) as error:
                outcomes = [LinterOutcome(file=file, status="failed", reason=str(error)) for file in batch]
            yield from outcomes


def _grouped(linter: Linter, files: list[LintedFile], top: Path) -> dict[_Setup, list[LintedFile]]:
    """Group files by how a linter is set up for them. The packages of a monorepo may each have their own."""
    groups: dict[_Setup, list[LintedFile]] = {}
    for file in files:
        folder = linter.folder_for(file.path, top)
        if folder:
            program = locating.find_program(linter.program_name, file.path.parent, top)
            groups.setdefault(_Setup(folder=folder, program=program), []).append(file)
    return groups


def _batches(linter: Linter, files: list[LintedFile]) -> list[list[LintedFile]]:
    """Divide files into those that one run is given."""
    together = [file for file in files if not linter.takes_alone(file)]
    batches = []
    for start in range(0, len(together), _MOST_FILES_IN_A_RUN):
        batches.append(together[start : start + _MOST_FILES_IN_A_RUN])
    batches += [[file] for file in files if linter.takes_alone(file)]
    return batches
