"""Noticing that a file has changed since it was indexed, so that a search can say what it may have missed."""

from typing import Literal, TypeAlias

from lorewell.core.types import Mirror
from lorewell.registry import Context

Drift: TypeAlias = Literal["edited", "deleted"]


def change_to_file(context: Context, mirror: Mirror | None) -> Drift | None:
    """Say whether an item's file has been edited or deleted since it was indexed. None if it is no local file."""
    if mirror is None or not mirror.root:
        return None
    from lorewell.sources.files import drift  # a search of notes alone need not import this

    if mirror.checkout not in context.view.here and not context.db.is_file:
        return None  # it is on another machine
    return drift(mirror)
