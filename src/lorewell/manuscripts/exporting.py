"""Exporting a draft with formatted citations and a bibliography."""

import re
from base64 import b64encode
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Literal, TypeAlias

from lorewell.core.errors import InputError, one_line, quote, some_of
from lorewell.core.types import MARKDOWN
from lorewell.manuscripts.drafts import Draft
from lorewell.text import formats

if TYPE_CHECKING:
    from lorewell.manuscripts.csl.styles import CitationStyle
    from lorewell.manuscripts.manuscript import Manuscript

NoteFormat: TypeAlias = Literal["markdown", "html", "docx"]

_DEFAULT_STYLE = "apa"
_SUFFIXES = {"markdown": "md", "html": "html", "docx": "docx"}
_MEDIA_TYPES = {"markdown": MARKDOWN, "html": formats.HTML, "docx": formats.DOCX}
_LONGEST_FILE_NAME = 60


@dataclass(frozen=True, kw_only=True)
class ExportedNote:
    """A note as a finished document."""

    id: str
    format: NoteFormat
    style: str
    """The title of the citation style."""
    filename: str
    """A name to save it under."""
    media_type: str
    encoding: Literal["text", "base64"]
    content: str
    cited: list[str]
    """The keys of the works in it, as they are first cited."""
    unknown_keys: list[str]
    warnings: list[str]


def export(draft: Draft, format: NoteFormat, style_name_or_text: str | None) -> ExportedNote:
    """Write a draft out in a style: the one that is given, or else its own, or else APA."""
    from lorewell.manuscripts import layout
    from lorewell.manuscripts.csl.styles import CitationStyle

    style = CitationStyle(style_name_or_text or draft.field("csl") or _DEFAULT_STYLE, draft.field("lang"))
    manuscript = layout.laid_out(_typeset(draft, style), draft, style)
    content, writer_warnings = _written(manuscript, format)
    unknown_keys = [key for key in manuscript.keys if key not in draft.works]
    warnings = style.warnings + manuscript.warnings + writer_warnings
    if unknown_keys:
        keys = some_of(unknown_keys, shown=10)
        warnings.insert(0, f"No work has these keys, so each is shown with a question mark: {keys}.")
    return ExportedNote(
        id=draft.item.id,
        format=format,
        style=style.title,
        filename=_file_name(draft, format),
        media_type=_MEDIA_TYPES[format],
        encoding="base64" if format == "docx" else "text",
        content=content,
        cited=[key for key in manuscript.keys if key in draft.works],
        unknown_keys=unknown_keys,
        warnings=warnings,
    )


def _typeset(draft: Draft, style: "CitationStyle") -> "Manuscript":
    """Typeset a draft. A user's style is not validated beforehand, so its faults show only here."""
    from lorewell.manuscripts.typesetting import Typesetter

    try:
        return Typesetter(draft, style).manuscript()
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError) as error:
        if style.is_packaged:
            raise
        cause = one_line(error)
        raise InputError(f"The style {quote(style.title)} could not be applied: {cause}. Choose another.") from error


def _written(manuscript: "Manuscript", format: NoteFormat) -> tuple[str, list[str]]:
    """Return a manuscript in a format, and what its writer has to warn of."""
    from lorewell.manuscripts.writers import markdown, web_page

    if format == "markdown":
        return markdown.write(manuscript), []
    if format == "html":
        return web_page.write(manuscript), []

    from lorewell.manuscripts.writers.word import WordWriter

    writer = WordWriter(manuscript)
    return b64encode(writer.write()).decode(), writer.warnings


def _file_name(draft: Draft, format: NoteFormat) -> str:
    item = draft.item
    name = PurePosixPath(item.path).stem if item.path else draft.field("title") or item.title
    stem = "-".join(re.findall(r"\w+", name))[:_LONGEST_FILE_NAME]
    return f"{stem or 'note'}.{_SUFFIXES[format]}"
