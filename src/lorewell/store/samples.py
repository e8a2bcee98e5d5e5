"""A sample of the text of the items that a caller can see."""

import math
from typing import NamedTuple

from sqlalchemy import func, select

from lorewell.core.types import Filter
from lorewell.store.backends.counting import count_rows
from lorewell.store.schema import items
from lorewell.store.scope import Scope

_MOST_ITEMS_TO_CHOOSE_FROM = 5_000


class TextSample(NamedTuple):
    """The start of one item's content."""

    content_type: str
    text: str


def sample_texts(scope: Scope, where: Filter, *, count: int, chars: int) -> list[TextSample]:
    """Return the first `chars` characters of at most `count` items that pass a filter, from old ones to new."""
    total = count_rows(scope.db, items)
    stride = math.ceil(total / _MOST_ITEMS_TO_CHOOSE_FROM) or 1
    spaced = select(items.c.key).where(items.c.key % stride == 0, scope.matching(where)).order_by(items.c.key)
    with scope.db.read() as connection:
        keys = connection.scalars(spaced).all()
        chosen = keys[:: math.ceil(len(keys) / count) or 1]
        query = select(items.c.content_type, func.substr(items.c.content, 1, chars)).where(items.c.key.in_(chosen))
        return [TextSample(content_type=content_type, text=text) for content_type, text in connection.execute(query)]
