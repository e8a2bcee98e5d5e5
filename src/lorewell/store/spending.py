"""What each model call cost."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, insert, select, true

from lorewell.store.backends.expressions import among
from lorewell.store.schema import spending
from lorewell.store.scope import Scope
from lorewell.text import times

_DATE_LENGTH = len("2026-03-15")


@dataclass(frozen=True)
class Spend:
    """The totals of some model calls."""

    calls: int
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    cost: float
    """In US dollars."""
    unpriced: int
    """Calls to models without a known price, which `cost` leaves out."""


class Spending:
    """The record of model calls, with their tokens and cost."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def record(self, model: str, input_tokens: int, cached_tokens: int, output_tokens: int, cost: float | None) -> None:
        """Record one of the caller's model calls. This is done in a dry run too, as the call was real."""
        row = {
            "at": times.now(),
            "actor": self._scope.caller.actor,
            "run": self._scope.caller.run,
            "operation": self._scope.operation,
            "model": model,
            "input_tokens": input_tokens,
            "cached_tokens": cached_tokens,
            "output_tokens": output_tokens,
            "cost": cost,
        }
        with self._db.write():
            self._db.writer.execute(insert(spending), row)

    def today(self, actor: str | None = None) -> Spend:
        """Add up the calls since midnight UTC, by one actor or by all."""
        by_actor = true() if actor is None else spending.c.actor == actor
        return self._add_up(_is_today(), by_actor)

    def latest(self) -> int:
        """Return a number that changes with each of today's calls. A caller limited to projects sees only their own."""
        caller = self._scope.caller
        query = select(func.max(spending.c.seq)).where(_is_today())
        if caller.projects is not None:
            query = query.where(spending.c.actor == caller.actor)
        with self._db.read() as connection:
            return connection.scalar(query) or 0

    def of_runs(self, runs: Collection[str]) -> Spend:
        """Add up the calls that these runs made."""
        return self._add_up(among(spending.c.run, runs))

    def _add_up(self, *conditions: ColumnElement[bool]) -> Spend:
        """Add up the calls that meet the conditions."""
        query = select(
            func.count(),
            _sum("input_tokens"),
            _sum("cached_tokens"),
            _sum("output_tokens"),
            _sum("cost"),
            func.count() - func.count(spending.c.cost),
        ).where(*conditions)
        with self._db.read() as connection:
            calls, input_tokens, cached_tokens, output_tokens, cost, unpriced = connection.execute(query).one()
        # PostgreSQL's sums are decimals.
        return Spend(
            calls=calls,
            input_tokens=int(input_tokens),
            cached_tokens=int(cached_tokens),
            output_tokens=int(output_tokens),
            cost=float(cost),
            unpriced=unpriced,
        )


def _is_today() -> ColumnElement[bool]:
    """Select the calls since midnight UTC."""
    return spending.c.at >= times.now()[:_DATE_LENGTH]


def _sum(column: str) -> ColumnElement[float]:
    """Sum a column, with 0 rather than null for no rows."""
    return func.coalesce(func.sum(spending.c[column]), 0)
