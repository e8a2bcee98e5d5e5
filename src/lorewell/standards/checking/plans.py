"""Checking a plan that is written in words. A check can show that a plan is bad, but never that it is sound."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from lorewell.core.errors import InputError
from lorewell.standards.reading.syntax import Code
from lorewell.standards.rules.patterns import compiled
from lorewell.standards.rules.records import Finding, Snippet, Standard

# A sentence may be wrapped over lines, but ends at a blank line or at the next point of a list.
_SENTENCE = re.compile(r"\S.*?(?:[.!?;](?=\s)|(?=\n\s*(?:\n|[-*+] |\d+[.)] ))|(?=\n[A-Z])|\Z)", re.DOTALL)
_CONTINUATION = re.compile(r"\n *&& ")
_TURN = re.compile(r"(?i)\b(?:but|so|then|just|simply|therefore)\b|[:—]")
_CLAUSE_END = re.compile(r"(?i),|\b(?:and|by|because|since)\b")
_REFUSAL = re.compile(r"(?i)\b(?:never|(?:do|will|must|should|shall) not|(?:don|won|mustn|shouldn)['’]t)\b")
_UNDOING = re.compile(
    r"(?i)\b(?:not|no|nor|nothing|without|instead of|rather than|away from|currently|today"
    r"|now|used to|old|legacy|existing"
    r"|avoid\w*|stop\w*|remov\w+|replac\w+|prevent\w*|reject\w*|refus\w+|forbid\w*|ban|block\w*|drop\w*|delet\w+"
    r"|fix\w*|revert\w*|undo|migrat\w+|detect\w*|audit\w*|check for|whether|if|cannot)\b|n['’]t\b"
)
_PURPOSE = re.compile(r"(?i)^\W*(?:in order )?to \w+")
_CALLED_OFF = re.compile(
    r"(?i)^[^,]*\bwould\b|^[^,]*\b(?:will be|is|are|was|were|gets?) "
    r"(?:removed|replaced|migrated|fixed|rejected|refused|forbidden|ruled out|unsafe"
    r"|not (?:an option|allowed|acceptable))"
)


@dataclass(frozen=True, kw_only=True)
class _BadProposal:
    """One line of a check on plans."""

    deed: re.Pattern[str]
    """The words for what must not be done."""
    topics: list[re.Pattern[str]]
    """What the same sentence must speak of."""
    cures: list[re.Pattern[str]]
    """Words anywhere in the plan that show that it deals with the danger."""


def findings(rules: Sequence[Standard], pieces: Sequence[Code]) -> list[Finding]:
    """Find what the prose among some pieces of work proposes against the rules. A broken check gives a finding."""
    found = []
    for rule in rules:
        for piece in pieces:
            if piece.language:
                continue
            try:
                found += [Finding.of(rule, line) for line in lines_proposing(rule, piece)]
            except InputError as error:
                found.append(Finding.of(rule, None, f"This rule could not be checked. {error}"))
    return found


def lines_proposing(rule: Standard, prose: Code) -> Iterator[int]:
    """Yield the line of each sentence that proposes what one of a rule's checks on plans describes."""
    plan = " ".join(prose.text.split())
    proposals = []
    for check in rule.plan_checks:
        proposals += [each for each in _parsed(check) if not any(cure.search(plan) for cure in each.cures)]
    if not proposals:
        return
    for sentence in _SENTENCE.finditer(prose.text):
        words = " ".join(sentence[0].replace("`", "").split())
        if any(_proposes(words, proposal) for proposal in proposals):
            yield prose.first_line + prose.text.count("\n", 0, sentence.start())


def _proposes(sentence: str, proposal: _BadProposal) -> bool:
    """Say whether a sentence has a proposal's words, other than to reject them or to undo them."""
    if not all(topic.search(sentence) for topic in proposal.topics):
        return False
    for match in proposal.deed.finditer(sentence):
        since_turn = _TURN.split(sentence[: match.start()])[-1]
        clause = _PURPOSE.sub("", _CLAUSE_END.split(since_turn)[-1])
        is_rejected = _REFUSAL.search(since_turn) or _UNDOING.search(clause)
        if not is_rejected and not _CALLED_OFF.search(sentence[match.end() :]):
            return True
    return False


@lru_cache(maxsize=256)
def _parsed(check: Snippet) -> list[_BadProposal]:
    """Read a check on plans. A proposal is `DEED`, then any `&& TOPIC` and `&& !CURE`, on one line or more."""
    proposals = []
    for line in filter(None, _CONTINUATION.sub(" && ", check.text).strip().split("\n")):
        deed, *conditions = line.split(" && ")
        topics = [_compiled(condition) for condition in conditions if not condition.startswith("!")]
        cures = [_compiled(condition[1:]) for condition in conditions if condition.startswith("!")]
        proposals.append(_BadProposal(deed=_compiled(deed), topics=topics, cures=cures))
    return proposals


def _compiled(pattern: str) -> re.Pattern[str]:
    return compiled(pattern, re.IGNORECASE)
