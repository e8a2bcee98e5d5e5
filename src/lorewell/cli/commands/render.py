"""`lorewell render`: writing a note out with its bibliography."""

import os
from base64 import b64decode
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lorewell.cli import inputs, options, terminal
from lorewell.cli.note_files import NamedNote, current_note
from lorewell.cli.session import Session, open_session
from lorewell.core.errors import ConflictError, InputError, quote
from lorewell.core.settings import home_path
from lorewell.core.types import Data

_FORMATS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".docx": "docx"}


def render(
    note: Annotated[str, Argument(metavar="NOTE", help="A note's id, or the path of an added Markdown file.")],
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="A .md, .html or .docx. Left out, it is printed.")
    ] = None,
    style: Annotated[
        str | None, Option(metavar="NAME", help="Such as ieee, or a .csl file. Left out, the note's csl, or apa.")
    ] = None,
    format: Annotated[
        str | None, Option(metavar="NAME", help="markdown, html or docx. Left out, it goes by the file's suffix.")
    ] = None,
    force: options.ReplaceFile = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Write a note out with formatted citations and a bibliography."""
    target = home_path(output) if output and output != inputs.STANDARD_STREAM else None
    format = format or _format_of(target)
    if format == "docx" and target is None and not as_json:
        raise InputError("A Word file cannot be printed. Name one with -o review.docx.")
    with open_session(store, reads=True) as session:
        if style:
            style = _style_in_file(session, style, Path()) or style
        with current_note(session, note) as named:
            style = style or _style_beside(session, named)
            reply = session.call("export_note", id=named.id, format=format, style=style)
    terminal.warn(reply["warnings"])
    if target:
        _save(reply, target, named.file, force=force)
        del reply["content"]
        reply["path"] = str(target)
    if as_json:
        terminal.print_json(reply)
    elif target:
        print(terminal.style(str(target)))
    else:
        print(terminal.clean(reply["content"]), end="")


def _format_of(target: Path | None) -> str:
    if target is None:
        return "markdown"
    if target.suffix.lower() not in _FORMATS:
        raise InputError(f"The format of {quote(target.name)} is not known. End it in .md, .html or .docx.")
    return _FORMATS[target.suffix.lower()]


def _style_beside(session: Session, note: NamedNote) -> str | None:
    """Return the text of the .csl file that a note's front matter names, if that is there."""
    if note.file is None:
        return None
    name = session.context.store.items.require(note.id).metadata.get("csl")
    return _style_in_file(session, name, note.file.parent) if isinstance(name, str) else None


def _style_in_file(session: Session, name: str, folder: Path) -> str | None:
    """Return the text of a .csl file; None if a name is not that of one, and so may be a packaged style's."""
    path = folder / home_path(name)
    if path.suffix.lower() == ".csl" and os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return inputs.file_text(str(path), session.settings)
    return None


def _save(reply: Data, target: Path, source: Path | None, *, force: bool) -> None:
    """Write the file. Even `force` does not replace the note itself, whose citations would be lost."""
    content = b64decode(reply["content"]) if reply["encoding"] == "base64" else reply["content"].encode()
    try:
        if source and source.exists() and target.exists() and target.samefile(source):
            raise ConflictError(f"{target} is the note itself. Name another file.")
        with target.open("wb" if force else "xb") as file:
            file.write(content)
    except FileExistsError as error:
        raise ConflictError(f"{target} exists. Name a new file, or replace it with --force.") from error
    except OSError as error:
        raise InputError(f"{target} cannot be written: {error.strerror}. Name another file.") from error
