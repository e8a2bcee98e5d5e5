"""Reading one page of a PDF: its text, the values of its form and its comments."""

import re
import unicodedata
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from pypdfium2 import PdfPage

from lorewell.sources.document import Highlight
from lorewell.sources.readers.pdfs import (
    annotations,
    form_labels,
    layers,
    legibility,
    markup,
    mending,
    raised_digits,
    turned_pages,
)
from lorewell.sources.readers.pdfs.page_characters import PageBox, PageCharacters
from lorewell.text import formats

_LIGATURES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")  # Latin ligatures, and the joined forms of Arabic
_LINE_END_HYPHEN = re.compile(r"[\ufffe\x02]\n?(?P<rest>\w*)")
_LAST_WORD = re.compile(r"\w*\Z")
_LONGEST_WORD = 40  # letters
# Words that English joins to another with a hyphen, as in dose-dependent, unless that is a prefix.
_COMPOUND = re.compile(
    r"(?!inter-|under-|over-|trans-|ultra-|super-|sub)\w{4,}-"
    r"(?:(?:in)?dependent|based|related|induced|specific|mediated|driven|oriented|associated|adjusted|controlled)"
    r"|\w{4,}(?<!po)ly-\w{4,}(?:ed|ing|ent|able)"
    r"|(?:single|self|well)-(?!ton|ness|less|ish|hood|spring)\w{4,}"
)
_LATIN_BEFORE_RIGHT_TO_LEFT = re.compile("(?<=[A-Za-z])(?=[\u05d0-\u05ea\u0621-\u064a\u0671-\u06d3])")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\uffff]")
_MOST_GARBLED_KEPT = 0.8  # beyond this share, a page counts as having no text, so that OCR reads it
_LEAST_GARBLED_REPORTED = 0.1


@dataclass(frozen=True, kw_only=True)
class PageReading:
    """The text of a page, and what could not be read of it."""

    text: str
    is_garbled: bool
    has_text_outside: bool
    has_hidden_layer: bool
    has_fields: bool
    attached_files: list[str]
    highlights: list[Highlight]
    """In reading order, and without their page. One that lies over no text has none."""


def read(page: PdfPage, form: Any) -> PageReading:
    """Read a page. Its comments, and the fields that have no label, follow its own text, each on a marked line."""
    laid_over = annotations.of_page(page, form)
    turned_pages.turn_upright(page)
    has_hidden_layer = layers.drop_hidden_text(page)
    with closing(page.get_textpage()) as text_page:
        characters = PageCharacters(text_page)
        garbled_share = legibility.garbled_share(characters)
        has_text_outside = False
        if garbled_share > _MOST_GARBLED_KEPT:
            characters.erase(0, len(characters.text))
        else:
            has_text_outside = mending.drop_outside(characters, PageBox(*page.get_bbox()))
            _mend(characters)
        highlights = markup.highlights(page, characters, _cleaned)
        unplaced = form_labels.place(characters, laid_over.fields)

    lines = [_cleaned(characters.joined())]
    lines.extend(f"{formats.FIELD_MARK}{field}" for field in unplaced)
    lines.extend(f"{formats.COMMENT_MARK}{comment}" for comment in laid_over.comments)
    return PageReading(
        text="\n".join(lines),
        is_garbled=garbled_share > _LEAST_GARBLED_REPORTED,
        has_text_outside=has_text_outside,
        has_hidden_layer=has_hidden_layer,
        has_fields=bool(laid_over.fields),
        attached_files=laid_over.attached_files,
        highlights=highlights,
    )


def _mend(characters: PageCharacters) -> None:
    mending.drop_repeats(characters)
    mending.join_broken_lines(characters)
    uneven_words = characters.uneven_words()
    mending.part_glued_lines(characters, uneven_words)
    mending.part_fused_words(characters)
    mending.join_accents(characters)
    raised_digits.mark(characters)
    raised_digits.mark_endings(characters, uneven_words)
    mending.drop_doubled_symbols(characters)
    if mending.RIGHT_TO_LEFT.search(characters.text):
        mending.order_joined_letters(characters)


def _cleaned(text: str) -> str:
    """Join the words that a line's end broke, drop control characters, and spell out ligatures."""
    text = text.replace("\r\n", "\n")
    text = _LINE_END_HYPHEN.sub(_rejoined, text)
    text = _CONTROLS.sub("", text)
    text = _LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = _LATIN_BEFORE_RIGHT_TO_LEFT.sub(" ", text)  # pdfium loses that space when it turns the line round
    return text.strip()


def _rejoined(hyphen: re.Match[str]) -> str:
    """Return what replaces a hyphen at a line's end together with the rest of its word.

    Before a small letter the hyphen only broke a word, unless the page has that word with a hyphen elsewhere, or
    it is a usual kind of compound. Otherwise it belongs to a name such as COVID-19, and stays.
    """
    text = hyphen.string
    rest = hyphen["rest"]
    start = _LAST_WORD.findall(text, max(0, hyphen.start() - _LONGEST_WORD), hyphen.start())[0]
    hyphenated = f"{start}-{rest}".lower()
    if rest[:1].islower() and hyphenated not in text.lower() and not _COMPOUND.fullmatch(hyphenated):
        return rest
    return "-" + rest
