"""Seeing which items have gone stale, and vouching for them again."""

from dataclasses import dataclass, replace

from lorewell.grants import Access
from lorewell.ops.arguments import ItemId, Limit, Project
from lorewell.ops.doubts import Evidence, doubts, evidence_of
from lorewell.ops.retrieval import build_filter
from lorewell.ops.search import Listing, Result
from lorewell.registry import Context, Effect, operation

_AT_ONCE = 200


@dataclass(frozen=True)
class Grounds:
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
        keys = store.citations.suspects(build_filter(context, project=project))
        while keys and len(found) < limit:
            batch, keys = keys[:_AT_ONCE], keys[_AT_ONCE:]
            doubted, items, settled = (
                doubts(store, batch, whole=True),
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
def list_evidence(context: Context, id: ItemId) -> Grounds:
    """List what an item cites, and where that is now."""
    item = context.store.items.headers([id]).get(id)
    found = evidence_of(context.store, [item.key])[item.key] if item else []
    return Grounds(found, len(found))


@operation(Effect.WRITE)
def confirm(context: Context, id: ItemId) -> Confirmed:
    """Say that a stale item still holds. Its evidence is taken as it is now, and what has gone is dropped."""
    from lorewell.ops.citing import snapshot
    from lorewell.ops.layout import Layout, Span

    store = context.store
    with store.transaction():
        item = store.items.require(id)
        context.caller.authorise(item, Access.ANNOTATE)
        cleared, old, new = doubts(store, [item.key], whole=True)[item.key], store.citations.of(item), []
        targets = store.items.by_key({each.target_key for each in old if each.target_key})
        for each in old:
            if each.target_key and each.trouble != "removed":
                layout, span = (
                    Layout(store.items.require(targets[each.target_key].id)),
                    Span(each.name, each.start_line, each.end_line),
                )
                new.append(
                    replace(snapshot(store, item.key, each.given, layout, each.form, span), mentioned=each.mentioned)
                )
        if store.citations.exchange(old, new):
            store.changes.record("derive", item, {})
        return Confirmed(id, cleared, list_evidence(context, id).results)
