"""The rows of the table `names` that are not names.

An item's links keep two kinds of record there. No name of an item starts as they do, and no query of names finds them.
"""

from sqlalchemy import ColumnElement, FromClause

from lorewell.store.scope import starts_with

MEANS = "means|"
"""Starts a row of `link_memory.py`, which says what a wiki-link has meant."""
CITES = "cites|"
"""Starts a row with a citation key, under which a note waits for that work."""


def is_reserved(name: str) -> bool:
    """Say whether a text starts as such a row does."""
    return name.startswith((MEANS, CITES))


def is_name(table: FromClause) -> ColumnElement[bool]:
    """Return the condition that a row of `names` is a name."""
    return ~starts_with(table.c.name, MEANS) & ~starts_with(table.c.name, CITES)
