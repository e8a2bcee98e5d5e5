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

from lorewell.core.errors import OutageError, one_line
from lorewell.core.settings import Settings
from lorewell.providers.embedders import hub
from lorewell.providers.embedders.base import Embedder, Floats

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime is imported

_BATCH = 8
_DEFAULT_TOKENS = 256
_RETRY_SECONDS = 60

_loading = threading.Lock()
_loaded: dict[tuple[Path, int], "_Model"] = {}


class OnnxEmbedder(Embedder):
    def __init__(self, settings: Settings) -> None:
        name = settings.embedder
        if folder := hub.local_folder(name):
            graph = hub.graph_in(folder)
            name = f"{folder} ({graph.stat().st_size} bytes)" if graph else str(folder)
        super().__init__(settings, name)
        self._model: _Model | None = None
        self._failure, self._retry_at = "", 0.0

    def warm(self) -> None:
        if not hub.at_hand(self._settings.embedder):
            return
        # Imports stay on this thread. Building the session releases the GIL, so it overlaps what the caller does next.
        import onnxruntime  # noqa: F401
        import tokenizers  # noqa: F401

        def load() -> None:
            with suppress(OutageError):  # the first real call reports it
                self._load()

        threading.Thread(target=load, name="lorewell-warm").start()

    def begin(self, texts: Sequence[str]) -> Future[Floats] | None:
        if self._model is None:  # loading it may mean a download
            return None
        thread = ThreadPoolExecutor(1, "lorewell-embed")
        try:
            return thread.submit(self.passages, texts)
        except RuntimeError:  # the process is ending, or may have no more threads
            return None
        finally:
            thread.shutdown(wait=False)

    def _embed(self, texts: Sequence[str]) -> Floats:
        return self._load().embed(texts)

    def _load(self) -> "_Model":
        with _loading:
            if self._model is None:
                if time.monotonic() < self._retry_at:
                    raise OutageError(self._failure)
                try:
                    folder = hub.obtain(self._settings.embedder)
                    graph = hub.graph_in(folder) or folder
                    key = graph, graph.stat().st_mtime_ns
                    self._model = _loaded[key] = _loaded.get(key) or _Model(folder, graph)
                except OutageError as error:
                    self._failure, self._retry_at = str(error), time.monotonic() + _RETRY_SECONDS
                    raise
            return self._model


class _Model:
    def __init__(self, folder: Path, graph: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        # Threads that spin while idle run several times slower once the cores are shared.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._pad = (self._tokenizer.padding or {}).get("pad_id", 0)
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_token_limit(folder))
            self._first_token_only = _config(folder, "1_Pooling/config.json").get("pooling_mode_cls_token", False)
            self._inputs = [input.name for input in self._session.get_inputs()]
            outputs = [output.name for output in self._session.get_outputs()]
            self._output = "sentence_embedding" if "sentence_embedding" in outputs else outputs[0]
            self.embed(["."])
        except Exception as error:  # neither library's errors have a narrower base
            raise OutageError(
                f"The embedder in {folder} cannot be loaded: {one_line(error)}. Delete that folder to fetch it again, "
                "or change the setting embedder."
            ) from error

    def embed(self, texts: Sequence[str]) -> Floats:
        encoded = [self._tokenizer.encode(text).ids for text in texts]
        # Texts of like length share a batch, so little of it is padding.
        order = np.argsort([len(ids) for ids in encoded], kind="stable")
        batches = [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
        matrix: Floats = np.concatenate([self._run([encoded[n] for n in batch]) for batch in batches])
        return matrix[np.argsort(order)]

    def _run(self, batch: list[list[int]]) -> Floats:
        ids = np.full((len(batch), max(map(len, batch))), self._pad, np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)], mask[row, : len(tokens)] = tokens, 1
        offered = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        offered["position_ids"] = np.tile(np.arange(ids.shape[1]), (len(ids), 1))
        (output,) = self._session.run([self._output], {name: offered[name] for name in self._inputs})
        if output.ndim == 3:
            # A sum serves for the mean, since the vector is scaled to unit length next.
            output = output[:, 0] if self._first_token_only else (output * mask[:, :, None]).sum(axis=1)
        return np.asarray(output, np.float32)


def _config(folder: Path, name: str) -> dict[str, Any]:
    path = folder / name
    return dict(json.loads(path.read_bytes())) if path.is_file() else {}


def _token_limit(folder: Path) -> int:
    trained = _config(folder, "sentence_bert_config.json").get("max_seq_length") or _DEFAULT_TOKENS
    return int(min(trained, _config(folder, "tokenizer_config.json").get("model_max_length") or trained))
