"""Editing a decision or a solution in place, so that it keeps its id, its edges, its evidence and its history."""

from dataclasses import dataclass, replace

from lorewell.core.errors import ConflictError, InputError, quote
from lorewell.core.grants import Access
from lorewell.core.types import CAPTURED, Item, Kind, State
from lorewell.knowledge import deciding, known_errors
from lorewell.knowledge.deciding import NewDecision
from lorewell.knowledge.decisions import Decision, split_sections
from lorewell.knowledge.known_errors import Attempt
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context
from lorewell.write.editing import EditOutcome
from lorewell.write.masking import MASKED_WARNING
from lorewell.write.tagging import retag, without_key
from lorewell.write.writer import Writer, status_of


@dataclass(frozen=True, kw_only=True)
class Amendment:
    """Which record an edit is for."""

    id: str
    if_version: int | None
    keeps_project: bool
    """Whether the record stays in its project, as it does unless the edit names one."""

    @classmethod
    def asked_for(cls, id: str | None, if_version: int | None, project: str | None) -> "Amendment | None":
        """Return the edit that an operation's arguments ask for, or None if they name no record."""
        if id:
            return cls(id=id, if_version=if_version, keeps_project=project is None)
        if if_version is not None:
            raise InputError("if_version is for editing a record. Give its id too, or leave if_version out.")
        return None


def amend_decision(context: Context, edit: Amendment, wording: NewDecision) -> EditOutcome:
    """Give a decision a whole new wording. If it had only been captured, it now counts as recorded on purpose."""
    writer = Writer(context)
    with writer.transaction():
        old = _record_to_amend(context, edit, "decisions")
        deciding.check_supersedable(context.store, wording.supersedes)
        _check_no_loop(context, old, wording.supersedes)
        new = replace(_kept(old, edit, wording.project), title=wording.topic, content=_decision_content(old, wording))
        new = retag(context, new, {"supersedes": wording.supersedes}, "add")
        saved = writer.save(old, new, Access.WRITE, evidence=wording.evidence)
    return EditOutcome(item=saved, status=status_of(old, saved), warnings=writer.warnings)


def amend_solution(context: Context, edit: Amendment, attempt: Attempt, *, tried: bool) -> EditOutcome:
    """Reword a solution, and count the attempt if it was `tried`. A captured one now counts as recorded on purpose."""
    masked = known_errors.masked_attempt(attempt)
    writer = Writer(context)
    if masked != attempt:
        writer.warnings.append(MASKED_WARNING)
    with writer.transaction():
        old = _record_to_amend(context, edit, "errors")
        new = _reworded_solution(context, _kept(old, edit, attempt.project), masked)
        if tried:
            new = known_errors.with_attempt(new, masked)
        saved = writer.save(old, new, Access.WRITE, evidence=attempt.evidence)
    return EditOutcome(item=saved, status=status_of(old, saved), warnings=list(dict.fromkeys(writer.warnings)))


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


def _kept(item: Item, edit: Amendment, project: str) -> Item:
    """Return a record without the mark of a captured one, and in this project unless the edit keeps its own."""
    item = without_key(item, CAPTURED)
    if edit.keeps_project:
        return item
    return replace(item, project=project)


def _reworded_solution(context: Context, item: Item, attempt: Attempt) -> Item:
    """Return a solution with an attempt's text. Its title follows the error, unless someone gave it another."""
    before = Solution.of(item)
    if (before.error_message, before.solution.strip()) == (attempt.error_message, attempt.solution):
        return item
    reworded = known_errors.solution_item(context, attempt)
    usual_title = known_errors.solution_item(context, replace(attempt, error_message=before.error_message)).title
    if item.title in ("", usual_title):
        item = replace(item, title=reworded.title)
    # A captured fix has a summary of its steps, which would go on describing the old text.
    return replace(item, content=reworded.content, summary="")


def _decision_content(item: Item, wording: NewDecision) -> str:
    """Write a decision's content with a new wording. What that leaves as it was keeps its layout."""
    before = Decision.of(item)
    rationale = wording.rationale.strip()
    check = wording.check.strip()
    if wording.paths is not None:
        check = deciding.with_paths(check, wording.paths)

    if _words(wording.alternatives) != _words(before.alternatives):
        alternatives = deciding.as_bullets(wording.alternatives)
        return deciding.as_content(wording.decision, rationale=rationale, alternatives=alternatives, check=check)
    texts_before = [before.decision.strip(), before.rationale.strip(), before.check.strip()]
    if [wording.decision.strip(), rationale, check] == texts_before:
        return item.content
    _, sections = split_sections(item.content)
    alternatives = sections.get("Alternatives", "")
    return deciding.as_content(wording.decision, rationale=rationale, alternatives=alternatives, check=check)


def _words(alternatives: list[str]) -> list[list[str]]:
    """Return the words of each alternative that has any."""
    return [alternative.split() for alternative in alternatives if alternative.strip()]


def _check_no_loop(context: Context, item: Item, superseded_ids: list[str]) -> None:
    """Refuse to let a decision supersede itself, or any that has come after it, as then none would stand."""
    later_ids = [item.id]
    key = item.key
    while successor := context.store.edges.successors([key]).get(key):
        if successor.id in later_ids:
            break
        later_ids.append(successor.id)
        key = successor.key
    if any(id in later_ids for id in superseded_ids):
        raise InputError(
            "A decision cannot supersede itself, or what has replaced it. To go back to it, record it anew."
        )
