"""Checking the code or the plan of a risky action against the standards, before it is taken."""

from collections.abc import Sequence

from lorewell.core.types import Filter
from lorewell.registry import Context
from lorewell.search.query import Query
from lorewell.search.request import keyword_request
from lorewell.standards import intake, outcomes, rule_search, rulebook
from lorewell.standards.checker import Checker
from lorewell.standards.deletions import check_deletion
from lorewell.standards.listing import known_action_type
from lorewell.standards.reports import RuleSummary, Validation, gravest
from lorewell.standards.rules import Standard
from lorewell.text.languages import language_named


def validate_action(
    context: Context, action_type: str, work: str, *, language: str | None, project: str | None, path: str
) -> Validation:
    """Check the `work` of an action, which is its code, diff or plan. Without a `path`, rules for any path apply."""
    changes = intake.changes_in(context, work, path=path, project=project, with_remarks=True)
    rules_in_force = rulebook.in_force(context, project)
    action_type = known_action_type(action_type, rules_in_force)
    hint = language_named(language) if language else None
    checker = Checker(context=context, rules=rules_in_force, action_type=action_type, language=hint)
    checked = []
    for change in outcomes.with_content(changes):
        if change.kind == "delete":
            checked.append(check_deletion(context, change, rules_in_force, project))
        else:
            checked.append(checker.check(change))

    findings = [finding for outcome in checked for finding in outcome.findings]
    violations = [finding for finding in findings if finding.severity == "error"]
    rules = list({rule.id: rule for outcome in checked for rule in outcome.rules}.values())
    broken_ids = {finding.rule_id for finding in findings}
    broken = [rule for rule in rules if rule.id in broken_ids]
    for_this_action = [rule for rule in rules if action_type in rule.action_types]
    general = [rule for rule in rules if not rule.action_types]
    relevant = for_this_action + _on_topic(action_type, general) + broken
    return Validation(
        verdict=gravest(outcome.verdict_as_action for outcome in checked),
        allowed=not violations,
        violations=violations,
        warnings=[finding for finding in findings if finding.severity != "error"],
        files=[outcome.reported(outcome.verdict_as_action) for outcome in checked],
        checked_rules=outcomes.checked_rules(checked),
        unchecked_rules=outcomes.unchecked_rules(checked),
        relevant_standards=list(dict.fromkeys(map(RuleSummary.of, relevant))),
        related_decisions=[],
        method=outcomes.method_of(checked),
        notices=outcomes.notices_of(checked),
    )


def _on_topic(action_type: str, rules: Sequence[Standard]) -> list[Standard]:
    """Return those of the rules that have the words of an action type's name, best first."""
    request = keyword_request(Filter(), Query.parse(action_type.replace("_", " ")))
    return [scored.rule for scored in rule_search.ranked(request, rules)]
