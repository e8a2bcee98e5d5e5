"""Data that ships with Lorewell."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def read(name: str) -> str:
    return (FOLDER / name).read_text("utf-8")
