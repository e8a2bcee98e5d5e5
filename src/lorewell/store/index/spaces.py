"""A space: the vectors of one model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Space:
    """The vectors of one embedding model, and what is known of how that model spreads them."""

    key: int
    model: str
    dimensions: int
    size: int
    """How many vectors it has."""
    stamp: int
    """Rises with every write to it."""
    unrelated: float
    related: float
    """The model's typical similarity between unrelated texts, and between a question and its answer."""
    centre: bytes
    """The point, as 32-bit floats, about which the sign bits of its vectors are taken."""

    def calibrated(self, similarity: float) -> float:
        """Put a similarity on a scale that all models share: 0 for unrelated texts, 1 for a typical answer."""
        return (similarity - self.unrelated) / (self.related - self.unrelated)
