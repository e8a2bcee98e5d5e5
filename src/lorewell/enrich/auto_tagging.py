"""Having the language model classify an item by the `.tag/` specs."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, create_model

from lorewell.core.errors import ProviderError
from lorewell.core.types import Data, Item, Tag, TagMap, fold
from lorewell.enrich import mutations
from lorewell.enrich.mutations import Mark, Processed, SetTags, SkippedAction
from lorewell.enrich.summaries import item_as_prompt
from lorewell.prompting import model_calls
from lorewell.prompting.outputs import ModelOutput, json_in
from lorewell.providers.llm import HOW_TO_CONFIGURE, LanguageModel
from lorewell.registry import Context
from lorewell.registry.arguments import tag_key, tag_values
from lorewell.text import shortening
from lorewell.write import tag_specs
from lorewell.write.tag_specs import TagSpec
from lorewell.write.tagging import with_derived

_ORIGIN = "auto_tag"
_MOST_REPLY_TOKENS = 1024
_ABOUT_WIDTH = 1_000
_MOST_VALUES_ASKED_FOR = 5
_MOST_FREE_VALUES = 3
_LONGEST_FREE_VALUE = 60


@dataclass(frozen=True, kw_only=True)
class Classification(Processed):
    """The tags that the model gave an item."""

    tags: TagMap


@dataclass(frozen=True, kw_only=True)
class _OfferedKey:
    """A tag key that the model may assign."""

    spec: TagSpec
    about: str
    values: dict[str, str]
    """The values to choose from, each with its description. If there are none, the model makes up its own."""


def auto_tag(context: Context, item_id: str) -> Classification | SkippedAction:
    """Have the model tag an item, in place of the tags it gave before. Keys that anything else has set are left."""
    item = mutations.target(context, item_id)
    model = model_calls.model_for(context)
    if model is None:
        return SkippedAction(f"auto_tag needs a language model. {HOW_TO_CONFIGURE}")
    offered = _offered_keys(context)
    system = "\n".join([model_calls.prompt(context, "auto_tag"), *map(_describe, offered.values())])
    if not offered:
        return SkippedAction("No tag spec offers anything to assign.")
    if not (item.content.strip() or item.title):
        return SkippedAction("It has no text.")
    mark = Mark(action=_ORIGIN, how=hashlib.sha256(f"{model}\n{system}".encode()).hexdigest()[:16])
    if mutations.done_before(context, item, mark):
        return SkippedAction("This text has been classified by these specs.")

    answer = _ask(context, model, system, item, offered)
    taken_keys = {tag.key for tag in item.tags if tag.origin != _ORIGIN}
    tags: list[Tag] = []
    tag_map: TagMap = {}
    for key, values in _accepted(answer, offered).items():
        if values and key not in taken_keys:
            tags += [Tag(key=key, value=value, origin=_ORIGIN) for value in values]
            tag_map[key] = values[0] if len(values) == 1 else values
    applied = mutations.apply(context, item, lambda current: with_derived(current, _ORIGIN, tags), mark=mark)
    return Classification(tags=tag_map, method="llm", mutations=[SetTags(tags=tag_map).to_data()], applied=applied)


def _offered_keys(context: Context) -> dict[str, _OfferedKey]:
    """Read from the `.tag/` items which keys the model may assign, by key.

    A key is offered if it has values to choose from, or a spec of its own that allows any value.
    """
    items = context.store.items.system(tag_specs.SPEC_PREFIX)
    offered = {}
    for key, values in _values_by_key(items).items():
        spec_item = items.get(tag_specs.SPEC_PREFIX + key)
        spec = TagSpec.of(key, spec_item)
        is_reserved = key in tag_specs.NEVER_DERIVED or not key or key.startswith("_")
        is_inactive = spec_item is not None and spec_item.flag("active") is False
        takes_edges = bool(spec.inverse)
        if is_reserved or is_inactive or takes_edges:
            continue
        if values or (spec_item and not spec.constrained):
            about = spec_item.content if spec_item else ""
            offered[key] = _OfferedKey(spec=spec, about=about, values=values)
    return offered


def _values_by_key(items: Mapping[str, Item]) -> dict[str, dict[str, str]]:
    """Group the `.tag/KEY/VALUE` items by key, as each value's description.

    Inactive values are left out, and so are dimensions that are not a priority.
    """
    by_key: dict[str, dict[str, str]] = {}
    for id, item in items.items():
        key, _, value = id.removeprefix(tag_specs.SPEC_PREFIX).partition("/")
        values = by_key.setdefault(key, {})
        is_minor_dimension = key == "dimension" and not item.flag("priority")
        if value and item.flag("active") is not False and not is_minor_dimension:
            values[value] = item.content
    return by_key


def _describe(offer: _OfferedKey) -> str:
    """Write the lines of the prompt that tell the model about one key and its values."""
    if offer.spec.singular:
        amount = "At most one value"
    elif offer.values:
        amount = "Any values"
    else:
        amount = "A few short values"
    heading = f"- {offer.spec.key}: {shortening.opening(offer.about, _ABOUT_WIDTH)} {amount}"
    if not offer.values:
        return f"{heading}."
    choices = [f"  - {value}: {shortening.opening(about)}" for value, about in offer.values.items()]
    return "\n".join([f"{heading} of:", *choices])


def _ask(context: Context, model: LanguageModel, system: str, item: Item, offered: Mapping[str, _OfferedKey]) -> Data:
    """Send the model an item, and return its values by key, unchecked. It may wrap them in an object `tags`."""
    output_type = _output_type(offered)
    reply = model_calls.complete(context, model, system, item_as_prompt(item), _MOST_REPLY_TOKENS, output_type)
    answer = json_in(reply)
    if not isinstance(answer, dict):
        raise ProviderError(f"The model {model} did not reply with an object of tags. Try another model.")
    wrapped = answer.get("tags")
    return wrapped if isinstance(wrapped, dict) else answer


def _output_type(offered: Mapping[str, _OfferedKey]) -> type[ModelOutput]:
    """Make the class whose schema the model is asked to keep to: a list of values for each offered key.

    It does not read the reply. `_accepted` does, because a key or a value in another case is still good, and a bad
    one must not spoil the others.
    """
    fields: dict[str, Any] = {}
    for number, (key, offer) in enumerate(offered.items()):
        value_type: Any = str
        if offer.values:
            value_type = Annotated[str, Field(json_schema_extra={"enum": list(offer.values)})]
        most_values = 1 if offer.spec.singular else _MOST_VALUES_ASKED_FOR
        # A key need not be a valid name for a field, so it is the field's alias.
        fields[f"key_{number}"] = (list[value_type], Field(alias=key, max_length=most_values))
    return create_model("AssignedTags", __base__=ModelOutput, **fields)


def _accepted(answer: Data, offered: Mapping[str, _OfferedKey]) -> dict[str, list[str]]:
    """Keep of a model's answer only the offered keys, and the values that each allows."""
    accepted = {}
    for name, given in answer.items():
        try:
            key = tag_key(name)
            values = tag_values(key, given)
        except ValueError:
            continue
        if key in offered:
            accepted[key] = _allowed_values(offered[key], values)
    return accepted


def _allowed_values(offer: _OfferedKey, values: list[str]) -> list[str]:
    """Keep the values that are listed for a key, in the list's spelling. Without a list, keep a few short ones."""
    if offer.values:
        spelling = {fold(value): value for value in offer.values}
        allowed = [spelling[fold(value)] for value in values if fold(value) in spelling]
    else:
        short = [value for value in values if len(value) <= _LONGEST_FREE_VALUE]
        allowed = short[:_MOST_FREE_VALUES]
    return allowed[:1] if offer.spec.singular else allowed
