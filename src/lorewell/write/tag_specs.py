"""Tag specs: the `.tag/KEY` items that say what a key means and which values it takes."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator

from lorewell.core import builtin
from lorewell.core.errors import InputError, quote
from lorewell.core.types import Header, fold
from lorewell.registry.arguments import about, tag_key
from lorewell.store import Store

SPECS = ".tag/"
FLAGS = ("_constrained", "_singular", "_inverse")
NEVER_DERIVED = ("kind", "project", "team", "pinned")
"""These decide who sees an item, so neither a file's content nor a model may set them."""


@dataclass(frozen=True)
class TagSpec:
    key: str
    constrained: bool = False
    singular: bool = False
    inverse: str | None = None
    """Set if the key's values are edges: how one reads from its target."""

    @classmethod
    def of(cls, key: str, item: Header | None) -> "TagSpec":
        if item is None:
            return cls(key)
        inverse = next((predicate(verb) for verb in item.values("_inverse")), None)
        return cls(key, bool(item.flag("_constrained")), bool(item.flag("_singular")), inverse)


def specs(store: Store, keys: list[str]) -> dict[str, TagSpec]:
    stored = store.items.headers([SPECS + key for key in keys]) if keys else {}
    return {key: TagSpec.of(key, stored.get(SPECS + key) or builtin.items().get(SPECS + key)) for key in keys}


def values_of(store: Store, key: str) -> dict[str, str]:
    """The values that have an item under the key, each with its description."""
    prefix = f"{SPECS}{key}/"
    return {id.removeprefix(prefix): item.content for id, item in store.items.system(prefix).items()}


def conforming(store: Store, spec: TagSpec, values: list[str]) -> list[str]:
    """The values as the vocabulary spells them. Refuses those that the spec does not allow."""
    if spec.singular and len(values) > 1:
        raise InputError(f"The tag {spec.key} takes one value, not {len(values)}. Choose one.")
    if not (spec.constrained and values):
        return values
    valid = {fold(value): value for value in values_of(store, spec.key)}
    for value in values:
        if fold(value) not in valid:
            choices = f"Use one of: {', '.join(valid.values())}; or allow" if valid else "Allow"
            raise InputError(
                f"{quote(value)} is not a value of the tag {spec.key}. "
                f"{choices} it by saving an item with the id {quote(f'{SPECS}{spec.key}/{value}')}."
            )
    return [valid[fold(value)] for value in values]


def predicate(text: str) -> str:
    """`Relates to` is the key `relates_to`."""
    return "_".join(tag_key(text).split())


def _edge_key(text: str) -> str:
    key = predicate(text)
    if key.startswith("_") or key in (*NEVER_DERIVED, "tag"):
        raise ValueError("expected a key that is free for edges, such as relates_to")
    return key


Predicate = Annotated[str, AfterValidator(_edge_key), about("The edge's tag key, such as relates_to or supersedes.")]
