"""What a comparison says of each source."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Held: TypeAlias = Literal["full_text", "highlights", "abstract", "record", "no_text"]
Finding: TypeAlias = Literal["found", "silent", "not_held", "not_read"]
Verdict: TypeAlias = Literal["supports", "contradicts", "neither"]


@dataclass(frozen=True, kw_only=True)
class SourceWords:
    """Some of a source's own words, and where they are."""

    id: str
    """The item that has them, such as the work's PDF."""
    text: str
    page: int | None
    """Counted from 1."""
    printed_page: str | None
    """What is printed on that page, if the PDF or its record says."""


@dataclass(frozen=True, kw_only=True)
class Stance:
    """A model's verdict on a source, with the quotation that it rests on, which has been found in that source."""

    verdict: Verdict
    quotation: SourceWords


@dataclass(frozen=True, kw_only=True)
class ComparedSource:
    """What one work, or one other item, says on a question."""

    id: str
    key: str | None
    label: str
    """Such as `Smith et al. 2004`."""
    title: str
    held: Held | None
    """The most that the store has of it; None if it was not read."""
    finding: Finding
    """It is `silent` only if its full text was searched, and `not_held` if less is held and that says nothing."""
    passages: list[SourceWords] = field(default_factory=list)
    stance: Stance | None = None
    remarks: list[str] = field(default_factory=list)
    """What was not read or not judged, and why."""


@dataclass(frozen=True, kw_only=True)
class SourceComparison:
    """Each source's answer to one question."""

    question: str
    sources: list[ComparedSource]
    total: int
    """How many sources were chosen."""
    model: str | None
    """The one that judged the stances."""
    partial: bool
    warnings: list[str]
    tables: dict[str, str] = field(default_factory=dict)
    """All this as a table, in each format that was asked for."""
