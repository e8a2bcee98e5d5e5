"""Timing several steps fairly on a machine whose load changes."""

import time
from collections.abc import Callable, Sequence
from statistics import median

Step = Callable[[str], object]

_OFFSET_BETWEEN_STEPS = 13


def milliseconds(step: Step, query: str) -> float:
    """Time one call."""
    start = time.perf_counter()
    step(query)
    return 1000 * (time.perf_counter() - start)


def median_times(steps: dict[str, Step], queries: Sequence[str]) -> dict[str, float]:
    """Call each step with each query, and return each step's median time in milliseconds.

    The steps take turns, which spreads the machine's load over all of them. In one turn they get different queries, so
    that no step reads what the one before has cached.
    """
    times: dict[str, list[float]] = {name: [] for name in steps}
    for turn in range(len(queries)):
        for place, (name, step) in enumerate(steps.items()):
            query = queries[(turn + _OFFSET_BETWEEN_STEPS * place) % len(queries)]
            times[name].append(milliseconds(step, query))
    return {name: median(spent) for name, spent in times.items()}
