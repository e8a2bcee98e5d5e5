"""Turning the flags that choose sources into the arguments that several operations share."""

from lorewell.cli import inputs
from lorewell.cli.session import Session
from lorewell.core.types import Data


def source_arguments(
    session: Session,
    *,
    ids: list[str] | None,
    tags: list[str] | None,
    folder: list[str] | None,
    collection: list[str] | None,
    kinds: list[str] | None = None,
) -> Data:
    """Return the arguments `ids`, `tags`, `folder` and `collection`, with paths read from the working directory."""
    return {
        "ids": [session.resolve_id(id) for id in ids] if ids else None,
        "tags": inputs.tag_filters(tags, kinds=kinds),
        "folder": [session.resolve_prefix(path) for path in folder] if folder else None,
        "collection": collection or None,
    }
