"""Answering a question from the passages that bear on it: in a model's words if there is one, or else by quoting."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from lorewell.core.errors import ProviderError, SettingsError
from lorewell.prompting import model_calls
from lorewell.providers.llm import LanguageModel
from lorewell.recall.cited_passages import CitedPassage, cite
from lorewell.registry import Context
from lorewell.search import coverage, excerpts
from lorewell.search.listing import PassageHit
from lorewell.search.request import SearchRequest
from lorewell.search.retrieval import SearchResult
from lorewell.text.page_labels import page_to_cite

NOTHING_FOUND = "Nothing relevant was found in the knowledge base."

_NOTHING_IN_SOURCES = "Nothing relevant was found in the chosen sources."
_MOST_EXCERPTS = 3
_EXCERPT_WIDTH = 700
_WEAKEST_EXCERPT = 0.75  # as a share of the best score
# Code is matched only so that an index inside it is not taken for a citation.
_CODE_OR_CITATION = re.compile(r"```.*?```|`[^`\n]*`|(?P<space> ?)\[(?P<numbers>\d{1,4}(?:, ?\d{1,4})*)\]", re.DOTALL)


@dataclass(frozen=True, kw_only=True)
class Answer:
    """An answer, the passages that it cites, and how it was made."""

    answer: str
    citations: list[CitedPassage]
    method: Literal["llm", "extractive"]
    model: str | None
    partial: bool
    warnings: list[str]
    absent_phrases: list[str]
    """The question's quoted phrases that occur nowhere in what was searched."""


def relevant_passages(search: SearchResult) -> list[PassageHit]:
    """List those of a search's hits that bear on its question, and have some text to answer from."""
    return [PassageHit.of(hit) for hit in search.hits if hit.relevant and hit.passage.text]


def answer_from(
    context: Context,
    request: SearchRequest,
    search: SearchResult,
    passages: list[PassageHit],
    *,
    rules: Sequence[PassageHit] = (),
    history: str = "",
) -> Answer:
    """Answer a request's question from some passages and rules. `history` is the conversation so far, if any.

    Without a model, or if it fails, the answer quotes the best passages and all the rules.
    """
    answer = Answer(
        answer=_NOTHING_IN_SOURCES if request.where.sources or request.where.has_tags else NOTHING_FOUND,
        citations=[],
        method="extractive",
        model=None,
        partial=search.partial,
        warnings=list(search.warnings),
        absent_phrases=search.phrases.absent,
    )
    if search.phrases.rules_out_hits:
        return replace(answer, answer=" ".join(search.phrases.notices) or NOTHING_FOUND, warnings=list(search.gaps))
    if not passages and not rules:
        return answer

    copies = {(hit.item.id, hit.passage.location): hit.copies for hit in search.hits}
    question = f"Question: {request.text}"
    if history:
        question = f"The conversation so far:\n{history}\n\n{question}"
    try:
        model = model_calls.model_for(context)
        if model:
            return _written_by(model, context, question, cite(context.store, [*passages, *rules], copies), answer)
    except (ProviderError, SettingsError) as error:
        answer.warnings.append(f"These are excerpts, not a written answer. {error}")

    strong = [hit for hit in passages if hit.score >= _WEAKEST_EXCERPT * passages[0].score]
    citations = cite(context.store, strong, copies)[:_MOST_EXCERPTS]
    for rule in rules:
        citations.append(CitedPassage.numbered(rule, len(citations) + 1, copies=[]))
    quotations = []
    for cited in citations:
        wanted = coverage.measure(request.prepared.query, cited.content).spellings
        excerpt = excerpts.quotation(cited.content, cited.content_type, wanted, _EXCERPT_WIDTH)
        quotations.append(f"[{cited.number}] {_caveat(cited)}{excerpt}")
    return replace(answer, answer="\n\n".join(quotations), citations=citations)


def _written_by(
    model: LanguageModel, context: Context, question: str, offered: list[CitedPassage], blank: Answer
) -> Answer:
    """Have a model answer from the offered passages, and fill in the `blank` answer with its reply."""
    sources = [_as_source(passage) for passage in offered]
    instructions = model_calls.prompt(context, "answer")
    reply = model_calls.complete(context, model, instructions, "\n\n".join([*sources, question]))
    text, cited_numbers = _checked_citations(reply.text, {passage.number for passage in offered})
    citations = [passage for passage in offered if passage.number in cited_numbers]

    warnings = list(blank.warnings)
    if not citations:
        warnings.append("The model cited none of the passages that it was given. Check its answer with find.")
    if reply.cut_short:
        warnings.append("The model's answer was cut short at its token limit. Ask a narrower question.")
    for cited in citations:
        if cited.stale:
            warnings.append(f"[{cited.number}] is stale: {cited.stale[0]}.")
    return replace(blank, answer=text, citations=citations, method="llm", model=str(model), warnings=warnings)


def _as_source(passage: CitedPassage) -> str:
    """Write a passage out for the model, with the diff of any evidence of its item that has changed."""
    text = f"[{passage.number}] {_caveat(passage)}{_source_name(passage)}\n{passage.content}"
    for evidence in passage.stale:
        if evidence.diff:
            text += f"\nWhat has changed since in {evidence.evidence}:\n{evidence.diff}"
    return text


def _source_name(passage: CitedPassage) -> str:
    """Name a passage's source for the model: a work by its authors, year, key and printed page."""
    work = passage.work
    if work is None:
        return f"{passage.source} {passage.location.heading}"
    name = f"{work.label} (@{work.key})" if work.key else work.label
    page = page_to_cite(passage.location.page, passage.location.page_label)
    if page:
        name += f", {page}"
    return f"{name}: {work.title}"


def _checked_citations(text: str, offered: Collection[int]) -> tuple[str, set[int]]:
    """Remove from a model's text each citation of a number that it was not offered, and write `[1, 2]` as `[1][2]`.

    Returns the text, and the numbers that it still cites.
    """
    cited: set[int] = set()

    def checked(match: re.Match[str]) -> str:
        if match["numbers"] is None:
            return match[0]
        numbers = [int(number) for number in match["numbers"].split(",")]
        valid = [number for number in numbers if number in offered]
        cited.update(valid)
        if valid:
            return match["space"] + "".join(f"[{number}]" for number in valid)
        is_an_index = not match["space"] and text[: match.start()][-1:].isalnum()  # as in rows[12]
        return match[0] if is_an_index else ""

    return _CODE_OR_CITATION.sub(checked, text), cited


def _caveat(hit: PassageHit) -> str:
    """Return the words that go before a passage which is superseded or stale, and "" for any other."""
    if hit.superseded_by:
        return "(superseded) "
    if hit.stale:
        return f"(stale: {hit.stale[0]}) "
    return ""
