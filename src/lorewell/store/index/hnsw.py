"""On PostgreSQL, the shortlist of a vector search comes from pgvector."""

from collections.abc import Sequence

import numpy as np
from sqlalchemy import Integer, bindparam, column, delete, table, text

from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among, listed
from lorewell.store.index.postings import Keys
from lorewell.store.index.spaces import Floats, Space

TABLE = """CREATE TABLE neighbours (
    passage_key bigint, space_key bigint, vector halfvec NOT NULL, PRIMARY KEY (passage_key, space_key)
); ALTER TABLE neighbours ALTER vector SET STORAGE MAIN"""
SCANNED = 2_000
"""A space no larger than this is scanned, which is exact and as fast."""
_MOST_DIMENSIONS, _WIDEST_SEARCH = 4_000, 1_000  # pgvector's limits for an HNSW index
_NARROWEST_SEARCH = 200

_neighbours = table("neighbours", column("passage_key", Integer), column("space_key", Integer))
_REMOVE = delete(_neighbours).where(
    among(_neighbours.c.passage_key, listed("keys")), _neighbours.c.space_key == bindparam("space")
)
_ADD = text("INSERT INTO neighbours VALUES (:key, :space, CAST(:vector AS halfvec))")


class Hnsw:
    def __init__(self, db: Database) -> None:
        self._db = db

    def prepare(self, space: Space) -> None:
        if space.dimensions <= _MOST_DIMENSIONS:
            self._db.writer.exec_driver_sql(
                f"CREATE INDEX IF NOT EXISTS neighbours_{space.key} ON neighbours "
                f"USING hnsw (({_typed(space)}) halfvec_ip_ops) WHERE space_key = {space.key}"
            )

    def clear(self, space: Space, stamp: int) -> None:
        """Also drops the index, which is much faster built by `prepare` afterwards than grown row by row."""
        self._db.writer.exec_driver_sql(f"DROP INDEX IF EXISTS neighbours_{space.key}")
        self._db.writer.execute(delete(_neighbours).where(_neighbours.c.space_key == space.key))

    def write(self, space: Space, stamp: int, keys: Sequence[int], matrix: Floats | None) -> None:
        """Add these passages, or with no matrix, remove them."""
        if matrix is None:
            self._db.writer.execute(_REMOVE, {"space": space.key, "keys": keys})
        else:
            rows = zip(keys, matrix, strict=True)
            self._db.writer.execute(_ADD, [{"key": key, "space": space.key, "vector": _text(v)} for key, v in rows])

    def keys(self, space: Space) -> Keys:
        with self._db.read() as connection:
            found = connection.exec_driver_sql(f"SELECT passage_key FROM neighbours WHERE space_key = {space.key}")
            return np.sort(np.array(found.scalars().all(), np.int64))

    def nearest(self, space: Space, query: Floats, limit: int, among: Keys | None) -> Keys:
        """The index knows nothing of a filter, and would return too few that pass it. So those are scanned."""
        distance, where = f"{_typed(space)} <#> CAST(:query AS halfvec)", f"space_key = {space.key}"
        values: dict[str, object] = {"query": _text(query), "most": limit}
        if among is not None:
            where += " AND passage_key = ANY(CAST(:keys AS bigint[]))"
            values["keys"] = "{" + ",".join(map(str, among.tolist())) + "}"
        with self._db.read() as connection:
            if among is None and space.size > SCANNED and limit <= _WIDEST_SEARCH:
                width = min(max(2 * limit, _NARROWEST_SEARCH), _WIDEST_SEARCH)
                # It searches on if removed passages leave the first try short.
                connection.exec_driver_sql(
                    f"SET LOCAL hnsw.ef_search = {width}; SET LOCAL hnsw.iterative_scan = relaxed_order"
                )
            else:
                distance = f"({distance}) + 0, passage_key"  # the sum keeps it off the index
            chosen = text(f"SELECT passage_key FROM neighbours WHERE {where} ORDER BY {distance} LIMIT :most")
            return np.array(connection.scalars(chosen, values).all(), np.int64)


def _typed(space: Space) -> str:
    return f"CAST(vector AS halfvec({space.dimensions}))"


def _text(vector: Floats) -> str:
    return "[" + ",".join(map("{:.5f}".format, vector.tolist())) + "]"
