"""Ruff, for Python."""

import re
from pathlib import Path

from pydantic import BaseModel

from lorewell.standards.linters import locating, weaknesses
from lorewell.standards.linters.launching import LinterProgram, Printed
from lorewell.standards.linters.records import Diagnostic, LintedFile, LinterOutcome
from lorewell.standards.linters.tools.base import Linter, ignored
from lorewell.standards.rules.records import Severity

_CHECK = ("check", "--no-fix", "--no-fix-only", "--no-cache", "--force-exclude", "--output-format=json")
_RUFF_TABLE = re.compile(r"(?m)^\s*\[*\s*tool\.ruff\b")
_LOGGED_FILE = re.compile(r"(?m)\] Checking: (.+?)\r?$")
_SYNTAX_ERROR_CODES = (None, "invalid-syntax", "E999")
_UNPARSABLE = b"def (:\n"

# Ruff calls everything an error. These are the rules for code that cannot work, and those for mere style.
_BROKEN_CODE = re.compile(r"E9\d+|F(63|7|82)\d+|PLE\d+")
_STYLE = re.compile(r"E[1-5]\d+|(W|I|D|N|Q|COM|UP|ANN|TD|FIX|ERA)\d+")


class _RuffPlace(BaseModel):
    row: int


class _RuffFix(BaseModel):
    message: str | None = None


class _RuffViolation(BaseModel):
    filename: str
    code: str | None
    message: str
    location: _RuffPlace
    end_location: _RuffPlace
    fix: _RuffFix | None = None


class Ruff(Linter):
    """Runs `ruff check` where there is a ruff.toml, or a pyproject.toml with a table for it."""

    name = "ruff"
    program_name = "ruff"

    def folder_for(self, path: Path, top: Path) -> Path | None:
        if path.suffix not in (".py", ".pyi"):
            return None
        for folder in locating.folders_up(path.parent, top):
            has_own_file = locating.nearest([".ruff.toml", "ruff.toml"], folder, top=folder)
            if has_own_file or _RUFF_TABLE.search(locating.text_of(folder / "pyproject.toml")):
                return folder
        return None

    def takes_alone(self, file: LintedFile) -> bool:
        return not file.is_on_disk

    def check(self, program: LinterProgram, files: list[LintedFile]) -> list[LinterOutcome]:
        if files[0].is_on_disk:
            printed = _run(program, ["--verbose", *(program.argument_for(file.path) for file in files)])
        else:
            printed = _run_on_input(program, files[0], files[0].content)
        violations = printed.parsed(list[_RuffViolation])
        logged_paths = _LOGGED_FILE.findall(printed.errors)

        outcomes = []
        for file in files:
            found = [_diagnostic(each) for each in violations if program.folder / each.filename == file.path]
            if found or str(file.path) in logged_paths or _is_included(program, file):
                outcomes.append(LinterOutcome(file=file, diagnostics=found))
            else:
                outcomes.append(ignored(file))
        return outcomes


def _run(program: LinterProgram, arguments: list[str], given: bytes = b"") -> Printed:
    printed = program.run([*_CHECK, *arguments], given=given, environment={"RUFF_OUTPUT_FILE": None})
    if printed.status not in (0, 1):
        raise printed.failure()
    return printed


def _run_on_input(program: LinterProgram, file: LintedFile, content: bytes) -> Printed:
    return _run(program, ["--stdin-filename", program.argument_for(file.path), "-"], content)


def _is_included(program: LinterProgram, file: LintedFile) -> bool:
    """Say whether ruff looks at a file. It reports an excluded one as clean, so it is shown one that cannot be."""
    return bool(_run_on_input(program, file, _UNPARSABLE).parsed(list[_RuffViolation]))


def _diagnostic(violation: _RuffViolation) -> Diagnostic:
    code = violation.code or "invalid-syntax"
    is_syntax_error = violation.code in _SYNTAX_ERROR_CODES
    advice = violation.fix.message if violation.fix else None
    return Diagnostic(
        rule=code,
        message=violation.message,
        severity="error" if is_syntax_error else _severity(code),
        line=violation.location.row,
        last_line=violation.end_location.row,
        suggestion=advice or "",
        cwe=weaknesses.of_rule(code),
        is_syntax_error=is_syntax_error,
    )


def _severity(code: str) -> Severity:
    if _BROKEN_CODE.fullmatch(code):
        return "error"
    if _STYLE.fullmatch(code):
        return "info"
    return "warning"
