"""The operations that tell an agent what it should know before it starts a task."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from lorewell.recall import relevance
from lorewell.recall.briefings import Briefing, make_briefing
from lorewell.recall.relevance import BriefEntries
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Limit, Name, Project, Tags, Words, about, listed
from lorewell.search.filters import build_filter

Files = Annotated[list[Name], BeforeValidator(listed), Field(max_length=200), about("The paths that it will touch.")]


@operation(Effect.READ, slow=True)
def brief(
    context: Context,
    task: Annotated[Words, about("What you are about to do.")],
    files: Files | None = None,
    token_budget: Annotated[int, Field(ge=50, le=100_000), about("The most tokens of text.")] = 1500,
    project: Project | None = None,
) -> Briefing:
    """Before starting a task, get the decisions, standards, known errors and open commitments that bear on it."""
    context.settings.enforce("max_query_chars", len(task), "The task")
    return make_briefing(context, task, files or [], token_budget, project)


@operation(Effect.READ, slow=True)
def find_relevant(
    context: Context,
    task: Annotated[str, about("What is about to be done.")] = "",
    files: Files | None = None,
    tags: Tags | None = None,
    limit: Limit = 8,
) -> BriefEntries:
    """Find the items that cite or name some files, then those that bear on a task. A successor stands for its item."""
    return relevance.relevant_items(context, build_filter(context, tags), task, files or [], limit)


@operation(Effect.READ, slow=True)
def find_rules(
    context: Context,
    task: Annotated[Words, about("What is about to be done.")],
    files: Files | None = None,
    limit: Limit = 8,
) -> BriefEntries:
    """Find the standards that bear on a task, and the team's own that govern its files."""
    return relevance.relevant_rules(context, task, files or [], limit)
