"""Drawing flows as a Mermaid flowchart."""

import re
from collections.abc import Mapping

from lorewell.core.errors import NotFoundError
from lorewell.flows import library
from lorewell.flows.state_docs import Ending, Rule, StateDoc
from lorewell.registry import Context

_LONGEST_LABEL = 70
_SPECIAL_IN_MERMAID = re.compile(r'["#&<>|`\n]')


def mermaid(context: Context, start: Mapping[str, StateDoc]) -> str:
    """Draw some flows, given by name, and those that they lead to."""
    docs = _reachable_docs(context, start)
    state_nodes = {name: f"s{number}" for number, name in enumerate(docs)}
    lines = ["flowchart TD"]
    for name, doc in docs.items():
        lines += _StateDrawing(name, state_nodes).draw(doc)
    return "\n  ".join(lines)


def _reachable_docs(context: Context, start: Mapping[str, StateDoc]) -> dict[str, StateDoc]:
    """Return some docs with all those that a chain of `then` leads to. A state that has no doc is left out."""
    docs = dict(start)
    waiting = list(start.values())
    while waiting:
        for rule in waiting.pop().all_rules:
            if rule.ending is None or not rule.ending.state or rule.ending.state in docs:
                continue
            try:
                next_doc = library.load(context, rule.ending.state)
            except NotFoundError:
                continue
            docs[rule.ending.state] = next_doc
            waiting.append(next_doc)
    return docs


class _StateDrawing:
    """The lines of the flowchart for one state."""

    def __init__(self, name: str, state_nodes: Mapping[str, str]) -> None:
        self._state_nodes = state_nodes
        self._start = state_nodes[name]
        self._lines = [f"{self._start}[[{_label(name)}]]"]
        self._open_arrows = [f"{self._start} -->"]
        """The arrows that will point at whatever is drawn next."""

    def draw(self, doc: StateDoc) -> list[str]:
        """Draw the state's rules, and return all its lines."""
        in_sequence = doc.rules
        if doc.match == "all":
            self._draw_side_by_side(doc.rules)
            in_sequence = doc.post
        for number, rule in enumerate(in_sequence):
            self._draw_in_sequence(rule, f"{self._start}r{number}")
        self._point_arrows_at(f'{self._start}e(["done"])')
        return self._lines

    def _draw_side_by_side(self, rules: tuple[Rule, ...]) -> None:
        """Draw independent rules, each with its own arrow from the start of the state."""
        self._open_arrows = []
        for number, rule in enumerate(rules):
            node = f"{self._start}a{number}"
            arrow = "-->"
            if rule.when:
                arrow += f"|{_label(rule.when.source)}|"
            self._lines.append(f"{self._start} {arrow} {node}[{_action_label(rule)}]")
            self._open_arrows.append(f"{node} -->")

    def _draw_in_sequence(self, rule: Rule, node: str) -> None:
        """Draw a rule's condition, action and ending, as far as it has them, after what has been drawn."""
        if rule.when:
            self._point_arrows_at(f"{node}w{{{_label(rule.when.source)}}}")
            self._open_arrows = [f"{node}w -->|yes|"]
        if rule.do:
            self._point_arrows_at(f"{node}[{_action_label(rule)}]")
            self._open_arrows = [f"{node} -->"]
        if rule.ending:
            self._point_arrows_at(self._ending_node(rule.ending, node))
            self._open_arrows = []
        if rule.when:
            self._open_arrows.append(f"{node}w -->|no|")

    def _ending_node(self, ending: Ending, rule_node: str) -> str:
        """Return the node of the state that an ending leads to, or else a new one with its status or state."""
        if ending.state and ending.state in self._state_nodes:
            return self._state_nodes[ending.state]
        return f"{rule_node}e([{_label(ending.status or ending.state or '')}])"

    def _point_arrows_at(self, node: str) -> None:
        for arrow in self._open_arrows:
            self._lines.append(f"{arrow} {node}")


def _action_label(rule: Rule) -> str:
    if rule.id:
        return _label(f"{rule.id}: {rule.do}")
    return _label(rule.label)


def _label(text: str) -> str:
    """Shorten a text, escape it and put it in quotes."""
    if len(text) > _LONGEST_LABEL:
        text = text[: _LONGEST_LABEL - 1] + "…"
    escaped = _SPECIAL_IN_MERMAID.sub(lambda match: f"#{ord(match[0])};", text)
    return f'"{escaped}"'
