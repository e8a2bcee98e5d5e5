"""Fetching a URL and saving it as an item."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from lorewell.core import addresses
from lorewell.core.errors import InputError, as_sentence, quote
from lorewell.core.grants import Grant
from lorewell.core.settings import home_path
from lorewell.core.types import Data, Item, Mirror, shortened_id
from lorewell.ingest import documents, entries
from lorewell.ingest.notices import notices_about
from lorewell.ingest.report import EntryCounts, EntryReport
from lorewell.ingest.works.arrivals import settle_arrivals
from lorewell.registry import Context
from lorewell.sources.files import READER_VERSION
from lorewell.text import formats
from lorewell.text.links import links
from lorewell.write.writer import Status, Writer, status_of

if TYPE_CHECKING:
    from lorewell.sources.web import Download


@dataclass(frozen=True)
class Extracted:
    """The item that a page, paper, video or upload was saved as."""

    id: str
    version: int
    status: Status
    title: str
    content: str
    content_type: str
    link: str
    authors: list[str]
    date: str | None
    links: list[str]
    metadata: Data
    warnings: list[str]
    references: EntryCounts = field(default_factory=EntryCounts)
    highlights: EntryCounts = field(default_factory=EntryCounts)

    @classmethod
    def of(cls, item: Item, status: Status, warnings: list[str]) -> "Extracted":
        """Describe an item that was just saved."""
        return cls(
            id=item.id,
            version=item.version,
            status=status,
            title=item.title,
            content=item.content,
            content_type=item.content_type,
            link=item.link,
            authors=item.values("author"),
            date=item.metadata.get("date"),
            links=_web_links(item),
            metadata=item.metadata,
            warnings=warnings,
        )


def _web_links(item: Item) -> list[str]:
    """List the web addresses that an item's Markdown links to, once each."""
    if not formats.is_markdown(item.content_type):
        return []
    targets = [link.target for link in links(item.content) if addresses.is_web(link.target)]
    return list(dict.fromkeys(targets))


def address_of(context: Context, text: str) -> str | None:
    """Return the URL that a source stands for, or None if it is no URL or is a file that the caller may read."""
    caller = context.caller
    may_read_files = caller.roots != () and caller.grants & {Grant.INDEX_DOCS, Grant.INDEX_CODE}
    if may_read_files and not addresses.is_web(text) and os.path.lexists(home_path(text)):
        return None
    return addresses.web_address(text)


def is_guarded(context: Context) -> bool:
    """Tell whether a fetch is kept from private networks, as are those of agents, flows and remote callers."""
    return not context.caller.direct or context.nesting is not None


def fetch_and_save(
    context: Context,
    url: str,
    tags: Mapping[str, list[str]],
    *,
    language: str = "",
    enrich: bool = True,
    only_pdf: bool = False,
    force: bool = False,
) -> Extracted:
    """Download a URL and save it. Nothing is written until the whole source has arrived and been read.

    A video keeps the language of its earlier captions unless `language` names one. What was a PDF must be one again,
    so that a login page never replaces a paper.
    """
    from lorewell.sources import web

    context.caller.require(Grant.FETCH)
    page_id = addresses.page_id(url)
    earlier = context.store.items.get(page_id) or Item(id="")
    download = web.download(
        url,
        context.settings,
        guarded=is_guarded(context),
        language=language,
        preferred=str(earlier.metadata.get("language", "")),
    )
    must_be_pdf = only_pdf or earlier.content_type == formats.PDF
    if must_be_pdf and download.document.content_type != formats.PDF:
        raise InputError(
            f"{quote(download.url, 120)} gave {quote(download.document.title)}, which is not a PDF; "
            "it may need a login. Download the PDF and add that file."
        )
    return save_download(
        context, shortened_id(download.url), download, tags, {url, page_id}, enrich=enrich, force=force
    )


def save_download(
    context: Context,
    id: str,
    download: "Download",
    tags: Mapping[str, list[str]],
    stub_ids: set[str],
    *,
    enrich: bool,
    force: bool,
    path: str = "",
) -> Extracted:
    """Save a download or an upload as the item `id`, with its bytes if it is a PDF, an image or a recording.

    It takes over the stubs at `stub_ids`, which are other spellings of its address. `path` is an upload's place in
    its folder. `force` is that of `add`.
    """
    store = context.store
    document = download.document
    mirror = Mirror(uri=download.url, path=path, digest=download.digest, reader_version=READER_VERSION)
    writer = Writer(context, bulk=not enrich)
    writer.prepare(document.content, document.content_type)
    with writer.transaction():
        old = store.items.get(id)
        saved = documents.save(context, writer, id=id, old=old, document=document, mirror=mirror, tags=tags)
        kept_bytes = download.data if formats.is_media(saved.content_type) else None
        store.files.keep_blob(saved, mirror.digest, kept_bytes)
        if saved is not old and documents.may_be_a_work(document):
            store.papers.drop_clues([saved.key])
        for stub_id in stub_ids:
            writer.absorb_stub(stub_id, saved)
        writer.queue_enrichment_of_download(saved)

    notices = document.warnings + notices_about(context, saved, with_model=writer.with_model)
    synced = EntryReport()
    if entries.need_sync(store, old, saved, document) and not context.dry_run:
        synced = entries.sync(context, saved, document, tags, enrich=False, force=force)
    warnings = [f"{id}: {as_sentence(notice)}" for notice in notices + synced.notices]
    has_papers = documents.may_be_a_work(document) or saved.content_type == formats.LIBRARY
    if has_papers or documents.may_be_a_book(saved):
        projects = [saved.project] if has_papers else []
        warnings += settle_arrivals(context, paper_projects=projects, document_keys=[saved.key])
    status = status_of(old, saved)
    if status == "unchanged" and synced.references != EntryCounts():  # as when deleted ones come back
        status = "updated"
    extracted = Extracted.of(saved, status, warnings + writer.warnings)
    return replace(extracted, references=synced.references, highlights=synced.highlights)
