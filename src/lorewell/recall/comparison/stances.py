"""Having a model say whether each source supports or contradicts, and checking the quotation that it gives."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator

from lorewell.core.errors import LimitError, OutageError, ProviderError, quote
from lorewell.core.types import Item
from lorewell.prompting import model_calls
from lorewell.prompting.outputs import LenientText, ModelOutput
from lorewell.providers.llm import LanguageModel
from lorewell.recall.comparison.findings import ComparedSource, SourceWords, Stance
from lorewell.registry import Context
from lorewell.text import formats, page_labels
from lorewell.text.quotations import QuotableText
from lorewell.works.highlights import letters
from lorewell.works.showing import WorkDisplay

_LONGEST_REPLY = 2_000  # tokens
_FEWEST_LETTERS = 12
"""A shorter quotation is in almost any text, and so shows nothing."""


class StanceReply(ModelOutput):
    """A model's judgement of one source."""

    quotation: LenientText
    stance: Annotated[
        Literal["supports", "contradicts", "neither"], BeforeValidator(lambda value: str(value).strip().lower())
    ]


class StanceJudge:
    """Judges sources one at a time, until the money runs out or the model fails."""

    def __init__(self, context: Context, model: LanguageModel, question: str) -> None:
        self._context = context
        self._model = model
        self._question = question
        self._display = WorkDisplay(context.store)
        self._cost = 0.0
        self.stopped = ""
        """Why it has stopped asking, if it has."""

    def judged(self, source: ComparedSource) -> ComparedSource:
        """Return a source that has passages with its stance, or with the reason why it has none."""
        if not self.stopped:
            try:
                self._check_spending()
                return self._with_stance(source, self._ask(source))
            except (LimitError, OutageError) as error:
                self.stopped = str(error)
            except ProviderError as error:
                return _with_remark(source, f"No stance was judged. {error}")
        return _with_remark(source, f"No stance was judged. {self.stopped}")

    def _check_spending(self) -> None:
        """Refuse another call once the day's money, or one run's, is spent. One comparison makes many calls."""
        settings = self._context.settings
        if self._context.store.spending.today().cost >= settings.daily_spend_cap:
            raise LimitError(
                f"Today's model calls have reached the cap of ${settings.daily_spend_cap:g}. "
                "To go on, raise the setting daily_spend_cap."
            )
        if self._cost >= settings.agent_spend:
            raise LimitError(
                f"This comparison has reached its limit of ${settings.agent_spend:g}. "
                "Choose fewer sources, or raise the setting agent_spend."
            )

    def _ask(self, source: ComparedSource) -> StanceReply:
        passages = [f"Passage {number}:\n{each.text}" for number, each in enumerate(source.passages, start=1)]
        message = "\n\n".join([*passages, f"Question: {self._question}"])
        instructions = model_calls.prompt(self._context, "stance")
        reply = model_calls.complete(self._context, self._model, instructions, message, _LONGEST_REPLY, StanceReply)
        self._cost += reply.cost or 0
        judgement = StanceReply.read(reply)
        if judgement is None:
            raise ProviderError(f"The model {self._model} gave no verdict. Try again, or choose another model.")
        return judgement

    def _with_stance(self, source: ComparedSource, reply: StanceReply) -> ComparedSource:
        """Give a source the model's verdict, if the quotation is in one of the passages that the model was shown."""
        if len(letters(reply.quotation)) < _FEWEST_LETTERS:
            return _with_remark(source, "The model's verdict was dropped, as it quoted too little to check.")
        for passage in source.passages:
            item = self._display.paged(passage.id)
            quotation = _verified(reply.quotation, passage, item) if item else None
            if quotation:
                return replace(source, stance=Stance(verdict=reply.stance, quotation=quotation))
        remark = f"The model's verdict was dropped, as its quotation is not in the passages: {quote(reply.quotation)}."
        return _with_remark(source, remark)


def _verified(quotation: str, passage: SourceWords, item: Item) -> SourceWords | None:
    """Find a quotation in a passage and in its item, and return the source's own wording of it, with its page."""
    if not QuotableText(passage.text, item.content_type).find(quotation):
        return None
    text = QuotableText(item.content, item.content_type)
    places = text.find(quotation)
    if not places:
        return None
    place = min(places, key=lambda each: each.page != passage.page)
    found = replace(passage, text=text.wording(place))
    if place.page is None or item.content_type == formats.HIGHLIGHT:
        return found
    printed_page = page_labels.label_of(item.metadata, place.page)
    return replace(found, page=place.page, printed_page=printed_page)


def _with_remark(source: ComparedSource, remark: str) -> ComparedSource:
    return replace(source, remarks=[*source.remarks, remark])
