"""Indexing whatever someone has, and the folders that are watched."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from lorewell.core import addresses
from lorewell.core.errors import InputError, LorewellError, NotFoundError, StoreError, quote
from lorewell.core.grants import Grant
from lorewell.ingest import documents, downloads
from lorewell.ingest.file_sync import FileSync, permitted_source
from lorewell.ingest.report import IngestReport, SkippedSource
from lorewell.providers.speech import Transcriber
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import IntoProject, Sources, Tags, Words, about
from lorewell.sources.folders import Found, Source
from lorewell.sources.locations import path_of, printable
from lorewell.write.tagging import project_for_write, requested_tags

_INDEXING = [Grant.INDEX_DOCS, Grant.INDEX_CODE]


@dataclass(frozen=True)
class Watched:
    sources: list[str]


@operation(Effect.WRITE, needs=[*_INDEXING, Grant.FETCH], slow=True)
def add(
    context: Context,
    sources: Annotated[Sources, about("Files, folders, globs such as src/**/*.py, URLs and arXiv ids.")],
    project: IntoProject = None,
    tags: Tags | None = None,
    enrich: Annotated[bool, about("Let models summarise, tag, describe and transcribe; it may cost money.")] = False,
    force: Annotated[bool, about("Read unchanged files too, and accept that most of a folder has gone.")] = False,
    watch: Annotated[
        bool, about("Remember the files and folders, so that long-running commands keep them current.")
    ] = False,
) -> IngestReport:
    """Index files and URLs. Run it again to take in edits and drop vanished files. The files are never changed."""
    tags = requested_tags(context, tags, project)
    mirroring = FileSync(context, tags, force=force, enrich=enrich)
    urls = {text: address for text in sources if (address := downloads.address_of(context, text))}
    if watch and urls:
        raise InputError(f"Only files and folders can be watched, not {quote(next(iter(urls)))}. Add it without watch.")
    if paths := [text for text in sources if text not in urls]:
        context.caller.require(*_INDEXING)
    parsed = [permitted_source(context, text) for text in paths]
    total = sum(_count(mirroring, text, source, force) for text, source in zip(paths, parsed, strict=True))
    for source in parsed:
        mirroring.sync(source, total)
    report = mirroring.report
    for done, url in enumerate(dict.fromkeys(urls.values())):
        context.progress("Fetching", done, len(urls))
        _fetch(context, url, tags, enrich, report)
    if watch:
        with context.store.transaction():
            for source in parsed:
                arguments = {"tags": tags, "enrich": enrich}
                context.store.watches.remember(source.whole.as_uri(), project_for_write(context, tags), arguments)
    transcriber = Transcriber.configured(context.settings)
    if enrich and not (documents.has_own_model(context) or (transcriber and transcriber.chosen)):
        report.warnings.append(
            "enrich had no effect: background work uses a model only if Lorewell's own settings name it. "
            "Set LOREWELL_MODEL, LOREWELL_OPENAI_KEY or LOREWELL_ANTHROPIC_KEY."
        )
    return report


@operation(Effect.WRITE, needs=[Grant.INDEX_CODE], slow=True)
def kb_index_code(
    context: Context,
    sources: Annotated[Sources, about("Files, folders and globs, such as src/**/*.py.")],
    project: IntoProject = None,
) -> IngestReport:
    """Index source code for search. Run it again to take in changes; unchanged files cost nothing."""
    return add(context, sources, project)


@operation(Effect.WRITE, needs=[Grant.INDEX_DOCS], slow=True)
def kb_index_docs(
    context: Context,
    sources: Annotated[Sources, about("Files, folders, URLs and globs, such as docs/**/*.md.")],
    project: IntoProject = None,
) -> IngestReport:
    """Index existing documents for search. Markdown in a folder named standards is loaded as standards."""
    return add(context, sources, project)


@operation(Effect.READ, needs=_INDEXING)
def list_watches(context: Context) -> Watched:
    """List the files, folders and globs that are watched."""
    context.caller.require_files()
    return Watched([printable(path_of(watch.source)) for watch in context.store.watches.all()])


@operation(Effect.WRITE, needs=_INDEXING)
def unwatch(context: Context, source: Annotated[Words, about("As list_watches gives it.")]) -> Watched:
    """Stop watching a source, and list those that are left. Its items stay."""
    context.caller.require_files()
    with context.store.transaction():
        if not context.store.watches.forget(Source.parse(source).whole.as_uri()):
            raise NotFoundError(f"{quote(source)} is not watched. See what is with `lorewell watches`.")
        return list_watches(context)


def _count(mirroring: FileSync, text: str, source: Source, force: bool) -> int:
    """How many files a source has. One that names nothing is refused, before anything is written."""
    if source.absent and not ((known := any(mirroring.known(source))) and force):
        advice = "To drop what was indexed from it, add it with force (--force)." if known else "Check the path."
        raise NotFoundError(f"There is no file or folder at {quote(text)}. {advice}")
    entries = Counter(isinstance(entry, Found) for entry in source.walk())
    if source.pattern and not entries and not any(mirroring.known(source)):
        raise NotFoundError(f"No file matches {quote(source.shown)}. Check the pattern and the ignore files.")
    return entries[True]


def _fetch(context: Context, url: str, tags: dict[str, list[str]], enrich: bool, report: IngestReport) -> None:
    shown = url
    try:
        shown = addresses.canonical(url)
        taken = downloads.fetch_and_save(context, url, tags, enrich=enrich)
    except StoreError:
        raise
    except LorewellError as error:
        report.skipped.append(SkippedSource(shown, str(error)))
    else:
        report.count(taken.status)
        report.warnings += taken.warnings
