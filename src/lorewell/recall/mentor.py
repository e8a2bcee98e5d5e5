"""Answering in a conversation, where a follow-up is searched along with the earlier questions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lorewell.core.types import STANDARD_PREFIX, Domain
from lorewell.recall.answers import Answer, answer_from, relevant_passages
from lorewell.registry import Context
from lorewell.search.filters import build_filter, with_commits
from lorewell.search.listing import DIGITS, PassageHit
from lorewell.search.request import SearchRequest, text_request
from lorewell.search.retrieval import retrieve
from lorewell.standards.rules.rule_search import rule_hits
from lorewell.store.conversations import MENTOR, Message
from lorewell.text import shortening

_MOST_PASSAGES = 5
_PASSAGES_FOR_A_FOLLOW_UP = 4 * _MOST_PASSAGES
_MOST_RULES = 3
_MOST_MESSAGES_REMEMBERED = 12
_LONGEST_REMEMBERED_MESSAGE = 2000
_LONGEST_QUESTION_IN_TOPIC = 500
_MOST_WORDS_OF_FOLLOW_UP = 200
_WEIGHT_OF_TOPIC = 3
"""A passage's score for the topic and the follow-up together counts this many times its score for the latter alone."""


@dataclass(frozen=True, kw_only=True)
class Advice(Answer):
    """An answer in a conversation with the mentor."""

    conversation_id: str
    standards: list[str]
    """The ids of the domain's rules that bear on the question."""


def ask(
    context: Context, question: str, *, domain: Domain | None, conversation_id: str | None, project: str | None
) -> Advice:
    """Answer a question, and record both in a conversation, which is new unless one is named.

    Without a `domain`, the last one that was named in the conversation still holds.
    """
    conversations = context.store.conversations
    conversation = None
    earlier = []
    if conversation_id:
        conversation = conversations.require(conversation_id)
        earlier = [message for message in conversations.messages(conversation) if message.role in ("user", "assistant")]

    request = text_request(context, with_commits(build_filter(context, project=project)), question)
    search = retrieve(context, request, _PASSAGES_FOR_A_FOLLOW_UP if earlier else _MOST_PASSAGES, per_item=False)
    passages = relevant_passages(search)
    earlier_questions = [message.text for message in earlier if message.role == "user"]
    if earlier_questions:
        passages = _ranked_with_topic(context, request, passages, _topic_of(earlier_questions))

    domain_in_force = domain or _last_domain(earlier)
    rules = []
    if domain_in_force:
        rules = rule_hits(context, request, project, domain_in_force, stored=True)[:_MOST_RULES]
    answer = answer_from(context, request, search, passages, rules=rules, history=_history(earlier))

    with context.store.transaction():
        if conversation is None:
            conversation = conversations.start(MENTOR, shortening.opening(question, 80))
        conversations.add(conversation.id, "user", question, {"domain": domain_in_force})
        conversations.add(conversation.id, "assistant", answer.answer)
    return Advice(
        answer=answer.answer,
        citations=answer.citations,
        method=answer.method,
        model=answer.model,
        partial=answer.partial,
        warnings=answer.warnings,
        absent_phrases=answer.absent_phrases,
        conversation_id=conversation.id,
        standards=[rule.id.removeprefix(STANDARD_PREFIX) for rule in rules],
    )


def _topic_of(questions: list[str]) -> str:
    """Join a conversation's first and latest questions, which say what it is about."""
    first = questions[0][:_LONGEST_QUESTION_IN_TOPIC]
    latest = questions[-1][:_LONGEST_QUESTION_IN_TOPIC]
    return first if first == latest else f"{first} {latest}"


def _ranked_with_topic(
    context: Context, follow_up: SearchRequest, passages: list[PassageHit], topic: str
) -> list[PassageHit]:
    """Rank a follow-up's own passages again, with those that also fit the conversation's topic first.

    A follow-up that found none, such as "Why?", gets the passages of the topic.
    """
    words = follow_up.text.split()[:_MOST_WORDS_OF_FOLLOW_UP]
    joint_request = text_request(context, follow_up.where, f"{topic} {' '.join(words)}")
    joint_search = retrieve(context, joint_request, _PASSAGES_FOR_A_FOLLOW_UP, per_item=False)
    joint_hits = {(hit.item.id, hit.passage.location): hit for hit in joint_search.hits}
    if not passages:
        return [PassageHit.of(hit) for hit in joint_hits.values() if hit.relevant][:_MOST_PASSAGES]

    rescored = []
    for passage in passages:
        joint_hit = joint_hits.get((passage.id, passage.location))
        joint_score = joint_hit.match.score if joint_hit else 0
        score = (passage.score + _WEIGHT_OF_TOPIC * joint_score) / (1 + _WEIGHT_OF_TOPIC)
        rescored.append(replace(passage, score=round(score, DIGITS)))
    return sorted(rescored, key=lambda passage: -passage.score)[:_MOST_PASSAGES]


def _last_domain(messages: Sequence[Message]) -> str | None:
    """Find the domain that was last named in a conversation."""
    for message in reversed(messages):
        if message.data.get("domain"):
            return str(message.data["domain"])
    return None


def _history(messages: Sequence[Message]) -> str:
    """Write out the latest messages of a conversation for the model."""
    lines = []
    for message in messages[-_MOST_MESSAGES_REMEMBERED:]:
        lines.append(f"{message.role}: {shortening.shorten(message.text, _LONGEST_REMEMBERED_MESSAGE)}")
    return "\n\n".join(lines)
