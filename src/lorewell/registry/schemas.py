"""An operation's parameters as a pydantic model, and as the JSON Schema that a language model is shown."""

from collections.abc import Mapping
from functools import reduce
from inspect import Parameter
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, create_model

from lorewell.core.types import Data

_REQUIRED = ...  # pydantic's mark for a field without a default
_NEEDLESS_KEYWORDS = ("title", "maximum", "maxLength", "maxItems", "propertyNames")


def arguments_model(operation_name: str, parameters: Mapping[str, Parameter]) -> type[BaseModel]:
    """Build a model with a field for each parameter. It refuses other fields, and takes a number for a text."""
    model_fields: dict[str, Any] = {}
    for name, parameter in parameters.items():
        default = _REQUIRED if parameter.default is parameter.empty else parameter.default
        model_fields[name] = (_without_none(parameter.annotation), default)
    config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
    return create_model(operation_name, __config__=config, **model_fields)


def simplified(schema: Data) -> Data:
    """Return a JSON Schema without titles, boolean schemas, empty defaults, and limits that no caller will meet."""
    simple: Data = {}
    for keyword, value in schema.items():
        if keyword == "properties":
            simple[keyword] = {name: simplified(inner) for name, inner in value.items()}
        elif keyword in ("items", "additionalProperties"):
            if isinstance(value, dict):
                simple[keyword] = simplified(value)
        elif keyword not in _NEEDLESS_KEYWORDS and value not in (None, ""):
            simple[keyword] = value
    return simple


def _without_none(annotation: Any) -> Any:
    """Turn the annotation `X | None` into `X`, also inside `Annotated`.

    Nulls never reach validation, so a schema has no need of the unions that some clients cannot read.
    """
    origin = get_origin(annotation)
    if origin is Annotated:
        inner, *metadata = get_args(annotation)
        return Annotated[_without_none(inner), *metadata]
    if origin in (Union, UnionType):
        members = [member for member in get_args(annotation) if member is not NoneType]
        return reduce(or_, members)
    return annotation
