"""The works that a library's export holds."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from lorewell.core.types import Header, Item
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.text import formats

if TYPE_CHECKING:
    from lorewell.bibliography.records import Reference


def may_be_in(source: Header) -> bool:
    """Tell whether a source is a library's export."""
    return source.content_type == formats.LIBRARY


def sync(
    context: Context, source: Item, found: Sequence["Reference"], tags: Mapping[str, list[str]], *, enrich: bool
) -> list[str]:
    """Make these the source's only ones. Returns clauses about the source, to warn of."""
    return []


def only_from(store: Store, source: Header) -> list[Header]:
    """List those that no other source holds."""
    return []
