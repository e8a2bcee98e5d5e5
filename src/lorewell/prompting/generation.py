"""Sending a caller's own prompt to the language model."""

from lorewell.core.errors import InputError
from lorewell.core.types import Data
from lorewell.prompting import model_calls
from lorewell.prompting.outputs import json_in
from lorewell.registry import Context


def generate(context: Context, system: str, user: str, max_tokens: int, *, as_json: bool) -> Data:
    """Send a prompt, and return the reply as `text`. A system prompt that stands alone is sent as the user's.

    With `as_json`, the fields of the reply's object are added to the output. Any other JSON becomes its `value`.
    """
    if not (system.strip() or user.strip()):
        raise InputError("generate has no prompt. Give user, system or both.")
    model = model_calls.model_for(context)
    if model is None:
        raise model_calls.no_model(context, "generate")
    if not user.strip():
        user = system
        system = ""
    if as_json:
        system = f"{system}\n\n{model_calls.prompt(context, 'json')}".strip()

    reply = model_calls.complete(context, model, system, user, max_tokens)
    output: Data = {"text": reply.text, "method": "llm"}
    if reply.cut_short:
        output["cut_short"] = True
    if not as_json:
        return output
    parsed = json_in(reply)
    if isinstance(parsed, dict):
        return output | parsed
    return output | {"value": parsed}
