"""The operations that show, join and part the versions of a work."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from lorewell.core.types import Data, Header, Item, State, fold
from lorewell.ingest.works import choices
from lorewell.ingest.works.groups import WorkGroup, bond_of
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, ItemId, ItemIds, Limit, about
from lorewell.store import Store
from lorewell.store.papers import PaperEdge
from lorewell.works.lookup import reading_order, record_of, work_id
from lorewell.works.tag_keys import MAYBE_VERSION_OF

IdOrKey = Annotated[ItemId, about("A work's citation key, or the id of any of its versions.")]


@dataclass(frozen=True, kw_only=True)
class JoinedVersion:
    """An item that is the same work as the one that stands for it."""

    id: str
    title: str
    content_type: str
    path: str | None
    reason: str
    """Why it was joined."""


@dataclass(frozen=True, kw_only=True)
class JoinOffer:
    """Two items that may be one work."""

    id: str
    title: str
    other_id: str
    other_title: str
    reason: str
    """What speaks for it, and what against."""


@dataclass(frozen=True, kw_only=True)
class WorkDetails:
    """A work, with all that is held of it."""

    id: str
    """That of the item which stands for it: its record, or else its best version."""
    key: str | None
    title: str
    missing: bool
    """Whether it has left its library, or its file has gone."""
    record: Data | None
    """As a CSL-JSON item."""
    pdf: str | None
    """The id of its best PDF: a published one before a preprint, and a clean one before a stamped copy."""
    versions: list[JoinedVersion]
    """The other items that are this work, the best first."""
    offers: list[JoinOffer]


@dataclass(frozen=True, kw_only=True)
class JoinOfferList:
    """A page of the offers, oldest first."""

    results: list[JoinOffer]
    count: int
    total: int


@dataclass(frozen=True, kw_only=True)
class SplitWork:
    """An item, and the works from which it is now kept apart."""

    id: str
    apart_from: list[str]


@operation(Effect.READ)
def get_work(context: Context, id: IdOrKey) -> WorkDetails:
    """Show a work: its record, its best PDF, its other versions with why each was joined, and offers to join more."""
    with context.store.snapshot():
        return _details(context.store, choices.item_named(context, id))


@operation(Effect.READ)
def list_join_offers(
    context: Context, limit: Limit = 50, offset: Annotated[Count, about("How many to skip.")] = 0
) -> JoinOfferList:
    """List the pairs of items that may be one work. Accept one with join_works, or refuse it with split_work."""
    store = context.store
    offers = _offers(store, store.papers.edges(MAYBE_VERSION_OF), context.caller.project)
    page = offers[offset : offset + limit]
    return JoinOfferList(results=page, count=len(page), total=len(offers))


@operation(Effect.WRITE)
def join_works(
    context: Context, ids: Annotated[ItemIds, Field(min_length=2), about("Two or more ids or citation keys.")]
) -> WorkDetails:
    """Join items that are one work, such as a preprint and its paper. Each keeps its own text, notes and tags."""
    with context.store.transaction():
        return _details(context.store, choices.join(context, ids))


@operation(Effect.WRITE)
def split_work(
    context: Context,
    id: IdOrKey,
    other: Annotated[ItemId | None, about("What it is not. Left out, that is its work, or else its offers.")] = None,
) -> SplitWork:
    """Part an item from its work, or refuse an offer to join it. They stay apart until someone joins them."""
    heads = choices.split(context, id, other)
    return SplitWork(id=choices.item_named(context, id).id, apart_from=[head.id for head in heads])


def _details(store: Store, item: Item) -> WorkDetails:
    """Describe the work of which an item is a version."""
    group = WorkGroup.around(store, item.key)
    head = group.head.item
    record = record_of(head)
    live = [member for member in group.members if member.item.state is State.LIVE]
    live.sort(key=lambda member: reading_order(member.item))
    keys = {member.item.key for member in live}
    offers = [edge for edge in store.papers.edges(MAYBE_VERSION_OF) if keys & {edge.source_key, edge.target_key}]
    return WorkDetails(
        id=head.id,
        key=record["id"] if record else None,
        title=head.title,
        missing=head.state is not State.LIVE,
        record=record,
        pdf=next((member.item.id for member in live if member.is_pdf), None),
        versions=[_version(member.item) for member in live if member is not group.head],
        offers=_offers(store, offers, None),
    )


def _version(item: Header) -> JoinedVersion:
    bond = bond_of(item)
    return JoinedVersion(
        id=item.id,
        title=item.title,
        content_type=item.content_type,
        path=item.path,
        reason=(bond.reason if bond else "") or "joined on request",
    )


def _offers(store: Store, edges: list[PaperEdge], project: str | None) -> list[JoinOffer]:
    """Describe the offers that still stand, one for each two works. With a project, others' are left out."""
    ends = store.items.by_key({key for edge in edges for key in (edge.source_key, edge.target_key)})
    offers: dict[frozenset[str], JoinOffer] = {}
    for edge in edges:
        item = ends.get(edge.source_key)
        other = ends.get(edge.target_key)
        if item is None or other is None or not edge.is_sound or item.state is not State.LIVE:
            continue
        works = frozenset([work_id(item), work_id(other)])
        is_in_project = not project or fold(item.project) in ("", fold(project))
        if is_in_project and len(works) > 1 and works not in offers:
            offers[works] = JoinOffer(
                id=item.id, title=item.title, other_id=other.id, other_title=other.title, reason=edge.explanation
            )
    return list(offers.values())
