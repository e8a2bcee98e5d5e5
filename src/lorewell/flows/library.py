"""Finding state docs in the store, and getting them ready to run: parsed, merged with their fragments, and checked."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from lorewell.core.errors import InputError, NotFoundError, quote, suggest
from lorewell.core.settings import Settings
from lorewell.core.types import META_PREFIX, STATE_PREFIX, Item
from lorewell.flows import checking, fragments, templates
from lorewell.flows.parsing import parse
from lorewell.flows.state_docs import StateDoc, located
from lorewell.registry import Context, Registry

_INLINE_SOURCE = "The flow"


class _DocText(NamedTuple):
    """The YAML of a doc or fragment, and what messages call it."""

    source: str
    text: str


def docs_by_name(context: Context, prefix: str = STATE_PREFIX) -> dict[str, Item]:
    """Return the docs under a prefix such as `.state/`, without their fragments."""
    docs = {}
    for id, item in context.store.items.system(prefix).items():
        name = id.removeprefix(prefix)
        if "/" not in name:
            docs[name] = item
    return docs


def load(context: Context, name: str, prefix: str = STATE_PREFIX) -> StateDoc:
    """Return a saved or built-in doc, ready to run. Its name may be given with or without the prefix."""
    id = prefix + name.removeprefix(prefix)
    return _assemble(context, id, context.store.items.system(id))


def inline(context: Context, text: str) -> StateDoc:
    """Return a doc that is given as text, ready to run."""
    return _compile(context.registry, context.settings, _DocText(source=_INLINE_SOURCE, text=text), ())


def load_draft(context: Context, name: str, text: str) -> StateDoc:
    """Return the flow that there would be if a text were saved as the doc or fragment `name`, ready to run."""
    id = STATE_PREFIX + name.removeprefix(STATE_PREFIX)
    doc_id = doc_id_of(id)
    items = context.store.items.system(doc_id) | {id: Item(id=id, content=text)}
    return _assemble(context, doc_id, items)


def check_saved(context: Context, item: Item, *, beside: Sequence[Item] = ()) -> list[str]:
    """Refuse a doc or fragment unless its flow is sound with it in place, and with any that are to come `beside` it.

    Returns a warning for each of its rules that goes on to a flow which does not exist. That is no reason to refuse
    it, since of two flows that name each other one must be saved first.
    """
    doc_id = doc_id_of(item.id)
    if doc_id in (STATE_PREFIX, META_PREFIX):
        raise InputError(f"{quote(item.id)} names no flow. Add a name, as in {doc_id}mine.")
    items = context.store.items.system(doc_id) | {each.id: each for each in (*beside, item)}
    doc = _assemble(context, doc_id, items)
    if item.id != doc_id and not is_active(item):  # it is not merged in, but must still be a fragment
        doc = parse(item.content, item.id, context.settings, fragment=True)
    return _missing_states(context, item.id, doc)


def check_deleted(context: Context, deleted: str) -> None:
    """Refuse the deletion, just made, of a doc or fragment that the rest of its flow depends on."""
    doc_id = doc_id_of(deleted)
    remaining = context.store.items.system(doc_id)
    if doc_id in remaining:
        with located(f"The flow would break without {deleted}"):
            _assemble(context, doc_id, remaining)


def is_active(item: Item) -> bool:
    """Say whether a fragment or meta doc is in use, as it is unless it has the tag `active=false`."""
    return item.flag("active") is not False


def doc_id_of(id: str) -> str:
    """Return the id of the doc that an item is, or is a fragment of: `.state/a` for `.state/a/b`."""
    return "/".join(id.split("/")[:2])


def _missing_states(context: Context, id: str, doc: StateDoc) -> list[str]:
    """Describe each `then` that is written in the item `id` and names no flow. A template is known only in a run."""
    known = {*docs_by_name(context), doc_id_of(id).removeprefix(STATE_PREFIX)}
    warnings = []
    for rule in doc.all_rules:
        name = rule.ending.state if rule.ending else None
        if rule.source != id or name is None or name in known or list(templates.paths(name)):
            continue
        warnings.append(
            f"{rule.place('then')}: There is no flow {quote(name)}, so this rule fails until one is saved. "
            f"{suggest(name, known)}"
        )
    return warnings


def _assemble(context: Context, doc_id: str, items: Mapping[str, Item]) -> StateDoc:
    """Pick a doc and its active fragments, in the order of their ids, from some items, and compile them."""
    if doc_id not in items:
        folder, _, name = doc_id.partition("/")
        other_names = docs_by_name(context, folder + "/")
        raise NotFoundError(f"There is no flow {quote(name)}. {suggest(name, other_names)}")
    fragment_texts = []
    for id in sorted(items):
        item = items[id]
        if id.startswith(doc_id + "/") and is_active(item):
            fragment_texts.append(_DocText(source=item.id, text=item.content))
    doc_text = _DocText(source=doc_id, text=items[doc_id].content)
    return _compile(context.registry, context.settings, doc_text, tuple(fragment_texts))


@lru_cache(maxsize=64)
def _compile(
    registry: Registry, settings: Settings, doc_text: _DocText, fragment_texts: tuple[_DocText, ...]
) -> StateDoc:
    """Parse a doc and its fragments, merge them, and check the result. It is cached by their texts."""
    doc = parse(doc_text.text, doc_text.source, settings)
    parsed_fragments = [parse(text, source, settings, fragment=True) for source, text in fragment_texts]
    merged = fragments.merge(doc, parsed_fragments)
    checking.check_doc(merged, registry)
    return merged
