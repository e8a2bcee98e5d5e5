"""What a query asks for. No character has a meaning in it except a pair of double quotes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from lorewell.index import terms
from lorewell.search import dates

_QUOTED = re.compile(r'["“„]([^"“”„]+)["”“]')
_NAME = re.compile(r"(?:(?:def|class|function|func|fn) +)?([^\W\d]\w*(?:(?:\.|::)[^\W\d]\w*)*)[?!]?(?:\(\))?")
_CODE_LIKE = re.compile(r"_|[a-z][A-Z]|\w\.\w|::|\(\)|^`.*`$")
_MOST_TERMS = 128
_MOST_PHRASES = 8
_LONGEST_PHRASE = 64


@dataclass(frozen=True)
class Query:
    terms: tuple[str, ...]
    """What to match, without stop words unless there is nothing else."""
    quoted: tuple[str, ...] = ()
    """The quoted parts, as typed."""
    phrases: tuple[str, ...] = ()
    """Runs of terms that were not quoted but belong together: `app/core/io.py`, or the query as a whole."""
    names: tuple[str, ...] = ()
    """Words that may name a function or class."""
    is_name: bool = False
    """Whether the query is one such name and nothing more."""
    periods: tuple[dates.Period, ...] = ()
    typed: bool = False
    """Whether someone asked it, rather than its being drawn from an item."""

    @classmethod
    def parse(cls, text: str) -> "Query":
        text = text.strip()
        # An error message in quotes often has quotes of its own.
        enclosed = len(text) > 2 and text[0] == text[-1] == '"' and not _only_quotes(text)
        quoted = [text[1:-1]] if enclosed else _QUOTED.findall(text)
        chunks = [] if enclosed else _QUOTED.sub(" ", text).split()

        if len(chunks) == 1 and not quoted and _is_compound(text):  # one path, version or identifier
            quoted, chunks = chunks, []

        runs = [terms.sequence(chunk) for chunk in chunks if len(terms.content_terms(chunk)) > 1]
        if not quoted and len(whole := terms.sequence(text)) > 2:
            runs.insert(0, whole)
        lone = _NAME.fullmatch(text.strip('"`'))
        named = [lone] if lone else [_NAME.fullmatch(c.strip("`,.;:?!")) for c in chunks if _CODE_LIKE.search(c)]
        return cls(
            terms=_unique(terms.content_terms(text) or terms.sequence(text), _MOST_TERMS),
            quoted=_unique((part for part in quoted if terms.sequence(part)), _MOST_PHRASES),
            phrases=_unique((" ".join(run[:_LONGEST_PHRASE]) for run in runs), _MOST_PHRASES),
            names=_unique((match[1].replace("::", ".") for match in named if match), _MOST_PHRASES),
            is_name=lone is not None,
            periods=dates.periods(text, datetime.now(UTC).date())[:_MOST_PHRASES],
            typed=True,
        )

    @classmethod
    def like(cls, text: str, size: int = 24) -> "Query":
        """A query for texts that resemble this one: its most used words."""
        return cls(terms.commonest(text, size))


def phrase(text: str) -> str:
    return " ".join(terms.sequence(text)[:_LONGEST_PHRASE])


def _is_compound(text: str) -> bool:
    words = terms.words(text)
    return len(words) > 1 or (text.isascii() and any(terms.cut(word).extra for word in words))


def _only_quotes(text: str) -> bool:
    return not _QUOTED.sub("", text).strip()


def _unique(values: Iterable[str], limit: int) -> tuple[str, ...]:
    return tuple(dict.fromkeys(values))[:limit]
