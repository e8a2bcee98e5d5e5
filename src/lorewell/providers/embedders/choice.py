"""Choosing the embedder that the settings name."""

from lorewell.core.settings import Settings
from lorewell.providers.embedders.base import Embedder


def open_embedder(settings: Settings) -> Embedder | None:
    """Nothing is loaded or fetched until it is used."""
    if settings.embedder.lower() in ("none", "off", ""):
        return None
    if settings.embedder_url:
        from lorewell.providers.embedders.endpoint import EndpointEmbedder

        return EndpointEmbedder(settings)
    from lorewell.providers.embedders.onnx import OnnxEmbedder

    return OnnxEmbedder(settings)
