"""Finding state docs, merging their fragments in, and checking them against the operations."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

from lorewell.core.errors import InputError, NotFoundError, quote, suggest
from lorewell.core.settings import Settings
from lorewell.core.types import METAS, STATES, Item
from lorewell.flows import scope, templates
from lorewell.flows.parse import Rule, StateDoc, located, parse
from lorewell.registry import Context, Effect, Registry

INLINE = "The flow"

_RESERVED = {*scope.FIELDS, "true", "false", "null", "in"}

Outputs: TypeAlias = dict[str, tuple[str, ...] | None]
"""For each rule's id, the fields of its output where those are fixed."""


def names(context: Context, prefix: str = STATES) -> dict[str, Item]:
    """The docs under a prefix, without their fragments."""
    docs = {id.removeprefix(prefix): item for id, item in context.store.items.system(prefix).items()}
    return {name: item for name, item in docs.items() if "/" not in name}


def load(context: Context, name: str, prefix: str = STATES) -> StateDoc:
    id = prefix + name.removeprefix(prefix)
    return _assemble(context, id, context.store.items.system(id))


def inline(context: Context, text: str) -> StateDoc:
    return _checked(context.registry, context.settings, (INLINE, text), ())


def check_saved(context: Context, item: Item) -> None:
    """Refuse a doc or fragment unless its flow is sound with it in place."""
    if (id := _doc_id(item.id)) in (STATES, METAS):
        raise InputError(f"{quote(item.id)} names no flow. Add a name, as in {id}mine.")
    _assemble(context, id, context.store.items.system(id) | {item.id: item})
    if item.id != id and item.flag("active") is False:  # it is not merged in, but must still be a fragment
        parse(item.content, item.id, context.settings, fragment=True)


def check_deleted(context: Context, deleted: str) -> None:
    """Refuse the deletion of a doc or fragment that the rest of its flow depends on."""
    if (id := _doc_id(deleted)) in (found := context.store.items.system(id)):
        with located(f"The flow would break without {deleted}"):
            _assemble(context, id, found)


def _doc_id(id: str) -> str:
    """That of the doc which an item is, or is a fragment of."""
    return "/".join(id.split("/")[:2])


def _assemble(context: Context, id: str, found: Mapping[str, Item]) -> StateDoc:
    if id not in found:
        prefix, _, name = id.partition("/")
        raise NotFoundError(f"There is no flow {quote(name)}. {suggest(name, names(context, prefix + '/'))}")
    active = [
        item for key, item in sorted(found.items()) if key.startswith(id + "/") and item.flag("active") is not False
    ]
    fragments = tuple((item.id, item.content) for item in active)
    return _checked(context.registry, context.settings, (id, found[id].content), fragments)


@lru_cache(maxsize=64)
def _checked(
    registry: Registry, settings: Settings, base: tuple[str, str], fragments: tuple[tuple[str, str], ...]
) -> StateDoc:
    doc = parse(base[1], base[0], settings)
    doc = _merged(doc, [parse(text, id, settings, fragment=True) for id, text in fragments])
    known: Outputs = {}
    for rule in (*doc.rules, *doc.post):
        _check_rule(rule, known, registry, read_only=doc.source.startswith(METAS))
    for rule in doc.rules if doc.match == "all" else ():
        if rule.ending:
            raise InputError(
                f"{rule.place()}: Under `match: all`, only a post rule may return or go on. Move it there."
            )
    return doc


def _merged(doc: StateDoc, fragments: list[StateDoc]) -> StateDoc:
    """Fragments with the same place keep the order of their ids."""
    rules = list(doc.rules)
    # The end of a sequence is before its closing return, or a fragment there would never run.
    closing = [rules.pop()] if rules and rules[-1].ending and not (rules[-1].when or rules[-1].do) else []
    first = [rule for fragment in fragments if fragment.order == ("before", None) for rule in fragment.rules]
    last = [rule for fragment in fragments if fragment.order == ("after", None) for rule in fragment.rules]
    rules = [*first, *rules, *last, *closing]
    waiting = [fragment for fragment in fragments if fragment.order[1]]
    while waiting:
        ids = [rule.id for rule in rules if rule.id]
        if not (ready := [fragment for fragment in waiting if fragment.order[1] in ids]):
            anchor = waiting[0].order[1] or ""
            raise InputError(f"{waiting[0].source}: Its order names no rule {quote(anchor)}. {suggest(anchor, ids)}")
        placed = {
            order: [rule for fragment in ready if fragment.order == order for rule in fragment.rules]
            for order in {fragment.order for fragment in ready}
        }
        rules = [
            each
            for rule in rules
            for each in (*placed.get(("before", rule.id), ()), rule, *placed.get(("after", rule.id), ()))
        ]
        waiting = [fragment for fragment in waiting if fragment not in ready]
    return replace(doc, rules=tuple(rules))


def _check_rule(rule: Rule, known: Outputs, registry: Registry, *, read_only: bool) -> None:
    """`known` holds the ids of the rules before it, and gains its own."""
    with located(rule.place("when")):
        for path in rule.when.paths() if rule.when else ():
            _check_path(path, known)
    if rule.do:
        with located(rule.place("do")):
            operation = registry[rule.do]
            if read_only and operation.effect is not Effect.READ:
                raise InputError(f"A meta doc may only read, and {rule.do} writes. Use it in a flow instead.")
        for name, value in rule.arguments.items():
            with located(rule.place(f"with.{name}")):
                paths = list(templates.paths(value))
                operation.validate({name: None if paths else value}, partial=True)
                for path in paths:
                    _check_path(path, known)
        for name, parameter in operation.parameters.items():
            if (
                parameter.default is parameter.empty
                and name not in (*rule.arguments, "item_id")
                and "params" not in rule.arguments
            ):
                raise InputError(f"{rule.place('do')}: {rule.do} needs the argument {name}. Add it under with.")
    if rule.variable:
        if rule.variable in known or rule.variable in _RESERVED:
            raise InputError(f"{rule.place('id')}: The id {quote(rule.id)} is taken. Choose another.")
        if rule.do:
            fields = [field for shape in registry[rule.do].shapes for field in shape]
            known[rule.variable] = (*fields, "error", "dry_run") if fields else None
    if rule.ending:
        with located(rule.place("return" if rule.ending.status else "then")):
            for path in templates.paths([rule.ending.values, rule.ending.state]):
                _check_path(path, known)


def _check_path(path: str, known: Outputs) -> None:
    root, *steps = path.split(".")
    if root not in scope.FIELDS and root.replace("-", "_") not in known:
        raise InputError(f"No earlier rule has the id {quote(root)}. {suggest(root, [*scope.FIELDS, *known])}")
    if "[" in path:
        raise InputError(f"In a template, index a list with a dot, as in {{{root}.results.0.id}}.")
    if steps and (fields := scope.FIELDS.get(root) or known.get(root.replace("-", "_"))) and steps[0] not in fields:
        raise InputError(f"{root} has no field {quote(steps[0])}. {suggest(steps[0], fields)}")
