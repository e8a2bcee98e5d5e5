"""Checking the code or the plan of a risky action against the standards, before it is taken."""

from collections.abc import Sequence

from lorewell.core.types import Filter
from lorewell.registry import Context
from lorewell.search.query import Query
from lorewell.search.request import keyword_request
from lorewell.standards import checker, checks, plans, rule_search, rulebook, submissions
from lorewell.standards.listing import known_action_type
from lorewell.standards.reports import RuleSummary, Validation
from lorewell.standards.rules import Standard
from lorewell.standards.syntax import Code
from lorewell.text.languages import language_named


def validate_action(
    context: Context, action_type: str, work: str, *, language: str | None, project: str | None, path: str
) -> Validation:
    """Check the `work` of an action, which is its code, diff or plan. Without a `path`, rules for any path apply."""
    work = submissions.normalised(work, context.settings)
    rules_in_force = rulebook.in_force(context, project)
    action_type = known_action_type(action_type, rules_in_force)
    if language:
        language = language_named(language)
    pieces = submissions.code_pieces(work, language)

    rules = [rule for rule in rules_in_force if _applies(rule, pieces, path)]
    rules = checks.rules_for_file(rules, path.replace("\\", "/"))
    for_this_action = [rule for rule in rules if action_type in rule.action_types]
    general = [rule for rule in rules if not rule.action_types]
    decisions = [rule for rule in general if rule.is_decision]
    verdict = checker.check(
        context,
        work,
        pieces,
        introduction=f"The action is {action_type}. Its code or description:",
        rules=rules,
        text_rules=for_this_action + decisions,
        model_rules=for_this_action + general,
    )
    verdict.findings += [finding for finding in plans.findings(rules, pieces) if finding not in verdict.findings]

    broken_ids = {finding.rule_id for finding in verdict.findings}
    broken = [rule for rule in rules if rule.id in broken_ids]
    relevant = for_this_action + _on_topic(context, action_type, general) + broken
    violations = []
    warnings = []
    for finding in verdict.findings:
        if finding.severity == "error":
            violations.append(finding)
        else:
            warnings.append(finding)
    return Validation(
        allowed=not violations,
        violations=violations,
        warnings=warnings,
        relevant_standards=list(dict.fromkeys(map(RuleSummary.of, relevant))),
        method=verdict.method,
        notices=verdict.notices,
    )


def _applies(rule: Standard, pieces: Sequence[Code], path: str) -> bool:
    """Say whether a rule is for the language of any piece, and for the path if there is one."""
    if not any(rule.covers(code.language) for code in pieces):
        return False
    return not path or checker.applies_to(rule, path.replace("\\", "/"))


def _on_topic(context: Context, action_type: str, rules: Sequence[Standard]) -> list[Standard]:
    """Return those of the rules that have the words of an action type's name, best first."""
    request = keyword_request(Filter(), Query.parse(action_type.replace("_", " ")))
    return [scored.rule for scored in rule_search.ranked(request, rules)]
