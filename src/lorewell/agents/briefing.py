"""What an agent is told besides its conversation. The part that seldom changes comes first, so that it is cached."""

import json

from lorewell.agents.definitions import Agent, workflows
from lorewell.core.types import DIMENSIONS, MOST_PINS, PINNED, Filter, Item
from lorewell.registry import Context
from lorewell.text.shortening import shorten

_PIN_WIDTH, _FOCUS_WIDTH = 500, 6_000


def instructions(context: Context, agent: Agent) -> str:
    names = ["agent", *["worker"] * agent.definition.worker]
    parts = [agent.definition.prompt, *(context.store.items.prompt(name) for name in names)]
    if "execute_workflow" in agent.definition.tools:
        parts.append(
            "\n".join(["The workflows:", *(f"- {name}: {about}" for name, about in workflows(context).items())])
        )
    return "\n\n".join(part.strip() for part in parts)


def surroundings(context: Context, focus: str) -> str:
    """The priority dimensions, the pinned items and the focused one. Their text is quoted as JSON, to stay data."""
    items = context.store.items
    dimensions = {
        id.removeprefix(DIMENSIONS): shorten(item.content, _PIN_WIDTH)
        for id, item in items.system(DIMENSIONS).items()
        if item.flag("priority")
    }
    focused = items.get(focus) if focus else None
    sections = {
        "Priority dimensions": dimensions,
        "Pinned items": [_quoted(item, _PIN_WIDTH) for item in pinned(context)],
        'The focused item, which "this" means': focused and _quoted(focused, _FOCUS_WIDTH),
    }
    return "\n".join(f"{name}: {json.dumps(data, ensure_ascii=False)}" for name, data in sections.items() if data)


def pinned(context: Context) -> list[Item]:
    return context.store.items.many(Filter(tags=((PINNED, context.caller.actor),)), MOST_PINS)[::-1]


def _quoted(item: Item, width: int) -> dict[str, object]:
    text = item.content if len(item.content) <= width or width > _PIN_WIDTH else item.summary
    fields = {"id": item.id, "title": item.title, "dimensions": item.values("dimension"), "link": item.link}
    fields |= {"text": shorten(text, width), "notes": shorten(item.notes, width // 3)}
    return {name: value for name, value in fields.items() if value and (name, value) != ("link", item.id)}
