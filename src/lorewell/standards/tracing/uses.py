"""The places where a value is used, which the rules then judge."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from lorewell.standards.tracing.forms import SourceSpan
from lorewell.standards.tracing.values import TracedValue

UseKind: TypeAlias = Literal["call", "assign", "builds", "returns", "compares", "defines"]
RECEIVER = "receiver"
"""The name of the operand that a method is called on."""
ALL = "all"
"""The name of the operand that is all of a call's arguments, with spaces between, as on a command line."""
KEY = "key"
"""The name of the operand `k` in `record[k] = value`."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Operand:
    """One of the values in a use."""

    value: TracedValue
    name: str = ""
    """Its keyword, or else its position from 0."""


@dataclass(frozen=True, kw_only=True)
class Surroundings:
    """The function that a use is in. For a handler that is passed to a router, that is the whole call."""

    header: str
    written: SourceSpan

    @property
    def text(self) -> str:
        return f"{self.header}\n{self.written.text}"


@dataclass(frozen=True, kw_only=True, slots=True)
class Use:
    """A call, an assignment, a text that is built, a return, a comparison, or a function's definition."""

    kind: UseKind
    names: tuple[str, ...]
    """The spellings of what is called or assigned to; the text; the operator; or the function's header."""
    operands: tuple[Operand, ...]
    written: SourceSpan
    surroundings: Surroundings
