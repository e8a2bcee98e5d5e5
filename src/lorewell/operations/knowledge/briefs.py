"""The operations that tell an agent what it should know before it starts a task."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from lorewell.recall import relevance
from lorewell.recall.briefings import Briefing, make_briefing
from lorewell.recall.history import companions, fixes, likely_files
from lorewell.recall.history.likely_files import LikelyFiles
from lorewell.recall.history.repository_view import HistoryEntries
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
    """Before starting a task, get its likely files, their past fixes, and the decisions, rules and errors for it."""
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


@operation(Effect.READ, slow=True)
def find_likely_files(
    context: Context,
    task: Annotated[Words, about("What is about to be done.")],
    files: Files | None = None,
    limit: Limit = 5,
) -> LikelyFiles:
    """Guess which other files of a repository a task will touch, from their text and from similar commits."""
    return likely_files.likely_files(context, build_filter(context), task, files or [], limit)


@operation(Effect.READ, slow=True)
def find_fixes(
    context: Context,
    files: Files,
    task: Annotated[str, about("What is about to be done.")] = "",
    limit: Limit = 4,
) -> HistoryEntries:
    """Find the commits that reverted or fixed something in some files, first those that bear on a task."""
    return fixes.fixes_of(context, build_filter(context), task, files, limit)


@operation(Effect.READ)
def find_changed_together(context: Context, files: Files, limit: Limit = 4) -> HistoryEntries:
    """Find the files that usually change in the same commits as some others."""
    return companions.companions_of(context, build_filter(context), files, limit)
