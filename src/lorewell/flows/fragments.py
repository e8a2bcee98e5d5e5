"""Merging fragments, the items under a state doc's id that add rules to it, into that doc."""

from dataclasses import replace

from lorewell.core.errors import InputError, quote, suggest
from lorewell.flows.state_docs import Placement, Rule, StateDoc


def merge(doc: StateDoc, fragments: list[StateDoc]) -> StateDoc:
    """Return a doc with the rules of each fragment at the place that its `order` names.

    Fragments with the same place keep the order in which they are given.
    """
    own_rules = list(doc.rules)
    closing = []
    # The end of a sequence is before its closing return, or a fragment there would never run.
    if own_rules and _only_ends(own_rules[-1]):
        closing.append(own_rules.pop())
    first = _rules_placed(fragments, Placement(side="before"))
    last = _rules_placed(fragments, Placement(side="after"))
    anchored = [fragment for fragment in fragments if fragment.order.rule_id]
    rules = _insert_anchored(first + own_rules + last + closing, anchored)
    return replace(doc, rules=tuple(rules))


def _only_ends(rule: Rule) -> bool:
    """Say whether a rule ends its state without a condition or an action."""
    return rule.ending is not None and not rule.when and not rule.do


def _insert_anchored(rules: list[Rule], fragments: list[StateDoc]) -> list[Rule]:
    """Put each fragment's rules next to the rule that it names.

    That rule may come from another fragment, so this goes on in rounds until all have their place.
    """
    waiting = fragments
    while waiting:
        ids = [rule.id for rule in rules if rule.id]
        ready = []
        still_waiting = []
        for fragment in waiting:
            if fragment.order.rule_id in ids:
                ready.append(fragment)
            else:
                still_waiting.append(fragment)
        if not ready:
            anchor = waiting[0].order.rule_id or ""
            raise InputError(f"{waiting[0].source}: Its order names no rule {quote(anchor)}. {suggest(anchor, ids)}")

        merged = []
        for rule in rules:
            merged += _rules_placed(ready, Placement(side="before", rule_id=rule.id))
            merged.append(rule)
            merged += _rules_placed(ready, Placement(side="after", rule_id=rule.id))
        rules = merged
        waiting = still_waiting
    return rules


def _rules_placed(fragments: list[StateDoc], placement: Placement) -> list[Rule]:
    """List the rules of all the fragments that ask for one place."""
    rules: list[Rule] = []
    for fragment in fragments:
        if fragment.order == placement:
            rules += fragment.rules
    return rules
