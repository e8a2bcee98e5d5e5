"""What every embedder offers."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from lorewell.core import builtin
from lorewell.core.errors import OutageError, ProviderError
from lorewell.core.settings import Settings

Floats = NDArray[np.float32]

_LEAST_SPREAD = 0.05  # between the similarity of related texts and that of unrelated ones
_LEAST_LENGTH = 1e-12  # so that a vector of zeros is not divided by zero


@dataclass(frozen=True)
class Calibration:
    """What a model's similarities mean. One model gives unrelated texts 0.05, another 0.75."""

    unrelated: float
    """The usual similarity of a question and another question's answer."""
    related: float
    """The usual similarity of a question and its own answer."""
    centre: Floats
    """The mean of the vectors that were measured."""


@dataclass(frozen=True)
class TokenLimit:
    """How much of a passage a model reads, and how to measure a text against that."""

    most: int
    """The most tokens of text, after the model's special tokens and its passage prompt."""
    token_starts: Callable[[str], list[int]]
    """Returns the offset of the character at which each token of a text starts, with none cut off and none added."""


class Embedder(ABC):
    """Turns queries and passages into vectors of unit length. A subclass runs the model, in `_embed`."""

    def __init__(self, settings: Settings, name: str) -> None:
        self._settings = settings
        self._dimensions = 0
        self._name = name_with_prompt(name, settings.embedder_passage_prefix)

    @property
    def name(self) -> str:
        """The name of its vectors. Vectors are comparable only if this and their length are the same."""
        return self._name

    def dimensions(self) -> int:
        """Return the length of its latest vectors, embedding something first if there have been none."""
        return self._dimensions or len(self.query("."))

    def query(self, text: str) -> Floats:
        """Return the vector of a query."""
        vector: Floats = self._unit_vectors([text], self._query_prompt())[0]
        return vector

    def passages(self, texts: Sequence[str]) -> Floats:
        """Return a matrix with one row for each passage."""
        return self._unit_vectors(texts, self._passage_prompt())

    def token_limit(self, *, download: bool = True) -> TokenLimit | None:
        """Return how many tokens of a passage the model reads, or None if that cannot be known.

        It is None for a server or a plugin, and while a local model's tokenizer cannot be had. Only the tokenizer is
        loaded, and with `download` fetched if need be. Several threads may call this, and use the result, at once.
        """
        return None

    def begin(self, texts: Sequence[str]) -> Future[Floats] | None:
        """Start on passages that may not be wanted after all, if that costs nothing and sends them nowhere."""
        return None

    def calibrate(self) -> Calibration:
        """Measure the model on a few built-in questions, against their own answers and against each other's."""
        pairs = json.loads(builtin.read("calibration.json"))
        questions, answers = zip(*pairs, strict=True)
        question_vectors = self._unit_vectors(questions, self._query_prompt())
        answer_vectors = self.passages(answers)
        if question_vectors.shape != answer_vectors.shape:
            raise OutageError(f"The embedder {self.name} changed the length of its vectors. Check its server.")

        similarity = question_vectors @ answer_vectors.T
        off_diagonal = ~np.eye(len(pairs), dtype=bool)
        unrelated = float(similarity[off_diagonal].mean())
        related = float(similarity.diagonal().mean())
        return Calibration(
            unrelated=unrelated,
            related=max(related, unrelated + _LEAST_SPREAD),
            centre=np.concatenate([question_vectors, answer_vectors]).mean(axis=0),
        )

    def warm(self) -> None:  # noqa: B027 (optional)
        """Start whatever makes the first call slow, without waiting for it."""

    def close(self) -> None:  # noqa: B027 (optional)
        """Release connections."""

    def _query_prompt(self) -> str:
        """Return the text that the model expects before a query."""
        return self._settings.embedder_query_prefix

    def _passage_prompt(self) -> str:
        """Return the text that the model expects before a passage."""
        return self._settings.embedder_passage_prefix

    @abstractmethod
    def _embed(self, texts: Sequence[str], prompt: str) -> Floats:
        """Return one row for each text, read after a prompt. Raises `OutageError` if none can be embedded just now."""

    def _unit_vectors(self, texts: Sequence[str], prompt: str) -> Floats:
        """Embed each text after a prompt, check what the model gave, and scale each row to unit length."""
        matrix = self._embed(texts, prompt)
        has_a_row_each = matrix.ndim == 2 and len(matrix) == len(texts)
        if not (has_a_row_each and matrix.size and np.isfinite(matrix).all()):
            raise ProviderError(f"The embedder {self.name} did not give one vector for each text. Check the model.")
        self._dimensions = matrix.shape[1]
        lengths = np.linalg.norm(matrix, axis=1, keepdims=True)
        scaled: Floats = matrix / np.maximum(lengths, _LEAST_LENGTH)
        return scaled


def name_with_prompt(name: str, passage_prompt: str) -> str:
    """Add to a model's name the text that comes before each passage, since that changes its vectors."""
    if passage_prompt:
        return f"{name} after {passage_prompt!r}"
    return name
