"""Choosing the embedder that the settings name."""

import os
import re

from lorewell.core.settings import Settings
from lorewell.providers.embedders.base import Embedder

# A plugin's name has two characters or more, so that a Windows drive is not taken for one.
_PLUGIN_AND_MODEL = re.compile(r"(?P<plugin>\w[\w.-]+):(?P<model>.*)")


def open_embedder(settings: Settings) -> Embedder | None:
    """Return the embedder that the settings name, or None if search is by keyword only.

    Nothing is loaded or fetched until it is used. With `embedder_url` the setting `embedder` is whatever that server
    calls its model, even if it has a colon. Otherwise it is a plugin's NAME:MODEL, or an ONNX model's name or folder.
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

    from lorewell.providers.embedders.onnx import OnnxEmbedder

    return OnnxEmbedder(settings)
