"""The tags that are typed in a note's text, as `#travel/asia`. A file gets its own when it is read."""

import re

from lorewell.core.types import MARKDOWN, Item, Tag
from lorewell.store import Store
from lorewell.text import embedded_data, front_matter, links
from lorewell.write import tag_specs

ORIGIN = "hashtags"

_KEY = "tag"
_MOST_TAGS = 500
_MAYBE_HASHTAG = re.compile(r"#[^\s#]")


def need_reading(item: Item) -> bool:
    """Say, without parsing it, whether an item may have hashtags, or has tags from those that it had."""
    return _may_have_any(item) or any(tag.origin == ORIGIN for tag in item.tags)


def typed_in(store: Store, item: Item) -> list[Tag]:
    """Return the tags that the text of a Markdown note gives it. Any other item has none."""
    if not _may_have_any(item) or tag_specs.specs(store, [_KEY])[_KEY].inverse:
        return []
    body = front_matter.split(embedded_data.without_data(item.content)).body
    values = list(dict.fromkeys(links.hashtags(body)))
    return [Tag(key=_KEY, value=value, origin=ORIGIN) for value in values[:_MOST_TAGS]]


def _may_have_any(item: Item) -> bool:
    is_own_note = item.kind == "note" and item.has_own_text and not item.hidden and not item.parent_key
    return is_own_note and item.content_type == MARKDOWN and _MAYBE_HASHTAG.search(item.content) is not None
