"""Files that are sent to a server, one by one or as a folder."""

from dataclasses import dataclass
from typing import Annotated

from lorewell.core.settings import MB
from lorewell.ingest import uploads
from lorewell.ingest.downloads import Extracted
from lorewell.ingest.removals import held_back
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Base64, Dimensions, IntoProject, Name, Tags, Words, about
from lorewell.write.tagging import requested_tags


@dataclass(frozen=True)
class Compared:
    """What a server lacks of a folder, and how many of its files it has dropped."""

    wanted: list[str]
    """The paths to send."""
    removed: int
    warnings: list[str]


@operation(Effect.WRITE, needs=uploads.INDEXING, slow=True)
def upload_file(
    context: Context,
    name: Annotated[Words, about("The file's name, or its path in the folder.")],
    content: Annotated[Base64, about("The file's bytes, in base64.")],
    folder: Annotated[str, about("The folder's name, as given to `sync_folder`.")] = "",
    dimensions: Dimensions | None = None,
    tags: Tags | None = None,
    project: IntoProject = None,
    enrich: Annotated[bool, about("Let models summarise, tag, describe and transcribe it.")] = True,
    force: Annotated[bool, about("Accept that most of a library's references have gone.")] = False,
) -> Extracted:
    """Index a file from its bytes. In a folder, it replaces the file at the same path."""
    wanted_tags = requested_tags(context, tags, project, dimensions)
    context.settings.enforce("max_file_mb", len(content) / MB, "The file")
    return uploads.save_upload(context, folder, name, content, wanted_tags, enrich=enrich, force=force)


@operation(Effect.WRITE, needs=uploads.INDEXING, slow=True)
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
    tags = requested_tags(context, None, project)
    difference = uploads.compare_folder(context, folder, tags, digests, whole)
    warnings = []
    if project is None and context.caller.projects and not context.caller.project:
        warnings.append(f"{folder} has no project, so every account sees it. To file it, name a project.")
    reason_to_keep = held_back(len(difference.vanished_ids), len(digests))
    if reason_to_keep and not force:
        warnings.append(f"{folder}: {reason_to_keep}")
        return Compared(wanted=difference.wanted_paths, removed=0, warnings=warnings)
    uploads.mark_vanished(context, difference.vanished_ids)
    return Compared(wanted=difference.wanted_paths, removed=len(difference.vanished_ids), warnings=warnings)
