"""Listing the rules for a domain, a language or a type of action."""

import re
from collections.abc import Sequence

from lorewell.core import builtin
from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.types import Domain, Item
from lorewell.registry import Context
from lorewell.standards.reports import RuleDetails, RuleList, RuleOrigin, RuleSummary
from lorewell.standards.rules import rulebook
from lorewell.standards.rules.records import ACTION_TYPES, TEXT, Snippet, Standard, language_family
from lorewell.standards.rules.rulebook import RuleEntry
from lorewell.text.languages import language_named


def list_rules(
    context: Context, *, domain: Domain | None, language: str | None, action_type: str | None, project: str | None
) -> RuleList:
    """List the rules that meet every condition given. With a `language`, their examples are in that one."""
    entries = rulebook.prevailing(rulebook.definitions(context, project))
    if action_type:
        action_type = known_action_type(action_type, [entry.rule for entry in entries])
    if language:
        language = language_named(language)
    details = []
    for entry in entries:
        rule = entry.rule
        is_in_domain = not domain or rule.domain == domain
        is_for_action = not action_type or action_type in rule.action_types
        if is_in_domain and is_for_action and rule.covers(language):
            details.append(_details(entry, language))
    in_force = [rule for rule in details if rule.active]
    return RuleList(standards=in_force, count=len(in_force), switched_off=[rule for rule in details if not rule.active])


def known_action_type(written: str, rules: Sequence[Standard]) -> str:
    """Return an action type in its proper spelling. It must be a standard one, or one that these rules name."""
    known = set(ACTION_TYPES)
    for rule in rules:
        known.update(rule.action_types)
    name = re.sub(r"[ -]", "_", written.lower())
    if name not in known:
        raise InputError(f"{quote(written)} is not an action type. {suggest(name, known)}")
    return name


def _details(entry: RuleEntry, language: str | None) -> RuleDetails:
    rule = entry.rule
    good = _first_example(rule.good, language)
    bad = _first_example(rule.bad, language)
    return RuleDetails(
        rule_id=rule.id,
        rule_title=rule.title,
        domain=rule.domain,
        severity=rule.severity,
        suggestion=RuleSummary.of(rule).suggestion,
        rationale=rule.rationale,
        languages=rule.languages,
        action_types=rule.action_types,
        cwe=rule.cwe,
        good=good.text.strip() if good else None,
        good_language=good.language if good else "",
        bad=bad.text.strip() if bad else None,
        bad_language=bad.language if bad else "",
        active=entry.is_on,
        machine_checked=bool(rule.checks),
        source=rule.source,
        origin=_origin(entry.item),
    )


def _origin(item: Item) -> RuleOrigin:
    """Say what kind of place a rule's item is, which decides how the rule is edited."""
    if item.id in builtin.items():
        return "edited_starter" if item.key else "starter"
    if item.kind == "decisions":
        return "decision"
    return "item" if item.has_own_text else "file"


def _first_example(examples: Sequence[Snippet], language: str | None) -> Snippet | None:
    """Return the first example that suits a language: one in that language, or in none. Without a language, any."""
    for example in examples:
        if not language or language_family(example.language) in (language_family(language), "", TEXT):
            return example
    return None
