"""Reading an HTTP request that the guard has let in: whom it acts for, and its body."""

import json
from dataclasses import replace

from fastapi import Request

from lorewell.core.errors import InputError, one_line
from lorewell.core.settings import MB, Settings
from lorewell.core.types import Data
from lorewell.registry import Context
from lorewell.server.access import ServerAccess


def access_of(request: Request) -> ServerAccess:
    """Return the `ServerAccess` of the server that a request came to."""
    access: ServerAccess = request.app.state.access
    return access


def context_of(request: Request, agent: str = "") -> Context:
    """Return a context, in a new run, for the caller whose token came with a request."""
    caller = replace(request.state.caller, agent=agent)
    context = access_of(request).runtime.context(caller)
    return replace(context, over_http=True).in_run()


async def read_body(request: Request, settings: Settings) -> bytes:
    """Read a request's body, and refuse it as soon as it is known to be over `max_file_mb`."""
    declared_length = request.headers.get("content-length", "")
    if declared_length.isdecimal():
        settings.enforce("max_file_mb", int(declared_length) / MB, "The request")
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        settings.enforce("max_file_mb", len(body) / MB, "The request")
    return bytes(body)


async def read_arguments(request: Request, settings: Settings) -> Data:
    """Read an operation's arguments from a body that is a JSON object. An empty body gives none."""
    example = 'Send an object such as {"query": "rate limit"}.'
    body = await read_body(request, settings)
    try:
        arguments = json.loads(body or b"{}")
    except (ValueError, RecursionError) as error:
        raise InputError(f"The body is not JSON: {one_line(error)}. {example}") from error
    if not isinstance(arguments, dict):
        raise InputError(f"The body is not a JSON object. {example}")
    return arguments
