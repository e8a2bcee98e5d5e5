"""Transcription, through OpenAI or a server that speaks its protocol."""

import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from lorewell.core.errors import OutageError, ProviderError
from lorewell.core.settings import Settings, sendable
from lorewell.core.types import Data
from lorewell.providers.error_bodies import message_in

if TYPE_CHECKING:
    from httpx2 import Response

HOW_TO_CONFIGURE = "Set LOREWELL_OPENAI_KEY, or LOREWELL_SPEECH_URL and LOREWELL_SPEECH_MODEL."

_OPENAI_URL = "https://api.openai.com/v1"
_ROUTE = "/audio/transcriptions"
_REFUSED_INPUT = (400, 413, 415, 422)  # the statuses that blame the request rather than the server


@dataclass(frozen=True)
class Transcript:
    """What was said in a recording, and what it cost to find out."""

    text: str
    cues: list[tuple[float, str]]
    """Each with its start in seconds. Empty if the model gives no times."""
    input_tokens: int
    output_tokens: int
    cost: float | None
    """In dollars, if the model's price is known."""


class _AudioFile(NamedTuple):
    """A recording, in the form in which httpx uploads a file."""

    name: str
    data: bytes
    media_type: str


@dataclass(frozen=True)
class Transcriber:
    """A speech model at an address."""

    name: str
    url: str
    key: str = field(repr=False)
    timeout: float
    chosen: bool
    """Whether Lorewell's own settings name it, rather than a key that merely sits in the environment."""

    @classmethod
    def configured(cls, settings: Settings) -> "Transcriber | None":
        """Return the transcriber that the settings give, or None if it is turned off or has no address and no key."""
        name = settings.speech_model
        timeout = settings.speech_timeout
        if name.lower() in ("none", "off", ""):
            return None
        if settings.speech_url:  # a vendor's key never goes to another address
            return cls(name=name, url=settings.speech_url, key=settings.speech_key, timeout=timeout, chosen=True)
        own_key = settings.speech_key or settings.openai_key
        key = own_key or os.getenv("OPENAI_API_KEY", "").strip()
        if not key:
            return None
        return cls(name=name, url=_OPENAI_URL, key=key, timeout=timeout, chosen=bool(own_key))

    def transcribe(self, data: bytes, suffix: str, media_type: str) -> Transcript:
        """Transcribe a recording, with times if the model gives them."""
        file = _AudioFile(name=f"recording.{suffix}", data=data, media_type=media_type)
        try:
            reply = self._post(file, "verbose_json")
        except OutageError:
            raise
        except ProviderError:
            reply = self._post(file, "json")  # the only form that some models offer; it has no times
        try:
            return self._transcript_in(reply)
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise self._no_transcript_error() from error

    def _post(self, file: _AudioFile, response_format: str) -> Data:
        """Send a recording to the server, and return its reply as JSON."""
        import httpx2

        url = self.url.rstrip("/").removesuffix(_ROUTE) + _ROUTE
        key = sendable(self.key, f"The key of the transcriber {self.name}", ProviderError)
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        fields = {"model": self.name, "response_format": response_format}
        try:
            response = httpx2.post(url, data=fields, files={"file": file}, headers=headers, timeout=self.timeout)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise OutageError(
                f"The transcriber {self.name} cannot be reached ({type(error).__name__}). Check speech_url."
            ) from error
        if not response.is_success:
            raise self._status_error(response)
        try:
            return dict(response.json())
        except (ValueError, TypeError) as error:
            raise self._no_transcript_error() from error

    def _transcript_in(self, reply: Data) -> Transcript:
        """Read the server's reply. A malformed one raises whatever Python does."""
        cues = [(float(segment["start"]), str(segment["text"])) for segment in reply.get("segments") or ()]
        usage = reply.get("usage") or {}
        input_tokens = int(usage.get("input_tokens") or 0)
        output_tokens = int(usage.get("output_tokens") or 0)
        return Transcript(
            text=str(reply["text"]).strip(),
            cues=cues,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            cost=self._cost(input_tokens, output_tokens),
        )

    def _cost(self, input_tokens: int, output_tokens: int) -> float | None:
        """Return the price of a call in dollars, or None if no tokens were counted or the price is not known."""
        from genai_prices import Usage, calc_price

        if not input_tokens:
            return None
        try:
            usage = Usage(input_tokens=input_tokens, input_audio_tokens=input_tokens, output_tokens=output_tokens)
            return float(calc_price(usage, self.name, provider_api_url=self.url).total_price)
        except (LookupError, ValueError):
            return None

    def _status_error(self, response: "Response") -> ProviderError:
        """Return the error for a failed response, without the key. It is an outage unless the input was refused."""
        detail = message_in(response.text, self.key) or response.reason_phrase
        message = f"The transcriber {self.name} answered {response.status_code}: {detail}. Check the file and key."
        if response.status_code in _REFUSED_INPUT:
            return ProviderError(message)
        return OutageError(message)

    def _no_transcript_error(self) -> OutageError:
        return OutageError(f"The transcriber {self.name} did not reply with a transcript. Check speech_url.")
