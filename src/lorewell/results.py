"""The types of what `Lorewell`'s methods return.

Each is a `TypedDict`: at run time a plain dictionary of JSON data, whose keys an editor completes and a type checker
checks. A later release may add keys, and never removes one.
"""

from typing import Any, Literal, TypedDict

__all__ = [
    "AddResult",
    "AnswerSource",
    "AnswerWork",
    "AskResult",
    "CitedBy",
    "ContentExtent",
    "EntryChanges",
    "FindHit",
    "FindResult",
    "GetResult",
    "OutlineItem",
    "PassageLocation",
    "PutResult",
    "ScoreExplanation",
    "SkippedFile",
    "StaleEvidence",
    "WaitResult",
]


class PassageLocation(TypedDict):
    """Where a passage stands in its item. Lines count from 1 and include both ends."""

    start_line: int
    end_line: int
    heading: str
    """The path of headings above it, or the symbol that it belongs to."""
    field: str
    """`content`, `notes` or `summary`."""
    page: int | None
    """A PDF's page or a slide, counted from 1."""
    seconds: int | None
    """The time in a recording."""
    page_label: str | None
    """What is printed on that page, if the PDF or its record says."""


class StaleEvidence(TypedDict):
    """Something that an item cites, and that has changed or gone since."""

    evidence: str
    """Where it is now, or if it has gone, how it was given."""
    id: str | None
    """The item that holds it."""
    state: Literal["fresh", "changed", "renamed", "removed", "deleted", "superseded"]
    diff: str
    renamed_from: str | None
    """The name that it was cited under, if it was followed to another."""
    superseded_by: str | None
    start_line: int | None
    end_line: int | None
    page: int | None
    """The page on which it starts, counted from 1, if it was cited by page or as a quotation."""
    page_label: str | None
    """What is printed on that page, if the PDF or its record says."""


class PutResult(TypedDict):
    """What `put` saved."""

    id: str
    version: int
    status: Literal["created", "updated", "unchanged"]
    warnings: list[str]
    possible_conflicts: list[str]
    """The ids of earlier notes that say nearly the same, which this one may correct."""


class SkippedFile(TypedDict):
    """A file or URL that `add` did not index, and why."""

    source: str
    reason: str


class EntryChanges(TypedDict):
    """How many of the references, or of the highlights, in some files were added, updated and removed."""

    added: int
    updated: int
    removed: int


class AddResult(TypedDict):
    """How many files and pages `add` indexed, and which it skipped."""

    added: int
    updated: int
    unchanged: int
    removed: int
    commits: int
    references: EntryChanges
    highlights: EntryChanges
    works: list[str]
    skipped: list[SkippedFile]
    warnings: list[str]


class ContentExtent(TypedDict):
    """Which of an item's content `get` gave, when it is not all. Lines count from 1 and include both ends."""

    start_line: int
    end_line: int
    total_lines: int
    name: str
    """The symbol, heading or page that was asked for, in full."""
    next_offset: int | None
    """The `offset` at which to read on. None if this is the end of what was asked for."""
    note: str
    """All of this in words, with what was left out."""
    page: int | None
    """The first page that was asked for, or that of a quotation, counted from 1."""
    page_label: str | None
    """What is printed on that page, if the PDF or its record says."""


class OutlineItem(TypedDict):
    """A symbol, a heading, a page or a time in an item, with its lines."""

    name: str
    kind: Literal["function", "signature", "type", "module", "value", "heading", "page", "time"]
    depth: int
    """How many others it is inside."""
    start_line: int
    end_line: int


class CitedBy(TypedDict):
    """An item that rests on a source, and where in the source."""

    id: str
    title: str
    evidence: str
    state: Literal["fresh", "changed", "renamed", "removed", "deleted", "superseded"]
    page: int | None
    page_label: str | None


class GetResult(TypedDict, total=False):
    """The item that `get` read, with every one of these keys. It is empty if there is no such item."""

    id: str
    summary: str
    tags: dict[str, str | list[str]]
    """With `kind` and `project`. A key that has one value has it as a string."""
    version: int
    title: str
    extent: ContentExtent | None
    """Set when `content` is not all of it."""
    warnings: list[str]
    outline: list[OutlineItem] | None
    """Set only with `outline=True`."""
    content: str
    notes: str
    """They come only with the first page."""
    link: str
    metadata: dict[str, Any]
    content_type: str
    path: str | None
    """For a file, its place in the folder that was added."""
    mirrored: bool
    """Whether it follows a file, a URL or an upload, so that only its notes can be edited."""
    state: Literal["live", "missing", "stub"]
    author: str
    created: str
    updated: str
    stale: list[StaleEvidence]
    cited_by: list[CitedBy]
    """For a work or a text with pages, the first 20 items that have it as evidence."""


class ScoreExplanation(TypedDict):
    """What a hit's score is made of: it is 1 - exp(-sum(parts) * product(boosts)), times the product of the factors."""

    parts: dict[str, float]
    boosts: dict[str, float]
    factors: dict[str, float]
    similarity: float | None
    """0 for unrelated texts and 1 for a typical answer. None in a search by keyword alone."""
    terms: list[str]
    """The query's terms that the passage or its headings have."""


class AnswerWork(TypedDict):
    """The paper or book that a hit or a cited passage is from."""

    id: str
    key: str | None
    """Its citation key; None for a paper that has no record."""
    label: str
    """Such as `Smith et al. 2004`."""
    title: str


class FindHit(TypedDict):
    """An item that `find` found, with an excerpt of its best passage."""

    id: str
    summary: str
    tags: dict[str, str | list[str]]
    score: float | None
    """None in a list without a query."""
    title: str
    excerpt: str
    location: PassageLocation | None
    path: str | None
    content_type: str
    updated: str
    outdated: Literal["edited", "deleted"] | None
    """Set when the item's file has changed since it was indexed."""
    superseded_by: str | None
    stale: list[StaleEvidence]
    explanation: ScoreExplanation | None
    """Set only with `explain=True`."""
    copies: list[str]
    """The ids of up to five other hits with the same text, which take no place of their own."""
    work: AnswerWork | None
    """The paper or book that it is, or is a version or a highlight of. It then has that work's title."""


class FindResult(TypedDict):
    """The hits of `find`, best first, and some signs of how far to trust them."""

    results: list[FindHit]
    count: int
    margin: float | None
    """How far the best hit is ahead of the next."""
    entropy: float | None
    """How evenly the scores are spread over the hits."""
    lineage_strong: float | None
    """The share of the best passages that belong to one item."""
    dominant_lineage_tags: dict[str, str | list[str]] | None
    """That item's tags."""
    top_facet_tags: list[dict[str, str]]
    """Tags by which the search could be narrowed."""
    method: Literal["hybrid", "keyword", "list", "exact", "regex"]
    """With `exact` and `regex`, each result is a matching line, and they are in order of item and line."""
    partial: bool
    """Whether the search may have missed something. The warnings say why."""
    warnings: list[str]
    total: int | None
    """For an exact text or a regular expression, how many lines were found on all pages."""
    absent_phrases: list[str]
    """The query's quoted phrases that occur nowhere in what was searched."""


class AnswerSource(TypedDict):
    """A passage that an answer cites."""

    id: str
    content: str
    source: str
    """Its item's path, link or id."""
    location: PassageLocation
    score: float
    index_type: Literal[
        "note", "docs", "code", "errors", "decisions", "standards", "reviews", "conversation", "commits"
    ]
    """Its item's kind."""
    title: str
    content_type: str
    outdated: Literal["edited", "deleted"] | None
    superseded_by: str | None
    stale: list[StaleEvidence]
    number: int
    """The answer refers to it as [number]."""
    work: AnswerWork | None
    copies: list[str]
    """The ids of other items that have the same words."""


class AskResult(TypedDict):
    """The answer of `ask`, and the passages that it cites."""

    answer: str
    citations: list[AnswerSource]
    method: Literal["llm", "extractive"]
    """Without a language model, the answer is `extractive`: it quotes the passages."""
    model: str | None
    partial: bool
    warnings: list[str]
    absent_phrases: list[str]
    """The question's quoted phrases that occur nowhere in what was searched."""


class WaitResult(TypedDict):
    """What became of the jobs that `wait` tried."""

    done: int
    failed: int
    waiting: int
    """Jobs that could not be done now, and stay queued."""
    warnings: list[str]
