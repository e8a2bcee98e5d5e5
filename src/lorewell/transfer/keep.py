"""Importing from keep, another memory store for agents, by reading its JSON export of versions 1 to 3."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import cast

from lorewell.core.errors import InputError, quote
from lorewell.core.types import META_PREFIX, STATE_PREFIX, Data
from lorewell.transfer import keep_flows
from lorewell.transfer.foreign import ForeignEdge, ForeignItem, Loss, as_text, as_time, unreadable_times
from lorewell.transfer.keep_flows import KeepFlow, KeepSystemDocs
from lorewell.transfer.unknown_fields import UnknownFields

_BUILT_IN_EDGE_KEYS = {"attachment", "cites", "duplicates", "git_commit", "in-reply-to", "informs", "references"}
# These are edges in keep, and plain tags here.
_NAME_KEYS = {"speaker", "author", "from", "to", "cc", "bcc", "user_id", "frame"}
_TAG_SPECS = ".tag/"
_TAG_SPEC_FLAGS = ("_constrained", "_singular", "_inverse")
# What keep tags as a kind is a type here, which is where the section `learnings` looks.
_KINDS_OF_INSIGHT = {
    *("learning", "breakdown", "gotcha", "reference", "teaching", "meeting", "pattern", "possibility", "decision")
}
_ALSO_LEARNINGS = {"breakdown", "gotcha"}  # keep shows them with its learnings
_EXPORT_FIELDS = {"format", "version", "exported_at", "store_info", "documents"}
_SHARED_FIELDS = {"summary", "tags", "created_at", "updated_at", "accessed_at", "content_hash", "content_hash_full"}
_DOCUMENT_FIELDS = {"id", "versions", "parts", *_SHARED_FIELDS}
_VERSION_FIELDS = {"version", *_SHARED_FIELDS}
_PART_FIELDS = {"part_num", "content", *_SHARED_FIELDS} - {"tags"}
_WIKI_LINK = re.compile(r"\[\[(?P<target>[^|]*?)(?:\|(?P<label>.*))?\]\]", re.DOTALL)
_TARGET_THEN_LABEL = re.compile(r"(?P<target>.+?)\[\[(?P<label>.*)\]\]", re.DOTALL)


def read(export: object) -> Iterator[ForeignItem | KeepSystemDocs | Loss]:
    """Yield the items in a parsed export, and what of it cannot be carried over."""
    listed = _listed_documents(export)
    documents = _objects_in(listed)
    if len(documents) < len(listed):
        yield Loss(what=f"{len(listed) - len(documents):,} documents", reason="they are not JSON objects")

    unknown = UnknownFields(term="field", unit="record")
    unknown.drop("export", cast(Data, export), _EXPORT_FIELDS)
    edge_keys = _edge_keys(documents)
    flows = []
    bundled_count = 0
    for document in documents:
        id = as_text(document.get("id"))
        if id.startswith((STATE_PREFIX, META_PREFIX)):
            flows.append(KeepFlow(item=_flow_item(id, document), is_bundled=_is_bundled(document)))
        elif id.startswith(".") and _is_bundled(document):
            bundled_count += 1
        elif id.startswith(".") and not id.startswith(_TAG_SPECS):
            yield Loss(what=id, reason="keep's prompts and settings do not work here")
        elif _has_substance(document):
            yield from unreadable_times(id, document)
            yield _item_with_history(id, document, edge_keys, unknown)
        elif _tags_of(document).get("_source") != ["auto-vivify"]:  # a stub comes back with the edge that made it
            yield Loss(what=id, reason="it has no text")
    yield KeepSystemDocs(flows=flows, other_bundled=bundled_count)
    yield from unknown.losses()


def _is_bundled(document: Data) -> bool:
    """Tell whether a dot-prefixed document comes with keep, and is as it came."""
    tags = _tags_of(document)
    if tags.get("bundled_hash"):
        return not keep_flows.has_been_edited(as_text(document.get("summary")), tags["bundled_hash"][0])
    return tags.get("category") == ["system"]


def _flow_item(id: str, document: Data) -> ForeignItem:
    """Convert a state doc or a meta doc, without its versions, which may not load."""
    return ForeignItem(
        id=id,
        content=as_text(document.get("summary")),
        tags={"active": _tags_of(document).get("active", [])},
        created=as_time(document.get("created_at")),
        updated=as_time(document.get("updated_at")),
    )


def _listed_documents(export: object) -> list[object]:
    """Return an export's list of documents, refusing JSON that is not keep's or is of an unknown version."""
    if not (isinstance(export, dict) and export.get("format") == "keep-export"):
        raise InputError("The file is JSON, but no export of Lorewell or keep. Index it with `lorewell add`.")
    documents = export.get("documents")
    if as_text(export.get("version")) not in ("1", "2", "3") or not isinstance(documents, list):
        raise InputError(f"keep's export of version {quote(export.get('version'))} cannot be read. Give one of 1 to 3.")
    return documents


def _edge_keys(documents: list[Data]) -> set[str]:
    """Return the keys of the tags that become edges: keep's own, and those whose spec in the export has an inverse."""
    keys = set(_BUILT_IN_EDGE_KEYS)
    for document in documents:
        if "_inverse" in _tags_of(document):
            keys.add(as_text(document.get("id")).removeprefix(_TAG_SPECS))
    return keys - _NAME_KEYS


def _has_substance(document: Data) -> bool:
    """Tell whether a document has text, versions, parts, unknown fields, or a tag other than keep's internal ones."""
    if any(value for name, value in document.items() if name not in _DOCUMENT_FIELDS):
        return True
    if as_text(document.get("summary")) or document.get("versions") or document.get("parts"):
        return True
    return any(not key.startswith("_") for key in _tags_of(document))


def _item_with_history(id: str, document: Data, edge_keys: Collection[str], unknown: UnknownFields) -> ForeignItem:
    """Convert a document together with its versions and parts."""
    versions = _in_order(document.get("versions"), "version")
    for version in versions:
        unknown.drop("versions", version, _VERSION_FIELDS)
    part_texts = []
    for part in _in_order(document.get("parts"), "part_num"):
        own_tags = {key: values for key, values in _tags_of(part).items() if not key.startswith("_")}
        unknown.drop("parts", part | {"tags": own_tags}, _PART_FIELDS)
        text = as_text(part.get("content") or part.get("summary"))  # only early versions have the content
        if text:
            part_texts.append(text)
    return replace(
        _item(id, document, edge_keys),
        created=as_time(document.get("created_at")),
        earlier=[_item(id, version, edge_keys) for version in versions],
        parts=part_texts,
        extras=unknown.keep("documents", document, _DOCUMENT_FIELDS),
        notes="\n\n".join(part_texts),  # parts are not searched, and these may be all that is left of a long text
    )


def _item(id: str, record: Data, edge_keys: Collection[str]) -> ForeignItem:
    """Convert a document, or one of its versions. keep's internal tags are dropped, except the flags of a tag spec."""
    keep_tags = _tags_of(record)
    tags = {}
    edges: list[ForeignEdge] = []
    for key, values in keep_tags.items():
        if key in edge_keys:
            edges.extend(_edge(key, value) for value in values)
        elif key in _NAME_KEYS:
            tags[key] = [_edge(key, value).target for value in values]
        elif not key.startswith("_") or (id.startswith(_TAG_SPECS) and key in _TAG_SPEC_FLAGS):
            tags[key] = values
    insights = [kind for kind in tags.get("kind", []) if kind.strip().lower() in _KINDS_OF_INSIGHT]
    types = tags.get("type", []) + insights
    type_names = {name.strip().lower() for name in types}
    if type_names & _ALSO_LEARNINGS and "learning" not in type_names:
        types.append("learning")
    if types:
        tags["type"] = types

    link = ""
    if keep_tags.get("_source_uri"):
        link = keep_tags["_source_uri"][0]
    elif "://" in id:
        link = id
    return ForeignItem(
        id=id,
        content=as_text(record.get("summary")),
        link=link,
        tags=tags,
        edges=edges,
        updated=as_time(record.get("updated_at") or record.get("created_at")),
    )


def _edge(key: str, value: str) -> ForeignEdge:
    """Read the value of an edge's tag, which is `[[target|label]]`, `target[[label]]` or a bare target."""
    labelled = _WIKI_LINK.fullmatch(value) or _TARGET_THEN_LABEL.fullmatch(value)
    if labelled is None:
        return ForeignEdge(key=key, target=value)
    return ForeignEdge(key=key, target=labelled["target"], explanation=labelled["label"] or "")


def _tags_of(record: Data) -> dict[str, list[str]]:
    """Return a record's tags, each with a list of texts even if it has one value."""
    given = record.get("tags")
    if not isinstance(given, dict):
        return {}
    tags = {}
    for key, value in given.items():
        values = value if isinstance(value, list) else [value]
        tags[as_text(key)] = [as_text(each) for each in values]
    return tags


def _in_order(value: object, number_field: str) -> list[Data]:
    """Sort the objects in a list by one of their fields. One that has no whole number there counts as 0."""

    def number_of(record: Data) -> int:
        number = record.get(number_field)
        return number if isinstance(number, int) else 0

    return sorted(_objects_in(value), key=number_of)


def _objects_in(value: object) -> list[Data]:
    """Return the JSON objects in a list, or none if the value is no list."""
    if not isinstance(value, list):
        return []
    return [each for each in value if isinstance(each, dict)]
