"""The change log, summed up for each run."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import case, func, select

from lorewell.store.backends.expressions import among
from lorewell.store.schema import changes
from lorewell.store.scope import Scope

_CHANGES_PER_PAGE = 100_000
"""How far back in the log one page looks."""


@dataclass(frozen=True, kw_only=True)
class RunWrites:
    """How much one run wrote, and how much of that has been undone."""

    last_seq: int
    """The number of its latest edit or, if it only confirmed items, of its latest confirmation."""
    items: int
    changes: int
    """Confirmations do not count, as they cannot be undone."""
    undone: int


@dataclass(frozen=True, kw_only=True)
class RunWritesPage:
    """Some runs, the latest first."""

    runs: list[RunWrites]
    next_before: int | None
    """Where the next page starts. None if the log has been read to its beginning."""


class ActivityLog:
    """The runs that wrote something, as far as the caller may see their changes. Enrichment does not count."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def page(self, before: int, limit: int) -> RunWritesPage:
        """List the runs whose latest change has a number below `before`."""
        oldest = max(before - _CHANGES_PER_PAGE, 1)
        is_edit = changes.c.action != "derive"
        is_confirmation = changes.c.operation == "confirm"
        last_edit = func.max(case((is_edit, changes.c.seq)))
        last_seq = func.coalesce(last_edit, func.max(changes.c.seq)).label("last_seq")
        query = (
            select(
                last_seq,
                func.count(changes.c.item_key.distinct()).label("items"),
                func.count(case((is_edit, 1))).label("changes"),
                func.count(case((is_edit & changes.c.undone, 1))).label("undone"),
            )
            .where(changes.c.seq >= oldest, is_edit | is_confirmation, self._scope.visible(changes))
            .group_by(changes.c.run)
            .having(last_seq < before)
            .order_by(last_seq.desc())
            .limit(limit + 1)
        )
        with self._db.read() as connection:
            runs = [RunWrites(**row) for row in connection.execute(query).mappings()]
        if len(runs) > limit:
            return RunWritesPage(runs=runs[:limit], next_before=runs[limit - 1].last_seq)
        return RunWritesPage(runs=runs, next_before=oldest if oldest > 1 else None)

    def creators(self, item_keys: Collection[int]) -> dict[int, str]:
        """Map the keys of some items to the runs that created them."""
        query = select(changes.c.item_key, changes.c.run).where(
            among(changes.c.item_key, item_keys), changes.c.action == "create", self._scope.visible(changes)
        )
        with self._db.read() as connection:
            return {row.item_key: row.run for row in connection.execute(query.order_by(changes.c.seq))}
