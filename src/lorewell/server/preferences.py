"""The settings that the workspace may change: models, keys and spending."""

import os
import threading
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace

from lorewell.core.errors import InputError, SettingsError, quote, suggest
from lorewell.core.pasting import trimmed, with_plain_spaces
from lorewell.core.settings import Settings, save_settings
from lorewell.providers import websearch
from lorewell.providers.llm import LanguageModel
from lorewell.runtime.process import Runtime

EDITABLE = (
    "openai_key",
    "anthropic_key",
    "model",
    "model_url",
    "model_key",
    "easy_model",
    "hard_model",
    "wise_model",
    "mini_model",
    "daily_spend_cap",
    "agent_spend",
    "web_search",
    "web_search_key",
    "web_search_url",
)

_saving = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class Preference:
    """A setting as the workspace shows it."""

    name: str
    help: str
    secret: bool
    value: str
    """Always empty for a secret."""
    is_set: bool
    locked: bool
    """Whether a variable in the server's environment overrides the file."""
    problem: str
    """Why it cannot work with the others. It is saved all the same, as what it lacks may be entered next."""


@dataclass(frozen=True, kw_only=True)
class SettingsAdvice:
    """Suggestions about the settings. Each is empty if there is nothing to suggest."""

    embedder: str
    """What to set and install, if much of the store is in languages that the embedder does not know."""


def describe(settings: Settings) -> list[Preference]:
    """List the editable settings with their present values, except those of secrets."""
    declared = {field.name: field for field in fields(Settings)}
    preferences = []
    for name in EDITABLE:
        value = getattr(settings, name)
        secret = not declared[name].repr
        preference = Preference(
            name=name,
            help=declared[name].metadata["help"],
            secret=secret,
            value="" if secret else str(value),
            is_set=bool(value),
            locked=_is_set_in_environment(name),
            problem=_problem_with(name, settings),
        )
        preferences.append(preference)
    return preferences


def save_changes(runtime: Runtime, changes: Mapping[str, str]) -> None:
    """Save changes to the config file, and have a runtime use them."""
    for name, value in changes.items():
        _check_change(name, value)
    with _saving:
        try:
            save_settings({name: trimmed(value) for name, value in changes.items()})
        except SettingsError as error:
            raise InputError(str(error)) from error
        reloaded = Settings.load()
        converted = {name: getattr(reloaded, name) for name in changes}
        runtime.adopt(replace(runtime.owner.settings, **converted))


def _check_change(name: str, value: str) -> None:
    """Refuse a change to a setting that the workspace cannot change, or to a value that is not one plain line."""
    if name not in EDITABLE:
        raise InputError(f"The workspace cannot change {quote(name)}. {suggest(name, EDITABLE)}")
    if _is_set_in_environment(name):
        raise InputError(f"The setting {name} comes from the server's environment. Change it there.")
    if not with_plain_spaces(trimmed(value)).isprintable():
        raise InputError(f"The setting {name} has a line break or a control character. Paste it again.")


def _problem_with(name: str, settings: Settings) -> str:
    """Say why the model or search service that a setting names cannot be used. Returns "" if it can."""
    value = getattr(settings, name)
    wants_web_search = settings.web_search or settings.web_search_key or settings.web_search_url
    try:
        if name == "model" or (name.endswith("_model") and value):
            LanguageModel.configured(replace(settings, model=value))
        elif name == "web_search" and wants_web_search:
            websearch.service(settings)
    except SettingsError as error:
        return str(error)
    return ""


def _is_set_in_environment(name: str) -> bool:
    return bool(os.getenv(f"LOREWELL_{name.upper()}"))
