"""Seeing which items have gone stale, and vouching for them again."""

from dataclasses import dataclass, replace

from lorewell.core.grants import Access
from lorewell.evidence.staleness import Evidence, evidence_of, stale_evidence
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, Limit, Project
from lorewell.search.filters import build_filter
from lorewell.search.listing import Listing, Result

_AT_ONCE = 200


@dataclass(frozen=True)
class EvidenceList:
    results: list[Evidence]
    count: int


@dataclass(frozen=True)
class Confirmed:
    id: str
    cleared: list[Evidence]
    evidence: list[Evidence]
    """What it rests on from now on."""


@operation(Effect.READ)
def stale(context: Context, project: Project | None = None, limit: Limit = 20) -> Listing:
    """List the items whose evidence has changed, gone or been superseded, with the diffs."""
    context.settings.enforce_page(limit)
    store, found = context.store, list[Result]()
    with store.snapshot():
        keys = store.citations.possibly_stale(build_filter(context, project=project))
        while keys and len(found) < limit:
            batch, keys = keys[:_AT_ONCE], keys[_AT_ONCE:]
            doubted, items, settled = (
                stale_evidence(store, batch, whole=True),
                store.items.by_key(batch),
                store.edges.successors(batch),
            )
            found += [
                replace(Result.listed(items[key]), stale=doubted[key])
                for key in batch
                if doubted[key] and key not in settled
            ]
    return Listing(found[:limit], len(found[:limit]))


@operation(Effect.READ)
def list_evidence(context: Context, id: ItemId) -> EvidenceList:
    """List what an item cites, and where that is now."""
    item = context.store.items.headers([id]).get(id)
    found = evidence_of(context.store, [item.key])[item.key] if item else []
    return EvidenceList(found, len(found))


@operation(Effect.WRITE)
def confirm(context: Context, id: ItemId) -> Confirmed:
    """Say that a stale item still holds. Its evidence is taken as it is now, and what has gone is dropped."""
    from lorewell.evidence.citing import snapshot
    from lorewell.evidence.regions import CitableText, Region

    store = context.store
    with store.transaction():
        item = store.items.require(id)
        context.caller.authorise(item, Access.ANNOTATE)
        cleared, old, new = stale_evidence(store, [item.key], whole=True)[item.key], store.citations.of(item), []
        targets = store.items.by_key({each.target_key for each in old if each.target_key})
        for each in old:
            if each.target_key and each.trouble != "removed":
                layout, span = (
                    CitableText(store.items.require(targets[each.target_key].id)),
                    Region(each.name, each.start_line, each.end_line),
                )
                new.append(
                    replace(snapshot(store, item.key, each.given, layout, each.form, span), mentioned=each.mentioned)
                )
        if store.citations.exchange(old, new):
            store.changes.record("derive", item)
        return Confirmed(id, cleared, list_evidence(context, id).results)
