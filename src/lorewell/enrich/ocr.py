"""Reading the text in an image or a scanned PDF into its item."""

from dataclasses import dataclass, replace

from lorewell.core.errors import InputError, quote
from lorewell.core.types import State
from lorewell.enrich import mutations
from lorewell.enrich.mutations import Mark, Processed, SetContent, SkippedAction
from lorewell.ingest.originals import original_bytes
from lorewell.providers import ocr as engine
from lorewell.registry import Context
from lorewell.sources.readers import images
from lorewell.text import formats


@dataclass(frozen=True, kw_only=True)
class Recognised(Processed):
    """The text that OCR found."""

    text: str
    pages_processed: int


def recognise(context: Context, item_id: str, pages: list[int] | None) -> Recognised | SkippedAction:
    """Read an image, or a PDF's pages that have no text, and save what is found in the item's content.

    With `pages`, which are counted from 0, a PDF's other pages are left alone.
    """
    item = mutations.target(context, item_id)
    is_pdf = item.content_type == formats.PDF
    if item.mirror is None or not (is_pdf or formats.is_image(item.content_type)):
        return SkippedAction("It is not an image or a PDF.")
    if context.background and item.state is State.MISSING:
        return SkippedAction("Its file has gone.")
    divisions = formats.divisions(item.content)
    if is_pdf and pages and max(pages) >= len(divisions):
        raise InputError(f"{quote(item_id)} has no page {max(pages)}. Count its pages from 0 to {len(divisions) - 1}.")
    blank_pages = formats.blank_pages(item.content)  # counted from 1
    if pages is not None:
        blank_pages = [page for page in blank_pages if page - 1 in pages]
    if is_pdf and not blank_pages:
        return SkippedAction("These pages have text.")
    if not engine.available(context.settings.ocr):
        return SkippedAction(f"OCR is off, or not installed. {engine.HOW_TO_INSTALL}")
    mark = Mark(action="ocr", how=item.mirror.digest)
    if context.background and (formats.TEXT in divisions or mutations.done_before(context, item, mark)):
        return SkippedAction("It has been through OCR.")

    original = original_bytes(context, item)
    if is_pdf:
        texts = _read_pdf_pages(original, blank_pages)
        for page, text in zip(blank_pages, texts, strict=True):
            label = f"Page {page}"
            divisions[label] = f"{text}\n{divisions[label]}"  # its comments and fields stay
    else:
        texts = [engine.read(picture) for picture in images.pictures(original, engine.WIDTH)]
        divisions[formats.TEXT] = _joined(texts)

    content = formats.divided(divisions)
    mark_if_complete = mark if pages is None else None
    applied = mutations.apply(context, item, lambda current: replace(current, content=content), mark=mark_if_complete)
    changes = [SetContent(content=content).to_data()]
    return Recognised(text=_joined(texts), pages_processed=len(texts), method="ocr", mutations=changes, applied=applied)


def _read_pdf_pages(pdf: bytes, pages: list[int]) -> list[str]:
    """Draw each of a PDF's pages, counted from 1, and return the text that OCR finds on it."""
    from lorewell.sources.readers.pdfs.pdf import drawn

    return [engine.read(drawn(pdf, page)) for page in pages]


def _joined(texts: list[str]) -> str:
    return "\n\n".join(filter(None, texts))
