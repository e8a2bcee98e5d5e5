"""Choosing the embedder that the settings name."""

import os
import re
from dataclasses import replace

from lorewell.core.settings import MULTILINGUAL_EMBEDDER, Settings
from lorewell.providers.embedders.base import Embedder

# A plugin's name has two characters or more, so that a Windows drive is not taken for one.
_PLUGIN_AND_MODEL = re.compile(r"(?P<plugin>\w[\w.-]+):(?P<model>.*)")

_former_embedders: dict[tuple[str, str], Embedder] = {}
"""Those that this process has reopened, by their name and their prefix for queries."""


def open_embedder(settings: Settings) -> Embedder | None:
    """Return the embedder that the settings name, or None if search is by keyword only.

    Nothing is loaded or fetched until it is used. With `embedder_url` the setting `embedder` is whatever that server
    calls its model, even if it has a colon. Otherwise it is a plugin's NAME:MODEL, or a local model's name or folder.
    """
    if settings.embedder.lower() in ("none", "off", ""):
        return None

    if settings.embedder_url:
        from lorewell.providers.embedders.endpoint import EndpointEmbedder

        return EndpointEmbedder(settings)

    names = _PLUGIN_AND_MODEL.fullmatch(settings.embedder)
    if names and not os.path.isdir(settings.embedder):  # noqa: PTH112 (never raises)
        from lorewell.providers.embedders.plugin import PluginEmbedder

        return PluginEmbedder(settings, plugin=names["plugin"], model=names["model"])

    from lorewell.providers.embedders.local import LocalEmbedder
    from lorewell.providers.embedders.model_files import ModelFiles

    return LocalEmbedder(settings, ModelFiles(_local_model(settings)))


def former_embedder(settings: Settings, model_name: str) -> Embedder | None:
    """Reopen the embedder whose name is recorded with a store's older vectors, so that they can still be searched.

    Returns None unless it runs in this process, and all that it needs is on this machine. Neither this nor the embedder
    uses the network. The embedder is shared by the whole process, and need not be closed.
    """
    from lorewell.providers.embedders.local import LocalEmbedder
    from lorewell.providers.embedders.model_files import ModelFiles
    from lorewell.providers.embedders.naming import parse_name

    parts = parse_name(model_name)
    if parts is None:
        return None
    # A prefix for queries is not recorded. The one that is set now belongs to the model that is set now.
    present = ModelFiles(_local_model(settings))
    is_same_model = parts.model == str(present.own_folder or present.model)
    query_prefix = settings.embedder_query_prefix if is_same_model else ""
    key = (model_name, query_prefix)
    if key in _former_embedders:
        return _former_embedders[key]

    files = ModelFiles(parts.model, may_download=False)
    former_settings = replace(
        settings, embedder_query_prefix=query_prefix, embedder_passage_prefix=parts.passage_prompt
    )
    for as_first_release in (False, True):
        if as_first_release and files.find_graph() is None:
            break  # that release ran nothing else
        embedder = LocalEmbedder(former_settings, files, as_first_release=as_first_release)
        if embedder.is_on_this_machine() and embedder.name == model_name:
            return _former_embedders.setdefault(key, embedder)
    return None


def _local_model(settings: Settings) -> str:
    """Return the hub name or the folder that the setting `embedder` stands for."""
    if settings.embedder.lower() == "multilingual":
        return MULTILINGUAL_EMBEDDER
    return settings.embedder
