"""What conditions and templates can read, besides the outputs of rules."""

from collections.abc import Callable

from lorewell.core import addresses
from lorewell.core.errors import InputError, NotFoundError, SettingsError, quote
from lorewell.core.types import LINK_ORIGIN_PREFIX, Data, Item, State
from lorewell.prompting.model_calls import model_for
from lorewell.registry import Context
from lorewell.text import citation_syntax, formats, links, times
from lorewell.write import hashtags


def _tag_lists(item: Item) -> dict[str, list[str]]:
    """Return an item's tags with a list for every key, even if it has one value."""
    lists = {}
    for key, values in item.tag_map().items():
        lists[key] = [values] if isinstance(values, str) else values
    return lists


def _has_links(item: Item) -> bool:
    """Say whether an item may have links, citations or hashtags to find, or has what was made of earlier ones."""
    if links.may_link(item.notes) or citation_syntax.may_cite(item) or hashtags.need_reading(item):
        return True
    if links.may_link(links.as_markdown(item.content, item.content_type)):
        return True
    return any(tag.origin.startswith(LINK_ORIGIN_PREFIX) for tag in item.tags)


def _has_web_edges(item: Item) -> bool:
    """Say whether an item has an edge to a web address that was not derived from its content."""
    return any(tag.edge_id and not tag.derived and addresses.is_web(tag.value) for tag in item.tags)


def _count_blank_pages(item: Item) -> int:
    """Count the pages of a PDF that have no text. Any other item has none."""
    if item.content_type != formats.PDF:
        return 0
    return len(formats.blank_pages(item.content))


def has_model(context: Context) -> bool:
    """Say whether a language model is set. A wrong setting counts, so that the action which needs it says so."""
    try:
        return model_for(context) is not None
    except SettingsError:
        return True


_ITEM_ATTRIBUTES = (
    "id",
    "title",
    "content",
    "notes",
    "summary",
    "summary_method",
    "kind",
    "project",
    "link",
    "metadata",
    "content_type",
    "version",
    "created",
    "updated",
)
_COMPUTED_ITEM_FIELDS: dict[str, Callable[[Item], object]] = {
    "tags": Item.tag_map,
    "tag_lists": _tag_lists,
    "path": lambda item: item.path or "",
    "content_length": lambda item: len(item.content),
    "has_content": lambda item: bool(formats.unmarked(item.content).strip()),
    "has_summary": lambda item: item.summary_method != "opening",
    "uri": lambda item: item.id if "://" in item.id else item.link,
    "has_uri": lambda item: bool(item.link) or "://" in item.id,
    "has_links": _has_links,
    "has_web_edges": _has_web_edges,
    "is_image": lambda item: formats.is_image(item.content_type),
    "is_recording": lambda item: formats.is_recording(item.content_type),
    "blank_pages": _count_blank_pages,
    "is_system_note": lambda item: item.hidden,
    "is_stub": lambda item: item.state is State.STUB,
}
_SYSTEM_FIELDS: dict[str, Callable[[Context], object]] = {
    "has_model": has_model,
    "has_embedder": lambda context: context.embedder is not None,
    "actor": lambda context: context.caller.actor,
    "role": lambda context: context.caller.role,
    "project": lambda context: context.caller.project or "",
    "now": lambda context: times.now(),
    "today": lambda context: times.now().partition("T")[0],
}

FIELDS: dict[str, tuple[str, ...] | None] = {
    "params": None,
    "item": (*_ITEM_ATTRIBUTES, *_COMPUTED_ITEM_FIELDS),
    "system": tuple(_SYSTEM_FIELDS),
    "budget": ("remaining",),
}
"""The names in scope everywhere, with their fields where those are fixed."""


def item_values(context: Context, id: object) -> Data:
    """Return what a flow reads as `item`: the fields of its target, which has this id."""
    if id is None:
        raise InputError("The flow reads `item` but has no target. Choose one, or give target (--target).")
    item = context.store.last_item.get(str(id))
    if item is None or item.state is State.STUB:  # it may be the name of a file, or a built-in item
        item = context.store.items.effective(context.item_id(str(id)))
    if item is None:
        raise NotFoundError(f"The flow's target {quote(id)} does not exist. Look up its id with find.")
    values = {name: getattr(item, name) for name in _ITEM_ATTRIBUTES}
    for name, compute in _COMPUTED_ITEM_FIELDS.items():
        values[name] = compute(item)
    return values


def system_values(context: Context) -> Data:
    """Return what a flow reads as `system`."""
    return {name: compute(context) for name, compute in _SYSTEM_FIELDS.items()}
