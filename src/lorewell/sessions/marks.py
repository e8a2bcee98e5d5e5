"""The tags of what is captured: that it was, and from which sessions."""

from dataclasses import replace

from lorewell.core.clients import CLIENTS
from lorewell.core.types import CAPTURED, SESSION_PREFIX, Filter, Header, Item, Tag
from lorewell.store import Store

SESSION = "session"
"""The key of the tag that has the id of each session's record in which an error was fixed, or a decision made."""

_ORIGIN = "capture"
_MOST_SESSIONS = 20


def as_captured(item: Item, record_id: str) -> Item:
    """Mark a new item as captured, by the client whose session has this record."""
    client = record_id.removeprefix(SESSION_PREFIX).partition("/")[0]
    return replace(item, tags=(*item.tags, Tag(key=CAPTURED, value=client, origin=_ORIGIN)))


def with_session(item: Item, record_id: str) -> Item:
    """Add a session to those that an item comes from, of which the latest are kept."""
    others = [tag for tag in item.tags if tag.key != SESSION]
    sessions = [tag for tag in item.tags if tag.key == SESSION]
    sessions.append(Tag(key=SESSION, value=record_id, origin=_ORIGIN))
    return replace(item, tags=(*others, *sessions[-_MOST_SESSIONS:]))


def newest_captured(store: Store, where: Filter, limit: int) -> list[Header]:
    """List the captured items that pass a filter, newest first."""
    items = []
    for client in CLIENTS:
        items += store.items.list(replace(where, tags=((CAPTURED, client),)), "updated", limit)
    return sorted(items, key=lambda item: item.updated, reverse=True)[:limit]


def only_from(store: Store, record: Header) -> list[Item]:
    """List what was captured from a session and from no other, unless someone has kept it."""
    if not record.id.startswith(SESSION_PREFIX):
        return []
    items = store.items.many(Filter(tags=((SESSION, record.id),)))
    return [item for item in items if item.is_captured and item.values(SESSION) == [record.id]]
