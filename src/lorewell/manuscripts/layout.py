"""What goes around a manuscript's text: its title block, and the place and heading of its bibliography."""

import re
from collections import defaultdict
from dataclasses import replace

from lorewell.core.errors import some_of
from lorewell.manuscripts.csl.styles import CitationStyle
from lorewell.manuscripts.drafts import Draft
from lorewell.manuscripts.manuscript import BIBLIOGRAPHY, Manuscript, TitleBlock, without_placeholders
from lorewell.works import lookup

_HEADINGS = {"de": "Literatur", "nl": "Literatuur", "it": "Bibliografia"}
"""For the languages in which a list of references is not called by the plural of CSL's term `reference`."""


def laid_out(manuscript: Manuscript, draft: Draft, style: CitationStyle) -> Manuscript:
    """Give a manuscript its title block, its language and a place for its bibliography."""
    title = draft.field("title")
    opening_line = manuscript.body.strip().partition("\n")[0]
    if not title and draft.item.has_own_text and not opening_line.startswith("# "):
        title = draft.item.title  # a file's may be only its name
    front = TitleBlock(
        title="" if opening_line == f"# {title}" else title,
        author=draft.field("author"),
        date=draft.field("date"),
        abstract=draft.field("abstract"),
    )
    return replace(
        manuscript,
        body=_with_bibliography(manuscript, draft, style),
        front=front,
        name=title or draft.item.title,
        language=style.language,
        quotation_marks=style.quotation_marks,
        warnings=manuscript.warnings + _bibliography_warnings(manuscript, draft, style),
    )


def _with_bibliography(manuscript: Manuscript, draft: Draft, style: CitationStyle) -> str:
    """Put the bibliography at the end, unless the note has a place for it. A heading at the note's end is its own."""
    body = manuscript.body.rstrip()
    if BIBLIOGRAPHY in body or not manuscript.bibliography:
        return body
    tokens = manuscript.parser().parse(body)
    if tokens and tokens[-1].type == "fence" and not body.endswith(tokens[-1].markup):
        body += f"\n{tokens[-1].markup}"  # or the block of code would swallow it
    if tokens and tokens[-1].type == "heading_close":
        return f"{body}\n\n{BIBLIOGRAPHY}"
    levels = [int(token.tag[1]) for token in tokens if token.type == "heading_open"]
    opens_with_title = bool(tokens) and tokens[0].tag == "h1" and levels.count(1) == 1
    level = min(levels[1:], default=2) if opens_with_title else min(levels, default=1)
    return f"{body}\n\n{'#' * level} {_heading(draft, style)}\n\n{BIBLIOGRAPHY}"


def _heading(draft: Draft, style: CitationStyle) -> str:
    own = " ".join(without_placeholders(draft.field("reference-section-title")).split())
    language = style.language.partition("-")[0]
    if language == "en" and style.has_notes:
        return own or "Bibliography"
    if language == "en" and style.title.startswith("MLA"):
        return own or "Works Cited"
    return own or _HEADINGS.get(language) or style.citation.term("reference", plural=True).capitalize()


def _bibliography_warnings(manuscript: Manuscript, draft: Draft, style: CitationStyle) -> list[str]:
    """Say what a reader of the citations and the bibliography would miss."""
    warnings = []
    records = draft.records(manuscript.keys)
    if records and style.bibliography is None:
        warnings.append("This style has no bibliography, so there is none.")
    if not style.shows_locators and any(cite.locator for group in draft.groups for cite in group.cites):
        warnings.append("This style shows no pages in citations, so those that the note gives are left out.")
    listed = {entry.key for entry in manuscript.bibliography}
    unlisted = [key for key in records if key not in listed]
    if listed and unlisted:
        warnings.append(f"This style gives no entry in the bibliography to: {some_of(unlisted)}.")
    keys_by_work = defaultdict(list)
    for key in records:
        keys_by_work[lookup.work_id(draft.works[key])].append(key)
    doubles = [" and ".join(keys) for keys in keys_by_work.values() if len(keys) > 1]
    if doubles:
        warnings.append(f"These keys seem to be one work, but each gets an entry: {some_of(doubles)}.")
    with_latex = [key for key, record in records.items() if re.search(r"\\[a-zA-Z]{2}", str(record.get("title")))]
    if with_latex:
        warnings.append(f"These works' titles have LaTeX commands, which are shown as written: {some_of(with_latex)}.")
    return warnings
