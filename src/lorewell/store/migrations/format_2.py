"""From format 1 to format 2: checkouts, and the item's key in the primary key of every table that belongs to an item.

Each folder that was added becomes a checkout that is not `settled`. Finding its repository and merging its duplicates
takes the disk and the write path, so `ingest/settling.py` does that before the next operation runs.

Each indexed item gets an empty profile of recipe 0. It is searched by its passages and vectors as they are, until a
worker has indexed it again.
"""

from sqlalchemy import Connection, text

from lorewell.text import times

_ITEM_KEY = "item_key {integer} NOT NULL REFERENCES items (key) ON DELETE CASCADE"

_NEW_TABLES = {
    "checkouts": """id {text}, source {text}, machine {text}, root {text}, inode {text}, created {text}, synced {text},
        grown {text}, resembles {text}, settled BOOLEAN NOT NULL, marks JSON NOT NULL, former_roots JSON NOT NULL,
        additions JSON NOT NULL, history JSON NOT NULL, PRIMARY KEY (id)""",
    "commits": _ITEM_KEY + ", checkout {text}, hash {text}, present BOOLEAN NOT NULL, PRIMARY KEY (item_key, checkout)",
    "passed_over": "checkout {text}, uri {text}, signature {text}, PRIMARY KEY (checkout, uri)",
    "variants": _ITEM_KEY
    + """, variant {text}, path {text}, title {text}, content_type {text}, tags JSON NOT NULL, metadata JSON NOT NULL,
        content {text}, PRIMARY KEY (item_key, variant)""",
    "former_ids": _ITEM_KEY + ", id {text}, until {text}, PRIMARY KEY (item_key, id)",
    "profiles": _ITEM_KEY
    + """, variant {text}, recipe {integer} NOT NULL, most_tokens {integer} NOT NULL, size {integer} NOT NULL,
        length {integer} NOT NULL, is_generated BOOLEAN NOT NULL, passages {bytes} NOT NULL,
        PRIMARY KEY (item_key, variant)""",
    "deleted_ids": "id {text}, PRIMARY KEY (id)",
    "languages": "name {text}, PRIMARY KEY (name)",
    "counters": "name {text}, last {integer} NOT NULL, PRIMARY KEY (name)",
}
_NEW_COLUMNS = (
    "ALTER TABLE files ADD checkout {text} DEFAULT ''",
    "ALTER TABLE files ADD main BOOLEAN NOT NULL DEFAULT TRUE",
    "ALTER TABLE files ADD present BOOLEAN NOT NULL DEFAULT TRUE",
    "ALTER TABLE files ADD variant {text} DEFAULT ''",
    "UPDATE files SET checkout = root",
    "UPDATE files SET present = FALSE WHERE item_key IN (SELECT key FROM items WHERE state <> 'live')",
    # A drawing was stored with its markup. Now that it seems changed, it is read again for its words alone.
    "UPDATE files SET signature = '', digest = '' WHERE root <> '' AND lower(substr(path, length(path) - 3)) = '.svg'",
    "ALTER TABLE citations ADD confirmed {text} DEFAULT ''",
    "ALTER TABLE passages ADD variant {text} DEFAULT ''",
    "ALTER TABLE passages ADD embedded_length {integer}",
    "ALTER TABLE steps ADD job_item_key {integer}",
    "UPDATE steps SET job_item_key = (SELECT item_key FROM jobs WHERE id = job_id)",
    "ALTER TABLE jobs ADD priority {integer} NOT NULL DEFAULT 0",
    """INSERT INTO profiles SELECT key, '', 0, 0, 0, 0, FALSE, {no_bytes} FROM items
        WHERE key IN (SELECT item_key FROM passages)""",
    "DROP INDEX passages_by_item",
    "DROP INDEX jobs_by_state",
)
_NEW_INDEXES = (
    "CREATE INDEX files_by_path ON files (path)",
    "CREATE UNIQUE INDEX files_main ON files (item_key) WHERE main = {true}",
    "CREATE INDEX files_absent ON files (uri) WHERE present = {false}",
    "CREATE INDEX commits_by_checkout ON commits (checkout)",
    "CREATE INDEX former_ids_by_id ON former_ids (id)",
    "CREATE INDEX passages_by_item ON passages (item_key, key)",
    "CREATE INDEX jobs_by_state ON jobs (state, kind, priority, id)",
    "CREATE INDEX profiles_by_recipe ON profiles (recipe)",
    "CREATE INDEX profiles_by_tokens ON profiles (most_tokens)",
)
_PRIMARY_KEYS = {
    "files": "item_key, checkout",
    "passages": "key, item_key",
    "keywords": "passage_key, item_key",
    "vectors": "passage_key, space_key, item_key",
    "changes": "seq, item_key",
    "jobs": "id, item_key",
}
_STEP_OF_JOB = "FOREIGN KEY (job_id, job_item_key) REFERENCES jobs (id, item_key) ON DELETE CASCADE"
_OF_ITEM = "FOREIGN KEY (item_key) REFERENCES items (key) ON DELETE CASCADE"
_OF_CURSOR = "FOREIGN KEY (cursor_id) REFERENCES cursors (id) ON DELETE CASCADE"
_SQLITE_CONSTRAINTS = {
    "files": [_OF_ITEM],
    "passages": [_OF_ITEM],
    "jobs": [_OF_ITEM, "UNIQUE (item_key, kind)"],
    "steps": [_STEP_OF_JOB, _OF_CURSOR],
}
_ADD_CHECKOUT = text(
    """INSERT INTO checkouts
    VALUES (:root, :root, '', :root, '', :created, :created, '', '', FALSE, '[]', '[]', '[]', '{}')"""
)


def migrate(connection: Connection) -> None:
    """Change the tables of a store in format 1."""
    for name, columns in _NEW_TABLES.items():
        _run(connection, f"CREATE TABLE {name} ({columns})")
    _run(connection, *_NEW_COLUMNS)
    if connection.dialect.name == "sqlite":
        _change_keys_on_sqlite(connection)
    else:
        _change_keys_on_postgres(connection)
    _run(connection, *_NEW_INDEXES)

    oldest_first = "SELECT root FROM files WHERE root <> '' GROUP BY root ORDER BY min(item_key)"
    for root in connection.exec_driver_sql(oldest_first).scalars().all():
        connection.execute(_ADD_CHECKOUT, {"root": root, "created": times.now()})


def _change_keys_on_postgres(connection: Connection) -> None:
    """Change the primary keys in place. The HNSW indexes are dropped meanwhile, as they are slow to update."""
    hnsw = "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = current_schema() AND indexdef ~ 'USING hnsw'"
    hnsw_indexes = connection.exec_driver_sql(hnsw).all()
    for name, _ in hnsw_indexes:
        _run(connection, f"DROP INDEX {name}")
    for table in ("keywords", "vectors", "neighbours"):
        _add_item_key(connection, table)

    _run(connection, "ALTER TABLE steps DROP CONSTRAINT steps_job_id_fkey")
    primary_keys = _PRIMARY_KEYS | {"neighbours": _PRIMARY_KEYS["vectors"]}
    for table, columns in primary_keys.items():
        _run(connection, f"ALTER TABLE {table} DROP CONSTRAINT {table}_pkey, ADD PRIMARY KEY ({columns})")
    _run(connection, f"ALTER TABLE steps ADD {_STEP_OF_JOB}")
    for _, definition in hnsw_indexes:
        connection.exec_driver_sql(definition)


def _change_keys_on_sqlite(connection: Connection) -> None:
    """Copy each table whose key changes into a new one, since SQLite cannot alter a key."""
    numbered = "SELECT name, seq FROM sqlite_sequence WHERE name IN ('passages', 'changes', 'jobs')"
    _run(connection, f"INSERT INTO counters {numbered}")
    for table in ("keywords", "vectors"):
        _add_item_key(connection, table)

    tables = [*_PRIMARY_KEYS, "steps"]
    indexes: list[str] = []
    for table in tables:
        of_table = f"SELECT sql FROM sqlite_master WHERE type = 'index' AND tbl_name = '{table}' AND sql IS NOT NULL"
        indexes += connection.exec_driver_sql(of_table).scalars().all()
        _run(connection, f"ALTER TABLE {table} RENAME TO old_{table}")
    for table in tables:
        _copy_on_sqlite(connection, table)
    for table in reversed(tables):
        _run(connection, f"DROP TABLE old_{table}")
    _run(connection, *indexes)


def _copy_on_sqlite(connection: Connection, table: str) -> None:
    """Make a table with the columns and rows of its renamed forerunner, and with its new keys.

    The key's columns come first. Otherwise SQLite 3.40's own check takes a table without row ids for damaged.
    """
    key_names = _PRIMARY_KEYS.get(table, "position").split(", ")
    old_columns = f"""SELECT name, type, "notnull" FROM pragma_table_info('old_{table}')"""
    columns = sorted(connection.exec_driver_sql(old_columns), key=lambda column: column.name not in key_names)
    parts = []
    for name, type, is_required in columns:
        parts.append(f'"{name}" {type} NOT NULL' if is_required else f'"{name}" {type}')
    parts.append(f"PRIMARY KEY ({', '.join(key_names)})")
    parts += _SQLITE_CONSTRAINTS.get(table, [])
    options = "WITHOUT ROWID" if table == "vectors" else ""
    _run(connection, f"CREATE TABLE {table} ({', '.join(parts)}) {options}")
    names = ", ".join(f'"{column.name}"' for column in columns)
    _run(connection, f"INSERT INTO {table} SELECT {names} FROM old_{table}")


def _add_item_key(connection: Connection, table: str) -> None:
    """Give a table of passages' rows the column `item_key`. A row that has lost its passage gets 0."""
    of_passage = "SELECT item_key FROM passages WHERE key = passage_key"
    _run(connection, f"ALTER TABLE {table} ADD item_key {{integer}} NOT NULL DEFAULT 0")
    _run(connection, f"UPDATE {table} SET item_key = coalesce(({of_passage}), 0)")


def _run(connection: Connection, *statements: str) -> None:
    """Run statements in which names such as `{text}` and `{true}` stand for this database's own words."""
    if connection.dialect.name == "sqlite":
        types = {"text": "TEXT NOT NULL", "integer": "INTEGER", "true": "1", "false": "0"}
        types |= {"bytes": "BLOB", "no_bytes": "x''"}
    else:
        types = {"text": 'TEXT COLLATE "C" NOT NULL', "integer": "BIGINT", "true": "TRUE", "false": "FALSE"}
        types |= {"bytes": "BYTEA", "no_bytes": "''"}
    for statement in statements:
        connection.exec_driver_sql(statement.format(**types))
