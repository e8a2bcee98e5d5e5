"""Finding an ONNX model's files: in a folder, in the Hugging Face cache, or by downloading them once."""

import logging
import os
import re
import sys
from pathlib import Path

from lorewell.core.errors import OutageError, one_line
from lorewell.core.settings import home_path

_GRAPHS = ("onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_CONFIGURATION = ("tokenizer_config.json", "sentence_bert_config.json", "1_Pooling/config.json")
_HUB_NAME = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
_ADVICE = "Check the setting embedder, or set it to a model's folder or to none."


def local_folder(model: str) -> Path | None:
    """Return the folder that `model` names, or None if it is a name on the hub."""
    path = home_path(model)
    if _HUB_NAME.fullmatch(model) and not path.is_dir():
        return None
    return path.resolve()


def graph_in(folder: Path) -> Path | None:
    """Return the ONNX file in a model's folder, if it has one."""
    for name in _GRAPHS:
        if (folder / name).is_file():
            return folder / name
    return None


def complete_folder(model: str) -> Path | None:
    """Return the model's folder, if all of it is on this machine."""
    folder = local_folder(model) or _cached_folder(model)
    if folder and graph_in(folder) and (folder / _TOKENIZER).is_file():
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
    return _download(model)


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


def _download(model: str) -> Path:
    """Download a model's files into the Hugging Face cache, and return their folder."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    import httpx2
    from huggingface_hub import HfApi, hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        listing = HfApi().model_info(model, timeout=10).siblings or ()
        offered = {file.rfilename for file in listing}
        graphs = [name for name in _GRAPHS if name in offered]
        if not graphs or _TOKENIZER not in offered:
            raise OutageError(f"The embedder {model} has no tokenizer.json and model.onnx on the hub. {_ADVICE}")
        graph = graphs[0]
        for name in (_TOKENIZER, *_CONFIGURATION, f"{graph}_data"):
            if name in offered:
                hf_hub_download(model, name)
        # The graph comes last: once it is there, the rest is too.
        graph_path = Path(hf_hub_download(model, graph))
    except (OSError, ValueError, RuntimeError, httpx2.HTTPError) as error:
        raise OutageError(f"The embedder {model} could not be downloaded: {one_line(error, 100)}. {_ADVICE}") from error
    depth_in_folder = graph.count("/")
    return graph_path.parents[depth_in_folder]
