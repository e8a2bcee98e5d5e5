"""What is laid over a PDF's page: comments, attached files, and the fields of a form."""

import ctypes
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pypdfium2 import PdfDocument, PdfPage, raw

from lorewell.sources.markdown_tables import joined_lines
from lorewell.sources.readers.pages import html
from lorewell.sources.readers.pdfs.page_characters import PageBox

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_WITHOUT_COMMENT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)  # a pop-up repeats its parent's text
_READ_ALREADY = (raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_FILEATTACHMENT, raw.FPDF_ANNOT_WIDGET)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_BOXES = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_PASSWORD_FLAG = 1 << 13
_MEANINGFUL_MARKUP = re.compile(r"<(?:su[bp]|s|del|strike)\b|vertical-align|line-through")
_LIFTED = re.compile(r"vertical-align: ?\+?[0.]*[1-9][\d.]*pt")
_DROPPED = re.compile(r"vertical-align: ?-[0.]*[1-9][\d.]*pt")
_STANDARD_STAMP = re.compile(
    r"(?:SB)?((?:Not)?Approved|AsIs|Completed|Confidential|Departmental|Draft|Experimental|Expired|Final|ForComment"
    r"|(?:Not)?ForPublicRelease|Rejected|Sold|TopSecret|Void)"
)
_DRAWN_STRING = re.compile(r"\(((?:[^()\\]|\\[()])*)\) ?Tj")
_PLAIN_NUMBER = re.compile(r"-?[0-9]*\.?[0-9]+")


@dataclass(frozen=True, kw_only=True)
class FormField:
    """A field of a form, as it is shown in one place."""

    name: str
    value: str
    """For a check box or a radio button, the name of its state when it is ticked."""
    box: PageBox
    is_ticked: bool | None = None
    """None unless it is a check box or a radio button."""


@dataclass(frozen=True, kw_only=True)
class _SavedWidget:
    """A field as the file has it. When pdfium loads a form, it may untick a box or draw a value anew."""

    state: str
    appearance: str
    """The operators that draw it."""


@dataclass(kw_only=True)
class PageAnnotations:
    """The annotations of one page that a reader can see."""

    comments: list[str] = field(default_factory=list)
    fields: list[FormField] = field(default_factory=list)
    attached_files: list[str] = field(default_factory=list)


@contextmanager
def open_form(pdf: PdfDocument) -> Iterator[Any]:
    """Give pdfium's handle on a document's form. It runs no scripts, and also finds fields that are not listed."""
    callbacks = raw.FPDF_FORMFILLINFO(version=2)
    form = raw.FPDFDOC_InitFormFillEnvironment(pdf, callbacks)
    try:
        yield form
    finally:
        raw.FPDFDOC_ExitFormFillEnvironment(form)


def of_page(page: PdfPage, form: Any) -> PageAnnotations:
    """Return a page's comments, filled fields and attached files, each once."""
    found = PageAnnotations()
    saved = []
    for annotation in seen_annotations(page):
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind == raw.FPDF_ANNOT_WIDGET:
            state = entry(annotation, "AS") or entry(annotation, "V")
            appearance = _string(raw.FPDFAnnot_GetAP, annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL)
            saved.append(_SavedWidget(state=state, appearance=appearance))
        elif kind not in _WITHOUT_COMMENT and not raw.FPDFAnnot_HasKey(annotation, b"State"):
            found.comments.append(signed_text_of(annotation))
        if kind == raw.FPDF_ANNOT_FILEATTACHMENT:
            name = _string(raw.FPDFAttachment_GetName, raw.FPDFAnnot_GetFileAttachment(annotation))
            found.attached_files.append(name)
    found.comments = [comment for comment in dict.fromkeys(found.comments) if comment]
    if saved:
        found.fields = _fields(page, form, saved)
    return found


def hide_comments_and_fields(page: PdfPage) -> None:
    """Keep a page's notes and fields out of its picture, so that OCR reads neither their icons nor their text again."""
    for annotation in seen_annotations(page):
        if raw.FPDFAnnot_GetSubtype(annotation) in _READ_ALREADY:
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)


def seen_annotations(page: PdfPage) -> Iterator[Any]:
    """Yield pdfium's handle on each annotation that is not hidden. It is closed when the next is asked for."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            if annotation and not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
                yield annotation
        finally:
            raw.FPDFPage_CloseAnnot(annotation)


def signed_text_of(annotation: Any) -> str:
    """Return an annotation's text after its author's name, or nothing if it has no text."""
    text = text_of(annotation)
    author = entry(annotation, "T")
    if text and author:
        return f"{author}: {text}"
    return text


def text_of(annotation: Any) -> str:
    """Return what an annotation says, on one line."""
    text = entry(annotation, "Contents")
    rich_text = entry(annotation, "RC")
    # The plain version of ten to the third is 103.
    if rich_text and (not text or _MEANINGFUL_MARKUP.search(rich_text)):
        text = _from_rich_text(rich_text) or text
    if not text and raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STAMP:
        text = _stamp_words(entry(annotation, "Name"))
    return text


def _from_rich_text(rich_text: str) -> str:
    """Convert a comment's HTML. Acrobat raises and lowers text by a distance, which on a web page may mean less."""
    rich_text = _LIFTED.sub("vertical-align:super", rich_text)
    rich_text = _DROPPED.sub("vertical-align:sub", rich_text)
    return joined_lines(html.to_markdown(rich_text))


def _stamp_words(name: str) -> str:
    """Return what a standard stamp says, such as Not Approved. The name of any other stamp says nothing."""
    stamp = _STANDARD_STAMP.fullmatch(name)
    if stamp is None:
        return ""
    return " ".join(re.findall("[A-Z][a-z]+", stamp[1]))


def _fields(page: PdfPage, form: Any, saved: list[_SavedWidget]) -> list[FormField]:
    """Return a page's check boxes and radio buttons, and its other fields that have a value."""
    raw.FORM_OnAfterLoadPage(page, form)
    try:
        fields: list[FormField] = []
        for annotation in seen_annotations(page):
            if raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_WIDGET:
                fields.append(_field(annotation, form, saved[len(fields)]))
    finally:
        raw.FORM_OnBeforeClosePage(page, form)
    return [found for found in fields if found.value or found.is_ticked is not None]


def _field(widget: Any, form: Any, saved: _SavedWidget) -> FormField:
    """Read a field. Its value is empty if it is a password, a push button or a signature."""
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget)
    name = _string(raw.FPDFAnnot_GetFormFieldAlternateName, form, widget)
    name = name or _string(raw.FPDFAnnot_GetFormFieldName, form, widget)
    value = ""
    is_ticked = None
    if kind in _BOXES:
        is_ticked = saved.state != "Off" if saved.state else bool(raw.FPDFAnnot_IsChecked(form, widget))
        value = _string(raw.FPDFAnnot_GetFormFieldExportValue, form, widget)
        if is_ticked and value in ("Yes", "Off"):  # which pdfium also says of one that has no appearance
            value = saved.state or "Yes"
    elif kind in _CHOICES:
        value = _chosen(widget, form) or _string(raw.FPDFAnnot_GetFormFieldValue, form, widget)
    elif kind == raw.FPDF_FORMFIELD_TEXTFIELD and not raw.FPDFAnnot_GetFormFieldFlags(form, widget) & _PASSWORD_FLAG:
        value = _string(raw.FPDFAnnot_GetFormFieldValue, form, widget)
        if _string(raw.FPDFAnnot_GetFormAdditionalActionJavaScript, form, widget, raw.FPDF_ANNOT_AACTION_FORMAT):
            value = _as_drawn(value, saved.appearance)
    elif kind < 0 and entry(widget, "FT") == "Tx" and not _own_flags(widget) & _PASSWORD_FLAG:
        value = entry(widget, "V")  # pdfium loads no field that has no name

    corners = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(widget, corners)
    left, right = sorted((corners.left, corners.right))
    bottom, top = sorted((corners.bottom, corners.top))
    return FormField(name=name, value=value, box=PageBox(left, bottom, right, top), is_ticked=is_ticked)


def _as_drawn(value: str, appearance: str) -> str:
    """Return a number as its field's format shows it, such as 12.5% for 0.125.

    What is drawn must have the value's digits, since a program that fills a form may leave the old drawing in place.
    """
    strings = _DRAWN_STRING.findall(appearance)
    if len(strings) != 1 or not _PLAIN_NUMBER.fullmatch(value):
        return value
    drawn: str = strings[0].replace("\\", "").strip()
    is_formatted = not _PLAIN_NUMBER.fullmatch(drawn) or float(drawn) == float(value)
    has_sign = not value.startswith("-") or "-" in drawn or "(" in drawn  # it may be only red
    if is_formatted and has_sign and drawn.isascii() and _digits(drawn) == _digits(value):
        return drawn
    return value


def _digits(number: str) -> str:
    return re.sub(r"\D", "", number).strip("0")


def _own_flags(widget: Any) -> int:
    flags = ctypes.c_float()
    raw.FPDFAnnot_GetNumberValue(widget, b"Ff", flags)
    return int(flags.value)


def _chosen(widget: Any, form: Any) -> str:
    """Return the labels of the options that are chosen in a list. Its value is their codes."""
    labels = []
    for option in range(raw.FPDFAnnot_GetOptionCount(form, widget)):
        if raw.FPDFAnnot_IsOptionSelected(form, widget, option):
            labels.append(_string(raw.FPDFAnnot_GetOptionLabel, form, widget, option))
    return ", ".join(labels)


def entry(annotation: Any, key: str) -> str:
    """Return a text or a name from an annotation's dictionary; empty if it has none under that key."""
    return _string(raw.FPDFAnnot_GetStringValue, annotation, key.encode())


def _string(function: Callable[..., int], *arguments: object) -> str:
    """Call a function of pdfium's that fills a buffer with text, and return that on one line."""
    size = function(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    function(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return joined_lines(buffer.raw[:-2].decode("utf-16-le", "replace"))
