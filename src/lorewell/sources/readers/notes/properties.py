"""Parsing a note's properties, in any syntax, with every value left as it was written."""

import json
import re
from collections.abc import Callable
from datetime import date, time
from typing import NamedTuple

from lorewell.core.errors import InputError, LimitError
from lorewell.core.settings import Settings
from lorewell.core.types import Data, fold
from lorewell.text import links
from lorewell.text.front_matter import FrontMatter

_WHAT = "its front matter"
_KB = 1000
_YAML_FIELD = re.compile(r"^(?=[^\s#-])([^:\n]+):(?=\s|$)", re.MULTILINE)
_TOML_FIELD = re.compile(r"^[ \t]*([\w\"'-]+)[ \t]*=", re.MULTILINE)
_JSON_FIELD = re.compile(r'^[ \t{]*"([^"\n]+)"[ \t]*:', re.MULTILINE)
_LOGSEQ_FIELD = re.compile(r"^[- ]*(\S+?)::", re.MULTILINE)
_HEADER_FIELD = re.compile(r"^(\w[^:\n]*):", re.MULTILINE)
_INLINE_KEY = r"\w(?:[\w /-]{0,38}\w)?"
_FIELD_ON_A_LINE = re.compile(rf"^(?:\*\*)?({_INLINE_KEY})(?:\*\*)?:: (.+)", re.MULTILINE)
_FIELD_IN_BRACKETS = re.compile(rf"[\[(]({_INLINE_KEY}):: ((?:\[\[[^\[\]\n]*\]\]|[^\[\]()\n])+)[\])]")
_START_OF_FIELD = re.compile(rf"(?:^|[\[(])(?:\*\*)?({_INLINE_KEY})(?:\*\*)?:: ", re.MULTILINE)
_LIST_ENTRY = re.compile(r"^\s*- (.*)", re.MULTILINE)
_ENTRY_BETWEEN_COMMAS = re.compile(r"#?\[\[[^\[\]]*\]\]|#[^\s,]+|[^\s,，](?:(?! #)[^,，\n])*")
_PLACEHOLDER = re.compile(r"\{\{[^{}\n]*\}\}|<%[^\n]{0,200}?%>")
_LISTS = ("tags", "tag", "alias", "aliases")
_QUOTES_AND_SPACE = "\"' "


class Properties(NamedTuple):
    """A note's fields."""

    fields: Data
    warning: str = ""
    """What to say if they are not valid in their syntax."""


def parse(front: FrontMatter, settings: Settings) -> Properties:
    """Parse front matter as a whole, or one field at a time if the whole is not valid."""
    if not front.text.strip():
        return Properties({})
    if front.syntax == "yaml":
        return _parse_yaml(front.text, settings)
    settings.enforce("max_yaml_kb", len(front.text.encode()) / _KB, _WHAT)
    if front.syntax == "toml":
        return _parse_toml(front.text, settings)
    if front.syntax == "json":
        return _parse_json(front.text, settings)
    if front.syntax == "pandoc":
        values = [line.removeprefix("%").strip() for line in front.text.splitlines()]
        return Properties(dict(zip(("title", "author", "date"), values, strict=False)))
    pattern = _LOGSEQ_FIELD if front.syntax == "logseq" else _HEADER_FIELD
    return Properties({name: plain_value(name, written) for name, written in _written_fields(front.text, pattern)})


def inline_fields(body: str) -> Data:
    """Return Dataview's fields outside code: `key:: value` on a line of its own, or in brackets within a line."""
    if ":: " not in body:
        return {}
    prose = links.prose(body).text
    outside_code = set(_START_OF_FIELD.findall(prose))
    values_by_name: dict[str, list[str]] = {}
    for name, value in _FIELD_ON_A_LINE.findall(body) + _FIELD_IN_BRACKETS.findall(body):
        if name in outside_code:
            values_by_name.setdefault(name, []).append(value.strip())
    fields: Data = {}
    for name, values in values_by_name.items():
        fields[name] = plain_value(name, values[0]) if len(values) == 1 else values
    return fields


def plain_value(name: str, written: str) -> str | list[str]:
    """Read a value in a syntax that has no lists. Commas separate tags and aliases, and other text stays whole."""
    if fold(name) in _LISTS:
        return [entry.strip(_QUOTES_AND_SPACE) for entry in _ENTRY_BETWEEN_COMMAS.findall(written)]
    return " ".join(written.split())


def _parse_yaml(text: str, settings: Settings) -> Properties:
    whole = _load_yaml(text, settings)
    if whole is not None:
        return Properties(whole)
    fields: Data = {}
    for name, written in _written_fields(text, _YAML_FIELD):
        entries = [entry.strip(_QUOTES_AND_SPACE) for entry in _LIST_ENTRY.findall(written)]
        as_text = {name.strip(_QUOTES_AND_SPACE): entries or " ".join(written.split())}
        fields |= _load_yaml(f"{name}:{written}", settings) or as_text
    filled_in = _PLACEHOLDER.sub("x", text)
    if filled_in != text and _load_yaml(filled_in, settings) is not None:  # a template, and nothing to warn of
        return Properties(fields)
    return _read_by_field(fields, "YAML")


def _parse_toml(text: str, settings: Settings) -> Properties:
    import tomllib

    def load(toml: str) -> Data | None:
        return _load(lambda: tomllib.loads(toml, parse_float=str), settings)

    whole = load(text)
    if whole is not None:
        return Properties(whole)
    fields: Data = {}
    for name, written in _written_fields(text, _TOML_FIELD):
        fields |= load(f"{name} ={written}") or _as_text(name, written)
    return _read_by_field(fields, "TOML")


def _parse_json(text: str, settings: Settings) -> Properties:
    """Parse an object. Between `;;;` lines, Hexo leaves out its braces."""

    def load(members: str) -> Data | None:
        return _load(lambda: json.loads(f"{{{members}}}", parse_float=str, parse_int=str, parse_constant=str), settings)

    members = text.strip()
    if members.startswith("{"):
        members = members[1:].removesuffix("}")
    whole = load(members)
    if whole is not None:
        return Properties(whole)
    fields: Data = {}
    for name, written in _written_fields(members, _JSON_FIELD):
        value = written.strip().removesuffix(",")
        fields |= load(f'"{name}": {value}') or _as_text(name, value)
    return _read_by_field(fields, "JSON")


def _written_fields(text: str, name_pattern: re.Pattern[str]) -> list[tuple[str, str]]:
    """List each field's name, with all that is written up to the next one."""
    names_and_values = name_pattern.split(text)[1:]
    return list(zip(names_and_values[::2], names_and_values[1::2], strict=True))


def _as_text(name: str, written: str) -> Data:
    return {name.strip(_QUOTES_AND_SPACE): " ".join(written.split()).strip(_QUOTES_AND_SPACE)}


def _read_by_field(fields: Data, syntax: str) -> Properties:
    """Add the warning to fields that were read one at a time."""
    if not fields:  # this was no front matter, but text between two horizontal rules
        return Properties({})
    return Properties(fields, warning=f"the front matter is not valid {syntax}, so it was read field by field")


def _load_yaml(text: str, settings: Settings) -> Data | None:
    """Load YAML, or return None if it is not valid or not a mapping. Going over a limit is still an error."""
    from lorewell.text.user_yaml import load_text

    try:
        loaded = load_text(text, settings, _WHAT)
    except LimitError:
        raise
    except InputError:
        return None
    return loaded if isinstance(loaded, dict) else None


def _load(parser: Callable[[], Data], settings: Settings) -> Data | None:
    """Run a parser of TOML or JSON, and turn its values back into text. Returns None if it fails."""
    try:
        loaded = parser()
    except (ValueError, RecursionError):
        return None
    return {name: _as_written(value, settings, depth=1) for name, value in loaded.items()}


def _as_written(value: object, settings: Settings, depth: int) -> object:
    """Turn the numbers, dates and truth values in a field into text, as those of YAML are kept."""
    settings.enforce("max_yaml_depth", depth, f"{_WHAT}'s nesting")
    if isinstance(value, dict):
        return {name: _as_written(inner, settings, depth + 1) for name, inner in value.items()}
    if isinstance(value, list):
        return [_as_written(inner, settings, depth + 1) for inner in value]
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, date | time):
        return value.isoformat().replace("+00:00", "Z")
    return "" if value is None else str(value)
