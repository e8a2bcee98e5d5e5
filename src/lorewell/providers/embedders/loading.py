"""Loading a part of a model once, and remembering a failure so that each call does not wait for the hub again."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from lorewell.core.errors import OutageError

T = TypeVar("T")

_RETRY_SECONDS = 60


class LoadedOnce(Generic[T]):
    """A value that is loaded at its first use, by one thread. After a failure, that error is raised for a minute."""

    def __init__(self, load: Callable[[], T]) -> None:
        self._load = load
        self._lock = threading.Lock()
        self._last_failure = ""
        self._retry_at = 0.0
        self.value: T | None = None
        """The value, if it has been loaded."""

    def get(self) -> T:
        """Return the value, loading it if need be. Raises `OutageError` if that fails."""
        with self._lock:
            if self.value is not None:
                return self.value
            if time.monotonic() < self._retry_at:
                raise OutageError(self._last_failure)
            try:
                self.value = self._load()
            except OutageError as error:
                self._last_failure = str(error)
                self._retry_at = time.monotonic() + _RETRY_SECONDS
                raise
            return self.value
