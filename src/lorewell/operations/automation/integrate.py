"""The integrate workflow. Its five steps, their limits and its one write are code; the model only plans and chooses."""

import json
import re
from dataclasses import dataclass, replace
from typing import Literal

from lorewell.agents import briefing, definitions, references
from lorewell.agents.workers import WorkSummary, allowed_model, focus_of
from lorewell.core.errors import InputError, ProviderError, quote
from lorewell.core.grants import Access
from lorewell.core.types import Data, Item, State
from lorewell.operations.automation.delegation import Guidance
from lorewell.operations.graph import edges
from lorewell.prompting import model_calls
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import TargetId
from lorewell.search.filters import build_filter
from lorewell.search.request import item_request, text_request
from lorewell.search.retrieval import retrieve
from lorewell.text import shortening, times

_MOST_QUERIES, _HITS, _MOST_CANDIDATES, _MOST_CONNECTIONS, _WITHOUT_MODEL = 4, 6, 25, 8, 5
_MOST_READ = 12_000
_TEXT = {"type": "string"}
_PLAN = model_calls.object_schema({"queries": {"type": "array", "items": _TEXT}})
_CHOICE = model_calls.object_schema(
    {"connections": {"type": "array", "items": model_calls.object_schema({"id": _TEXT, "why": _TEXT})}}
)


@dataclass(frozen=True)
class _Candidate:
    id: str
    title: str
    excerpt: str
    reason: str
    strong: bool


@operation(Effect.WRITE, slow=True)
def integrate(caller: Context, item_id: TargetId, context: Guidance = "") -> WorkSummary:
    """Have the agent wise find an item's connections, and append them. Without a model, use search alone."""
    wise = definitions.load(caller, "wise")
    acting, item = wise.acting(caller), caller.store.items.require(item_id)
    if item.state is not State.LIVE or item.parent_key:
        raise InputError(f"{quote(item_id)} is a stub, a part or a vanished file. Integrate an ordinary item.")
    acting.caller.authorise(item, Access.APPEND)
    model = allowed_model(caller, wise)
    steps = _Steps(
        acting, item, model, f"{wise.definition.prompt}\n{briefing.surroundings(acting, focus_of(caller))}", context
    )

    queries = steps.plan()
    known = steps.ground()
    candidates = steps.search(queries, known)
    connections = steps.contextualize(candidates)
    if connections:
        steps.append(connections)
    found = ", ".join(references.item_reference(each.id, each.title) for each in connections)
    result = (
        f"Appended {len(connections)} connections: {found}."
        if connections
        else "Found no new connection, so nothing was appended."
    )
    method: Literal["llm", "search"] = "llm" if model else "search"
    task = f"integrate: {references.item_reference(item.id, item.title)}"
    touched = [item.id] if connections else []
    return WorkSummary(task=task, actions=steps.done, result=result, items_touched=touched, follow_up="", method=method)


class _Steps:
    def __init__(self, context: Context, item: Item, model: LanguageModel | None, system: str, guidance: str) -> None:
        self._context, self._item, self._model, self._system = context, item, model, system
        shown = {"title": item.title, "text": shortening.shorten(item.content, _MOST_READ), "notes": item.notes[:2000]}
        self._guidance, self._about = guidance, {"item": shown, "the user's wish": guidance}
        self.done: list[str] = []

    def plan(self) -> list[str]:
        planned = (
            self._ask("integrate-plan", {}, _PLAN, "queries") if self._model else [self._item.title, self._guidance]
        )
        queries = [shortening.opening(query) for query in planned if isinstance(query, str) and query.strip()][
            :_MOST_QUERIES
        ]
        self._did(f"plan: {len(queries)} searches")
        return queries

    def ground(self) -> list[_Candidate]:
        """What the graph and the pins already put near it."""
        context, id = self._context, self._item.id
        near = edges.traverse(context, [id], _HITS).groups.get(id, [])
        found = [
            _Candidate(hit.id, hit.title or hit.summary, hit.summary, "near it in the graph", True) for hit in near
        ]
        found += [
            _Candidate(pin.id, pin.title or pin.summary, pin.summary, "pinned", False)
            for pin in briefing.pinned(context)
        ]
        self._did(f"ground: {len(near)} neighbours")
        return found

    def search(self, queries: list[str], known: list[_Candidate]) -> list[_Candidate]:
        context, item = self._context, self._item
        where = replace(build_filter(context), exclude=(item.id,))
        searches = {"similar in content": item_request(context, where, item.id)}
        searches |= {f"matches {quote(query)}": text_request(context, where, query) for query in queries}
        hits = [
            (hit, reason)
            for reason, search in searches.items()
            for hit in retrieve(context, search, _HITS, per_item=True).hits
        ]
        found = [
            _Candidate(
                hit.item.id,
                hit.item.title or hit.item.summary,
                shortening.opening(hit.passage.text, 500),
                reason,
                hit.relevant or hit.coverage >= 0.25,
            )
            for hit, reason in sorted(hits, key=lambda pair: -pair[0].match.score)
        ]
        written, unique = item.content + item.notes, dict[str, _Candidate]()
        for each in sorted([*found[: _MOST_CANDIDATES - len(known)], *known], key=lambda each: not each.strong):
            if each.id != item.id and f"[[{each.id}|" not in written:  # as by an earlier run
                unique.setdefault(each.id, each)
        self._did(f"search: {len(unique)} candidates")
        return list(unique.values())

    def contextualize(self, candidates: list[_Candidate]) -> list[_Candidate]:
        chosen = [each for each in candidates if each.strong][:_WITHOUT_MODEL]
        if self._model and candidates:
            offered = {each.id: each for each in candidates}
            listed = [{"id": each.id, "title": each.title, "text": each.excerpt} for each in candidates]
            entries = [
                entry
                for entry in self._ask("integrate-choose", {"candidates": listed}, _CHOICE, "connections")
                if isinstance(entry, dict)
            ]
            reasons = {str(entry.get("id")): str(entry.get("why") or "") for entry in entries}
            # A link in a reason would be a citation that nothing has checked.
            chosen = [
                replace(offered[id], reason=re.sub(r"[\[\]<>]", "", shortening.opening(why, 400)))
                for id, why in reasons.items()
                if id in offered
            ][:_MOST_CONNECTIONS]
        self._did(f"contextualize: {len(chosen)} connections")
        return chosen

    def append(self, connections: list[_Candidate]) -> None:
        how = f"chosen by {self._model}" if self._model else "found by search and the graph, without a language model"
        lines = [f"- {references.item_reference(each.id, each.title)}: {each.reason}" for each in connections]
        text = "\n".join([f"\n## Connections\n\n_{times.now()[:10]}, {how}._\n", *lines])
        self._context.call("append", {"id": self._item.id, "text": text})
        self.done.append("append")

    def _ask(self, prompt: str, more: Data, schema: Data, key: str) -> list[object]:
        assert self._model is not None
        system, user = (
            f"{self._system}\n\n{model_calls.prompt(self._context, prompt)}",
            json.dumps(self._about | more, ensure_ascii=False),
        )
        reply = model_calls.json_in(model_calls.complete(self._context, self._model, system, user, 4096, schema))
        if not isinstance(found := reply.get(key) if isinstance(reply, dict) else reply, list):
            raise ProviderError(
                f"The reply of the model {self._model} has no {key}. Try again, or choose another model."
            )
        return found

    def _did(self, step: str) -> None:
        """It goes to the run's transcript, and is a chance for the run to be stopped."""
        self.done.append(step)
        with self._context.store.transaction():
            self._context.store.conversations.add(None, "step", step)
        self._context.progress("Integrating", len(self.done), 5)
