"""What a query asks for. No character has a meaning in it except a pair of double quotes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from lorewell.index import stems, terms
from lorewell.search import dates
from lorewell.text.natural_languages import ENGLISH, language_of_prose

_QUOTED = re.compile(r'["“„]([^"“”„]+)["”“]')
_NAME = re.compile(r"(?:(?:def|class|function|func|fn) +)?([^\W\d]\w*(?:(?:\.|::)[^\W\d]\w*)*)[?!]?(?:\(\))?")
_CODE_LIKE = re.compile(r"_|[a-z][A-Z]|\w\.\w|::|\(\)|^`.*`$")
_ANY_ITEM = frozenset(
    terms.sequence(
        "note item file doc document page entry everything anything thing new show list find "
        "write wrote written add save edit change update create make made read work happen"
    )
)
_MOST_TERMS = 128
_MOST_PHRASES = 8
_LONGEST_PHRASE = 64


@dataclass(frozen=True, kw_only=True)
class Query:
    """A query, taken apart into the things that the keyword index can look up."""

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
    text: str = ""
    """As it was typed, if it was."""
    languages: tuple[str, ...] = ()
    """The store's languages besides English."""
    own_stems: tuple[tuple[str, str], ...] = ()
    """Pairs of a term and its word's stem in one of those languages."""
    joined_forms: tuple[tuple[str, str], ...] = ()
    """Pairs of a term and what a PDF has made of it and its neighbour, as `longlasting` of `long-lasting`."""
    language: str = ENGLISH
    """Its own, if it is long enough to show one."""

    @property
    def is_english(self) -> bool:
        """Whether nothing shows it to be in another language."""
        return self.language == ENGLISH

    @property
    def has_quotes(self) -> bool:
        """Whether what it has as `quoted` was typed in quotes, and is not a lone path or identifier."""
        return bool(self.quoted) and _QUOTED.search(self.text) is not None

    @property
    def outside_quotes(self) -> str:
        """The words that are not quoted."""
        return " ".join(_split_quotations(self.text)[1])

    @property
    def whole_phrase(self) -> str:
        """All of its terms in a row."""
        return phrase(self.text)

    @cached_property
    def date_terms(self) -> tuple[str, ...]:
        """Those of its terms that name a period."""
        of_periods = terms.content_terms(" ".join(period.words for period in self.periods))
        return tuple(term for term in self.terms if term in of_periods)

    @property
    def is_only_recent_dates(self) -> bool:
        """Whether it asks for whatever there is from a period counted from today. Its words then mean little."""
        return self.is_only_dates and all(period.is_relative for period in self.periods)

    @property
    def is_only_dates(self) -> bool:
        """Whether it asks for whatever there is from a period, as "notes from last week" does."""
        return bool(self.periods) and _ANY_ITEM.issuperset(set(self.terms) - set(self.date_terms))

    @classmethod
    def parse(cls, text: str, languages: tuple[str, ...] = ()) -> "Query":
        """Take apart a query that someone typed, for a store that has these languages besides English."""
        text = text.strip()
        quoted, unquoted_words = _split_quotations(text)

        phrases = []
        whole = terms.sequence(text)
        if not quoted and len(whole) > 2:
            phrases.append(phrase(text))
            phrases += _subject_phrase(text)
        for word in unquoted_words:
            if len(terms.content_terms(word)) > 1:  # such as a path, or an identifier of several parts
                phrases.append(phrase(word))

        lone_name = _NAME.fullmatch(text.strip('"`'))
        names = [lone_name[1]] if lone_name else _names_among(unquoted_words)
        language = language_of_prose(text)
        wanted = _unique(_content_terms(text, language) or whole, _MOST_TERMS)
        return cls(
            terms=wanted,
            quoted=_unique([part for part in quoted if terms.sequence(part)], _MOST_PHRASES),
            phrases=_unique(phrases, _MOST_PHRASES),
            names=_unique([name.replace("::", ".") for name in names], _MOST_PHRASES),
            is_name=lone_name is not None,
            periods=dates.periods(text, datetime.now(UTC).date())[:_MOST_PHRASES],
            typed=True,
            text=text,
            languages=languages,
            own_stems=_own_stems(text, wanted, languages),
            language=language,
        )

    @classmethod
    def like(cls, text: str, size: int = 24) -> "Query":
        """Make a query for texts that resemble this one, from its most used words."""
        return cls(terms=terms.commonest(text, size))


def phrase(text: str) -> str:
    """Return a text's terms in order, separated by spaces, as the keyword index has them."""
    return " ".join(terms.sequence(text)[:_LONGEST_PHRASE])


def _subject_phrase(text: str) -> list[str]:
    """List a question's terms without the stop words at its ends, as in `index a folder`, if there are several."""
    words = terms.words(text)
    places = [place for place, word in enumerate(words) if terms.cut(word).asked]
    if len(places) < 2:
        return []
    subject = phrase(" ".join(words[places[0] : places[-1] + 1]))
    return [subject] if subject.count(" ") >= 2 else []


def _content_terms(text: str, language: str) -> list[str]:
    """List the terms of a query, without the stop words of its language."""
    if language == ENGLISH:
        return terms.content_terms(text)
    found: list[str] = []
    for word in terms.words(text):
        if terms.is_unspaced(word) or len(terms.parts(word)) > 1:
            found += terms.cut(word).asked
        elif word.casefold() not in stems.stop_words(language):
            found += terms.cut(word).ordered
    return found


def _own_stems(text: str, wanted: tuple[str, ...], languages: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """Pair the term of each wanted word with the word's stem in each language."""
    if not languages:
        return ()
    pairs = []
    for word in terms.accented_words(text):
        of_word = terms.sequence(word)
        if len(of_word) == 1 and of_word[0] in wanted:
            pairs += [(of_word[0], stems.of_word(word, language)) for language in languages]
    return tuple(dict.fromkeys(pairs))


def _split_quotations(text: str) -> tuple[list[str], list[str]]:
    """Split a query into its quoted parts, and the words outside them."""
    unquoted_words = _QUOTED.sub(" ", text).split()
    is_enclosed = len(text) > 2 and text.startswith('"') and text.endswith('"')
    if is_enclosed and unquoted_words:  # an error message in quotes often has quotes of its own
        return [text[1:-1]], []
    quoted = _QUOTED.findall(text)
    if not quoted and len(unquoted_words) == 1 and _is_compound(text):  # it is sought as if it were quoted
        return unquoted_words, []
    return quoted, unquoted_words


def _is_compound(word: str) -> bool:
    """Say whether a run of characters without spaces has several parts, as a path, a version or an identifier has."""
    parts = terms.words(word)
    if len(parts) > 1:
        return True
    return word.isascii() and any(terms.cut(part).extra for part in parts)


def _names_among(words: list[str]) -> list[str]:
    """List the words that look like the name of a function or class, without the punctuation around them."""
    names = []
    for word in words:
        name = _NAME.fullmatch(word.strip("`,.;:?!"))
        if name and _CODE_LIKE.search(word):
            names.append(name[1])
    return names


def _unique(values: Iterable[str], limit: int) -> tuple[str, ...]:
    """Return the first `limit` distinct values."""
    return tuple(dict.fromkeys(values))[:limit]
