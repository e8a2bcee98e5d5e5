"""Drawing text from images, scanned pages and recordings."""

from typing import Annotated

from pydantic import BeforeValidator

from lorewell.enrich import descriptions
from lorewell.enrich.descriptions import Described
from lorewell.enrich.mutations import SkippedAction
from lorewell.enrich.ocr import Recognised, recognise
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, TargetId, about, listed


@operation(Effect.WRITE, slow=True)
def ocr(
    context: Context,
    item_id: TargetId,
    pages: Annotated[list[Count] | None, BeforeValidator(listed), about("A PDF's pages, counted from 0.")] = None,
) -> Recognised | SkippedAction:
    """Read the text in an image, or in those pages of a PDF that have none."""
    return recognise(context, item_id, pages)


@operation(Effect.WRITE, slow=True)
def describe(context: Context, item_id: TargetId) -> Described | SkippedAction:
    """Have a vision model describe an image, or transcribe a recording. Without one, report its embedded metadata."""
    return descriptions.describe(context, item_id)
