"""Confirming that an item still holds, and working out beforehand which of its citations that would drop."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lorewell.core.types import Header
from lorewell.evidence import confirmations, in_checkouts
from lorewell.evidence.staleness import Evidence
from lorewell.store import Store
from lorewell.store.citations import Citation

_DIGEST_LENGTH = 16


@dataclass(frozen=True, kw_only=True)
class Prospect:
    """What confirming an item would vouch for, and what it would cost."""

    digest: str
    """It differs whenever the stale evidence, a diff or `dropped` does."""
    dropped: list[str]
    """The citations that would go, as they were given."""


def prospect_of(store: Store, item: Header, evidence: Sequence[Evidence]) -> Prospect:
    """Say what confirming an item would do, given its evidence as the caller is shown it."""
    store = store.with_view_in_writes()
    stored = store.citations.of(item)
    pairs = zip(stored, in_checkouts.as_seen(store, stored), strict=True)
    dropped = [citation.given for citation, seen in pairs if _has_gone(store, citation, seen)]
    # Lines that have only shifted are the same change, so neither addresses nor the hunks' headers count.
    changes = []
    for each in evidence:
        if each.state != "fresh":
            lines = [line for line in each.diff.split("\n") if not line.startswith("@@")]
            changes.append((each.id, each.state, each.superseded_by, lines))
    digest = hashlib.sha256(repr((changes, dropped)).encode()).hexdigest()[:_DIGEST_LENGTH]
    return Prospect(digest=digest, dropped=dropped)


def renew_citations(store: Store, item: Header) -> None:
    """Take an item's evidence as it is now, so that none is stale. Evidence that no checkout has is dropped.

    Where the caller's checkout differs from the main one, the citation stays as it is for that, and notes the caller's.
    """
    from lorewell.evidence import citing, regions, targets  # their parser is slow to import

    store = store.with_view_in_writes()
    old = store.citations.of(item)
    new = []
    for stored, seen in zip(old, in_checkouts.as_seen(store, old), strict=True):
        target = store.items.with_key(seen.target_key) if seen.target_key else None
        if target is None or _has_gone(store, stored, seen):
            continue
        if _differs_from_main(stored, seen) or seen.trouble == "removed":
            new.append(confirmations.with_confirmation(stored, seen, target))
            continue
        region = regions.Region(start=seen.start_line, end=seen.end_line, name=seen.name)
        place = targets.CitedPlace(source=regions.CitableText(target), region=region, form=seen.form)
        renewed = replace(citing.snapshot(store, item.key, seen.given, place), mentioned=seen.mentioned)
        new.append(in_checkouts.as_stored(store, renewed))
    if store.citations.exchange(old, new):
        store.changes.record("derive", item)  # so that other processes hear of it


def _has_gone(store: Store, stored: Citation, seen: Citation) -> bool:
    """Say whether a citation's evidence was deleted, or is in no checkout any more."""
    if not seen.target_key:
        return True
    if seen.trouble != "removed" or _differs_from_main(stored, seen):
        return False
    return not in_checkouts.is_in_another_copy(store, stored)


def _differs_from_main(stored: Citation, seen: Citation) -> bool:
    return (seen.trouble, seen.diff) != (stored.trouble, stored.diff)
