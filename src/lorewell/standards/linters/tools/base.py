"""What every linter has in common."""

from abc import ABC, abstractmethod
from pathlib import Path

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from lorewell.standards.linters.launching import LinterProgram
from lorewell.standards.linters.records import LintedFile, LinterOutcome


class Linter(ABC):
    """One linter."""

    name: str
    program_name: str
    stands_in_for = ""
    """The name of an earlier linter that does all that this one does. A file which that has judged is left alone."""

    @abstractmethod
    def folder_for(self, path: Path, top: Path) -> Path | None:
        """Return the folder to run in for a file, or None if the project has not set this linter up for it."""

    @abstractmethod
    def check(self, program: LinterProgram, files: list[LintedFile]) -> list[LinterOutcome]:
        """Return an outcome for each file, or raise `LinterFailedError` for all of them."""

    def takes_alone(self, file: LintedFile) -> bool:
        """Say whether a file needs a run to itself, as it does if its text goes to standard input."""
        return False


class CamelCased(BaseModel):
    """A part of a JSON report whose keys are in camel case."""

    model_config = ConfigDict(alias_generator=to_camel)


def ignored(file: LintedFile, reason: str = "its configuration leaves this file out") -> LinterOutcome:
    """Return the outcome for a file that a linter passes over by design."""
    return LinterOutcome(file=file, status="ignored", reason=reason)


def not_on_disk(file: LintedFile) -> LinterOutcome:
    """Return the outcome for a file that a linter could only read from the disk, where it differs."""
    reason = "it reads only the disk, where the file is not as it is under review"
    return LinterOutcome(file=file, status="not_run", reason=reason)
