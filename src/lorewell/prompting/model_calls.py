"""Calling the language model for an operation: within the daily cap, and with its cost recorded."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from lorewell.core.errors import OutageError, ProviderError, SettingsError
from lorewell.core.types import Data
from lorewell.providers.llm import HOW_TO_CONFIGURE, Completion, LanguageModel, Prompt, longest_reply
from lorewell.registry import Context


def prompt(context: Context, name: str) -> str:
    return context.store.items.prompt(name)


def no_model(context: Context, action: str) -> SettingsError:
    if context.background:
        return SettingsError(
            f"{action} needs a language model, and this background work has none. Name one in Lorewell's own "
            "settings, and index files with enrich; or guard the rule with system.has_model."
        )
    return SettingsError(f"{action} needs a language model. {HOW_TO_CONFIGURE}")


def complete(
    context: Context,
    model: LanguageModel,
    system: str,
    user: Prompt,
    max_tokens: int = 4096,
    schema: Data | None = None,
) -> Completion:
    with within_cap(context):
        reply = model.complete(system, user, min(max_tokens, longest_reply(context.settings.model_window)), schema)
    context.store.spending.record(reply.model, reply.input_tokens, reply.cached_tokens, reply.output_tokens, reply.cost)
    if not reply.text:
        raise ProviderError(f"The model {model} gave an empty reply. Try again, or choose another model.")
    return reply


@contextmanager
def within_cap(context: Context) -> Iterator[None]:
    """Background work makes no paid call past the daily cap, or after another in its batch has met an outage."""
    outages = context.background.outages if context.background else []
    if outages:
        raise OutageError(outages[0])
    if context.background and context.store.spending.today().cost >= (cap := context.settings.daily_spend_cap):
        raise OutageError(
            f"Today's model calls have reached the cap of ${cap:g}, so background model work waits for tomorrow (UTC). "
            "To go on now, raise the setting daily_spend_cap."
        )
    try:
        yield
    except OutageError as error:
        outages.append(str(error))
        raise


def object_schema(properties: Data) -> Data:
    """In the strict form that vendors ask for."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def json_in(reply: Completion) -> object:
    """The JSON in a reply, which models often wrap in a code fence or a sentence."""
    starts = [0, *(match.start() for match in re.finditer(r"[{\[]", reply.text))][: 2 if reply.cut_short else 10]
    found = []
    for start in starts:
        with suppress(ValueError, RecursionError):
            value, end = json.JSONDecoder().raw_decode(reply.text, start)
            storable = (
                "\\u0000" not in (text := json.dumps(value, ensure_ascii=False, allow_nan=False)) and text.encode()
            )
            if storable and (isinstance(value, dict | list) or end == len(reply.text)):
                found.append((end - start, value))
    if found:  # the longest, since a sentence may have a [1] in it
        return max(found, key=lambda pair: pair[0])[1]
    cause = "was cut short at its token limit" if reply.cut_short else "is not JSON"
    raise ProviderError(f"The reply of the model {reply.model} {cause}. Try again, or choose another model.")


def model_for(context: Context) -> LanguageModel | None:
    """Background work uses a model only if the write allowed it, and Lorewell's own settings name one."""
    if context.background and not context.background.job.payload.model:
        return None
    model = LanguageModel.configured(context.settings)
    return model if model and (model.chosen or not context.background) else None
