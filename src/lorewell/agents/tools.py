"""Offering operations to an agent as tools."""

import threading
from dataclasses import replace

from pydantic_ai import Tool, ToolFailed
from pydantic_core import SchemaValidator, core_schema

from lorewell.core.errors import DeniedError, LorewellError
from lorewell.registry import Context, Effect
from lorewell.text.json_trimming import fit_json

_LONGEST_RESULT = 16_000  # characters
_BEYOND_CHOSEN_SOURCES = ("web_search", "delegate", "execute_workflow")
"""The tools that search elsewhere, or start work which would. Those that read an item by its id are not held."""
_ANY_OBJECT = SchemaValidator(core_schema.dict_schema())


def tool_for(context: Context, name: str, window: int, stopped: threading.Event) -> Tool[None]:
    """Wrap an operation as a tool that calls it in `context`. Its errors go back to the model, which may try again.

    A result is cut to suit a context window of `window` tokens. Once `stopped` is set, no call starts, and one that
    is under way fails when it next reports its progress.
    """
    operation = context.registry[name]

    def fail_if_stopped(*progress: object) -> None:
        if stopped.is_set():
            raise LorewellError("The run was cancelled.")

    def call(**arguments: object) -> str:
        try:
            fail_if_stopped()
            if context.sources and name in _BEYOND_CHOSEN_SOURCES:
                raise DeniedError(f"The user has chosen the sources, and {name} would go beyond them. Search those.")
            settings = replace(context.settings, model_window=window)
            result = replace(context, progress=fail_if_stopped, settings=settings).call(name, arguments)
            return fit_json(result, min(_LONGEST_RESULT, window // 2))
        except LorewellError as error:
            raise ToolFailed(str(error)) from error

    # Quick writes are made in the order in which the model asked for them. Other calls may overlap.
    in_order = operation.effect is not Effect.READ and not operation.slow
    tool = Tool[None].from_schema(call, name, operation.help, operation.plain_schema, sequential=in_order)
    tool.function_schema.validator = _ANY_OBJECT  # the operation validates the arguments itself
    return tool
