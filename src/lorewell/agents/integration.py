"""The integrate workflow, which finds an item's connections and appends them to it.

Its five steps, their limits and its one write are code. The model only plans the searches and chooses among what
they find, and without a model the best hits are taken.
"""

import json
import re
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import BeforeValidator

from lorewell.agents import definitions, system_prompt, workers
from lorewell.agents.references import item_reference
from lorewell.agents.workers import WorkSummary
from lorewell.core.errors import InputError, ProviderError, counted, quote
from lorewell.core.grants import Access
from lorewell.core.types import Data, Header, Item, State
from lorewell.prompting import model_calls
from lorewell.prompting.outputs import OBJECTS_ONLY, LenientId, LenientText, ListOutput, ModelOutput
from lorewell.providers.llm import Completion, LanguageModel
from lorewell.registry import Context
from lorewell.search.filters import build_filter
from lorewell.search.neighbours import related_items
from lorewell.search.request import item_request, text_request
from lorewell.search.retrieval import retrieve
from lorewell.text import shortening, times
from lorewell.text.links import links
from lorewell.write import linking

_STEP_COUNT = 5
_MOST_LINKS_RESOLVED = 2_000
_MOST_QUERIES = 4
_HITS_PER_SEARCH = 6
_MOST_CANDIDATES = 25
_MOST_CONNECTIONS = 8
_MOST_CONNECTIONS_WITHOUT_MODEL = 5
_STRONG_COVERAGE = 0.25
_CONTENT_WIDTH = 12_000
_NOTES_WIDTH = 2_000
_EXCERPT_WIDTH = 500
_REASON_WIDTH = 400
_LINK_SYNTAX = re.compile(r"[\[\]<>]")


def _without_non_texts(value: object) -> object:
    if not isinstance(value, list):
        return value
    return [entry for entry in value if isinstance(entry, str)]


class _SearchPlan(ListOutput):
    """The searches that the model wants made."""

    queries: Annotated[list[str], BeforeValidator(_without_non_texts)]


class _ChosenConnection(ModelOutput):
    """A candidate that the model chose, with its reason."""

    id: LenientId
    why: LenientText


class _ChosenConnections(ListOutput):
    """The model's choice among the candidates."""

    connections: Annotated[list[_ChosenConnection], OBJECTS_ONLY]


@dataclass(frozen=True, kw_only=True)
class _Connection:
    """An item that is, or may be, connected to the one that is being integrated."""

    id: str
    title: str
    excerpt: str
    reason: str
    strong: bool
    """Whether it is good enough to be chosen without a model."""
    score: float = 0
    """The score of the search hit that found it, if one did."""

    @classmethod
    def nearby(cls, item: Header, reason: str, *, strong: bool) -> "_Connection":
        """Make one for an item that was found without a search."""
        return cls(id=item.id, title=item.title or item.summary, excerpt=item.summary, reason=reason, strong=strong)


def integrate(context: Context, item_id: str, guidance: str) -> WorkSummary:
    """Find an item's connections as the agent wise, and append them. `guidance` is what the user wants attended to."""
    wise = definitions.load(context, "wise")
    as_wise = wise.acting(context)
    item = context.store.items.require(item_id)
    if item.state is not State.LIVE or item.parent_key:
        raise InputError(f"{quote(item_id)} is a stub, a part or a vanished file. Integrate an ordinary item.")
    as_wise.caller.authorise(item, Access.APPEND)
    model = workers.allowed_model(context, wise)
    surroundings = system_prompt.surroundings(as_wise, workers.focus_of(context))
    system = f"{wise.definition.prompt}\n{surroundings}"
    return _Integration(as_wise, item, model, system=system, guidance=guidance).run()


class _Integration:
    """The steps of integrating one item. `run` lists them in order."""

    def __init__(
        self, context: Context, item: Item, model: LanguageModel | None, *, system: str, guidance: str
    ) -> None:
        self._context = context
        self._item = item
        self._model = model
        self._system = system
        self._guidance = guidance
        self._steps_done: list[str] = []

    def run(self) -> WorkSummary:
        """Take the five steps, and sum up what they did. Nothing is written unless a connection is found."""
        queries = self._plan()
        nearby = self._ground()
        candidates = self._search(queries, nearby)
        connections = self._contextualize(candidates)
        if connections:
            self._append(connections)
            references = ", ".join(item_reference(each.id, each.title) for each in connections)
            result = f"Appended {counted(len(connections), 'connection')}: {references}."
            items_touched = [self._item.id]
        else:
            result = "Found no new connection, so nothing was appended."
            items_touched = []
        return WorkSummary(
            task=f"integrate: {item_reference(self._item.id, self._item.title)}",
            actions=self._steps_done,
            result=result,
            items_touched=items_touched,
            follow_up="",
            method="llm" if self._model else "search",
        )

    def _plan(self) -> list[str]:
        """Decide what to search for. Without a model, that is the item's title and the user's guidance."""
        planned = [self._item.title, self._guidance]
        if self._model:
            plan = _SearchPlan.read(self._ask("integrate-plan", _SearchPlan, {}))
            if plan is None:
                raise self._reply_lacks("queries")
            planned = plan.queries
        queries = [shortening.opening(query) for query in planned if query.strip()]
        queries = queries[:_MOST_QUERIES]
        self._record_step(f"plan: {len(queries)} searches")
        return queries

    def _ground(self) -> list[_Connection]:
        """List what the graph and the user's pins already put near the item."""
        self._context.settings.enforce_page(_HITS_PER_SEARCH)
        with self._context.store.snapshot():
            neighbours = related_items(self._context, self._item, _HITS_PER_SEARCH)
        nearby = [_Connection.nearby(item, "near it in the graph", strong=True) for item in neighbours]
        for item in system_prompt.pinned(self._context):
            nearby.append(_Connection.nearby(item, "pinned", strong=False))
        self._record_step(f"ground: {len(neighbours)} neighbours")
        return nearby

    def _search(self, queries: list[str], nearby: list[_Connection]) -> list[_Connection]:
        """Return the candidates: the best hits and the nearby items, each once, with the strong ones first.

        An item that this one links to already, as after an earlier run, is left out.
        """
        hits = self._best_hits(queries)[: _MOST_CANDIDATES - len(nearby)]
        linked_ids = self._linked_ids()
        candidates: dict[str, _Connection] = {}
        for candidate in sorted(hits + nearby, key=lambda each: not each.strong):
            if candidate.id != self._item.id and candidate.id not in linked_ids:
                candidates.setdefault(candidate.id, candidate)
        self._record_step(f"search: {len(candidates)} candidates")
        return list(candidates.values())

    def _linked_ids(self) -> set[str]:
        """Return the ids that the item's text links to. Its edges may not have caught up with that text yet."""
        item = self._item
        written = [*links(item.content), *links(item.notes)]
        resolved = linking.resolve(self._context.store, item, list(dict.fromkeys(written))[:_MOST_LINKS_RESOLVED])
        return {id for id, _ in resolved.values()}

    def _best_hits(self, queries: list[str]) -> list[_Connection]:
        """Search for what resembles the item, and for each query. Returns all the hits, best first."""
        context = self._context
        where = replace(build_filter(context), exclude=(self._item.id,))
        requests_by_reason = {"similar in content": item_request(context, where, self._item.id)}
        for query in queries:
            requests_by_reason[f"matches {quote(query)}"] = text_request(context, where, query)

        found = []
        for reason, request in requests_by_reason.items():
            for hit in retrieve(context, request, _HITS_PER_SEARCH, per_item=True, to_judge=True).hits:
                connection = _Connection(
                    id=hit.item.id,
                    title=hit.item.title or hit.item.summary,
                    excerpt=shortening.opening(hit.passage.text, _EXCERPT_WIDTH),
                    reason=reason,
                    strong=hit.relevant or hit.coverage >= _STRONG_COVERAGE,
                    score=hit.match.score,
                )
                found.append(connection)
        return sorted(found, key=lambda each: -each.score)

    def _contextualize(self, candidates: list[_Connection]) -> list[_Connection]:
        """Choose the connections among the candidates. Without a model, those are the first strong ones."""
        if self._model and candidates:
            chosen = self._chosen_by_model(candidates)[:_MOST_CONNECTIONS]
        else:
            strong = [candidate for candidate in candidates if candidate.strong]
            chosen = strong[:_MOST_CONNECTIONS_WITHOUT_MODEL]
        self._record_step(f"contextualize: {len(chosen)} connections")
        return chosen

    def _chosen_by_model(self, candidates: list[_Connection]) -> list[_Connection]:
        """Have the model pick candidates and give its reason for each. An id that it was not offered is ignored."""
        listing = [{"id": each.id, "title": each.title, "text": each.excerpt} for each in candidates]
        choice = _ChosenConnections.read(self._ask("integrate-choose", _ChosenConnections, {"candidates": listing}))
        if choice is None:
            raise self._reply_lacks("connections")

        offered = {candidate.id: candidate for candidate in candidates}
        chosen = {}
        for entry in choice.connections:
            if entry.id in offered:
                # A link in a reason would be a citation that nothing has checked.
                reason = _LINK_SYNTAX.sub("", shortening.opening(entry.why, _REASON_WIDTH))
                chosen[entry.id] = replace(offered[entry.id], reason=reason)
        return list(chosen.values())

    def _append(self, connections: list[_Connection]) -> None:
        """Add a dated section to the item that lists the connections, and says how they were found."""
        how = f"chosen by {self._model}" if self._model else "found by search and the graph, without a language model"
        today = times.now()[:10]
        lines = [f"\n## Connections\n\n_{today}, {how}._\n"]
        for connection in connections:
            lines.append(f"- {item_reference(connection.id, connection.title)}: {connection.reason}")
        self._context.call("append", {"id": self._item.id, "text": "\n".join(lines)})
        self._steps_done.append("append")

    def _ask(self, prompt_name: str, output_type: type[ModelOutput], more: Data) -> Completion:
        """Send the model a named prompt, with the item, the user's guidance and any `more` as JSON."""
        assert self._model is not None
        system = f"{self._system}\n\n{model_calls.prompt(self._context, prompt_name)}"
        item = {
            "title": self._item.title,
            "text": shortening.shorten(self._item.content, _CONTENT_WIDTH),
            "notes": self._item.notes[:_NOTES_WIDTH],
        }
        user = json.dumps({"item": item, "the user's wish": self._guidance, **more}, ensure_ascii=False)
        return model_calls.complete(self._context, self._model, system, user, output_type=output_type)

    def _reply_lacks(self, what: str) -> ProviderError:
        return ProviderError(f"The reply of the model {self._model} has no {what}. Try again, or choose another model.")

    def _record_step(self, step: str) -> None:
        """Add a step to the run's transcript and report progress, which is a chance for the run to be stopped."""
        self._steps_done.append(step)
        with self._context.store.transaction():
            self._context.store.conversations.add(None, "step", step)
        self._context.progress("Integrating", len(self._steps_done), _STEP_COUNT)
