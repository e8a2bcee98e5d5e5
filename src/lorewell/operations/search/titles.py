"""The operation that completes a title."""

from typing import Annotated

from lorewell.operations.search.find import Prefix
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import FileTypes, Limit, Line, Since, TagFilters, about
from lorewell.search.filters import among_files, build_filter, narrowed
from lorewell.search.listing import Listing, Result, with_successors_named


@operation(Effect.READ)
def find_titles(
    context: Context,
    text: Annotated[Line, about("Any part of a title, an alias or a file's name.")] = "",
    limit: Limit = 8,
    tags: TagFilters | None = None,
    prefix: Prefix = "",
    since: Since = None,
    file_types: FileTypes | None = None,
) -> Listing:
    """Find items by part of their title, as for completing a link. Titles that start so come first, then the newest."""
    context.settings.enforce_page(limit)
    where = build_filter(context, tags)
    where = narrowed(context, where, prefix=prefix, since=since, until=None, include_hidden=False)
    where = among_files(context, where, paths=None, languages=None, file_types=file_types)
    items = context.store.items.called(text, where, limit)
    results = with_successors_named(context.store, items, [Result.listed(item) for item in items])
    return Listing(results=results, count=len(items))
