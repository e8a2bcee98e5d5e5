"""Checking that nothing still uses the code which a change deletes."""

from collections.abc import Sequence
from dataclasses import replace

from lorewell.index import symbols
from lorewell.registry import Context, naming
from lorewell.search.filters import build_filter
from lorewell.standards import related
from lorewell.standards.checking.outcomes import FileOutcome, Gap
from lorewell.standards.reading.changes import FileChange, old_side
from lorewell.standards.reading.pieces import pieces_of
from lorewell.standards.reading.working_tree import path_in_checkout
from lorewell.standards.rules.records import Finding, Standard
from lorewell.standards.rules.scope import applies_to

_RULE_AGAINST_DELETING_USED_CODE = "FLOW-005"


def check_deletion(context: Context, change: FileChange, rules: Sequence[Standard], project: str | None) -> FileOutcome:
    """Report each definition in deleted code that is still used, if the rule against that is in force."""
    pieces = pieces_of(old_side(change))
    language = pieces[0].language if pieces else None
    outcome = FileOutcome(change=change, language=language)
    rule = next((rule for rule in rules if rule.id == _RULE_AGAINST_DELETING_USED_CODE), None)
    path = path_in_checkout(context, change.path)
    if rule is None or not rule.covers(language) or (path and not applies_to(rule, path)):
        reason = f"{_RULE_AGAINST_DELETING_USED_CODE}, the rule on deletions, does not apply"
        outcome.gaps.append(Gap(kind="no_check", reason=reason))
        return outcome

    outcome.rules = [rule]
    for use in related.remaining_uses(context, change.before, path=change.path, language=language, project=project):
        outcome.findings.append(replace(Finding.of(rule, use.line, use.message), path=change.path))
    reason = _why_uses_are_unknown(context, change, language, project)
    if reason:
        outcome.gaps.append(Gap(kind="unseen", reason=reason))
        outcome.unchecked_ids.add(rule.id)
    else:
        outcome.checked_ids.add(rule.id)
    return outcome


def _why_uses_are_unknown(context: Context, change: FileChange, language: str | None, project: str | None) -> str:
    """Say why finding no use of some deleted code proves nothing, or return "" if it does."""
    definitions = symbols.outline(change.before, language or "")
    if not definitions:
        return "it has no function or class whose uses could be looked for"
    if len(definitions) > related.MOST_DEFINITIONS:
        return f"only the uses of its first {related.MOST_DEFINITIONS} definitions were looked for"
    store = context.store
    has_code = bool(store.items.many(build_filter(context, project=project, kinds=["code"]), limit=1))
    is_of_indexed_source = (
        not change.path
        or context.view.current is not None
        or bool(naming.files_named(store, change.path, project or context.caller.project))
    )
    if not has_code or not is_of_indexed_source:
        return "the code around it is not indexed, so its uses are not known"
    return ""
