"""What is reported about a change. Loading these loads no parser."""

from dataclasses import dataclass, field
from typing import Literal

from lorewell.core.types import Kind


@dataclass(frozen=True, kw_only=True)
class ChangedEvidence:
    """A decision, doc or other item that cites something which a change alters or removes."""

    id: str
    title: str
    kind: Kind
    evidence: str
    """What it cites, such as `auth.py::lifetime`."""
    state: Literal["changed", "renamed", "removed"]
    path: str
    line: int
    """The first line of the evidence that differs, in the file as it is after the change."""
    message: str


@dataclass(frozen=True, kw_only=True)
class FixTakenBack:
    """A recorded fix that a change undoes."""

    id: str
    source: Literal["recorded", "captured", "commit"]
    error: str
    """What may come back: the error's headline, or the subject of the commit that fixed it."""
    how: Literal["restores", "removes"]
    """Whether the change restores code that the fix removed, or only removes code that it added."""
    code: str
    """The first such line."""
    path: str
    line: int
    """In the file as it is after the change."""
    message: str


@dataclass(kw_only=True)
class ChangeEffects:
    """What a change to some files does, and what could not be looked into."""

    changed_evidence: list[ChangedEvidence] = field(default_factory=list)
    fixes_taken_back: list[FixTakenBack] = field(default_factory=list)
    notices: dict[str, list[str]] = field(default_factory=dict)
    """By the path of the file that they are about."""

    def in_file(self, path: str) -> "ChangeEffects":
        """Keep only what is about one of the files."""
        return ChangeEffects(
            changed_evidence=[each for each in self.changed_evidence if each.path == path],
            fixes_taken_back=[each for each in self.fixes_taken_back if each.path == path],
            notices={path: self.notices.get(path, [])},
        )

    @property
    def all_notices(self) -> list[str]:
        """The notices about all of the files."""
        return [notice for of_file in self.notices.values() for notice in of_file]
