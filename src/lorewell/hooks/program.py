"""`lorewell-hook CLIENT [--store PATH]`: one event in, one reply out, and status 0 whatever happens.

Any other status may block the agent. So even the arguments are read here, and not by a parser that exits.
"""

import gc
import json
import os
import sys
import threading
from typing import NoReturn

from lorewell.core.clients import CLIENTS, Client
from lorewell.core.errors import InputError, LorewellError, one_line
from lorewell.hooks import failures, handling, payloads
from lorewell.hooks.payloads import Moment

_SECONDS_ALLOWED = 10
_SECONDS_TO_SEND = 3
_SECONDS_AT_END_OF_CODEX = 2.5  # it waits for three at most
_USAGE = f"Write: lorewell-hook CLIENT [--store PATH], where CLIENT is one of {', '.join(CLIENTS)}."


class _HookRun:
    """One run of the hook. It ends once, when its work is done or its time is up."""

    def __init__(self) -> None:
        self.moment: Moment | None = None
        self.recalled: list[str] = []
        self._ending = threading.Lock()
        self._timer: threading.Timer | None = None

    def allow(self, seconds: float) -> None:
        """End the run after so many seconds from now, in place of any earlier limit."""
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, self.end, [f"It gave up after {seconds:g} seconds."])
        self._timer.daemon = True
        self._timer.start()

    def end(self, failure: str = "") -> NoReturn:
        """Log any failure, print the reply with whatever has been recalled, and leave without waiting for threads."""
        self._ending.acquire()
        try:
            if failure:
                event = f"{self.moment.client} {self.moment.name}" if self.moment else "hook"
                failures.record(f"{event}: {failure}")
            print(json.dumps(payloads.reply_to(self.moment, "\n".join(self.recalled))), flush=True)
        finally:
            os._exit(0)


def main() -> NoReturn:
    """Handle the event on standard input."""
    gc.disable()  # loading libraries makes many objects and no garbage, and the process is short
    run = _HookRun()
    try:
        run.allow(_SECONDS_TO_SEND)
        client, store_flag = _arguments(sys.argv[1:])
        run.moment = payloads.read(client, sys.stdin.buffer.read())
        if run.moment:
            is_hurried = run.moment.stage == "end" and run.moment.client == "codex"
            run.allow(_SECONDS_AT_END_OF_CODEX if is_hurried else _SECONDS_ALLOWED)
            handling.handle(run.moment, store_flag, say=run.recalled.append)
    except LorewellError as error:
        run.end(str(error))
    except BaseException as error:  # noqa: BLE001 (the request ends here)
        run.end(f"{type(error).__name__}: {one_line(error)}.")
    run.end()


def _arguments(words: list[str]) -> tuple[Client, str | None]:
    """Return the client and any store that the command line names."""
    client = next((client for client in CLIENTS if [client] == words[:1]), None)
    options = words[1:]
    if client and not options:
        return client, None
    if client and len(options) == 2 and options[0] == "--store":
        return client, options[1]
    raise InputError(f"The hook's command line is not understood. {_USAGE}")
