"""Listing the rules in force for a domain, a language or a type of action."""

import re
from collections.abc import Sequence

from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.types import Domain
from lorewell.registry import Context
from lorewell.standards import rulebook
from lorewell.standards.reports import RuleDetails, RuleList, RuleSummary
from lorewell.standards.rules import ACTION_TYPES, TEXT, Snippet, Standard, language_family
from lorewell.text.languages import language_named


def list_rules(
    context: Context, *, domain: Domain | None, language: str | None, action_type: str | None, project: str | None
) -> RuleList:
    """List the rules in force that meet every condition given. With a `language`, their examples are in that one."""
    rules = rulebook.in_force(context, project)
    if action_type:
        action_type = known_action_type(action_type, rules)
    if language:
        language = language_named(language)
    details = []
    for rule in rules:
        is_in_domain = not domain or rule.domain == domain
        is_for_action = not action_type or action_type in rule.action_types
        if is_in_domain and is_for_action and rule.covers(language):
            details.append(_details(rule, language))
    return RuleList(standards=details, count=len(details))


def known_action_type(written: str, rules: Sequence[Standard]) -> str:
    """Return an action type in its proper spelling. It must be a standard one, or one that these rules name."""
    known = set(ACTION_TYPES)
    for rule in rules:
        known.update(rule.action_types)
    name = re.sub(r"[ -]", "_", written.lower())
    if name not in known:
        raise InputError(f"{quote(written)} is not an action type. {suggest(name, known)}")
    return name


def _details(rule: Standard, language: str | None) -> RuleDetails:
    return RuleDetails(
        rule_id=rule.id,
        rule_title=rule.title,
        domain=rule.domain,
        severity=rule.severity,
        suggestion=RuleSummary.of(rule).suggestion,
        rationale=rule.rationale,
        languages=rule.languages,
        action_types=rule.action_types,
        good=_first_example(rule.good, language),
        bad=_first_example(rule.bad, language),
        machine_checked=bool(rule.checks),
        source=rule.source,
    )


def _first_example(examples: Sequence[Snippet], language: str | None) -> str | None:
    """Return the first example that suits a language: one in that language, or in none. Without a language, any."""
    for example in examples:
        if not language or language_family(example.language) in (language_family(language), "", TEXT):
            return example.text.strip()
    return None
