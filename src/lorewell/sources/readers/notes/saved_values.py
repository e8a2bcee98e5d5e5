"""Taking values out of the JSON or EDN that a board is saved as, in which any may be absent or of another type."""

from lorewell.core.types import Data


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
