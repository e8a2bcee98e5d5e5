"""Running the rules of one state."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Literal

from lorewell.core.errors import LorewellError
from lorewell.core.settings import MB
from lorewell.core.types import STATES, Data
from lorewell.flows import scope, templates
from lorewell.flows.actions import Actions
from lorewell.flows.parse import Rule, StateDoc
from lorewell.flows.records import FlowOutcome, Position, RuleFailure, Step
from lorewell.registry import Context, Effect


class StateRun:
    """One run through one state's rules."""

    def __init__(
        self, context: Context, actions: Actions, outcome: FlowOutcome, doc: StateDoc, position: Position, budget: int
    ) -> None:
        self._context, self._actions, self._outcome = context, actions, outcome
        self._doc, self._position = doc, position
        self._rules = (*doc.rules, *doc.post)
        counters = defaultdict[str, Iterator[int]](count)
        self._places = {id(rule): next(counters[rule.source]) for rule in self._rules}
        self._values: Data = {rule.variable: {} for rule in self._rules if rule.variable and rule.do}
        self._values |= {"params": position.params, "budget": {"remaining": budget - outcome.ticks - 1}}
        self._known = {*self._values, *scope.FIELDS}
        self._written, self._held = dict(position.written), False
        self._limit = int(self._context.settings.max_text_mb * MB)
        self.name = position.state.removeprefix(STATES) if position.state else "inline"
        self.place = doc.source
        self.all_outputs = dict(position.outputs)

    def run(self) -> Rule | None:
        """Run rules until one ends the state, and return that one."""
        for index, rule in enumerate(self._rules):
            independent = self._doc.match == "all" and index < len(self._doc.rules)
            if self._attempt(rule, independent) and rule.ending and self._key(rule) not in self._position.passed:
                self.place = rule.place("return" if rule.ending.status else "then")
                return rule
            if index >= len(self._doc.rules) and self._held:  # only the first post rule that holds
                break
        return None

    def ending_values(self, rule: Rule) -> Data | None:
        if rule.ending is None or rule.ending.values is None:
            return None
        return templates.render_arguments(rule.ending.values, self._lookup, self._limit, only_params=False)

    def next_state(self, rule: Rule) -> str:
        return str(templates.render(rule.ending and rule.ending.state, self._lookup, self._limit))

    def stopped_at(self, rule: Rule) -> Position:
        """Resuming enters this state again, where reads and conditions see the fresh params."""
        passed = [*self._position.passed, *([] if rule.when else [self._key(rule)])]
        return replace(self._position, outputs=self.all_outputs, written=self._written, passed=passed)

    def _attempt(self, rule: Rule, independent: bool) -> bool:
        """Whether the rule held, and the state may act on its ending."""
        started, output, self._held = time.perf_counter(), None, False
        self.place = rule.place("when")
        try:
            self._held, why = (
                rule.when.evaluate(self._lookup, self._known) if rule.when else (True, "it has no condition")
            )
            if self._key(rule) in self._written:
                output, why = self._written[self._key(rule)], "it ran before the flow stopped"
            elif self._held and rule.do:
                self.place = rule.place("do")
                output = self._act(rule, rule.do)
        except LorewellError as error:
            self._keep(rule, {"error": str(error)})
            self._note(rule, "failed", str(error), None, started)
            if not (independent or rule.continues):
                raise
            self._outcome.warnings.append(str(failure := RuleFailure(self.place, error)))
            self._outcome.failures += [] if rule.continues else [failure]
        else:
            self._keep(rule, output)
            self._note(rule, "ran" if self._held else "skipped", why, output, started)
        return self._held

    def _act(self, rule: Rule, name: str) -> Data:
        operation = self._context.registry[name]
        arguments = templates.render_arguments(rule.arguments, self._lookup, self._limit, only_params=True)
        if "item_id" in operation.parameters:
            arguments.setdefault("item_id", self._position.params.get("item_id"))
        output = self._actions.run(name, arguments, f"{self._outcome.ticks}/{self._key(rule)}")
        if operation.effect is not Effect.READ:
            self._written[self._key(rule)] = output
            if output.get("applied", True):
                self._values.pop("item", None)
        return output

    def _keep(self, rule: Rule, output: Data | None) -> None:
        if rule.id and rule.variable and output is not None:
            self._values[rule.variable] = self.all_outputs[rule.id] = output

    def _note(
        self, rule: Rule, outcome: Literal["ran", "skipped", "failed"], why: str, output: Data | None, started: float
    ) -> None:
        ms = round((time.perf_counter() - started) * 1000, 1)
        step = Step(self.name, rule.label, rule.lines[""], outcome, why, output, ms)
        if self._outcome.trace is not None:
            self._outcome.trace.append(step)
        if self._context.dry_run and outcome == "ran" and self._key(rule) in self._written:
            self._outcome.rehearsed.append(step)

    def _key(self, rule: Rule) -> str:
        """Names a rule across processes, and if it has an id, across edits to the doc."""
        return rule.id or f"{rule.source}#{self._places[id(rule)]}"

    def _lookup(self, name: str) -> object:
        name = name.replace("-", "_")
        if name == "item" and name not in self._values:
            with self._actions.as_rehearsed():
                self._values[name] = scope.item_values(self._context, self._position.params.get("item_id"))
        elif name == "system" and name not in self._values:
            self._values[name] = scope.system_values(self._context)
        return self._values[name]
