"""`lorewell works`: listing the library."""

from typing import Annotated

from typer import Argument, Option

from lorewell.cli import options, terminal, wording
from lorewell.cli.chosen_sources import source_arguments
from lorewell.cli.session import Session, open_session
from lorewell.cli.terminal import columns, note, style
from lorewell.core.errors import InputError, quote, some_of
from lorewell.core.types import Data
from lorewell.text.plain_names import author_and_year, plain_title

_MOST_VENUES_NAMED = 5


def works(
    words: Annotated[list[str] | None, Argument(metavar="WORDS", help="Of the title, authors, year or key.")] = None,
    surname: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only by this author. Repeat it for co-authors.")
    ] = None,
    year: Annotated[list[str] | None, Option(metavar="YEARS", help="2004, 2003..2010 or '>=2003'.")] = None,
    venue: Annotated[list[str] | None, Option(metavar="NAME", help="Only from this journal or conference.")] = None,
    added: Annotated[list[str] | None, Option(metavar="WHEN", help="2026-03, 2026-03-15.. or '>=P7D'.")] = None,
    read: Annotated[
        list[str] | None, Option(metavar="WHEN", help="When it was last opened, written as for --added.")
    ] = None,
    ids: options.SourceIds = None,
    tags: options.TagFilters = None,
    folder: options.Folders = None,
    collection: options.Collections = None,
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
    for key, values in {"year": year, "venue": venue, "added": added, "read": read}.items():
        if values:
            filters.append(f"{key}={_only_value(key, values)}")
    with open_session(store, reads=True) as session:
        selection = source_arguments(session, ids=ids, tags=filters, folder=folder, collection=collection)
        selection |= {"query": " ".join(words or []), "project": project}
        if format:
            _print_export(session.call("export_works", **selection, format=format), as_json=as_json)
            return
        reply = session.call("list_works", **selection, sort=sort, descending=descending, limit=limit, offset=offset)
        venue_advice = _advice_on_venue(session, venue[0], project) if venue and not reply["total"] else ""
    if as_json:
        terminal.print_json(reply)
        return
    for work in reply["results"]:
        _print_work(work)
    terminal.warn(reply["warnings"])
    shown = offset + reply["count"]
    if not reply["total"]:
        no_works = "There are no works yet. Add a .bib file or some PDFs."
        note(f"No work matches.{venue_advice}" if any(selection.values()) else no_works)
    elif not reply["count"] or shown < reply["total"]:
        advice = f" Read on with --offset {shown}." if reply["count"] else ""
        note(f"{reply['count']:,} of {reply['total']:,} works are shown.{advice}")


def _only_value(flag: str, values: list[str]) -> str:
    """Return the value of a flag that can have only one, and refuse a second."""
    if len(set(values)) > 1:
        advice = "List one venue at a time." if flag == "venue" else "Give one range, as in 2003..2010."
        raise InputError(f"--{flag} takes one value, and was given {len(values)}. {advice}")
    return values[0]


def _advice_on_venue(session: Session, name: str, project: str | None) -> str:
    """Name the venues that are like one which no work has. Empty if some work has it, or none is like it."""
    from difflib import get_close_matches

    facets = session.call("list_works", project=project, limit=1, facets=True)["facets"]
    venues = {plain_title(venue["value"]): venue["value"] for venue in facets["venues"]}
    wanted = plain_title(name)
    if wanted in venues:
        return ""
    near = [each for each in venues if wanted in each] or get_close_matches(wanted, venues)
    if not near:
        return ""
    return (
        f" --venue takes a whole name, such as {some_of([quote(venues[each]) for each in near], _MOST_VENUES_NAMED)}."
    )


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
