"""Running one rule's action: once only if the flow may be run again, and leaving no trace in a dry run."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from lorewell.core.errors import ConflictError
from lorewell.core.types import Data
from lorewell.registry import Context, Effect, Nesting

_MOST_REHEARSED = 50


class Actions:
    def __init__(self, context: Context, nesting: Nesting) -> None:
        self._context, self._nesting = context, nesting
        self._rehearsed: list[tuple[str, Data]] = []

    def run(self, name: str, arguments: Data, step: str) -> Data:
        """`step` names the rule's place in this run."""
        checkpoint = self._nesting.checkpoint and self._nesting.checkpoint.at(step)
        context = replace(self._context, nesting=replace(self._nesting, checkpoint=checkpoint))
        operation, store = context.registry[name], self._context.store
        writes = operation.effect is not Effect.READ
        if operation.slow:
            return context.call(name, arguments)
        if context.dry_run:
            return self._rehearse(context, name, arguments, writes)
        if not (writes and checkpoint):
            return context.call(name, arguments)

        # The write and the record of it land together or not at all.
        with store.transaction():
            if context.background and not store.jobs.holds(context.background.job):
                raise ConflictError("This job has been replaced or taken over. Its successor does the work.")
            if (output := store.journal.output(checkpoint)) is None:
                output = context.call(name, arguments)
                store.journal.record(checkpoint, output)
        return output

    @contextmanager
    def as_rehearsed(self) -> Iterator[None]:
        """A dry run's earlier writes are made again, so that what happens in here sees them, then rolled back."""
        with self._context.store.transaction() if self._rehearsed else nullcontext():
            for earlier in self._rehearsed:
                self._context.call(*earlier)
            yield

    def _rehearse(self, context: Context, name: str, arguments: Data, writes: bool) -> Data:
        with self.as_rehearsed(), context.store.transaction():
            output = context.call(name, arguments)
        if writes and len(self._rehearsed) < _MOST_REHEARSED:
            self._rehearsed.append((name, arguments))
        return output
