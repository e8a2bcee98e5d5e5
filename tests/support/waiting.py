"""Waiting for something that another process or thread does."""

import time


def eventually(condition):
    """Wait for another process, asking ever less often so as to leave it the cores."""
    start = time.monotonic()
    while not condition():
        waited = time.monotonic() - start
        assert waited < 120, "it never happened"
        time.sleep(0.05 + waited / 10)
