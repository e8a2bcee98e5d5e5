"""Turning a draft into a manuscript: its Markdown with placeholders for formatted citations and footnotes."""

import re
import textwrap
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from lorewell.core.errors import some_of
from lorewell.manuscripts.csl.processing import CitationFormatter, FormattedCitation
from lorewell.manuscripts.csl.styles import CitationStyle
from lorewell.manuscripts.drafts import Draft
from lorewell.manuscripts.manuscript import BIBLIOGRAPHY, Insert, Manuscript, placeholder, without_placeholders
from lorewell.manuscripts.spans import StyledSpan
from lorewell.text.citation_syntax import CiteGroup
from lorewell.text.note_regions import FOOTNOTE_DEFINITION, NoteRegion

_FOOTNOTE_MARK = re.compile(r"\[\^([^\]\s]{1,200})\]")
_INLINE_FOOTNOTE = re.compile(r"\^\[(?:[^\[\]]|\[[^\[\]]{0,2000}+\]){1,5000}\]")
_END_OF_FOOTNOTE = re.compile(r"\n(?= {0,3}\[\^[^\]\s]{1,200}\]:|#|[ \t]*\n(?:[ \t]*\n)*(?! {2}|\t))|\Z")
_PLACE_OF_BIBLIOGRAPHY = re.compile(r"""^:{3,} *\{#refs[^}\n]*\}\s*+:{3,} *$|^<div id=["']refs["']>\s*+</div>""", re.M)
_RAISED = re.compile(r"<(su[bp])>([^<>\n]{1,200})</\1>|(?<![~\[^])([~^])([^\s~^\[\]]{1,40})\3(?!~)|<br ?/?>")
_LEADS_UP = re.compile(r"(?:\A|[.,;:(]|\b(?:see|also|compare|in|from|and))\s*\Z", re.IGNORECASE)
_LONGEST_LEAD = 20
_PUNCTUATION = re.compile(r"[.,;:!?]*")
_OPEN_SENTENCE_IN_QUOTES = re.compile(r"(?<=\w)[\"”]\Z")


class _Stretch(NamedTuple):
    """A part of a draft that its manuscript has in another form."""

    start: int
    end: int
    rewrite: Callable[[str], str]
    """Takes the manuscript's text up to here, and returns it with this part."""


class _PlacedCitation(NamedTuple):
    """A citation that waits to be formatted."""

    group: CiteGroup
    note: int
    """The number of the footnote that it is in, or 0."""
    insert: int
    author_insert: int | None = None
    """Where its author goes, if that is in the sentence while the rest is in a footnote."""
    goes_on: bool = False
    """Whether it is inside a footnote of the writer's, which goes on after it."""


class Typesetter:
    """Makes one manuscript of a draft. A footnote is read where its mark is, so that citations come in order."""

    def __init__(self, draft: Draft, style: CitationStyle) -> None:
        self._draft = draft
        self._note = draft.body
        self._style = style
        self._inserts: list[Insert] = []
        self._footnotes: list[str] = []
        self._citations: list[_PlacedCitation] = []
        self._footnote_numbers: dict[str, int] = {}
        self._open_footnote = 0
        self._embeds: list[str] = []
        self._definitions = {match[1]: match for match in FOOTNOTE_DEFINITION.finditer(self._note.masked)}
        self._stretches = sorted(self._find_stretches(), key=lambda stretch: (stretch.start, -stretch.end))

    def manuscript(self) -> Manuscript:
        """Read the draft, and format its citations and its bibliography."""
        draft = self._draft
        body = self._rewritten(0, len(self._note.text))
        cited = [cite.key for placed in self._citations for cite in placed.group.cites]
        keys = list(dict.fromkeys(cited + draft.uncited_keys))
        formatter = CitationFormatter(self._style, draft.records(keys))
        for placed in self._citations:
            group = placed.group
            cites = draft.with_main_keys(group.cites)
            opens_note = bool(placed.note) and self._footnotes[placed.note - 1].startswith(placeholder(placed.insert))
            citation = formatter.citation(
                cites, is_narrative=group.is_narrative, note=placed.note, opens_note=opens_note
            )
            self._fill(placed, citation)

        is_suppressed = draft.field("suppress-bibliography").lower() == "true"
        return Manuscript(
            body=body,
            footnotes=self._footnotes,
            inserts=self._inserts,
            bibliography=[] if is_suppressed else formatter.bibliography(),
            keys=keys,
            warnings=self._warnings(),
        )

    def _warnings(self) -> list[str]:
        warnings = []
        unused = [label for label in self._definitions if label not in self._footnote_numbers]
        if unused:
            warnings.append(f"Nothing refers to these footnotes, so they are left out: {some_of(unused)}.")
        if self._embeds:
            warnings.append(f"Embedded files are not taken in. Their names stand for them: {some_of(self._embeds)}.")
        return warnings

    def _find_stretches(self) -> list[_Stretch]:
        masked = self._note.masked
        stretches = [self._citation_stretch(group) for group in self._draft.groups]
        for region in self._note.regions:
            if region.kind in ("comment", "wiki_link", "maths"):
                stretches.append(_Stretch(region.start, region.end, partial(self._with_region, region)))
        for definition in FOOTNOTE_DEFINITION.finditer(masked):
            stretches.append(_Stretch(definition.start(), self._end_of(definition), lambda text: text))
        for mark in _FOOTNOTE_MARK.finditer(masked):
            if mark[1] in self._definitions:
                stretches.append(_Stretch(mark.start(), mark.end(), partial(self._with_footnote_mark, mark[1])))
        for inline in _INLINE_FOOTNOTE.finditer(masked):
            rewrite = partial(self._with_footnote, inline.start() + len("^["), inline.end() - 1)
            stretches.append(_Stretch(inline.start(), inline.end(), rewrite))
        literal = self._note.masked_only("code", "maths", "escape", "link", "address")
        for raised in _RAISED.finditer(literal):
            stretches.append(_Stretch(raised.start(), raised.end(), partial(self._with_raised, raised)))
        for place in _PLACE_OF_BIBLIOGRAPHY.finditer(literal):
            stretches.append(_Stretch(place.start(), place.end(), lambda text: f"{text}\n{BIBLIOGRAPHY}\n"))
        return stretches

    def _rewritten(self, start: int, end: int) -> str:
        """Return a part of the draft with its stretches rewritten. One inside another is left to that."""
        text = ""
        position = start
        for stretch in self._stretches:
            if position <= stretch.start and stretch.end <= end:
                text = stretch.rewrite(text + without_placeholders(self._note.text[position : stretch.start]))
                position = stretch.end
        return text + without_placeholders(self._note.text[position:end])

    def _add(self, insert: Insert) -> str:
        self._inserts.append(insert)
        return placeholder(len(self._inserts) - 1)

    def _with_region(self, region: NoteRegion, text: str) -> str:
        """Drop a comment, keep maths as it is written, and give a wiki-link's label or name."""
        source = self._note.text[region.start : region.end]
        if region.kind == "comment":
            return text
        if region.kind == "maths":
            return text + self._add(Insert(spans=[StyledSpan(text=source)], markdown=source))
        target, _, label = source.lstrip("!")[2:-2].replace("\\|", "|").partition("|")
        if source.startswith("!"):
            self._embeds.append(target)
            label = ""
        name = " > ".join(filter(None, target.partition("#^")[0].split("#")))
        return text + self._add(Insert(spans=[StyledSpan(text=label or name)]))

    def _with_raised(self, match: re.Match[str], text: str) -> str:
        """Read a subscript, a superscript or a line break, in HTML's tags or in Pandoc's marks."""
        source = self._note.text[match.start() : match.end()]
        if match.lastindex is None:
            return text + self._add(Insert(spans=[StyledSpan(text="\n")], markdown=source))
        look = "subscript" if (match[1] or match[3]) in ("sub", "~") else "superscript"
        words = self._note.text[match.start(match.lastindex) : match.end(match.lastindex)]
        return text + self._add(Insert(spans=[StyledSpan(text=words, looks=frozenset({look}))], markdown=source))

    def _end_of(self, definition: re.Match[str]) -> int:
        end = _END_OF_FOOTNOTE.search(self._note.masked, definition.end())
        assert end is not None
        return end.start()

    def _with_footnote_mark(self, label: str, text: str) -> str:
        if label in self._footnote_numbers:
            return text + self._add(Insert(footnote=self._footnote_numbers[label], is_repeated=True))
        self._footnote_numbers[label] = self._open_footnote or len(self._footnotes) + 1
        return self._with_footnote(self._definitions[label].end(), self._end_of(self._definitions[label]), text)

    def _with_footnote(self, start: int, end: int, text: str) -> str:
        """Make a footnote of a part of the draft. Inside another, it goes in parentheses."""
        if self._open_footnote:
            return f"{text} ({self._rewritten(start, end).strip()})"
        self._footnotes.append("")
        number = self._open_footnote = len(self._footnotes)
        first_line, _, rest = self._rewritten(start, end).partition("\n")
        self._footnotes[number - 1] = f"{first_line}\n{textwrap.dedent(rest)}".strip()
        self._open_footnote = 0
        return text + self._add(Insert(footnote=number))

    def _citation_stretch(self, group: CiteGroup) -> _Stretch:
        """In a style of footnotes, a citation takes in the punctuation after it, which goes before the mark."""
        found = _PUNCTUATION.match(self._note.masked, group.end)
        punctuation = found[0] if found and self._style.has_notes else ""
        return _Stretch(group.start, group.end + len(punctuation), partial(self._with_citation, group, punctuation))

    def _with_citation(self, group: CiteGroup, punctuation: str, text: str) -> str:
        if self._style.has_notes and self._open_footnote:
            return self._with_citation_in_own_footnote(group, punctuation, text)
        if self._style.has_notes:
            return self._with_citation_in_new_footnote(group, punctuation, text)
        if self._style.is_superscript and not group.is_narrative:
            text = _without_gap(text)
        self._citations.append(_PlacedCitation(group=group, note=self._open_footnote, insert=len(self._inserts)))
        return text + self._add(Insert())

    def _with_citation_in_own_footnote(self, group: CiteGroup, punctuation: str, text: str) -> str:
        """Put a citation into a footnote of the writer's, in parentheses unless its sentence leads up to it."""
        is_aside = not group.is_narrative and not _LEADS_UP.search(text[-_LONGEST_LEAD:])
        ends_footnote = not punctuation and self._note.masked[group.end : group.end + 2].strip()[:1] in ("", "]")
        goes_on = is_aside or not (punctuation == "." or ends_footnote)
        placed = _PlacedCitation(group=group, note=self._open_footnote, insert=len(self._inserts), goes_on=goes_on)
        self._citations.append(placed)
        citation = self._add(Insert())
        if is_aside:
            return f"{text}({citation}){punctuation}"
        return text + citation + (punctuation if goes_on else "")

    def _with_citation_in_new_footnote(self, group: CiteGroup, punctuation: str, text: str) -> str:
        """Make a footnote of a citation. A narrative one leaves its author in the sentence."""
        author_insert = None
        if group.is_narrative:
            author_insert = len(self._inserts)
            text += self._add(Insert())
        else:
            text = _without_gap(text)
        if (
            punctuation in (".", ",")
            and self._style.punctuation_in_quotes
            and _OPEN_SENTENCE_IN_QUOTES.search(text[-2:])
        ):
            text = text[:-1] + punctuation + text[-1]
        elif not (punctuation == "." and text.rstrip('"”').endswith((".", "?", "!"))):
            text += punctuation
        number = len(self._footnotes) + 1
        placed = _PlacedCitation(group=group, note=number, insert=len(self._inserts), author_insert=author_insert)
        self._citations.append(placed)
        self._footnotes.append(self._add(Insert()))
        return text + self._add(Insert(footnote=number))

    def _fill(self, placed: _PlacedCitation, citation: FormattedCitation) -> None:
        """Put a formatted citation into the inserts that wait for it."""
        spans = citation.spans
        if placed.author_insert is not None:
            self._inserts[placed.author_insert] = Insert(spans=citation.author)
        elif self._style.has_notes:
            spans = citation.unended if placed.goes_on else spans
        elif citation.author:
            gap = [] if self._style.is_superscript or not spans else [StyledSpan(text=" ")]
            spans = StyledSpan.merged(citation.author + gap + spans)
        self._inserts[placed.insert] = Insert(spans=spans)


def _without_gap(text: str) -> str:
    """Remove the space before a raised mark, unless the mark starts its paragraph or item."""
    closed = text.rstrip(" \xa0").removesuffix("\n")
    last_line = closed.rpartition("\n")[2]
    return closed if re.search(r"[^\s\d.>#*+-]", last_line) else text
