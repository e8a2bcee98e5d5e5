"""Running a model's graph with ONNX Runtime."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lorewell.providers.embedders import hub
from lorewell.providers.embedders.base import Floats
from lorewell.providers.embedders.cores import map_over_cores, usable_cores
from lorewell.providers.embedders.tokenizing import read_config, shared_tokenizer

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime is imported

_LOG_ONLY_FATAL = 4

_loading = threading.Lock()
_loaded_models: dict[tuple[Path, int], "OnnxModel"] = {}
"""The models of this process, by the path and modification time of their graph."""


class OnnxModel:
    """A loaded ONNX graph with its tokenizer. Making one embeds a text, to prove that it works."""

    def __init__(self, folder: Path, graph: Path) -> None:
        import onnxruntime

        self.graph = graph
        self._tokenizer = shared_tokenizer(folder)
        options = onnxruntime.SessionOptions()
        options.log_severity_level = _LOG_ONLY_FATAL
        # Threads that spin while idle run several times slower once the cores are shared.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Such a plan of memory serves one length of text, and nearly every text has another.
        options.enable_mem_pattern = False
        if graph == folder / hub.QUANTISED_GRAPH:
            options.intra_op_num_threads = 1
            options.add_session_config_entry("optimization.enable_gelu_approximation", "1")
        else:
            options.intra_op_num_threads = usable_cores()  # a larger model needs them all to answer a query soon
        try:
            self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
            self._input_names = [input.name for input in self._session.get_inputs()]
            output_names = [output.name for output in self._session.get_outputs()]
            self._output_name = "sentence_embedding" if "sentence_embedding" in output_names else output_names[0]
            pooling = read_config(folder / "1_Pooling/config.json")
            self._first_token_only = pooling.get("pooling_mode_cls_token", False)
            self.embed(["."])
        except Exception as error:  # the library's errors have no narrower base
            raise hub.unloadable(folder, error) from error

    def embed(self, texts: Sequence[str]) -> Floats:
        """Return one row for each text.

        Texts are never batched: a quantised graph scales its numbers by the whole batch, which would make a text's
        vector depend on the others.
        """
        return np.array(map_over_cores(self._embed_one, texts), np.float32)

    def _embed_one(self, text: str) -> Floats:
        """Run the graph on one text, and pool its output if it has a vector for each token."""
        ids = np.array([self._tokenizer.model_input(text)], np.int64)
        offered = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size, dtype=np.int64).reshape(ids.shape),
        }
        inputs = {name: offered[name] for name in self._input_names}
        (batch,) = self._session.run([self._output_name], inputs)
        output: Floats = batch[0]
        if output.ndim == 2 and self._first_token_only:
            output = output[0]
        elif output.ndim == 2:
            output = output.mean(axis=0)
        return output


def shared_model(folder: Path, graph: Path) -> OnnxModel:
    """Return the model that a graph holds, which is loaded once in a process."""
    with _loading:
        key = (graph, graph.stat().st_mtime_ns)
        if key not in _loaded_models:
            _loaded_models[key] = OnnxModel(folder, graph)
        return _loaded_models[key]
