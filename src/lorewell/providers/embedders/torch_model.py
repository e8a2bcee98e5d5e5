"""Running a model's weights with sentence-transformers, which is an optional extra."""

import os
import threading
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from lorewell.core.errors import OutageError, one_line
from lorewell.providers.embedders import hub
from lorewell.providers.embedders.base import Floats
from lorewell.providers.embedders.cores import usable_cores
from lorewell.providers.embedders.model_files import unloadable
from lorewell.providers.embedders.recipe import Recipe
from lorewell.providers.embedders.tokenizing import encodable

HOW_TO_INSTALL = (
    "Install the extra sentence-transformers: `scripts/setup sentence-transformers` in a checkout, "
    'or `pip install ".[sentence-transformers]"`.'
)

_TEXTS_PER_BATCH = 4

_loading = threading.Lock()
_loaded_models: dict[tuple[Path, int, Recipe], "TorchModel"] = {}
"""The models of this process, by the path and modification time of their weights, and their recipe."""


class TorchModel:
    """A model that sentence-transformers has loaded from a folder, on the CPU. None of the model's own code is run."""

    def __init__(self, folder: Path, recipe: Recipe) -> None:
        hub.keep_quiet()
        # Threads that spin while idle run several times slower once the cores are shared.
        os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
        try:
            import torch
            import transformers
            from sentence_transformers import SentenceTransformer
        except (ImportError, OSError) as error:
            raise OutageError(
                f"sentence-transformers cannot be imported: {one_line(error)}. {HOW_TO_INSTALL}"
            ) from error

        transformers.logging.disable_progress_bar()
        torch.set_num_threads(min(torch.get_num_threads(), usable_cores()))
        try:
            self._model = SentenceTransformer(
                str(folder),
                device="cpu",
                local_files_only=True,
                trust_remote_code=False,
                model_kwargs={"dtype": torch.float32},  # most CPUs are slow at the half precision of many weights
            )
            self._model.max_seq_length = recipe.length
            self.embed(["."], "")
        except Exception as error:  # these libraries' errors have no narrower base
            raise unloadable(folder, error) from error

    def embed(self, texts: Sequence[str], prompt: str) -> Floats:
        """Return one row for each text, which is read after a prompt."""
        inputs = [encodable(text) for text in texts]
        matrix = self._model.encode(inputs, prompt=prompt, batch_size=_TEXTS_PER_BATCH, show_progress_bar=False)
        return np.asarray(matrix, np.float32)


def is_installed() -> bool:
    """Say whether the extra is installed, without the seconds that importing it takes."""
    return find_spec("sentence_transformers") is not None


def shared_model(weights: Path, recipe: Recipe) -> TorchModel:
    """Return the model that has these weights, which is loaded once in a process."""
    with _loading:
        key = (weights, weights.stat().st_mtime_ns, recipe)
        if key not in _loaded_models:
            _loaded_models[key] = TorchModel(weights.parent, recipe)
        return _loaded_models[key]
