"""A state doc and its rules, once they have been read."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from lorewell.core.errors import InputError
from lorewell.core.types import Data
from lorewell.flows.conditions import Condition

Status: TypeAlias = Literal["done", "error", "stopped"]


@dataclass(frozen=True, kw_only=True)
class Ending:
    """How a rule ends its state: a `return`, which has a status, or a `then`, which has the next state."""

    status: Status | None = None
    state: str | None = None
    values: Data | None = None
    """Its `with`: the data to return, or more params for the next state."""

    @property
    def keyword(self) -> str:
        """The key under which it is written."""
        return "return" if self.status else "then"


@dataclass(frozen=True, kw_only=True)
class Rule:
    """One rule of a state doc: if `when` holds, run the operation `do`, and then end the state if it has an ending."""

    source: str
    """The id of the doc or fragment that it is written in."""
    line: int
    key_lines: dict[str, int]
    """The line of each of its keys, and of each argument under a name such as `with.limit`."""
    id: str | None = None
    when: Condition | None = None
    do: str | None = None
    arguments: Data = field(default_factory=dict)
    ending: Ending | None = None
    continues_on_error: bool = False

    @cached_property
    def variable(self) -> str | None:
        """Its id as conditions spell it."""
        if self.id is None:
            return None
        return self.id.replace("-", "_")

    @property
    def label(self) -> str:
        """What a trace or a diagram calls it."""
        return self.id or self.do or f"line {self.line}"

    def place(self, key: str = "") -> str:
        """Say where one of its keys is written, for a message. Without that key, say where the rule is."""
        return f"{self.source}, line {self.key_lines.get(key, self.line)}"


@dataclass(frozen=True, kw_only=True)
class Placement:
    """Where a fragment's rules go among those of its doc."""

    side: str = "after"
    """`before` or `after`."""
    rule_id: str | None = None
    """The rule that they go next to. None means the whole list."""


@dataclass(frozen=True, kw_only=True)
class StateDoc:
    """The rules of one state of a flow, or of a fragment that adds rules to one."""

    source: str
    """Its id, or what else messages call it."""
    rules: tuple[Rule, ...]
    match: Literal["sequence", "all"] = "sequence"
    """In a sequence, a rule that fails ends the flow. Under `all`, the rules are independent of one another."""
    post: tuple[Rule, ...] = ()
    """Under `match: all`, the rules that come afterwards. Only the first that holds is run."""
    order: Placement = field(default_factory=Placement)

    @property
    def all_rules(self) -> tuple[Rule, ...]:
        """Its rules and then its post rules."""
        return self.rules + self.post

    @cached_property
    def keyed_rules(self) -> list[tuple[str, Rule]]:
        """All its rules, each after a key that names it across processes.

        That is its id, which also survives edits to the doc, or else its source and its number in that source.
        """
        seen_per_source = Counter[str]()
        keyed = []
        for rule in self.all_rules:
            key = rule.id or f"{rule.source}#{seen_per_source[rule.source]}"
            keyed.append((key, rule))
            seen_per_source[rule.source] += 1
        return keyed


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put a place before the message of any `InputError` that is raised inside."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from error
