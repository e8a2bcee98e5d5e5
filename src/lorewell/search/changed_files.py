"""Noticing that a file has changed since it was indexed, so that a search can say what it may have missed."""

from itertools import islice
from typing import Literal, TypeAlias

from lorewell.core.types import Filter, Mirror
from lorewell.registry import Context

Drift: TypeAlias = Literal["edited", "deleted"]

_MOST_FILES_CHECKED = 5_000


def change_to_file(context: Context, mirror: Mirror | None) -> Drift | None:
    """Say whether an item's file has been edited or deleted since it was indexed. None if it is no local file."""
    if mirror is None or not mirror.root:
        return None
    from lorewell.sources.files import drift  # a search of notes alone need not import this

    if mirror.checkout not in context.view.here and not context.db.is_file:
        return None  # it is on another machine
    return drift(mirror)


def count(context: Context, where: Filter) -> int:
    """Count the files that pass a filter and have changed. Only so many are looked at."""
    files = islice(context.store.files.in_view(where), _MOST_FILES_CHECKED)
    return len([file for file in files if change_to_file(context, file.mirror)])


def warnings(changed: int) -> list[str]:
    """Warn that so many files have changed, unless none has."""
    if not changed:
        return []
    files = "1 file has" if changed == 1 else f"{changed:,} files have"
    return [f"The index is stale: {files} changed since indexing. Run `lorewell add` on the folder again."]
