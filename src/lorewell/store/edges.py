"""The graph: edges in both directions, and the names by which links find their targets.

An edge is a row of `tags` that has a target. Its predicate is the tag's key.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, FromClause, and_, bindparam, case, delete, func, insert, or_, select, update

from lorewell.core.types import COMMIT_ORIGIN, LINK_ORIGIN_PREFIX, Filter, Header, State, Tag, fold
from lorewell.store import reserved_names
from lorewell.store.backends.expressions import among, listed
from lorewell.store.schema import items, names, tags
from lorewell.store.scope import Query, Scope, Visibility, starts_with

_LONGEST_SUCCESSION = 20
_MOST_TAGS_COMPARED = 50
_COMMON_TAG_ITEMS = 200
"""The number of items with one tag past which sharing it says little."""

_source = items.alias("source")
_target = items.alias("target")
_TAGS_WITH_ENDS = tags.join(_source, tags.c.item_key == _source.c.key).join(_target, tags.c.target_key == _target.c.key)
_EDGE_COLUMNS = ("edge_id", "key", "explanation", "origin", "created", "item_key", "target_key")

_IS_FROM_LINK = starts_with(tags.c.origin, LINK_ORIGIN_PREFIX)
# Any other edge, such as that from a work to its export, was not made by a name.
_MAY_MEAN_ANOTHER = or_(items.c.state == State.STUB, _IS_FROM_LINK)
_own_names = names.alias("own")
_IS_NAMESAKE = and_(
    reserved_names.is_name(_own_names), names.c.name == _own_names.c.name, names.c.item_key != _own_names.c.item_key
)
_EDGES_TO_NAMESAKES = (
    _own_names.join(names, _IS_NAMESAKE)
    .join(items, items.c.key == names.c.item_key)
    .join(tags, and_(tags.c.target_key == items.c.key, _MAY_MEAN_ANOTHER))
)
_TO_NAMESAKES = (
    select(tags.c.item_key, items.c.key, items.c.state)
    .select_from(_EDGES_TO_NAMESAKES)
    .where(_own_names.c.item_key == bindparam("key"))
)
_WITH_LINKED_NAMESAKES = (
    select(_own_names.c.item_key).select_from(_EDGES_TO_NAMESAKES).where(among(_own_names.c.item_key, listed("keys")))
)
_NAMED = (
    select(names.c.name, items.c.key, items.c.id, items.c.state)
    .select_from(names.join(items))
    .where(among(names.c.name, listed("names")))
)
_INSERT_NAME = insert(names)


@dataclass(frozen=True)
class Edge:
    """A directed edge from one item to another."""

    edge_id: str
    predicate: str
    explanation: str
    origin: str
    created: str
    source_key: int
    target_key: int


class EdgeEnds(NamedTuple):
    """As little of an edge as it takes to draw it."""

    source_key: int
    target_key: int
    predicate: str


class NamesakeEdge(NamedTuple):
    """An edge whose target shares a name with some other item, and so might have been meant for that one."""

    source_key: int
    target_key: int
    target_is_stub: bool


class NamedItem(NamedTuple):
    """As little of an item as it takes to link to it."""

    key: int
    id: str
    state: State


class Successor(NamedTuple):
    """The item that supersedes another."""

    key: int
    id: str


class Edges:
    """The edges between items that the caller may see, and the names of those items."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def touching(
        self, item: Header, limit: int, *, stubs: bool, commits: bool = False, links: bool = True
    ) -> list[Edge]:
        """List an item's edges, then those that point at it: the first `limit` for each predicate and direction.

        The item at the other end must be live or, with `stubs`, a stub. Only `commits` brings a file's commits.
        Without `links`, the edges that links in texts make are left out.
        """
        from_item = [_source.c.key == item.key, self._is_there(_target, stubs)]
        to_item = [_target.c.key == item.key, self._is_there(_source, stubs)]
        if not links:
            from_item.append(~_IS_FROM_LINK)
            to_item.append(~_IS_FROM_LINK)
        if not commits:
            to_item.append(tags.c.origin != COMMIT_ORIGIN)
        outgoing = self._first_of_each_predicate(limit, *from_item)
        incoming = self._first_of_each_predicate(limit, *to_item)
        return outgoing + incoming

    def adjacent_keys(self, keys: Collection[int]) -> set[int]:
        """Return the keys of the items one edge from any of these, but not of a file's commits.

        Some may be those of items that the caller may not see, which `Items.by_key` leaves out.
        """
        targets = select(tags.c.target_key).where(among(tags.c.item_key, keys), tags.c.edge_id.is_not(None))
        sources = select(tags.c.item_key).where(among(tags.c.target_key, keys), tags.c.origin != COMMIT_ORIGIN)
        with self._db.read() as connection:
            return {*connection.scalars(targets), *connection.scalars(sources)} - {None}

    def linking_keys(self, item: Header, *, except_predicate: str) -> list[int]:
        """List the keys of the live items whose text links to an item, the last changed first.

        Any `references` edge counts, since a link's edge is no longer marked as one once someone has explained it.
        """
        is_link = or_(_IS_FROM_LINK, tags.c.key == "references")
        sources = select(tags.c.item_key).where(tags.c.target_key == item.key, is_link, tags.c.key != except_predicate)
        query = select(items.c.key).where(items.c.key.in_(sources), self._scope.visible(), self._scope.live())
        with self._db.read() as connection:
            return list(connection.scalars(query.order_by(items.c.updated.desc(), items.c.key.desc())))

    def incoming(self, item: Header, origin: str) -> list[Edge]:
        """List the edges to an item that have this origin. One that ends in a colon stands for all that start so."""
        has_origin = starts_with(tags.c.origin, origin) if origin.endswith(":") else tags.c.origin == origin
        return self._load(self._select(_target.c.key == item.key, has_origin))

    def where(
        self, limit: int, *, edge_id: str = "", source: int = 0, target: int = 0, predicate: str = ""
    ) -> list[Edge]:
        """List the edges that meet each condition that is given, newest first. Neither end may be missing.

        Those from commits to their files must be asked for: by their id, their commit or their predicate.
        """
        conditions = [self._is_there(_source, stubs=True), self._is_there(_target, stubs=True)]
        if not (edge_id or source or predicate):
            conditions.append(tags.c.origin != COMMIT_ORIGIN)
        if edge_id:
            conditions.append(tags.c.edge_id == edge_id)
        if source:
            conditions.append(tags.c.item_key == source)
        if target:
            conditions.append(tags.c.target_key == target)
        if predicate:
            conditions.append(tags.c.key == predicate)
        return self._load(self._select(*conditions).order_by(tags.c.created.desc()).limit(limit))

    def between(self, keys: Collection[int], limit: int) -> list[EdgeEnds]:
        """List the edges with both ends among these items, which must be ones that the caller may see."""
        starts_inside = among(tags.c.item_key, keys)
        ends_inside = among(tags.c.target_key + 0, keys)  # the sum keeps the query off the index of targets
        query = select(tags.c.item_key, tags.c.target_key, tags.c.key).where(starts_inside, ends_inside).limit(limit)
        with self._db.read() as connection:
            return [
                EdgeEnds(source_key=source_key, target_key=target_key, predicate=predicate)
                for source_key, target_key, predicate in connection.execute(query)
            ]

    def successors(self, item_keys: Collection[int]) -> dict[int, Successor]:
        """Map the key of each of these items that is superseded to what supersedes it. The newest edge wins."""
        query = _select_successions(self._scope.projects, self._scope.account)
        with self._db.read() as connection:
            rows = connection.execute(query, {"keys": item_keys}).all()
        found = {}
        for predicate, source_key, source_id, target_key, target_id in rows:
            if predicate == "supersedes":
                found[target_key] = Successor(key=source_key, id=source_id)
            else:
                found[source_key] = Successor(key=target_key, id=target_id)
        return found

    def final_successors(self, item_keys: Collection[int]) -> dict[int, Successor]:
        """Map the key of each of these items that is superseded to the last item in its line of succession.

        A line is followed only so far, as it may be a loop.
        """
        found = self.successors(item_keys)
        if not found:
            return found
        for _ in range(_LONGEST_SUCCESSION):
            later = self.successors({successor.key for successor in found.values()})
            if not later:
                break
            for key, successor in found.items():
                found[key] = later.get(successor.key, successor)
        return found

    def sharing_tags(self, item: Header, limit: int) -> list[int]:
        """Return the keys of the items that share the most, and the rarest, of an item's tags."""
        public_tags = [tag for tag in item.tags if not tag.key.startswith("_")]
        weights: dict[int, float] = defaultdict(float)
        with self._db.read() as connection:
            for tag in public_tags[:_MOST_TAGS_COMPARED]:
                has_tag = self._scope.matching(Filter(tags=((tag.key, tag.value),), exclude=(item.id,)))
                keys = connection.scalars(select(items.c.key).where(has_tag).limit(_COMMON_TAG_ITEMS + 1)).all()
                if len(keys) > _COMMON_TAG_ITEMS:
                    continue
                for key in keys:
                    weights[key] += 1 / len(keys)
        return [key for key, _ in Counter(weights).most_common(limit)]

    def named(self, wanted: Collection[str]) -> dict[str, list[int]]:
        """Return the keys of the items and stubs that go by each name. Any other name gives an empty list."""
        found = defaultdict(list)
        for name, namesakes in self.items_named(wanted).items():
            found[name] = [item.key for item in namesakes]
        return found

    def items_named(self, wanted: Collection[str]) -> dict[str, list[NamedItem]]:
        """Return the items and stubs that go by each name. Any other name gives an empty list."""
        wanted = [name for name in wanted if not reserved_names.is_reserved(name)]
        found = defaultdict(list)
        for name, key, id, state in self._db.fetch(self._scope.restrict(_NAMED), names=wanted):
            found[name].append(NamedItem(key=key, id=id, state=State(state)))
        return found

    def await_works(self, note: Header, citation_keys: Collection[str]) -> None:
        """Record that a note cites these keys, which are in the form of names."""
        self.add_names(note, {reserved_names.CITES + key for key in citation_keys}, fresh=False)

    def awaiting_works(self, citation_keys: Collection[str]) -> set[int]:
        """Return the keys of the notes that have cited any of these keys."""
        wanted = [reserved_names.CITES + key for key in citation_keys]
        return {key for _, key, _, _ in self._db.fetch(self._scope.restrict(_NAMED), names=wanted)}

    def add_names(self, item: Header, given: Collection[str], *, fresh: bool) -> None:
        """Let links find an item by these names. Its former names stay, so that links survive a rename.

        A `fresh` item has no names yet, so none can be doubled.
        """
        if not fresh:
            self._db.writer.execute(delete(names).where(names.c.item_key == item.key, among(names.c.name, given)))
        self.add_first_names({item.key: given})

    def add_first_names(self, names_by_item: Mapping[int, Collection[str]]) -> None:
        """Let links find some items, by their keys, by names that they do not have yet."""
        rows = []
        for key, given in names_by_item.items():
            rows += [{"item_key": key, "name": name} for name in given]
        self._db.run(_INSERT_NAME, rows)

    def with_linked_namesakes(self, item_keys: Collection[int]) -> set[int]:
        """Return the keys of those of these items for which `to_namesakes` would list anything."""
        return {key for (key,) in self._db.fetch(self._scope.restrict(_WITH_LINKED_NAMESAKES), keys=item_keys)}

    def to_namesakes(self, item: Header) -> list[NamesakeEdge]:
        """List the edges to other items that have one of this item's names."""
        rows = self._db.fetch(self._scope.restrict(_TO_NAMESAKES), key=item.key)
        return [
            NamesakeEdge(source_key=source_key, target_key=target_key, target_is_stub=state == State.STUB)
            for source_key, target_key, state in rows
        ]

    def take_over(self, stub_key: int, item: Header) -> None:
        """Point the edges to a stub, or to a duplicate, at an item.

        One that would make a loop is deleted. One that would double an edge gives that its explanation and its owner.
        """
        to_stub = tags.c.target_key == stub_key
        would_loop = tags.c.item_key == item.key
        twin = tags.alias()
        is_twin = and_(twin.c.item_key == tags.c.item_key, twin.c.key == tags.c.key, twin.c.value == item.id)
        connection = self._db.writer
        doubled = select(tags, twin.c.origin.label("twin_origin"), twin.c.explanation.label("twin_explanation"))
        for row in connection.execute(doubled.join(twin, is_twin).where(to_stub)).all():
            explanation = "\n".join(dict.fromkeys(filter(None, [row.twin_explanation, row.explanation])))
            origin = row.twin_origin if Tag(key=row.key, value=row.value, origin=row.origin).derived else row.origin
            the_twin = update(tags).where(
                tags.c.item_key == row.item_key, tags.c.key == row.key, tags.c.value == item.id
            )
            connection.execute(the_twin.values(explanation=explanation, origin=origin))
        connection.execute(delete(tags).where(to_stub, or_(would_loop, select(1).where(is_twin).exists())))
        connection.execute(update(tags).where(to_stub).values(target_key=item.key, value=item.id, folded=fold(item.id)))

    def _is_there(self, end: FromClause, stubs: bool) -> ColumnElement[bool]:
        """Return the condition that one end of an edge is live or, with `stubs`, a stub."""
        if stubs:
            return or_(self._scope.live(end), end.c.state == State.STUB)
        return self._scope.live(end)

    def _first_of_each_predicate(self, limit: int, *conditions: ColumnElement[bool]) -> list[Edge]:
        """Load, for each predicate, the oldest `limit` edges that meet the conditions; of commits, the newest."""
        time_of_commit = case((tags.c.origin == COMMIT_ORIGIN, _source.c.created), else_="")
        order = (time_of_commit.desc(), tags.c.created, tags.c.position)
        place = func.row_number().over(partition_by=tags.c.key, order_by=order)
        ranked = self._select(*conditions).add_columns(place.label("place")).subquery()
        columns = [ranked.c[name] for name in _EDGE_COLUMNS]
        return self._load(select(*columns).where(ranked.c.place <= limit).order_by(ranked.c.key, ranked.c.place))

    def _select(self, *conditions: ColumnElement[bool]) -> Query:
        """Select the edges that meet the conditions, and of which the caller may see both ends."""
        columns = [tags.c[name] for name in _EDGE_COLUMNS]
        query = select(*columns).select_from(_TAGS_WITH_ENDS)
        return query.where(*conditions, self._scope.visible(_source), self._scope.visible(_target))

    def _load(self, query: Query) -> list[Edge]:
        """Run a query that selects `_EDGE_COLUMNS`."""
        with self._db.read() as connection:
            return [
                Edge(
                    edge_id=row.edge_id,
                    predicate=row.key,
                    explanation=row.explanation,
                    origin=row.origin,
                    created=row.created,
                    source_key=row.item_key,
                    target_key=row.target_key,
                )
                for row in connection.execute(query)
            ]


@lru_cache(64)
def _select_successions(projects: frozenset[str] | None, account: str | None) -> Query:
    """Build, once for each kind of caller, the query for the edges that supersede the items in the parameter `keys`.

    Such an edge may point either way. Both of its ends must be live and visible.
    """
    visibility = Visibility(projects, account)
    keys = listed("keys")
    from_successor = and_(tags.c.key == "supersedes", among(tags.c.target_key, keys))
    to_successor = and_(tags.c.key == "superseded_by", among(tags.c.item_key, keys))
    return (
        select(tags.c.key, _source.c.key, _source.c.id, _target.c.key, _target.c.id)
        .select_from(_TAGS_WITH_ENDS)
        .where(
            or_(from_successor, to_successor),
            and_(visibility.visible(_source), _source.c.state == State.LIVE),
            and_(visibility.visible(_target), _target.c.state == State.LIVE),
        )
        .order_by(tags.c.created)
    )
