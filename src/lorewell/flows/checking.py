"""Checking a state doc before it runs: its operations, their arguments, and the names that its rules read."""

from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.types import META_PREFIX, STATE_PREFIX
from lorewell.flows import scope, templates
from lorewell.flows.state_docs import Rule, StateDoc, located
from lorewell.registry import Effect, Operation, Registry

_RESERVED_IDS = {*scope.FIELDS, "true", "false", "null", "in"}


def check_doc(doc: StateDoc, registry: Registry) -> None:
    """Refuse a doc that could not run, with the place of its first fault."""
    checker = _FlowRuleChecker(registry, read_only=doc.source.startswith(META_PREFIX))
    for rule in doc.all_rules:
        checker.check(rule)
    if doc.match != "all":
        return
    for rule in doc.rules:
        if rule.ending:
            raise InputError(
                f"{rule.place()}: Under `match: all`, only a post rule may return or go on. Move it there."
            )


class _FlowRuleChecker:
    """Checks a doc's rules in their order, and remembers the outputs that later rules may read."""

    def __init__(self, registry: Registry, *, read_only: bool) -> None:
        self._registry = registry
        self._read_only = read_only
        self._output_fields: dict[str, tuple[str, ...] | None] = {}
        """For each rule so far that has an output, its fields, or None if those are not fixed."""

    def check(self, rule: Rule) -> None:
        """Check the next rule. Its ending may read its own output, but its condition and arguments may not."""
        if rule.when:
            with located(rule.place("when")):
                for path in rule.when.paths():
                    self._check_path(path)
        if rule.do:
            operation = self._find_operation(rule, rule.do)
            self._check_arguments(rule, operation)
            _check_required_arguments(rule, operation)
        if rule.variable:
            self._declare_output(rule, rule.variable)
        if rule.ending:
            with located(rule.place(rule.ending.keyword)):
                for path in templates.paths([rule.ending.values, rule.ending.state]):
                    self._check_path(path)

    def _find_operation(self, rule: Rule, name: str) -> Operation[..., object]:
        """Return the operation that a rule runs. One that writes is refused in a doc that may only read."""
        with located(rule.place("do")):
            if name.startswith(STATE_PREFIX):
                raise InputError(f"{name} is a flow, and do takes an operation. Run it with run_flow.")
            operation = self._registry[name]
            if self._read_only and operation.effect is not Effect.READ:
                raise InputError(f"A meta doc may only read, and {name} writes. Use it in a flow instead.")
        return operation

    def _check_arguments(self, rule: Rule, operation: Operation[..., object]) -> None:
        """Check the name of each argument, and either its value or, if it has templates, what those read."""
        for name, value in rule.arguments.items():
            with located(rule.place(f"with.{name}")):
                paths = list(templates.paths(value))
                known_value = None if paths else value
                operation.validate({name: known_value}, partial=True)
                for path in paths:
                    self._check_path(path)

    def _declare_output(self, rule: Rule, variable: str) -> None:
        """Refuse a rule whose id is taken, and otherwise note the fields of its output."""
        if variable in self._output_fields or variable in _RESERVED_IDS:
            raise InputError(f"{rule.place('id')}: The id {quote(rule.id)} is taken. Choose another.")
        if not rule.do:
            return
        fields: list[str] = []
        for shape in self._registry[rule.do].shapes:
            fields += shape
        self._output_fields[variable] = (*fields, "error", "dry_run") if fields else None

    def _check_path(self, path: str) -> None:
        """Refuse a path such as `search.results.0` whose first name, or the field after it, is not in scope."""
        root, *steps = path.split(".")
        variable = root.replace("-", "_")
        if root not in scope.FIELDS and variable not in self._output_fields:
            in_scope = [*scope.FIELDS, *self._output_fields]
            raise InputError(f"No earlier rule has the id {quote(root)}. {suggest(root, in_scope)}")
        if "[" in path:
            raise InputError(f"In a template, index a list with a dot, as in {{{root}.results.0.id}}.")
        fields = scope.FIELDS.get(root) or self._output_fields.get(variable)
        if steps and fields and steps[0] not in fields:
            raise InputError(f"{root} has no field {quote(steps[0])}. {suggest(steps[0], fields)}")


def _check_required_arguments(rule: Rule, operation: Operation[..., object]) -> None:
    """Refuse a rule that leaves out an argument which its operation needs.

    The flow's target stands in for `item_id`, and `params` may hold any argument.
    """
    if "params" in rule.arguments:
        return
    for name, parameter in operation.parameters.items():
        is_required = parameter.default is parameter.empty
        if is_required and name not in rule.arguments and name != "item_id":
            raise InputError(f"{rule.place('do')}: {rule.do} needs the argument {name}. Add it under with.")
