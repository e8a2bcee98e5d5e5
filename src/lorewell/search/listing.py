"""Items and passages as they appear in lists and search results."""

from dataclasses import dataclass, field, replace
from typing import Literal

from lorewell.core.types import Header, Item, Kind, Location, TagMap
from lorewell.evidence.staleness import Evidence
from lorewell.search import excerpts
from lorewell.search.retrieval import Drift, Hit


@dataclass(frozen=True)
class Explanation:
    """The score is 1 - exp(-sum(parts) * product(boosts)), times the product of the factors."""

    parts: dict[str, float]
    boosts: dict[str, float]
    factors: dict[str, float]
    similarity: float | None
    """0 for unrelated texts and 1 for a typical answer."""
    terms: list[str]
    """The query's terms that the passage or its headings have."""

    @classmethod
    def of(cls, hit: Hit) -> "Explanation":
        match = hit.match
        parts, boosts, factors = (
            {name: round(value, 6) for name, value in numbers.items() if value}
            for numbers in (match.parts, match.boosts, match.factors)
        )
        return cls(parts, boosts, factors, match.similarity and round(match.similarity, 6), sorted(hit.terms))


@dataclass(frozen=True)
class Result:
    id: str
    summary: str
    tags: TagMap
    score: float | None
    title: str
    excerpt: str
    location: Location | None
    path: str | None
    content_type: str
    updated: str
    outdated: Drift | None = None
    """Set when the item's file has changed since it was indexed."""
    superseded_by: str | None = None
    stale: list[Evidence] = field(default_factory=list)
    """Its evidence that has changed or gone."""
    explanation: Explanation | None = None

    @classmethod
    def listed(cls, item: Header) -> "Result":
        own = {name: getattr(item, name) for name in ("id", "summary", "title", "path", "content_type", "updated")}
        return cls(**own, tags=item.tag_map(), score=None, excerpt=item.summary, location=None)

    @classmethod
    def of_part(cls, part: Item) -> "Result":
        return replace(
            cls.listed(part), location=Location(part.metadata["start_line"], part.metadata["end_line"], part.title)
        )

    @classmethod
    def found(cls, hit: Hit, terms: tuple[str, ...], *, explain: bool = False) -> "Result":
        excerpt, score = excerpts.excerpt(hit.passage.text, terms), round(hit.match.score, 6)
        place = hit.passage.location
        return replace(
            cls.listed(hit.item),
            score=score,
            excerpt=excerpt,
            location=place,
            outdated=hit.outdated,
            superseded_by=hit.superseded_by,
            stale=hit.stale,
            explanation=Explanation.of(hit) if explain else None,
        )


@dataclass(frozen=True)
class Listing:
    results: list[Result]
    count: int


@dataclass(frozen=True)
class PassageHit:
    id: str
    content: str
    source: str
    location: Location
    score: float
    index_type: Kind
    title: str
    content_type: str
    outdated: Drift | None
    superseded_by: str | None
    stale: list[Evidence]

    @classmethod
    def of(cls, hit: Hit) -> "PassageHit":
        item, passage = hit.item, hit.passage
        source = item.path or item.link or item.id
        score = round(hit.match.score, 6)
        return cls(
            item.id,
            passage.text,
            source,
            passage.location,
            score,
            item.kind,
            item.title,
            item.content_type,
            hit.outdated,
            hit.superseded_by,
            hit.stale,
        )


@dataclass(frozen=True)
class PassageHits:
    results: list[PassageHit]
    count: int
    method: Literal["hybrid", "keyword"]
    partial: bool
    warnings: list[str]
