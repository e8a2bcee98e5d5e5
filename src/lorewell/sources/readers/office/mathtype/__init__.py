"""Equations that were made with MathType, or with the Equation Editor 3.0 that came with Office until 2018."""

import io

import olefile

from lorewell.sources.readers.office.mathtype.latex import latex_of
from lorewell.sources.readers.office.mathtype.records import UnknownEquationError, parse

_STREAM = "Equation Native"


def equation_in(embedded: bytes) -> str | None:
    """Return the equation of an embedded object as LaTeX, or None if it has none that can be read in full."""
    if not embedded.startswith(olefile.MAGIC):
        return None
    try:
        with olefile.OleFileIO(io.BytesIO(embedded)) as file:
            stream = file.openstream(_STREAM).read()
        header_size = int.from_bytes(stream[:2], "little")
        return " ".join(latex_of(parse(stream[header_size:])).split())
    except (OSError, ValueError, RecursionError, UnknownEquationError):
        return None
