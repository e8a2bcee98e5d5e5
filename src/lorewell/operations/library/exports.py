"""The operation that writes references out."""

from typing import Annotated

from lorewell.core.types import Filter
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import CollectionName, Folder, Line, Project, SourceIds, TagFilters, about
from lorewell.search.sources import SourceChoice
from lorewell.search.work_selection import select_works
from lorewell.works.exporting import ExportedWorks, ReferenceFormat, export


@operation(Effect.READ)
def export_works(
    context: Context,
    ids: SourceIds | None = None,
    format: Annotated[ReferenceFormat, about("What to write.")] = "bibtex",
    query: Annotated[Line, about("Words of the title, authors, year or key. Each may be half typed.")] = "",
    tags: Annotated[TagFilters | None, about('Such as {"surname": "Smith", "year": "2003..2010"}.')] = None,
    folder: Folder | None = None,
    collection: CollectionName | None = None,
    project: Project | None = None,
) -> ExportedWorks:
    """Write works as BibTeX or CSL-JSON: all of them, or those that `list_works` gives for the same filters."""
    choice = SourceChoice(ids=ids, tags=tags, folder=folder, collection=collection)
    rows = select_works(context, choice, query=query, project=project)
    works = context.store.items.in_order([row.id for row in rows], Filter(include_hidden=True))
    return export(works, format)
