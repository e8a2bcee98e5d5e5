"""Server-sent events: a chat turn as it happens, and word of every change."""

import asyncio
import json
import logging
import threading
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace

from starlette.concurrency import run_in_threadpool
from starlette.responses import StreamingResponse

from lorewell.core.errors import LorewellError, StoreError, as_sentence, one_line
from lorewell.core.types import Data
from lorewell.registry import Context
from lorewell.server.access import ServerAccess
from lorewell.store import Store
from lorewell.store.jobs import JobState

log = logging.getLogger("lorewell")

_POLL_SECONDS = 0.3
_MOST_CHANGES_NAMED = 200
_ERROR_WIDTH = 500


@dataclass(frozen=True, kw_only=True)
class _ChangeEvent:
    """The state of a store, as `/api/changes` sends it."""

    seq: int
    """The number of the latest change."""
    runs: Mapping[str, str]
    """The status of each unfinished run."""
    jobs: Mapping[JobState, int]
    """How many jobs are in each state."""
    said: int
    """Rises whenever a conversation gains a message."""
    spent: int
    """Changes whenever a model has been called."""
    ids: list[str]
    """The items that have changed since the event before."""


def event_response(events: AsyncIterator[Data]) -> StreamingResponse:
    """Make a response that sends each event as JSON when it comes."""

    async def lines() -> AsyncIterator[str]:
        async for event in events:
            yield f"data: {json.dumps(event)}\n\n"

    return StreamingResponse(lines(), media_type="text/event-stream")


async def chat_events(context: Context, arguments: Data) -> AsyncIterator[Data]:
    """Run a chat turn in a thread, and yield its events. The last has the type `ended`.

    The turn goes on if its listener leaves, so that a reload loses nothing. `cancel_run` stops it.
    """
    queue = asyncio.Queue[Data]()
    loop = asyncio.get_running_loop()

    def emit(event: Data) -> None:
        with suppress(RuntimeError):  # the server has stopped
            loop.call_soon_threadsafe(queue.put_nowait, event)

    turn = threading.Thread(
        target=_run_turn, args=(replace(context, emit=emit), arguments), name="lorewell-turn", daemon=True
    )
    turn.start()
    while True:
        event = await queue.get()
        yield event
        if event["type"] == "ended":
            return


def _run_turn(context: Context, arguments: Data) -> None:
    """Call `chat`, and emit its result or its failure as the event `ended`."""
    try:
        result = context.call("chat", arguments)
    except Exception as error:  # a request ends here
        if not isinstance(error, LorewellError):
            log.exception("A turn failed.")
        result = {"status": "failed", "error": as_sentence(one_line(error, _ERROR_WIDTH)), "warnings": []}
    context.emit({"type": "ended", **result})


async def change_events(context: Context, access: ServerAccess, token: str) -> AsyncIterator[Data]:
    """Yield an event at once, and another whenever any process has changed an item, a job, a run or the spending.

    It ends when the server stops or the token is revoked, and waits out a store that cannot be reached.
    """
    last = None
    while not access.closing.is_set():
        with suppress(StoreError):
            caller = await run_in_threadpool(access.caller, token)
            if caller is None:
                return
            event = await run_in_threadpool(_read_changes, context.store, last)
            if last is None or event != replace(last, ids=[]):
                last = event
                yield asdict(event)
        await asyncio.sleep(_POLL_SECONDS)


def _read_changes(store: Store, last: _ChangeEvent | None) -> _ChangeEvent:
    """Read a store's present state, with the ids of the items that have changed since the `last` event."""
    with store.snapshot():
        seq = store.changes.latest()
        runs = {run.id: run.status for run in store.runs.unfinished()}
        changed_ids = []
        if last and seq != last.seq:
            changed_ids = [change.item_id for change in store.changes.after(last.seq, _MOST_CHANGES_NAMED)]
        return _ChangeEvent(
            seq=seq,
            runs=runs,
            jobs=store.jobs.counts(),
            said=store.conversations.latest(),
            spent=store.spending.latest(),
            ids=list(dict.fromkeys(changed_ids)),
        )
