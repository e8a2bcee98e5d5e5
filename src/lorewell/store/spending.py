"""What each model call cost."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, func, insert, select, true

from lorewell.store.backends.expressions import among
from lorewell.store.schema import spending
from lorewell.store.scope import Scope
from lorewell.text import times


@dataclass(frozen=True)
class Spend:
    calls: int
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    cost: float
    """In US dollars."""
    unpriced: int
    """Calls to models without a known price, which `cost` leaves out."""


class Spending:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db

    def record(self, model: str, input_tokens: int, cached_tokens: int, output_tokens: int, cost: float | None) -> None:
        """Recorded in a dry run too: the call was real."""
        caller = self._scope.caller
        row = {"at": times.now(), "actor": caller.actor, "run": caller.run, "operation": self._scope.operation}
        tokens = {"input_tokens": input_tokens, "cached_tokens": cached_tokens, "output_tokens": output_tokens}
        with self._db.write():
            self._db.writer.execute(insert(spending), {**row, **tokens, "model": model, "cost": cost})

    def today(self, actor: str | None = None) -> Spend:
        """Since midnight UTC, by one actor or by all."""
        return self._sum(spending.c.at >= times.now()[:10], true() if actor is None else spending.c.actor == actor)

    def of_runs(self, runs: Collection[str]) -> Spend:
        return self._sum(among(spending.c.run, runs))

    def _sum(self, *where: ColumnElement[bool]) -> Spend:
        sums = [func.coalesce(func.sum(spending.c[name]), 0) for name in list(Spend.__dataclass_fields__)[1:-1]]
        query = select(func.count(), *sums, func.count() - func.count(spending.c.cost)).where(*where)
        with self._db.read() as connection:
            row: list[Any] = list(connection.execute(query).one())
        calls, read, cached, written, cost, unpriced = row  # PostgreSQL's sums are decimals
        return Spend(calls, int(read), int(cached), int(written), float(cost), unpriced)
