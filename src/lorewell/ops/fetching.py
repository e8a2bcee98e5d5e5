"""Taking in pages, papers and video."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from lorewell import addresses, formats
from lorewell.config import home_path
from lorewell.errors import InputError, LorewellError, NotFoundError, quote
from lorewell.grants import Grant
from lorewell.links import links
from lorewell.ops import documents, linking, threads
from lorewell.ops.arguments import Dimensions, IntoProject, Limit, Line, Tags, Words, about
from lorewell.ops.mirroring import Mirroring, permitted
from lorewell.ops.mutations import Processed, Skipped, Target
from lorewell.ops.tagging import requested
from lorewell.ops.writing import Status, Writer, status_of
from lorewell.registry import Context, Effect, operation
from lorewell.sources.locations import file_id
from lorewell.types import Data, Item, Mirror, State, shortened_id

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


@dataclass(frozen=True)
class Resolved(Processed):
    resolved: list[str]
    failed: dict[str, str]
    """The cause for each stub that could not be fetched."""


@operation(Effect.WRITE, needs=[Grant.FETCH], slow=True)
def website_extract(
    context: Context,
    url: Annotated[Words, about("The page's address.")],
    dimensions: Dimensions | None = None,
    tags: Tags | None = None,
    project: IntoProject = None,
) -> Extracted:
    """Save a web page's main text as Markdown, with its title, authors, date and links. Again, it updates that item."""
    if (address := addresses.web_address(url)) is None:
        raise InputError(f"{quote(url)} is not a web address. Start it with https://.")
    return take_in(context, address, requested(context, tags, project, dimensions))


@operation(Effect.WRITE, needs=[Grant.FETCH, Grant.INDEX_DOCS], slow=True)
def paper_extract(
    context: Context,
    url: Annotated[Words, about("A PDF's URL or path, or an arXiv id or link.")],
    dimensions: Dimensions | None = None,
    tags: Tags | None = None,
    project: IntoProject = None,
) -> Extracted | None:
    """Save a paper's text page by page, with its title and authors."""
    wanted = requested(context, tags, project, dimensions)
    if address := address_of(context, url):
        return take_in(context, address, wanted, only_pdf=True)
    context.caller.require(Grant.INDEX_DOCS)
    if not (source := permitted(context, url)).file.lower().endswith(".pdf"):
        raise NotFoundError(f"There is no PDF at {quote(url)}. Give a PDF's path or URL, or an arXiv id.")
    mirroring = Mirroring(context, wanted, force=False, enrich=True)
    mirroring.sync(source, 1)
    if (report := mirroring.report).skipped:
        raise InputError(f"Cannot read {quote(url)}: {report.skipped[0].reason.rstrip('.')}.")
    item = context.store.items.get(file_id(source.root / source.file))
    if item is None:  # a dry run has kept nothing
        return None
    return Extracted.of(
        item, "created" if report.added else "updated" if report.updated else "unchanged", report.warnings
    )


@operation(Effect.WRITE, needs=[Grant.FETCH], slow=True)
def youtube_extract(
    context: Context,
    url: Annotated[Words, about("A video's link in any form, or its id.")],
    language: Annotated[Line, about("The captions' language, such as pt. Left out, the one spoken.")] = "",
    dimensions: Dimensions | None = None,
    tags: Tags | None = None,
    project: IntoProject = None,
) -> Extracted:
    """Save a YouTube video's captions with their times, and its title."""
    address = addresses.web_address(url) or addresses.video_url(url.strip())
    if addresses.video_id(address) is None:
        raise InputError(f"{quote(url)} is not a YouTube video. Give a link such as https://youtu.be/ID.")
    return take_in(context, address, requested(context, tags, project, dimensions), language=language)


@operation(Effect.WRITE, slow=True)
def resolve_stubs(
    context: Context, item_id: Target, limit: Annotated[Limit, about("The most to fetch.")] = 20
) -> Resolved | Skipped:
    """Fetch an http(s) stub, or those that an item points at. In the background, links found in its text are left."""
    item = context.store.items.require(item_id)
    if Grant.FETCH not in context.caller.grants and context.background:
        return Skipped("Its writer may not fetch URLs.")
    context.caller.require(Grant.FETCH)
    ends = [tag.value for tag in item.tags if tag.edge_id and not (context.background and tag.derived)]
    targets = context.store.items.headers(wanted := [*filter(addresses.is_web, [item.id, *ends])])
    stubs = [id for id in dict.fromkeys(wanted) if id in targets and targets[id].state is State.STUB]
    if not stubs:
        return Skipped("It is no http(s) stub, and points at none.")
    resolved, failures = [], {}
    for id in stubs[:limit]:
        try:
            resolved.append(take_in(context, id, {"project": [item.project]} if item.project else {}).id)
        except LorewellError as error:
            failures[id] = error
    if failures and (context.background or not resolved):
        raise next(iter(failures.values()))
    changes = [{"op": "upsert_item", "id": id} for id in resolved]
    failed = {id: str(error) for id, error in failures.items()}
    return Resolved(resolved, failed, method="fetch", mutations=changes, applied=True)


def address_of(context: Context, text: str) -> str | None:
    """The URL that a source stands for, unless it is a file that the caller may read."""
    reads_files = context.caller.roots != () and context.caller.grants & {Grant.INDEX_DOCS, Grant.INDEX_CODE}
    is_file = reads_files and not addresses.is_web(text) and os.path.lexists(home_path(text))
    return None if is_file else addresses.web_address(text)


def take_in(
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
    return keep(context, id, got, tags, {url, addresses.page_id(url)}, enrich=enrich)


def keep(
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
            linking.absorb_stub(store, spelling, saved)
        writer.fetched.add(saved.key)
    if formats.CHAT in (saved.content_type, old and old.content_type) and not context.dry_run:
        threads.sync(context, saved, document.threads, tags, enrich=False)
    notices = [*document.warnings, *documents.shortfalls(context, saved, with_model=writer.with_model)]
    warnings = [f"{id}: {notice.rstrip('.')}." for notice in notices] + writer.warnings
    return Extracted.of(saved, status_of(old, saved), warnings)
