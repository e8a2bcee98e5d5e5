"""Loading the JSON that an app saves, and taking values out of it. Any may be absent, or of another type."""

import json

from lorewell.core.types import Data
from lorewell.sources.document import UnreadableError


def load_object(text: str, what: str) -> Data:
    """Parse the JSON object that a file is saved as. `what` names its format for a message, as in "a canvas"."""
    if not text.strip():  # as an app leaves a new one
        return {}
    try:
        loaded = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise damaged(what, f"its JSON breaks off or is wrong on line {error.lineno}") from error
    if not isinstance(loaded, dict):
        raise damaged(what, "its JSON is not an object")
    return loaded


def damaged(what: str, cause: str) -> UnreadableError:
    """Return the error for a file that cannot be parsed."""
    return UnreadableError(f"it is damaged, or not {what}: {cause}; restore it, or save it again from its app")


def objects(value: object) -> list[Data]:
    """Return the objects in a list, or among the values of an object. Anything else holds none."""
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return []
    return [each for each in value if isinstance(each, dict)]


def inner(record: Data, *keys: str) -> Data:
    """Follow keys into nested objects. Returns an empty one if any is absent."""
    for key in keys:
        value = record.get(key)
        record = value if isinstance(value, dict) else {}
    return record


def string(record: Data, *keys: str) -> str:
    """Return the first text that an object has under one of some keys, with line feeds for its line ends."""
    for key in keys:
        value = record.get(key)
        if isinstance(value, str) and value.strip():
            return value.replace("\r\n", "\n")
    return ""


def number(value: object) -> float:
    """Return a coordinate, or 0 if it is absent or no number."""
    try:
        return float(str(value))
    except ValueError:
        return 0
