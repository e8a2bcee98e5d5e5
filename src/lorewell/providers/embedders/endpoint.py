"""Embedding through an OpenAI-compatible server."""

from collections.abc import Sequence

import httpx2
import numpy as np

from lorewell.core.errors import OutageError, ProviderError, SettingsError, one_line
from lorewell.core.settings import Settings
from lorewell.providers.embedders.base import Embedder, Floats

_BATCH = 32
_REFUSED_INPUT = (400, 413, 422)


class EndpointEmbedder(Embedder):
    def __init__(self, settings: Settings) -> None:
        try:
            self._url = httpx2.URL(settings.embedder_url.rstrip("/").removesuffix("/embeddings") + "/embeddings")
        except httpx2.InvalidURL as error:
            raise SettingsError(f"The setting embedder_url is malformed: {one_line(error)}. Correct it.") from error
        # Servers differ in what a name means, and some ignore it, so the address is part of the model's identity.
        super().__init__(settings, f"{settings.embedder} at {self._url.netloc.decode()}")
        headers = {"Authorization": f"Bearer {settings.embedder_key}"} if settings.embedder_key else {}
        timeout = httpx2.Timeout(settings.embedder_timeout, connect=min(settings.embedder_timeout, 5))
        self._client = httpx2.Client(headers=headers, timeout=timeout)

    def close(self) -> None:
        self._client.close()

    def _embed(self, texts: Sequence[str]) -> Floats:
        try:
            rows = [row for start in range(0, len(texts), _BATCH) for row in self._ask(texts[start : start + _BATCH])]
            return np.array(rows, np.float32)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise OutageError(
                f"The embedder {self.name} did not reply with embeddings. Check that embedder_url is the base of "
                "an OpenAI-compatible API, which often ends in /v1."
            ) from error

    def _ask(self, texts: Sequence[str]) -> list[list[float]]:
        body = {"model": self._settings.embedder, "input": list(texts), "encoding_format": "float"}
        try:
            response = self._client.post(self._url, json=body)
        except httpx2.HTTPError as error:
            cause = type(error).__name__ if isinstance(error, httpx2.LocalProtocolError) else one_line(error)
            raise OutageError(
                f"The embedder {self.name} cannot be reached: {cause}. Start it, or check embedder_url."
            ) from error
        if not response.is_success:
            key = self._settings.embedder_key
            detail = one_line(response.text.replace(key, "…") if key else response.text or response.reason_phrase, 120)
            kind = ProviderError if response.status_code in _REFUSED_INPUT else OutageError
            raise kind(
                f"The embedder {self.name} answered {response.status_code}: {detail}. "
                "Check its server and the settings embedder and embedder_key."
            )
        return [row["embedding"] for row in sorted(response.json()["data"], key=lambda row: row.get("index", 0))]
