"""The operations that show which items have gone stale, and vouch for them again."""

from dataclasses import dataclass, replace

from lorewell.core.grants import Access
from lorewell.evidence.cited_by import CitingItem, citing_items
from lorewell.evidence.out_of_sight import notices_for_cited
from lorewell.evidence.staleness import Evidence, evidence_of, stale_evidence, stale_items
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, Limit, Project
from lorewell.search.filters import build_filter
from lorewell.search.listing import Listing, Result


@dataclass(frozen=True, kw_only=True)
class StaleItems(Listing):
    """The items that may no longer hold."""

    warnings: list[str]
    """They say if the cited files could not be looked at as they are now."""


@dataclass(frozen=True, kw_only=True)
class EvidenceList:
    """All that an item cites, and all that cites it."""

    results: list[Evidence]
    count: int
    cited_by: list[CitingItem]


@dataclass(frozen=True, kw_only=True)
class Confirmed:
    """An item that was confirmed, and the stale evidence that this cleared."""

    id: str
    cleared: list[Evidence]
    evidence: list[Evidence]
    """What it rests on from now on."""


@operation(Effect.READ)
def stale(context: Context, project: Project | None = None, limit: Limit = 20) -> StaleItems:
    """List the items whose evidence has changed, gone or been superseded, with the diffs."""
    context.settings.enforce_page(limit)
    found = stale_items(context.store, build_filter(context, project=project), limit)
    results = [replace(Result.listed(item), stale=evidence) for item, evidence in found]
    return StaleItems(results=results, count=len(results), warnings=notices_for_cited(context.store, None))


@operation(Effect.READ)
def list_evidence(context: Context, id: ItemId) -> EvidenceList:
    """List what an item cites, where that is now, and what cites the item."""
    item = context.store.items.headers([id]).get(id)
    if item is None:
        return EvidenceList(results=[], count=0, cited_by=[])
    evidence = evidence_of(context.store, [item.key])[item.key]
    return EvidenceList(results=evidence, count=len(evidence), cited_by=citing_items(context.store, item))


@operation(Effect.WRITE)
def confirm(context: Context, id: ItemId) -> Confirmed:
    """Say that a stale item still holds. Its evidence is taken as it is now, and what has gone is dropped."""
    from lorewell.evidence.citing import renew_citations  # its parser is slow to import

    store = context.store
    with store.transaction():
        item = store.items.require(id)
        context.caller.authorise(item, Access.ANNOTATE)
        cleared = stale_evidence(store, [item.key], whole=True)[item.key]
        renew_citations(store, item)
        return Confirmed(id=id, cleared=cleared, evidence=list_evidence(context, id).results)
