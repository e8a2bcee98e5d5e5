"""What an agent is: the YAML at `.agent/NAME`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from lorewell.core.errors import InputError, NotFoundError, one_line, quote, suggest
from lorewell.core.grants import Grant
from lorewell.core.settings import Settings
from lorewell.core.types import AGENT_PREFIX, STATE_PREFIX, Data, Item
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context

# No agent can be given more: none deletes, changes dot-prefixed items or reads local files.
_GRANTS = {
    "notes": {Grant.NOTES, Grant.APPEND_NOTES},
    "docs": {Grant.DOCS, Grant.APPEND_DOCS},
    "append": {Grant.APPEND_NOTES, Grant.APPEND_DOCS},
    "fetch": {Grant.FETCH},
}
_CALLS_AN_AGENT = re.compile(r"""(?m)^[^#\n]*\bdo["']?:\s*["']?(?:run_agent|integrate)\b""")
_DEEPEST_EXTENDS = 5


class AgentDefinition(BaseModel):
    """The fields of an agent's YAML, together with those of any agent that it extends."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    prompt: str
    model: str = ""
    effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] = "low"
    tools: tuple[str, ...] = ()
    grants: tuple[Literal["notes", "docs", "append", "fetch"], ...] = ()
    worker: bool = False
    """Whether it takes delegated tasks, instead of conversations."""


@dataclass(frozen=True, kw_only=True)
class Agent:
    """A named agent, ready to run."""

    name: str
    about: str
    """The comment that its YAML opens with."""
    definition: AgentDefinition
    built_in: bool

    def model(self, context: Context) -> LanguageModel | None:
        """Choose the agent's model. The first of these that applies is taken.

        1. The one in its own setting, such as `easy_model`.
        2. For a built-in agent, the one that the setting `model` names for all.
        3. The one in its definition, if there is a key for that.
        4. Whichever model Lorewell uses for everything else.
        """
        settings = context.settings
        own_setting = _model_setting(settings, self.name)
        if own_setting:
            return LanguageModel.configured(replace(settings, model=own_setting))
        common = LanguageModel.configured(settings)
        if common is None or (settings.model and self.built_in) or not self.definition.model:
            return common
        return LanguageModel.named(self.definition.model, settings) or common

    def acting(self, context: Context) -> Context:
        """Return the context in which the agent acts. It has only the grants that both it and its caller have."""
        own_grants: set[Grant] = set()
        for name in self.definition.grants:
            own_grants |= _GRANTS[name]
        grants = context.caller.grants & own_grants
        caller = replace(context.caller, grants=grants, agent=self.name, direct=False, roots=())
        return replace(context, caller=caller)


def load(context: Context, name: str) -> Agent:
    """Return the agent with this name, or raise `NotFoundError`."""
    return _build(context, name, context.store.items.system(AGENT_PREFIX))


def load_all(context: Context) -> list[Agent]:
    """List every agent, built in or stored."""
    items = context.store.items.system(AGENT_PREFIX)
    return [_build(context, id.removeprefix(AGENT_PREFIX), items) for id in items]


def check_saved(context: Context, item: Item) -> None:
    """Refuse an agent's item if saving it would leave any agent malformed, or with a tool that does not exist."""
    items = context.store.items.system(AGENT_PREFIX) | {item.id: item}
    for id in items:
        agent = _build(context, id.removeprefix(AGENT_PREFIX), items)
        for tool in agent.definition.tools:
            context.registry[tool]  # raises an error for an unknown name


def workflows(context: Context) -> dict[str, str]:
    """Return the opening comment of each workflow, by name. A workflow is a state doc that calls an agent."""
    found = {}
    for id, item in context.store.items.system(STATE_PREFIX).items():
        name = id.removeprefix(STATE_PREFIX)
        if "/" not in name and name != "after-write" and _CALLS_AN_AGENT.search(item.content):
            found[name] = _opening_comment(item.content)
    return found


def _model_setting(settings: Settings, agent_name: str) -> str:
    """Return the model that is set for one agent alone. Only the four standard agents have such a setting."""
    by_agent = {
        "easy": settings.easy_model,
        "hard": settings.hard_model,
        "wise": settings.wise_model,
        "mini": settings.mini_model,
    }
    return by_agent.get(agent_name, "")


def _build(context: Context, name: str, items: Mapping[str, Item]) -> Agent:
    """Read one agent from the `.agent/` items, which are given by id."""
    fields = _inherited_fields(context, name, items, depth=0)
    try:
        definition = AgentDefinition(**fields)
    except ValidationError as error:
        raise InputError(_explain(name, error)) from None
    item = items[AGENT_PREFIX + name]
    built_in = not item.key and item.author == "lorewell"
    return Agent(name=name, about=_opening_comment(item.content), definition=definition, built_in=built_in)


def _inherited_fields(context: Context, name: str, items: Mapping[str, Item], depth: int) -> Data:
    """Parse an agent's YAML, and lay its fields over those of the agent that it extends, if any."""
    from lorewell.text import pasted_yaml

    item = items.get(AGENT_PREFIX + name)
    if item is None:
        names = [id.removeprefix(AGENT_PREFIX) for id in items]
        raise NotFoundError(f"There is no agent {quote(name)}. {suggest(name, names)}")
    fields = pasted_yaml.load(item.content, context.settings, item.id)
    if not isinstance(fields, dict) or depth > _DEEPEST_EXTENDS:
        raise InputError(
            f"{item.id} is not an agent, or extends itself. See `lorewell get {AGENT_PREFIX}mini` for an example."
        )
    base = str(fields.pop("extends", ""))
    if not base:
        return fields
    return _inherited_fields(context, base, items, depth + 1) | fields


def _explain(name: str, error: ValidationError) -> str:
    """Word the first fault in an agent's definition for its author."""
    fault = error.errors()[0]
    key = str(fault["loc"][0])
    advice = "Correct it."
    if fault["type"] == "extra_forbidden":
        advice = suggest(key, [*AgentDefinition.model_fields, "extends"])
    return f"{AGENT_PREFIX}{name} has a bad {key}: {one_line(fault['msg']).lower()}. {advice}"


def _opening_comment(yaml: str) -> str:
    first_line = yaml.partition("\n")[0]
    return first_line.lstrip("# ") if first_line.startswith("#") else ""
