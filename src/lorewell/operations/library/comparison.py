"""The operation that compares sources."""

from dataclasses import replace
from typing import Annotated, Literal, TypeAlias

from pydantic import BeforeValidator, Field

from lorewell.recall.comparison import comparing, tables
from lorewell.recall.comparison.findings import SourceComparison
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import (
    CollectionNames,
    Folders,
    Limit,
    Project,
    SourceIds,
    TagFilters,
    Words,
    about,
    word_list,
)
from lorewell.search.sources import SourceChoice

Formats: TypeAlias = Annotated[list[Literal["csv", "markdown"]], BeforeValidator(word_list)]

_WRITERS = {"csv": tables.as_csv, "markdown": tables.as_markdown}


@operation(Effect.READ, slow=True)
def compare_sources(
    context: Context,
    question: Annotated[Words, about("A question, or a claim to test.")],
    ids: SourceIds | None = None,
    tags: TagFilters | None = None,
    folder: Folders | None = None,
    collection: CollectionNames | None = None,
    project: Project | None = None,
    passages: Annotated[int, Field(ge=1, le=10), about("The most passages from each source.")] = 2,
    limit: Annotated[Limit, about("The most sources to read. The likeliest are.")] = 20,
    stances: Annotated[bool, about("With false, no language model is asked.")] = True,
    format: Annotated[Formats | None, about("Also write it as csv, markdown or both, in `tables`.")] = None,
) -> SourceComparison:
    """Give each source's best passages on a question, or say that it is silent. With no choice, compare all works.

    A language model adds whether each supports or contradicts, beside a quotation that has been checked.
    """
    choice = SourceChoice(ids=ids, tags=tags, folder=folder, collection=collection)
    comparison = comparing.compare(context, question, choice, project=project, passages=passages, limit=limit)
    if stances:
        comparison = comparing.with_stances(context, comparison)
    comparison = comparing.shortened(context, comparison)
    return replace(comparison, tables={name: _WRITERS[name](comparison) for name in format or ()})
