"""What one caller may see of the store. Every query on items takes its conditions from here."""

import json
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, FromClause, and_, or_, select, true

from lorewell.grants import Caller
from lorewell.store.database import Database, among
from lorewell.store.schema import items, tags
from lorewell.types import Filter, State, fold

_LAST_CHARACTER = "\U0010ffff"


@dataclass(frozen=True)
class Scope:
    db: Database
    caller: Caller
    operation: str = ""
    """Recorded with each change."""
    dry_run: bool = False

    @property
    def owner(self) -> str:
        """Cursors and conversations hold what their maker could see, so they open only for one who sees the same."""
        return json.dumps([self.caller.actor, None if self.caller.projects is None else sorted(self.caller.projects)])

    def visible(self, table: FromClause = items) -> ColumnElement[bool]:
        if self.caller.projects is None:
            return true()
        return table.c.project_folded.in_(["", *map(fold, self.caller.projects)])

    def matching(self, where: Filter) -> ColumnElement[bool]:
        conditions = [self.visible(), items.c.state == State.LIVE]
        if not where.include_hidden:
            conditions.append(~starts_with(items.c.id, "."))
        if not where.include_parts:
            conditions.append(items.c.parent_key.is_(None))
        if where.kinds:
            conditions.append(items.c.kind.in_(where.kinds))
        if where.project is not None:
            in_project = items.c.project_folded == fold(where.project)
            shared = and_(items.c.project_folded == "", items.c.kind.in_(where.shared_kinds))
            conditions.append(or_(in_project, shared) if where.shared_kinds else in_project)
        if where.prefix:
            conditions.append(starts_with(items.c.id, where.prefix))
        if where.link:
            conditions.append(items.c.link == where.link)
        if where.since:
            conditions.append(items.c.updated >= where.since)
        if where.until:
            conditions.append(items.c.updated < where.until)
        if where.ids:
            conditions.append(among(items.c.id, where.ids))
        if where.exclude:
            conditions.append(~among(items.c.id, where.exclude))
        conditions += [self._tagged(key, fold(value)) for key, value in where.tags]
        return and_(*conditions)

    def visible_tag(self) -> ColumnElement[bool]:
        """An edge is as hidden as its target."""
        if self.caller.projects is None:
            return true()
        target = items.alias()
        seen = select(target.c.key).where(target.c.key == tags.c.target_key, self.visible(target)).exists()
        return or_(tags.c.target_key.is_(None), seen)

    def _tagged(self, key: str, folded: str) -> ColumnElement[bool]:
        value = tags.c.folded == folded
        if key == "tag":
            value = or_(value, starts_with(tags.c.folded, folded + "/"))
        return items.c.key.in_(select(tags.c.item_key).where(tags.c.key == key, value, self.visible_tag()))


def starts_with(column: ColumnElement[Any], prefix: str) -> ColumnElement[bool]:
    """A range rather than LIKE: it uses the index, minds case, and gives no character a meaning."""
    return and_(column >= prefix, column < prefix + _LAST_CHARACTER)
