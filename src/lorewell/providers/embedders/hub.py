"""Finding an ONNX model's files: in a folder, in the Hugging Face cache, or by downloading them once."""

import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lorewell.core.errors import OutageError, one_line
from lorewell.core.settings import DEFAULT_EMBEDDER, home_path

TOKENIZER = "tokenizer.json"
QUANTISED_GRAPH = "onnx/model_quantized.onnx"

_GRAPHS = ("onnx/model.onnx", "model.onnx")
_CONFIGURATION = ("tokenizer_config.json", "sentence_bert_config.json", "1_Pooling/config.json")
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
_ADVICE = "Check the setting embedder, or set it to a model's folder or to none."


def local_folder(model: str) -> Path | None:
    """Return the folder that `model` names, or None if it is a name on the hub."""
    path = home_path(model)
    if _HUB_NAME.fullmatch(model) and not path.is_dir():
        return None
    return path.resolve()


def graph_in(folder: Path, model: str) -> Path | None:
    """Return the ONNX file to run from a model's folder, if it has one."""
    for name in _graph_names(model):
        if (folder / name).is_file():
            return folder / name
    return None


def complete_folder(model: str) -> Path | None:
    """Return the model's folder, if all of it is on this machine."""
    folder = local_folder(model) or _cached_folder(model)
    if folder and graph_in(folder, model) and (folder / TOKENIZER).is_file():
        return folder
    return None


def obtain(model: str) -> Path:
    """Return the model's folder, downloading it first if it is on the hub and not yet here."""
    folder = complete_folder(model)
    if folder:
        return folder
    incomplete = local_folder(model)
    if incomplete:
        raise OutageError(f"The embedder's folder {incomplete} needs tokenizer.json and model.onnx. {_ADVICE}")
    return _download(model, with_graph=True)


def obtain_tokenizer(model: str) -> Path:
    """Return the folder with a model's tokenizer and configuration, downloading just those if they are not here."""
    folder = local_folder(model)
    if folder:
        return folder
    folder = _cached_folder(model)
    if folder and (folder / TOKENIZER).is_file():
        return folder
    return _download(model, with_graph=False)


def add_quantised_graph(model: str) -> bool:
    """Download the default model's quantised graph if the cache has only its full one. Say whether it did."""
    folder = complete_folder(model)
    if folder is None or QUANTISED_GRAPH not in _graph_names(model) or (folder / QUANTISED_GRAPH).is_file():
        return False
    with _reaching_hub(model):
        from huggingface_hub import hf_hub_download

        if QUANTISED_GRAPH not in _offered_files(model):
            return False
        hf_hub_download(model, QUANTISED_GRAPH, revision=folder.name)  # the revision that the rest is of
    return True


def unloadable(folder: Path, error: Exception) -> OutageError:
    """Return the error for a model whose files are here but cannot be used."""
    return OutageError(
        f"The embedder in {folder} cannot be loaded: {one_line(error)}. Delete that folder to fetch it again, "
        "or change the setting embedder."
    )


def _graph_names(model: str) -> tuple[str, ...]:
    """List the ONNX files that may run a model, best first.

    Only the default model's quantised graph is known to give nearly the same vectors as its full one.
    """
    if model == DEFAULT_EMBEDDER and local_folder(model) is None:
        return (QUANTISED_GRAPH, *_GRAPHS)
    return _GRAPHS


def _cached_folder(model: str) -> Path | None:
    """Return the model's folder in the Hugging Face cache, if it has one.

    Importing huggingface_hub takes as long as loading the model, so its documented cache layout is read directly.
    """
    home = os.getenv("HF_HOME") or Path(os.getenv("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    cache = os.getenv("HF_HUB_CACHE") or os.getenv("HUGGINGFACE_HUB_CACHE") or Path(home, "hub")
    repository = Path(os.path.expandvars(cache)).expanduser() / f"models--{model.replace('/', '--')}"
    try:
        revision = (repository / "refs" / "main").read_text("ascii").strip()
    except (OSError, ValueError):
        return None
    return repository / "snapshots" / revision


def _download(model: str, *, with_graph: bool) -> Path:
    """Download a model's files into the Hugging Face cache, and return their folder."""
    with _reaching_hub(model):
        from huggingface_hub import hf_hub_download

        offered = _offered_files(model)
        graphs = [name for name in _graph_names(model) if name in offered]
        if not graphs or TOKENIZER not in offered:
            raise OutageError(f"The embedder {model} has no tokenizer.json and model.onnx on the hub. {_ADVICE}")
        # The tokenizer follows the configuration, and the graph comes last: once either is there, so is what it needs.
        for name in _CONFIGURATION:
            if name in offered:
                hf_hub_download(model, name)
        folder = Path(hf_hub_download(model, TOKENIZER)).parent
        if with_graph:
            for name in (f"{graphs[0]}_data", graphs[0]):
                if name in offered:
                    hf_hub_download(model, name)
    return folder


def _offered_files(model: str) -> set[str]:
    """Ask the hub for the names of a model's files. Unlike a download, this soon gives up on a silent network."""
    from huggingface_hub import HfApi

    listing = HfApi().model_info(model, timeout=10).siblings or ()
    return {file.rfilename for file in listing}


@contextmanager
def _reaching_hub(model: str) -> Iterator[None]:
    """Keep the hub's library quiet, and turn its failures into an outage."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    import httpx2
    import huggingface_hub.utils  # noqa: F401 (sets up the logger)

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        yield
    except (OSError, ValueError, RuntimeError, httpx2.HTTPError) as error:
        raise OutageError(f"The embedder {model} could not be downloaded: {one_line(error, 100)}. {_ADVICE}") from error
