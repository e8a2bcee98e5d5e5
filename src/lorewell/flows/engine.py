"""Running a flow, state by state."""

import hashlib
import json
from dataclasses import replace
from itertools import count

from lorewell.core.errors import InputError, LorewellError, NotFoundError, OutageError, quote
from lorewell.core.settings import MB
from lorewell.core.types import Data
from lorewell.flows import library
from lorewell.flows.actions import Actions
from lorewell.flows.parse import Rule, StateDoc, Status
from lorewell.flows.records import FlowOutcome, Position, RuleFailure
from lorewell.flows.state_run import StateRun
from lorewell.registry import Context, Nesting
from lorewell.store.journal import CURSOR_DAYS, Checkpoint

DEFAULT_BUDGET = 5
_JOB_BUDGET = 20


def resume(context: Context, cursor: str, params: Data, budget: int, *, trace: bool = False) -> FlowOutcome:
    if (saved := context.store.journal.cursor(cursor)) is None:
        raise NotFoundError(
            f"There is no cursor {quote(cursor)}. One lasts {CURSOR_DAYS} days, for whoever made it, unless an item "
            "in it is deleted. Run the flow again."
        )
    position = Position(**saved)
    # Resuming twice with the same params makes each write once.
    attempt = hashlib.sha256(json.dumps(params, sort_keys=True).encode()).hexdigest()[:16]
    flow = Flow(context, budget, Checkpoint(f"{cursor}:{attempt}", cursor_id=cursor), trace=trace)
    return flow.run(replace(position, params=position.params | params))


def run_job(context: Context) -> None:
    """Run the flow that the context's job is named for. Raises if any of its rules failed."""
    assert context.background is not None
    job = context.background.job
    flow = Flow(context, _JOB_BUDGET, Checkpoint(f"job {job.id}", job_id=job.id))
    outcome = flow.run(Position(job.kind, None, {"item_id": job.item_id}))
    # A rule that waits for a provider keeps the job queued, whatever else has failed.
    for failure in sorted(outcome.failures, key=lambda failure: not isinstance(failure.error, OutageError)):
        raise failure.error if isinstance(failure.error, OutageError) else type(failure.error)(str(failure))
    if outcome.status == "error" or (outcome.status == "stopped" and outcome.ticks == _JOB_BUDGET):
        raise InputError(
            outcome.error or f"The flow entered {_JOB_BUDGET} states without ending. Look for a loop in it."
        )


class Flow:
    """One run."""

    def __init__(
        self, context: Context, budget: int, checkpoint: Checkpoint | None = None, *, trace: bool = False
    ) -> None:
        context.settings.enforce("max_ticks", budget, "The budget")
        outer = context.nesting or Nesting(0, count(1), None)
        self._nesting = Nesting(outer.depth + 1, outer.ticks, checkpoint or outer.checkpoint)
        context.settings.enforce("max_run_depth", self._nesting.depth, "The nesting of flows")
        self._context, self._budget = context, budget
        self._actions, self._outcome = Actions(context, self._nesting), FlowOutcome(trace=[] if trace else None)

    def run(self, position: Position, doc: StateDoc | None = None) -> FlowOutcome:
        """A first doc that is unsound is refused. Any later fault ends the run with the status `error`."""
        outcome, doc = self._outcome, doc or self._load(position)
        while True:
            state = StateRun(self._context, self._actions, outcome, doc, position, self._budget)
            try:
                self._context.settings.enforce("max_ticks", next(self._nesting.ticks), "The number of states entered")
                outcome.ticks += 1
                outcome.states.append(state.name)
                rule = state.run()
                outcome.data = state.all_outputs
                if rule is None or rule.ending is None:
                    return outcome
                values = state.ending_values(rule)
                if rule.ending.status:
                    return self._end(rule.ending.status, values, rule, state)
                position = Position(state.next_state(rule), None, position.params | (values or {}), state.all_outputs)
                size = len(json.dumps(position.params))
                self._context.settings.enforce("max_text_mb", size / MB, "The size of the flow's params")
                doc = self._load(position)
            except LorewellError as error:
                outcome.failures.append(failure := RuleFailure(state.place, error))
                outcome.status, outcome.data, outcome.error = "error", state.all_outputs, str(failure)
                return outcome
            if outcome.ticks >= self._budget:
                return self._stop(position)

    def _load(self, position: Position) -> StateDoc:
        if position.yaml is not None:
            return library.inline(self._context, position.yaml)
        return library.load(self._context, position.state or "")

    def _end(self, status: Status, values: Data | None, rule: Rule, state: StateRun) -> FlowOutcome:
        outcome = self._outcome
        outcome.status, outcome.data = status, outcome.data if values is None else values
        if status == "error":
            reason = (values or {}).get("reason")
            outcome.error = str(
                reason or f"{rule.place('return')}: The flow returned error. Run it with trace to see why."
            )
        return self._stop(state.stopped_at(rule)) if status == "stopped" else outcome

    def _stop(self, position: Position) -> FlowOutcome:
        self._outcome.status = "stopped"
        if not (self._context.dry_run or self._context.background):
            self._outcome.cursor = self._context.store.journal.save_cursor(vars(position))
        return self._outcome
