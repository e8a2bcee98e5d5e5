"""`lorewell list`: listing items."""

from lorewell.cli import inputs, options, reports, terminal, views
from lorewell.cli.session import open_session


def list_items(
    tags: options.TagFilters = None,
    kinds: options.Kinds = None,
    project: options.Project = None,
    prefix: options.Prefix = None,
    since: options.Since = None,
    until: options.Until = None,
    limit: options.Limit = 20,
    offset: options.Offset = 0,
    include_hidden: options.Hidden = False,
    order_by: options.OrderBy = "updated",
    descending: options.Descending = None,
    paths: options.Paths = None,
    languages: options.CodeLanguages = None,
    file_types: options.FileTypes = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """List items, newest first."""
    with open_session(store, reads=True) as session:
        reply = session.call(
            "list_items",
            tags=inputs.tag_filters(tags, kinds=kinds),
            project=project,
            prefix=session.resolve_prefix(prefix),
            limit=limit,
            offset=offset,
            order_by=order_by,
            descending=descending,
            since=since,
            until=until,
            include_hidden=include_hidden,
            paths=paths,
            languages=languages,
            file_types=file_types,
        )
        if as_json:
            terminal.print_json(reply)
        else:
            terminal.warn(reply.get("warnings", []))  # an older server gives none
            views.print_listing(reply)
        if not reply["results"]:
            reports.note_no_results(session, as_json=as_json)
