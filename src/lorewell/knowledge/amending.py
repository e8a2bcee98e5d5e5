"""Editing a decision or a solution in place, so that it keeps its id, its edges, its evidence and its history."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lorewell.core.errors import ConflictError, InputError, quote
from lorewell.core.grants import Access
from lorewell.core.types import CAPTURED, Item, Kind, State
from lorewell.knowledge import deciding, known_errors
from lorewell.knowledge.known_errors import Attempt
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context
from lorewell.write.editing import EditOutcome
from lorewell.write.masking import MASKED_WARNING
from lorewell.write.tagging import project_named, retag, without_key
from lorewell.write.writer import Writer, status_of


@dataclass(frozen=True, kw_only=True)
class Amendment:
    """What any edit of a record says. Its project and its evidence stay as they are if they are None."""

    id: str
    if_version: int | None
    project: str | None
    evidence: Sequence[str] | None


@dataclass(frozen=True, kw_only=True)
class DecisionAmendment(Amendment):
    """New wording for a decision, and further decisions that it supersedes."""

    topic: str
    decision: str
    rationale: str
    alternatives: list[str]
    check: str
    paths: list[str] | None
    supersedes: list[str]


@dataclass(frozen=True, kw_only=True)
class SolutionAmendment(Amendment):
    """New wording for a solution, or one more attempt at it, or both."""

    error_message: str
    solution: str
    worked: bool | None
    """None if it was not tried again."""
    situation: str


def amend_decision(context: Context, edit: DecisionAmendment) -> EditOutcome:
    """Reword a decision. If it had only been captured, it now counts as recorded on purpose."""
    writer = Writer(context)
    with writer.transaction():
        old = _record_to_amend(context, edit, "decisions")
        deciding.check_supersedable(context.store, edit.supersedes)
        _check_no_loop(context, old, edit.supersedes)
        new = replace(_kept(context, old, edit), title=edit.topic, content=_decision_content(edit))
        new = retag(context, new, {"supersedes": edit.supersedes}, "add")
        saved = writer.save(old, new, Access.WRITE, evidence=edit.evidence)
    return EditOutcome(item=saved, status=status_of(old, saved), warnings=writer.warnings)


def amend_solution(context: Context, edit: SolutionAmendment) -> EditOutcome:
    """Reword a solution, and count the attempt if there was one. A captured one now counts as recorded on purpose."""
    attempt = Attempt(
        project="",
        error_message=edit.error_message,
        solution=edit.solution,
        worked=bool(edit.worked),
        situation=edit.situation,
        evidence=edit.evidence,
    )
    masked = known_errors.masked_attempt(attempt)
    writer = Writer(context)
    if masked != attempt:
        writer.warnings.append(MASKED_WARNING)
    with writer.transaction():
        old = _record_to_amend(context, edit, "errors")
        new = _kept(context, old, edit)
        before = Solution.of(old)
        if (before.error_message, before.solution.strip()) != (masked.error_message, masked.solution):
            reworded = known_errors.solution_item(context, masked)
            # A captured fix has a summary of its steps, which would go on describing the old text.
            new = replace(new, title=reworded.title, content=reworded.content, summary="")
        if edit.worked is not None:
            new = known_errors.with_attempt(new, masked)
        saved = writer.save(old, new, Access.WRITE, evidence=edit.evidence)
    return EditOutcome(item=saved, status=status_of(old, saved), warnings=list(dict.fromkeys(writer.warnings)))


def check_version_has_id(id: str | None, if_version: int | None) -> None:
    """Refuse a version that comes without the id of its record."""
    if id is None and if_version is not None:
        raise InputError("if_version is for editing a record. Give its id too, or leave if_version out.")


def _record_to_amend(context: Context, edit: Amendment, kind: Kind) -> Item:
    """Load the record that an edit names. Refuse one of another kind, one in a file, and one that has changed."""
    item = context.store.items.require(edit.id)
    if item.kind != kind or item.state is State.STUB or item.parent_key:
        raise InputError(f"{quote(edit.id)} is not one of the {kind}. List them with list_{kind}.")
    if not item.has_own_text:
        raise InputError(f"This is written in {item.path or item.id}, which Lorewell never changes. Edit it there.")
    if edit.if_version not in (None, item.version):
        raise ConflictError(
            f"{quote(edit.id)} is at version {item.version}, not at version {edit.if_version}. "
            "Read it again and redo the change."
        )
    return item


def _kept(context: Context, item: Item, edit: Amendment) -> Item:
    """Return a record without the mark of a captured one, and in the project that an edit names, if it names one."""
    item = without_key(item, CAPTURED)
    if edit.project is None:
        return item
    return replace(item, project=project_named(context, edit.project))


def _decision_content(edit: DecisionAmendment) -> str:
    """Write a decision's content as an edit gives it."""
    check = edit.check.strip()
    if edit.paths is not None:
        check = deciding.with_paths(check, edit.paths)
    rationale = edit.rationale.strip()
    return deciding.as_content(edit.decision, rationale=rationale, alternatives=edit.alternatives, check=check)


def _check_no_loop(context: Context, item: Item, superseded_ids: list[str]) -> None:
    """Refuse to let a decision supersede itself, or the one that has taken its place, as then none would stand."""
    last = context.store.edges.final_successors([item.key]).get(item.key)
    if item.id in superseded_ids or (last and last.id in superseded_ids):
        raise InputError(
            "A decision cannot supersede itself, or what has replaced it. To go back to it, record it anew."
        )
