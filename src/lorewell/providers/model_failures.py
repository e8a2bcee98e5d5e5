"""Saying in plain words why a call to a language model failed, and what to do about it."""

from typing import NamedTuple

from pydantic_ai import exceptions

from lorewell.core.errors import as_sentence
from lorewell.providers.error_bodies import message_in


class _FailureWording(NamedTuple):
    """What to say of one kind of failure. In `advice`, `{key}` stands for where the model's key is set."""

    kind: type[Exception]
    what: str
    advice: str


_WORDINGS = [
    _FailureWording(exceptions.ModelAuthenticationError, "did not accept the key", "Check {key}."),
    _FailureWording(exceptions.ModelQuotaExceededError, "has no credit left", "Add some, or choose another model."),
    _FailureWording(exceptions.ModelRateLimitError, "is getting too many requests", "Wait a little, and try again."),
    _FailureWording(exceptions.ModelNotFoundError, "was not found", "Check its name and address in the settings."),
    _FailureWording(
        exceptions.ModelContextWindowExceededError, "cannot read that much at once", "Set model_window to its window."
    ),
    _FailureWording(
        exceptions.ModelRequestRejectedError, "refused the request", "Check its settings, or choose another model."
    ),
    _FailureWording(exceptions.ModelUnavailableError, "is busy or down", "Try again later, or choose another model."),
    _FailureWording(exceptions.ModelServerError, "had a fault on its server", "Try again, or choose another model."),
    _FailureWording(exceptions.ModelTimeoutError, "failed to answer in time", "Try again, or raise model_timeout."),
    _FailureWording(
        exceptions.ModelConnectionError, "cannot be reached", "Check the network, and that its server is running."
    ),
    _FailureWording(exceptions.ContentFilterError, "declined to answer", "Put it another way, or use another model."),
    _FailureWording(Exception, "failed", "Try again, or check its name, address and key in the settings."),
]
"""The first that fits is used, so a kind comes before any that includes it."""


def describe_failure(error: Exception, *, model: str, key: str, key_setting: str) -> str:
    """Word an error of a model's client: what happened, in the server's words too if it gave any, and what to do."""
    wording = next(each for each in _WORDINGS if isinstance(error, each.kind))
    cause = f"The model {model} {wording.what}"
    if isinstance(error, exceptions.ModelHTTPError):
        cause += f" ({error.status_code})"
    details = _details(error, key)
    if details:
        cause += f": {details}"
    return f"{as_sentence(cause)} {wording.advice.format(key=key_setting)}"


def _details(error: Exception, key: str) -> str:
    """Return what the server said, or else what the client did, unless that only repeats the kind of error."""
    said = message_in(getattr(error, "body", None), key)
    if isinstance(error, exceptions.ModelHTTPError | exceptions.ModelConnectionError):
        return said
    own_message = str(getattr(error, "message", error))
    without_advice = own_message.partition(". Consider ")[0]  # the library's advice is for programmers
    if isinstance(error, exceptions.UnexpectedModelBehavior):
        # Its body is a reply and not an error, and what follows a colon is a report of that reply's fields.
        return message_in(without_advice.partition(": ")[0], key)
    return said or message_in(without_advice, key)
