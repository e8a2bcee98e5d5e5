"""What the job worker and the delegation pool share. Their leases are in `store/leases.py`."""

import threading
from collections.abc import Callable

from lorewell.core import logs
from lorewell.core.errors import StoreError, one_line


def poll(step: Callable[[], bool], stop: threading.Event, pause: float) -> None:
    """Call `step` again and again until `stop` is set, waiting `pause` seconds unless it returns True.

    A failure of the store is logged, and the next call tries again.
    """
    while not stop.is_set():
        try:
            if step():
                continue
        except StoreError as error:
            logs.store_failed(error)
        stop.wait(pause)


def describe_crash(error: Exception) -> str:
    """Word an exception that is not one of Lorewell's own, to be stored as the error of a job or a run."""
    return f"{type(error).__name__}: {one_line(error)}."
