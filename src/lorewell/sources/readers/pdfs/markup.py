"""A page's text markup: its highlights, underlines, squiggles and strike-outs, with what is said about each."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from pypdfium2 import PdfPage, raw

from lorewell.sources.document import Highlight
from lorewell.sources.readers.pdfs import annotations
from lorewell.sources.readers.pdfs.marked_words import MarkableText, Quad
from lorewell.sources.readers.pdfs.page_characters import PageCharacters
from lorewell.text import times

_STYLES = {
    raw.FPDF_ANNOT_HIGHLIGHT: "",
    raw.FPDF_ANNOT_UNDERLINE: "underline",
    raw.FPDF_ANNOT_SQUIGGLY: "squiggly",
    raw.FPDF_ANNOT_STRIKEOUT: "strikeout",
}
_DATE = re.compile(
    r"(?:D:)?(?P<day>\d{8})(?P<time>(?:\d\d){0,3})(?:(?P<sign>[+-])(?P<hours>\d\d)'?(?P<minutes>\d\d)?)?", re.ASCII
)
_CHARACTERS_BEFORE = 80


@dataclass(frozen=True, kw_only=True)
class _Mark:
    """One annotation that marks text."""

    number: int
    """Its place among its page's annotations, by which replies name it."""
    quads: list[Quad]
    described: Highlight
    """All but the words that it marks, and the replies."""


@dataclass(frozen=True, kw_only=True)
class _Reply:
    number: int
    text: str


def highlights(page: PdfPage, characters: PageCharacters, cleaned: Callable[[str], str]) -> list[Highlight]:
    """List what is marked on a page, in reading order. Marks on the very same words are one highlight.

    `cleaned` is what turns the page's characters into its text.
    """
    marks = []
    for annotation in annotations.seen_annotations(page):
        if raw.FPDFAnnot_GetSubtype(annotation) in _STYLES:
            marks.append(_mark(page, annotation))
    if not marks:
        return []

    replies = _replies(page)
    markable = MarkableText(characters)
    by_place: dict[tuple[range, ...], Highlight] = {}
    for mark in marks:
        runs = markable.runs_under(mark.quads)
        text = " … ".join(_on_one_line(cleaned(markable.written(run))) for run in runs)
        if text and not any(map(str.isalnum, text)):  # as a struck-out comma, which cannot be quoted
            continue
        start = runs[0].start if runs else 0
        before = cleaned(markable.written(range(max(start - _CHARACTERS_BEFORE, 0), start)))
        earlier = by_place.get(runs, replace(mark.described, text=text, before=_on_one_line(before), comment=""))
        remarks = [earlier.comment]
        if _letters(mark.described.comment) != _letters(text):  # some viewers copy the words into the comment
            remarks.append(mark.described.comment)
        remarks += _thread(replies, mark.number)
        by_place[runs] = replace(earlier, comment="\n\n".join(dict.fromkeys(filter(None, remarks))))
    in_order = sorted(by_place, key=lambda runs: [(run.start, run.stop) for run in runs])
    return [by_place[runs] for runs in in_order]


def _mark(page: PdfPage, annotation: Any) -> _Mark:
    created = _moment(annotations.entry(annotation, "CreationDate")) or _moment(annotations.entry(annotation, "M"))
    described = Highlight(
        text="",
        comment=_comment(annotation),
        created=created,
        marked_by=annotations.entry(annotation, "T"),
        style=_STYLES[raw.FPDFAnnot_GetSubtype(annotation)],
        colour=_colour(annotation),
    )
    return _Mark(number=raw.FPDFPage_GetAnnotIndex(page, annotation), quads=_quads(annotation), described=described)


def _comment(annotation: Any) -> str:
    """Return a mark's own comment. To replace words, Acrobat groups a strike-out with a caret that has the new ones."""
    holder = b"IRT" if annotations.entry(annotation, "RT") == "Group" else b"Popup"
    linked = raw.FPDFAnnot_GetLinkedAnnot(annotation, holder)
    try:
        return annotations.text_of(annotation) or (annotations.text_of(linked) if linked else "")
    finally:
        raw.FPDFPage_CloseAnnot(linked)


def _replies(page: PdfPage) -> dict[int, list[_Reply]]:
    """Return a page's replies, by the number of the annotation that each answers. A change of status says nothing."""
    replies = defaultdict(list)
    for annotation in annotations.seen_annotations(page):
        answered = raw.FPDFAnnot_GetLinkedAnnot(annotation, b"IRT")
        if not answered:
            continue
        text = "" if raw.FPDFAnnot_HasKey(annotation, b"State") else annotations.signed_text_of(annotation)
        reply = _Reply(number=raw.FPDFPage_GetAnnotIndex(page, annotation), text=text)
        replies[raw.FPDFPage_GetAnnotIndex(page, answered)].append(reply)
        raw.FPDFPage_CloseAnnot(answered)
    return replies


def _thread(replies: dict[int, list[_Reply]], number: int) -> list[str]:
    """Take the replies to an annotation, and those to them, out of `replies`. Returns their texts in order."""
    texts = []
    waiting = replies.pop(number, [])
    while waiting:
        reply = waiting.pop(0)
        texts.append(reply.text)
        waiting = replies.pop(reply.number, []) + waiting
    return texts


def _quads(annotation: Any) -> list[Quad]:
    """Return the areas that a mark covers, usually one for each line. One that names none covers its rectangle."""
    quads = []
    points = raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        if raw.FPDFAnnot_GetAttachmentPoints(annotation, index, points):
            quads.append(
                Quad([points.x1, points.x2, points.x3, points.x4], [points.y1, points.y2, points.y3, points.y4])
            )
    box = raw.FS_RECTF()
    if not quads and raw.FPDFAnnot_GetRect(annotation, box):
        quads.append(Quad([box.left, box.right, box.left, box.right], [box.top, box.top, box.bottom, box.bottom]))
    return quads


def _colour(annotation: Any) -> str:
    """Return a mark's colour, such as #ffd400. Its drawing is dropped from memory, as pdfium tells none beside one."""
    if not raw.FPDFAnnot_HasKey(annotation, b"C"):
        return ""
    raw.FPDFAnnot_SetAP(annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None)
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if not raw.FPDFAnnot_GetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, red, green, blue, alpha):
        return ""
    return "#" + "".join(f"{min(part.value, 255):02x}" for part in (red, green, blue))


def _moment(text: str) -> str:
    """Read a PDF's date, such as D:20240131120000+01'00', into the store's form. Empty if it is none."""
    date = _DATE.match(text)
    if date is None:
        return ""
    offset = timedelta(hours=int(date["hours"] or 0), minutes=int(date["minutes"] or 0))
    try:
        local = datetime.fromisoformat(f"{date['day']}T{date['time'].ljust(6, '0')}")
        return times.stamp(local + offset if date["sign"] == "-" else local - offset)
    except (ValueError, OverflowError):
        return ""


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold())) or text
