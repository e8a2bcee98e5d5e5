"""Cutting text into the terms of the keyword index. Queries and passages go through the same cuts."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import Stemmer

# Scripts that do not mark where words end: Thai, Lao, Burmese, Khmer, kana, Han, and Hangul with its attached endings.
_UNSPACED = (
    "\u0e01-\u0ede\u1000-\u1049\u1780-\u17d3\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uac00-\ud7a3\U00020000-\U0003134f"
)
_INDIC = "\u0900-\u0963\u0966-\u0dff"  # their vowel signs are not letters to `\w`
_WORD = re.compile(rf"[{_UNSPACED}]+|\b[CFcf](?:\+\+|#)(?!\w)|(?:[^\W{_UNSPACED}]|[{_INDIC}])+")
_ASCII_WORD = re.compile(r"\b[CFcf](?:\+\+|#)(?!\w)|\w+", re.ASCII)  # the same for such a text, and faster
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
# Accents on Latin, Greek and Cyrillic letters, Hebrew and Arabic vowel points, and the soft hyphen.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652\u0640\u00ad]")
# Letters that Unicode does not take apart into a plain letter and an accent, and how they are typed without them.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ŧ": "t", "æ": "ae", "œ": "oe", "þ": "th"}
)
_SHIFTED_AFTER_DIGIT = re.compile("(?<=[0-9])(?=[⁰¹²³⁴-⁹ⁿ₀-₉¼-¾⅐-⅞])")
_RAISED_DIGITS = re.compile("[⁰¹²³⁴-⁹]+")
_IDENTIFIER_BREAK = re.compile(r"_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
# A log's colour codes, and in code, the prefix and line feed that interrupt a message written over several lines.
_NOT_WORDS = re.compile(r"""\x1b\[[0-9;?]*[A-Za-z]|\n[ \t]*[frbu]{1,2}(?=["'])|(?:\\n)+(?![a-z])""")
_WITHOUT_SPACES = re.compile(r"\S+")
_LONGEST_TERM = 64
_SPACES_FOR_PUNCTUATION = bytes(code if chr(code).isalnum() or chr(code) == "_" else ord(" ") for code in range(256))
_MOST_WORDS_REMEMBERED = 100_000

STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after again all also am an and any are as at be because been before being between both but by can
        could d did didn do does doesn doing don during each for from get had has have having he her here hers him his
        how i if in into is isn it its just ll m me might more most must my no nor not of on once only or other our
        ours over re s shall she should so some such t than that the their theirs them then there these they this
        those through to too until us ve very was we were what when where which while who whom whose why will with
        would you your yours""",
    )
)

_stemmer = Stemmer.Stemmer("english", 0)
_stemming = threading.Lock()


def words(text: str) -> list[str]:
    """List a text's words, without accents. A run of an unspaced script counts as one word."""
    if "'" in text or '"' in text or "\\" in text or "\x1b" in text:  # or else the pattern cannot match
        text = _NOT_WORDS.sub(" ", text)
    if text.isascii():
        return _ascii_words(text)
    found = []
    for is_ascii, lines in groupby(text.split("\n"), key=str.isascii):  # one accent should not slow a whole text
        run = "\n".join(lines)
        if is_ascii:
            found += _ascii_words(run)
        else:
            found += _WORD.findall(without_accents(_with_raised_digits_apart(run)))
    return found


def _ascii_words(text: str) -> list[str]:
    """List the words of a text in ASCII. Only names such as C++ and F# need a pattern, which is slower."""
    if "+" in text or "#" in text:
        lower = text.lower()
        if "++" in lower or "c#" in lower or "f#" in lower:
            return _ASCII_WORD.findall(text)
    return text.encode().translate(_SPACES_FOR_PUNCTUATION).decode().split()


def accented_words(text: str) -> list[str]:
    """List a text's words with their accents, except those of unspaced scripts."""
    composed = unicodedata.normalize("NFKC", _RAISED_DIGITS.sub(" ", _NOT_WORDS.sub(" ", text)))
    found = _WORD.findall(_OPTIONAL_MARKS.sub("", composed))
    return [word for word in found if not is_unspaced(word)]


def _with_raised_digits_apart(text: str) -> str:
    """Set off raised digits, which are about to become plain ones.

    `10³` must not be found as 103, nor `1½` as 11. `m²` is cut as `m_2` is, so both `m` and `m2` find it, and a
    footnote's mark does not hide its word.
    """
    text = _SHIFTED_AFTER_DIGIT.sub(" ", text)
    return _RAISED_DIGITS.sub(r"_\g<0>_", text)


def without_accents(text: str) -> str:
    """Remove the marks that people often leave out when they type."""
    if text.isascii():
        return text
    decomposed = unicodedata.normalize("NFKD", text)
    return unicodedata.normalize("NFC", _OPTIONAL_MARKS.sub("", decomposed))


def is_unspaced(word: str) -> bool:
    """Say whether a word or a term is in a script that does not mark where words end."""
    return _IS_UNSPACED.match(word) is not None


def parts(word: str) -> list[str]:
    """List the parts of an identifier: `loadUser_prefs` has three. Any other word has one."""
    return [part for part in _IDENTIFIER_BREAK.split(word) if part]


class WordTerms(NamedTuple):
    """The terms of one word."""

    ordered: tuple[str, ...]
    """Its terms as a phrase has them. They do not depend on its case."""
    extra: tuple[str, ...]
    """The other terms that it can be found by."""
    asked: tuple[str, ...]
    """Those that a query looks for, which leaves out stop words."""

    @property
    def all(self) -> tuple[str, ...]:
        """Every term that the index has for it."""
        return self.ordered + self.extra


@lru_cache(maxsize=50_000)
def cut(word: str) -> WordTerms:
    """Cut a word into stemmed terms.

    `load_user_prefs` and `loadUserPrefs` both give `load`, `user`, `pref` and `loaduserpref`.
    """
    if _is_simple(word):
        stem = (_stem(word),)
        return WordTerms(ordered=stem, extra=(), asked=() if word.lower() in STOP_WORDS else stem)
    if is_unspaced(word):
        return _cut_unspaced(word)
    word = word.replace("++", "pp").replace("#", "sharp")
    ordered = [part.casefold() for part in word.split("_") if part]

    forms = list(ordered)
    for part in parts(word):
        if part.casefold() not in forms:
            forms.append(part.casefold())
    joined = "".join(ordered)
    if joined and joined not in forms:
        forms.append(joined)
    for form in ordered:
        if not form.isascii() and form.translate(_PLAIN_LETTERS) not in forms:
            forms.append(form.translate(_PLAIN_LETTERS))

    with _stemming:
        stems = tuple(_stemmer.stemWords([form[:_LONGEST_TERM] for form in forms]))
    asked = tuple(stem for form, stem in zip(forms, stems, strict=True) if form not in STOP_WORDS)
    return WordTerms(ordered=stems[: len(ordered)], extra=stems[len(ordered) :], asked=asked)


def _is_simple(word: str) -> bool:
    """Say whether a word has only one term, as most do: it is in ASCII, and has no parts."""
    return word.isascii() and word.isalnum() and word[1:] == word[1:].lower()


def _stem(simple_word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(simple_word[:_LONGEST_TERM].lower()))


def _cut_unspaced(run: str) -> WordTerms:
    """Cut a run of a script without spaces into its pairs of characters. It is also found by each character."""
    if len(run) == 1:
        return WordTerms(ordered=(run,), extra=(), asked=(run,))
    pairs = tuple(run[start : start + 2] for start in range(len(run) - 1))
    return WordTerms(ordered=pairs, extra=tuple(run), asked=pairs)


def sequence(text: str) -> list[str]:
    """List the terms of a text in order, as a phrase has them."""
    terms: list[str] = []
    for word in words(text):
        terms += cut(word).ordered
    return terms


class _SpacedTerms(dict[str, tuple[str, str]]):
    """For each word that was met lately, its ordered terms and its extra ones, each with spaces between them.

    Indexing looks up every word of every text, for which a plain dictionary is much faster than `cut`'s cache.
    """

    def __missing__(self, word: str) -> tuple[str, str]:
        if len(self) >= _MOST_WORDS_REMEMBERED:
            self.clear()
        if _is_simple(word):
            spaced = (_stem(word), "")
        else:
            word_terms = cut(word)
            spaced = (" ".join(word_terms.ordered), " ".join(word_terms.extra))
        self[word] = spaced
        return spaced


_spaced_terms = _SpacedTerms()


def indexed(text: str) -> str:
    """Return all the terms of a text, separated by spaces. The extra ones come last, so they interrupt no phrase."""
    by_word = list(map(_spaced_terms.__getitem__, words(text)))
    if not by_word:
        return ""
    ordered, extra = zip(*by_word, strict=True)
    return " ".join(filter(None, ordered + extra))


def content_terms(text: str) -> list[str]:
    """List the terms of a text that say something: all but the stop words."""
    terms: list[str] = []
    for word in words(text):
        terms += cut(word).asked
    return terms


def commonest(text: str, count: int = 24) -> tuple[str, ...]:
    """List the content terms that a text uses most."""
    counts = Counter(content_terms(text))
    return tuple(term for term, _ in counts.most_common(count))


def places(text: str, wanted: Collection[str]) -> list[tuple[int, str]]:
    """Find the wanted terms in a text. For each use of one, give about the offset at which it ends, and the term."""
    wanted = set(wanted)
    all_words = words(text)
    wanted_by_word = {word: wanted.intersection(cut(word).all) for word in set(all_words)}

    found = []
    word_end = 0
    for word in all_words:
        if not wanted_by_word[word]:
            continue
        word_start = _find_word(text, word, word_end)
        word_end = word_start + len(word)
        for term in wanted_by_word[word]:
            if is_unspaced(word):  # such a "word" may be a whole sentence
                found.append((word_start + word.find(term) + len(term), term))
            else:
                found.append((word_end, term))
    return found


def _find_word(text: str, word: str, start: int) -> int:
    """Find a word in a text from `start` on, even if the text has it with accents. Gives `start` if it is not there."""
    offset = text.find(word, start)
    if offset >= 0:
        return offset
    for run in _WITHOUT_SPACES.finditer(text, start):
        if word in words(run[0]):
            return run.start()
    return start
