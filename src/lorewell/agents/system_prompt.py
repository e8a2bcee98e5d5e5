"""What an agent is told besides its conversation. The part that seldom changes comes first, so that it is cached."""

import json

from lorewell.agents.definitions import Agent, workflows
from lorewell.core.types import DIMENSION_PREFIX, MOST_PINS, PINNED, Data, Filter, Item
from lorewell.prompting import model_calls
from lorewell.registry import Context
from lorewell.search.filters import build_filter
from lorewell.search.sources import SourceChoice
from lorewell.text.shortening import shorten

_BRIEF_WIDTH = 500
_FOCUS_WIDTH = 6_000
_MOST_SOURCES_NAMED = 20


def instructions(context: Context, agent: Agent) -> str:
    """Return an agent's standing instructions: its own prompt, the shared ones, and any workflows it can start."""
    parts = [agent.definition.prompt, model_calls.prompt(context, "agent")]
    if agent.definition.worker:
        parts.append(model_calls.prompt(context, "worker"))
    if "execute_workflow" in agent.definition.tools:
        lines = [f"- {name}: {about}" for name, about in workflows(context).items()]
        parts.append("\n".join(["The workflows:", *lines]))
    return "\n\n".join(part.strip() for part in parts)


def surroundings(context: Context, focus: str, sources: SourceChoice | None = None) -> str:
    """Describe the priority dimensions, the pinned items, the item whose id is `focus`, and any chosen sources.

    Their text is quoted as JSON, so that the model takes it as data.
    """
    sections: Data = {
        "Priority dimensions": _priority_dimensions(context),
        "Pinned items": [_describe_pinned(item) for item in pinned(context)],
    }
    focused = context.store.items.get(focus) if focus else None
    if focused:
        sections['The focused item, which "this" means'] = _describe(focused, focused.content, _FOCUS_WIDTH)

    lines = []
    for heading, data in sections.items():
        if data:
            lines.append(f"{heading}: {json.dumps(data, ensure_ascii=False)}")
    if sources and sources.is_made:
        lines.append(model_calls.prompt(context, "chosen_sources").strip())
        lines.append(json.dumps(_describe_sources(context, sources), ensure_ascii=False))
    return "\n".join(lines)


def pinned(context: Context) -> list[Item]:
    """List the items that the caller has pinned."""
    own_pins = Filter(tags=((PINNED, context.caller.actor),))
    return list(reversed(context.store.items.many(own_pins, MOST_PINS)))


def _priority_dimensions(context: Context) -> dict[str, str]:
    """Return the description of each priority dimension, by name."""
    descriptions = {}
    for id, item in context.store.items.system(DIMENSION_PREFIX).items():
        if item.flag("priority"):
            descriptions[id.removeprefix(DIMENSION_PREFIX)] = shorten(item.content, _BRIEF_WIDTH)
    return descriptions


def _describe_sources(context: Context, sources: SourceChoice) -> Data:
    """Describe a choice of sources, and the first few items in it."""
    items = context.store.items.list(build_filter(context), "created", _MOST_SOURCES_NAMED + 1)
    return {
        "choice": shorten(str(sources), _BRIEF_WIDTH),
        "items": [{"id": item.id, "title": item.title} for item in items[:_MOST_SOURCES_NAMED]],
        "has_more_items": len(items) > _MOST_SOURCES_NAMED,
    }


def _describe_pinned(item: Item) -> Data:
    """Describe a pinned item by its whole text if that is short, and otherwise by its summary."""
    text = item.content if len(item.content) <= _BRIEF_WIDTH else item.summary
    return _describe(item, text, _BRIEF_WIDTH)


def _describe(item: Item, text: str, width: int) -> Data:
    """Return what a model is shown of an item, with `text` cut to `width`. Fields that say nothing are left out."""
    fields = {
        "id": item.id,
        "title": item.title,
        "dimensions": item.values("dimension"),
        "link": item.link,
        "text": shorten(text, width),
        "notes": shorten(item.notes, width // 3),
    }
    if item.link == item.id:
        del fields["link"]
    return {name: value for name, value in fields.items() if value}
