"""Indexing whatever someone has, and the folders that are watched."""

from dataclasses import dataclass
from typing import Annotated

from lorewell.core.errors import NotFoundError, quote
from lorewell.core.grants import Grant
from lorewell.ingest import adding
from lorewell.ingest.report import AddReport
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import IntoProject, Sources, Tags, Words, about
from lorewell.sources.folders import Source
from lorewell.sources.locations import path_of, printable
from lorewell.write.tagging import requested_tags

_INDEXING = [Grant.INDEX_DOCS, Grant.INDEX_CODE]


@dataclass(frozen=True)
class Watched:
    """The files, folders and globs that are watched."""

    sources: list[str]


@operation(Effect.WRITE, needs=[*_INDEXING, Grant.FETCH], slow=True, refreshes=False)
def add(
    context: Context,
    sources: Annotated[Sources, about("Files, folders, globs such as src/**/*.py, URLs, DOIs and arXiv ids.")],
    project: IntoProject = None,
    tags: Tags | None = None,
    enrich: Annotated[bool, about("Let models summarise, tag, describe and transcribe; it may cost money.")] = False,
    force: Annotated[bool, about("Read unchanged files too, and accept that most of a folder has gone.")] = False,
    watch: Annotated[
        bool, about("Remember the files and folders, so that long-running commands keep them current.")
    ] = False,
    separate: Annotated[bool, about("Keep it apart from any other copy or clone, with items of its own.")] = False,
) -> AddReport:
    """Index files and URLs. Run it again to take in edits and drop vanished files. The files are never changed."""
    wanted_tags = requested_tags(context, tags, project)
    return adding.add_sources(context, sources, wanted_tags, enrich=enrich, force=force, watch=watch, separate=separate)


@operation(Effect.WRITE, needs=[Grant.INDEX_CODE], slow=True, refreshes=False)
def kb_index_code(
    context: Context,
    sources: Annotated[Sources, about("Files, folders and globs, such as src/**/*.py.")],
    project: IntoProject = None,
) -> AddReport:
    """Index source code for search. Run it again to take in changes; unchanged files cost nothing."""
    return add(context, sources, project)


@operation(Effect.WRITE, needs=[Grant.INDEX_DOCS], slow=True, refreshes=False)
def kb_index_docs(
    context: Context,
    sources: Annotated[Sources, about("Files, folders, URLs and globs, such as docs/**/*.md.")],
    project: IntoProject = None,
) -> AddReport:
    """Index existing documents for search. Markdown in a folder named standards is loaded as standards."""
    return add(context, sources, project)


@operation(Effect.READ, needs=_INDEXING)
def list_watches(context: Context) -> Watched:
    """List the files, folders and globs that are watched."""
    context.caller.require_files()
    watches = context.store.watches.all()
    return Watched(sources=[printable(path_of(watch.source)) for watch in watches])


@operation(Effect.WRITE, needs=_INDEXING)
def unwatch(context: Context, source: Annotated[Words, about("As list_watches gives it.")]) -> Watched:
    """Stop watching a source, and list those that are left. Its items stay."""
    context.caller.require_files()
    with context.store.transaction():
        uri = Source.parse(source).whole.as_uri()
        if not context.store.watches.forget(uri):
            raise NotFoundError(f"{quote(source)} is not watched. See what is with `lorewell watches`.")
        return list_watches(context)
