"""Drawing text from images, scanned pages and recordings."""

import io
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import BeforeValidator

from lorewell.core.errors import InputError, OutageError, ProviderError, quote
from lorewell.core.types import Item, storable
from lorewell.enrich import mutations
from lorewell.enrich.mutations import Processed, SkippedAction
from lorewell.ingest.originals import original_bytes
from lorewell.prompting import model_calls
from lorewell.providers import ocr as engine
from lorewell.providers import speech
from lorewell.providers.llm import HOW_TO_CONFIGURE
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, TargetId, about, listed
from lorewell.sources.readers import images, recordings
from lorewell.text import formats
from lorewell.text.formats import DESCRIPTION, TEXT

_SEEN_WIDTH = 1500  # pixels; vision models scale larger images down
_METADATA = "metadata"


@dataclass(frozen=True)
class Recognised(Processed):
    text: str
    pages_processed: int


@dataclass(frozen=True)
class Described(Processed):
    description: str
    warnings: list[str]


@operation(Effect.WRITE, slow=True)
def ocr(
    context: Context,
    item_id: TargetId,
    pages: Annotated[list[Count] | None, BeforeValidator(listed), about("A PDF's pages, counted from 0.")] = None,
) -> Recognised | SkippedAction:
    """Read the text in an image, or in those pages of a PDF that have none."""
    item = mutations.target(context, item_id)
    is_pdf, divisions = item.content_type == formats.PDF, formats.divisions(item.content)
    if not (item.mirror and (is_pdf or formats.is_image(item.content_type))):
        return SkippedAction("It is not an image or a PDF.")
    if pages and is_pdf and max(pages) >= len(divisions):
        raise InputError(f"{quote(item_id)} has no page {max(pages)}. Count its pages from 0 to {len(divisions) - 1}.")
    blank = [page for page in formats.blank_pages(item.content) if pages is None or page - 1 in pages]
    if is_pdf and not blank:
        return SkippedAction("These pages have text.")
    if not engine.available(context.settings.ocr):
        return SkippedAction(f"OCR is off, or not installed. {engine.HOW_TO_INSTALL}")
    if context.background and (TEXT in divisions or mutations.done_before(context, item, "ocr", item.mirror.digest)):
        return SkippedAction("It has been through OCR.")

    data = original_bytes(context, item)
    if is_pdf:
        from lorewell.sources.readers.pdf import drawn

        read = [engine.read(drawn(data, page)) for page in blank]
        divisions |= {f"Page {page}": text for page, text in zip(blank, read, strict=True)}
    else:
        read = [engine.read(picture) for picture in images.pictures(data, engine.WIDTH)]
        divisions[TEXT] = "\n\n".join(filter(None, read))
    content = formats.divided(divisions)
    mark = ("ocr", item.mirror.digest) if pages is None else None
    applied = mutations.apply(context, item, lambda item: replace(item, content=content), mark=mark)
    changes = [{"op": "upsert_item", "content": content}]
    return Recognised("\n\n".join(filter(None, read)), len(read), method="ocr", mutations=changes, applied=applied)


@operation(Effect.WRITE, slow=True)
def describe(context: Context, item_id: TargetId) -> Described | SkippedAction:
    """Have a vision model describe an image, or transcribe a recording. Without one, report its embedded metadata."""
    item = mutations.target(context, item_id)
    is_image = formats.is_image(item.content_type)
    if not (item.mirror and (is_image or formats.is_recording(item.content_type))):
        return SkippedAction("It is not an image or a recording.")
    embedded = "\n".join(
        f"{key}: {item.metadata[key]}" for key in item.mirror.fields.split("\n") if key in item.metadata
    )
    earlier = formats.divisions(item.content).get(DESCRIPTION, "") if is_image else item.content
    by_model = earlier not in ("", embedded)
    if by_model and context.background:
        return SkippedAction("A model has described it.")
    text, method, warnings = _seen(context, item) if is_image else _heard(context, item)
    if not text:
        if by_model:  # which is worth more than its metadata
            return SkippedAction(warnings[0])
        text, method = embedded, _METADATA
    content = formats.divided(formats.divisions(item.content) | {DESCRIPTION: text}) if is_image else text
    applied = mutations.apply(context, item, lambda item: replace(item, content=content))
    return Described(
        text, warnings, method=method, mutations=[{"op": "upsert_item", "content": content}], applied=applied
    )


def _seen(context: Context, item: Item) -> tuple[str, str, list[str]]:
    if (model := model_calls.model_for(context)) is None:
        return "", "", [f"To describe an image takes a vision model. {HOW_TO_CONFIGURE}"]
    with closing(images.pictures(original_bytes(context, item), _SEEN_WIDTH)) as pictures:
        next(pictures).save(jpeg := io.BytesIO(), "JPEG", quality=85)
    try:
        reply = model_calls.complete(
            context, model, model_calls.prompt(context, "describe"), (item.title, jpeg.getvalue()), 1024
        )
    except OutageError:
        raise
    except ProviderError as error:
        return "", "", [f"The image was not described; the model may lack vision. {error}"]
    return reply.text, "llm", []


def _heard(context: Context, item: Item) -> tuple[str, str, list[str]]:
    transcriber, background = speech.Transcriber.configured(context.settings), context.background
    if transcriber is None or (background and not (transcriber.chosen and background.job.payload.model)):
        return "", "", [f"To transcribe a recording takes a speech model. {speech.HOW_TO_CONFIGURE}"]
    data = original_bytes(context, item)
    with model_calls.within_cap(context):
        heard = transcriber.transcribe(data, recordings.SUFFIXES[item.content_type], item.content_type)
    context.store.spending.record(transcriber.name, heard.input_tokens, 0, heard.output_tokens, heard.cost)
    text = storable(formats.timed(heard.cues) or heard.text)
    return text, "transcription", [] if text else ["No speech was found in the recording."]
