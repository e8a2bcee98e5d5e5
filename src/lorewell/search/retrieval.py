"""The one search behind `find`, `kb_search` and answers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal, TypeAlias

import numpy as np

from lorewell.core.errors import ProviderError
from lorewell.core.types import Filter, Header, Mirror, Passage, fold
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.index import terms
from lorewell.registry import Context
from lorewell.search import excerpts
from lorewell.search.candidates import Probe
from lorewell.search.query import Query
from lorewell.search.ranking import Match, below_successors, is_relevant, rank
from lorewell.store.index.passages import Owner
from lorewell.store.index.spaces import Space

Drift: TypeAlias = Literal["edited", "deleted"]

_MOST_FILES_CHECKED = 5_000
_FEW_PASSAGES = 200
_SAMPLED_PASSAGES = 64
_WORD = re.compile(r"\w+")
_WORD_AND_ENDING = re.compile(r"(\w+)(?:['’]s\b)?")


@dataclass(frozen=True)
class Hit:
    item: Header
    passage: Passage
    match: Match
    terms: set[str]
    """Those of the query that the passage or its headings have."""
    coverage: float
    """Their share of all."""
    outdated: Drift | None
    superseded_by: str | None
    stale: list[Evidence]

    @property
    def relevant(self) -> bool:
        """Whether it bears on the query at all. Unlike the score, this does not depend on the other hits."""
        return is_relevant(self.match.similarity, self.coverage)


@dataclass
class Retrieval:
    """One search, and what the caller should know about its completeness."""

    context: Context
    where: Filter
    text: str = ""
    probe: Probe = field(default_factory=lambda: Probe(Query(())))
    hits: list[Hit] = field(default_factory=list)
    top_passages: list[Match] = field(default_factory=list)
    partial: bool = False
    warnings: list[str] = field(default_factory=list)

    @property
    def method(self) -> Literal["hybrid", "keyword"]:
        return "hybrid" if self.probe.space else "keyword"

    def for_text(self, text: str) -> "Retrieval":
        self.context.settings.enforce("max_query_chars", len(text), "The query")
        store, embedder = self.context.store, self.context.embedder
        with store.snapshot():
            total, spaces = store.passages.total(), store.vectors.spaces()
            speakers = store.turns.speakers(_WORD.findall(fold(text)))
        topic = _WORD_AND_ENDING.sub(lambda word: "" if fold(word[1]) in speakers else word[0], text)
        texts = [text, *[" ".join(topic.split())] * bool(speakers and terms.content_terms(topic))]
        probes = [Probe(Query.parse(each)) for each in texts]
        if embedder and total:
            try:
                vectors = [embedder.query(each) for each in texts]
            except ProviderError as error:
                self._degrade(f"Searched by keyword only. {error}")
            else:
                space = next((s for s in spaces if (s.model, s.dimensions) == (embedder.name, len(vectors[0]))), None)
                probes = [Probe(probe.query, space, vector) for probe, vector in zip(probes, vectors, strict=True)]
                self._note_unembedded(space, spaces, total)
        self.text, self.probe = text, replace(probes[0], speakers=speakers, topic=next(iter(probes[1:]), None))
        return self

    def for_item(self, id: str) -> "Retrieval":
        """Search with an item's own vectors and commonest words. No model is called."""
        store, embedder = self.context.store, self.context.embedder
        item = store.items.require(id)
        self.where = replace(self.where, exclude=(*self.where.exclude, id))
        self.probe = Probe(Query.like(f"{item.title}\n{item.content[:20_000]}"))
        if embedder is None:
            return self
        with store.snapshot():
            total, spaces = store.passages.total(), store.vectors.spaces()
        space = next((space for space in reversed(spaces) if space.model == embedder.name), None)
        if space:
            own = store.passages.keys(Filter(ids=(id,), include_hidden=True), _SAMPLED_PASSAGES)
            if len(matrix := store.vectors.load(space, own)[1]):
                centre = matrix.mean(axis=0)
                self.probe = replace(self.probe, space=space, vector=centre / max(np.linalg.norm(centre), 1e-12))
        self._note_unembedded(space, spaces, total)
        return self

    def run(self, limit: int, offset: int = 0, bias: Mapping[str, float] = {}, *, per_item: bool) -> "Retrieval":
        self.context.settings.enforce_page(limit)
        store = self.context.store
        with store.snapshot():
            if self.where.include_parts:
                matches = self._among_parts(bias)
            else:
                matches = rank(store, self.probe, self.where, bias, offset + limit, per_item=per_item)
            successors = store.edges.successors({match.owner.key for match in matches})
            matches = below_successors(matches, {key: successor for key, (successor, _) in successors.items()})
            self.top_passages = matches[:limit]
            if per_item:
                best: dict[int, Match] = {}
                matches = [match for match in matches if best.setdefault(match.owner.key, match) is match]
            page = matches[offset : offset + limit]
            items = store.items.by_key({match.owner.key for match in page})
            passages = store.passages.load([match.passage_key for match in page])
            total, doubted = store.passages.total(), stale_evidence(store, items)
        wanted = self.probe.query.terms
        drifts = {key: _drift(self.context, item.mirror) for key, item in items.items()}
        for match in page:
            item, passage = items[match.owner.key], passages[match.passage_key]
            successor = successors[item.key][1] if item.key in successors else None
            found = excerpts.matched(f"{item.title}\n{passage.location.heading}\n{passage.text}", wanted)
            self.hits.append(
                Hit(
                    item,
                    passage,
                    match,
                    found,
                    len(found) / (len(wanted) or 1),
                    drifts[item.key],
                    successor,
                    doubted[item.key],
                )
            )
        self._note_stale(sum(drift is not None for drift in drifts.values()), total)
        return self

    def _among_parts(self, bias: Mapping[str, float]) -> list[Match]:
        """Parts have no passages of their own. Each stands for those of its item that overlap its lines."""
        store, count = self.context.store, self.context.settings.max_results
        allowed = {part.key for part in store.items.list(self.where, "created", count)}
        parent = store.items.headers([id := self.where.prefix.rpartition("@p")[0]]).get(id)
        parts = [part for part in store.items.parts(parent) if part.key in allowed] if parent else []
        matches = rank(store, self.probe, Filter(ids=(id,), include_hidden=True), {}, count, per_item=False)
        places = {key: found.location for key, found in store.passages.load([m.passage_key for m in matches]).items()}
        found = [
            match._replace(owner=Owner(part.key, part.id, part.kind)).scaled("bias", bias.get(part.id, 1))
            for match in matches
            for part in parts
            if (place := places[match.passage_key]).field == "content"
            and place.start_line <= part.metadata["end_line"]
            and part.metadata["start_line"] <= place.end_line
        ]
        return sorted(found, key=lambda match: -match.score)

    def _degrade(self, warning: str) -> None:
        self.partial = True
        self.warnings.append(warning)

    def _note_unembedded(self, space: Space | None, spaces: Sequence[Space], total: int) -> None:
        waiting = total - (space.size if space else 0)
        if waiting > 0:
            amount = f"{waiting:,} of the" if self.context.caller.projects is None else "Some of the"
            changed = any(other != space and other.size > (space.size if space else 0) for other in spaces)
            self._degrade(
                f"{'The embedder has changed. ' * changed}{amount} passages are not embedded yet, and are searched "
                "by keyword only. Run `lorewell worker --once` to finish."
            )

    def _note_stale(self, changed: int, total: int) -> None:
        """The best answer may be in an edit that is not indexed yet. Look when that is cheap, or the search failed."""
        failed = not any(hit.coverage for hit in self.hits)
        if not changed and self.probe.query.typed and (failed or total <= _FEW_PASSAGES):
            indexed = islice(self.context.store.files.under("file:", self.where), _MOST_FILES_CHECKED)
            changed = sum(_drift(self.context, file.mirror) is not None for file in indexed)
        if changed:
            files = "1 file has" if changed == 1 else f"{changed:,} files have"
            self._degrade(
                f"The index is stale: {files} changed since indexing. Run `lorewell add` on the folder again."
            )


def _drift(context: Context, mirror: Mirror | None) -> Drift | None:
    if not (mirror and mirror.root):
        return None
    from lorewell.sources.files import drift
    from lorewell.sources.locations import path_of

    found = drift(mirror)
    # In a shared store, a folder that is not here is most likely on another machine.
    return None if found and not (context.db.is_file or path_of(mirror.root).exists()) else found
