"""A space: the vectors of one model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Space:
    key: int
    model: str
    dimensions: int
    size: int
    stamp: int
    """Rises with every write to it."""
    unrelated: float
    related: float
    """The model's typical similarity between unrelated texts, and between a question and its answer."""
    centre: bytes

    def calibrated(self, similarity: float) -> float:
        """A similarity on a scale that all models share: 0 for unrelated texts, 1 for a typical answer."""
        return (similarity - self.unrelated) / (self.related - self.unrelated)
