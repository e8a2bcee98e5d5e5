"""Saving a file that was sent to a server."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import quote_plus

from lorewell.core.errors import InputError, quote
from lorewell.core.grants import Grant
from lorewell.core.types import fold, shortened_id, storable
from lorewell.ingest import documents, downloads
from lorewell.registry import Context
from lorewell.registry.arguments import item_id
from lorewell.write.tagging import project_for_write

INDEXING = (Grant.INDEX_DOCS, Grant.INDEX_CODE)


def save_upload(
    context: Context, folder: str, name: str, data: bytes, tags: Mapping[str, list[str]], *, enrich: bool
) -> downloads.Extracted:
    """Outside a folder its id has its digest, since two files of one name are seldom one document."""
    from lorewell.sources import exclusions, reading, web
    from lorewell.sources.document import Original

    context.caller.require(*INDEXING)
    path = PurePosixPath(storable(name) if folder else " ".join(re.split(r"[/\\]", storable(name))[-1].split())[-200:])
    try:
        if path.is_absolute() or ".." in path.parts or not str(path).isprintable():
            raise InputError("its path leaves its folder, or has a control character")
        if reason := exclusions.file_reason(path, named=True):
            raise InputError(reason)
        document = reading.read(Original(data, path.name, context.settings))
    except InputError as error:
        raise type(error)(f"Cannot read {quote(str(path))}: {str(error).rstrip('.')}.") from error
    got = web.Download("", documents.filed(document, (re.sub(r"-[0-9a-f]{6}$", "", folder), *path.parts[:-1])), data)
    url = upload_prefix(context, tags, folder or got.digest[:8]) + str(path)
    id = item_id(shortened_id(url))
    return downloads.save_download(
        context, id, replace(got, url=url), tags, set(), enrich=enrich, path=str(path) * bool(folder)
    )


def upload_prefix(context: Context, tags: Mapping[str, list[str]], folder: str) -> str:
    return f"upload:{quote_plus(fold(project_for_write(context, tags)))[:400]}:{quote_plus(storable(folder))[:200]}/"
