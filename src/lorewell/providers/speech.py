"""Transcription, through OpenAI or a server that speaks its protocol."""

import os
from dataclasses import dataclass, field

from lorewell.core.errors import OutageError, ProviderError, one_line
from lorewell.core.settings import Settings, sendable
from lorewell.core.types import Data

HOW_TO_CONFIGURE = "Set LOREWELL_OPENAI_KEY, or LOREWELL_SPEECH_URL and LOREWELL_SPEECH_MODEL."

_OPENAI = "https://api.openai.com/v1"
_REFUSED_INPUT = (400, 413, 415, 422)


@dataclass(frozen=True)
class Transcript:
    text: str
    cues: list[tuple[float, str]]
    """Each with its start in seconds. Empty if the model gives no times."""
    input_tokens: int
    output_tokens: int
    cost: float | None


@dataclass(frozen=True)
class Transcriber:
    name: str
    url: str
    key: str = field(repr=False)
    timeout: float
    chosen: bool
    """Whether Lorewell's own settings name it, rather than a key that merely sits in the environment."""

    @classmethod
    def configured(cls, settings: Settings) -> "Transcriber | None":
        name, timeout = settings.speech_model, settings.speech_timeout
        if name.lower() in ("none", "off", ""):
            return None
        if settings.speech_url:  # a vendor's key never goes to another address
            return cls(name, settings.speech_url, settings.speech_key, timeout, chosen=True)
        own = settings.speech_key or settings.openai_key
        key = own or os.getenv("OPENAI_API_KEY", "").strip()
        return cls(name, _OPENAI, key, timeout, chosen=bool(own)) if key else None

    def transcribe(self, data: bytes, suffix: str, media_type: str) -> Transcript:
        file = (f"recording.{suffix}", data, media_type)
        try:
            reply = self._ask(file, "verbose_json")
        except ProviderError as error:
            if isinstance(error, OutageError):
                raise
            reply = self._ask(file, "json")  # the only form that some models offer; it has no times
        try:
            cues = [(float(cue["start"]), str(cue["text"])) for cue in reply.get("segments") or ()]
            used = [int((reply.get("usage") or {}).get(name) or 0) for name in ("input_tokens", "output_tokens")]
            return Transcript(str(reply["text"]).strip(), cues, used[0], used[1], self._cost(*used))
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            raise self._no_transcript() from error

    def _ask(self, file: tuple[str, bytes, str], form: str) -> Data:
        import httpx2

        url = self.url.rstrip("/").removesuffix("/audio/transcriptions") + "/audio/transcriptions"
        key = sendable(self.key, f"The key of the transcriber {self.name}", ProviderError)
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        fields = {"model": self.name, "response_format": form}
        try:
            response = httpx2.post(url, data=fields, files={"file": file}, headers=headers, timeout=self.timeout)
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            raise OutageError(
                f"The transcriber {self.name} cannot be reached ({type(error).__name__}). Check speech_url."
            ) from error
        if not response.is_success:
            detail = one_line(response.text.replace(self.key, "…") if self.key else response.text, 120)
            kind = ProviderError if response.status_code in _REFUSED_INPUT else OutageError
            raise kind(
                f"The transcriber {self.name} answered {response.status_code}: {detail}. Check the file and key."
            )
        try:
            return dict(response.json())
        except (ValueError, TypeError) as error:
            raise self._no_transcript() from error

    def _cost(self, input_tokens: int, output_tokens: int) -> float | None:
        from genai_prices import Usage, calc_price

        try:
            usage = Usage(input_tokens=input_tokens, input_audio_tokens=input_tokens, output_tokens=output_tokens)
            return float(calc_price(usage, self.name, provider_api_url=self.url).total_price) if input_tokens else None
        except (LookupError, ValueError):
            return None

    def _no_transcript(self) -> OutageError:
        return OutageError(f"The transcriber {self.name} did not reply with a transcript. Check speech_url.")
