"""The names that an item once had. They are normally kept, so that links survive a rename."""

from collections.abc import Collection

from sqlalchemy import delete

from lorewell.core.types import Header
from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among
from lorewell.store.schema import names


def forget(db: Database, item: Header, present_names: Collection[str]) -> None:
    """Drop all of an item's names but its present ones, within the open transaction."""
    db.writer.execute(delete(names).where(names.c.item_key == item.key, ~among(names.c.name, present_names)))
