"""Adding whatever someone names: files, folders, globs, URLs, DOIs and arXiv ids."""

from collections.abc import Sequence
from dataclasses import replace

from lorewell.checkouts.viewing import enclosing, is_ours
from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.grants import Grant
from lorewell.core.types import no_progress
from lorewell.ingest import downloads, notices
from lorewell.ingest.adding_urls import add_urls
from lorewell.ingest.downloads import Extracted
from lorewell.ingest.file_sync import FileSync, indexed_from
from lorewell.ingest.history.history_sync import sync_history
from lorewell.ingest.report import AddReport, IngestReport
from lorewell.ingest.settling import settle
from lorewell.ingest.sync_state import Filing
from lorewell.registry import Context, naming
from lorewell.sources.folders import Found, Source
from lorewell.sources.locations import path_of, printable
from lorewell.store.checkouts import Checkout
from lorewell.store.view import NO_VIEW
from lorewell.write.tagging import project_for_write
from lorewell.write.writer import Status

_ENRICH_HAD_NO_EFFECT = (
    "enrich had no effect: background work uses a model only if Lorewell's own settings name it. "
    "Set LOREWELL_MODEL, LOREWELL_OPENAI_KEY or LOREWELL_ANTHROPIC_KEY."
)
_HISTORY_IS_CUT = (
    "Only the newest {most:,} commits of {place} were taken in. For more, raise the setting history and add it again."
)


def add_sources(
    context: Context,
    names: Sequence[str],
    tags: dict[str, list[str]],
    *,
    enrich: bool,
    force: bool,
    watch: bool,
    separate: bool = False,
) -> AddReport:
    """Index the files, their repositories' commits and then the URLs that `names` stand for.

    With `watch`, the files' sources are remembered.
    """
    urls = {}
    for name in names:
        url = downloads.address_of(context, name)
        if url:
            urls[name] = url
    if watch and urls:
        raise InputError(f"Only files and folders can be watched, not {quote(next(iter(urls)))}. Add it without watch.")
    paths = [name for name in names if name not in urls]
    if paths:
        context.caller.require(Grant.INDEX_DOCS, Grant.INDEX_CODE)
    sources = [_permitted_source(context, path) for path in paths]

    for path, source in zip(paths, sources, strict=True):
        _check_source(context, path, source, force=force)
    report = AddReport()
    if sources:
        report = AddReport.after(_sync(context, sources, tags, enrich=enrich, force=force, separate=separate))
        _add_histories(report, context, sources, force=force)
    add_urls(context, report, urls, tags, enrich=enrich, force=force)
    if watch:
        _remember_watches(context, sources, tags, enrich=enrich)
    if enrich and not (notices.has_own_model(context.settings) or notices.has_own_transcriber(context.settings)):
        report.warnings.append(_ENRICH_HAD_NO_EFFECT)
    return report


def add_pdf_file(context: Context, path: str, tags: dict[str, list[str]]) -> Extracted | None:
    """Index one PDF on this machine, and describe its item. Returns None after a dry run, which has kept nothing."""
    context.caller.require(Grant.INDEX_DOCS)
    source = _permitted_source(context, path)
    if not source.file.lower().endswith(".pdf"):
        raise NotFoundError(f"There is no PDF at {quote(path)}. Give a PDF's path or URL, or an arXiv id.")
    report = _sync(context, [source], tags, enrich=True, force=False, separate=False)
    if report.skipped:
        raise InputError(f"Cannot read {quote(path)}: {report.skipped[0].reason.rstrip('.')}.")
    id = naming.file_at(context.store.without_view(), (source.root / source.file).as_uri())
    item = context.store.items.get(id) if id else None
    if item is None:
        return None
    return Extracted.of(item, _status_of_only_file(report), report.warnings)


def _sync(
    context: Context,
    sources: list[Source],
    tags: dict[str, list[str]],
    *,
    enrich: bool,
    force: bool,
    separate: bool,
) -> IngestReport:
    """Index the files of some sources."""
    context = replace(context, view=NO_VIEW)
    doubts = settle(context)
    total = 0 if context.progress is no_progress else sum(map(_count_files, sources))
    filing = Filing(context=context, tags=tags, enrich=enrich)
    report = FileSync(context, total=total, force=force).run(
        [(source, filing) for source in sources], separate=separate
    )
    report.warnings += doubts
    return report


def _add_histories(report: AddReport, context: Context, sources: list[Source], *, force: bool) -> None:
    """Take in the commits of the repositories that some sources are in or hold, and enter them in a report."""
    if context.dry_run or Grant.INDEX_CODE not in context.caller.grants:
        return
    most = context.settings.history
    have_files_changed = bool(report.added or report.removed)
    for checkout in _repositories_of(context, [source for source in sources if not source.file]):
        if most or checkout.history.most:
            history = sync_history(context, checkout, most, thorough=have_files_changed, force=force)
            report.commits += history.taken_in
            report.warnings += history.warnings
            if history.is_cut and (history.taken_in > 1 or most != checkout.history.most):
                report.warnings.append(_HISTORY_IS_CUT.format(most=most, place=printable(path_of(checkout.root))))


def _repositories_of(context: Context, sources: list[Source]) -> list[Checkout]:
    """List the checkouts of git repositories that are under some folders, or nearest around them."""
    ours = [checkout for checkout in context.store.checkouts.all() if is_ours(context, checkout)]
    reached = []
    for source in sources:
        reached += enclosing(ours, source.root)[:1]
        reached += [checkout for checkout in ours if checkout.root.startswith(source.uri)]
    return [checkout for checkout in ours if checkout.marks and checkout in reached]


def _was_indexed(context: Context, source: Source) -> bool:
    """Tell whether the store has any file from a source."""
    if not context.db.exists():
        return False
    ours = [checkout for checkout in context.store.checkouts.all() if is_ours(context, checkout)]
    return any(indexed_from(context, source, ours))


def _status_of_only_file(report: IngestReport) -> Status:
    """Return what became of the one file that a report covers."""
    if report.added:
        return "created"
    if report.updated:
        return "updated"
    return "unchanged"


def _permitted_source(context: Context, path: str) -> Source:
    """Parse a path or a glob, and check that the caller may read files there."""
    context.caller.require_files()
    source = Source.parse(path)
    context.caller.require_path(source.root / source.file)
    return source


def _count_files(source: Source) -> int:
    return sum(1 for entry in source.walk() if isinstance(entry, Found))


def _check_source(context: Context, path: str, source: Source, *, force: bool) -> None:
    """Refuse a missing path, or a glob without a match, before anything is written.

    `path` is the source as the user wrote it. With `force`, an indexed source that has gone is accepted.
    """
    if source.absent:
        was_indexed = _was_indexed(context, source)
        if not (was_indexed and force):
            advice = "Check the path."
            if was_indexed:
                advice = (
                    "If it has moved, add its new place. To drop what was indexed from it, add it with force (--force)."
                )
            raise NotFoundError(f"There is no file or folder at {quote(path)}. {advice}")
    if source.pattern and not any(source.walk()) and not _was_indexed(context, source):
        raise NotFoundError(f"No file matches {quote(source.shown)}. Check the pattern and the ignore files.")


def _remember_watches(context: Context, sources: list[Source], tags: dict[str, list[str]], *, enrich: bool) -> None:
    """Store each source as a watch, with the arguments that its later updates are to have."""
    arguments = {"tags": tags, "enrich": enrich}
    with context.store.transaction():
        for source in sources:
            context.store.watches.remember(source.whole.as_uri(), project_for_write(context, tags), arguments)
