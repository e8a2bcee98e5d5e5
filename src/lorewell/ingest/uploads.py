"""Saving the files that are sent to a server, and comparing a sender's folder with what the server has of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import quote_plus

from lorewell.checkouts import renames
from lorewell.core.errors import InputError, quote
from lorewell.core.grants import Access, Grant
from lorewell.core.types import State, fold, shortened_id, storable
from lorewell.ingest import documents, downloads
from lorewell.ingest.removals import mark_missing
from lorewell.ingest.works.arrivals import settle_removals
from lorewell.registry import Context
from lorewell.registry.arguments import item_id
from lorewell.text import times
from lorewell.write.tagging import project_for_write
from lorewell.write.writer import Writer

if TYPE_CHECKING:
    from lorewell.sources.document import Document
    from lorewell.sources.web import Download

INDEXING = (Grant.INDEX_DOCS, Grant.INDEX_CODE)
"""The grants of which a caller needs one to upload."""

_LONGEST_NAME = 200
_LONGEST_PROJECT_IN_ID = 400
_LONGEST_FOLDER_IN_ID = 200
_DIGEST_IN_ID = 8
_RENAME_SECONDS = 3600
"""A folder's vanished files are dropped before its new ones are sent, which may take this long."""
_MOST_RENAME_CANDIDATES = 200
_FOLDER_HASH = re.compile(r"-[0-9a-f]{6}$")  # `lorewell add --server` appends it, to tell namesakes apart


@dataclass(frozen=True, kw_only=True)
class FolderDifference:
    """How a sender's folder differs from the files that were uploaded from it."""

    wanted_paths: list[str]
    """The files that are new or have changed."""
    vanished_ids: list[str]
    """The items whose files the sender no longer has."""


def save_upload(
    context: Context,
    folder: str,
    name: str,
    data: bytes,
    tags: Mapping[str, list[str]],
    *,
    enrich: bool,
    force: bool = False,
) -> downloads.Extracted:
    """Read a file's bytes and save it as an item. In a folder, `name` is its path, and it replaces the file there.

    Outside a folder its id has its digest, since two files of one name are seldom one document.
    """
    from lorewell.sources.web import Download

    context.caller.require(*INDEXING)
    path = PurePosixPath(storable(name)) if folder else _bare_name(name)
    document = _read(context, path, data)
    if folder:
        document = documents.filed(document, _FOLDER_HASH.sub("", folder), str(path))
    download = Download(url="", document=document, data=data)
    prefix = _id_prefix(context, tags, folder or download.digest[:_DIGEST_IN_ID])
    url = prefix + str(path)
    id = item_id(shortened_id(url))
    if folder:
        _follow_rename(context, prefix, id, download)
    path_in_folder = str(path) if folder else ""
    return downloads.save_download(
        context, id, replace(download, url=url), tags, set(), enrich=enrich, force=force, path=path_in_folder
    )


def compare_folder(
    context: Context, folder: str, tags: Mapping[str, list[str]], digests: Mapping[str, str], whole: str | None
) -> FolderDifference:
    """Compare the digests of a sender's files, by path, with those of the files uploaded from that folder.

    Only a file under `whole`, the subfolder that the digests cover completely, can count as vanished.
    """
    uploaded = {}
    for file in context.store.files.under(_id_prefix(context, tags, folder)):
        uploaded[file.mirror.path] = file

    wanted_paths = []
    for path, digest in digests.items():
        mirror = uploaded[path].mirror if path in uploaded else None
        if mirror is None or mirror.digest != digest or documents.is_outdated(mirror):
            wanted_paths.append(path)
    vanished_ids = []
    for path, file in uploaded.items():
        if whole and PurePosixPath(path).is_relative_to(whole) and path not in digests:
            vanished_ids.append(file.id)
    return FolderDifference(wanted_paths=wanted_paths, vanished_ids=vanished_ids)


def mark_vanished(context: Context, ids: list[str]) -> None:
    """Record, in one transaction, that the files of these items are gone."""
    writer = Writer(context, bulk=True)
    with writer.transaction():
        for id in ids:
            item = context.store.items.get(id)
            if item:
                mark_missing(context, writer, item)
    if ids:
        settle_removals(context)


def _follow_rename(context: Context, prefix: str, id: str, download: "Download") -> None:
    """If a new file is one that has just vanished from its folder, whose ids have `prefix`, give that one its id."""
    store = context.store
    vanished = store.files.lately_absent(prefix, times.now(-_RENAME_SECONDS), _MOST_RENAME_CANDIDATES)
    if not vanished or store.items.state_of(id) not in (None, State.STUB):
        return
    earlier = renames.likest(store, vanished, download.digest, download.document.content)
    if earlier is None:
        return
    writer = Writer(context, bulk=True)
    with writer.transaction():
        item = store.items.get(earlier.id)
        if item and item.state is State.MISSING and context.caller.may(item, Access.MIRROR):
            writer.absorb_stub(id, item)
            if store.items.state_of(id) is None:
                writer.rename(store.items.require(item.id), id)


def _id_prefix(context: Context, tags: Mapping[str, list[str]], folder: str) -> str:
    """Return how the ids of a folder's uploads start: `upload:PROJECT:FOLDER/`."""
    project_part = quote_plus(fold(project_for_write(context, tags)))[:_LONGEST_PROJECT_IN_ID]
    folder_part = quote_plus(storable(folder))[:_LONGEST_FOLDER_IN_ID]
    return f"upload:{project_part}:{folder_part}/"


def _bare_name(name: str) -> PurePosixPath:
    """Return a file's name without its folders, on one line. A long one loses its start, so as to keep its suffix."""
    last_part = re.split(r"[/\\]", storable(name))[-1]
    on_one_line = " ".join(last_part.split())
    return PurePosixPath(on_one_line[-_LONGEST_NAME:])


def _read(context: Context, path: PurePosixPath, data: bytes) -> "Document":
    """Read an uploaded file. A path that leaves its folder is refused, and so is a file that is never indexed."""
    from lorewell.sources import exclusions, reading
    from lorewell.sources.document import Original

    try:
        if path.is_absolute() or ".." in path.parts or not str(path).isprintable():
            raise InputError("its path leaves its folder, or has a control character")
        reason = exclusions.file_reason(path, named=True)
        if reason:
            raise InputError(reason)
        return reading.read(Original(data, path.name, context.settings))
    except InputError as error:
        raise type(error)(f"Cannot read {quote(str(path))}: {str(error).rstrip('.')}.") from error
