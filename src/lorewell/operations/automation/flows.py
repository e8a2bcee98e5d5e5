"""Running flows, and the meta docs that are flows too."""

from dataclasses import dataclass, replace
from typing import Annotated

from lorewell.core.errors import InputError, LorewellError, NotFoundError
from lorewell.core.types import METAS, STATES, Data, Item
from lorewell.flows import engine, library
from lorewell.flows.engine import DEFAULT_BUDGET, Flow
from lorewell.flows.parse import Status
from lorewell.flows.records import Position, Step
from lorewell.flows.templates import AbsentError
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, JsonObject, Limit, TargetId, Words, about

_MOST_VALUES = 8


@dataclass(frozen=True)
class FlowResult:
    status: Status
    data: Data
    ticks: int
    cursor: str | None
    error: str | None
    warnings: list[str]
    """The rules that failed without ending the flow."""
    states: list[str]
    dry_run: bool
    rehearsed: list[Step]
    """In a dry run, what each write would have done."""
    trace: list[Step] | None
    run: str
    """What `undo` knows it by."""


@dataclass(frozen=True)
class Checked:
    error: str | None


@dataclass(frozen=True)
class Sections:
    sections: dict[str, list[Data]]
    count: int
    warnings: list[str]


@operation(Effect.WRITE, slow=True, for_readers=True)
def run_flow(
    context: Context,
    state: Annotated[Words | None, about("The name of a flow at .state/NAME.")] = None,
    yaml: Annotated[str | None, about("A state doc to run without saving it.")] = None,
    params: Annotated[JsonObject | None, about("What its rules read as params.")] = None,
    target: Annotated[ItemId | None, about("The item to work on: params.item_id.")] = None,
    budget: Annotated[Limit, about("How many states it may enter before it stops.")] = DEFAULT_BUDGET,
    cursor: Annotated[Words | None, about("Resume the stopped flow that gave this.")] = None,
    dry_run: Annotated[bool, about("Write nothing; each action reports what it would do.")] = False,
    trace: Annotated[bool, about("Report each rule: why it ran or not, its output and its time.")] = False,
) -> FlowResult:
    """Run a flow. It may do only what its caller may."""
    if (state and yaml is not None) or not (state or cursor or yaml is not None):
        raise InputError("run_flow takes one flow. Give state or yaml, or a cursor to resume.")
    params = (params or {}) | ({"item_id": target} if target else {})
    inner = replace(context, dry_run=context.dry_run or dry_run)
    if cursor:
        outcome = engine.resume(inner, cursor, params, budget, trace=trace)
    else:
        outcome = Flow(inner, budget, trace=trace).run(Position(state, yaml, params))
    if context.nesting and outcome.status == "error":  # to the flow that called it, this action has failed
        raise outcome.failures[-1].error if outcome.failures else LorewellError(outcome.error)
    shared = {
        name: getattr(outcome, name) for name in ("status", "data", "ticks", "cursor", "error", "warnings", "states")
    }
    return FlowResult(
        **shared, dry_run=inner.dry_run, rehearsed=outcome.rehearsed, trace=outcome.trace, run=context.caller.run
    )


@operation(Effect.READ)
def check_flow(
    context: Context, id: Annotated[ItemId, about("Where it would be saved, such as .state/mine.")], yaml: str
) -> Checked:
    """Say what is wrong with a state doc, fragment or meta doc, without saving it."""
    if not id.startswith((STATES, METAS)):
        raise InputError("A flow's id starts with .state/ or .meta/. Give one that does.")
    try:
        library.check_saved(context, Item(id=id, content=yaml))
    except (InputError, NotFoundError) as error:
        return Checked(str(error))
    return Checked(None)


@operation(Effect.READ, slow=True)
def resolve_meta(
    context: Context, item_id: TargetId, limit: Annotated[Limit, about("The most in each section.")] = 3
) -> Sections:
    """Run each `.meta/NAME` doc with an item's tags as its params. What it finds is the section NAME."""
    context.settings.enforce_page(limit)
    params = context.store.items.require(item_id).tag_map() | {"item_id": item_id, "limit": limit}
    reader = replace(context, caller=replace(context.caller, grants=frozenset()))
    sections, warnings = {}, []
    for name, item in library.names(context, METAS).items():
        if item.flag("active") is False:
            continue
        # If few items share all the values of a tag, those that share any one of them will do.
        several = {key: values for key, values in params.items() if isinstance(values, list)}
        singly = [
            {key: value} for key, values in several.items() if f"params.{key}" in item.content for value in values
        ]
        found: dict[str, Data] = {}
        try:
            doc = library.load(context, name, METAS)
        except InputError as error:
            warnings.append(str(error))
            continue
        for overlay in [{}, *singly[:_MOST_VALUES]]:
            if len(found) < limit:
                outcome = Flow(reader, DEFAULT_BUDGET).run(Position(name, None, params | overlay), doc)
                # A doc that needs a tag which this item lacks does not apply to it.
                warnings += [str(failure) for failure in outcome.failures if not isinstance(failure.error, AbsentError)]
                found |= {hit["id"]: hit for hit in _results(outcome.data) if hit["id"] != item_id}
        if found:
            sections[name] = list(found.values())[:limit]
    return Sections(sections, sum(map(len, sections.values())), list(dict.fromkeys(warnings)))


def _results(data: Data) -> list[Data]:
    """The `results` that a flow returned, or else those of all its rules."""
    outputs = (
        [data] if isinstance(data.get("results"), list) else [out for out in data.values() if isinstance(out, dict)]
    )
    lists = [output["results"] for output in outputs if isinstance(output.get("results"), list)]
    return [hit for hits in lists for hit in hits if isinstance(hit, dict) and isinstance(hit.get("id"), str)]
