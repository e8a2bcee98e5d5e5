"""`lorewell ask`: answering a question."""

from typing import Annotated

from typer import Argument, Option

from lorewell.cli import options, reports, terminal, views
from lorewell.cli.chosen_sources import source_arguments
from lorewell.cli.session import Session, open_session
from lorewell.cli.terminal import note
from lorewell.core.types import Data


def ask(
    question: Annotated[list[str], Argument(metavar="QUESTION", help="What you want to know.")],
    add: Annotated[list[str] | None, Option(metavar="SOURCE", help="Index this first. May be repeated.")] = None,
    top_k: Annotated[int, Option("--top-k", "-n", metavar="N", help="The most passages to answer from.")] = 5,
    ids: options.SourceIds = None,
    tags: options.TagFilters = None,
    folder: options.Folders = None,
    collection: options.Collections = None,
    kinds: options.Kinds = None,
    project: options.Project = None,
    paths: options.Paths = None,
    languages: options.CodeLanguages = None,
    file_types: options.FileTypes = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Answer a question, citing files and lines."""
    query = " ".join(question)
    arguments: Data = {
        "query": query,
        "top_k": top_k,
        "project": project,
        "index_types": kinds,
        "paths": paths,
        "languages": languages,
        "file_types": file_types,
    }
    with open_session(store, embeds=True, reads=not add) as session:
        if add:
            _check_question(session, arguments)
            _index(session, add, project)
        arguments |= source_arguments(session, ids=ids, tags=tags, folder=folder, collection=collection)
        reply = session.call("rag_query", **arguments)
        if as_json:
            terminal.print_json(reply)
        else:
            views.print_answer(reply)
        terminal.warn(reply["warnings"])
        if not reply["citations"]:
            session.note_if_empty()
        elif reply["method"] == "extractive" and not reply["warnings"] and not as_json:
            from lorewell.providers.llm import HOW_TO_CONFIGURE

            note(f"These are excerpts; a language model would write an answer. {HOW_TO_CONFIGURE}")


def _check_question(session: Session, arguments: Data) -> None:
    """Refuse the arguments that `rag_query` would refuse, so that nothing is indexed for a bad question."""
    session.context.registry["rag_query"].validate(arguments)
    session.settings.enforce("max_query_chars", len(arguments["query"]), "The query")
    session.settings.enforce_page(arguments["top_k"])


def _index(session: Session, sources: list[str], project: str | None) -> None:
    """Index some sources, and wait until they can be searched."""
    if project == "*":  # it asks for a search of all projects, and names none to file under
        project = None
    report = session.call_with_progress("add", sources=sources, project=project)
    reports.note_skipped(report)
    session.finish_jobs(everything=True)
    note(f"Indexed: {reports.indexing_summary(report)}.")
