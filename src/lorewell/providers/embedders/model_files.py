"""Finding a local model's files: in a folder, in the Hugging Face cache, or by downloading them once."""

import os
import re
from pathlib import Path, PurePosixPath

from lorewell.core.errors import OutageError, one_line
from lorewell.core.settings import DEFAULT_EMBEDDER, home_path
from lorewell.providers.embedders import hub

TOKENIZER = "tokenizer.json"
QUANTISED_GRAPH = "onnx/model_quantized.onnx"

_GRAPHS = ("onnx/model.onnx", "model.onnx")
_WEIGHTS = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin")
_CONFIGURATION = (
    "config.json",
    "tokenizer_config.json",
    "modules.json",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
    "1_Pooling/config.json",
)
_SMALL_FILES = (".json", ".txt", ".model", ".jinja")
_OTHER_RUNTIMES = ("onnx/", "openvino/")
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")


class ModelFiles:
    """The files of a model that a setting names. The `find` methods only look, and the `obtain` ones may download.

    A model is run from its graph, which is an ONNX file, or from its weights, which are PyTorch's.
    """

    def __init__(self, model: str, *, may_download: bool = True) -> None:
        self.model = model
        path = home_path(model)
        is_on_hub = bool(_HUB_NAME.fullmatch(model)) and not os.path.isdir(path)  # noqa: PTH112 (never raises)
        self.own_folder = None if is_on_hub else path.resolve()
        """The folder that the user named, if they did not name a model on the hub."""
        self.is_default = is_on_hub and model == DEFAULT_EMBEDDER
        self._may_download = may_download and is_on_hub
        # Only the default model's quantised graph is known to give nearly the same vectors as its full one.
        self._graphs = (QUANTISED_GRAPH, *_GRAPHS) if self.is_default else _GRAPHS

    def find_folder(self) -> Path | None:
        """Return the folder that holds whichever of the model's files are on this machine."""
        return self.own_folder or hub.cached_folder(self.model)

    def find_tokenizer(self) -> Path | None:
        """Return the model's tokenizer, if it is here."""
        return self._find_first((TOKENIZER,))

    def find_graph(self) -> Path | None:
        """Return the best of the model's graphs that is here."""
        return self._find_first(self._graphs)

    def find_weights(self) -> Path | None:
        """Return the file of the model's weights, or the index of their files, if it is here."""
        return self._find_first(_WEIGHTS)

    def obtain_configuration(self) -> Path:
        """Return the model's folder, with the small files that say how to run it."""
        folder = self.find_folder()
        if folder and not (self._may_download and self._lacks_configuration(folder)):
            return folder
        try:
            listing = self._listing()
            folder = hub.download(self.model, listing, _CONFIGURATION)
        except OutageError:
            if folder and (self.find_graph() or self.find_weights()):
                return folder  # without the hub, the model goes on as it ran before
            raise
        sought = (*_CONFIGURATION, *_GRAPHS, *_WEIGHTS, TOKENIZER)
        hub.record_absent(folder, [name for name in sought if name not in listing.names])
        return folder

    def obtain_tokenizer(self) -> Path | None:
        """Return the model's tokenizer, or None if it has none."""
        if not self.find_tokenizer() and self._may_be_on_hub((TOKENIZER,)):
            hub.download(self.model, self._listing(), [TOKENIZER])
        return self.find_tokenizer()

    def obtain_graph(self) -> Path | None:
        """Return the model's graph, or None if it has none."""
        if not self.find_graph() and self._may_be_on_hub(self._graphs):
            listing = self._listing()
            offered = [name for name in self._graphs if name in listing.names]
            if offered:
                # The graph comes last: once it is there, so is its data.
                hub.download(self.model, listing, [f"{offered[0]}_data", offered[0]])
        return self.find_graph()

    def obtain_weights(self) -> Path | None:
        """Return the model's weights, with all else that sentence-transformers reads, or None if it has none."""
        if not self.find_weights() and self._may_be_on_hub(_WEIGHTS):
            listing = self._listing()
            hub.download(self.model, listing, _files_with_weights(listing.names))
        return self.find_weights()

    def add_quantised_graph(self) -> bool:
        """Download the default model's quantised graph if only its full one is here. Say whether that was done."""
        if not (self.is_default and self._may_download) or self._find_first((QUANTISED_GRAPH,)):
            return False
        folder = hub.download(self.model, self._listing(), [QUANTISED_GRAPH])
        return (folder / QUANTISED_GRAPH).is_file()

    def _find_first(self, names: tuple[str, ...]) -> Path | None:
        """Return the first of some files that is here."""
        folder = self.find_folder()
        if folder is None:
            return None
        for name in names:
            if os.path.isfile(folder / name):  # noqa: PTH113 (never raises)
                return folder / name
        return None

    def _lacks_configuration(self, folder: Path) -> bool:
        """Say whether the hub may have a file of configuration that the cache has not."""
        return any(not (folder / name).is_file() and not hub.is_known_absent(folder, name) for name in _CONFIGURATION)

    def _may_be_on_hub(self, names: tuple[str, ...]) -> bool:
        """Say whether it is allowed, and not known to be in vain, to ask the hub for one of some files."""
        if not self._may_download:
            return False
        folder = self.find_folder()
        return folder is None or not all(hub.is_known_absent(folder, name) for name in names)

    def _listing(self) -> hub.OfferedFiles:
        if not self._may_download:
            raise OutageError(f"The embedder {self.model} is not on this machine. {hub.ADVICE}")
        return hub.list_files(self.model)


def unloadable(folder: Path, error: Exception) -> OutageError:
    """Return the error for a model whose files are here but cannot be used."""
    return OutageError(
        f"The embedder in {folder} cannot be loaded: {one_line(error)}. Delete that folder to fetch it again, "
        "or change the setting embedder."
    )


def _files_with_weights(offered: frozenset[str]) -> list[str]:
    """List the files that sentence-transformers reads, none of which is code.

    The main weights come last: once they are there, the rest is too.
    """
    folders_with_safetensors = {PurePosixPath(name).parent for name in offered if name.endswith(".safetensors")}
    names = []
    for name in sorted(offered):
        path = PurePosixPath(name)
        is_needed_pickle = path.name == "pytorch_model.bin" and path.parent not in folders_with_safetensors
        is_read = is_needed_pickle or name.endswith((*_SMALL_FILES, ".safetensors"))
        if is_read and not name.startswith(_OTHER_RUNTIMES):
            names.append(name)
    return sorted(names, key=lambda name: name in _WEIGHTS)
