"""The record of a built-in file format."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from lorewell.sources.document import Document, Original


@dataclass(frozen=True)
class FileFormat:
    """A kind of file, and the function that reads it."""

    suffixes: tuple[str, ...]
    read: Callable[[Original], Document]
    _: KW_ONLY
    is_text: bool = False
    """Whether its files are text. Such a file may be empty, and is refused if its bytes are binary."""
    media_types: tuple[str, ...] = ()
    """What servers call it, where Python's own table lacks that or differs from one system to the next."""
