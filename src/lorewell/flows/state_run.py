"""Running the rules of one state."""

import time
from dataclasses import replace
from typing import NamedTuple

from lorewell.core.errors import LorewellError
from lorewell.core.settings import MB
from lorewell.core.types import STATE_PREFIX, Data
from lorewell.flows import scope, templates
from lorewell.flows.actions import ActionRunner
from lorewell.flows.conditions import ConditionResult
from lorewell.flows.records import FlowOutcome, RuleFailure, Step, StepOutcome
from lorewell.flows.state_docs import Ending, Rule, StateDoc
from lorewell.registry import Context, Effect
from lorewell.store.journal import FlowPosition


class StateEnd(NamedTuple):
    """The rule that ended a state, with its key and its ending."""

    rule: Rule
    key: str
    ending: Ending


class StateRun:
    """One run through one state's rules. It adds its steps, warnings and failures to the flow's outcome."""

    def __init__(
        self,
        context: Context,
        *,
        actions: ActionRunner,
        outcome: FlowOutcome,
        doc: StateDoc,
        position: FlowPosition,
        budget: int,
    ) -> None:
        self._context = context
        self._actions = actions
        self._outcome = outcome
        self._doc = doc
        self._position = position
        self._text_limit = int(context.settings.max_text_mb * MB)
        self._written = dict(position.written)
        """The outputs of this state's writes, by rule key."""

        self._values: Data = {"params": position.params, "budget": {"remaining": budget - outcome.ticks - 1}}
        """What conditions and templates read, by name. A rule's output is `{}` until it has run."""
        for rule in doc.all_rules:
            if rule.variable and rule.do:
                self._values[rule.variable] = {}
        self._names_in_scope = {*self._values, *scope.FIELDS}

        self.name = doc.source.removeprefix(STATE_PREFIX) if position.state else "inline"
        self.place = doc.source
        """The doc and line being worked on, for the message if something fails."""
        self.all_outputs = dict(position.outputs)
        """The outputs of the whole run so far, by rule id."""

    def run(self) -> StateEnd | None:
        """Run rules until one ends the state, and return that one. Returns None if none does."""
        for index, (key, rule) in enumerate(self._doc.keyed_rules):
            is_post = index >= len(self._doc.rules)
            independent = self._doc.match == "all" and not is_post
            if not self._run_rule(rule, key, independent=independent):
                continue
            if rule.ending and key not in self._position.passed:
                self.place = rule.place(rule.ending.keyword)
                return StateEnd(rule=rule, key=key, ending=rule.ending)
            if is_post:  # only the first post rule that holds is run
                break
        return None

    def ending_values(self, ending: Ending) -> Data | None:
        """Return an ending's `with`, its templates filled in. Returns None if it has none."""
        if ending.values is None:
            return None
        return templates.render_arguments(ending.values, self._lookup, self._text_limit, only_params=False)

    def next_state(self, ending: Ending) -> str:
        """Return the name of the state that a `then` leads to, which may be written as a template."""
        return str(templates.render(ending.state, self._lookup, self._text_limit))

    def resume_position(self, end: StateEnd) -> FlowPosition:
        """Return the position from which to resume a flow that one of this state's rules has stopped.

        Resuming enters this state again, where reads and conditions see the fresh params. Its writes are not
        repeated, and a stop without a condition is passed.
        """
        passed = list(self._position.passed)
        if not end.rule.when:
            passed.append(end.key)
        return replace(self._position, outputs=self.all_outputs, written=self._written, passed=passed)

    def _run_rule(self, rule: Rule, key: str, *, independent: bool) -> bool:
        """Run a rule's action if its condition holds, and return whether it held.

        A failure is raised, unless the rule is `independent` or has `on_error: continue`.
        """
        started = time.perf_counter()
        holds = False
        output = None
        try:
            holds, why = self._evaluate_condition(rule)
            if key in self._written:
                output = self._written[key]
                why = "it ran before the flow stopped"
            elif holds and rule.do:
                output = self._run_action(rule, key, rule.do)
        except LorewellError as error:
            self._keep_output(rule, {"error": str(error)})
            self._record_step(rule, key, outcome="failed", why=str(error), output=None, started=started)
            if not independent and not rule.continues_on_error:
                raise
            self._record_failure(rule, error)
            return holds
        if output is not None:
            self._outcome.actions_done += 1
            self._keep_output(rule, output)
        outcome: StepOutcome = "ran" if holds else "skipped"
        self._record_step(rule, key, outcome=outcome, why=why, output=output, started=started)
        return holds

    def _evaluate_condition(self, rule: Rule) -> ConditionResult:
        self.place = rule.place("when")
        if rule.when is None:
            return ConditionResult(holds=True, why="it has no condition")
        return rule.when.evaluate(self._lookup, self._names_in_scope)

    def _run_action(self, rule: Rule, key: str, operation_name: str) -> Data:
        """Fill in a rule's arguments, call its operation, and return the output. `item_id` defaults to the target."""
        self.place = rule.place("do")
        operation = self._context.registry[operation_name]
        arguments = templates.render_arguments(rule.arguments, self._lookup, self._text_limit, only_params=True)
        if "item_id" in operation.parameters:
            arguments.setdefault("item_id", self._position.params.get("item_id"))
        output = self._actions.run(operation_name, arguments, step=f"{self._outcome.ticks}/{key}")
        if operation.effect is not Effect.READ:
            self._written[key] = output
            if output.get("applied", True):
                self._values.pop("item", None)  # the write may have changed the target, so it is read again
        return output

    def _keep_output(self, rule: Rule, output: Data) -> None:
        """Let later rules and the flow's result see a rule's output, if the rule has an id."""
        if rule.id and rule.variable:
            self._values[rule.variable] = output
            self.all_outputs[rule.id] = output

    def _record_step(
        self, rule: Rule, key: str, *, outcome: StepOutcome, why: str, output: Data | None, started: float
    ) -> None:
        """Add a rule to the trace if one is kept, and to a dry run's list of writes if it wrote."""
        if self._outcome.trace is None and not self._context.dry_run:
            return
        ms = round((time.perf_counter() - started) * 1000, 1)
        step = Step(
            state=self.name,
            source=rule.source,
            rule=rule.label,
            line=rule.line,
            outcome=outcome,
            why=why,
            output=output,
            ms=ms,
        )
        if self._outcome.trace is not None:
            self._outcome.trace.append(step)
        if self._context.dry_run and outcome == "ran" and key in self._written:
            self._outcome.rehearsed.append(step)

    def _record_failure(self, rule: Rule, error: LorewellError) -> None:
        """Warn of an error that does not end the flow. It counts as a failure unless the rule expects errors."""
        failure = RuleFailure(place=self.place, error=error)
        self._outcome.warnings.append(str(failure))
        if not rule.continues_on_error:
            self._outcome.failures.append(failure)

    def _lookup(self, name: str) -> object:
        """Return the value of a name in scope. `item` and `system` are worked out when they are first read."""
        name = name.replace("-", "_")
        if name == "item" and name not in self._values:
            with self._actions.dry_run_writes_applied():
                self._values[name] = scope.item_values(self._context, self._position.params.get("item_id"))
        elif name == "system" and name not in self._values:
            self._values[name] = scope.system_values(self._context)
        return self._values[name]
