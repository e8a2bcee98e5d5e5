"""Adding the records of the works that DOIs and arXiv ids name."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from lorewell.bibliography.records import LibraryReference
from lorewell.core import addresses
from lorewell.core.errors import DeniedError, InputError, LorewellError
from lorewell.core.grants import Grant
from lorewell.core.http_client import Fetcher
from lorewell.index.entries import fetch_tokenizer
from lorewell.ingest import downloads
from lorewell.ingest.report import AddReport
from lorewell.ingest.works.fetched_records import FetchedRecords
from lorewell.registry import Context
from lorewell.sources.catalogues import arxiv, dois


@dataclass
class _Lookups:
    """What the services answered, by each work's URL."""

    references: dict[str, LibraryReference] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)


def add_records(
    context: Context, report: AddReport, urls: Collection[str], tags: Mapping[str, list[str]]
) -> dict[str, str]:
    """Look up and save the record behind each URL, and enter it in a report. Returns why each of the others failed."""
    lookups = _Lookups()
    if Grant.FETCH not in context.caller.grants or Grant.INDEX_DOCS not in context.caller.grants:
        return dict.fromkeys(urls, "Adding a work's record takes the grants to fetch and to index documents.")
    with Fetcher(context.settings, guarded=downloads.is_guarded(context)) as fetcher:
        _look_up_papers(context, fetcher, urls, lookups)
        _look_up_dois(context, fetcher, urls, lookups)
    if lookups.references:
        _save(context, report, lookups, tags)
    return lookups.failures


def _save(context: Context, report: AddReport, lookups: _Lookups, tags: Mapping[str, list[str]]) -> None:
    """Save all that was found in one transaction, and then join it to the project's papers in one pass."""
    records = FetchedRecords(context, tags)
    fetch_tokenizer(context.store, context.embedder)
    with context.store.transaction():
        for url, reference in lookups.references.items():
            try:
                record, status = records.save(reference)
            except (DeniedError, InputError) as error:
                lookups.failures[url] = str(error)
                continue
            if record.id not in report.works:
                report.works.append(record.id)
                report.count(status)
    report.warnings += records.settle()


def _look_up_papers(context: Context, fetcher: Fetcher, urls: Collection[str], lookups: _Lookups) -> None:
    """Ask arXiv for all of its papers at once."""
    papers = {}
    for url in urls:
        arxiv_id = addresses.arxiv_id(url)
        if arxiv_id:
            papers[url] = arxiv_id.paper
    try:
        found = arxiv.look_up(fetcher, list(dict.fromkeys(papers.values())), context.settings)
    except LorewellError as error:
        lookups.failures |= dict.fromkeys(papers, str(error))
        return
    for url, paper in papers.items():
        if paper in found:
            lookups.references[url] = found[paper]
        else:
            lookups.failures[url] = f"arXiv lists no paper {paper}. Check the id, or try again in a day if it is new."


def _look_up_dois(context: Context, fetcher: Fetcher, urls: Collection[str], lookups: _Lookups) -> None:
    """Ask for one DOI after another, as Crossref allows one request at a time."""
    for done, url in enumerate(urls):
        doi = addresses.doi(url)
        if doi is None or addresses.arxiv_id(url):
            continue
        context.progress("Looking up", done, len(urls))
        try:
            lookups.references[url] = dois.look_up(fetcher, doi, context.settings)
        except LorewellError as error:
            lookups.failures[url] = str(error)
