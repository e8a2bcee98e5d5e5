"""What linters are given, and what they give back."""

from dataclasses import dataclass, field
from pathlib import Path

from lorewell.standards.reports import LinterStatus
from lorewell.standards.rules.records import Severity


@dataclass(frozen=True, kw_only=True)
class LintedFile:
    """A whole file as it is under review, which may not be as it is on disk."""

    path: Path
    """Absolute, with its links resolved."""
    text: str
    is_on_disk: bool
    """Whether the file on disk has this very text."""
    changed_lines: dict[int, int]
    """By the number of each changed line, the one that it has in the review, which may be of a part of the file."""
    line_end: str = "\n"

    @property
    def line_count(self) -> int:
        """How many lines it has."""
        return self.text.removesuffix("\n").count("\n") + 1

    @property
    def content(self) -> bytes:
        """The text as it would be saved."""
        return self.text.replace("\n", self.line_end).encode(errors="replace")


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """One thing that a linter says of a file."""

    rule: str
    message: str
    severity: Severity
    line: int | None
    last_line: int | None = None
    suggestion: str = ""
    cwe: tuple[int, ...] = ()
    is_syntax_error: bool = False


@dataclass(frozen=True, kw_only=True)
class LinterOutcome:
    """How one linter fared with one file."""

    file: LintedFile
    status: LinterStatus = "checked"
    reason: str = ""
    diagnostics: list[Diagnostic] = field(default_factory=list)


class NotLintedError(Exception):
    """No linter may or can be given a file. The message is a clause that says why."""


class LinterFailedError(Exception):
    """A linter crashed, ran out of time or printed nonsense. The message is a clause that says which."""
