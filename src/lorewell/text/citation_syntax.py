"""Citations in Pandoc's syntax: `[see @smith2004, p. 3; -@chen2010]`, or in the sentence `@smith2004 [p. 3]`."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from lorewell.core.types import MARKDOWN, Item
from lorewell.text import front_matter, locators
from lorewell.text.locators import Locator
from lorewell.text.note_regions import NoteRegions, with_line_feeds

_MAYBE_KEY = re.compile(r"@(?<![^\W_]@)[\w{]")
# Pandoc's key ends at a double hyphen. But Zotero makes `saltzer_end--end_1984`, which is told from a dash by its end.
_PLAIN_KEY = r"\w(?:\w|[:.#$%&+?<>~/-](?=\w)|[:/](?=/)|-{2,3}(?=[^\W\d_]{1,60}+[\d_]))*"
_KEY = re.compile(rf"(?<![^\W_])(?P<minus>-)?@(?:\{{(?P<braced>[^\s{{}}]{{1,300}})\}}|(?P<plain>{_PLAIN_KEY}))")
_BRACKETS = re.compile(r"(?<!\^)\[(?!\^)(?:[^\[\]\n]|\n(?![ \t]*\n)){1,2000}\]")
_GAP_BEFORE_LOCATOR = re.compile(r"[ \xa0]?|[ ]*\n[ >]*")
_LINE_START = re.compile(r"\n[ \t>]*")


@dataclass(frozen=True, kw_only=True)
class Cite:
    """One work in a citation."""

    key: str
    start: int
    """The offset of its key in the text."""
    prefix: str = ""
    locator: Locator | None = None
    suffix: str = ""
    omits_author: bool = False


@dataclass(frozen=True, kw_only=True)
class CiteGroup:
    """A citation of one work or several, and where it stands in a text."""

    start: int
    end: int
    cites: tuple[Cite, ...]
    is_narrative: bool = False
    """Whether its first work's author is part of the sentence, as in `@smith2004 says`."""


def may_cite(item: Item) -> bool:
    """Say, without parsing it, whether an item could cite a work."""
    return any(_MAYBE_KEY.search(text) for text in _own_markdown(item))


def keys_cited_by(item: Item) -> list[str]:
    """List the distinct keys in an item's notes and, if it was written as Markdown, its content."""
    keys = []
    for text in _own_markdown(item):
        if not _MAYBE_KEY.search(text):
            continue
        body = front_matter.split(with_line_feeds(text)).body
        for group in groups_in(NoteRegions(body)):
            keys += [cite.key for cite in group.cites]
    return list(dict.fromkeys(keys))


def keys_in(text: str) -> list[str]:
    """List the keys in a plain list of them, such as `@smith2004, @chen2010`."""
    return [_key_of(match) for match in _KEY.finditer(text)]


def as_written(key: str) -> str:
    """Return a key as it must be written after `@`, which is in braces if its punctuation would end it."""
    return key if re.fullmatch(_PLAIN_KEY, key) else f"{{{key}}}"


def groups_in(note: NoteRegions) -> list[CiteGroup]:
    """List the citations in a text, in order."""
    brackets = {match.start(): match.end() for match in _BRACKETS.finditer(note.masked)}
    starts = re.compile(rf"\[|{_KEY.pattern}")
    groups = []
    position = 0
    while found := starts.search(note.masked, position):
        group: CiteGroup | None = None
        if found[0] != "[":
            group = _narrative_group(note, found, brackets)
        elif found.start() in brackets:
            group = _bracketed_group(note, found.start(), brackets[found.start()])
        position = found.end()
        if group:
            groups.append(group)
            position = group.end
    return groups


def _own_markdown(item: Item) -> list[str]:
    """List an item's texts that someone wrote as Markdown. In a saved page or an e-mail, `@name` cites nothing."""
    if item.content_type == MARKDOWN and item.kind not in ("code", "commits"):
        return [item.content, item.notes]
    return [item.notes]


def _bracketed_group(note: NoteRegions, start: int, end: int) -> CiteGroup | None:
    """Read the citation between two brackets; None if they hold no key."""
    keys = list(_KEY.finditer(note.masked, start, end))
    if not keys:
        return None
    return CiteGroup(start=start, end=end, cites=_cites(note, keys, start + 1, end - 1))


def _narrative_group(note: NoteRegions, key: re.Match[str], brackets: dict[int, int]) -> CiteGroup:
    """Read a key in a sentence, with the brackets after it unless they are a citation of their own."""
    first = Cite(key=_key_of(key), start=key.start(), omits_author=bool(key["minus"]))
    alone = CiteGroup(start=key.start(), end=key.end(), cites=(first,), is_narrative=not first.omits_author)
    opening = note.masked.find("[", key.end(), key.end() + 20)
    if opening not in brackets or not _GAP_BEFORE_LOCATOR.fullmatch(note.masked, key.end(), opening):
        return alone

    closing = brackets[opening] - 1
    later_keys = list(_KEY.finditer(note.masked, opening, closing))
    own_end = note.masked.find(";", opening, later_keys[0].start()) if later_keys else closing
    if own_end < 0:
        return alone
    locator, suffix = locators.split(_one_line(note.text[opening + 1 : own_end]))
    if suffix[:1].isalnum():
        suffix = f", {suffix}"
    cites = (replace(first, locator=locator, suffix=suffix), *_cites(note, later_keys, own_end + 1, closing))
    return replace(alone, end=closing + 1, cites=cites)


def _cites(note: NoteRegions, keys: list[re.Match[str]], start: int, end: int) -> tuple[Cite, ...]:
    """Give each key the text around it. A semicolon parts two works, and so does a comma where there is none."""
    borders = [start - 1]
    for key, next_key in pairwise(keys):
        border = note.masked.rfind(";", key.end(), next_key.start())
        if border < 0:
            border = note.masked.rfind(",", key.end(), next_key.start())
        borders.append(max(border, key.end()))
    borders.append(end)

    cites = []
    for key, (before, after) in zip(keys, pairwise(borders), strict=False):
        locator, suffix = locators.split(_one_line(note.text[key.end() : after]))
        cite = Cite(
            key=_key_of(key),
            start=key.start(),
            prefix=_one_line(note.text[before + 1 : key.start()]).lstrip(),
            locator=locator,
            suffix=suffix.rstrip(),
            omits_author=bool(key["minus"]),
        )
        cites.append(cite)
    return tuple(cites)


def _key_of(match: re.Match[str]) -> str:
    return match["braced"] or match["plain"]


def _one_line(text: str) -> str:
    return _LINE_START.sub(" ", text)
