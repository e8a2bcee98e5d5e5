"""Telling a caller that files are shown as they were last sent or added, because they cannot be seen from here."""

from collections.abc import Collection, Iterable

from lorewell.core.types import Header
from lorewell.store import Store

_LAST_SENT = (
    "Files are as they were last sent, since the server cannot see your checkout, and evidence is judged against "
    "that. To bring them up to date, run `lorewell add --server URL FOLDER`."
)
_SERVERS_COPY = "Files are as the server has them, since it cannot see your checkout. Evidence is judged against that."
_ELSEWHERE = (
    "Files are as they were last added from a checkout that has moved or is not on this machine, and evidence is "
    "judged against that. To use yours, run `lorewell add FOLDER`."
)


def notices_for_cited(store: Store, item_keys: Collection[int] | None) -> list[str]:
    """List the notices about the files that some items cite or, with None, that any item cites."""
    return _notices(store, store.citations.cited_checkouts(item_keys))


def notices_for_hits(store: Store, items: Iterable[Header]) -> list[str]:
    """List the notices about the code among a search's hits, and about the files that the others cite."""
    view = store.view
    sees_all_files = store.db.is_file and not view.remote and len(view.here) == len(view.checkouts)
    if sees_all_files:
        return []
    checkouts = set()
    other_keys = []
    for item in items:
        if item.mirror is None:
            other_keys.append(item.key)
        elif item.kind == "code" and item.path:
            checkouts.add(item.mirror.checkout)
    if other_keys:
        checkouts |= store.citations.cited_checkouts(other_keys)
    return _notices(store, checkouts)


def _notices(store: Store, checkout_ids: Collection[str]) -> list[str]:
    """List the notices about files from these checkouts. The id "" stands for those that were sent to a server."""
    view = store.view
    sources = {checkout.source for checkout in view.checkouts if checkout.id in checkout_ids}
    sources_here = {checkout.source for checkout in view.checkouts if checkout.id in view.here}
    notices = []
    if "" in checkout_ids:
        notices.append(_LAST_SENT)
    if sources and view.remote:
        notices.append(_SERVERS_COPY)
    elif sources - sources_here:
        notices.append(_ELSEWHERE)
    return notices
