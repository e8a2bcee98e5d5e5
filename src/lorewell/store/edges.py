"""The graph: edges in both directions, and the names by which links find their targets."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, and_, bindparam, delete, func, insert, or_, select, update

from lorewell.core.types import Filter, Header, State, fold
from lorewell.store.backends.expressions import among, listed
from lorewell.store.schema import items, names, tags
from lorewell.store.scope import Query, Scope, Visibility, starts_with

_LONGEST_SUCCESSION = 20
_COMMON = 200  # items with one tag, past which sharing it says little

_source, _target = items.alias("source"), items.alias("target")
_JOINED = tags.join(_source, tags.c.item_key == _source.c.key).join(_target, tags.c.target_key == _target.c.key)


@dataclass(frozen=True)
class Edge:
    edge_id: str
    predicate: str
    explanation: str
    origin: str
    created: str
    source_key: int
    target_key: int


class Edges:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db

    def touching(self, item: Header, limit: int, *, stubs: bool) -> list[Edge]:
        """The item's edges, then those that point at it: the first `limit` for each predicate and direction."""
        order, states = (tags.c.created, tags.c.position), [State.LIVE, *[State.STUB] * stubs]
        found = []
        for own, other in ((_source, _target), (_target, _source)):
            place = func.row_number().over(partition_by=tags.c.key, order_by=order).label("place")
            ranked = self._select(own.c.key == item.key, other.c.state.in_(states)).add_columns(place).subquery()
            query = select(*list(ranked.c)[:-1]).where(ranked.c.place <= limit).order_by(ranked.c.key, ranked.c.place)
            with self._db.read() as connection:
                found += [Edge(*row) for row in connection.execute(query)]
        return found

    def incoming(self, item: Header, origin: str) -> list[Edge]:
        """The edges to an item that have this origin. One that ends in a colon stands for all that start so."""
        made = starts_with(tags.c.origin, origin) if origin.endswith(":") else tags.c.origin == origin
        with self._db.read() as connection:
            return [Edge(*row) for row in connection.execute(self._select(_target.c.key == item.key, made))]

    def where(
        self, limit: int, *, edge_id: str = "", source: int = 0, target: int = 0, predicate: str = ""
    ) -> list[Edge]:
        """Newest first. Each condition that is given must hold."""
        given = {"edge_id": edge_id, "item_key": source, "target_key": target, "key": predicate}
        present = _source.c.state != State.MISSING, _target.c.state != State.MISSING
        query = self._select(*present, *(tags.c[name] == value for name, value in given.items() if value))
        with self._db.read() as connection:
            return [Edge(*row) for row in connection.execute(query.order_by(tags.c.created.desc()).limit(limit))]

    def between(self, keys: Collection[int], limit: int) -> list[tuple[int, int, str]]:
        """The ends and predicate of each edge that stays among these items, which the caller has been shown."""
        inside = among(tags.c.item_key, keys), among(tags.c.target_key + 0, keys)  # the sum keeps it off that index
        with self._db.read() as connection:
            rows = connection.execute(
                select(tags.c.item_key, tags.c.target_key, tags.c.key).where(*inside).limit(limit)
            )
            return [(source, target, key) for source, target, key in rows]

    def successors(self, item_keys: Collection[int]) -> dict[int, tuple[int, str]]:
        """For each of these items that is superseded, the key and id of what supersedes it."""
        with self._db.read() as connection:
            rows = connection.execute(
                _successions(self._scope.projects, self._scope.account), {"keys": item_keys}
            ).all()
        return dict((r[3], (r[1], r[2])) if r[0] == "supersedes" else (r[1], (r[3], r[4])) for r in rows)

    def final_successors(self, item_keys: Collection[int]) -> dict[int, tuple[int, str]]:
        """The same, but the last of each line of succession."""
        found = self.successors(item_keys)
        for _ in range(_LONGEST_SUCCESSION):
            if not (found and (later := self.successors({key for key, _ in found.values()}))):
                break
            found = {key: later.get(heir[0], heir) for key, heir in found.items()}
        return found

    def sharing_tags(self, item: Header, limit: int) -> list[int]:
        """The keys of the items that share the most, and the rarest, of an item's tags."""
        weights: dict[int, float] = defaultdict(float)
        with self._db.read() as connection:
            for tag in [tag for tag in item.tags if not tag.key.startswith("_")][:50]:
                where = self._scope.matching(Filter(tags=((tag.key, tag.value),), exclude=(item.id,)))
                keys = connection.scalars(select(items.c.key).where(where).limit(_COMMON + 1)).all()
                for key in keys if len(keys) <= _COMMON else ():
                    weights[key] += 1 / len(keys)
        return [key for key, _ in Counter(weights).most_common(limit)]

    def named(self, wanted: Collection[str]) -> dict[str, list[int]]:
        """The keys of the items and stubs that go by each name."""
        query = (
            select(names.c.name, names.c.item_key).join(items).where(among(names.c.name, wanted), self._scope.visible())
        )
        found = defaultdict(list)
        with self._db.read() as connection:
            for name, key in connection.execute(query):
                found[name].append(key)
        return found

    def add_names(self, item: Header, given: Collection[str], *, fresh: bool) -> None:
        """Its former names stay, so that links survive a rename."""
        if not fresh:
            self._db.writer.execute(delete(names).where(names.c.item_key == item.key, among(names.c.name, given)))
        if given:
            self._db.writer.execute(insert(names), [{"item_key": item.key, "name": name} for name in given])

    def to_namesakes(self, item: Header) -> list[tuple[int, int, bool]]:
        """For each edge to another item with one of its names: the ends, and whether the target is a stub."""
        query = _TO_NAMESAKES.where(self._scope.visible()) if self._scope.limited else _TO_NAMESAKES
        return [(row[0], row[1], row[2] == State.STUB) for row in self._db.writer.execute(query, {"key": item.key})]

    def take_over(self, stub_key: int, item: Header) -> None:
        """Point a stub's edges at an item, except where that would double an edge or make a loop."""
        twin = tags.alias()
        doubled = select(1).where(twin.c.item_key == tags.c.item_key, twin.c.key == tags.c.key, twin.c.value == item.id)
        to_stub, connection = tags.c.target_key == stub_key, self._db.writer
        connection.execute(delete(tags).where(to_stub, or_(tags.c.item_key == item.key, doubled.exists())))
        connection.execute(update(tags).where(to_stub).values(target_key=item.key, value=item.id, folded=fold(item.id)))

    def _select(self, *conditions: ColumnElement[bool]) -> Any:
        columns = "edge_id", "key", "explanation", "origin", "created", "item_key", "target_key"
        visible = self._scope.visible(_source), self._scope.visible(_target)
        return select(*(tags.c[name] for name in columns)).select_from(_JOINED).where(*conditions, *visible)


_own = names.alias("own")
_TO_NAMESAKES = (
    select(tags.c.item_key, items.c.key, items.c.state)
    .select_from(_own)
    .join(names, and_(names.c.name == _own.c.name, names.c.item_key != _own.c.item_key))
    .join(items, items.c.key == names.c.item_key)
    .join(tags, tags.c.target_key == items.c.key)
    .where(_own.c.item_key == bindparam("key"))
)


@lru_cache(64)
def _successions(projects: frozenset[str] | None, account: str | None) -> Query:
    keys = listed("keys")
    return (
        select(tags.c.key, _source.c.key, _source.c.id, _target.c.key, _target.c.id)
        .select_from(_JOINED)
        .where(
            or_(
                and_(tags.c.key == "supersedes", among(tags.c.target_key, keys)),
                and_(tags.c.key == "superseded_by", among(tags.c.item_key, keys)),
            ),
            *(
                and_(Visibility(projects, account).visible(end), end.c.state == State.LIVE)
                for end in (_source, _target)
            ),
        )
        .order_by(tags.c.created)
    )
