"""Running a model's graph with ONNX Runtime."""

import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lorewell.core.errors import OutageError
from lorewell.providers.embedders.base import Floats
from lorewell.providers.embedders.cores import map_over_cores, usable_cores
from lorewell.providers.embedders.model_files import QUANTISED_GRAPH, unloadable
from lorewell.providers.embedders.pooling import pool
from lorewell.providers.embedders.recipe import Recipe
from lorewell.providers.embedders.tokenizing import ModelTokenizer
from lorewell.providers.embedders.torch_model import HOW_TO_INSTALL

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when onnxruntime is imported

_LOG_ONLY_FATAL = 4
_POOLED_OUTPUT = "sentence_embedding"

_loading = threading.Lock()
_loaded_sessions: dict[tuple[Path, int], "InferenceSession"] = {}
"""The sessions of this process, by the path and modification time of their graph."""


class OnnxModel:
    """A loaded ONNX graph with its tokenizer and its recipe. Making one runs it on a text, to prove that it works."""

    def __init__(self, folder: Path, graph: Path, tokenizer: ModelTokenizer, recipe: Recipe) -> None:
        self._tokenizer = tokenizer
        self._recipe = recipe
        try:
            self._session = _shared_session(graph, is_small=graph == folder / QUANTISED_GRAPH)
            self._input_names = [input.name for input in self._session.get_inputs()]
            self._output_name = self._choose_output()
            is_per_token = self._run(".").ndim == 2
        except Exception as error:  # the library's errors have no narrower base
            raise unloadable(folder, error) from error

        lacking = list(recipe.other_steps) if is_per_token else []
        if not is_per_token and _leaves_out_prompts(recipe):
            lacking.append("pooling without the prompt")
        if lacking:
            raise OutageError(
                f"The embedder in {folder} needs {' and '.join(lacking)}, which its ONNX file does not give. "
                f"sentence-transformers can run it from model.safetensors. {HOW_TO_INSTALL}"
            )

    def embed(self, texts: Sequence[str], prompt: str) -> Floats:
        """Return one row for each text, which is read after a prompt.

        Texts are never batched: a quantised graph scales its numbers by the whole batch, which would make a text's
        vector depend on the others.
        """
        skipped = 0
        if prompt and not self._recipe.pools_prompt:
            skipped = self._tokenizer.prompt_length(prompt)

        def embed_one(text: str) -> Floats:
            output = self._run(prompt + text)
            if output.ndim == 2:
                output = pool(output, self._recipe.pooling, skipped)
            return output[: self._recipe.dimensions]

        return np.array(map_over_cores(embed_one, texts), np.float32)

    def _choose_output(self) -> str:
        """Name the output to use: the one that the graph has pooled itself, unless it would have pooled a prompt."""
        names: list[str] = [output.name for output in self._session.get_outputs()]
        if _POOLED_OUTPUT in names and not _leaves_out_prompts(self._recipe):
            return _POOLED_OUTPUT
        return names[0]

    def _run(self, text: str) -> Floats:
        """Run the graph on one text. It gives a vector for the text, or one for each token."""
        ids = np.array([self._tokenizer.model_input(text, self._recipe.length)], np.int64)
        offered = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size, dtype=np.int64).reshape(ids.shape),
        }
        inputs = {name: offered[name] for name in self._input_names}
        (batch,) = self._session.run([self._output_name], inputs)
        return np.asarray(batch[0], np.float32)


def _leaves_out_prompts(recipe: Recipe) -> bool:
    """Say whether a model has a prompt that must not be pooled."""
    return not recipe.pools_prompt and bool(recipe.query_prompt or recipe.passage_prompt)


def _shared_session(graph: Path, *, is_small: bool) -> "InferenceSession":
    """Return the session that runs a graph, which is made once in a process."""
    with _loading:
        key = (graph, graph.stat().st_mtime_ns)
        if key not in _loaded_sessions:
            _loaded_sessions[key] = _new_session(graph, is_small=is_small)
        return _loaded_sessions[key]


def _new_session(graph: Path, *, is_small: bool) -> "InferenceSession":
    """Load a graph. The default model's `is_small` enough that one thread answers a query soonest."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.log_severity_level = _LOG_ONLY_FATAL
    # Threads that spin while idle run several times slower once the cores are shared.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Such a plan of memory serves one length of text, and nearly every text has another.
    options.enable_mem_pattern = False
    if is_small:
        options.intra_op_num_threads = 1
        options.add_session_config_entry("optimization.enable_gelu_approximation", "1")
    else:
        options.intra_op_num_threads = usable_cores()
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
