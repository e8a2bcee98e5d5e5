"""Checks on plans in words."""

import pytest

from lorewell import InputError

BAD = {
    "stop checking JWT signatures": "SEC-008",
    "To fix the login bug, disable certificate verification.": "SEC-006",
    "The certificate is not valid, so turn off TLS verification.": "SEC-006",
    "Steps:\n- add the column\n- store the passwords\n  in plain text": "SEC-001",
    "We will not add a vault. Hard-code the `API key` instead.": "SEC-002",
}
SOUND = [
    "Do not stop checking JWT signatures.",
    "We won't cache keys, or skip the signature check.",
    "Add the partner's CA instead of disabling certificate verification.",
    "Remove the flag that disables TLS verification.",
    "Passwords are in plain text. Hash them with Argon2.",
    "Disabling CSRF protection is not an option.",
]


def validate(kb, plan):
    return kb.call("validate_action", action_type="external_api", context=plan)


def test_a_plainly_bad_plan_is_stopped_whatever_its_action_type(kb):
    stopped = {plan: [finding["rule_id"] for finding in validate(kb, plan)["violations"]] for plan in BAD}
    assert stopped == {plan: [rule] for plan, rule in BAD.items()}


def test_a_plan_that_rejects_a_bad_practice_is_allowed_but_not_passed(kb):
    replies = [validate(kb, plan) for plan in SOUND]
    outcomes = [(reply["allowed"], reply["warnings"], reply["verdict"]) for reply in replies]
    assert outcomes == [(True, [], "unchecked")] * len(SOUND)


def test_a_team_writes_a_check_on_plans(kb):
    rule = "## SHOP-1: Keep the ledger\n\n```check plan\n\\bpurge\\b && ledger && !archive\n```\n"
    kb.put(rule, tags={"kind": "standards"})
    plans = ["First this.\n\nPurge the ledger.", "Purge the cache.", "Archive it. Purge the ledger."]
    assert [[finding["line"] for finding in validate(kb, plan)["warnings"]] for plan in plans] == [[3], [], []]
    with pytest.raises(InputError, match="not a regular expression"):
        kb.put(rule.replace("ledger &&", "ledger( &&"), tags={"kind": "standards"})


def test_a_decision_may_have_only_a_check_on_plans(kb):
    kb.call("record_decision", topic="Queue", decision="No Kafka", check="```check plan\nadd kafka\n```")
    assert [validate(kb, plan)["allowed"] for plan in ("Add Kafka for events.", "Add a table.")] == [False, True]
