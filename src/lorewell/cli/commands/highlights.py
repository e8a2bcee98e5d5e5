"""`lorewell highlights`: listing and making highlights."""

from typing import Annotated

from typer import Argument, BadParameter, Option

from lorewell.cli import inputs, options, terminal, wording
from lorewell.cli.session import Session, open_session
from lorewell.core.types import Data
from lorewell.text.page_labels import page_in_words, page_to_cite


def highlights(
    source: Annotated[
        str | None, Argument(metavar="[SOURCE]", help="A file, a work such as @smith2004, or any item. Left out, all.")
    ] = None,
    add: Annotated[str | None, Option(metavar="WORDS", help="Mark these words in SOURCE.")] = None,
    comment: Annotated[str | None, Option(metavar="TEXT", help="With --add, a comment on them.")] = None,
    page: Annotated[int | None, Option(metavar="N", help="With --add, their page, from 1 or as printed.")] = None,
    book: Annotated[str, Option(metavar="WORDS", help="Only sources with these words in title or author.")] = "",
    tags: options.Tags = None,
    project: options.Project = None,
    limit: options.Limit = 50,
    offset: options.Offset = 0,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """List highlights, or make one."""
    if add is None and (comment is not None or page is not None):
        raise BadParameter("--comment and --page go with --add.")
    if add is not None and source is None:
        raise BadParameter("--add needs the SOURCE that has the words.")
    with open_session(store, reads=add is None) as session:
        id = session.resolve_id(source) if source else None
        if add is None:
            reply = session.call(
                "list_highlights",
                id=id,
                book=book,
                tags=inputs.tag_map(tags),
                project=project,
                limit=limit,
                offset=offset,
            )
            _show_listing(reply, offset, as_json=as_json)
        else:
            wanted = inputs.tag_map(tags) or {}
            if project is not None:
                wanted["project"] = [project]
            reply = session.call("highlight", id=id, quotation=add, comment=comment, page=page, tags=wanted)
            _show_saved(session, reply, as_json=as_json)


def _show_listing(reply: Data, offset: int, *, as_json: bool) -> None:
    if as_json:
        terminal.print_json(reply)
        return
    heading = None
    for highlight in reply["results"]:
        if heading != _source_name(highlight):
            heading = _source_name(highlight)
            print(terminal.style(heading, bold=True))
        _print_highlight(highlight)
    shown = offset + reply["count"]
    if not reply["total"]:
        terminal.note(
            "There are no highlights. Add a marked PDF, a Kindle's clippings or Readwise's CSV, or use --add."
        )
    elif shown < reply["total"]:
        terminal.note(f"There are {reply['total']:,} in all. See the next with --offset {shown}.")


def _show_saved(session: Session, reply: Data, *, as_json: bool) -> None:
    if as_json:
        terminal.print_json(reply)
    else:
        print(terminal.style(f"{reply['status'].capitalize()} in {_source_name(reply['highlight'])}", bold=True))
        _print_highlight(reply["highlight"])
    session.finish_jobs()


def _source_name(highlight: Data) -> str:
    name: str = highlight["source_title"] or highlight["source_id"] or "No title"
    work = highlight["work"]
    if work and work["key"]:
        return f"{name} ({work['label']}, @{work['key']})"
    if highlight["authors"]:
        return f"{name} ({'; '.join(highlight['authors'])})"
    return name


def _print_highlight(highlight: Data) -> None:
    style = "" if highlight["style"] == "highlight" else highlight["style"]
    about = terminal.columns(_place(highlight), style, wording.day(highlight["date"]), highlight["id"])
    lost = "not found in its source" if highlight["found"] is False else ""
    print("  " + terminal.columns(terminal.style(about, dim=True), terminal.style(lost, "yellow")))
    if highlight["text"]:
        print(terminal.wrapped(highlight["text"], "  > "))
    for paragraph in highlight["comment"].split("\n\n"):
        if paragraph:
            print(terminal.wrapped(paragraph, "  "))
    print()


def _place(highlight: Data) -> str:
    """Word a highlight's page: the printed one, and the file's if that is another."""
    printed = highlight["printed_page"]
    page = highlight["page"]
    if printed and page and printed != str(page):
        return page_in_words(page, printed)
    if printed or page:
        return page_to_cite(page, printed)
    if highlight["location"]:
        return f"location {highlight['location']}"
    return ""
