"""Reporting what has become of an item's evidence. `recheck.py` works that out, when the cited text is saved."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from lorewell.core.types import Filter, Header
from lorewell.evidence import confirmations, diffs, in_checkouts
from lorewell.evidence.marks import PageMark
from lorewell.store import Store
from lorewell.store.citations import CitationSummary
from lorewell.text.fates import fate_of
from lorewell.text.shortening import shorten

_LONGEST_BRIEF_DIFF = 600
_MOST_SHOWN_BRIEFLY = 3
_ITEMS_CHECKED_AT_ONCE = 200

EvidenceState: TypeAlias = Literal["fresh", "changed", "renamed", "removed", "deleted", "superseded"]


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """Something that an item cites, and what has become of it."""

    evidence: str
    """Where it is now, or if it has gone, how it was given."""
    id: str | None
    """The item that holds it."""
    state: EvidenceState
    diff: str
    renamed_from: str | None
    """The name that it was cited under, if it was followed to another."""
    superseded_by: str | None
    start_line: int | None
    end_line: int | None
    page: int | None = None
    """The page on which it starts, counted from 1, if it was cited by page or as a quotation."""
    page_label: str | None = None
    """What is printed on that page, if the PDF or its record says."""

    def __str__(self) -> str:
        return fate_of(vars(self))


def evidence_of(store: Store, item_keys: Collection[int]) -> dict[int, list[Evidence]]:
    """List the evidence of some items, by their keys. Any other key gives an empty list."""
    evidence: dict[int, list[Evidence]] = defaultdict(list)
    store = store.with_view_in_writes()
    with store.snapshot():
        citations = in_checkouts.summaries_as_seen(store, store.citations.summaries(item_keys))
        if not citations:
            return evidence
        targets = store.items.by_key({citation.target_key for citation in citations if citation.target_key})
        successors = store.edges.final_successors(targets)
        labels = _page_labels(store, citations, targets)

    for citation in citations:
        target_key = citation.target_key or 0
        page = _page_of(citation)
        if confirmations.is_confirmed(citation, targets.get(target_key)):
            if citation.trouble == "removed":
                continue
            citation = citation._replace(trouble="", diff="")
        successor = successors.get(target_key)
        successor_id = None
        # A successor does not count if the item was confirmed in spite of it, or if it is the item itself.
        if successor and successor.key not in (citation.accepted, citation.item_key):
            successor_id = successor.id
        shown = _as_evidence(citation, targets.get(target_key), successor_id)
        if page:
            shown = replace(shown, page=page, page_label=labels.get((target_key, page)))
        evidence[citation.item_key].append(shown)
    return evidence


def stale_evidence(
    store: Store, item_keys: Collection[int], *, whole: bool = False
) -> defaultdict[int, list[Evidence]]:
    """List some items' evidence that is not fresh, by their keys. Unless `whole`, only as much as suits a hit."""
    stale_by_key: defaultdict[int, list[Evidence]] = defaultdict(list)
    for key, evidence in evidence_of(store, item_keys).items():
        stale = [each for each in evidence if each.state != "fresh"]
        if not whole:
            first_few = stale[:_MOST_SHOWN_BRIEFLY]
            stale = [replace(each, diff=shorten(each.diff, _LONGEST_BRIEF_DIFF)) for each in first_few]
        stale_by_key[key] = stale
    return stale_by_key


def stale_items(store: Store, where: Filter, limit: int) -> list[tuple[Header, list[Evidence]]]:
    """List the stale items that pass a filter, newest first, each with its stale evidence.

    An item that has been superseded is left out, as nobody needs to mend it.
    """
    found = []
    with store.snapshot():
        keys = store.citations.possibly_stale(where)
        for start in range(0, len(keys), _ITEMS_CHECKED_AT_ONCE):
            batch = keys[start : start + _ITEMS_CHECKED_AT_ONCE]
            stale = stale_evidence(store, batch, whole=True)
            items = store.items.by_key(batch)
            superseded = store.edges.successors(batch)
            for key in batch:
                if stale[key] and key not in superseded:
                    found.append((items[key], stale[key]))
            if len(found) >= limit:
                break
    return found[:limit]


def _page_labels(
    store: Store, citations: Collection[CitationSummary], targets: Mapping[int, Header]
) -> dict[tuple[int, int], str | None]:
    """Return what is printed on each cited page, by its item's key and its number."""
    pages = set()
    for citation in citations:
        page = _page_of(citation)
        if page and citation.target_key is not None and citation.target_key in targets:
            pages.add((citation.target_key, page))
    if not pages:
        return {}

    from lorewell.works.showing import WorkDisplay  # most evidence is not on pages

    display = WorkDisplay(store)
    return {(key, page): display.page_label(targets[key].id, page) for key, page in pages}


def _page_of(citation: CitationSummary) -> int | None:
    """Return the page on which cited pages or a quotation now start."""
    if citation.form not in ("pages", "quotation") or citation.trouble in ("removed", "deleted"):
        return None
    return PageMark.read(citation.name).first


def _as_evidence(citation: CitationSummary, target: Header | None, successor_id: str | None) -> Evidence:
    """Show a citation as callers see it, given the item that it points at and what supersedes that item."""
    state: EvidenceState = "fresh"
    if citation.trouble:
        state = citation.trouble
    elif successor_id:
        state = "superseded"
    evidence = Evidence(
        evidence=citation.given,
        id=target.id if target else None,
        state=state,
        diff=diffs.hunks(citation.diff),
        renamed_from=None,
        superseded_by=successor_id,
        start_line=None,
        end_line=None,
    )
    if target is None or citation.trouble == "removed":
        return evidence
    origin = diffs.origin_of(citation.diff)
    if origin and origin.name != citation.name:
        evidence = replace(evidence, renamed_from=origin.name)
    address = address_of(citation, target)
    return replace(evidence, evidence=address, start_line=citation.start_line + 1, end_line=citation.end_line)


def address_of(citation: CitationSummary, target: Header) -> str:
    """Spell where some evidence is now, in the form in which it was cited."""
    source = target.path or target.id
    if citation.form == "whole":
        return source
    if citation.form == "name":
        mark = "::" if target.kind == "code" else "#"
        return f"{source}{mark}{citation.name}"
    if citation.form in ("pages", "quotation"):
        return f"{source}#{citation.name}"
    first_line = citation.start_line + 1
    if citation.end_line > first_line:
        return f"{source}:{first_line}-{citation.end_line}"
    return f"{source}:{first_line}"
