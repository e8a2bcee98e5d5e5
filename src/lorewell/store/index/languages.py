"""The languages besides English by whose rules some passage has been stemmed. A query is stemmed by all of them."""

import re
from collections.abc import Collection

from sqlalchemy import insert, select

from lorewell.store.backends.database import Database
from lorewell.store.schema import languages

_MARK_LENGTH = 3  # the first letters of a language's name, in which no two of Snowball's agree
_MARK = re.compile(r"\b[a-z]{3}:")
_NAMES = select(languages.c.name).order_by(languages.c.name)


class StemmedLanguages:
    """The list of the store's languages. One stays in it when its last passage goes, which does no harm."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def names(self) -> tuple[str, ...]:
        """List them in alphabetical order."""
        with self._db.read() as connection:
            return tuple(connection.scalars(_NAMES))

    def add(self, names: Collection[str]) -> None:
        """Add those that are not in the list yet."""
        if not names:
            return
        for name in set(names).difference(self.names()):
            self._db.writer.execute(insert(languages), {"name": name})


def mark_of(language: str) -> str:
    """Return what stands before each of a language's stems in the index, such as `ger:`."""
    return f"{language[:_MARK_LENGTH]}:"


def marks_in(markers: str) -> set[str]:
    """Find the languages' marks among a passage's markers."""
    return set(_MARK.findall(markers))
