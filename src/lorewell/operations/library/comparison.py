"""The operation that compares sources."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from lorewell.recall.comparison import comparing, tables
from lorewell.recall.comparison.findings import SourceComparison
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import CollectionName, Folder, Limit, Project, SourceIds, TagFilters, Words, about
from lorewell.search.sources import SourceChoice


@operation(Effect.READ, slow=True)
def compare_sources(
    context: Context,
    question: Annotated[Words, about("A question, or a claim to test.")],
    ids: SourceIds | None = None,
    tags: TagFilters | None = None,
    folder: Folder | None = None,
    collection: CollectionName | None = None,
    project: Project | None = None,
    passages: Annotated[int, Field(ge=1, le=10), about("The most passages from each source.")] = 2,
    limit: Annotated[Limit, about("The most sources to read. The likeliest are.")] = 20,
    stances: Annotated[bool, about("With false, no language model is asked.")] = True,
    format: Annotated[Literal["csv", "markdown"] | None, about("Also write it as a table, in `text`.")] = None,
) -> SourceComparison:
    """Give each source's best passages on a question, or say that it is silent. With no choice, compare all works.

    A language model adds whether each supports or contradicts, beside a quotation that has been checked.
    """
    choice = SourceChoice(ids=ids, tags=tags, folder=folder, collection=collection)
    comparison = comparing.compare(context, question, choice, project=project, passages=passages, limit=limit)
    if stances:
        comparison = comparing.with_stances(context, comparison)
    if format == "csv":
        return replace(comparison, text=tables.as_csv(comparison))
    if format == "markdown":
        return replace(comparison, text=tables.as_markdown(comparison))
    return comparison
