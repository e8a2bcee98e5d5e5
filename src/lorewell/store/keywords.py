"""The keyword index, on FTS5. It knows passages by key only; filters reach it as lists of keys."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from lorewell.store.database import Database

_RANK = "bm25(keywords, 2.0, 1.0, 0.0)"
# Without the plus, FTS5 would run the whole match again for every key in the list.
_LISTED = "+rowid IN (SELECT value FROM json_each(?))"


class Terms(NamedTuple):
    """The terms of one passage, separated by spaces."""

    head: str
    body: str
    names: str


class Keywords:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, terms: Mapping[int, Terms]) -> None:
        rows = [(key, *value) for key, value in terms.items()]
        self._db.writer.exec_driver_sql("INSERT INTO keywords (rowid, head, body, names) VALUES (?, ?, ?, ?)", rows)

    def remove(self, keys: Collection[int]) -> None:
        self._db.writer.exec_driver_sql("DELETE FROM keywords WHERE rowid = ?", [(key,) for key in keys])

    def refresh(self, terms: Mapping[int, Terms]) -> None:
        """Rewrite the entries that differ from these."""
        stored = self.of(terms)
        if changed := {key: value for key, value in terms.items() if stored.get(key) != value}:
            self.remove(changed)
            self.add(changed)

    def of(self, keys: Collection[int]) -> dict[int, Terms]:
        sql = "SELECT rowid, head, body, names FROM keywords WHERE rowid IN (SELECT value FROM json_each(?))"
        with self._db.read() as connection:
            return {key: Terms(*rest) for key, *rest in connection.exec_driver_sql(sql, (json.dumps(list(keys)),))}

    def best(self, phrases: Sequence[str], limit: int, among: Collection[int] | None = None) -> dict[int, float]:
        """The BM25 scores of the best passages that hold any of the phrases. A phrase is terms in a row."""
        return self._search("{head body}", phrases, limit, among)

    def newest(self, phrases: Sequence[str], limit: int) -> list[int]:
        """The latest passages whose text holds any of the phrases. Nothing is scored, so it stops at the limit."""
        sql = "SELECT rowid FROM keywords WHERE keywords MATCH ? ORDER BY rowid DESC LIMIT ?"
        with self._db.read() as connection:
            return list(connection.exec_driver_sql(sql, (_any_of("body", phrases), limit)).scalars())

    def defining(self, names: Sequence[str], limit: int, among: Collection[int] | None = None) -> list[int]:
        """The passages that define any of these functions or classes."""
        return list(self._search("names", names, limit, among))

    def _search(
        self, columns: str, phrases: Sequence[str], limit: int, among: Collection[int] | None
    ) -> dict[int, float]:
        if not phrases or (among is not None and not among):
            return {}
        sql = f"SELECT rowid, {_RANK} AS cost FROM keywords WHERE keywords MATCH ?"
        parameters: list[object] = [_any_of(columns, phrases)]
        if among is not None:
            sql += f" AND {_LISTED}"
            parameters.append(json.dumps(list(among)))
        with self._db.read() as connection:
            rows = connection.exec_driver_sql(f"{sql} ORDER BY cost, rowid LIMIT ?", (*parameters, limit))
            return {key: -cost for key, cost in rows}


def _any_of(columns: str, phrases: Sequence[str]) -> str:
    quoted = ('"' + phrase.replace('"', '""') + '"' for phrase in phrases)
    return f"{columns}: ({' OR '.join(quoted)})"
