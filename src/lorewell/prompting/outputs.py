"""Structured replies. One class gives both the schema that a model is asked to keep to, and the reading of its reply.

The schema is strict and the reading is lenient, because small models and many servers ignore schemas, and asking
again costs money.
"""

import json
import re
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from lorewell.core.errors import ProviderError
from lorewell.core.types import Data
from lorewell.providers.llm import Completion

_OPENING_BRACKET = re.compile(r"[{\[]")
_MOST_STARTS_TRIED = 10
# In a reply that was cut short, a later bracket opens a mere fragment of the value.
_MOST_STARTS_TRIED_IF_CUT_SHORT = 2


def _text_or_empty(value: object) -> str:
    return str(value or "")


def _integer_or_zero(value: object) -> int:
    return value if isinstance(value, int) else 0


def _without_non_objects(value: object) -> object:
    if not isinstance(value, list):
        return value
    return [entry for entry in value if isinstance(entry, dict)]


LenientText = Annotated[str, BeforeValidator(_text_or_empty)]
"""Prose. Any other value is written out as text, and a missing one is empty."""
LenientId = Annotated[str, BeforeValidator(lambda value: str(value))]
"""The id of something that the model was offered. It may come back as a number."""
LenientPosition = Annotated[int, BeforeValidator(_integer_or_zero)]
"""A place in a listing, counted from 1. It is 0 if the model gave no whole number."""
OBJECTS_ONLY = BeforeValidator(_without_non_objects)
"""Annotates a list of outputs, to pass over the entries that are not objects instead of refusing the reply."""


def _make_strict(schema: Data) -> None:
    """Close an object's schema, as vendors require, and keep the class's name and docstring out of the prompt."""
    schema["additionalProperties"] = False
    schema.pop("title", None)
    schema.pop("description", None)


class ModelOutput(BaseModel):
    """The base of every object that a model is asked for.

    Give its fields no defaults, so that the schema requires them all. In a reply, a missing field is read as null
    and an unknown one is ignored.
    """

    model_config = ConfigDict(frozen=True, defer_build=True, json_schema_extra=_make_strict)

    @classmethod
    def read(cls, reply: Completion) -> Self | None:
        """Read a reply. Returns None if its JSON has another shape, and raises `ProviderError` if it has no JSON."""
        value = json_in(reply)
        try:
            return cls.model_validate(value)
        except ValidationError:
            return None

    @classmethod
    def reshape(cls, value: object) -> object:
        """Turn a shape that models often give by mistake into the expected one. A subclass says which."""
        return value

    @model_validator(mode="before")
    @classmethod
    def _with_every_field(cls, value: object) -> object:
        value = cls.reshape(value)
        if not isinstance(value, dict):
            return value
        return dict.fromkeys(cls.model_fields) | value


class ListOutput(ModelOutput):
    """An output whose only field is a list. A reply may be that list, without the object around it."""

    @classmethod
    def reshape(cls, value: object) -> object:
        if not isinstance(value, list):
            return value
        (field_name,) = cls.model_fields
        return {field_name: value}


def json_in(reply: Completion) -> object:
    """Return the JSON in a reply, which models often wrap in a code fence or a sentence.

    Of several values the longest is taken, since a sentence may have a `[1]` in it.
    """
    starts = [0] + [bracket.start() for bracket in _OPENING_BRACKET.finditer(reply.text)]
    most_starts = _MOST_STARTS_TRIED_IF_CUT_SHORT if reply.cut_short else _MOST_STARTS_TRIED
    longest: object = None
    longest_length = 0
    for start in starts[:most_starts]:
        try:
            value, end = json.JSONDecoder().raw_decode(reply.text, start)
            _check_storable(value)
        except (ValueError, RecursionError):
            continue
        # A number or a string counts only if it is the whole reply.
        counts = isinstance(value, dict | list) or end == len(reply.text)
        if counts and end - start > longest_length:
            longest = value
            longest_length = end - start
    if longest_length:
        return longest
    cause = "was cut short at its token limit" if reply.cut_short else "is not JSON"
    raise ProviderError(f"The reply of the model {reply.model} {cause}. Try again, or choose another model.")


def _check_storable(value: object) -> None:
    """Raise `ValueError` for JSON that a database refuses: a NaN, a lone surrogate or a NUL."""
    encoded = json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    if b"\\u0000" in encoded:
        raise ValueError("JSON with a NUL character cannot be stored.")
