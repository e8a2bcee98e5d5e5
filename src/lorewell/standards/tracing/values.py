"""What is known of a value: the text in it that is fixed, and where the rest comes from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

HOLE = "…"
"""Stands in a value's text for a part that is not fixed."""

_MOST_TRACES = 16
_LONGEST_TEXT = 2_000
_MOST_STEPS = 12

Provenance: TypeAlias = Literal["request", "local", "outer"]
"""A request; a parameter, or what is made from one; or something outside the function, such as a module."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Trace:
    """One thing that has gone into a value, and what has happened to it on the way."""

    origin: str
    """The expression by which it came in, such as `request.args["name"]`."""
    provenance: Provenance
    typed_origin: str = ""
    """The same, with the type of its first name in place of that name, if one is declared."""
    name: str = ""
    """The last variable, field or key that held it alone."""
    steps: tuple[str, ...] = ()
    """The calls that it has been through."""
    facts: frozenset[str] = frozenset()
    """The conditions that are known to hold of it, in which it is written `$`."""
    before: str = ""
    """The value's text up to it."""
    built_on_line: int | None = None
    """Where it was first made part of a longer text."""
    key: str = ""
    """The field that it lies in, if the value is a record."""
    is_number: bool = False
    """Whether it has become a number or the like, which can be too large or the wrong one, but holds no text."""

    @property
    def is_untrusted(self) -> bool:
        return self.provenance == "request"

    def after(self, step: str) -> "Trace":
        """Return it as it is after a further step."""
        return replace(self, steps=(*self.steps[-_MOST_STEPS:], step), name="")


@dataclass(frozen=True, kw_only=True, slots=True)
class TracedValue:
    """A value. Without traces it is fixed, or of a kind that can do no harm, such as a length."""

    text: str = HOLE
    traces: tuple[Trace, ...] = ()
    literal: str | None = None
    """A string in the code that it is, or falls back on."""

    @classmethod
    def unknown(cls, origin: str, provenance: Provenance, *, name: str = "", type: str = "") -> "TracedValue":
        """Make a value of which only the origin is known."""
        return cls(traces=(Trace(origin=origin, provenance=provenance, name=name, typed_origin=type),))

    @property
    def is_untrusted(self) -> bool:
        return any(trace.is_untrusted for trace in self.traces)

    @property
    def is_from_outside(self) -> bool:
        """Whether it is not fixed, but owes nothing to the function's parameters or to a request."""
        return bool(self.traces) and all(trace.provenance == "outer" for trace in self.traces)

    def with_traces(self, traces: Iterable[Trace]) -> "TracedValue":
        return TracedValue(text=self.text, traces=tuple(traces), literal=self.literal)

    def after(self, step: str) -> "TracedValue":
        return self.with_traces(trace.after(step) for trace in self.traces)

    def as_number(self) -> "TracedValue":
        """Return it as a number. All that still matters is whether a request chose it."""
        return TracedValue(traces=tuple(replace(trace, is_number=True) for trace in self.traces if trace.is_untrusted))

    def held_as(self, name: str) -> "TracedValue":
        """Return it as the value of a variable. Only a value that is one thing, not a built text, takes the name."""
        if self.text != HOLE or len(self.traces) != 1:
            return self
        return self.with_traces([replace(self.traces[0], name=name)])

    def under_key(self, key: str) -> "TracedValue":
        """Return it as a field of a record."""
        return TracedValue(text="", traces=tuple(replace(trace, key=key) for trace in self.traces))


HARMLESS = TracedValue()
EMPTY = TracedValue(text="")


def joined(parts: Sequence[TracedValue], separator: str = "", line: int | None = None) -> TracedValue:
    """Put values one after another. With a `line`, they are built into one text there."""
    text = ""
    traces = []
    for number, part in enumerate(parts):
        if number:
            text += separator
        for trace in part.traces:
            built_on_line = line if trace.built_on_line is None else trace.built_on_line
            traces.append(replace(trace, before=_clipped(text + trace.before), built_on_line=built_on_line))
        text = _clipped(text + part.text)
    is_literal = bool(parts) and all(part.literal == part.text for part in parts)
    return TracedValue(text=text, traces=_foremost(traces), literal=text if is_literal else None)


def either(alternatives: Sequence[TracedValue]) -> TracedValue:
    """Return a value that may be any of some others."""
    if len(alternatives) == 1:
        return alternatives[0]
    traces: list[Trace] = []
    literal = None
    for value in alternatives:
        traces += value.traces
        literal = literal or value.literal
    open_texts = [value.text for value in alternatives if value.traces]
    texts = open_texts or [value.text for value in alternatives]
    return TracedValue(text=max(texts, key=len, default=""), traces=_foremost(traces), literal=literal)


def _clipped(text: str) -> str:
    """Keep the start and the end of a long text, which say what it is and what comes next."""
    if len(text) <= _LONGEST_TEXT:
        return text
    half = _LONGEST_TEXT // 2
    return text[:half] + text[-half:]


def _foremost(traces: Sequence[Trace]) -> tuple[Trace, ...]:
    """Drop repeated traces. Of too many, keep those from a request first."""
    distinct = list(dict.fromkeys(traces))
    if len(distinct) > _MOST_TRACES:
        distinct.sort(key=lambda trace: not trace.is_untrusted)
    return tuple(distinct[:_MOST_TRACES])
