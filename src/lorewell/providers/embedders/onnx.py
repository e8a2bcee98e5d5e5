"""Embedding in this process, with ONNX Runtime."""

import json
import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lorewell.core.errors import OutageError, one_line
from lorewell.core.settings import Settings
from lorewell.providers.embedders import hub
from lorewell.providers.embedders.base import Embedder, Floats

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime is imported

_TEXTS_PER_BATCH = 8
_DEFAULT_TOKEN_LIMIT = 256
_RETRY_SECONDS = 60
_LOG_ONLY_FATAL = 4

_loading = threading.Lock()
_loaded_models: dict[tuple[Path, int], "_OnnxModel"] = {}
"""The models of this process, by the path and modification time of their graph."""


class OnnxEmbedder(Embedder):
    """An embedder that runs a model from a folder or from the hub. The model is loaded at its first use."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, _identity(settings.embedder))
        self._model: _OnnxModel | None = None
        self._last_failure = ""
        self._retry_at = 0.0

    def warm(self) -> None:
        """Start loading the model in another thread, unless it would have to be downloaded."""
        if not hub.complete_folder(self._settings.embedder):
            return
        # Imports stay on this thread. Building the session releases the GIL, so it overlaps what the caller does next.
        import onnxruntime  # noqa: F401
        import tokenizers  # noqa: F401

        def load() -> None:
            with suppress(OutageError):  # the first real call reports it
                self._load()

        threading.Thread(target=load, name="lorewell-warm").start()

    def begin(self, texts: Sequence[str]) -> Future[Floats] | None:
        """Start embedding passages in another thread, if the model is loaded. Loading it may mean a download."""
        if self._model is None:
            return None
        executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="lorewell-embed")
        try:
            return executor.submit(self.passages, texts)
        except RuntimeError:  # the process is ending, or may have no more threads
            return None
        finally:
            executor.shutdown(wait=False)

    def _embed(self, texts: Sequence[str]) -> Floats:
        return self._load().embed(texts)

    def _load(self) -> "_OnnxModel":
        """Return the model, loading it if need be. After a failure, the same error is raised for a minute."""
        with _loading:
            if self._model is not None:
                return self._model
            if time.monotonic() < self._retry_at:
                raise OutageError(self._last_failure)
            try:
                self._model = _shared_model(hub.obtain(self._settings.embedder))
            except OutageError as error:
                self._last_failure = str(error)
                self._retry_at = time.monotonic() + _RETRY_SECONDS
                raise
            return self._model


def _identity(model: str) -> str:
    """Name a model for its vectors. A folder's name has its graph's size, so that a model swapped there is noticed."""
    folder = hub.local_folder(model)
    if folder is None:
        return model
    graph = hub.graph_in(folder)
    if graph is None:
        return str(folder)
    return f"{folder} ({graph.stat().st_size} bytes)"


def _shared_model(folder: Path) -> "_OnnxModel":
    """Return the model in a folder, which all embedders in this process share. Call it while holding `_loading`."""
    graph = hub.graph_in(folder) or folder
    key = (graph, graph.stat().st_mtime_ns)
    if key not in _loaded_models:
        _loaded_models[key] = _OnnxModel(folder, graph)
    return _loaded_models[key]


class _OnnxModel:
    """A loaded ONNX graph with its tokenizer. Making one embeds a text, to prove that it works."""

    def __init__(self, folder: Path, graph: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.log_severity_level = _LOG_ONLY_FATAL
        # Threads that spin while idle run several times slower once the cores are shared.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
            self._input_names = [input.name for input in self._session.get_inputs()]
            output_names = [output.name for output in self._session.get_outputs()]
            self._output_name = "sentence_embedding" if "sentence_embedding" in output_names else output_names[0]

            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._padding_id = (self._tokenizer.padding or {}).get("pad_id", 0)
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_token_limit(folder))

            pooling = _read_config(folder / "1_Pooling/config.json")
            self._first_token_only = pooling.get("pooling_mode_cls_token", False)
            self.embed(["."])
        except Exception as error:  # neither library's errors have a narrower base
            raise OutageError(
                f"The embedder in {folder} cannot be loaded: {one_line(error)}. Delete that folder to fetch it again, "
                "or change the setting embedder."
            ) from error

    def embed(self, texts: Sequence[str]) -> Floats:
        """Return one row for each text. Texts of like length share a batch, so that little of it is padding."""
        token_ids = [self._tokenizer.encode(text).ids for text in texts]
        shortest_first = np.argsort([len(ids) for ids in token_ids], kind="stable")
        matrices = []
        for start in range(0, len(texts), _TEXTS_PER_BATCH):
            batch = [token_ids[index] for index in shortest_first[start : start + _TEXTS_PER_BATCH]]
            matrices.append(self._embed_batch(batch))
        matrix: Floats = np.concatenate(matrices)
        original_order = np.argsort(shortest_first)
        return matrix[original_order]

    def _embed_batch(self, batch: list[list[int]]) -> Floats:
        """Run the graph on the token ids of a few texts, and pool its output if it has a vector for each token."""
        offered = self._padded_inputs(batch)
        inputs = {name: offered[name] for name in self._input_names}
        (output,) = self._session.run([self._output_name], inputs)
        is_per_token = output.ndim == 3
        if is_per_token and self._first_token_only:
            output = output[:, 0]
        elif is_per_token:
            # A sum serves for the mean, since the vector is scaled to unit length next.
            output = (output * offered["attention_mask"][:, :, None]).sum(axis=1)
        return np.asarray(output, np.float32)

    def _padded_inputs(self, batch: list[list[int]]) -> dict[str, NDArray[np.int64]]:
        """Build every input that a graph may ask for, with the texts padded to the length of the longest."""
        longest = max(map(len, batch))
        ids = np.full((len(batch), longest), self._padding_id, np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)] = tokens
            mask[row, : len(tokens)] = 1
        return {
            "input_ids": ids,
            "attention_mask": mask,
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.tile(np.arange(longest), (len(batch), 1)),
        }


def _read_config(path: Path) -> dict[str, Any]:
    """Read one of a model's JSON files, all of which are optional."""
    if not path.is_file():
        return {}
    return dict(json.loads(path.read_bytes()))


def _token_limit(folder: Path) -> int:
    """Return the most tokens that a text may have: what the model was trained on, within what its tokenizer allows."""
    trained = _read_config(folder / "sentence_bert_config.json").get("max_seq_length") or _DEFAULT_TOKEN_LIMIT
    allowed = _read_config(folder / "tokenizer_config.json").get("model_max_length") or trained
    return int(min(trained, allowed))
