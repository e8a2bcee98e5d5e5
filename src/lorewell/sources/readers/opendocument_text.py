"""What the text properties of an OpenDocument style mean, in a text, on a slide and in a sheet alike."""

from collections.abc import Mapping

from lorewell.sources.raised_text import Height

_LINE_THROUGH = ("text-line-through-style", "text-line-through-type")  # LibreOffice may give a span only the second


def height_at(position: str) -> Height:
    """Return the height that a `text-position` stands for, such as `super 58%` or `-33% 100%`."""
    place = position.partition(" ")[0]
    if not place.strip("-+0.%"):
        return Height.NORMAL
    return Height.LOWERED if place.startswith(("sub", "-")) else Height.RAISED


def strikes_out(properties: Mapping[str, str]) -> bool | None:
    """Say whether properties strike text out. Returns None if they leave that as it is."""
    line = [properties[name] for name in _LINE_THROUGH if name in properties]
    if not line:
        return None
    return "none" not in line
