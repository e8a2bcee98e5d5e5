"""One reference, whichever format it came in."""

import re
from dataclasses import dataclass, field

from lorewell.core.errors import quote
from lorewell.core.types import Data

# What a record has under `custom`, as CSL has no variable for it.
COLLECTIONS = "collections"
FILES = "files"
ARXIV = "arxiv"
BIBTEX = "bibtex"
"""The entry's `type`, the `fields` that its variables would not give back to the letter, and those it `inherited`.

It also has its file's `preamble`, if it uses a command that is in that.
"""
RIS = "ris"
"""The values of each RIS tag that stands for no variable."""

CUT_SHORT = "cut_short"
"""The key in an export's metadata that is set if its file ends in the middle of an entry."""

_PAGE_DASH = re.compile(r" ?[-\u2010-\u2015]+ ?")
_KEY_IN_NOTE = re.compile(r"(?:citation[ -]key|^bibtex): ?([^\s,<]+)", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, kw_only=True)
class LibraryReference:
    """What a library says of one work."""

    csl: Data
    """The record as a CSL-JSON item. Its `id` is the citation key, or is absent if the library gives none."""
    keywords: list[str] = field(default_factory=list)
    collections: list[str] = field(default_factory=list)
    """Each with the collections around it, as in `Thesis/Methods`."""
    files: list[str] = field(default_factory=list)
    """The paths of its attachments as the library gives them: absolute, or relative to the export."""


@dataclass(frozen=True, kw_only=True)
class Bibliography:
    """The references that were read from one file."""

    references: list[LibraryReference]
    warnings: list[str]
    """Clauses about the file, such as "the entry at line 7 was not read: …"."""
    is_cut_short: bool = False
    """Whether it ends in the middle of an entry."""


def reference_of(csl: Data) -> LibraryReference:
    """Make the reference for a record, which has its collections and files under `custom`."""
    custom = csl.get("custom", {})
    return LibraryReference(
        csl=csl,
        keywords=split_keywords(csl.get("keyword", "")),
        collections=custom.get(COLLECTIONS, []),
        files=custom.get(FILES, []),
    )


def set_custom(csl: Data, name: str, value: object) -> None:
    """Keep something that CSL has no variable for in a record, unless it is empty."""
    if value:
        csl.setdefault("custom", {})[name] = value


def split_keywords(text: str) -> list[str]:
    """Split a list of keywords at its semicolons or line ends, or if it has none, at its commas."""
    if not text:
        return []
    text = text.replace("\n", ";")
    separator = ";" if ";" in text else ","
    keywords = dict.fromkeys(map(str.strip, text.split(separator)))
    keywords.pop("", None)
    return list(keywords)


def join_keywords(keywords: list[str]) -> str:
    """Join keywords so that `split_keywords` gives them back, even one such as `Neoplasms, Experimental`."""
    if not any("," in keyword for keyword in keywords):
        return ", ".join(keywords)
    if len(keywords) == 1:
        return keywords[0] + ";"
    return "; ".join(keywords)


def page_range(text: str) -> str:
    """Return pages with the one plain hyphen between them that processors look for."""
    return _PAGE_DASH.sub("-", text)


def key_in_note(note: str) -> str:
    """Return the citation key that Zotero or Better BibTeX has put in a note, or an empty one."""
    match = _KEY_IN_NOTE.search(note)
    return match[1] if match else ""


class ReferenceList:
    """Gathers the records of one file, so that no two of them have the same key."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self.is_cut_short = False
        self._references: list[LibraryReference] = []
        self._by_key: dict[str, Data] = {}
        self._times_used: dict[str, int] = {}

    def add(self, csl: Data, place: str) -> None:
        """Add a record. `place` says where it is in the file, as in `at line 7`."""
        key = csl.get("id", "")
        if key in self._by_key:
            if csl == self._by_key[key]:
                self.warnings.append(f"the entry {quote(key)} {place} repeats an earlier one, and was read once")
                return
            csl["id"] = self._unused_key(key)
            self.warnings.append(
                f"the entry {place} has the key {quote(key)} of an earlier one, and was read as {quote(csl['id'])}"
            )
        if key:
            self._by_key[csl["id"]] = csl
        self._references.append(reference_of(csl))

    def finish(self) -> Bibliography:
        """Return all that was gathered."""
        return Bibliography(references=self._references, warnings=self.warnings, is_cut_short=self.is_cut_short)

    def _unused_key(self, key: str) -> str:
        number = self._times_used.get(key, 1) + 1
        while f"{key}-{number}" in self._by_key:
            number += 1
        self._times_used[key] = number
        return f"{key}-{number}"
