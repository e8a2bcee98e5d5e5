"""How a run of a flow went."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from lorewell.core.errors import LorewellError
from lorewell.core.types import Data
from lorewell.flows.state_docs import Status

StepOutcome: TypeAlias = Literal["ran", "skipped", "failed"]


@dataclass(frozen=True, kw_only=True)
class Step:
    """One rule in the trace of a flow: whether it ran, why, its output and its time."""

    state: str
    source: str
    """The doc or fragment that the rule is written in, whose line `line` is."""
    rule: str
    line: int
    outcome: StepOutcome
    why: str
    output: Data | None
    ms: float


@dataclass(frozen=True, kw_only=True)
class RuleFailure:
    """An error in a flow, with the doc and line at which it happened."""

    place: str
    error: LorewellError

    def __str__(self) -> str:
        return f"{self.place}: {self.error}"


@dataclass(kw_only=True)
class FlowOutcome:
    """What a run of a flow has come to. The engine fills it in as it goes."""

    status: Status = "done"
    data: Data = field(default_factory=dict)
    """What the flow returned, or else the outputs of its rules by id."""
    ticks: int = 0
    """How many states it has entered."""
    actions_done: int = 0
    """How many rules have run their operation without an error."""
    cursor: str | None = None
    error: str | None = None
    states: list[str] = field(default_factory=list)
    trace: list[Step] | None = None
    """Every step, if a trace was asked for."""
    rehearsed: list[Step] = field(default_factory=list)
    """In a dry run, the steps that would have written."""
    failures: list[RuleFailure] = field(default_factory=list)
    """The rules that failed, except those with `on_error: continue`."""
    warnings: list[str] = field(default_factory=list)
