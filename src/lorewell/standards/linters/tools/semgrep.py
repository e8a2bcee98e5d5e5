"""Semgrep, with the rules that the project keeps in its own files."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from lorewell.standards.linters import locating, weaknesses
from lorewell.standards.linters.launching import LinterProgram
from lorewell.standards.linters.records import Diagnostic, LintedFile, LinterFailedError, LinterOutcome
from lorewell.standards.linters.tools.base import Linter, ignored

_IGNORE_FILES = (".semgrepignore", ".gitignore")  # the first may include the second
_SCAN = (
    "scan",
    "--json",
    "--quiet",
    "--metrics=off",
    "--disable-version-check",
    "--oss-only",
    "--no-autofix",
    "--no-git-ignore",
    "--no-rewrite-rule-ids",
)
_RULES_KEY = re.compile(r"""(?m)^[{ ]*["']?rules["']?:""")
_JOINING_RULE = re.compile(r"""\bmode["']?: *["']?join\b""")


class _SemgrepPlace(BaseModel):
    line: int


class _SemgrepDetails(BaseModel):
    message: str
    severity: str
    metadata: dict[str, object] = {}
    is_ignored: bool = False


class _SemgrepMatch(BaseModel):
    check_id: str
    path: str
    start: _SemgrepPlace
    end: _SemgrepPlace
    extra: _SemgrepDetails


class _SemgrepProblem(BaseModel):
    level: str
    message: str = "it gave no cause"
    path: str = ""


class _SemgrepPaths(BaseModel):
    scanned: list[str]


class _SemgrepReport(BaseModel):
    results: list[_SemgrepMatch]
    errors: list[_SemgrepProblem]
    paths: _SemgrepPaths


class Semgrep(Linter):
    """Runs Semgrep on copies of the files.

    It reads each file alone, so a copy serves as well as the original. Scanning a folder of them, it also heeds
    .semgrepignore, which it does not for files that are named to it.
    """

    name = "semgrep"
    program_name = "semgrep"

    def folder_for(self, path: Path, top: Path) -> Path | None:
        for folder in locating.folders_up(path.parent, top):
            if any(_rule_files(folder)):
                return folder
        return None

    def check(self, program: LinterProgram, files: list[LintedFile]) -> list[LinterOutcome]:
        arguments = list(_SCAN)
        for rule_file in sorted(_rule_files(program.folder)):
            if _JOINING_RULE.search(locating.text_of(rule_file)):
                raise LinterFailedError(f"{rule_file.name} has a rule in join mode, which may download others")
            arguments.append(f"--config={rule_file}")
        copies = program.scratch / "copies"
        for file in files:
            _copy(file, program.folder, copies)

        # With settings of its own it is logged in nowhere, and leaves the user's alone.
        environment: dict[str, str | None] = {name: None for name in os.environ if name.startswith("SEMGREP_")}
        environment["SEMGREP_SETTINGS_FILE"] = str(program.scratch / "settings.yml")
        environment["SEMGREP_LOG_FILE"] = str(program.scratch / "log")
        printed = replace(program, folder=copies).run([*arguments, "."], environment=environment)
        report = printed.parsed(_SemgrepReport)
        for problem in report.errors:
            if problem.level == "error" and not problem.path:
                raise LinterFailedError(problem.message)
        if printed.status:
            raise printed.failure()
        return [_outcome(file, file.path.relative_to(program.folder), report) for file in files]


def _rule_files(folder: Path) -> Iterator[Path]:
    """Yield the files of rules that a folder has."""
    for suffix in ("yml", "yaml"):
        if os.path.isfile(folder / f".semgrep.{suffix}"):  # noqa: PTH113 (it never raises)
            yield folder / f".semgrep.{suffix}"
        if _RULES_KEY.search(locating.text_of(folder / f"semgrep.{suffix}")):  # a CI workflow may have this name too
            yield folder / f"semgrep.{suffix}"
        for path in (folder / ".semgrep").rglob(f"*.{suffix}"):
            if ".test." not in path.name:
                yield path


def _copy(file: LintedFile, folder: Path, copies: Path) -> None:
    """Write a file's text at its path under `copies`, with the ignore files above it."""
    copy = copies / file.path.relative_to(folder)
    copy.parent.mkdir(parents=True, exist_ok=True)
    for parent in locating.folders_up(file.path.parent, folder):
        for name in _IGNORE_FILES:
            if (parent / name).is_file():
                (copies / parent.relative_to(folder) / name).write_text(locating.text_of(parent / name), "utf-8")
    copy.write_bytes(file.content)


def _outcome(file: LintedFile, path: Path, report: _SemgrepReport) -> LinterOutcome:
    """Return the outcome for the file that a report knows by `path`."""
    diagnostics = []
    for match in report.results:
        if Path(match.path) == path and not match.extra.is_ignored:
            diagnostics.append(_diagnostic(match))
    for problem in report.errors:
        if Path(problem.path) == path:
            return LinterOutcome(file=file, status="failed", reason=problem.message, diagnostics=diagnostics)
    if path not in map(Path, report.paths.scanned):
        return ignored(file, "it has no rule for this file, or is told to leave it out")
    return LinterOutcome(file=file, diagnostics=diagnostics)


def _diagnostic(match: _SemgrepMatch) -> Diagnostic:
    return Diagnostic(
        rule=match.check_id,
        message=match.extra.message,
        severity=weaknesses.severity_named(match.extra.severity),
        line=match.start.line,
        last_line=match.end.line,
        cwe=weaknesses.named_in(str(match.extra.metadata.get("cwe", ""))),
    )
