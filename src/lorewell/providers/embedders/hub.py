"""The Hugging Face hub and its cache on this machine.

Importing huggingface_hub takes as long as loading a model, so the cache is read directly, by its documented layout.
"""

import logging
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from lorewell.core.errors import OutageError, one_line

ADVICE = "Check the setting embedder, or set it to a model's folder or to none."

_LISTING_SECONDS = 10


class OfferedFiles(NamedTuple):
    """The files that the hub offers for one revision of a model."""

    revision: str
    names: frozenset[str]


def cached_folder(model: str) -> Path | None:
    """Return the model's folder in the cache, if it has one."""
    try:
        revision = (_repository(model) / "refs" / "main").read_text("ascii").strip()
    except (OSError, ValueError):
        return None
    folder = _repository(model) / "snapshots" / revision
    return folder if folder.is_dir() else None


def is_known_absent(folder: Path, name: str) -> bool:
    """Say whether the cache records that the hub has no such file for the model in one of its folders."""
    return _absence_mark(folder, name).is_file()


def record_absent(folder: Path, names: Iterable[str]) -> None:
    """Record in the cache that the hub has no such files, as its library does, so that nobody need ask again."""
    with suppress(OSError):  # a cache that cannot be written still serves
        for name in names:
            mark = _absence_mark(folder, name)
            mark.parent.mkdir(parents=True, exist_ok=True)
            mark.touch()


def list_files(model: str) -> OfferedFiles:
    """Ask the hub for a model's files, at the revision that the cache has if it has one.

    Unlike a download, this soon gives up on a silent network.
    """
    folder = cached_folder(model)
    with _reaching_hub(model):
        from huggingface_hub import HfApi

        about = HfApi().model_info(model, revision=folder.name if folder else None, timeout=_LISTING_SECONDS)
    names = frozenset(file.rfilename for file in about.siblings or ())
    return OfferedFiles(revision=folder.name if folder else "main", names=names)


def download(model: str, listing: OfferedFiles, names: Iterable[str]) -> Path:
    """Download those of the named files that the hub offers, in order, and return the model's folder."""
    with _reaching_hub(model):
        from huggingface_hub import hf_hub_download

        for name in names:
            if name in listing.names:
                hf_hub_download(model, name, revision=listing.revision)
    folder = cached_folder(model)
    if folder is None:
        raise OutageError(f"The embedder {model} has none of a model's files on the hub. {ADVICE}")
    return folder


def keep_quiet() -> None:
    """Turn off the telemetry of the hub's library, and its progress bars unless there is a terminal."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")


def _repository(model: str) -> Path:
    """Return the folder of the cache that holds all revisions of a model."""
    home = os.getenv("HF_HOME") or Path(os.getenv("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    cache = os.getenv("HF_HUB_CACHE") or os.getenv("HUGGINGFACE_HUB_CACHE") or Path(home, "hub")
    return Path(os.path.expandvars(cache)).expanduser() / f"models--{model.replace('/', '--')}"


def _absence_mark(folder: Path, name: str) -> Path:
    return folder.parents[1] / ".no_exist" / folder.name / name


@contextmanager
def _reaching_hub(model: str) -> Iterator[None]:
    """Keep the hub's library quiet, and turn its failures into an outage."""
    keep_quiet()
    import httpx2
    import huggingface_hub.utils  # noqa: F401 (sets up the logger)

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    try:
        yield
    except (OSError, ValueError, RuntimeError, httpx2.HTTPError) as error:
        raise OutageError(f"The embedder {model} could not be downloaded: {one_line(error, 100)}. {ADVICE}") from error
