"""The front matter of a vault's files: what a note had of its own, and then what Lorewell knows of the item."""

from collections import defaultdict

import yaml

from lorewell.core.errors import InputError
from lorewell.core.settings import Settings
from lorewell.core.types import LINK_ORIGIN_PREFIX, MARKDOWN, PINNED, SOURCE_ORIGIN, Data, Item, fold
from lorewell.text import exported_notes, markdown_writing
from lorewell.text.user_yaml import load_text
from lorewell.transfer.vaults.evidence import EvidenceLinks
from lorewell.transfer.vaults.links import VaultLinks
from lorewell.transfer.vaults.manifest import ListedTag

_USUAL_LINK_ORIGIN = f"{LINK_ORIGIN_PREFIX}references"
_LINE_WIDTH = 10_000  # so that YAML folds no value


def listed_tags(item: Item, own_text: str, links: VaultLinks, settings: Settings) -> list[ListedTag]:
    """Say how each of an item's tags is shown among its properties. Pins are not, nor what its text already has."""
    has_front_matter = bool(_load_mapping(own_text, settings))
    has_fenced_front_matter = bool(own_text.strip()) and not has_front_matter  # in which links no longer count
    listed = []
    for tag in item.tags:
        is_linked = tag.origin == _USUAL_LINK_ORIGIN and not has_fenced_front_matter
        is_in_text = is_linked or (tag.origin == SOURCE_ORIGIN and has_front_matter)
        shown = None
        if not is_in_text and tag.key != PINNED:
            shown = links.link_to(tag.value) if tag.edge_id else tag.value
        listed.append(ListedTag(tag=tag, shown=shown))
    return listed


def written_metadata(metadata: Data, content_type: str, source_fields: str | None) -> Data:
    """Return the metadata that a note shows: all but what an indexed note has in its own front matter."""
    if source_fields is None or content_type != MARKDOWN:
        return metadata
    own_keys = source_fields.split("\n")
    return {key: value for key, value in metadata.items() if key not in own_keys}


def as_read_back(fields: Data, settings: Settings) -> Data:
    """Return fields as they are after being written as properties and read again, with every value a text."""
    return _load_mapping(_as_yaml(fields), settings)


def front_matter(
    item: Item, own_text: str, tags: list[ListedTag], evidence: EvidenceLinks, links: VaultLinks, settings: Settings
) -> str:
    """Return the opening of an item's file, given the text of the front matter that its content has.

    That text stays as it was written, if it is still YAML with ours after it. If it is no YAML mapping at all, it
    follows ours in a code block.
    """
    own_fields = _load_mapping(own_text, settings)
    edge_keys = [each.tag.key for each in tags if each.tag.edge_id and each.shown]
    our_fields = {f"{exported_notes.next_prefix(own_text)}edges": list(dict.fromkeys(edge_keys))}
    our_fields |= _without_clashes(_properties(item, evidence) | _tag_properties(tags), own_fields)
    if not own_fields:
        opening = f"---\n{_as_yaml(our_fields)}---\n"
        if own_text.strip():
            opening += markdown_writing.fenced(own_text, "yaml") + "\n\n"
        return opening

    text = links.rewrite(item, own_text) + _as_yaml(our_fields)
    if not our_fields.keys() <= _load_mapping(text, settings).keys():
        relinked = {key: _with_links_rewritten(item, value, links) for key, value in own_fields.items()}
        text = _as_yaml(relinked | our_fields)
    return f"---\n{text}---\n"


def _without_clashes(fields: Data, own_fields: Data) -> Data:
    """Put the prefix `lorewell_` before each of our keys that a note's own front matter has too."""
    own_keys = {fold(key) for key in own_fields}
    renamed = {}
    for key, value in fields.items():
        name = key
        while name in own_keys:
            name = exported_notes.PREFIX + name
        renamed[name] = value
    return renamed


def _properties(item: Item, evidence: EvidenceLinks) -> Data:
    """Return those of an item's own fields that have a value, and that say something that its file does not."""
    fields: Data = {
        "id": item.id,
        "title": item.title,
        "kind": item.kind,
        "project": item.project,
        "created": item.created,
        "updated": item.updated,
    }
    if not item.mirror or item.link != item.mirror.uri:
        fields["link"] = item.link
    if item.summary_method == "given":
        fields["summary"] = item.summary
    fields["metadata"] = written_metadata(item.metadata, item.content_type, item.mirror.fields if item.mirror else None)
    fields["evidence"] = evidence.fresh
    fields["stale_evidence"] = evidence.stale
    return {key: value for key, value in fields.items() if value}


def _tag_properties(tags: list[ListedTag]) -> Data:
    """Return the tags and edges that are shown, by the names of their properties."""
    values_by_key: dict[str, list[str]] = defaultdict(list)
    for each in tags:
        if each.shown is not None and each.shown not in values_by_key[each.tag.key]:
            values_by_key[each.tag.key].append(each.shown)

    properties: Data = {}
    for key, values in values_by_key.items():
        if key == "tag":  # Obsidian's own tags, which cannot have spaces
            properties["tags"] = ["-".join(value.split()) for value in values]
            if properties["tags"] != values:
                properties[exported_notes.EXACT_TAGS] = values
        elif len(values) == 1 and key != "aliases":
            properties[exported_notes.property_for_tag(key)] = values[0]
        else:
            properties[exported_notes.property_for_tag(key)] = values
    return properties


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
