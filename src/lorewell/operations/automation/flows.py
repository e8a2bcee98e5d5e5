"""Running flows, and the meta docs that are flows too."""

from dataclasses import dataclass, replace
from typing import Annotated

from lorewell.core import builtin
from lorewell.core.errors import InputError, LorewellError, NotFoundError
from lorewell.core.types import META_PREFIX, STATE_PREFIX, Data, Item
from lorewell.flows import engine, library, meta_docs
from lorewell.flows.engine import DEFAULT_BUDGET, FlowRun
from lorewell.flows.records import Step
from lorewell.flows.state_docs import Status
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, JsonObject, Limit, LiteralId, TargetId, Words, about
from lorewell.store.journal import FlowPosition


@dataclass(frozen=True)
class FlowResult:
    """How a run of a flow went, and the data that it gave."""

    status: Status
    data: Data
    ticks: int
    actions_done: int
    """How many rules ran their operation without an error."""
    rules_failed: int
    """Those with `on_error: continue` do not count. A flow that goes on after failures has the status `done`."""
    cursor: str | None
    error: str | None
    warnings: list[str]
    """The rules that failed without ending the flow. Those that count in `rules_failed` come first."""
    states: list[str]
    dry_run: bool
    rehearsed: list[Step]
    """In a dry run, what each write would have done."""
    trace: list[Step] | None
    run: str
    """What `undo` knows it by."""


@dataclass(frozen=True)
class Checked:
    """What is wrong with a state doc, if anything, and what it would replace."""

    error: str | None
    warnings: list[str]
    """What would not keep it from being saved: each `then` that names no flow."""
    default: str | None
    """The text of the built-in doc with this id, if there is one."""


@dataclass(frozen=True)
class Sections:
    """What each meta doc found for an item."""

    sections: dict[str, list[Data]]
    count: int
    warnings: list[str]


@operation(Effect.WRITE, slow=True, for_readers=True)
def run_flow(
    context: Context,
    state: Annotated[Words | None, about("The name of a flow at .state/NAME.")] = None,
    yaml: Annotated[str | None, about("A state doc to run unsaved; with state, in its place.")] = None,
    params: Annotated[JsonObject | None, about("What its rules read as params.")] = None,
    target: Annotated[ItemId | None, about("The item to work on: params.item_id.")] = None,
    budget: Annotated[Limit, about("How many states it may enter before it stops.")] = DEFAULT_BUDGET,
    cursor: Annotated[Words | None, about("Resume the stopped flow that gave this.")] = None,
    dry_run: Annotated[bool, about("Write nothing; each action reports what it would do.")] = False,
    trace: Annotated[bool, about("Report each rule: why it ran or not, its output and its time.")] = False,
) -> FlowResult:
    """Run a flow. It may do only what its caller may."""
    if not state and not cursor and yaml is None:
        raise InputError("run_flow needs a flow. Give state or yaml, or a cursor to resume.")
    params = dict(params or {})
    if target:
        params["item_id"] = target
    context = replace(context, dry_run=context.dry_run or dry_run)
    if cursor:
        outcome = engine.resume(context, cursor, params, budget, trace=trace)
    else:
        outcome = FlowRun(context, budget, trace=trace).run(FlowPosition(state=state, yaml=yaml, params=params))

    if context.nesting and outcome.status == "error":  # to the flow that called it, this action has failed
        if outcome.failures:
            raise outcome.failures[-1].error
        raise LorewellError(outcome.error)
    failures = [str(failure) for failure in outcome.failures]
    return FlowResult(
        status=outcome.status,
        data=outcome.data,
        ticks=outcome.ticks,
        actions_done=outcome.actions_done,
        rules_failed=len(failures),
        cursor=outcome.cursor,
        error=outcome.error,
        warnings=sorted(outcome.warnings, key=lambda warning: warning not in failures),
        states=outcome.states,
        dry_run=context.dry_run,
        rehearsed=outcome.rehearsed,
        trace=outcome.trace,
        run=context.caller.run,
    )


@operation(Effect.READ)
def check_flow(
    context: Context, id: Annotated[LiteralId, about("Where it would be saved, such as .state/mine.")], yaml: str
) -> Checked:
    """Say what is wrong with a state doc, fragment or meta doc, without saving it."""
    if not id.startswith((STATE_PREFIX, META_PREFIX)):
        raise InputError("A flow's id starts with .state/ or .meta/. Give one that does.")
    built_in = builtin.items().get(id)
    default = built_in.content if built_in else None
    try:
        warnings = library.check_saved(context, Item(id=id, content=yaml))
    except (InputError, NotFoundError) as error:
        return Checked(error=str(error), warnings=[], default=default)
    return Checked(error=None, warnings=warnings, default=default)


@operation(Effect.READ, slow=True)
def resolve_meta(
    context: Context, item_id: TargetId, limit: Annotated[Limit, about("The most in each section.")] = 3
) -> Sections:
    """Run each `.meta/NAME` doc with an item's tags as its params. What it finds is the section NAME."""
    context.settings.enforce_page(limit)
    found = meta_docs.run_meta_docs(context, item_id, limit)
    count = sum(len(hits) for hits in found.sections.values())
    distinct_warnings = list(dict.fromkeys(found.warnings))
    return Sections(sections=found.sections, count=count, warnings=distinct_warnings)
