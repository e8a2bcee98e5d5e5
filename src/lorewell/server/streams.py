"""Server-sent events: a turn as it happens, and word of every change."""

import asyncio
import json
import logging
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from lorewell.core.errors import LorewellError, StoreError, one_line
from lorewell.core.types import Data
from lorewell.registry import Context
from lorewell.server.door import Door

log = logging.getLogger("lorewell")

_POLL_SECONDS = 0.3
_MOST_NAMED = 200


def respond(events: AsyncIterator[Data]) -> StreamingResponse:
    return StreamingResponse(
        (f"data: {json.dumps(event)}\n\n" async for event in events), media_type="text/event-stream"
    )


async def turn(context: Context, arguments: Data) -> AsyncIterator[Data]:
    """A turn goes on if its listener leaves, so that a reload loses nothing. `cancel_run` stops it."""
    queue, loop = asyncio.Queue[Data](), asyncio.get_running_loop()

    def emit(event: Data) -> None:
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(queue.put_nowait, event)

    def take() -> None:
        try:
            emit({"type": "ended", **replace(context, emit=emit).call("chat", arguments)})
        except Exception as error:  # a request ends here
            if not isinstance(error, LorewellError):
                log.exception("A turn failed.")
            emit({"type": "ended", "status": "failed", "error": one_line(error, 500) + ".", "warnings": []})

    threading.Thread(target=take, name="lorewell-turn", daemon=True).start()
    while (event := await queue.get())["type"] != "ended":
        yield event
    yield event


async def changes(context: Context, door: Door, token: str) -> AsyncIterator[Data]:
    """An event at once, and another whenever any process has changed an item, a job or a run."""
    store, last = context.store, dict[str, Any]()

    def look() -> Data:
        with store.snapshot():
            seq, runs = store.changes.latest(), {run.id: run.status for run in store.runs.unfinished()}
            changed = store.changes.after(last["seq"], _MOST_NAMED) if last and seq != last["seq"] else []
            state = {"seq": seq, "runs": runs, "jobs": store.jobs.counts(), "said": store.conversations.latest()}
        return state | {"ids": list(dict.fromkeys(change.item_id for change in changed))}

    while not door.closing.is_set():
        with suppress(StoreError):
            if await run_in_threadpool(door.caller, token) is None:  # it has been revoked
                return
            if (now := await run_in_threadpool(look)) != last | {"ids": []}:
                yield (last := now)
        await asyncio.sleep(_POLL_SECONDS)
