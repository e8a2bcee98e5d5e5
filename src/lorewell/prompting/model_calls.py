"""Calling the language model for an operation: within the daily cap, and with its cost recorded."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel

from lorewell.core.errors import OutageError, ProviderError, SettingsError
from lorewell.providers.llm import HOW_TO_CONFIGURE, Completion, LanguageModel, Prompt, longest_reply
from lorewell.registry import Context


def model_for(context: Context) -> LanguageModel | None:
    """Return the model that an operation may use, if there is one.

    Background work uses a model only if the write allowed it, and Lorewell's own settings name one.
    """
    if context.background is None:
        return LanguageModel.configured(context.settings)
    if not context.background.job.payload.model:
        return None
    model = LanguageModel.configured(context.settings)
    if model and model.chosen:
        return model
    return None


def no_model(context: Context, action: str) -> SettingsError:
    """Make the error for an action that cannot do without a model, and has none."""
    if context.background:
        return SettingsError(
            f"{action} needs a language model, and this background work has none. Name one in Lorewell's own "
            "settings, and index files with enrich; or guard the rule with system.has_model."
        )
    return SettingsError(f"{action} needs a language model. {HOW_TO_CONFIGURE}")


def prompt(context: Context, name: str) -> str:
    """Return the text of a named prompt: the store's own version, or else the built-in one."""
    return context.store.items.prompt(name)


def complete(
    context: Context,
    model: LanguageModel,
    system: str,
    user: Prompt,
    max_tokens: int = 4096,
    output_type: type[BaseModel] | None = None,
) -> Completion:
    """Send one prompt, record the cost, and return the reply, which is never empty.

    With an `output_type`, the model is asked for JSON of that shape. `ModelOutput.read` turns the reply into one.
    """
    max_tokens = min(max_tokens, longest_reply(context.settings.model_window))
    with within_cap(context):
        reply = model.complete(system, user, max_tokens, output_type)
    record_spend(context, reply)
    if not reply.text:
        raise ProviderError(f"The model {model} gave an empty reply. Try again, or choose another model.")
    return reply


def record_spend(context: Context, reply: Completion) -> None:
    """Save the tokens and the cost of a reply, against the caller and their run."""
    context.store.spending.record(
        model=reply.model,
        input_tokens=reply.input_tokens,
        cached_tokens=reply.cached_tokens,
        output_tokens=reply.output_tokens,
        cost=reply.cost,
    )


@contextmanager
def within_cap(context: Context) -> Iterator[None]:
    """Guard a paid call. In background work, raise `OutageError` instead of making it if it must wait.

    It must wait once the daily cap is reached, or after another job in its batch has met an outage.
    """
    if context.background is None:
        yield
        return

    outages = context.background.outages
    if outages:
        raise OutageError(outages[0])
    cap = context.settings.daily_spend_cap
    if context.store.spending.today().cost >= cap:
        raise OutageError(
            f"Today's model calls have reached the cap of ${cap:g}, so background model work waits for tomorrow (UTC). "
            "To go on now, raise the setting daily_spend_cap."
        )
    try:
        yield
    except OutageError as error:
        outages.append(str(error))
        raise
