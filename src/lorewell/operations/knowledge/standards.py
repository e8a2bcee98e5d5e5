"""Holding work to the team's standards."""

from typing import Annotated, Literal

from lorewell.core.types import Domain
from lorewell.operations.knowledge.briefs import Files
from lorewell.recall import guidance_search
from lorewell.recall.relevance import BriefEntries
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Limit, Line, Name, Project, Words, about
from lorewell.standards import listing
from lorewell.standards.reports import Review, RuleList, Validation
from lorewell.standards.rules.records import ACTION_TYPES

Language = Annotated[Line | None, about("Such as python or go.")]


@operation(Effect.READ)
def get_standards(
    context: Context,
    domain: Domain | None = None,
    language: Language = None,
    action_type: Annotated[Line | None, about("As for validate_action.")] = None,
    project: Project | None = None,
) -> RuleList:
    """List the team's rules, with their reasons and examples."""
    return listing.list_rules(context, domain=domain, language=language, action_type=action_type, project=project)


@operation(Effect.READ, slow=True)
def find_guidance(
    context: Context,
    task: Annotated[str, about("What is about to be done.")] = "",
    files: Files | None = None,
    limit: Limit = 4,
) -> BriefEntries:
    """Find what CLAUDE.md, AGENTS.md, CONTRIBUTING.md and their like say of a task, and of its files in particular."""
    return guidance_search.relevant_guidance(context, task, files or [], limit)


@operation(Effect.READ, slow=True)
def validate_action(
    caller: Context,
    action_type: Annotated[Name, about(f"One of: {', '.join(ACTION_TYPES)}.")],
    context: Annotated[Words, about("The code, diff or plan.")],
    language: Language = None,
    project: Project | None = None,
    file_path: Annotated[Line, about("Where it goes.")] = "",
) -> Validation:
    """Before a risky change, check its code or plan against the standards. An error means that it is not allowed."""
    from lorewell.standards import actions

    return actions.validate_action(caller, action_type, context, language=language, project=project, path=file_path)


@operation(Effect.READ, slow=True)
def review_code(
    context: Context,
    code: Annotated[str, about("A whole file, part of one, or a diff.")],
    file_path: Annotated[Line, about("Its path in the repository.")] = "",
    change_type: Annotated[
        Literal["add", "modify", "delete"], about("delete looks for what still uses it.")
    ] = "modify",
    previous: Annotated[str | None, about("The old code; only new findings count.")] = None,
    project: Project | None = None,
    whole_file: Annotated[bool | None, about("If so, it must parse.")] = None,
) -> Review:
    """Judge code by the standards: passed, failed or unchecked. Points to related decisions and known errors."""
    from lorewell.standards import review

    return review.review_code(
        context,
        code,
        path=file_path,
        change_type=change_type,
        previous=previous,
        whole_file=whole_file,
        project=project,
    )
