"""The operation that writes references out."""

from typing import Annotated

from lorewell.core.types import Filter
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import CollectionNames, Folders, Line, Project, SourceIds, TagFilters, about
from lorewell.search.sources import SourceChoice
from lorewell.search.work_selection import select_works, versions_by_work
from lorewell.text import formats
from lorewell.works.exporting import ExportedWorks, ReferenceFormat, export
from lorewell.works.tag_keys import VERSION_OF


@operation(Effect.READ)
def export_works(
    context: Context,
    ids: SourceIds | None = None,
    format: Annotated[ReferenceFormat, about("What to write.")] = "bibtex",
    query: Annotated[Line, about("Words of the title, authors, year or key. Each may be half typed.")] = "",
    tags: Annotated[TagFilters | None, about('Such as {"surname": "Smith", "year": "2003..2010"}.')] = None,
    folder: Folders | None = None,
    collection: CollectionNames | None = None,
    project: Project | None = None,
) -> ExportedWorks:
    """Write works as BibTeX or CSL-JSON: those that `list_works` gives for the same filters.

    With any filter, even one that all pass, each work is written once. With none, every record is written, so a
    preprint that is joined to its article keeps its own entry.
    """
    choice = SourceChoice(ids=ids, tags=tags, folder=folder, collection=collection)
    rows = select_works(context, choice, query=query, project=project)
    store = context.store
    versions = versions_by_work(store, rows, store.works.targets(VERSION_OF))
    record_ids = [row.id for of_work in versions.values() for row in of_work if row.content_type == formats.REFERENCE]
    works = store.items.in_order([row.id for row in rows], Filter(include_hidden=True))
    second_records = store.items.in_order(record_ids, Filter(include_hidden=True))
    if choice.is_made or query.strip():
        return export(works, format, passed_over=second_records)
    return export([*works, *second_records], format)
