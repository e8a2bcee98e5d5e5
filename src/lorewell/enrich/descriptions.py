"""Describing an image with a vision model, and transcribing a recording with a speech model."""

import io
from contextlib import closing
from dataclasses import dataclass, field, replace

from lorewell.core.errors import OutageError, ProviderError
from lorewell.core.types import Item, Mirror, State, storable
from lorewell.enrich import mutations
from lorewell.enrich.mutations import Processed, SetContent, SkippedAction
from lorewell.ingest.originals import original_bytes
from lorewell.prompting import model_calls
from lorewell.providers import speech
from lorewell.providers.llm import HOW_TO_CONFIGURE, ImagePrompt
from lorewell.registry import Context
from lorewell.sources.readers import images, recordings
from lorewell.text import formats

_IMAGE_WIDTH = 1500  # pixels; vision models scale larger images down
_JPEG_QUALITY = 85
_MOST_REPLY_TOKENS = 1024


@dataclass(frozen=True, kw_only=True)
class Described(Processed):
    """An image's description, or a recording's transcript."""

    description: str
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class _Description:
    """What a model made of an image or a recording. If the text is empty, a warning says why."""

    text: str = ""
    method: str = ""
    warnings: list[str] = field(default_factory=list)


def describe(context: Context, item_id: str) -> Described | SkippedAction:
    """Describe an image or transcribe a recording, and save that in the item's content.

    If no model can, the file's embedded metadata is saved instead, but never over what a model wrote earlier.
    """
    item = mutations.target(context, item_id)
    is_image = formats.is_image(item.content_type)
    if item.mirror is None or not (is_image or formats.is_recording(item.content_type)):
        return SkippedAction("It is not an image or a recording.")
    if context.background and item.state is State.MISSING:
        return SkippedAction("Its file has gone.")
    metadata = _embedded_metadata(item, item.mirror)
    described_by_model = _saved_description(item) not in ("", metadata)
    if described_by_model and context.background:
        return SkippedAction("A model has described it.")

    description = _describe_image(context, item) if is_image else _transcribe(context, item)
    if not description.text:
        if described_by_model:
            return SkippedAction(description.warnings[0])
        description = replace(description, text=metadata, method="metadata")

    content = _content_with(item, description.text)
    applied = mutations.apply(context, item, lambda current: replace(current, content=content))
    return Described(
        description=description.text,
        warnings=description.warnings,
        method=description.method,
        mutations=[SetContent(content=content).to_data()],
        applied=applied,
    )


def _embedded_metadata(item: Item, mirror: Mirror) -> str:
    """Write out the metadata that came from an item's file, a field to a line."""
    keys = mirror.fields.split("\n")
    return "\n".join(f"{key}: {item.metadata[key]}" for key in keys if key in item.metadata)


def _saved_description(item: Item) -> str:
    """Return the description that an item has: one division of an image's content, or all of a recording's."""
    if formats.is_image(item.content_type):
        return formats.divisions(item.content).get(formats.DESCRIPTION, "")
    return item.content


def _content_with(item: Item, description: str) -> str:
    """Return an item's content with a new description. An image keeps the text that OCR found in it."""
    if formats.is_image(item.content_type):
        return formats.divided(formats.divisions(item.content) | {formats.DESCRIPTION: description})
    return description


def _describe_image(context: Context, item: Item) -> _Description:
    """Send an image to the language model. A refusal becomes a warning, but an outage is raised, to be retried."""
    model = model_calls.model_for(context)
    if model is None:
        return _Description(warnings=[f"To describe an image takes a vision model. {HOW_TO_CONFIGURE}"])
    prompt = ImagePrompt(text=item.title, jpeg=_first_frame_as_jpeg(original_bytes(context, item)))
    system = model_calls.prompt(context, "describe")
    try:
        reply = model_calls.complete(context, model, system, prompt, _MOST_REPLY_TOKENS)
    except OutageError:
        raise
    except ProviderError as error:
        return _Description(warnings=[f"The image was not described; the model may lack vision. {error}"])
    return _Description(text=reply.text, method="llm")


def _first_frame_as_jpeg(image: bytes) -> bytes:
    jpeg = io.BytesIO()
    with closing(images.pictures(image, _IMAGE_WIDTH)) as frames:
        next(frames).save(jpeg, "JPEG", quality=_JPEG_QUALITY)
    return jpeg.getvalue()


def _transcribe(context: Context, item: Item) -> _Description:
    """Send a recording to the speech model, and record the cost. The text has times if the model gives them."""
    transcriber = _transcriber_for(context)
    if transcriber is None:
        return _Description(warnings=[f"To transcribe a recording takes a speech model. {speech.HOW_TO_CONFIGURE}"])
    recording = original_bytes(context, item)
    with model_calls.within_cap(context):
        transcript = transcriber.transcribe(recording, recordings.SUFFIXES[item.content_type], item.content_type)
    context.store.spending.record(
        model=transcriber.name,
        input_tokens=transcript.input_tokens,
        cached_tokens=0,
        output_tokens=transcript.output_tokens,
        cost=transcript.cost,
    )
    text = storable(formats.timed(transcript.cues) or transcript.text)
    if not text:
        return _Description(warnings=["No speech was found in the recording."])
    return _Description(text=text, method="transcription")


def _transcriber_for(context: Context) -> speech.Transcriber | None:
    """Return the speech model. Background work uses one only if the write allowed it, and the settings name one."""
    transcriber = speech.Transcriber.configured(context.settings)
    if transcriber is None or context.background is None:
        return transcriber
    if transcriber.chosen and context.background.job.payload.model:
        return transcriber
    return None
