"""Reading a state doc from its YAML. Whatever is wrong with it is reported with its line."""

import re
from collections.abc import Collection
from typing import Literal, TypeAlias, TypeVar, cast

import yaml

from lorewell.core import pasting
from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.settings import Settings
from lorewell.core.types import STATE_PREFIX, Data
from lorewell.flows.conditions import Condition
from lorewell.flows.state_docs import Ending, Placement, Rule, StateDoc, Status, located
from lorewell.text import pasted_yaml, user_yaml

_Choice = TypeVar("_Choice", bound=str)
_Nodes: TypeAlias = dict[str, yaml.Node]
"""The values of a YAML mapping, by key."""

_DOC_KEYS = ("match", "rules", "post")
_FRAGMENT_KEYS = ("order", "rules")
_RULE_KEYS = ("id", "when", "do", "with", "then", "return", "on_error")
_MATCHES: tuple[Literal["sequence", "all"], ...] = ("sequence", "all")
_STATUSES: tuple[Status, ...] = ("done", "error", "stopped")
_RULE_ID = re.compile(r"[A-Za-z_][A-Za-z0-9_-]*")
_ORDER = re.compile(r"(?P<side>after|before)(?::\s*(?P<rule_id>\S+))?")
_CONDITION_OR_TEMPLATE = re.compile(r":\s+[!{][\w(]|when:")
_KEEPS_FRONT_MATTER = re.compile(r"---\r?\ntags:\r?\n(?: +(?!active:)\w+:.*\n)+---(?=\r?\n)")


def parse(text: str, source: str, settings: Settings, *, fragment: bool = False) -> StateDoc:
    """Read a state doc or a fragment, which messages call `source`. Only its form is checked here."""
    text = pasted_yaml.mended(_without_front_matter(text), settings, source)
    try:
        node = user_yaml.compose(text, settings, source)
    except yaml.YAMLError as error:
        hint = pasted_yaml.advice(text, error) or _yaml_hint(text, error)
        raise InputError(f"{source} is not valid YAML: {user_yaml.describe(error)}. {hint}") from error
    if node is None:
        raise InputError(f"{source}, line 1: The doc is empty. Give it a list of rules.")
    allowed_keys = _FRAGMENT_KEYS if fragment else _DOC_KEYS
    return _StateDocReader(source).read_doc(node, allowed_keys)


def _without_front_matter(text: str) -> str:
    """Blank the tags that keep's files of state docs start with. `active` is not passed over, as it has a meaning."""
    front_matter = _KEEPS_FRONT_MATTER.match(text)
    if front_matter is None:
        return text
    return "\n" * front_matter[0].count("\n") + text[front_matter.end() :]


def _yaml_hint(text: str, error: yaml.YAMLError) -> str:
    """Suggest a remedy for a YAML error, from the look of the line at which it was found."""
    mark = getattr(error, "problem_mark", None)
    lines = pasting.split_lines(text)
    if mark and mark.line < len(lines) and _CONDITION_OR_TEMPLATE.search(lines[mark.line]):
        return "Put the condition or template in quotes."
    return "Check its indentation and quotes."


class _StateDocReader:
    """Turns the YAML nodes of one doc into a `StateDoc`. Nodes, unlike loaded values, know their lines."""

    def __init__(self, source: str) -> None:
        self._source = source

    def read_doc(self, node: yaml.Node, allowed_keys: Collection[str]) -> StateDoc:
        """Read a whole doc: a bare list of rules, or a mapping with `rules`."""
        if isinstance(node, yaml.SequenceNode):
            return StateDoc(source=self._source, rules=self._read_rules(node))
        keys = self._read_mapping(node, allowed_keys, "A state doc")
        if "rules" not in keys:
            raise self._error(node, "The doc has no rules. Add `rules:` with a list of them.")
        match: Literal["sequence", "all"] = "sequence"
        if "match" in keys:
            match = self._read_choice(keys["match"], "match", _MATCHES)
        post: tuple[Rule, ...] = ()
        if "post" in keys:
            if match != "all":
                raise self._error(keys["post"], "Only `match: all` has post rules. Move them to the end of rules.")
            post = self._read_rules(keys["post"])
        order = self._read_order(keys)
        rules = self._read_rules(keys["rules"])
        return StateDoc(source=self._source, match=match, rules=rules, post=post, order=order)

    def _read_order(self, keys: _Nodes) -> Placement:
        """Read a fragment's `order`. Without one, its rules go after the doc's."""
        if "order" not in keys:
            return Placement()
        order = _ORDER.fullmatch(self._read_text(keys["order"], "order"))
        if order is None:
            raise self._error(keys["order"], "Unknown order. Write after, before, after:ID or before:ID.")
        return Placement(side=order["side"], rule_id=order["rule_id"])

    def _read_rules(self, node: yaml.Node) -> tuple[Rule, ...]:
        if not isinstance(node, yaml.SequenceNode):
            raise self._error(node, "Rules must be a list. Start each with a dash.")
        return tuple(self._read_rule(rule) for rule in node.value)

    def _read_rule(self, node: yaml.Node) -> Rule:
        """Read one rule, and note the line of each of its keys and arguments."""
        keys = self._read_mapping(node, _RULE_KEYS, "A rule")
        self._check_keys_go_together(node, keys)
        key_lines = _key_lines(node)
        id = self._read_id(keys)
        when = None
        if "when" in keys:
            when = self._read_condition(keys["when"], key_lines["when"])
        arguments = self._read_with(keys) or {}
        if arguments:
            key_lines |= _key_lines(keys["with"], prefix="with.")
        on_error = "stop"
        if "on_error" in keys:
            on_error = self._read_choice(keys["on_error"], "on_error", ("continue", "stop"))
        do = None
        if "do" in keys:
            do = self._read_text(keys["do"], "do")
        return Rule(
            source=self._source,
            line=_line(node),
            key_lines=key_lines,
            id=id,
            when=when,
            do=do,
            arguments=arguments,
            ending=self._read_ending(keys),
            continues_on_error=on_error == "continue",
        )

    def _check_keys_go_together(self, rule: yaml.Node, keys: _Nodes) -> None:
        """Refuse a rule that does nothing, that ends in two ways, or that has the options of a `do` without one."""
        if not keys.keys() & {"do", "then", "return"}:
            raise self._error(rule, "The rule does nothing. Give it do, then or return.")
        if "then" in keys and "return" in keys:
            raise self._error(keys["then"], "A rule cannot both return and go on. Keep either return or then.")
        for key in ("on_error", "with"):
            if key in keys and "do" not in keys:
                message = f"`{key}` belongs to a do. To return data, write return: {{status, with}}."
                raise self._error(keys[key], message)

    def _read_id(self, keys: _Nodes) -> str | None:
        """Read a rule's id, if it has one."""
        if "id" not in keys:
            return None
        id = self._read_text(keys["id"], "id")
        if not _RULE_ID.fullmatch(id):
            raise self._error(keys["id"], f"{quote(id)} cannot be a rule's id. Use letters, digits, - and _.")
        return id

    def _read_condition(self, node: yaml.Node, line: int) -> Condition:
        self._read_text(node, "when")
        with located(f"{self._source}, line {line}"):
            return Condition(node.value)  # as it is written, since it may hold strings

    def _read_ending(self, keys: _Nodes) -> Ending | None:
        """Read a rule's `return` or `then`, if it has either."""
        if "return" in keys:
            return self._read_return(keys["return"])
        if "then" in keys:
            return self._read_then(keys["then"])
        return None

    def _read_return(self, node: yaml.Node) -> Ending:
        """Read `return: STATUS` or `return: {status, with}`, whose status is `done` unless it is given."""
        if not isinstance(node, yaml.MappingNode):
            return Ending(status=self._read_choice(node, "status", _STATUSES))
        keys = self._read_mapping(node, ("status", "with"), "return")
        values = self._read_with(keys)
        if "status" not in keys:
            return Ending(status="done", values=values)
        return Ending(status=self._read_choice(keys["status"], "status", _STATUSES), values=values)

    def _read_then(self, node: yaml.Node) -> Ending:
        """Read `then: STATE` or `then: {state, with}`."""
        state_node = node
        values = None
        if isinstance(node, yaml.MappingNode):
            keys = self._read_mapping(node, ("state", "with"), "then")
            values = self._read_with(keys)
            if "state" not in keys:
                raise self._error(node, "then names no state. Add `state:`.")
            state_node = keys["state"]
        state = self._read_text(state_node, "then").removeprefix(STATE_PREFIX)
        return Ending(state=state, values=values)

    def _read_with(self, keys: _Nodes) -> Data | None:
        """Read the names and values under `with`. Returns None if there is no such key."""
        if "with" not in keys:
            return None
        values = self._read_value(keys["with"])
        if values is None:
            return {}
        if not isinstance(values, dict):
            raise self._error(keys["with"], "`with` takes names and values. Write them as `name: value`.")
        return values

    def _read_value(self, node: yaml.Node) -> object:
        """Read any node as JSON data. A scalar in quotes is text; a bare one may be a number, a boolean or null."""
        self._check_quoting(node)
        if isinstance(node, yaml.MappingNode):
            keys = self._read_mapping(node, None, "It")
            return {key: self._read_value(value) for key, value in keys.items()}
        if isinstance(node, yaml.SequenceNode):
            return [self._read_value(value) for value in node.value]
        if cast(yaml.ScalarNode, node).style:
            return node.value
        return user_yaml.typed(node.value)

    def _read_mapping(self, node: yaml.Node, allowed: Collection[str] | None, what: str) -> _Nodes:
        """Read a mapping whose keys are all different and, unless `allowed` is None, among those.

        `what` is its name in a message.
        """
        self._check_quoting(node)
        if not isinstance(node, yaml.MappingNode):
            raise self._error(node, f"{what} must be keys and values. Use: {', '.join(allowed or ())}.")
        found = {}
        for key, value in node.value:
            name = self._read_text(key, "A key")
            if allowed is None:  # it is the user's own, and may be data
                name = key.value
            if allowed is not None and name not in allowed:
                raise self._error(key, f"Unknown key {quote(name)}. {suggest(name, allowed)}")
            if name in found:
                raise self._error(key, f"The key {quote(name)} is given twice. Remove one.")
            found[name] = value
        return found

    def _read_choice(self, node: yaml.Node, what: str, choices: Collection[_Choice]) -> _Choice:
        """Read a text that must be one of `choices`. `what` is its name in a message."""
        text = self._read_text(node, what)
        for choice in choices:
            if choice == text:
                return choice
        raise self._error(node, f"Unknown {what} {quote(text)}. {suggest(text, choices)}")

    def _read_text(self, node: yaml.Node, what: str) -> str:
        """Read a name or a keyword, without any marks that have no width. `what` is its name in a message."""
        self._check_quoting(node)
        if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
            raise self._error(node, f"{what} must be text. Write it on the same line.")
        return pasting.with_plain_spaces(node.value)

    def _check_quoting(self, node: yaml.Node) -> None:
        """Refuse a condition or a template that lacks its quotes.

        YAML gives its own meaning to a leading ! or brace, and both are easy to leave unquoted.
        """
        is_standard_tag = node.tag.startswith("tag:yaml.org,2002:")
        if not is_standard_tag or node.tag.rpartition(":")[2] not in ("str", "seq", "map"):
            raise self._error(node, "YAML reads a leading ! as a tag. Put the condition in quotes.")
        if isinstance(node, yaml.MappingNode) and node.flow_style and len(node.value) == 1:
            key, value = node.value[0]
            is_dotted_path = isinstance(key.value, str) and "." in key.value
            if is_dotted_path and value.value == "" and not value.style:
                raise self._error(node, f'YAML reads a template as a mapping. Put it in quotes: "{{{key.value}}}".')

    def _error(self, node: yaml.Node, message: str) -> InputError:
        """Make the error for a node. If that starts with a dash or a quote of the wrong kind, say so."""
        first = node.value[0][0] if isinstance(node, yaml.MappingNode) and node.value else node
        start = first.value[:1] if isinstance(first, yaml.ScalarNode) else ""
        odd = pasting.odd_character(start)
        if odd:
            message = f"{message} It starts with {odd}, as text from a page or a chat may."
        return InputError(f"{self._source}, line {_line(node)}: {message}")


def _key_lines(mapping: yaml.Node, prefix: str = "") -> dict[str, int]:
    """Return the line of each key of a mapping, under that key with `prefix` before it."""
    return {prefix + key.value: _line(key) for key, _ in mapping.value}


def _line(node: yaml.Node) -> int:
    """Return the line at which a node starts, counted from 1."""
    return int(node.start_mark.line) + 1
