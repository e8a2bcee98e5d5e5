"""Taking in pages, papers and video."""

from dataclasses import dataclass
from typing import Annotated

from lorewell.core import addresses
from lorewell.core.errors import InputError, quote
from lorewell.core.grants import Grant
from lorewell.enrich.mutations import Processed, SkippedAction
from lorewell.ingest import adding, web_stubs
from lorewell.ingest.downloads import Extracted, address_of, fetch_and_save
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Dimensions, IntoProject, Limit, Line, Tags, TargetId, Words, about
from lorewell.write.tagging import requested_tags


@dataclass(frozen=True)
class Resolved(Processed):
    """The stubs that were fetched, and those that could not be."""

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
    address = addresses.web_address(url)
    if address is None:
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
    wanted_tags = requested_tags(context, tags, project, dimensions)
    address = address_of(context, url)
    if address:
        return fetch_and_save(context, address, wanted_tags, only_pdf=True)
    return adding.add_pdf_file(context, url, wanted_tags)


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
    stub_ids = web_stubs.stubs_of(context, item)
    if not stub_ids:
        return SkippedAction("It is no http(s) stub, and points at none.")
    fetched = web_stubs.fetch_stubs(context, stub_ids[:limit], item.project)
    mutations = [{"op": "upsert_item", "id": id} for id in fetched.saved_ids]
    return Resolved(
        resolved=fetched.saved_ids, failed=fetched.causes, method="fetch", mutations=mutations, applied=True
    )
