"""keep's JSON export, versions 1 to 3."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from lorewell.core.errors import InputError, quote
from lorewell.core.types import Data
from lorewell.transfer.foreign import ForeignEdge, ForeignItem, Loss, moment, text, unreadable_times

_EDGES = {"attachment", "cites", "duplicates", "git_commit", "in-reply-to", "informs", "references"}
_NAMES = {"speaker", "author", "from", "to", "cc", "bcc", "user_id", "frame"}  # edges in keep, and plain tags here
_SPEC_FLAGS = ("_constrained", "_singular", "_inverse")
_LABELLED = re.compile(r"\[\[([^|]*?)(?:\|(.*))?\]\]|(.+?)\[\[(.*)\]\]", re.DOTALL)


def read(export: object) -> Iterator[ForeignItem | Loss]:
    if not (isinstance(export, dict) and export.get("format") == "keep-export"):
        raise InputError("The file is JSON, but no export of Lorewell or keep. Index it with `lorewell add`.")
    if export.get("version") not in (1, 2, 3) or not isinstance(export.get("documents"), list):
        raise InputError(f"keep's export of version {quote(export.get('version'))} cannot be read. Give one of 1 to 3.")
    documents = _objects(export["documents"])
    specs = {text(each.get("id")).removeprefix(".tag/") for each in documents if "_inverse" in _tags(each)}
    edges, bundled = (_EDGES | specs) - _NAMES, 0
    if unreadable := len(export["documents"]) - len(documents):
        yield Loss(f"{unreadable:,} documents", "they are not JSON objects")
    for document in documents:
        id, tags = text(document.get("id")), _tags(document)
        if id.startswith(".") and ("bundled_hash" in tags or tags.get("category") == ["system"]):
            bundled += 1
        elif id.startswith(".") and not id.startswith(".tag/"):
            yield Loss(id, "keep's flows, prompts and settings do not work here")
        elif text(document.get("summary")) or document.get("versions") or any(key[:1] != "_" for key in tags):
            yield from unreadable_times(id, document)
            yield _whole(id, document, edges)
        elif tags.get("_source") != ["auto-vivify"]:  # a stub comes back with the edge that made it
            yield Loss(id, "it has no text")
    if bundled:
        yield Loss(f"{bundled:,} system document{'s' * (bundled > 1)}", "they come with keep, and Lorewell has its own")


def _whole(id: str, document: Data, edges: Collection[str]) -> ForeignItem:
    versions, parts = (
        _numbered(document.get(name), key) for name, key in (("versions", "version"), ("parts", "part_num"))
    )
    texts = [own for part in parts if (own := text(part.get("summary")))]
    return replace(
        _state(id, document, edges),
        created=moment(document.get("created_at")),
        earlier=[_state(id, version, edges) for version in versions],
        parts=texts,
        notes="\n\n".join(texts),  # parts are not searched, and these may be all that is left of a long text
    )


def _state(id: str, state: Data, edges: Collection[str]) -> ForeignItem:
    tags, found = {}, []
    for key, values in (own := _tags(state)).items():
        labelled = [
            (m[1] or m[3] or "", m[2] or m[4] or "") if (m := _LABELLED.fullmatch(v)) else (v, "") for v in values
        ]
        if key in edges:
            found += [ForeignEdge(key, *pair) for pair in labelled]
        elif not key.startswith("_") or (id.startswith(".tag/") and key in _SPEC_FLAGS):
            tags[key] = [target for target, _ in labelled] if key in _NAMES else values
    link = next(iter(own.get("_source_uri", ())), id if "://" in id else "")
    updated = moment(state.get("updated_at") or state.get("created_at"))
    return ForeignItem(id=id, content=text(state.get("summary")), link=link, tags=tags, edges=found, updated=updated)


def _tags(state: Data) -> dict[str, list[str]]:
    tags = state["tags"] if isinstance(state.get("tags"), dict) else {}
    return {text(key): [*map(text, value if isinstance(value, list) else [value])] for key, value in tags.items()}


def _numbered(values: object, key: str) -> list[Data]:
    return sorted(_objects(values), key=lambda each: each[key] if isinstance(each.get(key), int) else 0)


def _objects(values: object) -> list[Data]:
    return [each for each in values if isinstance(each, dict)] if isinstance(values, list) else []
