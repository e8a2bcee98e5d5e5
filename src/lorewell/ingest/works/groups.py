"""The items that are one work: reading such a group from its edges, and writing it back under its best member."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lorewell.core.grants import Access
from lorewell.core.types import Header, Item, State, Tag, fold
from lorewell.ingest.works.versions import WorkVersion
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.works.lookup import work_id
from lorewell.works.tag_keys import DISTINCT_FROM, JOIN_ORIGIN, MAYBE_VERSION_OF, VERSION_OF
from lorewell.write.tagging import new_edge
from lorewell.write.writer import Writer


class Bond(NamedTuple):
    """Why an item is in its group, and who put it there."""

    reason: str
    origin: str = JOIN_ORIGIN


_UNEXPLAINED = Bond("joined through another version")


@dataclass(frozen=True)
class WorkGroup:
    """The versions of one work, in any state, the best first."""

    members: list[WorkVersion]

    @classmethod
    def of(cls, members: Collection[WorkVersion]) -> "WorkGroup":
        """Put some versions in order."""
        if len(members) == 1:
            return cls(list(members))
        return cls(sorted(members, key=WorkVersion.rank))

    @classmethod
    def around(cls, store: Store, key: int) -> "WorkGroup":
        """Load the group of the item with a key, in whatever shape its edges are. It stays inside one project."""
        found = {item.key: item for item in store.items.iter_by_key([key])}
        projects = {fold(item.project) for item in found.values()}
        reached = list(found)
        while reached:
            linked = store.items.iter_by_key(store.papers.linked_to(reached, VERSION_OF) - found.keys())
            added = [item for item in linked if fold(item.project) in projects and item.state is not State.STUB]
            found |= {item.key: item for item in added}
            reached = [item.key for item in added]
        return cls.of([WorkVersion(item) for item in found.values()])

    @property
    def head(self) -> WorkVersion:
        return self.members[0]

    @property
    def ids(self) -> set[str]:
        return {member.item.id for member in self.members}

    @property
    def records(self) -> list[WorkVersion]:
        """Those of its members that are live records."""
        return [member for member in self.members if member.is_record and member.item.state is State.LIVE]

    def member(self, key: int) -> WorkVersion | None:
        """Return the member whose item has a key."""
        return next((member for member in self.members if member.item.key == key), None)

    def without(self, item: Header) -> "WorkGroup":
        """Return the group that is left when an item has gone."""
        return WorkGroup([member for member in self.members if member.item.key != item.key])

    def was_parted_from(self, other: "WorkGroup") -> bool:
        """Tell whether someone has said that a member of either is not the same work as one of the other."""
        for mine, theirs in ((self, other), (other, self)):
            if any(theirs.ids.intersection(member.item.values(DISTINCT_FROM)) for member in mine.members):
                return True
        return False


class GroupWriter:
    """Changes groups in a writer's transaction: with the access DERIVE unasked, and with ANNOTATE for a person."""

    def __init__(self, context: Context, writer: Writer, access: Access) -> None:
        self._store = context.store
        self._writer = writer
        self._access = access

    def merge(self, one: WorkGroup, other: WorkGroup, bond: Bond) -> WorkGroup:
        """Make one group of two, for a reason that goes to whichever loses its place at the head."""
        merged = WorkGroup.of([*one.members, *other.members])
        self.settle(merged, bond)
        return merged

    def settle(self, group: WorkGroup, new_bond: Bond | None = None) -> None:
        """Give each member but the best one edge, which leads to that. Offers and refusals among them go.

        A member that stood for the work until now has no reason of its own, and takes that of the new head.
        """
        if not group.members:
            return
        spare_bonds = [bond for bond in (new_bond, bond_of(group.head.item)) if bond]
        for member in group.members:
            edges = []
            if member is not group.head:
                bond = bond_of(member.item) or (spare_bonds.pop(0) if spare_bonds else _UNEXPLAINED)
                edges.append(_edge(member.item, VERSION_OF, group.head.item.id, bond))
            self._change(member.item, edges, drops=lambda tag: _is_settled_by(group, tag))

    def take_out(self, group: WorkGroup, item: Item) -> None:
        """Take an item from its group, which gets a new head if it needs one."""
        self.settle(group.without(item))
        self._change(item, [], drops=lambda tag: tag.key == VERSION_OF)

    def keep_apart(self, one: WorkGroup, other: WorkGroup, origin: str) -> None:
        """Record that two groups are not one work, and drop any offers to join them."""
        for member in one.members:
            refusals = [_edge(member.item, DISTINCT_FROM, id, Bond("", origin)) for id in sorted(other.ids)]
            self._change(member.item, refusals, drops=lambda tag: _is_offer_of(tag, other.ids))
        for member in other.members:
            self._change(member.item, [], drops=lambda tag: _is_offer_of(tag, one.ids))

    def offer(self, item: Item, other: Header, reason: str) -> None:
        """Record that an item may be the same work as another."""
        self._change(item, [_edge(item, MAYBE_VERSION_OF, other.id, Bond(reason))], drops=lambda tag: False)

    def withdraw_offer(self, item: Item, other: Header) -> None:
        """Drop an item's offer to be joined to another."""
        self._change(item, [], drops=lambda tag: _is_offer_of(tag, [other.id]))

    def _change(self, item: Item, edges: Sequence[Tag], *, drops: Callable[[Tag], bool]) -> None:
        """Save an item with some edges, and without the other tags that `drops` picks, unless it is so already."""
        old = self._store.items.with_key(item.key)
        if old is None:
            return
        replaced = {(edge.key, edge.value) for edge in edges}
        kept = [tag for tag in old.tags if not drops(tag) and (tag.key, tag.value) not in replaced]
        if {*kept, *edges} != set(old.tags):
            self._writer.save(old, replace(old, tags=(*kept, *edges)), self._access, at=old.updated)


def bond_of(item: Header) -> Bond | None:
    """Return why an item is a version of another, or None if it stands for its work."""
    for tag in item.tags:
        if tag.key == VERSION_OF and tag.value == work_id(item):
            return Bond(tag.explanation, tag.origin)
    return None


def _edge(item: Header, key: str, target_id: str, bond: Bond) -> Tag:
    """Make an item's edge to a target. If it has that edge already, the id stays."""
    edge = new_edge(key, target_id, bond.origin, bond.reason)
    for tag in item.tags:
        if (tag.key, tag.value) == (key, target_id) and tag.edge_id:
            return replace(edge, edge_id=tag.edge_id)
    return edge


def _is_settled_by(group: WorkGroup, tag: Tag) -> bool:
    """Tell whether a member's tag is an earlier join, or an offer or a refusal that its group has made void."""
    return tag.key == VERSION_OF or (tag.key in (MAYBE_VERSION_OF, DISTINCT_FROM) and tag.value in group.ids)


def _is_offer_of(tag: Tag, ids: Collection[str]) -> bool:
    return tag.key == MAYBE_VERSION_OF and tag.value in ids
