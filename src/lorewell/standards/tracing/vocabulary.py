"""What the names of a language's libraries mean for a value. They are listed in `builtin/tracing.yaml`."""

import re
from dataclasses import dataclass, fields
from functools import cache

import yaml

from lorewell.core import builtin

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MATCHES_NOTHING = "(?!)"


@dataclass(frozen=True, kw_only=True)
class LibraryNames:
    """Regular expressions for one language. The data file says what each is matched against."""

    request: re.Pattern[str]
    not_request: re.Pattern[str]
    handlers: re.Pattern[str]
    routers: re.Pattern[str]
    responses: re.Pattern[str]
    listeners: re.Pattern[str]
    routes: re.Pattern[str]
    input_parameters: re.Pattern[str]
    not_input_parameters: re.Pattern[str]
    constrained_parameters: re.Pattern[str]
    constrained_fields: re.Pattern[str]
    number_types: re.Pattern[str]
    numbers: re.Pattern[str]
    harmless: re.Pattern[str]
    accessors: re.Pattern[str]
    parts: re.Pattern[str]
    views: re.Pattern[str]
    normalisers: re.Pattern[str]
    carriers: re.Pattern[str]
    conversions: re.Pattern[str]
    joins: re.Pattern[str]
    formats: re.Pattern[str]
    writes: re.Pattern[str]
    appends: re.Pattern[str]
    fills: re.Pattern[str]
    fallbacks: re.Pattern[str]
    maps: re.Pattern[str]
    transforms: re.Pattern[str]
    exits: re.Pattern[str]
    validators: re.Pattern[str]
    allow_lists: re.Pattern[str]


@cache
def names_of(language: str) -> LibraryNames:
    """Return the names for a language: those that all share, and its own."""
    sections = yaml.load(builtin.read("tracing.yaml"), _Loader)
    patterns = {}
    for entry in fields(LibraryNames):
        alternatives = sections["all"].get(entry.name, []) + sections[language].get(entry.name, [])
        patterns[entry.name] = re.compile("|".join(alternatives) or _MATCHES_NOTHING)
    return LibraryNames(**patterns)
