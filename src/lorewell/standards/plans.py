"""Checking a plan that is written in words. A check can show that a plan is bad, but never that it is sound."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from lorewell.core.errors import InputError, one_line
from lorewell.standards.rules import Finding, Snippet, Standard
from lorewell.standards.syntax import Code

# A sentence may be wrapped over lines, but ends at a blank line or at the next point of a list.
_SENTENCE = re.compile(r"\S.*?(?:[.!?;](?=\s)|(?=\n\s*(?:\n|[-*+] |\d+[.)] ))|(?=\n[A-Z])|\Z)", re.DOTALL)
_TURN = re.compile(r"(?i)\b(?:but|so|then|just|simply|therefore)\b|[:—]")
_CLAUSE_END = re.compile(r"(?i),|\b(?:and|by|because|since)\b")
_REFUSAL = re.compile(r"(?i)\b(?:never|(?:do|will|must|should|shall) not|(?:don|won|mustn|shouldn)['’]t)\b")
_UNDOING = re.compile(
    r"(?i)\b(?:not|no|nor|nothing|without|instead of|rather than|away from|currently|today|used to|that|which|old"
    r"|avoid\w*|stop\w*|remov\w+|replac\w+|prevent\w*|reject\w*|refus\w+|forbid\w*|ban|block\w*|drop\w*|delet\w+"
    r"|fix\w*|revert\w*|undo|migrat\w+|detect\w*|audit\w*|check for|whether|if|cannot)\b|n['’]t\b"
)
_PURPOSE = re.compile(r"(?i)^\W*(?:in order )?to \w+")
_CALLED_OFF = re.compile(
    r"(?i)^[^,]*\b(?:will be|is|are|was|were|gets?) "
    r"(?:removed|replaced|migrated|fixed|rejected|refused|forbidden|ruled out|unsafe"
    r"|not (?:an option|allowed|acceptable))"
)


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
    patterns = [_compiled(check) for check in rule.plan_checks]
    if not patterns:
        return
    for sentence in _SENTENCE.finditer(prose.text):
        words = " ".join(sentence[0].replace("`", "").split())
        if any(_proposes(words, pattern) for pattern in patterns):
            yield prose.first_line + prose.text.count("\n", 0, sentence.start())


def _proposes(sentence: str, pattern: re.Pattern[str]) -> bool:
    """Say whether a sentence has words that fit a pattern, other than to reject them or to undo them."""
    for match in pattern.finditer(sentence):
        since_turn = _TURN.split(sentence[: match.start()])[-1]
        clause = _PURPOSE.sub("", _CLAUSE_END.split(since_turn)[-1])
        is_rejected = _REFUSAL.search(since_turn) or _UNDOING.search(clause)
        if not is_rejected and not _CALLED_OFF.search(sentence[match.end() :]):
            return True
    return False


@lru_cache(maxsize=256)
def _compiled(check: Snippet) -> re.Pattern[str]:
    """Compile a check on plans, each line of which is an alternative regular expression. Case is ignored."""
    alternatives = [f"(?:{line})" for line in check.text.strip().split("\n") if line]
    try:
        return re.compile("|".join(alternatives), re.IGNORECASE)
    except (re.error, RecursionError, OverflowError) as error:
        raise InputError(f"Its check is not a regular expression: {one_line(error)}. Correct it.") from error
