"""Taking in pages, papers and video."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from lorewell.core import addresses
from lorewell.core.errors import InputError, LorewellError, NotFoundError, quote
from lorewell.core.grants import Grant
from lorewell.core.types import State
from lorewell.enrich.mutations import Processed, SkippedAction
from lorewell.ingest.downloads import Extracted, address_of, fetch_and_save
from lorewell.ingest.file_sync import FileSync, permitted_source
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Dimensions, IntoProject, Limit, Line, Tags, TargetId, Words, about
from lorewell.sources.locations import file_id
from lorewell.write.tagging import requested_tags

if TYPE_CHECKING:
    pass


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
    return fetch_and_save(context, address, requested_tags(context, tags, project, dimensions))


@operation(Effect.WRITE, needs=[Grant.FETCH, Grant.INDEX_DOCS], slow=True)
def paper_extract(
    context: Context,
    url: Annotated[Words, about("A PDF's URL or path, or an arXiv id or link.")],
    dimensions: Dimensions | None = None,
    tags: Tags | None = None,
    project: IntoProject = None,
) -> Extracted | None:
    """Save a paper's text page by page, with its title and authors."""
    wanted = requested_tags(context, tags, project, dimensions)
    if address := address_of(context, url):
        return fetch_and_save(context, address, wanted, only_pdf=True)
    context.caller.require(Grant.INDEX_DOCS)
    if not (source := permitted_source(context, url)).file.lower().endswith(".pdf"):
        raise NotFoundError(f"There is no PDF at {quote(url)}. Give a PDF's path or URL, or an arXiv id.")
    mirroring = FileSync(context, wanted, force=False, enrich=True)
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
    return fetch_and_save(context, address, requested_tags(context, tags, project, dimensions), language=language)


@operation(Effect.WRITE, slow=True)
def resolve_stubs(
    context: Context, item_id: TargetId, limit: Annotated[Limit, about("The most to fetch.")] = 20
) -> Resolved | SkippedAction:
    """Fetch an http(s) stub, or those that an item points at. In the background, links found in its text are left."""
    item = context.store.items.require(item_id)
    if Grant.FETCH not in context.caller.grants and context.background:
        return SkippedAction("Its writer may not fetch URLs.")
    context.caller.require(Grant.FETCH)
    ends = [tag.value for tag in item.tags if tag.edge_id and not (context.background and tag.derived)]
    targets = context.store.items.headers(wanted := [*filter(addresses.is_web, [item.id, *ends])])
    stubs = [id for id in dict.fromkeys(wanted) if id in targets and targets[id].state is State.STUB]
    if not stubs:
        return SkippedAction("It is no http(s) stub, and points at none.")
    resolved, failures = [], {}
    for id in stubs[:limit]:
        try:
            resolved.append(fetch_and_save(context, id, {"project": [item.project]} if item.project else {}).id)
        except LorewellError as error:
            failures[id] = error
    if failures and (context.background or not resolved):
        raise next(iter(failures.values()))
    changes = [{"op": "upsert_item", "id": id} for id in resolved]
    failed = {id: str(error) for id, error in failures.items()}
    return Resolved(resolved, failed, method="fetch", mutations=changes, applied=True)
