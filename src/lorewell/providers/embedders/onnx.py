"""Embedding in this process, with ONNX Runtime."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from lorewell.core.errors import OutageError
from lorewell.core.settings import Settings
from lorewell.providers.embedders import hub
from lorewell.providers.embedders.base import Embedder, Floats, TokenLimit
from lorewell.providers.embedders.loading import LoadedOnce
from lorewell.providers.embedders.onnx_model import OnnxModel, shared_model
from lorewell.providers.embedders.tokenizing import shared_tokenizer

_MANY_TEXTS = 32


class OnnxEmbedder(Embedder):
    """An embedder that runs a model from a folder or from the hub. The model is loaded at its first use."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, _identity(settings.embedder))
        self._model = LoadedOnce(self._load_model)
        self._token_limit = LoadedOnce(self._load_token_limit)
        self._sought_quantised_graph = False

    def token_limit(self) -> TokenLimit | None:
        try:
            return self._token_limit.get()
        except OutageError:
            return None

    def warm(self) -> None:
        """Start loading the model in another thread, unless it would have to be downloaded."""
        if not hub.complete_folder(self._settings.embedder):
            return
        # Imports stay on this thread. Building the session releases the GIL, so it overlaps what the caller does next.
        import onnxruntime  # noqa: F401
        import tokenizers  # noqa: F401

        def load() -> None:
            with suppress(OutageError):  # the first real call reports it
                self._model.get()

        threading.Thread(target=load, name="lorewell-warm").start()

    def begin(self, texts: Sequence[str]) -> Future[Floats] | None:
        """Start embedding passages in another thread, if the model is loaded. Loading it may mean a download."""
        if self._model.value is None:
            return None
        executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="lorewell-embed")
        try:
            return executor.submit(self.passages, texts)
        except RuntimeError:  # the process is ending, or may have no more threads
            return None
        finally:
            executor.shutdown(wait=False)

    def _embed(self, texts: Sequence[str]) -> Floats:
        model = self._model.get()
        if len(texts) >= _MANY_TEXTS and not self._sought_quantised_graph:
            self._change_to_quantised_graph()
        return model.embed(texts)

    def _change_to_quantised_graph(self) -> None:
        """Fetch the default model's faster graph, on a machine that has only the full one.

        It is tried once, and only for many passages, so that no search and no single note waits for the network.
        """
        self._sought_quantised_graph = True
        with suppress(OutageError):  # the full graph goes on serving
            if hub.add_quantised_graph(self._settings.embedder):
                self._model.value = self._load_model()

    def _load_model(self) -> OnnxModel:
        model = self._settings.embedder
        folder = hub.obtain(model)
        return shared_model(folder, hub.graph_in(folder, model) or folder)

    def _load_token_limit(self) -> TokenLimit:
        tokenizer = shared_tokenizer(hub.obtain_tokenizer(self._settings.embedder))
        prompt_tokens = len(tokenizer.token_starts(self._settings.embedder_passage_prefix))
        return TokenLimit(most=max(tokenizer.most - prompt_tokens, 1), token_starts=tokenizer.token_starts)


def _identity(model: str) -> str:
    """Name a model for its vectors. A folder's name has its graph's size, so that a model swapped there is noticed."""
    folder = hub.local_folder(model)
    if folder is None:
        return model
    graph = hub.graph_in(folder, model)
    if graph is None:
        return str(folder)
    return f"{folder} ({graph.stat().st_size} bytes)"
