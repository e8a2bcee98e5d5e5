"""What compact replies and resources need to know of items, beyond what an operation's reply says."""

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property

from lorewell.core.errors import InputError
from lorewell.core.types import Header
from lorewell.registry import Context


class ItemLookup:
    """Looks up the items of one reply, as its caller sees them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._short_ids: dict[str, str] = {}

    def short_id(self, id: str) -> str:
        """Return a file's path in its source, if `get` would take that for the same file. Any other id stays."""
        if not id.startswith("file:"):
            return id
        if id not in self._short_ids:
            self._short_ids[id] = self._unambiguous_path(id) or id
        return self._short_ids[id]

    def captured(self, ids: Collection[str]) -> set[str]:
        """Return those of some ids whose items were captured from a session. No file is."""
        headers = self._headers([id for id in ids if not id.startswith("file:")])
        return {id for id, header in headers.items() if header.is_captured}

    def successors(self, ids: Collection[str]) -> dict[str, str]:
        """Map those of some ids whose items are superseded to the ids of the items that now stand for them."""
        headers = self._headers(ids)
        successors = self._context.store.edges.final_successors([header.key for header in headers.values()])
        return {id: successors[header.key].id for id, header in headers.items() if header.key in successors}

    @cached_property
    def _as_get_sees(self) -> Context:
        """The context in which `get` resolves a name: with the caller's own checkouts."""
        context = self._context
        # As for a dry run, the checkouts are not refreshed: the call that gave the reply has just done that.
        view = context.checkouts.prepare_view(context, context.registry["get"], {"dry_run": True})
        return replace(context, view=view)

    def _headers(self, ids: Collection[str]) -> dict[str, Header]:
        """Load some items by the ids that a reply has, which for a file is its URI in the caller's checkout."""
        stored_ids = {id: self._as_get_sees.item_id(id) if id.startswith("file:") else id for id in ids}
        headers = self._context.store.items.headers(list(stored_ids.values()))
        return {id: headers[stored_id] for id, stored_id in stored_ids.items() if stored_id in headers}

    def _unambiguous_path(self, uri: str) -> str | None:
        try:
            header = self._headers([uri]).get(uri)
            if header and header.path and self._as_get_sees.item_and_place(header.path) == (header.id, ""):
                return header.path
        except InputError:  # several files have that path
            pass
        return None
