"""Answering a question from the passages that bear on it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from lorewell.core.errors import ProviderError, SettingsError
from lorewell.core.types import STANDARDS, Domain
from lorewell.prompting import model_calls
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Kinds, Limit, Project, Words, about
from lorewell.search import excerpts
from lorewell.search.filters import build_filter
from lorewell.search.listing import PassageHit
from lorewell.search.request import SearchRequest, text_request
from lorewell.search.retrieval import SearchResult, retrieve
from lorewell.standards.rule_search import rule_hits
from lorewell.store.conversations import MENTOR
from lorewell.text import shortening

NOTHING_FOUND = "Nothing relevant was found in the knowledge base."

_MENTOR_PASSAGES, _MOST_RULES, _MOST_REMEMBERED = 5, 3, 12
_MOST_EXCERPTS = 3
_EXCERPT_WIDTH = 700
_WEAKEST_EXCERPT = 0.75  # as a share of the best score
# Code is matched only so that an index inside it is not taken for a citation.
_CODE_OR_MARK = re.compile(r"```.*?```|`[^`\n]*`|( ?)\[(\d{1,4}(?:, ?\d{1,4})*)\]", re.DOTALL)


@dataclass(frozen=True)
class CitedPassage(PassageHit):
    number: int
    """The answer refers to it as [number]."""


@dataclass(frozen=True)
class Answer:
    answer: str
    citations: list[CitedPassage]
    method: Literal["llm", "extractive"]
    model: str | None
    partial: bool
    warnings: list[str]


@dataclass(frozen=True)
class Advice(Answer):
    conversation_id: str
    standards: list[str]
    """The ids of the domain's rules that bear on the question."""


@operation(Effect.READ, slow=True)
def rag_query(
    context: Context,
    query: Annotated[Words, about("The question.")],
    top_k: Annotated[Limit, about("The most passages to answer from.")] = 5,
    project: Project | None = None,
    index_types: Kinds | None = None,
) -> Answer:
    """Answer a question from the knowledge base, with citations. Without a language model, quote the best passages."""
    request = text_request(context, build_filter(context, project=project, kinds=index_types), query)
    search = retrieve(context, request, top_k, per_item=False)
    passages = _relevant(search)
    if "standards" in (index_types or ()):
        passages = sorted([*passages, *rule_hits(context, request, project, stored=False)], key=lambda hit: -hit.score)[
            :top_k
        ]
    return _answer(context, request, search, passages)


@operation(Effect.WRITE, slow=True, for_readers=True)
def ask_mentor(
    context: Context,
    question: Annotated[Words, about("The question.")],
    domain: Annotated[Domain | None, about("Bring in this domain's standards.")] = None,
    conversation_id: Annotated[str | None, about("From an earlier reply, to ask a follow-up.")] = None,
    project: Project | None = None,
) -> Advice:
    """Ask for guidance, with citations, in a conversation: a follow-up is understood in the light of earlier turns."""
    conversations, where = context.store.conversations, build_filter(context, project=project)
    conversation = conversations.require(conversation_id) if conversation_id else None
    said = conversations.messages(conversation) if conversation else []
    earlier = [message for message in said if message.role in ("user", "assistant")]
    request = text_request(context, where, question)
    search = retrieve(context, request, _MENTOR_PASSAGES * (4 if earlier else 1), per_item=False)
    passages = _relevant(search)
    if asked := [message.text[:500] for message in earlier if message.role == "user"]:
        topic = " ".join(dict.fromkeys([asked[0], asked[-1]]))
        passages = _in_light_of(context, request, passages, topic)
    domain = domain or next(
        (message.data["domain"] for message in reversed(earlier) if message.data.get("domain")), None
    )
    rules = rule_hits(context, request, project, domain, stored=True)[:_MOST_RULES] if domain else []
    history = "\n\n".join(
        f"{message.role}: {shortening.shorten(message.text, 2000)}" for message in earlier[-_MOST_REMEMBERED:]
    )
    answer = _answer(context, request, search, passages, rules, history)
    with context.store.transaction():
        conversation = conversation or conversations.start(MENTOR, shortening.opening(question, 80))
        conversations.add(conversation.id, "user", question, {"domain": domain})
        conversations.add(conversation.id, "assistant", answer.answer)
    return Advice(
        **vars(answer), conversation_id=conversation.id, standards=[rule.id.removeprefix(STANDARDS) for rule in rules]
    )


def _relevant(search: SearchResult) -> list[PassageHit]:
    return [PassageHit.of(hit) for hit in search.hits if hit.relevant and hit.passage.text]


def _in_light_of(context: Context, request: SearchRequest, own: list[PassageHit], topic: str) -> list[PassageHit]:
    """A follow-up's own passages, with those that also fit the topic first. One without any is about the topic."""
    both = text_request(context, request.where, f"{topic} {' '.join(request.text.split()[:200])}")
    joint = {
        (hit.item.id, hit.passage.location): hit
        for hit in retrieve(context, both, 4 * _MENTOR_PASSAGES, per_item=False).hits
    }
    if not own:
        return [PassageHit.of(hit) for hit in joint.values() if hit.relevant][:_MENTOR_PASSAGES]
    scores = {place: hit.match.score for place, hit in joint.items()}
    blended = [replace(hit, score=round((hit.score + 3 * scores.get((hit.id, hit.location), 0)) / 4, 6)) for hit in own]
    return sorted(blended, key=lambda hit: -hit.score)[:_MENTOR_PASSAGES]


def _answer(
    context: Context,
    request: SearchRequest,
    search: SearchResult,
    passages: list[PassageHit],
    rules: Sequence[PassageHit] = (),
    history: str = "",
) -> Answer:
    warnings = list(search.warnings)
    if not (passages or rules):
        return Answer(NOTHING_FOUND, [], "extractive", None, search.partial, warnings)
    try:
        if model := model_calls.model_for(context):
            asked = f"The conversation so far:\n{history}\n\n" * bool(history) + f"Question: {request.text}"
            text, citations = _written(context, model, asked, _numbered([*passages, *rules]), warnings)
            warnings += [f"[{cited.number}] is stale: {cited.stale[0]}." for cited in citations if cited.stale]
            return Answer(text, citations, "llm", str(model), search.partial, warnings)
    except (ProviderError, SettingsError) as error:
        warnings.append(f"These are excerpts, not a written answer. {error}")

    best = [hit for hit in passages[:_MOST_EXCERPTS] if hit.score >= _WEAKEST_EXCERPT * passages[0].score]
    citations = _numbered([*best, *rules])
    terms = request.probe.query.terms
    quoted = [
        f"[{cited.number}] {_mark(cited)}{excerpts.excerpt(cited.content, terms, _EXCERPT_WIDTH)}"
        for cited in citations
    ]
    return Answer("\n\n".join(quoted), citations, "extractive", None, search.partial, warnings)


def _written(
    context: Context, model: LanguageModel, asked: str, citations: list[CitedPassage], warnings: list[str]
) -> tuple[str, list[CitedPassage]]:
    offered = {cited.number: cited for cited in citations}
    sources = [
        f"[{n}] {_mark(found)}{found.source} {found.location.heading}\n{found.content}"
        + "".join(f"\nWhat has changed since in {each.evidence}:\n{each.diff}" for each in found.stale if each.diff)
        for n, found in offered.items()
    ]
    reply = model_calls.complete(context, model, model_calls.prompt(context, "answer"), "\n\n".join([*sources, asked]))
    cited: set[int] = set()

    def checked(match: re.Match[str]) -> str:
        if match[2] is None:
            return match[0]
        numbers = [number for number in map(int, match[2].split(",")) if number in offered]
        cited.update(numbers)
        if numbers:
            return match[1] + "".join(f"[{number}]" for number in numbers)
        is_index = not match[1] and match.string[: match.start()][-1:].isalnum()
        return match[0] if is_index else ""

    text = _CODE_OR_MARK.sub(checked, reply.text)
    if not cited:
        warnings.append("The model cited none of the passages that it was given. Check its answer with find.")
    if reply.cut_short:
        warnings.append("The model's answer was cut short at its token limit. Ask a narrower question.")
    return text, [offered[number] for number in sorted(cited)]


def _numbered(hits: Sequence[PassageHit]) -> list[CitedPassage]:
    return [CitedPassage(**vars(hit), number=number) for number, hit in enumerate(hits, start=1)]


def _mark(hit: PassageHit) -> str:
    return "(superseded) " if hit.superseded_by else f"(stale: {hit.stale[0]}) " if hit.stale else ""
