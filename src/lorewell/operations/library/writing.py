"""The operations that check and export a note that cites works."""

from typing import Annotated

from lorewell.manuscripts import checking, exporting
from lorewell.manuscripts.checking import CitationCheck
from lorewell.manuscripts.drafts import Draft
from lorewell.manuscripts.exporting import ExportedNote, NoteFormat
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, about


@operation(Effect.READ)
def check_citations(context: Context, id: ItemId) -> CitationCheck:
    """List a note's unknown citation keys, and say of each quotation whether it is on the page that it cites."""
    return checking.check(context.store, Draft(context, id))


@operation(Effect.READ)
def export_note(
    context: Context,
    id: ItemId,
    format: NoteFormat = "markdown",
    style: Annotated[
        str | None, about("A CSL style's name, such as `ieee`, or its XML. Left out, the note's `csl`, or `apa`.")
    ] = None,
) -> ExportedNote:
    """Return a note with formatted citations and a bibliography of the works that it cites. No file is written."""
    return exporting.export(Draft(context, id), format, style)
