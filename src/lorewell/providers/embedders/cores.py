"""Spreading work over the cores that this process may use."""

import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_CGROUP = Path("/sys/fs/cgroup")


def usable_cores(cgroup: Path = _CGROUP) -> int:
    """Count the cores that this process may run on, within its container's quota."""
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    else:
        cores = os.cpu_count() or 1
    quota = _quota(cgroup)
    if quota is None:
        return cores
    return min(cores, quota)


def map_over_cores(function: Callable[[T], R], values: Sequence[T]) -> list[R]:
    """Call a function that releases the GIL on each value, with one thread to a core. The results keep their order."""
    threads = min(len(values), usable_cores()) if len(values) > 1 else 1
    if threads == 1:
        return [function(value) for value in values]
    with ThreadPoolExecutor(max_workers=threads, thread_name_prefix="lorewell-embed") as executor:
        try:
            results = executor.map(function, values)
        except RuntimeError:  # the process is ending, or may have no more threads
            executor.shutdown(cancel_futures=True)
            results = map(function, values)
        return list(results)


def _quota(cgroup: Path) -> int | None:
    """Return how many cores' worth of time Linux allows this process's container, or None if there is no limit."""
    try:
        if (cgroup / "cpu.max").exists():
            allowed, period = (cgroup / "cpu.max").read_text().split()
        else:
            allowed = (cgroup / "cpu/cpu.cfs_quota_us").read_text()
            period = (cgroup / "cpu/cpu.cfs_period_us").read_text()
        share = int(allowed) / int(period)
    except (OSError, ValueError):  # there are no such files, or the quota is "max"
        return None
    if share <= 0:
        return None
    return math.ceil(share)
