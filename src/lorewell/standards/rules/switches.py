"""Switching one rule off or on, which callers ask for with the tag `active` on `.standard/ID`.

The switch is kept with what the rule is written in, so it has that item's project and follows a renamed file. It is
the tag `active` of a `.standard/ID` item or of a decision, and one value of the tag `rules_off` of a document.
"""

from collections.abc import Mapping, Sequence

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.grants import Access
from lorewell.core.types import STANDARD_PREFIX
from lorewell.registry import Context
from lorewell.standards.rules import rulebook
from lorewell.standards.rules.rulebook import ACTIVE, RULES_OFF, RuleEntry
from lorewell.write import editing
from lorewell.write.editing import Retagged
from lorewell.write.tagging import Mode, retag


def set_tags(context: Context, ids: Sequence[str], tags: Mapping[str, list[str]], mode: Mode) -> Retagged:
    """Change the tags of some items, all or none, of which any may be a rule at `.standard/ID`."""
    items = []
    warnings = []
    with context.store.transaction():
        for id in ids:
            if id.startswith(STANDARD_PREFIX):
                outcome = _tag_rule(context, id, tags, mode)
            else:
                outcome = editing.set_tags(context, [id], tags, mode)
            items += outcome.items
            warnings += outcome.warnings
    return Retagged(items=items, warnings=list(dict.fromkeys(warnings)))


def _tag_rule(context: Context, id: str, tags: Mapping[str, list[str]], mode: Mode) -> Retagged:
    """Set tags on a rule. One that has no item of its own takes only `active`."""
    rule_id = id.removeprefix(STANDARD_PREFIX)
    definitions = [entry for entry in rulebook.definitions(context) if entry.rule.id == rule_id]
    own_item = context.store.items.effective(id)
    if own_item is None and not definitions:
        raise NotFoundError(f"There is no rule {quote(rule_id)} in this project. List the rules with get_standards.")
    if own_item is None and set(tags) != {ACTIVE}:
        source = definitions[-1].rule.source
        raise InputError(f"The rule {rule_id} takes only the tag {ACTIVE}. Put others on its source, {quote(source)}.")
    shown = rulebook.as_item(context, id)
    if shown is None or ACTIVE not in tags:
        return editing.set_tags(context, [id], tags, mode)

    context.caller.authorise(shown, Access.ANNOTATE)
    wanted = retag(context, shown, tags, mode)
    is_on = wanted.flag(ACTIVE) is not False
    holders = _holders(context, definitions, is_on=is_on)
    for entry in holders:
        if not entry.item.id.startswith(STANDARD_PREFIX):
            _switch_in_source(context, entry, is_on=is_on)

    # A project's own version of a starter rule goes off for that project alone.
    own_tags = dict(tags)
    if not is_on and not any(entry.item.id == id for entry in holders):
        del own_tags[ACTIVE]
    warnings = editing.set_tags(context, [id], own_tags, mode).warnings if own_item and own_tags else []
    return Retagged(items=[wanted], warnings=warnings)


def _holders(context: Context, definitions: Sequence[RuleEntry], *, is_on: bool) -> list[RuleEntry]:
    """Choose, of the places that define one rule, those where it is to be switched.

    A caller in a project switches off only the one that counts there. Any other caller means the rule everywhere.
    """
    prevailing = rulebook.prevailing(definitions)
    if context.caller.project and not is_on:
        return prevailing
    return [entry for entry in definitions if entry in prevailing or not entry.is_withdrawn]


def _switch_in_source(context: Context, entry: RuleEntry, *, is_on: bool) -> None:
    """Record a rule's switch on the decision or the document that it is written in."""
    source = entry.item
    if source.kind == "decisions":
        editing.set_tags(context, [source.id], {ACTIVE: [] if is_on else ["false"]}, "replace")
    elif not entry.is_withdrawn:
        editing.set_tags(context, [source.id], {RULES_OFF: [entry.rule.id]}, "remove" if is_on else "add")
    elif is_on:  # all of the document was off, and its other rules stay so
        others = [rule.id for rule in rulebook.rules_in(source) if rule.id != entry.rule.id]
        editing.set_tags(context, [source.id], {ACTIVE: [], RULES_OFF: others}, "replace")
