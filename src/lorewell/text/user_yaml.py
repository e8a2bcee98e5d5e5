"""Reading users' YAML within limits."""

import math
import re
from collections.abc import Iterator

import yaml

from lorewell.core.errors import InputError, one_line
from lorewell.core.settings import Settings

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONSTANTS = {"true": True, "True": True, "false": False, "False": False, "null": None, "~": None, "": None}


def load_text(text: str, settings: Settings, what: str) -> object:
    """Load YAML with every value left as written: `no`, `1.10` and `12:30` stay text."""
    try:
        check_limits(text, settings, what)
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        raise InputError(f"{what} is not valid YAML: {describe(error)}. Correct it.") from error


def describe(error: yaml.YAMLError) -> str:
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        return f"{error.problem} on line {error.problem_mark.line + 1}"
    return one_line(error)


def check_limits(text: str, settings: Settings, what: str) -> None:
    """Measure size and depth from the parser's events, before anything is built. An alias counts as its target."""
    settings.enforce("max_yaml_kb", len(text.encode()) / 1000, what)
    size = 0
    anchors: dict[str, tuple[int, int]] = {}  # size and height
    unclosed: list[tuple[str | None, int]] = []  # anchor, and the size before it
    deepest = [0]  # the greatest depth reached inside the document and each unclosed collection
    for event in _events(text, settings, what):
        if isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, size))
            deepest.append(len(unclosed))
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            (anchor, before), reached = unclosed.pop(), deepest.pop()
            deepest[-1] = max(deepest[-1], reached)
            if anchor:
                anchors[anchor] = size - before, reached - len(unclosed)
        elif isinstance(event, yaml.ScalarEvent):
            size += len(event.value) + 1
            if event.anchor:
                anchors[event.anchor] = len(event.value) + 1, 0
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise yaml.MarkedYAMLError(problem="an alias has no finished anchor", problem_mark=event.start_mark)  # type: ignore[arg-type]
            grown, height = anchors[event.anchor]
            size, deepest[-1] = size + grown, max(deepest[-1], len(unclosed) + height)
        settings.enforce("max_yaml_kb", size / 1000, f"{what}, with its aliases expanded,")
        settings.enforce("max_yaml_depth", deepest[-1], f"{what}'s nesting")


def _events(text: str, settings: Settings, what: str) -> Iterator[yaml.Event]:
    try:
        yield from yaml.parse(text, _Loader)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # the parser looks ahead, and has met its own limit first
            settings.enforce("max_yaml_depth", math.inf, f"{what}'s nesting")
        raise


def compose(text: str, settings: Settings, what: str) -> yaml.Node | None:
    """The document as nodes, which know their lines."""
    check_limits(text, settings, what)
    node: yaml.Node | None = yaml.compose(text, _Loader)
    return node


def typed(text: str) -> object:
    """An unquoted value's meaning. It is a number only if it would be written back the same, so `1.10` stays text."""
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if re.fullmatch(r"-?\d{1,18}(\.\d{1,18})?", text):
        number = float(text) if "." in text else int(text)
        return number if str(number) == text else text
    return text
