"""The evidence that items cite, as it was when they cited it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, and_, bindparam, delete, insert, or_, select, true, union, update

from lorewell.core.types import Filter, Header, fold
from lorewell.store.backends.expressions import among, listed
from lorewell.store.schema import citations, items, tags
from lorewell.store.scope import Query, Scope, Visibility

Trouble: TypeAlias = Literal["changed", "removed", "deleted"]


@dataclass(frozen=True, kw_only=True)
class Citation:
    item_key: int
    given: str
    """As it was written."""
    mentioned: bool
    """Whether it was only found in the item's text."""
    target_key: int | None
    """None once the target has been deleted."""
    project_folded: str
    """The target's."""
    form: Literal["name", "lines", "whole"]
    name: str
    start_line: int
    end_line: int
    """Where it is now, counted from 0 and without the end."""
    text: str
    shape: str
    setting: str
    """Both as `checks/shapes.py` gives them."""
    since: str
    """When it was found in this target."""
    copies: int
    """How many stretches of the target had that shape."""
    hook: str
    """A term that any text to which it moves must have."""
    trouble: Trouble | Literal[""] = ""
    diff: str = ""
    accepted: int = 0
    """The key of what supersedes the target, once someone has confirmed the item in spite of it."""


class CitationSummary(NamedTuple):
    """A citation without its long fields."""

    item_key: int
    given: str
    target_key: int | None
    form: str
    name: str
    start_line: int
    end_line: int
    trouble: Trouble | Literal[""]
    diff: str
    accepted: int


_ALL = select(*(citations.c[name] for name in Citation.__dataclass_fields__)).order_by(citations.c.given)
_OF_TARGET = _ALL.where(citations.c.target_key == bindparam("key"))
_REMOVED = citations.c.trouble == "removed"
_ANY_LOST = select(1).where(_REMOVED).limit(1)
_LOST = _ALL.where(
    _REMOVED, among(citations.c.hook, listed("terms")), citations.c.project_folded == bindparam("project")
)


class Citations:
    """What follows a change to a target is no caller's doing, and reaches the citations of every project."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db

    def of(self, item: Header) -> list[Citation]:
        return self._load(_ALL.where(citations.c.item_key == item.key, _visible(self._scope)))

    def summaries(self, item_keys: Collection[int]) -> list[CitationSummary]:
        with self._db.read() as connection:
            rows = connection.execute(_briefly(self._scope.projects, self._scope.account), {"keys": item_keys})
            return [CitationSummary(*row) for row in rows]

    def citing(self, target_keys: Collection[int]) -> list[str]:
        """The ids of the items that cite these."""
        cited = select(citations.c.item_key).where(among(citations.c.target_key, target_keys))
        with self._db.read() as connection:
            return list(connection.scalars(select(items.c.id).where(items.c.key.in_(cited), self._scope.visible())))

    def possibly_stale(self, where: Filter) -> list[int]:
        """Newest first, the keys of the items with a citation that is in trouble, or whose target is superseded."""
        superseded = union(
            select(tags.c.target_key).where(tags.c.key == "supersedes"),
            select(tags.c.item_key).where(tags.c.key == "superseded_by"),
        )
        doubted = union(
            select(citations.c.item_key).where(citations.c.trouble > ""),
            select(citations.c.item_key).where(citations.c.target_key.in_(superseded)),
        )
        query = select(items.c.key).where(items.c.key.in_(doubted), self._scope.matching(where, lazily=True))
        with self._db.read() as connection:
            return list(connection.scalars(query.order_by(items.c.key.desc())))

    def of_target(self, target: Header) -> list[Citation]:
        return self._load(_OF_TARGET, key=target.key)

    def any_lost(self) -> bool:
        return self._db.writer.scalar(_ANY_LOST) is not None

    def lost(self, terms: Collection[str], project: str) -> list[Citation]:
        """Those whose evidence was removed, and may have gone to a text with these terms."""
        return self._load(_LOST, terms=terms, project=fold(project))

    def exchange(self, old: Sequence[Citation], new: Sequence[Citation]) -> bool:
        """Says whether they differ. The grants are the caller's to check."""
        gone, come = set(old) - set(new), set(new) - set(old)
        if rows := [{"of_item": each.item_key, "as_given": each.given} for each in gone | come]:
            one = citations.c.item_key == bindparam("of_item"), citations.c.given == bindparam("as_given")
            self._db.writer.execute(delete(citations).where(*one), rows)
        if come:
            self._db.writer.execute(insert(citations), [vars(each) for each in come])
        return bool(rows)

    def forget(self, target: Header) -> None:
        """Drop all that is quoted from an item."""
        blank = dict.fromkeys(("text", "shape", "setting", "hook", "diff"), "") | {"trouble": "deleted"}
        self._db.writer.execute(update(citations).where(citations.c.target_key == target.key).values(blank))

    def _load(self, query: Query, **parameters: object) -> list[Citation]:
        with self._db.read() as connection:
            return [Citation(**row) for row in connection.execute(query, parameters).mappings()]


def _visible(sight: Visibility) -> ColumnElement[bool]:
    """A citation is as hidden as its target."""
    if not sight.limited:
        return true()
    seen = select(1).where(items.c.key == citations.c.target_key, sight.visible()).exists()
    return and_(sight.visible(citations), or_(citations.c.target_key.is_(None), seen))


@lru_cache(64)
def _briefly(projects: frozenset[str] | None, account: str | None) -> Query:
    own = among(citations.c.item_key, listed("keys")), _visible(Visibility(projects, account))
    return select(*(citations.c[name] for name in CitationSummary._fields)).where(*own).order_by(citations.c.given)
