"""Fetching a URL and saving it as an item."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lorewell.core import addresses
from lorewell.core.errors import InputError, quote
from lorewell.core.grants import Grant
from lorewell.core.settings import home_path
from lorewell.core.types import Data, Item, Mirror, shortened_id
from lorewell.ingest import conversations, documents
from lorewell.registry import Context
from lorewell.text import formats
from lorewell.text.links import links
from lorewell.write.writer import Status, Writer, status_of

if TYPE_CHECKING:
    from lorewell.sources.web import Download


@dataclass(frozen=True)
class Extracted:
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

    @classmethod
    def of(cls, item: Item, status: Status, warnings: list[str]) -> "Extracted":
        own = {name: getattr(item, name) for name in ("id", "version", "title", "content", "content_type", "link")}
        targets = [link.target for link in links(item.content)] if formats.is_markdown(item.content_type) else []
        found = {"authors": item.values("author"), "date": item.metadata.get("date"), "metadata": item.metadata}
        outward = list(dict.fromkeys(filter(addresses.is_web, targets)))
        return cls(**own, **found, status=status, links=outward, warnings=warnings)  # type: ignore[arg-type]


def address_of(context: Context, text: str) -> str | None:
    """The URL that a source stands for, unless it is a file that the caller may read."""
    reads_files = context.caller.roots != () and context.caller.grants & {Grant.INDEX_DOCS, Grant.INDEX_CODE}
    is_file = reads_files and not addresses.is_web(text) and os.path.lexists(home_path(text))
    return None if is_file else addresses.web_address(text)


def fetch_and_save(
    context: Context,
    url: str,
    tags: Mapping[str, list[str]],
    *,
    language: str = "",
    enrich: bool = True,
    only_pdf: bool = False,
) -> Extracted:
    """Nothing is written until the whole source has arrived and been read."""
    from lorewell.sources import web

    context.caller.require(Grant.FETCH)
    guarded = not context.caller.direct or context.nesting is not None
    store = context.store
    before = store.items.get(addresses.page_id(url)) or Item(id="")
    preferred = str(before.metadata.get("language", ""))
    got = web.download(url, context.settings, guarded=guarded, language=language, preferred=preferred)
    document, id = got.document, shortened_id(got.url)
    if document.content_type != formats.PDF and (only_pdf or before.content_type == formats.PDF):
        raise InputError(
            f"{quote(got.url, 120)} gave {quote(document.title)}, which is not a PDF; it may need a login. "
            "Download the PDF and add that file."
        )
    return save_download(context, id, got, tags, {url, addresses.page_id(url)}, enrich=enrich)


def save_download(
    context: Context,
    id: str,
    got: "Download",
    tags: Mapping[str, list[str]],
    spellings: set[str],
    *,
    enrich: bool,
    path: str = "",
) -> Extracted:
    store, document = context.store, got.document
    writer = Writer(context, bulk=not enrich)
    writer.prepare(document.content, document.content_type)
    with writer.transaction():
        old = store.items.get(id)
        saved = documents.save(context, writer, old, id, document, Mirror(got.url, "", path, digest=got.digest), tags)
        store.files.keep_blob(saved, got.digest, got.data if formats.is_media(saved.content_type) else None)
        for spelling in spellings:
            writer.absorb_stub(spelling, saved)
        writer.enrich_download(saved)
    if formats.CHAT in (saved.content_type, old and old.content_type) and not context.dry_run:
        conversations.sync(context, saved, document.threads, tags, enrich=False)
    notices = [*document.warnings, *documents.shortfalls(context, saved, with_model=writer.with_model)]
    warnings = [f"{id}: {notice.rstrip('.')}." for notice in notices] + writer.warnings
    return Extracted.of(saved, status_of(old, saved), warnings)
