"""Cutting JSON data down until it fits a model's context."""

import json

from lorewell.core.types import Data
from lorewell.text.shortening import shorten


def fit_json(result: Data, room: int) -> str:
    """As JSON without its empty fields, with the longest texts cut until it fits."""

    def cut(value: object, width: int) -> object:
        if isinstance(value, dict):
            return {
                key: inner if key == "id" else cut(inner, width)
                for key, inner in value.items()
                if inner not in (None, "", {})
            }
        if isinstance(value, list):
            return [cut(inner, width) for inner in value[: max(width // 5, 10)]]
        return shorten(value, width) if isinstance(value, str) else value

    width = room
    while len(text := json.dumps(cut(result, width), ensure_ascii=False, separators=(",", ":"))) > room and width > 100:
        width = width * 2 // 3
    return shorten(text, room)
