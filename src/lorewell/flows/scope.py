"""What conditions and templates can read, besides the outputs of rules."""

from collections.abc import Callable

from lorewell.core import addresses
from lorewell.core.errors import InputError, NotFoundError, SettingsError, quote
from lorewell.core.types import Data, Item, State
from lorewell.prompting.model_calls import model_for
from lorewell.registry import Context
from lorewell.text import formats, links, times


def _has_links(item: Item) -> bool:
    """Whether there may be links to find, or ones found earlier to drop."""
    written = links.may_link(item.notes) or (formats.is_markdown(item.content_type) and links.may_link(item.content))
    return written or any(tag.origin.startswith("links:") for tag in item.tags)


def _has_model(context: Context) -> bool:
    try:
        return model_for(context) is not None
    except SettingsError:  # an action that needs it will say what is wrong
        return True


_COPIED = (
    *("id", "title", "content", "notes", "summary", "summary_method", "kind", "project", "link", "metadata"),
    *("content_type", "version", "created", "updated"),
)
_ITEM: dict[str, Callable[[Item], object]] = {
    "tags": Item.tag_map,
    "tag_lists": lambda item: {key: [v] if isinstance(v, str) else v for key, v in item.tag_map().items()},
    "path": lambda item: item.path or "",
    "content_length": lambda item: len(item.content),
    "has_content": lambda item: bool(formats.unmarked(item.content).strip()),
    "has_summary": lambda item: item.summary_method != "opening",
    "has_uri": lambda item: bool(item.link) or "://" in item.id,
    "has_links": _has_links,
    "has_web_edges": lambda item: any(t.edge_id and not t.derived and addresses.is_web(t.value) for t in item.tags),
    "is_image": lambda item: formats.is_image(item.content_type),
    "is_recording": lambda item: formats.is_recording(item.content_type),
    "blank_pages": lambda item: len(formats.blank_pages(item.content)) if item.content_type == formats.PDF else 0,
    "is_system_note": lambda item: item.hidden,
    "is_stub": lambda item: item.state is State.STUB,
}
_SYSTEM: dict[str, Callable[[Context], object]] = {
    "has_model": _has_model,
    "has_embedder": lambda context: context.embedder is not None,
    "actor": lambda context: context.caller.actor,
    "role": lambda context: context.caller.role,
    "project": lambda context: context.caller.project or "",
    "now": lambda context: times.now(),
    "today": lambda context: times.now()[:10],
}

FIELDS: dict[str, tuple[str, ...] | None] = {
    "params": None,
    "item": (*_COPIED, *_ITEM),
    "system": tuple(_SYSTEM),
    "budget": ("remaining",),
}
"""The names in scope everywhere, with their fields where those are fixed."""


def item_values(context: Context, id: object) -> Data:
    if id is None:
        raise InputError("The flow reads `item` but has no target. Choose one, or give target (--target).")
    store = context.store
    if (item := store.items.effective(str(id))) is None:
        raise NotFoundError(f"The flow's target {quote(id)} does not exist. Look up its id with find.")
    copied = {name: getattr(item, name) for name in _COPIED}
    return copied | {name: value(item) for name, value in _ITEM.items()}


def system_values(context: Context) -> Data:
    return {name: value(context) for name, value in _SYSTEM.items()}
