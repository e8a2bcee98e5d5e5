"""The OpenAPI description of the operations, from their signatures."""

from dataclasses import dataclass
from functools import reduce
from operator import or_
from types import NoneType
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from lorewell.core.types import Data
from lorewell.registry import Operation, Registry

_DRY_RUN = {"name": "dry_run", "in": "query", "description": "Write nothing.", "schema": {"type": "boolean"}}
_MODE: JsonSchemaMode = "serialization"
_ERROR_KEY = ""  # which is no operation's name


@dataclass(frozen=True)
class Nothing:
    """The reply of an operation that found nothing."""


@dataclass(frozen=True)
class ErrorReply:
    """The reply to a request that failed."""

    error: str


class _ReplySchemaGenerator(GenerateJsonSchema):
    """Writes the schemas of replies, which have all of their fields, defaults or not."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        return True


class _ReplySchemas(NamedTuple):
    """The schema of each operation's reply and of an error, and the definitions to which those refer."""

    by_operation: dict[str, Data]
    error: Data
    definitions: Data


def with_operations(document: Data, registry: Registry) -> Data:
    """Add a route for each operation to FastAPI's description of the other routes, and return it.

    FastAPI's own form of error, which this server never sends, gives way to `ErrorReply` on every route.
    """
    operations = list(registry)
    replies = _reply_schemas(operations)
    for operation in operations:
        route = _describe_operation(operation, replies.by_operation[operation.name])
        document["paths"][f"/api/ops/{operation.name}"] = {"post": route}

    failure = {"description": "The cause, and what to do.", "content": _json_content(replies.error)}
    for routes_by_method in document["paths"].values():
        for route in routes_by_method.values():
            route["responses"].pop("422", None)
            route["responses"]["default"] = failure

    components = document.setdefault("components", {})
    schemas = {name: schema for name, schema in components.get("schemas", {}).items() if "ValidationError" not in name}
    components["schemas"] = schemas | replies.definitions
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return document | {"security": [{"token": []}]}


def _reply_schemas(operations: list[Operation[..., object]]) -> _ReplySchemas:
    """Make the schemas of all replies in one go, so that they share their definitions."""
    adapters = {operation.name: TypeAdapter(_reply_type(operation)) for operation in operations}
    adapters[_ERROR_KEY] = TypeAdapter(ErrorReply)
    schemas, shared = TypeAdapter.json_schemas(
        [(key, _MODE, adapter) for key, adapter in adapters.items()],
        ref_template="#/components/schemas/{model}",
        schema_generator=_ReplySchemaGenerator,
    )
    by_operation = {operation.name: schemas[operation.name, _MODE] for operation in operations}
    return _ReplySchemas(by_operation=by_operation, error=schemas[_ERROR_KEY, _MODE], definitions=shared["$defs"])


def _reply_type(operation: Operation[..., object]) -> Any:
    """Return the union of an operation's result types, with `Nothing` for None, which is sent as `{}`."""
    members = [Nothing if result is NoneType else result for result in operation.results]
    return reduce(or_, members)


def _describe_operation(operation: Operation[..., object], reply_schema: Data) -> Data:
    """Describe the POST route of one operation."""
    return {
        "operationId": operation.name,
        "description": operation.help,
        "parameters": [_DRY_RUN],
        "requestBody": {"required": True, "content": _json_content(_arguments_schema(operation))},
        "responses": {"200": {"description": "Done.", "content": _json_content(reply_schema)}},
    }


def _arguments_schema(operation: Operation[..., object]) -> Data:
    """Return the schema of an operation's arguments.

    An argument that is left out has no value, rather than a null one, and one that is an object takes any keys.
    """
    schema = operation.schema.model_json_schema()
    for argument in schema["properties"].values():
        if "default" in argument and argument["default"] is None:
            del argument["default"]
        if argument.get("type") == "object":
            argument.setdefault("additionalProperties", True)
    return schema


def _json_content(schema: Data) -> Data:
    return {"application/json": {"schema": schema}}
