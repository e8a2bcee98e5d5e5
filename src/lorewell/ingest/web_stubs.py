"""Fetching the pages that are so far only stubs: addresses that items point at, but that nobody has added."""

from dataclasses import dataclass

from lorewell.core import addresses
from lorewell.core.errors import LorewellError
from lorewell.core.types import Item, State
from lorewell.ingest.downloads import fetch_and_save
from lorewell.registry import Context


@dataclass(frozen=True)
class FetchedStubs:
    """The outcome of fetching some stubs."""

    saved_ids: list[str]
    causes: dict[str, str]
    """Why each of the other stubs could not be fetched, by its id."""


def stubs_of(context: Context, item: Item) -> list[str]:
    """List the ids of the http(s) stubs among an item and what it points at.

    In the background, the links that were merely found in its text do not count.
    """
    ids = [item.id]
    for tag in item.tags:
        if tag.edge_id and not (context.background and tag.derived):
            ids.append(tag.value)
    urls = [id for id in dict.fromkeys(ids) if addresses.is_web(id)]
    headers = context.store.items.headers(urls)
    return [url for url in urls if url in headers and headers[url].state is State.STUB]


def fetch_stubs(context: Context, stub_ids: list[str], project: str) -> FetchedStubs:
    """Fetch each stub and file it under a project, going on past those that fail.

    The first failure is then raised if none was fetched, or if this is background work, which will be tried again.
    """
    tags = {"project": [project]} if project else {}
    saved_ids = []
    errors = {}
    for id in stub_ids:
        try:
            saved_ids.append(fetch_and_save(context, id, tags).id)
        except LorewellError as error:
            errors[id] = error
    if errors and (context.background or not saved_ids):
        raise next(iter(errors.values()))
    return FetchedStubs(saved_ids=saved_ids, causes={id: str(error) for id, error in errors.items()})
