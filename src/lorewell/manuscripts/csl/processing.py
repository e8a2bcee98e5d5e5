"""Formatting a text's citations in their order, and then its bibliography."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lorewell.core.types import Data
from lorewell.manuscripts.csl import casing, collapsing, disambiguation, sorting
from lorewell.manuscripts.csl.collapsing import ShownCite
from lorewell.manuscripts.csl.marked_text import TextMark, from_field, glued, marked
from lorewell.manuscripts.csl.numbers import is_several
from lorewell.manuscripts.csl.rendering import Rendering, StyledWork
from lorewell.manuscripts.csl.styles import CitationStyle
from lorewell.manuscripts.csl.variables import WorkVariables
from lorewell.manuscripts.spans import StyledSpan
from lorewell.text.citation_syntax import Cite

_NEAR_NOTE_DISTANCE = 5
_EMPHASIS = re.compile(r"(?<![\w\\])(\*\*?|__?)(?=\S)([^*_]++)\1")
_ESCAPE = re.compile(r"\\([^\w\s])")


@dataclass(frozen=True, kw_only=True)
class FormattedCitation:
    """A citation as a style writes it."""

    author: list[StyledSpan]
    """What stands in the sentence before it, if it is narrative."""
    spans: list[StyledSpan]
    unended: list[StyledSpan]
    """The same without the full stop that ends it as a footnote."""


@dataclass(frozen=True, kw_only=True)
class BibliographyEntry:
    """One work in a bibliography."""

    key: str
    label: list[StyledSpan]
    """What stands in the margin, such as `[1]`; often nothing."""
    spans: list[StyledSpan]


class CitationFormatter:
    """Formats the citations of one text. They must be asked for in the text's order."""

    def __init__(self, style: CitationStyle, records: Mapping[str, Data]) -> None:
        """`records` are by key, in the order in which they are first cited."""
        self._style = style
        self._works = {key: StyledWork(key=key, variables=WorkVariables(record)) for key, record in records.items()}
        self._listed = list(self._works.values())
        self._number_works()
        if style.bibliography is not None:
            self._listed = sorting.in_order(self._listed, lambda work: work, style, style.bibliography)
            first_key = style.bibliography.find("{*}sort/{*}key")
            if first_key is None or first_key.get("variable") != "citation-number":
                self._number_works()
        disambiguation.disambiguate(self._listed, style)
        self._previous: list[Cite] = []
        self._previous_note = 0
        self._last_notes: dict[str, int] = {}

    def citation(
        self, cites: tuple[Cite, ...], *, is_narrative: bool, note: int, opens_note: bool
    ) -> FormattedCitation:
        """Format one citation. `note` is the number of the footnote that it is in. An unknown key shows in bold."""
        ordered = self._in_order(list(cites), is_narrative=is_narrative)
        if note > self._previous_note + 1 or len(self._previous) > 1:
            self._previous = []
        author = ""
        shown = []
        for index, cite in enumerate(ordered):
            before = ordered[index - 1] if index else next(iter(self._previous), None)
            omits_author = cite.omits_author or (is_narrative and index == 0 and not self._style.has_notes)
            shown.append(self._shown(cite, self._positions(cite, before, note), omits_author=omits_author))
            if is_narrative and index == 0:
                author = self._author_in_sentence(cite, shown[0])
            self._remember(cite, note)
        self._previous = ordered
        self._previous_note = note

        layout = self._style.citation.layout
        text = collapsing.collapsed(shown, self._style.citation)
        if opens_note and self._style.has_notes and not text.startswith(TextMark.BOLD):
            text = casing.in_case(text, "capitalize-first")
        prefix = layout.get("prefix", "") if text else ""
        suffix = layout.get("suffix", "") if text else ""
        return FormattedCitation(
            author=self._style.spans(author),
            spans=self._style.spans(layout.in_fonts(glued(prefix, text, suffix))),
            unended=self._style.spans(layout.in_fonts(glued(prefix, text, suffix.removesuffix(".")))),
        )

    def bibliography(self) -> list[BibliographyEntry]:
        """Format an entry for each work. A style that has no bibliography gives none."""
        section = self._style.bibliography
        if section is None or section.layout is None:
            return []
        entries = []
        previous_names = ""
        for work in self._listed:
            item = Rendering(work=work, section=section, previous_names=previous_names)
            pieces = [child.render(item) or "" for child in section.layout]
            previous_names = item.first_names
            label = pieces.pop(0) if section.get("second-field-align") and len(pieces) > 1 else ""
            text = section.layout.finished(glued(*pieces), item)
            if text or label:
                label_spans = self._style.spans(label)
                entries.append(BibliographyEntry(key=work.key, label=label_spans, spans=self._style.spans(text)))
        return entries

    def _number_works(self) -> None:
        for number, work in enumerate(self._listed, start=1):
            work.number = number

    def _in_order(self, cites: list[Cite], *, is_narrative: bool) -> list[Cite]:
        """Sort a citation's works. One with words of the writer's before or after it stays where it is."""
        ordered: list[Cite] = []
        run: list[Cite] = []
        for index, cite in enumerate(cites):
            if cite.prefix or cite.suffix or cite.key not in self._works or (is_narrative and index == 0):
                ordered += [*self._sorted(run), cite]
                run = []
            else:
                run.append(cite)
        return ordered + self._sorted(run)

    def _sorted(self, cites: list[Cite]) -> list[Cite]:
        if self._style.citation.sort is not None:  # 2004a goes before 2004b, which its keys may not say
            cites = sorted(cites, key=lambda cite: self._works[cite.key].year_suffix)
        return sorting.in_order(cites, lambda cite: self._works[cite.key], self._style, self._style.citation)

    def _positions(self, cite: Cite, before: Cite | None, note: int) -> frozenset[str]:
        """Say how a cite stands to the earlier ones, in CSL's terms."""
        if cite.key not in self._last_notes:
            return frozenset({"first"})
        positions = {"subsequent"}
        distance = int(self._style.citation.get("near-note-distance", _NEAR_NOTE_DISTANCE))
        if note and note - self._last_notes[cite.key] <= distance:
            positions.add("near-note")
        if before and before.key == cite.key and (cite.locator or not before.locator):
            positions.add("ibid")
            if cite.locator != before.locator:
                positions.add("ibid-with-locator")
        return frozenset(positions)

    def _remember(self, cite: Cite, note: int) -> None:
        if cite.key in self._works and cite.key not in self._last_notes:
            self._works[cite.key].first_note = note
        self._last_notes[cite.key] = note

    def _shown(self, cite: Cite, positions: frozenset[str], *, omits_author: bool) -> ShownCite:
        """Format one work of a citation, with and without its author."""
        prefix = _from_markdown(cite.prefix)
        suffix = _from_markdown(cite.suffix)
        work = self._works.get(cite.key)
        if work is None:
            text = marked(TextMark.BOLD, f"{cite.key}?")
            place = ""
            if cite.locator:
                label = self._style.citation.term(cite.locator.kind, "short", plural=is_several(cite.locator.value))
                place = f", {label} {cite.locator.value}"
            return ShownCite(text=text + place, prefix=prefix, suffix=suffix)

        section = self._style.citation
        whole = Rendering(work=work, section=section, locator=cite.locator, positions=positions)
        text = section.layout.render_children(whole)
        without_author = ""
        if omits_author or section.get("collapse", "").startswith("year"):
            short = Rendering(work=work, section=section, locator=cite.locator, positions=positions, omits_author=True)
            without_author = section.layout.render_children(short).lstrip(" ,")
        if omits_author:
            text = without_author
        return ShownCite(
            text=text,
            without_author=without_author,
            author=whole.author or "",
            work=work,
            has_locator=cite.locator is not None,
            prefix=prefix,
            suffix=suffix,
        )

    def _author_in_sentence(self, cite: Cite, shown: ShownCite) -> str:
        """Name a work's authors in a sentence. A style that cites by number has no form for that, so they get ours."""
        work = self._works.get(cite.key)
        if work is None:
            return ""
        if shown.author:
            return shown.author.replace(" & ", f" {self._style.citation.term('and')} ")
        people = work.variables.names.get("author") or work.variables.names.get("editor") or []
        surnames = [f"{person.particle} {person.family}".strip() for person in people]
        if len(surnames) > 2:
            return f"{surnames[0]} {self._style.citation.term('et-al')}"
        title = work.variables.texts.get("title-short") or work.variables.texts.get("title", "")
        return f" {self._style.citation.term('and')} ".join(surnames) or marked(TextMark.ITALIC, title)


def _from_markdown(text: str) -> str:
    """Read a cite's prefix or suffix, with its emphasis and the spaces at its ends."""
    tagged = _EMPHASIS.sub(lambda match: f"<b>{match[2]}</b>" if len(match[1]) == 2 else f"<i>{match[2]}</i>", text)
    before = " " if text.startswith(" ") else ""
    after = " " if text.endswith(" ") else ""
    return before + from_field(_ESCAPE.sub(r"\1", tagged)) + after
