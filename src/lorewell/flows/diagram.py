"""Flows as a Mermaid flowchart."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress

from lorewell.core.errors import NotFoundError
from lorewell.flows import library
from lorewell.flows.parse import Rule, StateDoc
from lorewell.registry import Context

_LONGEST_LABEL = 70


def mermaid(context: Context, start: Mapping[str, StateDoc]) -> str:
    """Draw these flows, and those that they lead to."""
    docs, waiting = dict(start), list(start.values())
    while waiting:
        doc = waiting.pop()
        for rule in (*doc.rules, *doc.post):
            if rule.ending and rule.ending.state and rule.ending.state not in docs:
                with suppress(NotFoundError):
                    docs[rule.ending.state] = library.load(context, rule.ending.state)
                    waiting.append(docs[rule.ending.state])
    nodes = {name: f"s{number}" for number, name in enumerate(docs)}
    lines = [line for name, doc in docs.items() for line in _state(name, doc, nodes)]
    return "\n".join(["flowchart TD", *(f"  {line}" for line in lines)])


def _state(name: str, doc: StateDoc, nodes: Mapping[str, str]) -> Iterator[str]:
    start = nodes[name]
    yield f"{start}[[{_label(name)}]]"
    tails, chain = [f"{start} -->"], doc.rules
    if doc.match == "all":
        chain, tails = doc.post, []
        for number, rule in enumerate(doc.rules):
            yield f"{start} -->{f'|{_label(rule.when.source)}|' if rule.when else ''} {start}a{number}[{_action(rule)}]"
            tails.append(f"{start}a{number} -->")
    for number, rule in enumerate(chain):
        node, otherwise = f"{start}r{number}", []
        if rule.when:
            yield from (f"{tail} {node}w{{{_label(rule.when.source)}}}" for tail in tails)
            tails, otherwise = [f"{node}w -->|yes|"], [f"{node}w -->|no|"]
        if rule.do:
            yield from (f"{tail} {node}[{_action(rule)}]" for tail in tails)
            tails = [f"{node} -->"]
        if ending := rule.ending:
            end = nodes.get(ending.state or "") or f"{node}e([{_label(ending.status or ending.state or '')}])"
            yield from (f"{tail} {end}" for tail in tails)
            tails = []
        tails += otherwise
    yield from (f'{tail} {start}e(["done"])' for tail in tails)


def _action(rule: Rule) -> str:
    return _label(f"{rule.id}: {rule.do}" if rule.id else rule.label)


def _label(text: str) -> str:
    text = text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
    return '"' + re.sub(r'["#&<>|`\n]', lambda match: f"#{ord(match[0])};", text) + '"'
