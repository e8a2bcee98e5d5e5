"""Where a run stands, and how it went."""

from dataclasses import dataclass, field
from typing import Literal

from lorewell.core.errors import LorewellError
from lorewell.core.types import Data
from lorewell.flows.parse import Status


@dataclass(frozen=True)
class Position:
    """A state about to be entered. A cursor is one of these, stored."""

    state: str | None
    yaml: str | None
    params: Data
    outputs: Data = field(default_factory=dict)
    """Of the whole run so far, by rule id."""
    written: Data = field(default_factory=dict)
    """The outputs of the writes that this state has made, if it stopped part of the way through."""
    passed: list[str] = field(default_factory=list)
    """Its unconditional stops that have been reached."""


@dataclass(frozen=True)
class Step:
    state: str
    rule: str
    line: int
    outcome: Literal["ran", "skipped", "failed"]
    why: str
    output: Data | None
    ms: float


@dataclass(frozen=True)
class RuleFailure:
    place: str
    error: LorewellError

    def __str__(self) -> str:
        return f"{self.place}: {self.error}"


@dataclass
class FlowOutcome:
    status: Status = "done"
    data: Data = field(default_factory=dict)
    ticks: int = 0
    cursor: str | None = None
    error: str | None = None
    states: list[str] = field(default_factory=list)
    trace: list[Step] | None = None
    rehearsed: list[Step] = field(default_factory=list)
    failures: list[RuleFailure] = field(default_factory=list)
    """The rules that failed, except those with `on_error: continue`."""
    warnings: list[str] = field(default_factory=list)
