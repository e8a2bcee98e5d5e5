"""Checking the code or the plan of a risky action against the standards, before it is taken."""

from collections.abc import Sequence

from lorewell.core import builtin
from lorewell.core.types import Filter
from lorewell.registry import Context
from lorewell.search.query import Query
from lorewell.search.request import keyword_request
from lorewell.standards import review
from lorewell.standards.bearings import bearings_of
from lorewell.standards.checking.checker import Checker
from lorewell.standards.checking.outcomes import (
    checked_rules,
    findings_for_reply,
    method_of,
    notices_of,
    unchecked_rules,
)
from lorewell.standards.checking.purposes import ForAction
from lorewell.standards.listing import known_action_type
from lorewell.standards.reading import intake
from lorewell.standards.reports import RuleSummary, Validation, gravest
from lorewell.standards.rules import rule_search, rulebook
from lorewell.standards.rules.records import Finding, Standard
from lorewell.text.languages import language_named

_MOST_RELEVANT = 10


def validate_action(
    context: Context, action_type: str, work: str, *, language: str | None, project: str | None, path: str
) -> Validation:
    """Check the `work` of an action, which is its code, diff or plan. Without a `path`, rules for any path apply."""
    changes = intake.changes_in(context, work, path=path, project=project, with_remarks=True)
    entries = rulebook.prevailing(rulebook.definitions(context, project))
    action_type = known_action_type(action_type, [entry.rule for entry in entries])
    rules_in_force = [entry.rule for entry in entries if entry.is_on]
    hint = language_named(language) if language else None
    purpose = ForAction(action_type=action_type, language=hint)
    outcomes = Checker(context=context, rules=rules_in_force, project=project, purpose=purpose).check_all(changes)

    findings, notices = findings_for_reply(outcomes)
    violations = [finding for finding in findings if finding.severity == "error"]
    rules = list({rule.id: rule for outcome in outcomes for rule in outcome.rules}.values())
    plan = "\n\n".join(text for outcome in outcomes for text in outcome.prose)
    bearings = bearings_of(context, plan, rules, project)
    relevant = _relevant_rules(action_type, rules, findings, bearings.rules, checked_rules(outcomes))
    return Validation(
        verdict=gravest(outcome.verdict_as_action for outcome in outcomes),
        allowed=not violations,
        violations=violations,
        warnings=[finding for finding in findings if finding.severity != "error"],
        files=[outcome.reported(outcome.verdict_as_action) for outcome in outcomes],
        checked_rules=checked_rules(outcomes),
        unchecked_rules=unchecked_rules(outcomes),
        relevant_standards=[RuleSummary.of(rule) for rule in relevant],
        related_decisions=bearings.decisions if plan else review.related_decisions(context, changes, project),
        method=method_of(outcomes),
        notices=notices + notices_of(outcomes) + bearings.notices,
    )


def _relevant_rules(
    action_type: str,
    rules: Sequence[Standard],
    findings: Sequence[Finding],
    near_the_plan: Sequence[Standard],
    checked_ids: Sequence[str],
) -> list[Standard]:
    """Choose the rules to read: all that are broken, those that the plan is about, then those for this type of action.

    Of the last, the ones that nothing has checked come first.
    """
    broken_ids = {finding.rule_id for finding in findings}
    broken = [rule for rule in rules if rule.id in broken_ids]
    for_this_action = [rule for rule in rules if action_type in rule.action_types]
    for_this_action += _on_topic(action_type, [rule for rule in rules if not rule.action_types])
    for_this_action.sort(key=lambda rule: (rule.id in checked_ids, rule.source in builtin.items(), bool(rule.checks)))
    relevant = list(dict.fromkeys([*broken, *near_the_plan, *for_this_action]))
    return relevant[: max(_MOST_RELEVANT, len(broken))]


def _on_topic(action_type: str, rules: Sequence[Standard]) -> list[Standard]:
    """Return those of the rules that have the words of an action type's name, best first."""
    request = keyword_request(Filter(), Query.parse(action_type.replace("_", " ")))
    return [scored.rule for scored in rule_search.ranked(request, rules)]
