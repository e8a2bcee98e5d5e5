"""The settings that the workspace may change: models, keys and spending."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace

from lorewell.core.errors import InputError, SettingsError, quote, suggest
from lorewell.core.settings import Settings, save_settings
from lorewell.providers import websearch
from lorewell.providers.llm import LanguageModel

EDITABLE = (
    *("openai_key", "anthropic_key", "model", "model_url", "model_key"),
    *("easy_model", "hard_model", "wise_model", "mini_model", "daily_spend_cap", "agent_spend"),
    *("web_search", "web_search_key", "web_search_url"),
)


@dataclass(frozen=True)
class Preference:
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


def shown(settings: Settings) -> list[Preference]:
    known = {field.name: field for field in fields(Settings)}
    return [
        Preference(
            name,
            field.metadata["help"],
            not field.repr,
            str(value) * field.repr,
            bool(value),
            _locked(name),
            _problem(name, settings),
        )
        for name in EDITABLE
        for field, value in [(known[name], getattr(settings, name))]
    ]


def changed(settings: Settings, changes: Mapping[str, str]) -> Settings:
    """Save the changes, and give the settings with them."""
    for name, value in changes.items():
        if name not in EDITABLE:
            raise InputError(f"The workspace cannot change {quote(name)}. {suggest(name, EDITABLE)}")
        if _locked(name):
            raise InputError(f"The setting {name} comes from the server's environment. Change it there.")
        if not value.isprintable():
            raise InputError(f"The setting {name} has a line break or a control character. Paste it again.")
    try:
        save_settings({name: value.strip() for name, value in changes.items()})
    except SettingsError as error:
        raise InputError(str(error)) from error
    loaded = Settings.load()
    return replace(settings, **{name: getattr(loaded, name) for name in changes})


def _problem(name: str, settings: Settings) -> str:
    try:
        if name == "model" or (name.endswith("_model") and getattr(settings, name)):
            LanguageModel.configured(replace(settings, model=getattr(settings, name)))
        elif name == "web_search" and (settings.web_search or settings.web_search_key or settings.web_search_url):
            websearch.service(settings)
    except SettingsError as error:
        return str(error)
    return ""


def _locked(name: str) -> bool:
    return bool(os.getenv(f"LOREWELL_{name.upper()}"))
