"""Judging evidence in the caller's checkout. A stored citation follows the main copy of its file, and no other.

Where the caller's copy differs, the difference is taken as an edit and the citation is rechecked, without a write.
"""

from collections.abc import Sequence
from dataclasses import replace
from threading import Lock

from lorewell.core.file_texts import as_copy
from lorewell.core.types import Mirror
from lorewell.store import Store
from lorewell.store.citations import Citation, CitationSummary

_MOST_REMEMBERED = 5_000
_remembered: dict[tuple[Citation, str], Citation] = {}
"""By stored citation and variant, the outcomes that depend on no other file. Parsing is too slow for every search."""
_remembering = Lock()


def summaries_as_seen(store: Store, summaries: list[CitationSummary]) -> list[CitationSummary]:
    """Return stored citations, in their short form, as they stand in the caller's checkouts."""
    own_files = _own_files(store, summaries)
    item_keys = {each.item_key for each in summaries if _may_differ(each, own_files)}
    if not item_keys:
        return summaries
    rechecked = {(each.item_key, each.given): each for each in as_seen(store, store.citations.of_items(item_keys))}
    seen = []
    for summary in summaries:
        citation = rechecked.get((summary.item_key, summary.given))
        seen.append(CitationSummary.of(citation) if citation else summary)
    return seen


def as_seen(store: Store, citations: Sequence[Citation]) -> list[Citation]:
    """Return stored citations as they stand in the caller's checkouts."""
    own_files = _own_files(store, citations)
    seen = list(citations)
    places_by_target: dict[int, list[int]] = {}
    for place, citation in enumerate(citations):
        if citation.target_key and _may_differ(citation, own_files):
            known = _remembered.get((citation, own_files[citation.target_key].variant))
            if known and own_files[citation.target_key].present:
                seen[place] = known
            else:
                places_by_target.setdefault(citation.target_key, []).append(place)
    if not places_by_target:
        return seen

    from lorewell.evidence.recheck import EvidenceRecheck  # its parser is slow to import

    for stored in store.without_view().items.iter_by_key(places_by_target):
        recheck = EvidenceRecheck(store.with_view_in_writes(), stored, store.items.as_seen([stored])[0])
        for place in places_by_target[stored.key]:
            seen[place] = recheck.rechecked(citations[place])
            _remember(citations[place], own_files[stored.key].variant, seen[place])
    return seen


def as_stored(store: Store, citation: Citation) -> Citation:
    """Return a new citation, which was made from the caller's copy of its target, as it stands in the main copy."""
    if citation.target_key not in _own_files(store, [citation]):
        return citation

    from lorewell.evidence.recheck import EvidenceRecheck

    plain_store = store.without_view()
    stored = next(plain_store.items.iter_by_key([citation.target_key or 0]))
    seen = store.items.as_seen([stored])[0]
    if (seen.content, seen.state) == (stored.content, stored.state):
        return citation
    in_main = EvidenceRecheck(plain_store, seen, stored).rechecked(citation)
    if in_main.target_key != citation.target_key:  # the caller's own copy must still be judged by its file
        return replace(citation, trouble="removed", start_line=0, end_line=0)
    return in_main


def is_in_another_copy(store: Store, citation: Citation) -> bool:
    """Say whether evidence that its file's main copy lacks is in another checkout's, as code on a branch is."""
    if citation.target_key is None:
        return False

    from lorewell.evidence.recheck import EvidenceRecheck

    plain_store = store.without_view()
    stored = next(plain_store.items.iter_by_key([citation.target_key]))
    variants = plain_store.variants.of(stored.key)
    for mirror in plain_store.files.others(stored.key):
        if mirror.present:
            copy = as_copy(stored, mirror, variants.get(mirror.variant))
            if EvidenceRecheck(plain_store, stored, copy).rechecked(citation).trouble != "removed":
                return True
    return False


def _own_files(store: Store, citations: Sequence[Citation | CitationSummary]) -> dict[int, Mirror]:
    """Return, by key, the caller's copies of some citations' targets, where those are not the main ones."""
    if not store.view.chosen or not citations:
        return {}
    return store.files.other_than_main({each.target_key for each in citations if each.target_key}, store.view.chosen)


def _may_differ(citation: Citation | CitationSummary, own_files: dict[int, Mirror]) -> bool:
    """Say whether a citation may stand otherwise in the caller's copy of its target than in the main one."""
    own = own_files.get(citation.target_key or 0)
    return own is not None and (bool(own.variant) or not own.present or citation.trouble == "removed")


def _remember(stored: Citation, variant: str, seen: Citation) -> None:
    if not variant or seen.target_key != stored.target_key or seen.trouble == "removed":
        return
    with _remembering:
        if len(_remembered) >= _MOST_REMEMBERED:
            _remembered.clear()
        _remembered[stored, variant] = seen
