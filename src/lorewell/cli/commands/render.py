"""`lorewell render`: writing a note out with its bibliography."""

import os
from base64 import b64decode
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lorewell.cli import inputs, options, terminal
from lorewell.cli.session import Session, open_session
from lorewell.core.errors import ConflictError, InputError, quote
from lorewell.core.settings import home_path
from lorewell.core.types import Data, Item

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
        id = session.resolve_id(note)
        item = session.context.store.items.get(session.context.item_id(id))
        reply = session.call("export_note", id=id, format=format, style=_style(session, item, style))
    terminal.warn(reply["warnings"])
    if target:
        _save(reply, target, _file_of(item), force=force)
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


def _file_of(item: Item | None) -> Path | None:
    """Return the file on this machine that a note follows, if there is one."""
    from lorewell.sources.locations import path_of

    if item is None or item.mirror is None or not item.mirror.uri.startswith("file:"):
        return None
    return path_of(item.mirror.uri)


def _style(session: Session, item: Item | None, given: str | None) -> str | None:
    """Return the text of a .csl file that the user names, or that the note names beside it; or else the name."""
    path = home_path(given) if given else None
    source = _file_of(item)
    if not given and item and source:
        path = source.parent / str(item.metadata.get("csl", ""))
    if path is None or path.suffix.lower() != ".csl":
        return given
    is_given_as_path = bool(given and "/" in given and "://" not in given)
    if is_given_as_path or os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return inputs.file_text(str(path), session.settings)
    return given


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
