"""The texts that files have in other checkouts than their main one. Each is stored once, however many share it."""

from collections.abc import Mapping
from dataclasses import fields

from sqlalchemy import RowMapping, bindparam, delete, insert, select

from lorewell.core.file_texts import FileText
from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among
from lorewell.store.schema import variants

_OF_ITEM = select(variants).where(variants.c.item_key == bindparam("key")).order_by(variants.c.variant)


class Variants:
    """The variants of items that `Items` has returned. A row of `files` names the one that its checkout has."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def of(self, item_key: int) -> dict[str, FileText]:
        """Return an item's variants, by name."""
        with self._db.read() as connection:
            rows = connection.execute(_OF_ITEM, {"key": item_key}).mappings()
            return {row["variant"]: _text_from(row) for row in rows}

    def named(self, names: Mapping[int, str]) -> dict[int, FileText]:
        """Given the name of one variant for each of some items' keys, return those variants by the same keys."""
        if not names:
            return {}
        query = select(variants).where(among(variants.c.item_key, names), among(variants.c.variant, names.values()))
        with self._db.read() as connection:
            rows = connection.execute(query).mappings().all()
        return {row["item_key"]: _text_from(row) for row in rows if names[row["item_key"]] == row["variant"]}

    def replace(self, item_key: int, wanted: Mapping[str, FileText]) -> bool:
        """Give an item these variants, by name, and say whether it had others. No grant is checked here."""
        connection = self._db.writer
        of_item = variants.c.item_key == item_key
        stored = set(connection.scalars(select(variants.c.variant).where(of_item)))
        if stored == wanted.keys():
            return False
        connection.execute(delete(variants).where(of_item, ~among(variants.c.variant, wanted)))
        for name in wanted.keys() - stored:
            connection.execute(insert(variants), {"item_key": item_key, "variant": name, **wanted[name].to_data()})
        return True


def _text_from(row: RowMapping) -> FileText:
    return FileText(**{field.name: row[field.name] for field in fields(FileText)})
