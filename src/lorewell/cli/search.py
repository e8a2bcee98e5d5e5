"""Commands that take files in and get answers out."""

from typing import Annotated

from typer import Argument, Exit, Option, Typer

from lorewell.cli import options, terminal, views
from lorewell.cli.session import Session, session
from lorewell.core.errors import InputError, quote
from lorewell.core.settings import Settings
from lorewell.core.types import Data

app = Typer()


@app.command()
def ask(
    question: Annotated[list[str], Argument(metavar="QUESTION", help="What you want to know.")],
    add: Annotated[list[str] | None, Option(metavar="SOURCE", help="Index this first. May be repeated.")] = None,
    top_k: Annotated[int, Option("--top-k", "-n", metavar="N", help="The most passages to answer from.")] = 5,
    kinds: options.Kinds = None,
    project: options.Project = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Answer a question, citing files and lines."""
    query = " ".join(question)
    arguments = {"query": query, "top_k": top_k, "project": project, "index_types": kinds}
    with session(store, embeds=True, reads=not add) as kb:
        if add:  # a bad question is refused before anything is indexed
            kb.context.registry["rag_query"].validate(arguments)
            kb.settings.enforce("max_query_chars", len(query), "The query")
            kb.settings.enforce_page(top_k)
            report = kb.call_with_progress("add", sources=add, project=None if project == "*" else project)
            views.skipped(report)
            kb.finish(everything=True)
            terminal.note(f"Indexed: {views.added(report)}.")
        reply = kb.call("rag_query", **arguments)
        (terminal.print_json if as_json else views.answer)(reply)
        terminal.warn(reply["warnings"])
        if not reply["citations"]:
            _explain_if_empty(kb)
        elif reply["method"] == "extractive" and not reply["warnings"] and not as_json:
            from lorewell.providers.llm import HOW_TO_CONFIGURE

            terminal.note(f"These are excerpts; a language model would write an answer. {HOW_TO_CONFIGURE}")


@app.command()
def add(
    sources: Annotated[list[str], Argument(metavar="SOURCE", help="Files, folders, quoted globs, URLs and arXiv ids.")],
    tags: options.Tags = None,
    project: options.Project = None,
    enrich: Annotated[bool, Option("--enrich", help="Let models summarise, tag, describe and transcribe.")] = False,
    force: Annotated[bool, Option("--force", help="Read unchanged files too, and accept a mass removal.")] = False,
    watch: Annotated[bool, Option("--watch", help="Keep them current, now and whenever a worker runs.")] = False,
    server: Annotated[str | None, Option(metavar="URL", help="Send them to a team's server, with your token.")] = None,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Index files, pages, papers and video, or bring their index up to date."""
    given = {"tags": options.tag_map(tags), "project": project, "enrich": enrich, "force": force}
    show = terminal.print_json if as_json else lambda report: print(views.added(report), flush=True)
    if server:
        from lorewell.cli.sending import send

        if watch:
            raise InputError("--watch and --server exclude each other. Send the folder again when it has changed.")
        with terminal.progress() as progress:
            report = send(server, sources, Settings.load(), progress, **given)
        views.skipped(report)
        show(report)
    else:
        with session(store) as kb:
            report = kb.call_with_progress("add", sources=sources, watch=watch, **given)
            views.skipped(report)
            if not no_wait:
                kb.finish(everything=True)
            show(report)
            if watch and not no_wait:
                kb.keep_current("Watching for changes")
                return
    if report["skipped"] and not any(report[name] for name in ("added", "updated", "unchanged", "removed")):
        raise Exit(1)


@app.command()
def find(
    query: Annotated[list[str] | None, Argument(metavar="QUERY", help='Words; put "exact text" in quotes.')] = None,
    similar_to: Annotated[str | None, Option(metavar="ID", help="Find items like this one.")] = None,
    tags: options.Tags = None,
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
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Search by meaning and keyword."""
    if resolve and (deep or not query):
        raise InputError("--resolve needs a query, and excludes --deep. Give a query and one of them.")
    if bad := [pair for pair in bias or [] if "=" not in pair]:
        raise InputError(f"The bias {quote(bad[0])} has no factor. Write it as ID=2, or ID=0 to leave the item out.")
    reply: Data
    with session(store, embeds=bool(query), reads=True) as kb:
        arguments = dict(  # noqa: C408
            query=" ".join(query) if query else None,
            similar_to=similar_to and kb.resolve(similar_to),
            tags=options.tag_map(tags, kinds=kinds),
            bias={kb.resolve(pair.rpartition("=")[0]): pair.rpartition("=")[2] for pair in bias or []},
            project=project,
            prefix=kb.resolve_prefix(prefix),
            since=since,
            until=until,
            limit=limit,
            offset=offset,
            include_hidden=include_hidden,
            order_by=order_by,
            explain=explain,
        )
        if deep or resolve:
            kb.context.registry["find"].validate(arguments)
            data = kb.flow("find-deep" if deep else "query-resolve", **arguments)
            groups = {"groups": data["related"].get("groups", {})} if deep and "related" in data else {}
            reply = {"results": [], "warnings": []} | (data.get("search", data) if deep else data) | groups
            reply["count"] = len(reply["results"])
        else:
            reply = kb.call("find", **arguments)
        if as_json:
            terminal.print_json(reply)
        else:
            (views.listing if reply.get("method") == "list" and not deep else views.results)(reply)
        terminal.warn(reply["warnings"])
        if not reply["results"] and not _explain_if_empty(kb) and not as_json:
            terminal.note("Nothing matches.")


@app.command("list")
def list_items(
    tags: options.Tags = None,
    kinds: options.Kinds = None,
    project: options.Project = None,
    prefix: options.Prefix = None,
    since: options.Since = None,
    until: options.Until = None,
    limit: options.Limit = 20,
    offset: options.Offset = 0,
    include_hidden: options.Hidden = False,
    order_by: options.OrderBy = "updated",
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """List items, newest first."""
    filters = {"tags": options.tag_map(tags, kinds=kinds), "project": project}
    paging = {"limit": limit, "offset": offset, "order_by": order_by}
    with session(store, reads=True) as kb:
        filters["prefix"] = kb.resolve_prefix(prefix)
        reply = kb.call("list_items", **filters, **paging, since=since, until=until, include_hidden=include_hidden)
        (terminal.print_json if as_json else views.listing)(reply)
        if not reply["results"] and not _explain_if_empty(kb) and not as_json:
            terminal.note("Nothing matches.")


def _explain_if_empty(kb: Session) -> bool:
    if empty := not kb.context.store.passages.total():
        state = "does not exist yet" if kb.absent else "is empty"
        terminal.note(f"The store {kb.settings.store_name} {state}. Fill it with `lorewell add FOLDER`.")
    return empty
