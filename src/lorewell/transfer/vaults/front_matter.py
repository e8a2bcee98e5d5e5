"""The front matter of a vault's files: what a note had of its own, and then what Lorewell knows of the item."""

from collections import defaultdict

import yaml

from lorewell.core.errors import InputError
from lorewell.core.settings import Settings
from lorewell.core.types import LINK_ORIGIN_PREFIX, MARKDOWN, PINNED, Data, Item, fold
from lorewell.ingest import documents
from lorewell.text import markdown
from lorewell.text.user_yaml import load_text
from lorewell.transfer.vaults.links import VaultLinks

_ALWAYS_LISTS = ("tags", "aliases")
_LINE_WIDTH = 10_000  # so that YAML folds no value


def front_matter(item: Item, own_text: str, links: VaultLinks, settings: Settings) -> str:
    """Return the opening of an item's file, given the text of the front matter that its content has.

    That text stays as it was written, if it is still YAML with ours after it. If it is no YAML mapping at all, it
    follows ours in a code block.
    """
    own_fields = _load_mapping(own_text, settings)
    our_fields = _our_fields(item, own_fields, links)
    if not own_fields:
        opening = f"---\n{_as_yaml(our_fields)}---\n"
        if own_text.strip():
            opening += markdown.fenced(own_text, "yaml") + "\n\n"
        return opening

    text = links.rewrite(item, own_text) + _as_yaml(our_fields)
    if not our_fields.keys() <= _load_mapping(text, settings).keys():
        relinked = {key: _with_links_rewritten(item, value, links) for key, value in own_fields.items()}
        text = _as_yaml(relinked | our_fields)
    return f"---\n{text}---\n"


def _our_fields(item: Item, own_fields: Data, links: VaultLinks) -> Data:
    """Return an item's properties and tags. A key that its own front matter has too gets the prefix `lorewell_`."""
    fields = _properties(item)
    for key, values in _tag_values(item, links, has_front_matter=bool(own_fields)).items():
        name = f"tag_{key}" if key in fields else key
        if len(values) == 1 and key not in _ALWAYS_LISTS:
            fields[name] = values[0]
        else:
            fields[name] = values

    own_keys = {fold(key) for key in own_fields}
    renamed = {}
    for key, value in fields.items():
        name = f"lorewell_{key}" if key in own_keys else key
        renamed[name] = value
    return renamed


def _properties(item: Item) -> Data:
    """Return those of an item's own fields that have a value, and that say something that its file does not."""
    fields: Data = {
        "id": item.id,
        "title": item.title,
        "kind": item.kind,
        "project": item.project,
        "created": item.created,
        "updated": item.updated,
    }
    if item.link != item.id:
        fields["link"] = item.link
    if item.summary_method == "given":
        fields["summary"] = item.summary
    if not (item.mirror and item.content_type == MARKDOWN):  # an indexed note's metadata is its front matter
        fields["metadata"] = item.metadata
    return {key: value for key, value in fields.items() if value}


def _tag_values(item: Item, links: VaultLinks, *, has_front_matter: bool) -> dict[str, list[str]]:
    """Return an item's tags and edges by key, without its pins and without those that its text already has."""
    values = defaultdict(list)
    for tag in item.tags:
        is_in_text = tag.origin.startswith(LINK_ORIGIN_PREFIX) or (tag.origin == documents.ORIGIN and has_front_matter)
        if is_in_text or tag.key == PINNED:
            continue
        value = links.link_to(tag.value) if tag.edge_id else tag.value
        if tag.key == "tag":  # Obsidian's own tags, which cannot have spaces
            values["tags"].append("-".join(value.split()))
        else:
            values[tag.key].append(value)
    return values


def _with_links_rewritten(item: Item, value: object, links: VaultLinks) -> object:
    """Rewrite the links in a field's value, if it is text or a list."""
    if isinstance(value, list):
        return [_with_links_rewritten(item, inner, links) for inner in value]
    if isinstance(value, str):
        return links.rewrite(item, value)
    return value


def _load_mapping(text: str, settings: Settings) -> Data:
    """Load YAML, giving no fields if it is blank, not valid or not a mapping."""
    if not text.strip():
        return {}
    try:
        loaded = load_text(text, settings, "Front matter")
    except InputError:
        return {}
    return loaded if isinstance(loaded, dict) else {}


def _as_yaml(fields: Data) -> str:
    return yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=_LINE_WIDTH)
