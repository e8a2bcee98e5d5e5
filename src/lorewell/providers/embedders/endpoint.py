"""Embedding through an OpenAI-compatible server."""

from collections.abc import Sequence

import httpx2
import numpy as np

from lorewell.core.errors import OutageError, ProviderError, SettingsError, one_line
from lorewell.core.settings import Settings
from lorewell.providers.embedders.base import Embedder, Floats
from lorewell.providers.error_bodies import message_in

_ROUTE = "/embeddings"
_TEXTS_PER_REQUEST = 32
_LONGEST_CONNECT_SECONDS = 5
_REFUSED_INPUT = (400, 413, 422)  # the statuses that blame the request rather than the server


class EndpointEmbedder(Embedder):
    """An embedder that sends its texts to the server at the setting `embedder_url`."""

    def __init__(self, settings: Settings) -> None:
        try:
            self._url = httpx2.URL(settings.embedder_url.rstrip("/").removesuffix(_ROUTE) + _ROUTE)
        except httpx2.InvalidURL as error:
            raise SettingsError(f"The setting embedder_url is malformed: {one_line(error)}. Correct it.") from error
        # Servers differ in what a name means, and some ignore it, so the address is part of the model's identity.
        super().__init__(settings, f"{settings.embedder} at {self._url.netloc.decode()}")
        headers = {"Authorization": f"Bearer {settings.embedder_key}"} if settings.embedder_key else {}
        connect_seconds = min(settings.embedder_timeout, _LONGEST_CONNECT_SECONDS)
        timeout = httpx2.Timeout(settings.embedder_timeout, connect=connect_seconds)
        self._client = httpx2.Client(headers=headers, timeout=timeout)

    def close(self) -> None:
        self._client.close()

    def _embed(self, texts: Sequence[str], prompt: str) -> Floats:
        texts = [prompt + text for text in texts]
        vectors = []
        try:
            for start in range(0, len(texts), _TEXTS_PER_REQUEST):
                vectors.extend(self._request_vectors(texts[start : start + _TEXTS_PER_REQUEST]))
            return np.array(vectors, np.float32)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise OutageError(
                f"The embedder {self.name} did not reply with embeddings. Check that embedder_url is the base of "
                "an OpenAI-compatible API, which often ends in /v1."
            ) from error

    def _request_vectors(self, texts: Sequence[str]) -> list[list[float]]:
        """Send one request, and return its vectors in the order of the texts."""
        body = {"model": self._settings.embedder, "input": list(texts), "encoding_format": "float"}
        try:
            response = self._client.post(self._url, json=body)
        except httpx2.HTTPError as error:
            # The message about a malformed header would quote the key.
            cause = type(error).__name__ if isinstance(error, httpx2.LocalProtocolError) else one_line(error)
            raise OutageError(
                f"The embedder {self.name} cannot be reached: {cause}. Start it, or check embedder_url."
            ) from error
        if not response.is_success:
            raise self._status_error(response)
        rows = sorted(response.json()["data"], key=lambda row: row.get("index", 0))
        return [row["embedding"] for row in rows]

    def _status_error(self, response: httpx2.Response) -> ProviderError:
        """Return the error for a failed response, without the key. It is an outage unless the input was refused."""
        detail = message_in(response.text, self._settings.embedder_key) or response.reason_phrase
        message = (
            f"The embedder {self.name} answered {response.status_code}: {detail}. "
            "Check its server and the settings embedder and embedder_key."
        )
        if response.status_code in _REFUSED_INPUT:
            return ProviderError(message)
        return OutageError(message)
