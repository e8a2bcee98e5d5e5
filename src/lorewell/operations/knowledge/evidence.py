"""The operations that show which items have gone stale, and vouch for them again."""

from dataclasses import dataclass, replace
from typing import Annotated

from lorewell.core.errors import ConflictError, quote
from lorewell.core.grants import Access
from lorewell.evidence import confirming
from lorewell.evidence.cited_by import CitingItem, citing_items
from lorewell.evidence.out_of_sight import notices_for_cited
from lorewell.evidence.staleness import Evidence, evidence_of, stale_items
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Cites, ItemId, Limit, Line, Project, about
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
    gone: list[str]
    """The citations that `confirm` would drop."""
    digest: str
    """Give it to `confirm` as `if_digest`, to vouch for these changes and for no later one."""


@dataclass(frozen=True, kw_only=True)
class Confirmed:
    """An item that was confirmed, and the stale evidence that this cleared."""

    id: str
    cleared: list[Evidence]
    dropped: list[str]
    """The citations that it has lost, as their evidence has gone."""
    evidence: list[Evidence]
    """What it rests on from now on."""
    warnings: list[str]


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
        return EvidenceList(results=[], count=0, cited_by=[], gone=[], digest="")
    with context.store.snapshot():
        evidence = evidence_of(context.store, [item.key])[item.key]
        prospect = confirming.prospect_of(context.store, item, evidence)
    return EvidenceList(
        results=evidence,
        count=len(evidence),
        cited_by=citing_items(context.store, item),
        gone=prospect.dropped,
        digest=prospect.digest,
    )


@operation(Effect.WRITE)
def confirm(
    context: Context,
    id: ItemId,
    if_digest: Annotated[Line | None, about("Refuse unless list_evidence still gives this digest.")] = None,
    evidence: Annotated[Cites, about("What to cite besides, as in place of what has gone.")] = None,
) -> Confirmed:
    """Say that a stale item still holds. Its evidence is taken as it is now, and what has gone is dropped."""
    from lorewell.evidence.citing import Citer  # its parser is slow to import

    store = context.store
    with store.transaction():
        item = store.items.require(id)
        context.caller.authorise(item, Access.ANNOTATE)
        before = evidence_of(store, [item.key])[item.key]
        prospect = confirming.prospect_of(store, item, before)
        if if_digest not in (None, prospect.digest):
            raise ConflictError(f"The evidence of {quote(id)} is no longer as you saw it. Look at it again.")
        confirming.renew_citations(store, item)
        citer = Citer(store, item)
        citer.add(evidence or [])
        after = evidence_of(store, [item.key])[item.key]

    warnings = [f"{given} has gone, and is no longer cited." for given in prospect.dropped]
    if prospect.dropped and not after:
        warnings.append("It now cites nothing, so no change will mark it as stale. Give it new evidence with put.")
    return Confirmed(
        id=id,
        cleared=[each for each in before if each.state != "fresh"],
        dropped=prospect.dropped,
        evidence=after,
        warnings=warnings + citer.warnings,
    )
