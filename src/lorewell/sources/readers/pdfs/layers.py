"""Leaving out the text of a PDF's layers that are switched off. pdfium draws none of it, but would extract it."""

import ctypes
from collections.abc import Callable
from contextlib import closing
from typing import Any

from pypdfium2 import PdfPage, raw

_LONGEST_NAME = 256  # characters
_TRIAL_PIXELS = 600  # on the long side of the page


def drop_hidden_text(page: PdfPage) -> bool:
    """Take the text of the hidden layers out of a page, before its text is loaded. Says whether there was any.

    pdfium has no call that tells a layer's state, so each layer's text is drawn alone, to see if it leaves a mark.
    """
    objects = [raw.FPDFPage_GetObject(page, index) for index in range(raw.FPDFPage_CountObjects(page))]
    layers: dict[tuple[str, ...], list[Any]] = {}
    for each in objects:
        names = _layer_names(each)
        if names and _is_inked_text(each):
            layers.setdefault(names, []).append(each)
    if not layers:
        return False

    hidden = []
    _set_active(objects, False)
    for texts in layers.values():
        _set_active(texts, True)
        if _is_blank(page):
            hidden.extend(texts)
        _set_active(texts, False)
    _set_active(objects, True)
    _set_active(hidden, False)
    return bool(hidden)


def _layer_names(page_object: Any) -> tuple[str, ...]:
    """Return the names of the layers that an object is in, from the outermost."""
    names = []
    for index in range(raw.FPDFPageObj_CountMarks(page_object)):
        mark = raw.FPDFPageObj_GetMark(page_object, index)
        if _mark_string(raw.FPDFPageObjMark_GetName, mark) == "OC":
            names.append(_mark_string(raw.FPDFPageObjMark_GetParamStringValue, mark, b"Name"))
    return tuple(names)


def _mark_string(function: Callable[..., int], *arguments: object) -> str:
    """Call a function of pdfium's that gives a text of a mark's. One that is missing or very long is empty."""
    buffer = (raw.FPDF_WCHAR * _LONGEST_NAME)()
    function(*arguments, buffer, ctypes.sizeof(buffer), ctypes.c_ulong())
    return bytes(buffer).decode("utf-16-le", "replace").rstrip("\0")


def _is_inked_text(page_object: Any) -> bool:
    """Say whether an object is text that has ink. What OCR lays over a scan has none, and is still to be read."""
    if raw.FPDFPageObj_GetType(page_object) != raw.FPDF_PAGEOBJ_TEXT:
        return False
    return bool(raw.FPDFTextObj_GetTextRenderMode(page_object) != raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _set_active(objects: list[Any], is_active: bool) -> None:
    for each in objects:
        raw.FPDFPageObj_SetIsActive(each, is_active)


def _is_blank(page: PdfPage) -> bool:
    """Say whether a page's active objects leave a transparent picture as it was."""
    scale = _TRIAL_PIXELS / max(*page.get_size(), 1)
    with closing(page.render(scale=scale, fill_color=(0, 0, 0, 0), draw_annots=False)) as bitmap:
        return not bytes(bitmap.buffer).strip(b"\0")
