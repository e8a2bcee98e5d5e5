"""Files that are sent to a server, one by one or as a folder."""

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Annotated

from lorewell.core.types import State
from lorewell.ingest.file_sync import held_back, mark_missing
from lorewell.ingest.uploads import INDEXING, upload_prefix
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import IntoProject, Name, about
from lorewell.write.tagging import requested_tags
from lorewell.write.writer import Writer


@dataclass(frozen=True)
class Compared:
    wanted: list[str]
    """The paths to send."""
    removed: int
    warnings: list[str]


@operation(Effect.WRITE, needs=INDEXING, slow=True)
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
    store, start = context.store, upload_prefix(context, requested_tags(context, None, project), folder)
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
