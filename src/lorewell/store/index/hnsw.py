"""On PostgreSQL, the shortlist of a vector search comes from pgvector, which has its own copy of each vector."""

from collections.abc import Sequence

import numpy as np
from sqlalchemy import Integer, bindparam, column, delete, table, text

from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among, integer_array, listed
from lorewell.store.index.postings import Keys
from lorewell.store.index.spaces import Floats, Space

_LARGEST_SCANNED_SPACE = 2_000
"""A space no larger than this is scanned, which is exact and as fast."""
_NARROWEST_SEARCH = 200
# These two are pgvector's limits for an HNSW index.
_WIDEST_SEARCH = 1_000
_MOST_DIMENSIONS = 4_000

_neighbours = table("neighbours", column("passage_key", Integer), column("space_key", Integer))
_REMOVE = delete(_neighbours).where(
    among(_neighbours.c.passage_key, listed("keys")), _neighbours.c.space_key == bindparam("space")
)
_ADD = text(
    "INSERT INTO neighbours (passage_key, space_key, item_key, vector) "
    "SELECT key, :space, item_key, CAST(:vector AS halfvec) FROM passages WHERE key = :key"
)


class Hnsw:
    """The index from which PostgreSQL's shortlists are drawn. `SignBits` has the same methods for SQLite."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def prepare(self, space: Space) -> None:
        """Build a space's HNSW index, unless it has one or its vectors are too long for one."""
        if space.dimensions <= _MOST_DIMENSIONS:
            self._db.writer.exec_driver_sql(
                f"CREATE INDEX IF NOT EXISTS neighbours_{space.key} ON neighbours "
                f"USING hnsw (({_sized_vector(space)}) halfvec_ip_ops) WHERE space_key = {space.key}"
            )

    def clear(self, space: Space, stamp: int) -> None:
        """Delete a space's rows and its index, which is much faster built by `prepare` than grown row by row."""
        self._db.writer.exec_driver_sql(f"DROP INDEX IF EXISTS neighbours_{space.key}")
        self._db.writer.execute(delete(_neighbours).where(_neighbours.c.space_key == space.key))

    def write(self, space: Space, stamp: int, keys: Sequence[int], matrix: Floats | None) -> None:
        """Add these passages with the rows of a matrix as their vectors, or with no matrix, remove them."""
        if matrix is None:
            self._db.writer.execute(_REMOVE, {"space": space.key, "keys": keys})
            return
        rows = [
            {"key": key, "space": space.key, "vector": _vector_literal(vector)}
            for key, vector in zip(keys, matrix, strict=True)
        ]
        self._db.writer.execute(_ADD, rows)

    def keys(self, space: Space) -> Keys:
        """Return, in order, the keys of the passages that pgvector has."""
        with self._db.read() as connection:
            found = connection.exec_driver_sql(f"SELECT passage_key FROM neighbours WHERE space_key = {space.key}")
            return np.sort(np.array(found.scalars().all(), np.int64))

    def nearest(self, space: Space, query: Floats, limit: int, among: Keys | None) -> Keys:
        """Return the keys of the `limit` passages nearest to the query, of the whole space or of `among`.

        The index knows nothing of a filter, and would return too few that pass it. So `among` is always scanned.
        """
        where = f"space_key = {space.key}"
        parameters: dict[str, object] = {"query": _vector_literal(query), "most": limit}
        if among is not None:
            where += " AND passage_key = ANY(CAST(:keys AS bigint[]))"
            parameters["keys"] = integer_array(among.tolist())

        uses_index = among is None and space.size > _LARGEST_SCANNED_SPACE and limit <= _WIDEST_SEARCH
        order = f"{_sized_vector(space)} <#> CAST(:query AS halfvec)"
        if not uses_index:
            order = f"({order}) + 0, passage_key"  # the sum keeps it off the index
        statement = text(f"SELECT passage_key FROM neighbours WHERE {where} ORDER BY {order} LIMIT :most")

        with self._db.read() as connection:
            if uses_index:
                connection.exec_driver_sql(_search_settings(limit))
            return np.array(connection.scalars(statement, parameters).all(), np.int64)


def _search_settings(limit: int) -> str:
    """Return the SQL that sets how widely the index is searched, and has it go on if removed rows leave it short."""
    width = min(max(2 * limit, _NARROWEST_SEARCH), _WIDEST_SEARCH)
    return f"SET LOCAL hnsw.ef_search = {width}; SET LOCAL hnsw.iterative_scan = relaxed_order"


def _sized_vector(space: Space) -> str:
    """Return the SQL for the column `vector` with a space's length. An index and its queries must spell it alike."""
    return f"CAST(vector AS halfvec({space.dimensions}))"


def _vector_literal(vector: Floats) -> str:
    """Write a vector in pgvector's text form."""
    return "[" + ",".join(map("{:.5f}".format, vector.tolist())) + "]"
