"""Running the meta docs: read-only flows at `.meta/NAME` that find what is shown next to an item."""

from dataclasses import dataclass, field, replace

from lorewell.core.errors import InputError
from lorewell.core.types import META_PREFIX, Data
from lorewell.flows import library
from lorewell.flows.engine import DEFAULT_BUDGET, FlowRun
from lorewell.flows.templates import AbsentError
from lorewell.registry import Context
from lorewell.store.journal import FlowPosition

_MOST_SINGLE_VALUE_RUNS = 8


@dataclass(kw_only=True)
class MetaFindings:
    """What the meta docs found for an item."""

    sections: dict[str, list[Data]] = field(default_factory=dict)
    """The hits of each doc that found any, by its name."""
    warnings: list[str] = field(default_factory=list)


def run_meta_docs(context: Context, item_id: str, limit: int) -> MetaFindings:
    """Run each active meta doc with an item's tags as its params, and keep at most `limit` hits of each."""
    tags = context.store.items.require(item_id).tag_map()
    params: Data = {**tags, "item_id": item_id, "limit": limit}
    reader = replace(context, caller=replace(context.caller, grants=frozenset()))
    findings = MetaFindings()
    for name, item in library.docs_by_name(context, META_PREFIX).items():
        if not library.is_active(item):
            continue
        try:
            doc = library.load(context, name, META_PREFIX)
        except InputError as error:
            findings.warnings.append(str(error))
            continue

        hits: dict[str, Data] = {}
        for tried_params in _params_to_try(params, item.content):
            outcome = FlowRun(reader, DEFAULT_BUDGET).run(FlowPosition(state=name, params=tried_params), doc)
            for failure in outcome.failures:
                # A doc that needs a tag which this item lacks does not apply to it.
                if not isinstance(failure.error, AbsentError):
                    findings.warnings.append(str(failure))
            hits |= _hits_by_id(outcome.data)
            hits.pop(item_id, None)
            if len(hits) >= limit:
                break
        if hits:
            findings.sections[name] = list(hits.values())[:limit]
    return findings


def _params_to_try(params: Data, doc_text: str) -> list[Data]:
    """List the params as they are, and then with a single value for a tag that has several and that the doc reads.

    If few items share all the values of a tag, those that share any one of them will do.
    """
    with_single_value = []
    for key, values in params.items():
        if isinstance(values, list) and f"params.{key}" in doc_text:
            for value in values:
                with_single_value.append(params | {key: value})
    return [params, *with_single_value[:_MOST_SINGLE_VALUE_RUNS]]


def _hits_by_id(flow_data: Data) -> dict[str, Data]:
    """Collect the hits among the `results` that a flow returned, or else among those of all its rules."""
    outputs = [flow_data] if _has_results(flow_data) else list(flow_data.values())
    hits = {}
    for output in filter(_has_results, outputs):
        for hit in output["results"]:
            if isinstance(hit, dict) and isinstance(hit.get("id"), str):
                hits[hit["id"]] = hit
    return hits


def _has_results(output: object) -> bool:
    return isinstance(output, dict) and isinstance(output.get("results"), list)
