"""The place in a work that a citation names, such as `pp. 33-35` or `chap. 2`."""

import re
from typing import NamedTuple

PAGE = "page"

_SPELLINGS = {
    PAGE: "p. pp. p pp pg. page pages S. Seite pág. págs. pag. blz.",
    "appendix": "app. apps. appendix appendices",
    "book": "bk. bks. book books",
    "chapter": "ch. chs. chap. chaps. chapter chapters Kap. Kapitel cap. chapitre",
    "column": "col. cols. column columns",
    "equation": "eq. eqs. equation equations",
    "figure": "fig. figs. figure figures Abb.",
    "folio": "fol. fols. folio folios",
    "issue": "no. nos. number numbers",
    "line": "l. ll. line lines",
    "note": "n. nn. note notes",
    "opus": "op. opp. opus opera",
    "paragraph": "para. paras. paragraph paragraphs ¶ ¶¶",
    "part": "pt. pts. part parts",
    "section": "sec. secs. section sections § §§",
    "sub-verbo": "s.v. s.vv.",
    "table": "tbl. tbls. table tables",
    "verse": "v. vv. verse verses",
    "volume": "vol. vols. volume volumes Bd.",
}
"""For each of CSL's kinds of locator, the ways to write it."""
_KINDS = {spelling.casefold(): kind for kind, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_LABEL = "|".join(re.escape(spelling) for spelling in sorted(_KINDS, key=len, reverse=True))
# Every write imports this module, so the long patterns are compiled only when they are used.
_LABELLED = rf"(?i)({_LABEL})(?:(?<=[.§¶])|(?![^\W\d]))\s*"
_NUMBER = r"(?:[^\W\d]{0,3}\d\w*+(?:[.:]\d\w*+)*(?:(?<=f)\.)?|(?:[ivxlcdm]++|[IVXLCDM]++)(?![\w.'’]\w|\w))"
_NUMBERS = rf"{_NUMBER}(?:\s*+(?:-{{1,2}}|[–—,&])\s*+{_NUMBER})*"
_BRACED = re.compile(r"\{([^{}]*)\}")


class Locator(NamedTuple):
    """A place in a work."""

    kind: str
    """As CSL names it, such as `page` or `chapter`."""
    value: str


def split(after_key: str) -> tuple[Locator | None, str]:
    """Divide what follows a citation's key into its locator and its suffix. A bare number is a page."""
    text = after_key.lstrip()
    if text.startswith((",", ":")):
        text = text[1:].lstrip()
    braced = _BRACED.match(text)
    if braced:
        kind, value = _without_label(braced[1].strip())
        locator = Locator(kind=kind or PAGE, value=value) if value else None
        return locator, text[braced.end() :]

    kind, rest = _without_label(text)
    numbers = re.match(_NUMBERS, rest) or _BRACED.match(rest)
    if numbers is None or not (kind or re.search(r"\d", numbers[0])):
        return None, after_key
    value = numbers[0].strip("{}").replace("--", "-")
    return Locator(kind=kind or PAGE, value=value), rest[numbers.end() :]


def page_in(text: str) -> re.Match[str] | None:
    """Find the first pages that a text names as such, as `sec. 1, p. 219` does. Their numbers are the group `value`."""
    labels = "|".join(re.escape(spelling) for spelling in _SPELLINGS[PAGE].split())
    return re.search(rf"(?<![\w.])(?i:{labels})(?:(?<=\.)|(?![^\W\d]))\s*(?P<value>{_NUMBERS})", text)


def _without_label(text: str) -> tuple[str, str]:
    """Return the kind of locator that a text starts by naming, which may be none, and the rest of the text."""
    label = re.match(_LABELLED, text)
    if label is None:
        return "", text
    return _KINDS.get(label[1].casefold(), ""), text[label.end() :]
