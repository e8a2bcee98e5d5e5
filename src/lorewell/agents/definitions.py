"""What an agent is: the YAML at `.agent/NAME`."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from lorewell.core.errors import InputError, NotFoundError, one_line, quote, suggest
from lorewell.core.grants import Grant
from lorewell.core.types import AGENTS, STATES, Data, Item
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context

# No agent can be given more: none deletes, changes dot-prefixed items or reads local files.
_GRANTS = {
    "notes": {Grant.NOTES, Grant.APPEND_NOTES},
    "docs": {Grant.DOCS, Grant.APPEND_DOCS},
    "append": {Grant.APPEND_NOTES, Grant.APPEND_DOCS},
    "fetch": {Grant.FETCH},
}
_WORKFLOW = re.compile(r"""(?m)^[^#\n]*\bdo["']?:\s*["']?(?:run_agent|integrate)\b""")
_LONGEST_LINEAGE = 5


class Definition(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    prompt: str
    model: str = ""
    effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] = "low"
    tools: tuple[str, ...] = ()
    grants: tuple[Literal["notes", "docs", "append", "fetch"], ...] = ()
    worker: bool = False
    """Whether it takes delegated tasks, instead of conversations."""


@dataclass(frozen=True)
class Agent:
    name: str
    about: str
    definition: Definition
    built_in: bool

    def model(self, context: Context) -> LanguageModel | None:
        """Its setting; then the one model that is set for all; then its own, or failing a key for that, any."""
        settings = context.settings
        if (
            chosen := getattr(settings, f"{self.name}_model", "")
            if self.name in ("easy", "hard", "wise", "mini")
            else ""
        ):
            return LanguageModel.configured(replace(settings, model=chosen))
        common = LanguageModel.configured(settings)
        if common is None or (settings.model and self.built_in) or not self.definition.model:
            return common
        return LanguageModel.named(self.definition.model, settings) or common

    def acting(self, context: Context) -> Context:
        """It has the grants that both it and its caller have."""
        own = {grant for name in self.definition.grants for grant in _GRANTS[name]}
        caller = replace(context.caller, grants=context.caller.grants & own, agent=self.name, direct=False, roots=())
        return replace(context, caller=caller)


def every(context: Context) -> list[Agent]:
    found = context.store.items.system(AGENTS)
    return [_agent(context, id.removeprefix(AGENTS), found) for id in found]


def load(context: Context, name: str) -> Agent:
    return _agent(context, name, context.store.items.system(AGENTS))


def check_saved(context: Context, item: Item) -> None:
    found = context.store.items.system(AGENTS) | {item.id: item}
    for id in found:
        for tool in _agent(context, id.removeprefix(AGENTS), found).definition.tools:
            context.registry[tool]


def workflows(context: Context) -> dict[str, str]:
    """The state docs that call an agent, each with its opening comment."""
    docs = {id.removeprefix(STATES): item.content for id, item in context.store.items.system(STATES).items()}
    return {
        name: _about(text)
        for name, text in docs.items()
        if "/" not in name and name != "after-write" and _WORKFLOW.search(text)
    }


def _agent(context: Context, name: str, found: dict[str, Item]) -> Agent:
    fields = _fields(context, name, found, 0)
    try:
        definition = Definition(**fields)
    except ValidationError as error:
        fault = error.errors()[0]
        key = str(fault["loc"][0])
        hint = (
            suggest(key, [*Definition.model_fields, "extends"]) if fault["type"] == "extra_forbidden" else "Correct it."
        )
        raise InputError(f"{AGENTS}{name} has a bad {key}: {one_line(fault['msg']).lower()}. {hint}") from None
    item = found[AGENTS + name]
    return Agent(name, _about(item.content), definition, built_in=not item.key and item.author == "lorewell")


def _fields(context: Context, name: str, found: dict[str, Item], depth: int) -> Data:
    from lorewell.text.user_yaml import load_text

    if (item := found.get(AGENTS + name)) is None:
        raise NotFoundError(
            f"There is no agent {quote(name)}. {suggest(name, (id.removeprefix(AGENTS) for id in found))}"
        )
    fields = load_text(item.content, context.settings, item.id)
    if not isinstance(fields, dict) or depth > _LONGEST_LINEAGE:
        raise InputError(
            f"{item.id} is not an agent, or extends itself. See `lorewell get {AGENTS}mini` for an example."
        )
    base = str(fields.pop("extends", ""))
    return (_fields(context, base, found, depth + 1) if base else {}) | fields


def _about(text: str) -> str:
    first = text.partition("\n")[0]
    return first.lstrip("# ") if first.startswith("#") else ""
