"""The OpenAPI description of the operations, from their signatures."""

from dataclasses import dataclass
from functools import reduce
from operator import or_
from types import NoneType
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from lorewell.core.types import Data
from lorewell.registry import Registry


@dataclass(frozen=True)
class Nothing:
    """The reply of an operation that found nothing."""


@dataclass(frozen=True)
class ErrorReply:
    error: str


class _Replies(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        """A reply has all of its fields, defaults or not."""
        return True


def with_operations(document: Data, registry: Registry) -> Data:
    operations = list(registry)
    types = {
        each.name: reduce(or_, (Nothing if kind is NoneType else kind for kind in each.results)) for each in operations
    }
    replies, shared = TypeAdapter.json_schemas(
        [(name, "serialization", TypeAdapter(kind)) for name, kind in (types | {"": ErrorReply}).items()],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Replies,
    )
    failed = {"description": "The cause, and what to do.", **_json(replies["", "serialization"])}
    rehearse = {"name": "dry_run", "in": "query", "description": "Write nothing.", "schema": {"type": "boolean"}}
    for each in operations:
        done = {"description": "Done.", **_json(replies[each.name, "serialization"])}
        document["paths"][f"/api/ops/{each.name}"] = {
            "post": {
                "operationId": each.name,
                "description": each.help,
                "parameters": [rehearse],
                "requestBody": {"required": True, **_json(_arguments(each.schema.model_json_schema()))},
                "responses": {"200": done},
            }
        }
    for route in (route for methods in document["paths"].values() for route in methods.values()):
        route["responses"].pop("422", None)
        route["responses"]["default"] = failed
    components = document.setdefault("components", {})
    own = {name: schema for name, schema in components.get("schemas", {}).items() if "ValidationError" not in name}
    components |= {"schemas": own | shared["$defs"], "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}}
    return document | {"security": [{"token": []}]}


def _arguments(schema: Data) -> Data:
    """An argument that is left out has no value, rather than a null one."""
    for argument in schema["properties"].values():
        if argument.get("default", "") is None:
            del argument["default"]
        if argument.get("type") == "object":
            argument.setdefault("additionalProperties", True)
    return schema


def _json(schema: Data) -> Data:
    return {"content": {"application/json": {"schema": schema}}}
