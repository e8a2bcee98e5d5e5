"""`lorewell works`: listing the library."""

from typing import Annotated

from typer import Argument, Option

from lorewell.cli import options, terminal, wording
from lorewell.cli.chosen_sources import source_arguments
from lorewell.cli.session import open_session
from lorewell.cli.terminal import columns, note, style
from lorewell.core.types import Data
from lorewell.text.plain_names import author_and_year


def works(
    words: Annotated[list[str] | None, Argument(metavar="WORDS", help="Of the title, authors, year or key.")] = None,
    surname: Annotated[list[str] | None, Option(metavar="NAME", help="Only by this author. May be repeated.")] = None,
    year: Annotated[str | None, Option(metavar="YEARS", help="2004, 2003..2010 or '>=2003'.")] = None,
    venue: Annotated[str | None, Option(metavar="NAME", help="Only from this journal or conference.")] = None,
    added: Annotated[str | None, Option(metavar="WHEN", help="2026-03, 2026-03-15.. or '>=P7D'.")] = None,
    read: Annotated[str | None, Option(metavar="WHEN", help="When it was last opened, written as for --added.")] = None,
    ids: options.SourceIds = None,
    tags: options.TagFilters = None,
    folder: options.Folder = None,
    collection: options.Collection = None,
    project: options.Project = None,
    sort: Annotated[str, Option(metavar="FIELD", help="author, year, title, venue, added or read.")] = "author",
    descending: options.Descending = None,
    limit: options.Limit = 50,
    offset: options.Offset = 0,
    format: Annotated[str | None, Option(metavar="NAME", help="Write them all as bibtex or csl-json.")] = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """List the works in the library."""
    filters = [*(tags or []), *(f"surname={name}" for name in surname or [])]
    for key, value in {"year": year, "venue": venue, "added": added, "read": read}.items():
        if value is not None:
            filters.append(f"{key}={value}")
    with open_session(store, reads=True) as session:
        selection = source_arguments(session, ids=ids, tags=filters, folder=folder, collection=collection)
        selection |= {"query": " ".join(words or []), "project": project}
        if format:
            _print_export(session.call("export_works", **selection, format=format), as_json=as_json)
            return
        reply = session.call("list_works", **selection, sort=sort, descending=descending, limit=limit, offset=offset)
    if as_json:
        terminal.print_json(reply)
        return
    for work in reply["results"]:
        _print_work(work)
    terminal.warn(reply["warnings"])
    shown = offset + reply["count"]
    if not reply["total"]:
        note("No work matches." if any(selection.values()) else "There are no works yet. Add a .bib file or some PDFs.")
    elif not reply["count"] or shown < reply["total"]:
        advice = f" Read on with --offset {shown}." if reply["count"] else ""
        note(f"{reply['count']:,} of {reply['total']:,} works are shown.{advice}")


def _print_export(reply: Data, *, as_json: bool) -> None:
    if as_json:
        terminal.print_json(reply)
    else:
        terminal.print_file(reply["text"])
    terminal.warn(reply["warnings"])


def _print_work(work: Data) -> None:
    """Print a line with a work's key, authors, year, title and venue, and whether its PDF is held."""
    name = f"@{work['key']}" if work["key"] else wording.item_name(work)
    byline = author_and_year(work["surnames"], work["year"])
    venue = style(work["venue"] or "", dim=True)
    pdf = style("[PDF]" if work["pdf"] else "", dim=True)
    print(columns(style(name, "cyan"), style(byline), style(work["title"], bold=True), venue, pdf))
