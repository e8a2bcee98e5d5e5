"""Running a flow, state by state."""

import hashlib
import json
from dataclasses import replace
from itertools import count

from lorewell.core.errors import LorewellError, NotFoundError, quote
from lorewell.core.settings import MB
from lorewell.core.types import STATE_PREFIX, Data
from lorewell.flows import library
from lorewell.flows.actions import ActionRunner, BeforeAction
from lorewell.flows.records import FlowOutcome, RuleFailure
from lorewell.flows.state_docs import Ending, StateDoc, Status
from lorewell.flows.state_run import StateEnd, StateRun
from lorewell.registry import Context, Nesting
from lorewell.store.journal import CURSOR_DAYS, Checkpoint, FlowPosition

DEFAULT_BUDGET = 5
"""How many states a flow may enter before it stops, unless its caller says otherwise."""
_PARAMS_DIGEST_LENGTH = 16


def resume(context: Context, cursor: str, params: Data, budget: int, *, trace: bool = False) -> FlowOutcome:
    """Go on with a stopped flow, with `params` added to its own.

    Resuming twice with the same params makes each write once.
    """
    position = context.store.journal.cursor(cursor)
    if position is None:
        raise NotFoundError(
            f"There is no cursor {quote(cursor)}. One lasts {CURSOR_DAYS} days, for whoever made it, unless an item "
            "in it is deleted. Run the flow again."
        )
    params_digest = hashlib.sha256(json.dumps(params, sort_keys=True).encode()).hexdigest()
    checkpoint = Checkpoint(position=f"{cursor}:{params_digest[:_PARAMS_DIGEST_LENGTH]}", cursor_id=cursor)
    flow = FlowRun(context, budget, checkpoint, trace=trace)
    return flow.run(replace(position, params=position.params | params))


class FlowRun:
    """One run of a flow, which stops once it has entered `budget` states.

    With a checkpoint, its own or that of the flow which called it, running it again repeats none of its writes.
    """

    def __init__(
        self,
        context: Context,
        budget: int,
        checkpoint: Checkpoint | None = None,
        *,
        trace: bool = False,
        before_action: BeforeAction | None = None,
    ) -> None:
        context.settings.enforce("max_ticks", budget, "The budget")
        outer = context.nesting or Nesting(depth=0, ticks=count(1), checkpoint=None)
        self._nesting = Nesting(depth=outer.depth + 1, ticks=outer.ticks, checkpoint=checkpoint or outer.checkpoint)
        context.settings.enforce("max_run_depth", self._nesting.depth, "The nesting of flows")
        self._context = context
        self._budget = budget
        self._actions = ActionRunner(context, self._nesting, before_action)
        self._outcome = FlowOutcome(trace=[] if trace else None)

    def run(self, position: FlowPosition, doc: StateDoc | None = None) -> FlowOutcome:
        """Run states from a position until the flow ends or stops. `doc` is the first one's, if it is already loaded.

        A first doc that is unsound is refused. Any later fault ends the run with the status `error`.
        """
        doc = doc or self._load(position)
        first = position
        first_doc_id = doc.source
        while True:
            state = StateRun(
                self._context,
                actions=self._actions,
                outcome=self._outcome,
                doc=doc,
                position=position,
                budget=self._budget,
            )
            try:
                end = self._enter(state)
                if end is None:
                    return self._outcome
                if end.ending.status:
                    return self._finish(state, end, end.ending.status)
                position = self._next_position(state, end.ending, position.params)
                if first.yaml is not None and f"{STATE_PREFIX}{position.state}" == first_doc_id:  # back to the draft
                    position = replace(position, state=first.state, yaml=first.yaml)
                doc = self._load(position)
            except LorewellError as error:
                return self._fail(state, error)
            if self._outcome.ticks >= self._budget:
                return self._stop(position)

    def _load(self, position: FlowPosition) -> StateDoc:
        """Return the doc of the state at a position."""
        if position.yaml is None:
            return library.load(self._context, position.state or "")
        if position.state is None:
            return library.inline(self._context, position.yaml)
        return library.load_draft(self._context, position.state, position.yaml)

    def _enter(self, state: StateRun) -> StateEnd | None:
        """Count a state against the limit that nested flows share, run it, and return the rule that ended it."""
        self._context.settings.enforce("max_ticks", next(self._nesting.ticks), "The number of states entered")
        self._outcome.ticks += 1
        self._outcome.states.append(state.name)
        end = state.run()
        self._outcome.data = state.all_outputs
        return end

    def _next_position(self, state: StateRun, ending: Ending, params: Data) -> FlowPosition:
        """Return the position that a `then` leads to, with its `with` added to the params."""
        next_params = params | (state.ending_values(ending) or {})
        next_state = state.next_state(ending)
        size = len(json.dumps(next_params))
        self._context.settings.enforce("max_text_mb", size / MB, "The size of the flow's params")
        return FlowPosition(state=next_state, params=next_params, outputs=state.all_outputs)

    def _finish(self, state: StateRun, end: StateEnd, status: Status) -> FlowOutcome:
        """End the run as a rule's `return` says."""
        values = state.ending_values(end.ending)
        self._outcome.status = status
        if values is not None:
            self._outcome.data = values
        if status == "stopped":
            return self._stop(state.resume_position(end))
        if status == "error":
            unexplained = f"{end.rule.place('return')}: The flow returned error. Run it with trace to see why."
            reason = (values or {}).get("reason")
            self._outcome.error = str(reason or unexplained)
        return self._outcome

    def _fail(self, state: StateRun, error: LorewellError) -> FlowOutcome:
        """End the run with an error that was raised in a state."""
        failure = RuleFailure(place=state.place, error=error)
        self._outcome.failures.append(failure)
        self._outcome.status = "error"
        self._outcome.data = state.all_outputs
        self._outcome.error = str(failure)
        return self._outcome

    def _stop(self, position: FlowPosition) -> FlowOutcome:
        """Stop the run, and save a cursor from which to resume it. A dry run or a job gets no cursor."""
        self._outcome.status = "stopped"
        if not self._context.dry_run and not self._context.background:
            self._outcome.cursor = self._context.store.journal.save_cursor(position)
        return self._outcome
