"""Reading users' YAML within limits."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import yaml

from lorewell.core.errors import InputError, one_line
from lorewell.core.settings import Settings

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONSTANTS = {"true": True, "True": True, "false": False, "False": False, "null": None, "~": None, "": None}
_NUMBER = re.compile(r"-?\d{1,18}(\.\d{1,18})?")
_MAY_OPEN_COLLECTION = re.compile(r"[\[{:?-]")
_MOST_SIZE_PER_CHARACTER = 3  # a lone `?` is a mapping, a key and a value
_KB = 1000


def load_text(text: str, settings: Settings, what: str) -> object:
    """Load YAML with every value left as written: `no`, `1.10` and `12:30` stay text. `what` starts any message."""
    try:
        check_limits(text, settings, what)
        return yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        raise InputError(f"{what} is not valid YAML: {describe(error)}. Correct it.") from error


def compose(text: str, settings: Settings, what: str) -> yaml.Node | None:
    """Parse a document into nodes, which know their lines; None if it is empty. Bad YAML raises a YAMLError."""
    check_limits(text, settings, what)
    node: yaml.Node | None = yaml.compose(text, _Loader)
    return node


def describe(error: yaml.YAMLError) -> str:
    """Word a YAML error for a message, with its line if that is known."""
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        return f"{error.problem} on line {error.problem_mark.line + 1}"
    return one_line(error)


def typed(text: str) -> object:
    """Return what an unquoted value means: a boolean, None, a number or else the text.

    It is a number only if it would be written back the same, so `1.10` stays text.
    """
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    if _NUMBER.fullmatch(text):
        number = float(text) if "." in text else int(text)
        if str(number) == text:
            return number
    return text


def events(text: str) -> Iterator[yaml.Event]:
    """Yield the parser's events, which builds nothing. Bad YAML raises a YAMLError."""
    yield from yaml.parse(text, _Loader)


def check_size(text: str, settings: Settings, what: str) -> None:
    """Refuse a text that is too long to be parsed."""
    settings.enforce("max_yaml_kb", len(text.encode()) / _KB, what)


def check_limits(text: str, settings: Settings, what: str) -> None:
    """Refuse YAML that is too large or too deeply nested, before anything is built. An alias counts as its target."""
    check_size(text, settings, what)
    if _is_surely_within_limits(text, settings):
        return
    measure = _ExpandedMeasure()
    for event in _parse_events(text, settings, what):
        measure.add(event)
        settings.enforce("max_yaml_kb", measure.size / _KB, f"{what}, with its aliases expanded,")
        settings.enforce("max_yaml_depth", measure.depth, f"{what}'s nesting")


def _is_surely_within_limits(text: str, settings: Settings) -> bool:
    """Say, without parsing it, that a text has no alias, and too few characters to be too large or too deep."""
    if "*" in text or _MOST_SIZE_PER_CHARACTER * len(text) > settings.max_yaml_kb * _KB:
        return False
    return len(_MAY_OPEN_COLLECTION.findall(text)) <= settings.max_yaml_depth


class _AnchoredValue(NamedTuple):
    """How much an alias of a value adds to a document."""

    size: int
    levels: int


@dataclass
class _OpenCollection:
    """A list or a mapping whose end has not been read yet, or the document itself."""

    anchor: str | None
    size_before: int
    deepest: int
    """The greatest depth reached inside it so far, counted from the top of the document."""


class _ExpandedMeasure:
    """The size and depth that a document would have with its aliases expanded, kept up from the parser's events."""

    def __init__(self) -> None:
        self.size = 0
        """One for each value, and one for each character of a scalar."""
        self._anchors: dict[str, _AnchoredValue] = {}
        self._open = [_OpenCollection(anchor=None, size_before=0, deepest=0)]
        """The document, then each collection that is open, outermost first."""

    @property
    def depth(self) -> int:
        """The greatest depth reached so far inside the innermost open collection."""
        return self._open[-1].deepest

    @property
    def _level(self) -> int:
        """How many collections are open."""
        return len(self._open) - 1

    def add(self, event: yaml.Event) -> None:
        """Take the parser's next event into account."""
        if isinstance(event, yaml.CollectionStartEvent):
            self._open.append(_OpenCollection(anchor=event.anchor, size_before=self.size, deepest=self._level + 1))
            self.size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            self._close_collection()
        elif isinstance(event, yaml.ScalarEvent):
            self._add_scalar(event)
        elif isinstance(event, yaml.AliasEvent):
            self._add_alias(event)

    def _close_collection(self) -> None:
        """End the innermost collection, and remember its measure if it has an anchor."""
        closed = self._open.pop()
        self._reach(closed.deepest)
        if closed.anchor:
            size = self.size - closed.size_before
            self._anchors[closed.anchor] = _AnchoredValue(size=size, levels=closed.deepest - self._level)

    def _add_scalar(self, event: yaml.ScalarEvent) -> None:
        size = len(event.value) + 1
        self.size += size
        if event.anchor:
            self._anchors[event.anchor] = _AnchoredValue(size=size, levels=0)

    def _add_alias(self, event: yaml.AliasEvent) -> None:
        """Count an alias as the value that it stands for. Refuse one inside that value, which would never end."""
        if event.anchor not in self._anchors:
            mark: Any = event.start_mark  # the C parser's marks are of another class than the error declares
            raise yaml.MarkedYAMLError(problem="an alias has no finished anchor", problem_mark=mark)
        target = self._anchors[event.anchor]
        self.size += target.size
        self._reach(self._level + target.levels)

    def _reach(self, depth: int) -> None:
        """Note that something in the innermost open collection lies at this depth."""
        innermost = self._open[-1]
        innermost.deepest = max(innermost.deepest, depth)


def _parse_events(text: str, settings: Settings, what: str) -> Iterator[yaml.Event]:
    """Yield the parser's events. It looks ahead, so it may meet its own limit on depth first; report that as ours."""
    try:
        yield from events(text)
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):
            settings.enforce("max_yaml_depth", math.inf, f"{what}'s nesting")
        raise
