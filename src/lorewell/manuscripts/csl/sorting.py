"""Putting works in the order that a style's `sort` asks for."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any, TypeVar

from lorewell.manuscripts.csl import dates
from lorewell.manuscripts.csl.marked_text import unmarked
from lorewell.manuscripts.csl.rendering import Rendering, StyledWork
from lorewell.manuscripts.csl.styles import CitationStyle

T = TypeVar("T")

_NAME_OPTIONS = {"names-min": "et-al-min", "names-use-first": "et-al-use-first", "names-use-last": "et-al-use-last"}
_UNDECOMPOSED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "ı": "i", "þ": "th"})
_SORTED_DIGITS = 9


def in_order(things: list[T], work_of: Callable[[T], StyledWork], style: CitationStyle, section: Any) -> list[T]:
    """Sort things by their works, as the style's citation or bibliography does. An empty key always comes last."""
    if section.sort is None or len(things) < 2:
        return things
    for key in reversed(section.sort):
        keyed = [(_words(_value(key, work_of(thing), style, section)), thing) for thing in things]
        filled = [pair for pair in keyed if pair[0]]
        filled.sort(key=lambda pair: pair[0], reverse=key.get("sort") == "descending")
        things = [thing for _, thing in filled] + [thing for words, thing in keyed if not words]
    return things


def _value(key: Any, work: StyledWork, style: CitationStyle, section: Any) -> str:
    options = {option: key.get(name) for name, option in _NAME_OPTIONS.items() if name in key.attrib}
    item = Rendering(work=work, section=section, sort_options=options | {"name-as-sort-order": "all"})
    if key.get("macro"):
        return str(style.macro(key.get("macro")).render_as_group(item))
    variable = key.get("variable", "")
    if variable in work.variables.dates:
        return dates.sort_key(work.variables.dates[variable], list(dates.PARTS))
    if variable in work.variables.names:
        keeps_particle = section.get_root().get("demote-non-dropping-particle") == "never"
        parts = []
        for name in work.variables.names[variable]:
            parts += [name.particle, name.family] if keeps_particle else [name.family, name.particle]
            parts += [name.dropping_particle, name.given, name.suffix]
        return " ".join(parts)
    text = item.text(variable)
    return text.zfill(_SORTED_DIGITS) if text.isdecimal() else text


def _words(text: str) -> list[str]:
    """Return the words by which a text sorts, whatever their case, accents and punctuation."""
    letters = unicodedata.normalize("NFKD", unmarked(text).casefold().translate(_UNDECOMPOSED))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"\w+", bare.replace("’", ""))
