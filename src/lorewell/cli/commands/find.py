"""`lorewell find`: searching."""

import re
from typing import Annotated

from typer import Argument, Option

from lorewell.cli import options, reports, terminal, views
from lorewell.cli.chosen_sources import source_arguments
from lorewell.cli.session import Session, open_session
from lorewell.core.errors import InputError, quote
from lorewell.core.types import Data


def find(
    query: Annotated[list[str] | None, Argument(metavar="QUERY", help='Words; put "exact text" in quotes.')] = None,
    similar_to: Annotated[str | None, Option(metavar="ID", help="Find items like this one.")] = None,
    ids: options.SourceIds = None,
    tags: options.TagFilters = None,
    folder: options.Folders = None,
    collection: options.Collections = None,
    kinds: options.Kinds = None,
    project: options.Project = None,
    prefix: options.Prefix = None,
    since: options.Since = None,
    until: options.Until = None,
    bias: Annotated[list[str] | None, Option(metavar="ID=FACTOR", help="Scale a score; 0 leaves it out.")] = None,
    deep: Annotated[bool, Option("--deep", help="Also show what is one edge away from each hit.")] = False,
    resolve: Annotated[bool, Option("--resolve", help="If no hit stands out, search again in other ways.")] = False,
    explain: Annotated[bool, Option("--explain", help="Show what each score is made of.")] = False,
    limit: options.Limit = 10,
    offset: options.Offset = 0,
    include_hidden: options.Hidden = False,
    order_by: options.OrderBy = "updated",
    paths: options.Paths = None,
    languages: options.CodeLanguages = None,
    file_types: options.FileTypes = None,
    exact: Annotated[bool, Option("--exact", help="Show each line that has the query as it is spelt.")] = False,
    regex: Annotated[bool, Option("--regex", help="Show each line that matches it as a regular expression.")] = False,
    ignore_case: Annotated[bool, Option("--ignore-case", "-i", help="For --exact and --regex.")] = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Search by meaning and keyword, or for an exact text or a regular expression."""
    if resolve and (deep or not query):
        raise InputError("--resolve needs a query, and excludes --deep. Give a query and one of them.")
    if [exact, regex, resolve].count(True) > 1:
        raise InputError("--exact, --regex and --resolve exclude each other. Give one of them.")
    text, match = _query_and_match(" ".join(query or []), exact=exact, regex=regex, ignore_case=ignore_case)
    factors = _split_bias(bias or [])
    with open_session(store, embeds=bool(query) and match == "words", reads=True) as session:
        if similar_to:
            similar_to = session.resolve_id(similar_to)
        arguments: Data = {
            "query": text if query else None,
            "similar_to": similar_to,
            **source_arguments(session, ids=ids, tags=tags, folder=folder, collection=collection, kinds=kinds),
            "bias": {session.resolve_id(id): factor for id, factor in factors},
            "project": project,
            "prefix": session.resolve_prefix(prefix),
            "since": since,
            "until": until,
            "limit": limit,
            "offset": offset,
            "include_hidden": include_hidden,
            "order_by": order_by,
            "explain": explain,
            "paths": paths,
            "languages": languages,
            "file_types": file_types,
            "match": match,
        }
        if deep:
            reply = _find_deep(session, arguments)
        elif resolve:
            reply = _as_search_reply(_run_search_flow(session, "query-resolve", arguments))
        else:
            reply = session.call("find", **arguments)

        if as_json:
            terminal.print_json(reply)
        elif reply.get("method") == "list" and not deep:
            views.print_listing(reply)
        elif match != "words" and not deep:
            views.print_lines(reply)
        else:
            views.print_hits(reply)
        terminal.warn(map(views.with_flags, reply["warnings"]))
        if not reply["results"]:
            reports.note_no_results(session, as_json=as_json)


def _query_and_match(text: str, *, exact: bool, regex: bool, ignore_case: bool) -> tuple[str, str]:
    """Return the arguments `query` and `match` that some flags ask for. A search by words ignores case as it is."""
    if not exact and not regex:
        return text, "words"
    if not ignore_case:
        return text, "exact" if exact else "regex"
    pattern = re.escape(text) if exact else text
    return f"(?i){pattern}", "regex"


def _split_bias(pairs: list[str]) -> list[tuple[str, str]]:
    """Split each `ID=FACTOR` at its last `=`, since an id may have one too."""
    factors = []
    for pair in pairs:
        id, equals, factor = pair.rpartition("=")
        if not equals:
            raise InputError(f"The bias {quote(pair)} has no factor. Write it as ID=2, or ID=0 to leave the item out.")
        factors.append((id, factor))
    return factors


def _find_deep(session: Session, arguments: Data) -> Data:
    """Search through the flow `find-deep`, and return a reply whose `groups` has what is related to each hit."""
    data = _run_search_flow(session, "find-deep", arguments)
    search = dict(data.get("search", data))
    if "related" in data:
        search["groups"] = data["related"].get("groups", {})
    return _as_search_reply(search)


def _run_search_flow(session: Session, state: str, arguments: Data) -> Data:
    """Run a flow with the arguments of `find` as its params. Bad ones are refused first, as `find` would."""
    session.context.registry["find"].validate(arguments)
    return session.run_flow(state, **arguments)


def _as_search_reply(flow_data: Data) -> Data:
    """Add the fields that every search's reply has, and that a flow may have left out."""
    reply: Data = {"results": [], "warnings": []} | flow_data
    reply["count"] = len(reply["results"])
    return reply
