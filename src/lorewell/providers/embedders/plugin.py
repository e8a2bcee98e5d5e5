"""Embedding with a model that another package provides, through the entry-point group `lorewell.embedders`."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lorewell.core import entry_points
from lorewell.core.errors import OutageError, ProviderError, SettingsError, one_line, quote
from lorewell.core.settings import Settings
from lorewell.providers.embedders.base import Embedder, Floats

ENTRY_POINTS = "lorewell.embedders"


class EmbeddingModel(ABC):
    """The base class of an embedder that another package adds.

    Name the subclass in the entry-point group `lorewell.embedders`. The setting `embedder = "NAME:MODEL"` then chooses
    the entry point NAME, and the class is called with MODEL when the first text is embedded.
    """

    def __init__(self, model: str) -> None:
        self.model = model

    @abstractmethod
    def embed(self, texts: Sequence[str]) -> ArrayLike:
        """Return one vector for each text, as a matrix or as lists of floats. Lorewell scales them to unit length.

        Several threads may call it at once. If it raises, search goes by keyword and the texts are tried again later.
        """


class PluginEmbedder(Embedder):
    """An embedder that calls a plugin's `EmbeddingModel`.

    A missing or broken plugin counts as an outage, so that saving and keyword search go on without it.
    """

    def __init__(self, settings: Settings, *, plugin: str, model: str) -> None:
        super().__init__(settings, settings.embedder)
        self._plugin_name = plugin
        self._model_name = model
        self._loading = threading.Lock()
        self._model: EmbeddingModel | None = None

    def _embed(self, texts: Sequence[str], prompt: str) -> Floats:
        try:
            vectors = self._load().embed([prompt + text for text in texts])
            return np.asarray(vectors, np.float32)
        except ProviderError:
            raise
        except SettingsError as error:
            raise OutageError(str(error)) from error
        except Exception as error:  # a call to another package ends here, and it may raise anything
            raise OutageError(
                f"The embedder {self.name} failed: {one_line(error)}. Check its plugin, or change the setting embedder."
            ) from error

    def _load(self) -> EmbeddingModel:
        """Return the plugin's model, which is made at the first call."""
        with self._loading:
            if self._model is None:
                model_class = _find_model_class(self._plugin_name)
                self._model = model_class(self._model_name)
            return self._model


def _find_model_class(name: str) -> type[EmbeddingModel]:
    """Load the embedder plugin that has this name, and no other."""
    for entry in entry_points.installed(ENTRY_POINTS):
        if entry.name == name:
            return entry_points.load_plugin_class(entry, EmbeddingModel, "a subclass of EmbeddingModel")
    raise SettingsError(
        f"No embedder plugin named {quote(name)} is installed. Install its package, or change the setting embedder."
    )
