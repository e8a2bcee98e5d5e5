"""Finding the items whose text may hold some exact words, without an index."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, or_, select

from lorewell.core.types import Filter
from lorewell.store.schema import items, variants
from lorewell.store.scope import Scope

_LONGEST_NEEDLE = 200


def keys_with_any(scope: Scope, where: Filter, needles: Sequence[str]) -> list[int]:
    """List, in order of id, the keys of the items that pass a filter and have a needle in their content or notes.

    It may list others too, so the caller checks. Without needles it lists all that pass the filter.
    """
    query = select(items.c.key).where(scope.matching(where))
    if needles:
        query = query.where(or_(*[_may_have(scope, needle[:_LONGEST_NEEDLE]) for needle in needles]))
    with scope.db.read() as connection:
        return list(connection.scalars(query.order_by(items.c.id)))


def _may_have(scope: Scope, needle: str) -> ColumnElement[bool]:
    """Return the condition that a text is in an item, or in its file in some checkout. SQLite ignores case here."""
    places = [items.c.content.contains(needle, autoescape=True), items.c.notes.contains(needle, autoescape=True)]
    if scope.checkouts:
        in_variant = variants.c.content.contains(needle, autoescape=True)
        places.append(select(1).where(variants.c.item_key == items.c.key, in_variant).exists())
    return or_(*places)
