"""The operations that other packages add, through the entry-point group `lorewell.operations`."""

import functools
import inspect
from dataclasses import is_dataclass, replace
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, PydanticUserError

from lorewell.core import entry_points
from lorewell.core.errors import LorewellError, one_line
from lorewell.registry.declaring import Operation

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINTS = "lorewell.operations"


def load(entry: "EntryPoint") -> Operation[..., object]:
    """Load a plugin's operation, and check that it can be called. Raises `SettingsError` if it cannot."""
    operation = entry_points.load_plugin(entry, Operation, "a function with @operation(Effect.READ) or its like")
    fault = _fault_in_signature(operation)
    if fault:
        raise entry_points.broken(entry, fault)
    return _with_faults_reported(operation, entry)


def _fault_in_signature(operation: Operation[..., object]) -> str | None:
    """Say what keeps a function's signature from serving as a schema, if anything does."""
    try:
        parameters = list(inspect.signature(operation.function, eval_str=True).parameters.values())
        for parameter in parameters:
            if parameter.annotation is parameter.empty:
                return f"has no type for its parameter {parameter.name}"
        if not parameters or getattr(parameters[0].annotation, "__name__", "") != "Context":
            return "does not take a Context as its first parameter"
        operation.schema.model_json_schema()
    except (NameError, PydanticUserError) as error:
        return f"has a type that cannot be given as JSON: {one_line(error)}"
    return None


def _with_faults_reported(operation: Operation[..., object], entry: "EntryPoint") -> Operation[..., object]:
    """Wrap an operation so that its own bugs become errors that name its plugin, which every door can show."""

    @functools.wraps(operation.function)
    def call(*arguments: Any, **keywords: Any) -> object:
        try:
            result = operation.function(*arguments, **keywords)
        except LorewellError:
            raise
        except Exception as error:  # a call to another package ends here, and it may raise anything
            raise entry_points.broken(entry, f"raised {type(error).__name__}: {one_line(error)}") from error
        if result is None or is_dataclass(result) or isinstance(result, dict | BaseModel):
            return result
        raise entry_points.broken(entry, f"returned a {type(result).__name__}, not a dataclass or a dictionary")

    return replace(operation, function=call)
