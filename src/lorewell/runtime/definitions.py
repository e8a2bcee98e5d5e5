"""Checking the items that define behaviour: agents, flows, standards and decisions with a check.

The packages that understand these lie above the write path, which reaches them through `Context.definitions`.
Each is imported only when an item of its kind is saved, so that saving a note starts fast.
"""

from lorewell.core.errors import InputError
from lorewell.core.types import AGENT_PREFIX, CHECK_HEADING, META_PREFIX, STATE_PREFIX, Header, Item
from lorewell.registry import Context

_FLOWS = (STATE_PREFIX, META_PREFIX)


class BuiltInDefinitions:
    """The checks for every kind of definition that Lorewell has."""

    def check_save(self, context: Context, old: Item | None, new: Item) -> list[str]:
        """Refuse a new or changed definition that could not be used. Returns warnings about one that can."""
        text_changed = old is None or old.content != new.content
        tags_changed = old is None or old.tags != new.tags
        kind_changed = old is None or old.kind != new.kind
        warnings = []
        if new.id.startswith(AGENT_PREFIX) and text_changed:
            _check_agent(context, new)
        if new.id.startswith(_FLOWS) and (text_changed or tags_changed):
            warnings += _check_flow(context, new)
        if _holds_rules(new) and not new.mirror and (text_changed or kind_changed):
            warnings += _check_rules(context, new)
        return warnings

    def check_delete(self, context: Context, item: Header) -> None:
        """Refuse a deletion, made but not yet committed, that leaves a flow broken."""
        if item.id.startswith(_FLOWS):
            from lorewell.flows.library import check_deleted

            check_deleted(context, item.id)


def _holds_rules(item: Item) -> bool:
    return item.kind == "standards" or (item.kind == "decisions" and CHECK_HEADING in item.content)


def _check_agent(context: Context, item: Item) -> None:
    from lorewell.agents.definitions import check_saved

    check_saved(context, item)


def _check_flow(context: Context, item: Item) -> list[str]:
    from lorewell.flows.library import check_saved

    return check_saved(context, item)


def _check_rules(context: Context, item: Item) -> list[str]:
    """Refuse an item that has a faulty rule. Returns a warning for each starter rule that it overrides."""
    from lorewell.standards.checking.rule_faults import faults
    from lorewell.standards.rules import rulebook

    fault = next(faults(context, item), None)
    if fault:
        raise InputError(fault)
    return list(rulebook.overrides(item))
