"""What one caller may see of the store. Every query on items takes its conditions from here."""

import json
from functools import lru_cache
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, FromClause, Select, and_, or_, select, true

from lorewell.core.grants import Caller
from lorewell.core.types import NOW, PINNED, Filter, State, fold, now_of
from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import Unindexed, among
from lorewell.store.schema import items, tags

Query: TypeAlias = Select[*tuple[Any, ...]]

_LAST_CHARACTER = "\U0010ffff"


class Visibility:
    """The conditions for a caller who may see these projects, or with None, all of them.

    Of pins and of `now`, an `account` sees only its own.
    """

    def __init__(self, projects: frozenset[str] | None, account: str | None) -> None:
        self.projects, self.account = projects, account
        self.limited = projects is not None or account is not None

    def visible(self, table: FromClause = items) -> ColumnElement[bool]:
        conditions: list[ColumnElement[bool]] = []
        if self.projects is not None:
            conditions.append(Unindexed(table.c.project_folded).in_(["", *map(fold, self.projects)]))
        if self.account is not None and (id := table.c.get("id", table.c.get("item_id"))) is not None:
            own = now_of(self.account)
            conditions.append(or_(id == own, starts_with(id, f"{own}@p"), and_(id != NOW, ~starts_with(id, f"{NOW}:"))))
        return and_(true(), *conditions)

    def matching(self, where: Filter, *, lazily: bool = False) -> ColumnElement[bool]:
        """`lazily` is for testing a few given items, rather than finding those that match."""
        kind, project, updated = (
            Unindexed(column) if lazily or where.ids or where.prefix or where.tags else column
            for column in (items.c.kind, items.c.project_folded, items.c.updated)
        )
        conditions = [self.visible(), items.c.state == State.LIVE]
        if not where.include_hidden:
            conditions.append(~starts_with(items.c.id, "."))
        if not where.include_parts:
            conditions.append(items.c.parent_key.is_(None))
        if where.kinds:
            conditions.append(kind.in_(where.kinds))
        if where.project is not None:
            project = Unindexed(items.c.project_folded) if where.kinds else project
            in_project = project == fold(where.project)
            shared = and_(project == "", Unindexed(items.c.kind).in_(where.shared_kinds))
            conditions.append(or_(in_project, shared) if where.shared_kinds else in_project)
        if where.prefix:
            conditions.append(starts_with(Unindexed(items.c.id) if lazily else items.c.id, where.prefix))
        if where.link:
            conditions.append(items.c.link == where.link)
        if where.since:
            conditions.append(updated >= where.since)
        if where.until:
            conditions.append(updated < where.until)
        if where.ids:
            conditions.append(among(items.c.id, where.ids))
        if where.exclude:
            conditions.append(~among(items.c.id, where.exclude))
        return and_(*conditions, *self.tagged(items.c.key, where, lazily=lazily))

    def tagged(self, item_key: ColumnElement[int], where: Filter, *, lazily: bool) -> list[ColumnElement[bool]]:
        holders = [self._holders(key, fold(value)) for key, value in where.tags]
        return [each.where(tags.c.item_key == item_key).exists() if lazily else item_key.in_(each) for each in holders]

    def visible_tag(self) -> ColumnElement[bool]:
        """An edge is as hidden as its target."""
        if not self.limited:
            return true()
        target = items.alias()
        seen = select(target.c.key).where(target.c.key == tags.c.target_key, self.visible(target)).exists()
        own_pin = true() if self.account is None else or_(tags.c.key != PINNED, tags.c.value == self.account)
        return and_(own_pin, or_(tags.c.target_key.is_(None), seen))

    def _holders(self, key: str, folded: str) -> Select[int]:
        value = tags.c.folded == folded
        if key == "tag":
            value = or_(value, starts_with(tags.c.folded, folded + "/"))
        return select(tags.c.item_key).where(tags.c.key == key, value, self.visible_tag())


class Scope(Visibility):
    def __init__(self, db: Database, caller: Caller, operation: str = "", dry_run: bool = False) -> None:
        """The operation is recorded with each change."""
        super().__init__(caller.projects, caller.actor if caller.account else None)
        self.db, self.caller, self.operation, self.dry_run = db, caller, operation, dry_run

    @property
    def owner(self) -> str:
        """Cursors and conversations hold what their maker could see, so they open only for one who sees the same."""
        return json.dumps([self.caller.actor, None if self.projects is None else sorted(self.projects)])

    def sifting(self, query: Query, where: Filter | None = None) -> Query:
        """A constant query on a few items, kept to those that are visible or that match.

        The result is remembered, as building a statement takes longer than running it.
        """
        return _sifting(query, self.projects, self.account, where)


@lru_cache(256)
def _sifting(query: Query, projects: frozenset[str] | None, account: str | None, where: Filter | None) -> Query:
    sight = Visibility(projects, account)
    return query.where(sight.matching(where, lazily=True) if where else sight.visible())


def starts_with(column: ColumnElement[Any], prefix: str) -> ColumnElement[bool]:
    """A range rather than LIKE: it uses the index, minds case, and gives no character a meaning."""
    return and_(column >= prefix, column < prefix + _LAST_CHARACTER)
