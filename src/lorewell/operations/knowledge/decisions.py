"""The operations that record a decision, and look for the precedents of a new one."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator

from lorewell.core.errors import quote
from lorewell.core.grants import Grant
from lorewell.knowledge import amending
from lorewell.knowledge.deciding import NewDecision, Precedents, find_precedents, save_decision
from lorewell.knowledge.decisions import Decision
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import (
    Cites,
    Count,
    IntoProject,
    ItemId,
    ItemIds,
    Limit,
    Name,
    Project,
    Words,
    about,
    listed,
)
from lorewell.write.tagging import project_named
from lorewell.write.writer import Status


@dataclass(frozen=True, kw_only=True)
class Decided:
    """A decision that was recorded, and the earlier ones that it may go against."""

    id: str
    version: int
    status: Status
    earlier: list[Decision]
    """Other decisions on the topic that still stand."""
    warnings: list[str]


@operation(Effect.READ, slow=True)
def check_decision(
    context: Context,
    topic: Annotated[Words, about("What is about to be decided, such as session storage.")],
    limit: Limit = 5,
    project: Project | None = None,
) -> Precedents:
    """Before choosing a design or a library, see what the team has already decided about it."""
    return find_precedents(context, topic, limit, project)


@operation(Effect.WRITE, needs=[Grant.NOTES], slow=True)
def record_decision(
    context: Context,
    topic: Annotated[Name, about("What it is about, in a few words.")],
    decision: Annotated[Words, about("What was chosen.")],
    rationale: Annotated[str, about("Why.")] = "",
    alternatives: Annotated[list[Name] | None, BeforeValidator(listed), about("What was rejected.")] = None,
    supersedes: Annotated[ItemIds | None, about("The ids of the decisions that it replaces.")] = None,
    project: IntoProject = None,
    evidence: Cites = None,
    check: Annotated[
        str,
        about(
            "Makes reviews enforce it. Markdown: an ast-grep rule in a ```check python fence, "
            "and examples in ```python bad and ```python good fences."
        ),
    ] = "",
    paths: Annotated[
        list[Name] | None, BeforeValidator(listed), about("Where the check applies, such as src/**.")
    ] = None,
    id: Annotated[ItemId | None, about("A decision to edit. All of its text is replaced, so give every part.")] = None,
    if_version: Annotated[Count | None, about("Refuse unless that decision is at this version.")] = None,
) -> Decided:
    """Record a decision. The reply points out earlier ones on the topic, which stand unless it supersedes them."""
    edit = amending.Amendment.asked_for(id, if_version, project)
    new = NewDecision(
        project=project_named(context, project),
        topic=topic,
        decision=decision,
        rationale=rationale,
        alternatives=alternatives or [],
        supersedes=supersedes or [],
        evidence=evidence,
        check=check,
        paths=paths,
    )
    outcome = amending.amend_decision(context, edit, new) if edit else save_decision(context, new)
    saved = outcome.item

    precedents = check_decision(context, topic, project=saved.project or None).decisions
    earlier = [other for other in precedents if other.id != saved.id and other.stands]
    warnings = list(outcome.warnings)
    if earlier:
        other = earlier[0]
        warnings.append(
            f"The decision {other.id} on {quote(other.topic)} still stands: {quote(other.decision, 200)}. "
            "If this one replaces it, record it again with supersedes."
        )
    return Decided(id=saved.id, version=saved.version, status=outcome.status, earlier=earlier, warnings=warnings)
