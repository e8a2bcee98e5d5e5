"""Files that are sent to a server, one by one or as a folder."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import quote_plus

from lorewell.errors import InputError, quote
from lorewell.grants import Grant
from lorewell.ops import documents, fetching
from lorewell.ops.arguments import IntoProject, Name, about, item_id
from lorewell.ops.mirroring import held_back, mark_missing
from lorewell.ops.tagging import project_for_write, requested
from lorewell.ops.writing import Writer
from lorewell.registry import Context, Effect, operation
from lorewell.types import State, fold, shortened_id, storable

_INDEXING = (Grant.INDEX_DOCS, Grant.INDEX_CODE)


@dataclass(frozen=True)
class Compared:
    wanted: list[str]
    """The paths to send."""
    removed: int
    warnings: list[str]


@operation(Effect.WRITE, needs=_INDEXING, slow=True)
def sync_folder(
    context: Context,
    folder: Annotated[Name, about("The folder's name.")],
    digests: Annotated[dict[str, str], about("The SHA-256 of each file, by its path in the folder.")],
    whole: Annotated[
        str | None, about("The subfolder, or `.`, whose files are all here. Any other has vanished.")
    ] = None,
    force: Annotated[bool, about("Accept that most of the folder has gone.")] = False,
    project: IntoProject = None,
) -> Compared:
    """Before a folder is uploaded, say which files the server lacks, and drop those that have vanished."""
    store, start = context.store, _start(context, requested(context, None, project), folder)
    known = {each.mirror.path: each for each in store.files.under(start) if each.state is State.LIVE}
    wanted = [path for path, digest in digests.items() if path not in known or known[path].mirror.digest != digest]
    gone = [
        each.id
        for path, each in known.items()
        if whole and PurePosixPath(path).is_relative_to(whole) and path not in digests
    ]
    is_open = project is None and context.caller.projects and not context.caller.project
    warnings = [f"{folder} has no project, so every account sees it. To file it, name a project."] * bool(is_open)
    if not force and (reason := held_back(len(gone), len(digests))):
        return Compared(wanted, 0, [*warnings, f"{folder}: {reason}"])
    writer = Writer(context, bulk=True)
    with writer.transaction():
        for item in filter(None, map(store.items.get, gone)):
            mark_missing(context, writer, item)
    return Compared(wanted, len(gone), warnings)


def take(
    context: Context, folder: str, name: str, data: bytes, tags: Mapping[str, list[str]], *, enrich: bool
) -> fetching.Extracted:
    """Outside a folder its id has its digest, since two files of one name are seldom one document."""
    from lorewell.sources import exclusions, readers, web
    from lorewell.sources.document import Original

    context.caller.require(*_INDEXING)
    path = PurePosixPath(storable(name) if folder else " ".join(re.split(r"[/\\]", storable(name))[-1].split())[-200:])
    try:
        if path.is_absolute() or ".." in path.parts or not str(path).isprintable():
            raise InputError("its path leaves its folder, or has a control character")
        if reason := exclusions.file_reason(path, named=True):
            raise InputError(reason)
        document = readers.read(Original(data, path.name, context.settings))
    except InputError as error:
        raise type(error)(f"Cannot read {quote(str(path))}: {str(error).rstrip('.')}.") from error
    got = web.Download("", documents.filed(document, (re.sub(r"-[0-9a-f]{6}$", "", folder), *path.parts[:-1])), data)
    url = _start(context, tags, folder or got.digest[:8]) + str(path)
    id = item_id(shortened_id(url))
    return fetching.keep(context, id, replace(got, url=url), tags, set(), enrich=enrich, path=str(path) * bool(folder))


def _start(context: Context, tags: Mapping[str, list[str]], folder: str) -> str:
    return f"upload:{quote_plus(fold(project_for_write(context, tags)))[:400]}:{quote_plus(storable(folder))[:200]}/"
