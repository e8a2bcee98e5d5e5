"""Showing a caller each file's id as its URI in their own checkout, as a reply leaves."""

from collections.abc import Iterator, Mapping
from typing import Any

from lorewell.core.types import Data, shortened_id
from lorewell.store import Store

_FIELDS_OF_TEXT = frozenset({"content", "notes", "excerpt", "summary", "text", "diff", "metadata", "title"})
"""These hold what people wrote, in which a URI is only text."""


def with_own_uris(store: Store, reply: Data) -> Data:
    """Return a reply in which each file's id is its URI in the caller's checkout. Texts are left as they are."""
    view = store.view
    if not view.chosen or not view.folder:
        return reply
    ids = set(_file_ids_in(reply))
    own_uris = store.files.uris_in(ids, view.chosen) if ids else {}
    if not own_uris:
        return reply
    return dict(_with_replaced_ids(reply, own_uris))


def _file_ids_in(value: object) -> Iterator[str]:
    """Yield the texts in a reply that may be the ids of files."""
    if isinstance(value, str) and value.startswith("file:"):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _file_ids_in(each)
    elif isinstance(value, dict):
        for name in value.keys() - _FIELDS_OF_TEXT:
            yield from _file_ids_in(value[name])


def _with_replaced_ids(value: Any, uris: Mapping[str, str]) -> Any:
    """Return a reply, or a part of one, with some ids replaced by URIs."""
    if isinstance(value, str) and value in uris:
        return shortened_id(uris[value])
    if isinstance(value, list):
        return [_with_replaced_ids(each, uris) for each in value]
    if isinstance(value, dict):
        replaced = dict(value)
        for name in value.keys() - _FIELDS_OF_TEXT:
            replaced[name] = _with_replaced_ids(value[name], uris)
        return replaced
    return value
