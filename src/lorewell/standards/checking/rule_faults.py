"""Checking a rule itself, when it is written."""

from collections.abc import Iterator

from lorewell.core.errors import InputError, quote
from lorewell.core.settings import Settings
from lorewell.core.types import Item
from lorewell.registry import Context
from lorewell.standards.checking import checks, plans
from lorewell.standards.reading.pieces import guess_language
from lorewell.standards.reading.syntax import Code
from lorewell.standards.rules.records import PLAN, Snippet, Standard
from lorewell.standards.rules.rulebook import rules_in

_EXAMPLE_WIDTH = 60


def faults(context: Context, item: Item) -> Iterator[str]:
    """Yield what is wrong with the rules in an item, each with the rule that it is about."""
    for rule in rules_in(item):
        if item.kind == "decisions":
            subject = "The decision cannot be enforced."
        else:
            subject = f"The rule {rule.id}, line {rule.line}:"
        for fault in faults_of(rule, context.settings):
            yield f"{subject} {fault}"


def faults_of(rule: Standard, settings: Settings) -> Iterator[str]:
    """Yield what is wrong with a rule: a field, a check that does not compile, or one that its examples contradict."""
    yield from rule.problems
    try:
        for check in rule.checks:
            checks.compile_check(check, settings)
        _is_flagged_plan("", rule)
        for example in rule.bad:
            if _is_flagged(example, rule, settings) is False:
                yield f"Its check passes its bad example {_quoted(example)}. Correct one of them."
        for example in rule.good:
            if _is_flagged(example, rule, settings):
                yield f"Its check fails its good example {_quoted(example)}. Correct one of them."
    except InputError as error:
        yield str(error)


def _is_flagged(example: Snippet, rule: Standard, settings: Settings) -> bool | None:
    """Say whether any of a rule's checks matches an example. Returns None if none of them is for its language."""
    if example.language == PLAN:
        return _is_flagged_plan(example.text, rule)
    readings = [Code(text=example.text, language=example.language)]
    if not example.language:
        readings = guess_language(example.text)
    was_checked = False
    for code in readings:
        for_it = [check for check in rule.checks if checks.is_for(check, code)]
        if checks.run(rule, for_it, code, settings):
            return True
        was_checked = was_checked or bool(for_it)
    return False if was_checked else None


def _is_flagged_plan(plan: str, rule: Standard) -> bool | None:
    """Say whether a rule's checks on plans match one. Returns None if it has none, and raises if one is malformed."""
    if not rule.plan_checks:
        return None
    return any(plans.lines_proposing(rule, Code(text=plan, language=None)))


def _quoted(example: Snippet) -> str:
    return quote(example.text.strip(), _EXAMPLE_WIDTH)
