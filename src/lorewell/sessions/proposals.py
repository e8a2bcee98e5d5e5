"""Having the language model propose decisions from the record of a session."""

import hashlib
from dataclasses import dataclass
from typing import Annotated

from lorewell.core.errors import InputError, ProviderError, quote
from lorewell.core.grants import Access
from lorewell.core.types import SESSION_PREFIX, Item
from lorewell.index.terms import content_terms
from lorewell.knowledge import deciding
from lorewell.knowledge.deciding import NewDecision
from lorewell.prompting import model_calls
from lorewell.prompting.outputs import OBJECTS_ONLY, LenientText, ListOutput, ModelOutput
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context
from lorewell.sessions import marks
from lorewell.text import credentials, shortening
from lorewell.write.writer import Writer

_MARK = "propose_decisions"
_MOST_SENT = 24_000  # characters
_MOST_REPLY_TOKENS = 1_500
_MOST_PROPOSALS = 3
_LONGEST_TOPIC = 100
_LONGEST_TEXT = 600
_PRECEDENTS_COMPARED = 5
_SHARE_OF_SAME_DECISION = 0.6


class _Proposal(ModelOutput):
    """One decision that the model has found."""

    topic: LenientText
    decision: LenientText
    rationale: LenientText


class _ProposalList(ListOutput):
    """The model's reply."""

    decisions: Annotated[list[_Proposal], OBJECTS_ONLY]


@dataclass(frozen=True, kw_only=True)
class ProposedDecisions:
    """The decisions that were proposed from a session, and are now marked as captured."""

    ids: list[str]
    count: int


def propose_decisions(context: Context, record_id: str) -> ProposedDecisions:
    """Store the decisions that the model finds in a session, unless the team has them, or has dropped them."""
    record = context.store.items.require(record_id)
    if not record.id.startswith(SESSION_PREFIX):
        raise InputError(f"{quote(record_id)} is not the record of a session. List those with `lorewell captured`.")
    model = model_calls.model_for(context)
    if model is None:
        raise model_calls.no_model(context, "propose_decisions")
    if context.background and context.store.processing_marks.get(record, _MARK) == _digest(record):
        return ProposedDecisions(ids=[], count=0)

    proposals = [new for new in _ask(context, model, record) if not _is_known(context, new)]
    ids = []
    writer = Writer(context, bulk=True)
    with writer.transaction():
        record = context.store.items.require(record_id)  # it may have been deleted meanwhile
        for new in proposals:
            item = deciding.decision_item(context.store, new)
            if context.store.items.get(item.id) or context.store.deleted_ids.among([item.id]):
                continue
            item = marks.with_session(marks.as_captured(item, record.id), record.id)
            ids.append(writer.save(None, item, Access.WRITE).id)
        context.store.processing_marks.set(record, _MARK, _digest(record))
    return ProposedDecisions(ids=ids, count=len(ids))


def _ask(context: Context, model: LanguageModel, record: Item) -> list[NewDecision]:
    """Send the model the end of a record, and return the first few of its proposals that are complete."""
    system = model_calls.prompt(context, "propose_decisions")
    reply = model_calls.complete(
        context, model, system, record.content[-_MOST_SENT:], _MOST_REPLY_TOKENS, _ProposalList
    )
    output = _ProposalList.read(reply)
    if output is None:
        raise ProviderError(f"The model {model} did not reply with a list of decisions. Try another model.")
    complete = [proposal for proposal in output.decisions if proposal.topic.strip() and proposal.decision.strip()]
    return [_as_decision(proposal, record.project) for proposal in complete[:_MOST_PROPOSALS]]


def _as_decision(proposal: _Proposal, project: str) -> NewDecision:
    """Make a decision of a proposal. Each text is put on one line, so that none can bring a machine check with it."""
    return NewDecision(
        project=project,
        topic=shortening.opening(credentials.mask(proposal.topic), _LONGEST_TOPIC),
        decision=shortening.opening(credentials.mask(proposal.decision), _LONGEST_TEXT),
        rationale=shortening.opening(credentials.mask(proposal.rationale), _LONGEST_TEXT),
        alternatives=[],
        supersedes=[],
        evidence=None,
        check="",
        paths=None,
    )


def _is_known(context: Context, new: NewDecision) -> bool:
    """Say whether a decision on the same topic has most of a new one's words."""
    terms = set(content_terms(new.decision))
    for known in deciding.find_precedents(context, new.topic, _PRECEDENTS_COMPARED, new.project).decisions:
        shared = terms.intersection(content_terms(f"{known.topic} {known.decision}"))
        if len(shared) >= _SHARE_OF_SAME_DECISION * len(terms):
            return True
    return False


def _digest(record: Item) -> str:
    return hashlib.sha256(record.content.encode()).hexdigest()[:16]
