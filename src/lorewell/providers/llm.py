"""The language model, through pydantic-ai, which is imported only when a model is called."""

import os
from collections.abc import Coroutine
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from lorewell.core.errors import OutageError, ProviderError, SettingsError, one_line, quote
from lorewell.core.settings import Settings, sendable
from lorewell.core.types import Data, storable

if TYPE_CHECKING:
    from pydantic_ai.messages import ModelResponse
    from pydantic_ai.models import Model

DEFAULT_MODELS = {"openai": "gpt-6-luna", "anthropic": "claude-sonnet-5-5"}
HOW_TO_CONFIGURE = "Set OPENAI_API_KEY or ANTHROPIC_API_KEY, or LOREWELL_MODEL and LOREWELL_MODEL_URL."

os.environ.setdefault("PYDANTIC_AI_NO_BANNER", "1")
os.environ.setdefault("PYDANTIC_AI_NO_VERSION_CHECK", "1")

_REFUSED_INPUT = (400, 413, 422)

T = TypeVar("T")
Prompt: TypeAlias = str | tuple[str, bytes]
"""Text, or text with a JPEG image."""


@dataclass(frozen=True)
class Completion:
    text: str
    model: str
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    cost: float | None
    """In US dollars; None for a model without a known price."""
    cut_short: bool


@dataclass(frozen=True)
class LanguageModel:
    vendor: str
    """Whose protocol it speaks."""
    name: str
    url: str
    key: str = field(repr=False)
    timeout: float
    chosen: bool
    """Whether Lorewell's own settings name it, rather than a vendor's key that merely sits in the environment."""

    @classmethod
    def configured(cls, settings: Settings) -> "LanguageModel | None":
        if settings.model.lower() in ("none", "off"):
            return None
        own = {"openai": settings.openai_key, "anthropic": settings.anthropic_key}
        ambient = {vendor: os.getenv(f"{vendor.upper()}_API_KEY", "").strip() for vendor in own}
        vendor, _, name = settings.model.partition(":")
        if settings.model_url:
            if not settings.model:
                raise SettingsError("The setting model_url needs a model. Set model to a name that the server knows.")
            if vendor not in own:  # such as llama3:8b
                vendor, name = "openai", settings.model
            # A vendor's key never goes to another address. The client wants some key, though the server may not.
            return cls(vendor, name, settings.model_url, settings.model_key or "none", settings.model_timeout, True)
        if not settings.model:
            vendor = next((vendor for keys in (own, ambient) for vendor in keys if keys[vendor]), "")
            if not vendor:
                return None
            name = DEFAULT_MODELS[vendor]
        elif vendor not in own or not name:
            raise SettingsError(
                f"The model {quote(settings.model)} names no known vendor. "
                "Write openai:NAME or anthropic:NAME, or set model_url to its server."
            )
        if not (key := own[vendor] or settings.model_key or ambient[vendor]):
            raise SettingsError(f"The model {settings.model} needs a key. Set {vendor.upper()}_API_KEY.")
        return cls(vendor, name, "", key, settings.model_timeout, chosen=bool(settings.model or own[vendor]))

    @classmethod
    def named(cls, name: str, settings: Settings) -> "LanguageModel | None":
        """A vendor's own model, if there is a key for that vendor."""
        try:
            return cls.configured(replace(settings, model=name, model_url="", model_key=""))
        except SettingsError:
            return None

    def __str__(self) -> str:
        return self.name if self.url else f"{self.vendor}:{self.name}"

    def complete(self, system: str, user: Prompt, max_tokens: int = 4096, schema: Data | None = None) -> Completion:
        """With a JSON `schema`, a server that can is made to keep to it. The prompt must ask for the JSON too."""
        try:
            return self._complete(system, user, max_tokens, schema)
        except ProviderError as error:
            if schema is None or isinstance(error, OutageError):
                raise
        return self._complete(system, user, max_tokens, None)

    def _complete(self, system: str, user: Prompt, max_tokens: int, schema: Data | None) -> Completion:
        return self.completion(run_async(self._request(system, user, max_tokens, schema)))

    def completion(self, response: "ModelResponse") -> Completion:
        usage = response.usage
        try:
            cost = float(usage.cost if usage.cost is not None else response.cost().total_price)
        except (LookupError, ValueError, AssertionError):
            cost = None
        text, cut_short = storable(response.text or "").strip(), response.finish_reason == "length"
        tokens = usage.input_tokens, usage.cache_read_tokens, usage.output_tokens
        return Completion(text, str(self), *tokens, cost, cut_short)

    def explain(self, error: Exception) -> str:
        """Without the key, which some servers quote."""
        text = str(error).partition(". Consider ")[0]  # the library's advice is for programmers
        return one_line((text.replace(self.key, "…") if len(self.key) > 4 else text) or error)

    async def _request(self, system: str, user: Prompt, max_tokens: int, schema: Data | None) -> "ModelResponse":
        import asyncio

        from pydantic_ai import BinaryContent, ModelRequest, UserPromptPart
        from pydantic_ai.direct import model_request
        from pydantic_ai.exceptions import AgentRunError, ModelAPIError, ModelHTTPError, UserError
        from pydantic_ai.models import ModelRequestParameters
        from pydantic_ai.output import OutputObjectDefinition

        shape = (
            ModelRequestParameters(output_mode="native", output_object=OutputObjectDefinition(schema, "reply"))
            if schema
            else None
        )
        asked = UserPromptPart(
            user if isinstance(user, str) else [user[0], BinaryContent(user[1], media_type="image/jpeg")]
        )
        request = ModelRequest([asked], instructions=system or None)
        try:
            async with self.client() as model, asyncio.timeout(self.timeout):
                most = min(max_tokens, longest_reply(model.context_window)) if model.context_window else max_tokens
                return await model_request(
                    model, [request], model_settings={"max_tokens": most}, model_request_parameters=shape
                )
        except TimeoutError as error:
            raise OutageError(
                f"The model {self} did not answer within {self.timeout:g} seconds. Try again, or raise model_timeout."
            ) from error
        except (AgentRunError, UserError) as error:
            refused = isinstance(error, ModelHTTPError) and error.status_code in _REFUSED_INPUT
            # Servers without vision, such as llama.cpp, refuse an image with a 500.
            refused |= isinstance(error, ModelHTTPError) and not isinstance(user, str) and "image" in str(error.body)
            kind = OutageError if isinstance(error, ModelAPIError) and not refused else ProviderError
            raise kind(f"The model {self} failed: {self.explain(error)}. Check its server, name and key.") from error

    def client(self) -> "Model":
        key = sendable(self.key, f"The key of the model {self}", ProviderError)
        if self.vendor == "anthropic":
            from pydantic_ai.models.anthropic import AnthropicModel
            from pydantic_ai.providers.anthropic import AnthropicProvider

            base = self.url.rstrip("/").removesuffix("/v1")  # this client adds the /v1 itself
            return AnthropicModel(self.name, provider=AnthropicProvider(api_key=key, base_url=base or None))

        from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
        from pydantic_ai.providers.openai import OpenAIProvider

        provider = OpenAIProvider(api_key=key, base_url=self.url or None)
        if self.url:  # compatible servers speak Chat Completions, and few of them the Responses API
            return OpenAIChatModel(self.name, provider=provider)
        return OpenAIResponsesModel(self.name, provider=provider, settings={"thinking": "low", "openai_store": False})  # type: ignore[arg-type]


def longest_reply(window: int) -> int:
    """In tokens. A small model may repeat itself until it is stopped, and the prompt needs room too."""
    return max(window // 4, 1)


def run_async(work: Coroutine[Any, Any, T]) -> T:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:  # the caller is async, or a notebook
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, work).result()
    return asyncio.run(work)
