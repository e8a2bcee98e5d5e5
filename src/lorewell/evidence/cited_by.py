"""Listing the items that cite a source as their evidence, each with the place that it cites."""

from dataclasses import dataclass

from lorewell.core.types import Header
from lorewell.evidence.staleness import EvidenceState, evidence_of
from lorewell.store import Store
from lorewell.text import formats
from lorewell.works import lookup


@dataclass(frozen=True, kw_only=True)
class CitingItem:
    """An item that rests on a source, and where in the source."""

    id: str
    title: str
    evidence: str
    state: EvidenceState
    page: int | None
    page_label: str | None


def citing_items(store: Store, source: Header) -> list[CitingItem]:
    """List what cites an item, or any version of a work, by page. Highlights are many, and come last."""
    sources = [source]
    if source.content_type == formats.REFERENCE:
        sources += lookup.versions_of(store, source)
    ids = store.citations.citing([each.key for each in sources])
    if not ids:
        return []
    items = store.items.headers(ids).values()
    evidence_by_key = evidence_of(store, [item.key for item in items])
    source_ids = {each.id for each in sources}

    from lorewell.works.showing import WorkDisplay  # most items are cited by nothing

    display = WorkDisplay(store)
    display.prepare(items)
    found = []
    for item in items:
        for evidence in evidence_by_key[item.key]:
            if evidence.id in source_ids:
                citing = CitingItem(
                    id=item.id,
                    title=display.title_of(item),
                    evidence=evidence.evidence,
                    state=evidence.state,
                    page=evidence.page,
                    page_label=evidence.page_label,
                )
                found.append(citing)
    highlight_ids = {item.id for item in items if item.content_type == formats.HIGHLIGHT}
    return sorted(found, key=lambda each: (each.id in highlight_ids, each.page or 0, each.id, each.evidence))
