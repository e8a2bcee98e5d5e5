"""Adding what is on the web: pages, videos, and works by their DOI or arXiv id."""

from collections.abc import Mapping

from lorewell.core import addresses
from lorewell.core.errors import LorewellError, StoreError
from lorewell.core.settings import Settings
from lorewell.ingest import downloads
from lorewell.ingest.report import AddReport, SkippedSource
from lorewell.registry import Context


def add_urls(
    context: Context,
    report: AddReport,
    urls: Mapping[str, str],
    tags: dict[str, list[str]],
    *,
    enrich: bool,
    force: bool,
) -> None:
    """Fetch and save some URLs, given by what the user wrote for each, and enter the outcomes in a report.

    A bare DOI gives a record. A link to doi.org gives the page behind it too, and an arXiv id the PDF. Only a source of
    which nothing could be had counts as skipped.
    """
    all_urls = list(dict.fromkeys(urls.values()))
    work_urls = [url for url in all_urls if _has_record_to_look_up(url, context.settings)]
    downloadable_urls = {url for name, url in urls.items() if not _is_bare_doi(name)}
    record_failures: dict[str, str] = {}
    if work_urls:
        from lorewell.ingest.looking_up import add_records

        record_failures = add_records(context, report, work_urls, tags)

    for done, url in enumerate(all_urls):
        context.progress("Fetching", done, len(all_urls))
        has_record = url in work_urls and url not in record_failures
        if url not in downloadable_urls:
            if not has_record:
                report.skipped.append(SkippedSource(source=url, reason=record_failures[url]))
            continue
        failure = _download_into(report, context, url, tags, enrich=enrich, force=force)
        if failure and has_record:
            report.warnings.append(f"Only the record of {failure.source} was added. {failure.reason}")
        elif failure:
            report.skipped.append(failure)
        elif url in record_failures:
            report.warnings.append(f"{url} was added without its record. {record_failures[url]}")


def _has_record_to_look_up(url: str, settings: Settings) -> bool:
    """Tell whether a URL names a work. arXiv's own API is not asked by someone who has chosen a mirror."""
    if not addresses.arxiv_id(url):
        return bool(addresses.doi(url))
    has_mirror = settings.arxiv_url != Settings.arxiv_url
    return not has_mirror or settings.arxiv_api_url != Settings.arxiv_api_url


def _is_bare_doi(name: str) -> bool:
    is_link = addresses.is_web(name.strip())
    return bool(addresses.doi(name)) and not is_link and not addresses.arxiv_id(name)


def _download_into(
    report: AddReport, context: Context, url: str, tags: dict[str, list[str]], *, enrich: bool, force: bool
) -> SkippedSource | None:
    """Fetch and save a URL, and count it in a report. Returns why that failed; only the store's failure is raised."""
    shown_url = url
    try:
        shown_url = addresses.canonical(url)
        saved = downloads.fetch_and_save(context, url, tags, enrich=enrich, force=force)
    except StoreError:
        raise
    except LorewellError as error:
        return SkippedSource(source=shown_url, reason=str(error))
    report.count(saved.status)
    report.count_entries(references=saved.references, highlights=saved.highlights)
    report.warnings.extend(saved.warnings)
    return None
