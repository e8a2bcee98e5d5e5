"""Telling the user what of a source is not in its item's text yet, and what would read it.

A notice is a clause about the source, such as "it has no text".
"""

from lorewell.core.errors import SettingsError, some_of
from lorewell.core.settings import Settings
from lorewell.core.types import Item
from lorewell.providers import llm, ocr, speech
from lorewell.registry import Context
from lorewell.text import formats

_THEN_ENRICH = "Then add it with enrich (--enrich)."
_MOST_PAGES_LISTED = 10


def notices_about(context: Context, item: Item, *, with_model: bool) -> list[str]:
    """List the notices about an item that was just saved. `with_model` says that models may work on it later."""
    if item.content_type == formats.PDF and formats.blank_pages(item.content):
        return [_blank_pages_notice(item, context.settings)]
    if formats.is_image(item.content_type):
        return _image_notices(item, context.settings, with_model=with_model)
    if formats.is_recording(item.content_type):
        if item.content or (with_model and has_own_transcriber(context.settings)):
            return []
        return [f"it is kept, but not transcribed. {speech.HOW_TO_CONFIGURE} {_THEN_ENRICH}"]
    if item.kind == "standards":
        from lorewell.standards.checking.rule_faults import faults
        from lorewell.standards.rules.rulebook import overrides

        return [*faults(context, item), *overrides(item)]
    if item.content_type == formats.SVG:  # nobody expects an icon to have text
        return []
    if formats.is_extracted(item.content_type) and is_blank(item):
        return ["it has no text"]
    return []


def is_blank(item: Item) -> bool:
    """Tell whether an item has no text but the marks for its pages or times."""
    return not formats.unmarked(item.content).strip()


def has_own_model(settings: Settings) -> bool:
    """Tell whether Lorewell's own settings name a language model, as background work requires."""
    try:
        model = llm.LanguageModel.configured(settings)
    except SettingsError:
        return True  # the job that needs it will say what is wrong
    return model is not None and model.chosen


def has_own_transcriber(settings: Settings) -> bool:
    """Tell whether Lorewell's own settings name a speech model, as background work requires."""
    transcriber = speech.Transcriber.configured(settings)
    return transcriber is not None and transcriber.chosen


def _blank_pages_notice(item: Item, settings: Settings) -> str:
    """Say which pages of a PDF have no text, and whether OCR will read them."""
    numbers = [str(number) for number in formats.blank_pages(item.content)]
    if is_blank(item):
        subject = "it has"
    elif len(numbers) == 1:
        subject = f"page {numbers[0]} has"
    else:
        subject = f"pages {some_of(numbers, _MOST_PAGES_LISTED)} have"
    if ocr.available(settings.ocr):
        return f"{subject} no text, so OCR will be tried"
    return f"{subject} no text, and needs OCR. {ocr.HOW_TO_INSTALL}"


def _image_notices(item: Item, settings: Settings, *, with_model: bool) -> list[str]:
    """Say what it would take to read an image's text and to describe it, where that is not set up."""
    notices = []
    if not ocr.available(settings.ocr):
        notices.append(f"text in images is not read. {ocr.HOW_TO_INSTALL}")
    if not (item.content or (with_model and has_own_model(settings))):
        notices.append(f"to have an image described, set LOREWELL_MODEL to a vision model. {_THEN_ENRICH}")
    return notices
