"""Tag specs: the `.tag/KEY` items that say what a key means and which values it takes."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from lorewell.core import builtin
from lorewell.core.errors import InputError, quote
from lorewell.core.types import Header, fold
from lorewell.registry.arguments import about, tag_key
from lorewell.store import Store

SPEC_PREFIX = ".tag/"
FLAGS = ("_constrained", "_singular", "_inverse")
NEVER_DERIVED = ("kind", "project", "team", "pinned")
"""These keys decide who sees an item, so neither a file's content nor a model may set them."""


@dataclass(frozen=True, kw_only=True)
class TagSpec:
    """The rules for one tag key. A key without a spec item takes any number of any values."""

    key: str
    constrained: bool = False
    """Whether each value must have an item of its own, at `.tag/KEY/VALUE`."""
    singular: bool = False
    """Whether an item can have only one value."""
    inverse: str | None = None
    """Set if the key's values are edges: how one reads from its target."""

    @classmethod
    def of(cls, key: str, item: Header | None) -> "TagSpec":
        """Read a key's rules from the flags of its spec item, if it has one."""
        if item is None:
            return cls(key=key)
        verbs = item.values("_inverse")
        return cls(
            key=key,
            constrained=bool(item.flag("_constrained")),
            singular=bool(item.flag("_singular")),
            inverse=predicate(verbs[0]) if verbs else None,
        )


def specs(store: Store, keys: list[str]) -> dict[str, TagSpec]:
    """Look up the spec of each key. A stored spec item takes the place of a built-in one."""
    if not keys:
        return {}
    stored = store.items.headers([SPEC_PREFIX + key for key in keys])
    found = {}
    for key in keys:
        item = stored.get(SPEC_PREFIX + key) or builtin.items().get(SPEC_PREFIX + key)
        found[key] = TagSpec.of(key, item)
    return found


def values_of(store: Store, key: str) -> dict[str, str]:
    """Return a key's vocabulary: the values that have an item under the key, each with its description."""
    prefix = f"{SPEC_PREFIX}{key}/"
    items = store.items.system(prefix)
    return {id.removeprefix(prefix): item.content for id, item in items.items()}


def conforming(store: Store, spec: TagSpec, values: list[str]) -> list[str]:
    """Check values against their key's spec, and return them as its vocabulary spells them."""
    if spec.singular and len(values) > 1:
        raise InputError(f"The tag {spec.key} takes one value, not {len(values)}. Choose one.")
    if not spec.constrained or not values:
        return values
    vocabulary = {fold(value): value for value in values_of(store, spec.key)}
    spelt = []
    for value in values:
        if fold(value) not in vocabulary:
            raise _unknown_value(spec.key, value, list(vocabulary.values()))
        spelt.append(vocabulary[fold(value)])
    return spelt


def _unknown_value(key: str, value: str, allowed: list[str]) -> InputError:
    """Build the error for a value that is not in its key's vocabulary."""
    advice = "Allow"
    if allowed:
        advice = f"Use one of: {', '.join(allowed)}; or allow"
    value_id = f"{SPEC_PREFIX}{key}/{value}"
    return InputError(
        f"{quote(value)} is not a value of the tag {key}. {advice} it by saving an item with the id {quote(value_id)}."
    )


def predicate(text: str) -> str:
    """Turn a phrase into the key of an edge: `Relates to` becomes `relates_to`."""
    words = tag_key(text).split()
    return "_".join(words)


def _edge_key(text: str) -> str:
    """Validate a caller's predicate, refusing the keys that have a meaning of their own."""
    key = predicate(text)
    if key.startswith("_") or key in (*NEVER_DERIVED, "tag"):
        raise ValueError("expected a key that is free for edges, such as relates_to")
    return key


Predicate = Annotated[str, AfterValidator(_edge_key), about("The edge's tag key, such as relates_to or supersedes.")]
