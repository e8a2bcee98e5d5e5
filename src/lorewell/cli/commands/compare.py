"""`lorewell compare`: what each source says on a question."""

from typing import Annotated

from typer import Argument, Option

from lorewell.cli import options, terminal
from lorewell.cli.chosen_sources import source_arguments
from lorewell.cli.session import open_session
from lorewell.cli.terminal import columns, style, wrapped
from lorewell.core.types import Data
from lorewell.text.page_labels import page_to_cite

_FINDINGS = {"found": "", "silent": "silent", "not_held": "full text not held"}
_VERDICT_COLOURS = {"supports": "green", "contradicts": "red", "neither": "yellow"}


def compare(
    question: Annotated[list[str], Argument(metavar="QUESTION", help="A question, or a claim to test.")],
    ids: options.SourceIds = None,
    tags: options.TagFilters = None,
    folder: options.Folders = None,
    collection: options.Collections = None,
    project: options.Project = None,
    passages: Annotated[int, Option(metavar="N", help="The most passages from each source.")] = 2,
    limit: Annotated[int, Option("--limit", "-n", metavar="N", help="The most sources to read.")] = 20,
    no_stances: Annotated[bool, Option("--no-stances", help="Ask no language model.")] = False,
    format: Annotated[str | None, Option(metavar="NAME", help="Write a table, as csv or markdown.")] = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Show what each source says on a question."""
    with open_session(store, embeds=True, reads=True) as session:
        reply = session.call_with_progress(
            "compare_sources",
            question=" ".join(question),
            **source_arguments(session, ids=ids, tags=tags, folder=folder, collection=collection),
            project=project,
            passages=passages,
            limit=limit,
            stances=not no_stances,
            format=[format] if format else None,
        )
    if as_json:
        terminal.print_json(reply)
    elif format:
        terminal.print_file(reply["tables"][format])
    else:
        read = [source for source in reply["sources"] if source["finding"] != "not_read"]
        print("\n\n".join(_source_block(source) for source in read))
        unread = [_name(source) for source in reply["sources"] if source["finding"] == "not_read"]
        if unread:
            print("\n" + wrapped(f"Not read: {'; '.join(unread)}", ""))
    terminal.warn(reply["warnings"])


def _source_block(source: Data) -> str:
    """Write a source's name and finding, and under that its stance, its passages and any remarks."""
    key = f"@{source['key']}" if source["key"] else ""
    finding = style(_FINDINGS[source["finding"]], "yellow")
    lines = [columns(style(source["label"], bold=True), style(key, "cyan"), finding)]
    stance = source["stance"]
    if stance:
        lines.append("    " + style(stance["verdict"], _VERDICT_COLOURS[stance["verdict"]], bold=True))
        lines.append(wrapped(f"{_page(stance['quotation'])}“{stance['quotation']['text']}”", "        "))
    for passage in source["passages"]:
        lines.append(wrapped(_page(passage) + passage["text"], "    "))
    for remark in source["remarks"]:
        lines.append(style(wrapped(remark, "    "), dim=True))
    return "\n".join(lines)


def _name(source: Data) -> str:
    return f"@{source['key']}" if source["key"] else str(source["label"])


def _page(words: Data) -> str:
    page = page_to_cite(words["page"], words["printed_page"])
    return f"{page}: " if page else ""
