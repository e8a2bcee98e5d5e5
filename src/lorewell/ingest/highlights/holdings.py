"""The highlights that a PDF or an export holds."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from lorewell.core.types import Header, Item
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.text import formats

if TYPE_CHECKING:
    from lorewell.sources.document import Highlight


def may_be_in(store: Store, source: Header) -> bool:
    """Tell whether a source may have highlights."""
    return source.content_type in (formats.CLIPPINGS, formats.PDF)


def sync(
    context: Context, source: Item, found: Sequence["Highlight"], tags: Mapping[str, list[str]], *, enrich: bool
) -> list[str]:
    """Make these the source's only ones. Returns clauses about the source, to warn of."""
    return []


def only_from(store: Store, source: Header) -> list[Header]:
    """List those that no other source holds."""
    return []
