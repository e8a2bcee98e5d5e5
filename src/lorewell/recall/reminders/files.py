"""The reminders about the files that an agent reads, or that a prompt names."""

from lorewell.core.types import STANDARD_PREFIX, Filter
from lorewell.recall import gists
from lorewell.recall.reminders.items import of_items
from lorewell.recall.reminders.texts import Reminder
from lorewell.registry import Context
from lorewell.standards.rules import rulebook
from lorewell.standards.rules.records import Standard


def about_files(context: Context, ids: list[str]) -> list[Reminder]:
    """List the items and rules that some watches name, in order. What is superseded gives way to its successor."""
    rules = {}
    if any(id.startswith(STANDARD_PREFIX) for id in ids):
        rules = {STANDARD_PREFIX + rule.id: rule for rule in rulebook.in_force(context)}
    found = []
    for id in ids:
        if id in rules:
            found.append(_of_rule(rules[id]))
        else:
            found += of_items(context, gists.current_items(context.store, Filter(), [id]))
    return found


def _of_rule(rule: Standard) -> Reminder:
    """Make a reminder of one of the team's rules."""
    id = STANDARD_PREFIX + rule.id
    text = " ".join(f"{rule.title}. {rule.suggestion or rule.rationale}".split())
    return Reminder(id=id, key=id, label=f"Rule ({rule.severity})", text=text, name=id)
