"""Changing the case of a marked text, as a style's `text-case` asks."""

import re

from lorewell.manuscripts.csl.marked_text import ANY_MARK, END, OPEN_QUOTE, TextMark, unmarked

_WORD = re.compile(r"\w[\w’.]*+")
_SMALL_WORDS = {
    *("a", "about", "an", "and", "as", "at", "but", "by", "de", "down", "for", "from", "in", "into", "nor", "of", "on"),
    *("onto", "or", "over", "so", "than", "the", "till", "to", "up", "v.", "van", "versus"),
    *("via", "von", "vs.", "with", "yet"),
}
_KEEPING_CASE = (TextMark.KEEP_CASE, TextMark.LINK, TextMark.SUPERSCRIPT, TextMark.SUBSCRIPT, TextMark.SMALL_CAPS)
_STARTS_ANEW = re.compile(rf"(?:[:?!.—]\s*+|{OPEN_QUOTE})[^\w]*+\Z")
_LOOK_BEHIND = 8


def in_case(text: str, case: str) -> str:
    """Change a text's case, except where its record protects it."""
    protected = _protected_offsets(text)
    words = list(_WORD.finditer(text))
    characters = list(text)
    for word in words:
        if word.start() in protected:
            continue
        changed = _word_in_case(word, case, is_first=word is words[0], is_last=word is words[-1])
        characters[word.start() : word.end()] = [changed] + [""] * (len(word[0]) - 1)
    return "".join(characters)


def _word_in_case(word: re.Match[str], case: str, *, is_first: bool, is_last: bool) -> str:
    """Change one word. One that has capitals inside it, such as mRNA, gets no other."""
    text = word[0]
    if case == "lowercase":
        return text.lower()
    if case == "uppercase":
        return text.upper()
    before = word.string[max(word.start() - _LOOK_BEHIND, 0) : word.start()]
    if case == "sentence" and not is_first:
        return text.lower() if text.istitle() and len(text) > 1 and not _STARTS_ANEW.search(before) else text
    is_rest_of_word = unmarked(before)[-1:].isalnum() or before.endswith("’")
    if not text.islower() or is_rest_of_word or not text[0].isalpha():
        return text
    capitalised = text[0].upper() + text[1:]
    if is_first or case == "capitalize-all":
        return capitalised
    if case != "title" or not _is_latin(text[0]):
        return text
    is_small = text in _SMALL_WORDS or text.rstrip(".") in _SMALL_WORDS or text.startswith(("d’", "l’"))
    starts_compound = word.string.startswith("-", word.end()) and not before.endswith("-")
    if is_small and not (is_last or starts_compound or _STARTS_ANEW.search(before)):
        return text
    return capitalised


def _is_latin(letter: str) -> bool:
    """Tell a letter of an English word from a Greek one, which is a symbol there."""
    return letter < "\u0370"


def _protected_offsets(text: str) -> set[int]:
    offsets: set[int] = set()
    open_marks: list[re.Match[str]] = []
    for mark in ANY_MARK.finditer(text):
        if mark[0] in tuple(TextMark):
            open_marks.append(mark)
        elif mark[0] == END and open_marks:
            opening = open_marks.pop()
            if opening[0] in _KEEPING_CASE:
                offsets.update(range(opening.start(), mark.start()))
    return offsets
