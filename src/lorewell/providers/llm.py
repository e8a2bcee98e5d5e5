"""The language model, through pydantic-ai, which is imported only when a model is called."""

import logging
import os
from collections.abc import Coroutine
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from lorewell.core.errors import OutageError, ProviderError, SettingsError, quote
from lorewell.core.settings import Settings, sendable
from lorewell.core.types import storable

if TYPE_CHECKING:
    from pydantic import BaseModel
    from pydantic_ai.messages import ModelRequest, ModelResponse
    from pydantic_ai.models import Model, ModelRequestParameters

log = logging.getLogger("lorewell")

DEFAULT_MODELS = {"openai": "gpt-6-luna", "anthropic": "claude-sonnet-5-5"}
"""By vendor. If there are keys for both, the first is used."""
HOW_TO_CONFIGURE = "Set OPENAI_API_KEY or ANTHROPIC_API_KEY, or LOREWELL_MODEL and LOREWELL_MODEL_URL."

os.environ.setdefault("PYDANTIC_AI_NO_BANNER", "1")
os.environ.setdefault("PYDANTIC_AI_NO_VERSION_CHECK", "1")

_STATUSES_OF_REFUSED_INPUT = (400, 413, 422)
_PLACEHOLDER_KEY = "none"

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class ImagePrompt:
    """A prompt of some text and one image."""

    text: str
    jpeg: bytes


Prompt: TypeAlias = str | ImagePrompt


@dataclass(frozen=True, kw_only=True)
class Completion:
    """A model's reply, and what it cost."""

    text: str
    model: str
    input_tokens: int
    cached_tokens: int
    output_tokens: int
    cost: float | None
    """In US dollars; None for a model without a known price."""
    cut_short: bool
    """Whether it stopped at its token limit."""


@dataclass(frozen=True, kw_only=True)
class LanguageModel:
    """A model, and how to reach it."""

    vendor: str
    """Whose protocol it speaks."""
    name: str
    url: str
    """Empty for the vendor's own service."""
    key: str = field(repr=False)
    timeout: float
    chosen: bool
    """Whether Lorewell's own settings name it, rather than a vendor's key that merely sits in the environment."""

    @classmethod
    def configured(cls, settings: Settings) -> "LanguageModel | None":
        """Return the model that the settings ask for, or that a vendor's key implies. None if there is neither."""
        if settings.model.lower() in ("none", "off"):
            return None
        if settings.model_url:
            return _model_at_url(settings)
        if settings.model:
            return _named_vendor_model(settings)
        vendor = _first_vendor_with_key(settings)
        if vendor is None:
            return None
        return _vendor_model(settings, vendor, DEFAULT_MODELS[vendor])

    @classmethod
    def named(cls, name: str, settings: Settings) -> "LanguageModel | None":
        """Return a vendor's own model, given as `VENDOR:NAME`, if there is a key for that vendor."""
        try:
            return cls.configured(replace(settings, model=name, model_url="", model_key=""))
        except SettingsError:
            return None

    def __str__(self) -> str:
        return self.name if self.url else f"{self.vendor}:{self.name}"

    def complete(
        self, system: str, user: Prompt, max_tokens: int = 4096, output_type: "type[BaseModel] | None" = None
    ) -> Completion:
        """Send one prompt, and return the reply.

        With an `output_type`, a server that can is made to keep to that class's schema. One that refuses the request
        is asked again without the schema, so the prompt must ask for the JSON too.
        """
        try:
            response = run_async(self._request(system, user, max_tokens, output_type))
        except ProviderError as error:
            if output_type is None or isinstance(error, OutageError):
                raise
            response = run_async(self._request(system, user, max_tokens, output_type=None))
        return self.completion(response)

    def completion(self, response: "ModelResponse") -> Completion:
        """Convert pydantic-ai's form of one of this model's replies."""
        return Completion(
            text=storable(response.text or "").strip(),
            model=str(self),
            input_tokens=response.usage.input_tokens,
            cached_tokens=response.usage.cache_read_tokens,
            output_tokens=response.usage.output_tokens,
            cost=_cost_of(response),
            cut_short=response.finish_reason == "length",
        )

    def explain(self, error: Exception) -> str:
        """Word an error of the model's client for a user: what happened, and what to do."""
        from lorewell.providers.model_failures import describe_failure

        secret = self.key if len(self.key) > len(_PLACEHOLDER_KEY) else ""
        key_setting = f"the setting {self.vendor}_key, or {self.vendor.upper()}_API_KEY"
        if self.url:
            key_setting = "the setting model_key"
        return describe_failure(error, model=str(self), key=secret, key_setting=key_setting)

    def client(self) -> "Model":
        """Make pydantic-ai's client for this model. Use it with `async with`."""
        key = sendable(self.key, f"The key of the model {self}", ProviderError)
        if self.vendor == "anthropic":
            return self._anthropic_client(key)
        return self._openai_client(key)

    def _anthropic_client(self, key: str) -> "Model":
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        base_url = self.url.rstrip("/").removesuffix("/v1")  # this client adds the /v1 itself
        return AnthropicModel(self.name, provider=AnthropicProvider(api_key=key, base_url=base_url or None))

    def _openai_client(self, key: str) -> "Model":
        from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel, OpenAIResponsesModelSettings
        from pydantic_ai.providers.openai import OpenAIProvider

        provider = OpenAIProvider(api_key=key, base_url=self.url or None)
        if self.url:  # compatible servers speak Chat Completions, and few of them the Responses API
            return OpenAIChatModel(self.name, provider=provider)
        settings = OpenAIResponsesModelSettings(thinking="low", openai_store=False)
        return OpenAIResponsesModel(self.name, provider=provider, settings=settings)

    async def _request(
        self, system: str, user: Prompt, max_tokens: int, output_type: "type[BaseModel] | None"
    ) -> "ModelResponse":
        """Make one request. Raises `OutageError` if it may work later, and `ProviderError` if it was refused."""
        import asyncio

        from pydantic_ai.exceptions import AgentRunError, UserError

        request = _request_message(system, user)
        parameters = _structured_output(output_type) if output_type else None
        try:
            async with self.client() as model, asyncio.timeout(self.timeout):
                if model.context_window:
                    max_tokens = min(max_tokens, longest_reply(model.context_window))
                return await self._send(model, request, max_tokens, parameters)
        except TimeoutError as error:
            raise OutageError(
                f"The model {self} did not answer within {self.timeout:g} seconds. Try again, or raise model_timeout."
            ) from error
        except (AgentRunError, UserError) as error:
            message = self.explain(error)
            if _is_outage(error, user):
                raise OutageError(message) from error
            raise ProviderError(message) from error

    async def _send(
        self, model: "Model", request: "ModelRequest", max_tokens: int, parameters: "ModelRequestParameters | None"
    ) -> "ModelResponse":
        """Send a request through a client. A reply that it cannot read is no outage, as waiting will not mend that."""
        from pydantic_ai.direct import model_request

        try:
            return await model_request(
                model, [request], model_settings={"max_tokens": max_tokens}, model_request_parameters=parameters
            )
        except TypeError as error:  # how the client meets JSON that lacks the fields of a reply
            log.info("The reply of the model %s could not be read.", self, exc_info=True)
            raise ProviderError(f"The model {self} sent no answer. Check that model_url is its API.") from error


def longest_reply(window: int) -> int:
    """Return how many tokens a reply may take of a model's context window.

    A small model may repeat itself until it is stopped, and the prompt needs room too.
    """
    return max(window // 4, 1)


def run_async(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine to its end. If this thread has an event loop, as in a notebook, another thread runs it."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, work).result()
    return asyncio.run(work)


def _model_at_url(settings: Settings) -> LanguageModel:
    """Return the model on the server that `model_url` names. It speaks OpenAI's protocol unless its name says not."""
    if not settings.model:
        raise SettingsError("The setting model_url needs a model. Set model to a name that the server knows.")
    vendor, _, name = settings.model.partition(":")
    if vendor not in DEFAULT_MODELS:  # such as llama3:8b
        vendor = "openai"
        name = settings.model
    # A vendor's key never goes to another address. The client wants some key, though the server may not.
    key = settings.model_key or _PLACEHOLDER_KEY
    return LanguageModel(
        vendor=vendor, name=name, url=settings.model_url, key=key, timeout=settings.model_timeout, chosen=True
    )


def _named_vendor_model(settings: Settings) -> LanguageModel:
    """Return the model that the setting `model` names as `VENDOR:NAME`."""
    vendor, _, name = settings.model.partition(":")
    if vendor not in DEFAULT_MODELS or not name:
        raise SettingsError(
            f"The model {quote(settings.model)} names no known vendor. "
            "Write openai:NAME or anthropic:NAME, or set model_url to its server."
        )
    return _vendor_model(settings, vendor, name)


def _vendor_model(settings: Settings, vendor: str, name: str) -> LanguageModel:
    """Return a model on a vendor's own service, with the most specific key that there is for it."""
    key_in_settings = _key_in_settings(settings, vendor)
    key = key_in_settings or settings.model_key or _key_in_environment(vendor)
    if not key:
        raise SettingsError(f"The model {settings.model} needs a key. Set {vendor.upper()}_API_KEY.")
    chosen = bool(settings.model or key_in_settings)
    return LanguageModel(vendor=vendor, name=name, url="", key=key, timeout=settings.model_timeout, chosen=chosen)


def _first_vendor_with_key(settings: Settings) -> str | None:
    """Pick a vendor by the keys that there are. One in Lorewell's settings beats one in the environment."""
    for vendor in DEFAULT_MODELS:
        if _key_in_settings(settings, vendor):
            return vendor
    for vendor in DEFAULT_MODELS:
        if _key_in_environment(vendor):
            return vendor
    return None


def _key_in_settings(settings: Settings, vendor: str) -> str:
    return settings.openai_key if vendor == "openai" else settings.anthropic_key


def _key_in_environment(vendor: str) -> str:
    return os.getenv(f"{vendor.upper()}_API_KEY", "").strip()


def _request_message(system: str, user: Prompt) -> "ModelRequest":
    """Put a system prompt and a user's prompt into pydantic-ai's form."""
    from pydantic_ai import BinaryContent, ModelRequest, UserPromptPart

    if isinstance(user, ImagePrompt):
        part = UserPromptPart([user.text, BinaryContent(user.jpeg, media_type="image/jpeg")])
    else:
        part = UserPromptPart(user)
    return ModelRequest([part], instructions=system or None)


def _structured_output(output_type: "type[BaseModel]") -> "ModelRequestParameters":
    """Derive a class's JSON schema, and return the parameters that ask a server to keep to it.

    Nested classes are written out in place, since not every server can follow a `$ref`.
    """
    from pydantic_ai import InlineDefsJsonSchemaTransformer
    from pydantic_ai.models import ModelRequestParameters
    from pydantic_ai.output import OutputObjectDefinition
    from pydantic_ai.tools import GenerateToolJsonSchema

    with_references = output_type.model_json_schema(schema_generator=GenerateToolJsonSchema)
    schema = InlineDefsJsonSchemaTransformer(with_references).walk()
    return ModelRequestParameters(output_mode="native", output_object=OutputObjectDefinition(schema, name="reply"))


def _is_outage(error: Exception, prompt: Prompt) -> bool:
    """Say whether a request failed through a fault of the service, and not because of what it held."""
    from pydantic_ai.exceptions import ModelAPIError, ModelHTTPError, UserError

    if isinstance(error, UserError):  # the client would not send it, as when the model cannot keep to a schema
        return False
    if isinstance(error, ModelHTTPError):
        if error.status_code in _STATUSES_OF_REFUSED_INPUT:
            return False
        # Servers without vision, such as llama.cpp, refuse an image with a 500.
        if isinstance(prompt, ImagePrompt) and "image" in str(error.body):
            return False
    return isinstance(error, ModelAPIError)


def _cost_of(response: "ModelResponse") -> float | None:
    """Return a reply's cost in US dollars: as its server told it, or by the price list. None if neither knows."""
    try:
        if response.usage.cost is not None:
            return float(response.usage.cost)
        return float(response.cost().total_price)
    except (LookupError, ValueError, AssertionError):
        return None
