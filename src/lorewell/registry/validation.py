"""Checking and converting the arguments of a call, with messages that say what to correct."""

import json
import math
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from lorewell.core.errors import InputError, one_line, quote, suggest

_MAX_DEPTH = 64
_MAX_NAME_WIDTH = 40


def from_json_text(value: object) -> object:
    """Parse a list or an object that was sent as JSON text, as some clients do.

    Any other value is returned as it is. So is JSON that holds NaN, a NUL character or invalid Unicode.
    """
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    try:
        parsed = json.loads(value)
        encoded = json.dumps(parsed, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError):
        return value
    if b"\\u0000" in encoded:
        return value
    return parsed


def without_params_wrapper(operation_name: str, arguments: Mapping[str, object]) -> dict[str, object]:
    """Lift the arguments out of the object `params`, in which some callers wrap them. Those beside it win."""
    wrapped = from_json_text(arguments["params"])
    if not isinstance(wrapped, Mapping):
        raise InputError(f"The params of {operation_name} is not an object. Give the arguments directly.")
    direct = dict(arguments)
    del direct["params"]
    return dict(wrapped) | direct


def check_argument(operation_name: str, name: str, value: object, *, known: Collection[str]) -> None:
    """Refuse an argument whose name is not `known`, or whose value cannot be stored as JSON text."""
    if name not in known:
        raise InputError(f"{operation_name} has no argument {quote(name)}. {suggest(str(name), known)}")
    problem = _json_problem(value, depth=0)
    if problem:
        raise InputError(f"The argument {name} of {operation_name} {problem}.")


def convert(
    operation_name: str,
    model: type[BaseModel],
    arguments: Mapping[str, object],
    *,
    partial: bool,
    reader: object,
) -> dict[str, Any]:
    """Convert the arguments that are not null to the types of a model's fields, or refuse the first bad one.

    With `partial`, a missing argument is no error, but nothing is returned then. Validators get `reader` as their
    context.
    """
    given = {name: value for name, value in arguments.items() if value is not None}
    try:
        converted = model.model_validate(given, context=reader)
    except ValidationError as error:
        for details in error.errors():
            if not partial or details["type"] != "missing":
                raise InputError(_explain(operation_name, details)) from None
        return {}
    return {name: getattr(converted, name) for name in given}


def _explain(operation_name: str, error: ErrorDetails) -> str:
    """Word one of pydantic's errors as a message that names the argument and says what to do."""
    place = ".".join(one_line(part, _MAX_NAME_WIDTH) for part in error["loc"])
    if error["type"] == "missing":
        return f"{operation_name} needs the argument {place}. Add it."
    problem = error["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
    problem = problem[0].lower() + problem[1:]
    return f"Bad {place} for {operation_name}, {quote(error['input'])}: {problem}. Correct it and try again."


def _json_problem(value: object, depth: int) -> str | None:
    """Say what keeps a value from being stored as JSON text, with the remedy. Returns None if nothing does."""
    if isinstance(value, str):
        return _text_problem(value)
    if isinstance(value, bytes | bytearray):
        return "holds bytes. Decode them to text"
    if isinstance(value, float) and not math.isfinite(value):
        return f"holds {value}, which JSON cannot carry. Use a finite number"
    if not isinstance(value, Mapping | list | tuple):
        return None

    if depth > _MAX_DEPTH:
        return f"is nested more than {_MAX_DEPTH} levels deep. Flatten it"
    parts: Iterable[object] = value
    if isinstance(value, Mapping):
        parts = [*value.keys(), *value.values()]
    for part in parts:
        problem = _json_problem(part, depth + 1)
        if problem:
            return problem
    return None


def _text_problem(text: str) -> str | None:
    """Say what keeps a text from being stored, with the remedy. Returns None if nothing does."""
    if "\0" in text:
        return "holds a NUL character, so it is not text. Remove that character"
    try:
        text.encode()
    except UnicodeError:
        return "is not valid Unicode. Convert it to UTF-8"
    return None
