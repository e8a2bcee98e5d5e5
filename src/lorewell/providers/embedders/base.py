"""What every embedder offers, and which one the settings name."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lorewell.core import builtin
from lorewell.core.errors import OutageError, ProviderError
from lorewell.core.settings import Settings

Floats = NDArray[np.float32]

_LEAST_SPREAD = 0.05


@dataclass(frozen=True)
class Calibration:
    """What a model's similarities mean. One model gives unrelated texts 0.05, another 0.75."""

    unrelated: float
    related: float
    centre: Floats


class Embedder(ABC):
    def __init__(self, settings: Settings, name: str) -> None:
        self._settings = settings
        prefix = settings.embedder_passage_prefix
        self.name = f"{name} after {prefix!r}" if prefix else name
        """Vectors are comparable only if this and their length are the same."""
        self._dimensions = 0

    def dimensions(self) -> int:
        """The length of its latest vectors."""
        return self._dimensions or len(self.query("."))

    def query(self, text: str) -> Floats:
        vector: Floats = self._unit([self._settings.embedder_query_prefix + text])[0]
        return vector

    def passages(self, texts: Sequence[str]) -> Floats:
        return self._unit([self._settings.embedder_passage_prefix + text for text in texts])

    def begin(self, texts: Sequence[str]) -> Future[Floats] | None:
        """Start on passages that may not be wanted after all, if that costs nothing and sends them nowhere."""
        return None

    def calibrate(self) -> Calibration:
        """Measured on a few questions, against their own answers and against each other's."""
        questions, answers = zip(*json.loads(builtin.read("calibration.json")), strict=True)
        asked = self._unit([self._settings.embedder_query_prefix + question for question in questions])
        told = self.passages(answers)
        if asked.shape != told.shape:
            raise OutageError(f"The embedder {self.name} changed the length of its vectors. Check its server.")
        similarity = asked @ told.T
        unrelated = float(similarity[~np.eye(len(told), dtype=bool)].mean())
        related = max(float(similarity.diagonal().mean()), unrelated + _LEAST_SPREAD)
        return Calibration(unrelated, related, np.concatenate([asked, told]).mean(axis=0))

    def warm(self) -> None:  # noqa: B027 (optional)
        """Start whatever makes the first call slow, without waiting for it."""

    def close(self) -> None:  # noqa: B027 (optional)
        """Release connections."""

    @abstractmethod
    def _embed(self, texts: Sequence[str]) -> Floats:
        """One row for each text. Raises `OutageError` if no text could be embedded just now."""

    def _unit(self, texts: Sequence[str]) -> Floats:
        matrix = self._embed(texts)
        if matrix.ndim != 2 or len(matrix) != len(texts) or not matrix.size or not np.isfinite(matrix).all():
            raise ProviderError(f"The embedder {self.name} did not give one vector for each text. Check the model.")
        self._dimensions = matrix.shape[1]
        unit: Floats = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)
        return unit
