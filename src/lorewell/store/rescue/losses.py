"""What a rescue could not save."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LostData:
    """Something that could not be read from a damaged store."""

    id: str | None
    """The item that it belonged to, if that is known."""
    what: str
