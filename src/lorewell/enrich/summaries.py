"""Summarising an item: with the language model, or without one, by picking its most telling sentences."""

import math
import re
from collections import Counter
from dataclasses import dataclass, replace

from lorewell.core.types import Item
from lorewell.enrich import mutations
from lorewell.enrich.mutations import Processed, SetSummary, SkippedAction
from lorewell.index.terms import content_terms
from lorewell.prompting import model_calls
from lorewell.registry import Context
from lorewell.text import embedded_data, formats, front_matter, shortening
from lorewell.text.languages import language_of

MOST_SENT_TO_MODEL = 24_000
"""How many characters of an item go to the model."""
LONGEST_MODEL_SUMMARY = 1_000

_MOST_REPLY_TOKENS = 1024
_EXTRACT_WIDTH = 320
_MOST_SEARCHED_FOR_SENTENCES = 20_000  # characters
_MOST_SENTENCES = 3
_LONGEST_FRAGMENT = 15  # characters; anything longer counts as a sentence
_LENGTH_DAMPING = 4  # terms added to every sentence's length, so that a very short one does not win

_FENCED_CODE = re.compile(r"^ {0,3}(```|~~~).*?(^ {0,3}\1|\Z)", re.DOTALL | re.MULTILINE)
# Headings, tables, HTML, images, rules and indented code.
_LINE_THAT_IS_NOT_PROSE = re.compile(r"^(?:\s*[#|<].*|\s*!\[.*|\s*[-=*_]{3,}\s*| {4}.*)$", re.MULTILINE)
# Bullets, the targets and brackets of links, and bold.
_INLINE_MARKUP = re.compile(r"^\s*(?:[-*+>]|\d+\.) |\]\([^)\n]*\)|\[\[(?:[^\]|\n]*\|)?|[\[\]]|\*\*", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])|(?<=[。！？])|\n\s*\n|\n(?=\s*(?:[-*+]|\d+\.) )")


@dataclass(frozen=True, kw_only=True)
class ItemSummary(Processed):
    """An item's new summary."""

    summary: str


def summarize(context: Context, item_id: str) -> ItemSummary | SkippedAction:
    """Write an item's summary and save it. Background work leaves one that the item's writer gave."""
    item = mutations.target(context, item_id)
    if item.parent_key:
        return SkippedAction("It is a part.")
    if not item.content.strip():
        return SkippedAction("It has no text.")
    if context.background and item.summary_method == "given":
        return SkippedAction("Its writer gave it a summary.")

    model = model_calls.model_for(context)
    if model:
        system = model_calls.prompt(context, "summarize")
        reply = model_calls.complete(context, model, system, item_as_prompt(item), _MOST_REPLY_TOKENS)
        summary = shortening.shorten(reply.text, LONGEST_MODEL_SUMMARY)
        method = "llm"
    else:
        summary = key_sentences(item.content, item.content_type)
        method = "extractive"
    applied = mutations.apply(context, item, lambda current: replace(current, summary=summary, summary_method=method))
    changes = [SetSummary(summary=summary).to_data()]
    return ItemSummary(summary=summary, method=method, mutations=changes, applied=applied)


def item_as_prompt(item: Item) -> str:
    """Return an item's title, and as much of its text as a model is sent."""
    text = embedded_data.without_data(item.content, is_note=formats.is_markdown(item.content_type))
    return f"{item.title}\n\n{shortening.shorten(text, MOST_SENT_TO_MODEL)}".strip()


def key_sentences(text: str, content_type: str) -> str:
    """Return the few sentences that best stand for a text, in its own order. For code, return its opening."""
    if language_of(content_type):
        return shortening.opening(text, _EXTRACT_WIDTH)
    sentences = _prose_sentences(text)
    chosen: list[int] = []
    room = _EXTRACT_WIDTH
    for index in _best_first(sentences)[:_MOST_SENTENCES]:
        if not chosen or len(sentences[index]) <= room:
            chosen.append(index)
            room -= len(sentences[index]) + 1
    summary = " ".join(sentences[index] for index in sorted(chosen))
    return shortening.shorten(summary, _EXTRACT_WIDTH) or shortening.opening(text, _EXTRACT_WIDTH)


def _prose_sentences(text: str) -> list[str]:
    """List the distinct sentences near the start of a text, without its code, tables, headings and markup."""
    body = front_matter.split(embedded_data.without_data(text)).body
    body = shortening.own_words(body[:_MOST_SEARCHED_FOR_SENTENCES])
    without_code = _FENCED_CODE.sub("", formats.unmarked(body))
    prose = _LINE_THAT_IS_NOT_PROSE.sub("", without_code)
    sentences = []
    for piece in _SENTENCE_END.split(prose):
        sentence = " ".join(_INLINE_MARKUP.sub("", piece).split())
        if len(sentence) > _LONGEST_FRAGMENT:
            sentences.append(sentence)
    return list(dict.fromkeys(sentences))


def _best_first(sentences: list[str]) -> list[int]:
    """Rank sentences, and return their indexes. Those with the text's commonest words win, and early ones."""
    terms_by_sentence = [set(content_terms(sentence)) for sentence in sentences]
    sentences_with: Counter[str] = Counter()
    for terms in terms_by_sentence:
        sentences_with.update(terms)

    def worth(index: int) -> float:
        terms = terms_by_sentence[index]
        commonness = sum(math.log1p(sentences_with[term]) for term in terms)
        early_bonus = 1 + 1 / (index + 1)
        return commonness / math.sqrt(len(terms) + _LENGTH_DAMPING) * early_bonus

    return sorted(range(len(sentences)), key=worth, reverse=True)
