"""Giving all the files of a checkout a new place, in a few statements. Only `lorewell.write` may import this module."""

from typing import Any

from sqlalchemy import ColumnElement, and_, func, insert, literal, or_, select, update

from lorewell.core.types import MAX_ID_LENGTH, State
from lorewell.store.backends.expressions import among
from lorewell.store.changes import Changes
from lorewell.store.checkouts import Checkout
from lorewell.store.items import Items
from lorewell.store.schema import files, former_ids, items, tags
from lorewell.store.scope import Scope, starts_with
from lorewell.text import times

_ROOM_FOR_PART_NUMBER = 8


def move_files(scope: Scope, old: Checkout, new: Checkout) -> None:
    """Move a checkout's files to the same paths in another, with their ids, parts, incoming edges and stubs.

    Nothing is moved if the new place has any file or id already. A file whose id is not simply its URI is left behind.
    """
    connection = scope.db.writer
    has_items = select(1).where(starts_with(items.c.id, new.root)).exists()
    has_files = select(1).where(starts_with(files.c.uri, new.root)).exists()
    if connection.scalar(select(or_(has_items, has_files))):
        return

    def moved(column: ColumnElement[Any]) -> ColumnElement[str]:
        return literal(new.root).concat(func.substr(column, len(old.root) + 1))

    fits = func.length(moved(items.c.id)) <= MAX_ID_LENGTH - _ROOM_FOR_PART_NUMBER
    has_uri_as_id = and_(files.c.checkout == old.id, files.c.main, items.c.id == files.c.uri, fits)
    file_keys = connection.scalars(select(items.c.key).join(files).where(has_uri_as_id)).all()
    is_stub_there = and_(items.c.state == State.STUB, starts_with(items.c.id, old.root), fits)
    is_renamed = or_(among(items.c.key, file_keys), among(items.c.parent_key, file_keys), is_stub_there)
    renamed_keys = connection.scalars(select(items.c.key).where(is_renamed)).all()

    is_recorded = select(1).where(former_ids.c.item_key == items.c.key, former_ids.c.id == items.c.id).exists()
    old_ids = select(items.c.key, items.c.id, literal(times.now())).where(among(items.c.key, file_keys), ~is_recorded)
    connection.execute(insert(former_ids).from_select(["item_key", "id", "until"], old_ids))
    connection.execute(update(items).where(among(items.c.key, file_keys)).values(link=moved(items.c.id)))
    connection.execute(update(items).where(among(items.c.key, renamed_keys)).values(id=moved(items.c.id)))
    new_value = moved(tags.c.value)
    edges = update(tags).where(among(tags.c.target_key, renamed_keys))
    connection.execute(edges.values(value=new_value, folded=func.lower(new_value)))  # a URI is ASCII

    rows = update(files).where(files.c.checkout == old.id, or_(~files.c.main, among(files.c.item_key, file_keys)))
    connection.execute(rows.values(checkout=new.id, root=new.root, uri=moved(files.c.uri)))
    changes = Changes(scope)
    for item in Items(scope).by_key(file_keys).values():
        changes.record("derive", item)
