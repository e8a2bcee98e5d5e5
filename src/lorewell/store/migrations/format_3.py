"""From format 2 to format 3: each file records the version of the readers that made its text."""

from sqlalchemy import Connection


def migrate(connection: Connection) -> None:
    """Give every file version 0, so that the next `add` reads it again."""
    integer = "INTEGER" if connection.dialect.name == "sqlite" else "BIGINT"
    connection.exec_driver_sql(f"ALTER TABLE files ADD reader_version {integer} NOT NULL DEFAULT 0")
