"""Finding an ONNX model's files: in a folder, in the Hugging Face cache, or by downloading them once."""

import logging
import os
import re
import sys
from pathlib import Path

from lorewell.core.errors import OutageError, one_line
from lorewell.core.settings import home_path

GRAPHS = ("onnx/model.onnx", "model.onnx")
_COMPANIONS = ("tokenizer.json", "tokenizer_config.json", "sentence_bert_config.json", "1_Pooling/config.json")
_ADVICE = "Check the setting embedder, or set it to a model's folder or to none."


def local_folder(model: str) -> Path | None:
    """The folder that `model` names, unless it is a hub name."""
    path = home_path(model)
    is_hub_name = re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", model) and not path.is_dir()
    return None if is_hub_name else path.resolve()


def graph_in(folder: Path) -> Path | None:
    return next((folder / name for name in GRAPHS if (folder / name).is_file()), None)


def at_hand(model: str) -> Path | None:
    """The model's folder, if all of it is on this machine."""
    folder = local_folder(model) or _cached(model)
    return folder if folder and graph_in(folder) and (folder / "tokenizer.json").is_file() else None


def obtain(model: str) -> Path:
    if folder := at_hand(model):
        return folder
    if folder := local_folder(model):
        raise OutageError(f"The embedder's folder {folder} needs tokenizer.json and model.onnx. {_ADVICE}")
    return _download(model)


def _cached(model: str) -> Path | None:
    # Importing huggingface_hub takes as long as loading the model, so its documented cache layout is read directly.
    home = os.getenv("HF_HOME") or Path(os.getenv("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    cache = os.getenv("HF_HUB_CACHE") or os.getenv("HUGGINGFACE_HUB_CACHE") or Path(home, "hub")
    repository = Path(os.path.expandvars(cache)).expanduser() / f"models--{model.replace('/', '--')}"
    try:
        return repository / "snapshots" / (repository / "refs" / "main").read_text("ascii").strip()
    except (OSError, ValueError):
        return None


def _download(model: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    import httpx2
    from huggingface_hub import HfApi, hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        offered = {file.rfilename for file in HfApi().model_info(model, timeout=10).siblings or ()}
        graph = next((name for name in GRAPHS if name in offered), None)
        if graph is None or "tokenizer.json" not in offered:
            raise OutageError(f"The embedder {model} has no tokenizer.json and model.onnx on the hub. {_ADVICE}")
        # The graph comes last: once it is there, the rest is too.
        for name in (*_COMPANIONS, f"{graph}_data", graph):
            if name in offered:
                path = Path(hf_hub_download(model, name))
    except (OSError, ValueError, RuntimeError, httpx2.HTTPError) as error:
        raise OutageError(f"The embedder {model} could not be downloaded: {one_line(error, 100)}. {_ADVICE}") from error
    return path.parents[graph.count("/")]
