"""Running one rule's action: once only if the flow may be run again, and leaving no trace in a dry run."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from lorewell.core.errors import ConflictError
from lorewell.core.types import Data
from lorewell.registry import Context, Effect, Nesting
from lorewell.store.journal import Checkpoint

_MOST_REPLAYED_WRITES = 50

BeforeAction: TypeAlias = Callable[[str, Data], None]
"""Is told the name and the arguments of each operation that a flow is about to call."""


class _ActionCall(NamedTuple):
    """An operation's name and its arguments."""

    name: str
    arguments: Data


class ActionRunner:
    """Calls the operations of one run of a flow."""

    def __init__(self, context: Context, nesting: Nesting, before_action: BeforeAction | None = None) -> None:
        self._context = context
        self._nesting = nesting
        self._before_action = before_action
        self._dry_run_writes: list[_ActionCall] = []

    def run(self, name: str, arguments: Data, step: str) -> Data:
        """Call an operation and return its output. `step` names the rule's place in this run."""
        if self._before_action:
            self._before_action(name, arguments)
        checkpoint = None
        if self._nesting.checkpoint:
            checkpoint = self._nesting.checkpoint.at(step)
        nesting = Nesting(depth=self._nesting.depth, ticks=self._nesting.ticks, checkpoint=checkpoint)
        context = replace(self._context, nesting=nesting)
        operation = context.registry[name]
        writes = operation.effect is not Effect.READ
        call = _ActionCall(name=name, arguments=arguments)

        if operation.slow:  # it gets no transaction, and is safe to repeat
            return context.call(name, arguments)
        if context.dry_run:
            return self._call_in_dry_run(context, call, writes=writes)
        if writes and checkpoint:
            return self._call_once(context, call, checkpoint)
        return context.call(name, arguments)

    @contextmanager
    def dry_run_writes_applied(self) -> Iterator[None]:
        """Make a dry run's earlier writes again, so that what happens in here sees them, and then roll them back."""
        if not self._dry_run_writes:
            yield
            return
        with self._context.store.transaction():
            for call in self._dry_run_writes:
                self._context.call(call.name, call.arguments)
            yield

    def _call_once(self, context: Context, call: _ActionCall, checkpoint: Checkpoint) -> Data:
        """Make a write and record its output, or return the output that an earlier attempt recorded.

        The write and the record of it land together or not at all.
        """
        store = self._context.store
        with store.transaction():
            if context.background and not store.jobs.holds(context.background.job):
                raise ConflictError("This job has been replaced or taken over. Its successor does the work.")
            output = store.journal.output(checkpoint)
            if output is None:
                output = context.call(call.name, call.arguments)
                store.journal.record(checkpoint, output)
        return output

    def _call_in_dry_run(self, context: Context, call: _ActionCall, *, writes: bool) -> Data:
        """Call an operation on top of the dry run's earlier writes, and remember it if it is one more."""
        with self.dry_run_writes_applied(), context.store.transaction():
            output = context.call(call.name, call.arguments)
        if writes and len(self._dry_run_writes) < _MOST_REPLAYED_WRITES:
            self._dry_run_writes.append(call)
        return output
