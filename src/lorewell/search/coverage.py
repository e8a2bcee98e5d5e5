"""Which of a query's terms a text has, and what share of the query that is."""

import re
from typing import NamedTuple

from lorewell.index import stems, terms
from lorewell.search import excerpts
from lorewell.search.query import Query
from lorewell.text.natural_languages import language_of_prose

# Where words are not spaced, these carry the grammar of a question: Chinese particles, pronouns and question words,
# Japanese hiragana, and Korean endings. They say nothing of its subject.
_GRAMMAR = re.compile(
    r"[的是了吗嗎呢吧么麼怎什如何在哪谁誰为為有和与與我你他她它们們这這那个個要多少久几幾样樣会會能可以该該里裡儿兒"
    r"\u3041-\u309f은는이가을를에서의요나까무엇어디언제]"
)
_IDEOGRAPH = re.compile(r"[\u3400-\u9fff]")
_IDEOGRAPHS_IN_A_WORD = 2
_SHARE_OF_LONE_IDEOGRAPH = 0.5
_WORDS_THAT_SHOW_A_LANGUAGE = 8


class Coverage(NamedTuple):
    """What a text has of a query."""

    terms: set[str]
    """The query's terms that it has, in any of their forms."""
    share: float
    """Their share of the query."""
    spellings: set[str]
    """The terms of the text's own words for them: `kinder` if the query has `Kind`."""


def measure(query: Query, text: str, *, is_of_its_period: bool = False) -> Coverage:
    """Look for a query's terms in a text. One from the period that the query names need not name that itself."""
    found = excerpts.matched(text, query.terms)
    spellings = set(found)
    for term, word in _other_forms(query, text):
        found.add(term)
        spellings.update(terms.sequence(word))
    for term, joined in query.joined_forms:
        if excerpts.matched(text, [joined]):
            found.add(term)
            spellings.add(joined)

    needed = set(query.terms)
    if is_of_its_period:
        needed -= set(query.date_terms) - found
    share = 0.0 if _is_false_friend(query, text, found) else _share(needed, found, text)
    return Coverage(terms=found, share=share, spellings=spellings)


def _share(needed: set[str], found: set[str], text: str) -> float:
    """Work out what share of some terms was found, leaving out grammar. Chinese characters are counted one by one.

    A query's pairs of such characters often straddle two words, and no text can be expected to have those.
    """
    words = {term for term in needed if not _IDEOGRAPH.search(term) and not _GRAMMAR.search(term)}
    characters = set(_IDEOGRAPH.findall(_GRAMMAR.sub("", "".join(needed))))
    if not words and not characters:
        return len(found) / (len(needed) or 1)

    in_found_terms = characters.intersection("".join(found))
    alone = {character for character in characters - in_found_terms if character in text}
    characters_found = len(in_found_terms) + _SHARE_OF_LONE_IDEOGRAPH * len(alone)
    amount_found = len(words & found) + characters_found / _IDEOGRAPHS_IN_A_WORD
    return amount_found / (len(words) + len(characters) / _IDEOGRAPHS_IN_A_WORD)


def _is_false_friend(query: Query, text: str, found: set[str]) -> bool:
    """Say whether a text in another language than the query's shares just one word, as French and English do `pain`."""
    if query.is_english or len(found) != 1 or len(text.split()) < _WORDS_THAT_SHOW_A_LANGUAGE:
        return False
    return min(found).isascii() and language_of_prose(text) != query.language


def _other_forms(query: Query, text: str) -> list[tuple[str, str]]:
    """Pair each of a query's terms with the text's words that have the same stem in a language of the store."""
    if not query.own_stems:
        return []
    terms_by_stem = {stem: term for term, stem in query.own_stems}
    pairs = []
    for word in set(terms.accented_words(text)):
        for language in query.languages:
            term = terms_by_stem.get(stems.of_word(word, language))
            if term:
                pairs.append((term, word))
    return pairs
