"""Reading a state doc. Whatever is wrong with it is reported with its line."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, cast

import yaml

from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.settings import Settings
from lorewell.core.types import STATES, Data
from lorewell.flows.conditions import Condition
from lorewell.text import user_yaml

Status: TypeAlias = Literal["done", "error", "stopped"]

_DOC_KEYS = ("match", "rules", "post")
_FRAGMENT_KEYS = ("order", "rules")
_RULE_KEYS = ("id", "when", "do", "with", "then", "return", "on_error")
_ID = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_ORDER = re.compile(r"(after|before)(?::\s*(\S+))?")


@dataclass(frozen=True)
class Ending:
    """A `return`, which has a status, or a `then`, which has a state."""

    status: Status | None
    state: str | None
    values: Data | None


@dataclass(frozen=True)
class Rule:
    source: str
    lines: dict[str, int]
    """The line of each key and of each argument (`with.limit`); the rule's own is under ""."""
    id: str | None = None
    when: Condition | None = None
    do: str | None = None
    arguments: Data = field(default_factory=dict)
    ending: Ending | None = None
    continues: bool = False

    @property
    def variable(self) -> str | None:
        """Its id as conditions spell it."""
        return self.id and self.id.replace("-", "_")

    @property
    def label(self) -> str:
        return self.id or self.do or f"line {self.lines['']}"

    def place(self, key: str = "") -> str:
        return f"{self.source}, line {self.lines.get(key) or self.lines['']}"


@dataclass(frozen=True)
class StateDoc:
    source: str
    match: Literal["sequence", "all"]
    rules: tuple[Rule, ...]
    post: tuple[Rule, ...] = ()
    order: tuple[str, str | None] = ("after", None)
    """Where a fragment's rules go: a side, and the id of a rule or None for the whole list."""


@contextmanager
def located(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{place}: {error}") from error


def parse(text: str, source: str, settings: Settings, *, fragment: bool = False) -> StateDoc:
    return _StateDocReader(source).doc(_compose(text, source, settings), fragment)


def _compose(text: str, source: str, settings: Settings) -> yaml.Node:
    try:
        node = user_yaml.compose(text, settings, source)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line = text.split("\n")[mark.line] if mark and mark.line <= text.count("\n") else ""
        needs_quotes = re.search(r":\s+[!{][\w(]|when:", line)
        hint = "Put the condition or template in quotes." if needs_quotes else "Check its indentation and quotes."
        raise InputError(f"{source} is not valid YAML: {user_yaml.describe(error)}. {hint}") from error
    if node is None:
        raise InputError(f"{source}, line 1: The doc is empty. Give it a list of rules.")
    return node


class _StateDocReader:
    def __init__(self, source: str) -> None:
        self._source = source

    def doc(self, node: yaml.Node, fragment: bool) -> StateDoc:
        if isinstance(node, yaml.SequenceNode):
            return StateDoc(self._source, "sequence", self._rules(node))
        keys = self._mapping(node, _FRAGMENT_KEYS if fragment else _DOC_KEYS, "A state doc")
        if "rules" not in keys:
            raise self._error(node, "The doc has no rules. Add `rules:` with a list of them.")
        match = self._choice(keys["match"], "match", ("sequence", "all")) if "match" in keys else "sequence"
        if "post" in keys and match != "all":
            raise self._error(keys["post"], "Only `match: all` has post rules. Move them to the end of rules.")
        order = _ORDER.fullmatch(self._text(keys["order"], "order") if "order" in keys else "after")
        if order is None:
            raise self._error(keys["order"], "Unknown order. Write after, before, after:ID or before:ID.")
        post = self._rules(keys["post"]) if "post" in keys else ()
        return StateDoc(
            self._source,
            "all" if match == "all" else "sequence",
            self._rules(keys["rules"]),
            post,
            (order[1], order[2]),
        )

    def _rules(self, node: yaml.Node) -> tuple[Rule, ...]:
        if not isinstance(node, yaml.SequenceNode):
            raise self._error(node, "Rules must be a list. Start each with a dash.")
        return tuple(self._rule(rule) for rule in node.value)

    def _rule(self, node: yaml.Node) -> Rule:
        keys = self._mapping(node, _RULE_KEYS, "A rule")
        lines = {"": _line(node)} | {key.value: _line(key) for key, _ in node.value}
        if not keys.keys() & {"do", "then", "return"}:
            raise self._error(node, "The rule does nothing. Give it do, then or return.")
        if "then" in keys and "return" in keys:
            raise self._error(keys["then"], "A rule cannot both return and go on. Keep either return or then.")
        if "do" not in keys and (stray := keys.keys() & {"with", "on_error"}):
            key = min(stray)
            raise self._error(keys[key], f"`{key}` belongs to a do. To return data, write return: {{status, with}}.")
        id = self._text(keys["id"], "id") if "id" in keys else None
        if id is not None and not _ID.fullmatch(id):
            raise self._error(keys["id"], f"{quote(id)} cannot be a rule's id. Use letters, digits, - and _.")
        when = None
        if "when" in keys:
            source = self._text(keys["when"], "when")
            with located(f"{self._source}, line {lines['when']}"):
                when = Condition(source)
        arguments = self._values(keys["with"]) if "with" in keys else {}
        if arguments:
            lines |= {f"with.{key.value}": _line(key) for key, _ in keys["with"].value}
        continues = (
            "on_error" in keys and self._choice(keys["on_error"], "on_error", ("continue", "stop")) == "continue"
        )
        do = self._text(keys["do"], "do") if "do" in keys else None
        return Rule(self._source, lines, id, when, do, arguments, self._ending(keys), continues)

    def _ending(self, keys: dict[str, yaml.Node]) -> Ending | None:
        key = next((key for key in ("return", "then") if key in keys), None)
        if key is None:
            return None
        node, head, values = keys[key], "status" if key == "return" else "state", None
        if isinstance(node, yaml.MappingNode):
            inner = self._mapping(node, (head, "with"), key)
            values = self._values(inner["with"]) if "with" in inner else None
            if head not in inner:
                if key == "then":
                    raise self._error(node, "then names no state. Add `state:`.")
                return Ending("done", None, values)
            node = inner[head]
        if key == "then":
            return Ending(None, self._text(node, "then").removeprefix(STATES), values)
        return Ending(cast(Status, self._choice(node, "status", ("done", "error", "stopped"))), None, values)

    def _values(self, node: yaml.Node) -> Data:
        value = self._value(node)
        if value is not None and not isinstance(value, dict):
            raise self._error(node, "`with` takes names and values. Write them as `name: value`.")
        return value or {}

    def _value(self, node: yaml.Node) -> object:
        self._check_quoting(node)
        if isinstance(node, yaml.MappingNode):
            return {key: self._value(value) for key, value in self._mapping(node, None, "It").items()}
        if isinstance(node, yaml.SequenceNode):
            return [self._value(value) for value in node.value]
        return node.value if cast(yaml.ScalarNode, node).style else user_yaml.typed(node.value)

    def _mapping(self, node: yaml.Node, allowed: Collection[str] | None, what: str) -> dict[str, yaml.Node]:
        self._check_quoting(node)
        if not isinstance(node, yaml.MappingNode):
            raise self._error(node, f"{what} must be keys and values. Use: {', '.join(allowed or ())}.")
        found = {}
        for key, value in node.value:
            name = self._text(key, "A key")
            if allowed is not None and name not in allowed:
                raise self._error(key, f"Unknown key {quote(name)}. {suggest(name, allowed)}")
            if name in found:
                raise self._error(key, f"The key {quote(name)} is given twice. Remove one.")
            found[name] = value
        return found

    def _choice(self, node: yaml.Node, what: str, choices: Collection[str]) -> str:
        if (text := self._text(node, what)) not in choices:
            raise self._error(node, f"Unknown {what} {quote(text)}. {suggest(text, choices)}")
        return text

    def _text(self, node: yaml.Node, what: str) -> str:
        self._check_quoting(node)
        if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
            raise self._error(node, f"{what} must be text. Write it on the same line.")
        return str(node.value)

    def _check_quoting(self, node: yaml.Node) -> None:
        """YAML gives its own meaning to a leading ! or brace, and both are easy to leave unquoted."""
        if not node.tag.startswith("tag:yaml.org,2002:") or (node.tag.rpartition(":")[2] not in ("str", "seq", "map")):
            raise self._error(node, "YAML reads a leading ! as a tag. Put the condition in quotes.")
        if isinstance(node, yaml.MappingNode) and node.flow_style and len(node.value) == 1:
            key, value = node.value[0]
            if isinstance(key.value, str) and value.value == "" and not value.style and "." in key.value:
                raise self._error(node, f'YAML reads a template as a mapping. Put it in quotes: "{{{key.value}}}".')

    def _error(self, node: yaml.Node, message: str) -> InputError:
        return InputError(f"{self._source}, line {_line(node)}: {message}")


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1
