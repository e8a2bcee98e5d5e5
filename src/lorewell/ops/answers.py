"""Answering a question from the passages that bear on it."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from lorewell.errors import ProviderError, SettingsError
from lorewell.ops import modelling
from lorewell.ops.arguments import Kinds, Limit, Project, Words, about
from lorewell.ops.retrieval import Hit, Retrieval, build_filter
from lorewell.ops.search import PassageHit
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context, Effect, operation
from lorewell.search import excerpts

NOTHING_FOUND = "Nothing relevant was found in the knowledge base."

_MOST_EXCERPTS = 3
_EXCERPT_WIDTH = 700
_WEAKEST_EXCERPT = 0.75  # as a share of the best score
# Code is matched only so that an index inside it is not taken for a citation.
_CODE_OR_MARK = re.compile(r"```.*?```|`[^`\n]*`|( ?)\[(\d{1,4}(?:, ?\d{1,4})*)\]", re.DOTALL)


@dataclass(frozen=True)
class Citation(PassageHit):
    number: int
    """The answer refers to it as [number]."""


@dataclass(frozen=True)
class Answer:
    answer: str
    citations: list[Citation]
    method: Literal["llm", "extractive"]
    model: str | None
    partial: bool
    warnings: list[str]


@operation(Effect.READ, slow=True)
def rag_query(
    context: Context,
    query: Annotated[Words, about("The question.")],
    top_k: Annotated[Limit, about("The most passages to answer from.")] = 5,
    project: Project | None = None,
    index_types: Kinds | None = None,
) -> Answer:
    """Answer a question from the knowledge base, with citations. Without a language model, quote the best passages."""
    search = Retrieval(context, build_filter(context, project=project, kinds=index_types)).for_text(query)
    hits = [hit for hit in search.run(top_k, per_item=False).hits if hit.relevant and hit.passage.text]
    warnings = search.warnings
    if not hits:
        return Answer(NOTHING_FOUND, [], "extractive", None, search.partial, warnings)
    try:
        if model := modelling.model_for(context):
            text, citations = _written(context, model, query, hits, warnings)
            return Answer(text, citations, "llm", str(model), search.partial, warnings)
    except (ProviderError, SettingsError) as error:
        warnings.append(f"These are excerpts, not a written answer. {error}")

    best = [hit for hit in hits[:_MOST_EXCERPTS] if hit.match.score >= _WEAKEST_EXCERPT * hits[0].match.score]
    quoted = [
        f"[{number}] {excerpts.excerpt(hit.passage.text, search.probe.query.terms, _EXCERPT_WIDTH)}"
        for number, hit in enumerate(best, start=1)
    ]
    citations = [_citation(hit, number) for number, hit in enumerate(best, start=1)]
    return Answer("\n\n".join(quoted), citations, "extractive", None, search.partial, warnings)


def _written(
    context: Context, model: LanguageModel, question: str, hits: list[Hit], warnings: list[str]
) -> tuple[str, list[Citation]]:
    offered = {number: _citation(hit, number) for number, hit in enumerate(hits, start=1)}
    sources = [f"[{n}] {found.source} {found.location.heading}\n{found.content}" for n, found in offered.items()]
    reply = modelling.complete(
        context, model, modelling.prompt(context, "answer"), "\n\n".join([*sources, f"Question: {question}"])
    )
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


def _citation(hit: Hit, number: int) -> Citation:
    return Citation(**vars(PassageHit.of(hit)), number=number)
