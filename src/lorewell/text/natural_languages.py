"""Telling which human language a text is written in.

Google's CLD3 names the language. Alone it takes some code, names and terse English for other languages, so it is shown
only the words of the prose, and its answer needs support from those words.
"""

import re
import threading
from collections import Counter
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from lorewell.text import common_words

if TYPE_CHECKING:
    from gcld3 import NNetLanguageIdentifier

ENGLISH = "english"

_RARE = "rare"  # stands for any language that is not in `_NAMES`
_SEARCHED_CHARS = 20_000
_SAMPLE_CHARS = 600
_SAMPLE_PIECES = 3
_DETECTOR_BYTES = 240
_LEAST_WORDS = 3
_LEAST_UNSPACED_CHARS = 4
_LETTERS_PER_IDEOGRAPH = 3
_WORDS_PER_SIGN = 8  # prose has a common or accented word at least this often
_LEAST_WORDS_WITHOUT_SIGNS = 8
_LIKELY = 0.7
_CERTAIN = 0.999

_FRONT_MATTER = re.compile(r"\A---\r?\n.*?\n---", re.DOTALL)
_CODE = re.compile(r"```.*?(?:```|\Z)|~~~.*?(?:~~~|\Z)|`[^`\n]*`", re.DOTALL)
_ARGUMENTS = re.compile(r"\((?<=\w\()[^()\n]*\)")
_CUT_WORD = re.compile(r"\A[!-ɏ]+| [!-ɏ]+\Z")
_PUNCTUATION = ".,;:!?¿¡\"'()[]*«»„“”‘’…"
_LATIN_WORD = re.compile(r"[a-zß-öø-ɏḀ-ỿ\u0300-\u036f]+(?:['’·-][a-zß-öø-ɏḀ-ỿ]+)*")
# Greek to Myanmar, Georgian and Ethiopic; Khmer; Greek with accents; kana; ideographs; Hangul.
_OTHER_SCRIPT = re.compile(r"[\u0370-\u139f\u1780-\u17ff\u1f00-\u1fff\u3041-\u30ff\u3400-\u9fff\uac00-\ud7a3]+")
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\ud7a3]")
_IDEOGRAPH = re.compile(r"[\u3041-\ud7a3]")
_KANA = re.compile(r"[\u3041-\u30fa]")
_RUSSIAN_LETTERS = re.compile(r"[а-яё ]+")
_NOT_BULGARIAN = re.compile(r"[ыэё]|ь(?!о)")

_NAMES = {
    "af": "afrikaans", "am": "amharic", "ar": "arabic", "az": "azerbaijani", "be": "belarusian", "bg": "bulgarian",
    "bn": "bengali", "ca": "catalan", "cs": "czech", "cy": "welsh", "da": "danish", "de": "german", "el": "greek",
    "en": ENGLISH,
    "eo": "esperanto", "es": "spanish", "et": "estonian", "eu": "basque", "fa": "persian", "fi": "finnish",
    "fil": "filipino", "fr": "french", "ga": "irish", "gl": "galician", "gu": "gujarati", "hi": "hindi",
    "hu": "hungarian", "hy": "armenian", "id": "indonesian", "is": "icelandic", "it": "italian", "iw": "hebrew",
    "ja": "japanese", "ka": "georgian", "kk": "kazakh", "km": "khmer", "kn": "kannada", "ko": "korean", "ky": "kyrgyz",
    "lo": "lao", "lt": "lithuanian", "lv": "latvian", "mk": "macedonian", "ml": "malayalam", "mn": "mongolian",
    "mr": "marathi", "mt": "maltese", "my": "burmese", "ne": "nepali", "nl": "dutch", "no": "norwegian",
    "pa": "punjabi", "pl": "polish", "ps": "pashto", "pt": "portuguese", "ro": "romanian", "ru": "russian",
    "sd": "sindhi", "si": "sinhala", "sk": "slovak", "sl": "slovenian", "sq": "albanian", "sr": "serbian",
    "st": "sesotho", "sv": "swedish", "sw": "swahili", "ta": "tamil", "te": "telugu", "tg": "tajik", "th": "thai",
    "tr": "turkish", "uk": "ukrainian", "ur": "urdu", "vi": "vietnamese", "yi": "yiddish", "zh": "chinese",
    # CLD3 hardly tells these from a sister language, whose stemmer serves them.
    "bs": "serbian", "hr": "serbian", "ms": "indonesian",
}  # fmt: skip
"""By CLD3's code, the name of a language."""

_SCANDINAVIAN = frozenset({"danish", "norwegian", "swedish"})

_COMMON_IN_OTHER_LANGUAGES = frozenset[str]().union(*common_words.OTHER_LANGUAGES.values())

_detecting = threading.Lock()


class _Guess(NamedTuple):
    """What CLD3 makes of a text."""

    language: str
    probability: float


class _Clues(NamedTuple):
    """What some words in Latin letters show of their language, without CLD3."""

    ordinary: set[str]
    """Those in lower case. A capital within a sentence marks a name, which says nothing of the language around it."""
    distinct: set[str]
    """The ordinary words and the first one."""
    accented: set[str]
    english_count: int
    """How many are common in English alone."""
    votes: Counter[str]
    """For each other language, how many are common in it."""

    @classmethod
    def of(cls, words: list[str]) -> "_Clues":
        """Gather the clues in one or more words."""
        ordinary = {word for word in words if word.islower()}
        distinct = {words[0].lower(), *ordinary}
        return cls(
            ordinary=ordinary,
            distinct=distinct,
            accented={word for word in ordinary if not word.replace("’", "").isascii()},
            english_count=len(distinct & common_words.ENGLISH),
            votes=_votes(distinct),
        )

    @property
    def most_votes(self) -> int:
        """The votes of the language that has most."""
        return max(self.votes.values(), default=0)

    @property
    def is_long(self) -> bool:
        """Whether there are enough words for CLD3 to be trusted without other signs."""
        return len(self.ordinary) >= _LEAST_WORDS_WITHOUT_SIGNS

    @property
    def allow_another_language(self) -> bool:
        """Whether a word is foreign or accented, or else the text is long and has no word that English shares."""
        if self.votes or self.accented:
            return True
        return self.is_long and self.distinct.isdisjoint(common_words.ENGLISH_OR_OTHER)


def language_of_prose(text: str) -> str:
    """Name the language of a text, from a sample of it. When unsure, or if it is too short, say "english".

    A language that Snowball has is named as PyStemmer names its algorithm. Others have plain names, such as "chinese".
    """
    sample = _sample(text)
    latin_words = _latin_words(sample)
    other_words = [] if sample.isascii() else _OTHER_SCRIPT.findall(sample.lower())
    if _outweigh(other_words, latin_words):
        return _language_in_other_script(other_words)
    return _language_in_latin_script(latin_words)


def _sample(text: str) -> str:
    """Take a few evenly spaced pieces of a text, without its front matter and what Markdown marks as code."""
    prose = _FRONT_MATTER.sub("", text[:_SEARCHED_CHARS])
    if "`" in prose or "~~~" in prose:
        prose = _CODE.sub(" ", prose)
    if len(prose) <= _SAMPLE_CHARS:
        return prose
    step = len(prose) // _SAMPLE_PIECES
    pieces = []
    for number in range(_SAMPLE_PIECES):
        piece = prose[number * step :][: _SAMPLE_CHARS // _SAMPLE_PIECES]
        pieces.append(_CUT_WORD.sub("", piece))
    return " ".join(pieces)


def _latin_words(sample: str) -> list[str]:
    """List the words in Latin letters, leaving out numbers, paths, acronyms and the names of code."""
    words = []
    for token in _ARGUMENTS.sub("_", sample).split():
        is_plain = token.islower() and token.isalpha() and token.isascii()  # as most are
        word = token if is_plain else _latin_word(token)
        if word:
            words.append(word)
    return words


@lru_cache(maxsize=20_000)
def _latin_word(token: str) -> str:
    """Return a token without its punctuation if it is such a word, or else nothing."""
    word = token.strip(_PUNCTUATION)
    has_inner_capital = word[1:] != word[1:].lower()
    return word if not has_inner_capital and _LATIN_WORD.fullmatch(word.lower()) else ""


def _outweigh(other_words: list[str], latin_words: list[str]) -> bool:
    """Say whether the words in other scripts are the text itself, and not a name or a quotation within it."""
    letters = "".join(other_words)
    if len(other_words) < _LEAST_WORDS and len(_UNSPACED.findall(letters)) < _LEAST_UNSPACED_CHARS:
        return False
    weight = len(letters) + len(_IDEOGRAPH.findall(letters)) * (_LETTERS_PER_IDEOGRAPH - 1)
    latin_weight = sum(map(len, latin_words))
    if common_words.ENGLISH.isdisjoint(word.lower() for word in latin_words):
        return 2 * weight > latin_weight  # terms and commands in English are usual in any language
    return weight > 2 * latin_weight


def _language_in_other_script(words: list[str]) -> str:
    """Name the language of words that are not in Latin letters."""
    text = " ".join(words)
    if _KANA.search(text):
        return "japanese"
    guess = _detect(text)
    if guess.language == "japanese":
        return "chinese"
    if _RUSSIAN_LETTERS.fullmatch(text):
        # CLD3 takes many a short Russian sentence for a neighbour, whose own letters it lacks.
        is_bulgarian = guess.language == "bulgarian" and guess.probability > _LIKELY and not _NOT_BULGARIAN.search(text)
        if not is_bulgarian and guess.probability < _CERTAIN:
            return "russian"
    return _named(guess.language)


def _language_in_latin_script(words: list[str]) -> str:
    """Name the language of words in Latin letters, if they bear CLD3 out or their common words leave no doubt."""
    if len(words) < _LEAST_WORDS:
        return ENGLISH
    clues = _Clues.of(words)
    if _is_mostly_english(clues) or _is_list_of_names(words, clues) or not clues.allow_another_language:
        return ENGLISH

    guess = _detect(" ".join(words))
    if _needs_no_support(guess, clues):
        return _named(guess.language)
    language = _corrected_by_votes(guess, clues)
    return _named(language) if _is_borne_out(language, guess, clues) else ENGLISH


def _is_mostly_english(clues: _Clues) -> bool:
    """Say whether there are common English words, and at least as many as there are signs of another language."""
    return clues.english_count > 0 and clues.english_count >= clues.most_votes + len(clues.accented)


def _is_list_of_names(words: list[str], clues: _Clues) -> bool:
    """Say whether most words have a capital, and the others are only such as `van` and `de`."""
    return len(words) > 2 * len(clues.ordinary) and clues.ordinary <= common_words.NAME_PARTICLES


def _needs_no_support(guess: _Guess, clues: _Clues) -> bool:
    """Say whether CLD3's guess stands alone: English is likely, or it is certain of a long text with no English."""
    if guess.language == ENGLISH and guess.probability > _LIKELY:
        return True
    return guess.probability > _CERTAIN and clues.is_long and clues.english_count == 0


def _corrected_by_votes(guess: _Guess, clues: _Clues) -> str:
    """Return the language with most common words if they outvote CLD3's guess, and otherwise that guess."""
    if clues.most_votes <= clues.votes[guess.language]:
        return guess.language
    # One common word is enough against a weak guess at a rare language, or against a close sister.
    is_weak = guess.language == _RARE and guess.probability < _LIKELY
    is_doubtful = is_weak or _SCANDINAVIAN.issuperset([guess.language, *clues.votes])
    if clues.most_votes >= 2 or (is_doubtful and len(clues.votes) == 1):
        return clues.votes.most_common(1)[0][0]
    return guess.language


def _is_borne_out(language: str, guess: _Guess, clues: _Clues) -> bool:
    """Say whether enough of the words are accented, or common in a language, for them to be prose in it."""
    common = common_words.OTHER_LANGUAGES.get(language, frozenset())
    signs = len(clues.accented | (clues.distinct & common))
    if signs <= clues.english_count or signs * _WORDS_PER_SIGN < len(clues.distinct):
        return False
    is_weak_guess = language == guess.language and guess.probability < _LIKELY
    return signs > 1 or not is_weak_guess


def _named(language: str) -> str:
    """Take a language that has no name here for English."""
    return ENGLISH if language == _RARE else language


def _votes(words: set[str]) -> Counter[str]:
    """Count, for each language but English, how many of its common words are among these."""
    votes: Counter[str] = Counter()
    foreign = words & _COMMON_IN_OTHER_LANGUAGES
    if not foreign:
        return votes
    for language, common in common_words.OTHER_LANGUAGES.items():
        if not common.isdisjoint(foreign):
            votes[language] = len(common & foreign)
    return votes


def _detect(text: str) -> _Guess:
    """Ask CLD3 for a text's language."""
    with _detecting:
        result = _detector().FindLanguage(text)
    return _Guess(language=_NAMES.get(result.language, _RARE), probability=result.probability)


@cache
def _detector() -> "NNetLanguageIdentifier":
    from gcld3 import NNetLanguageIdentifier

    return NNetLanguageIdentifier(min_num_bytes=0, max_num_bytes=_DETECTOR_BYTES)
