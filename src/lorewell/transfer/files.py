"""Telling what kind of base a file holds, and importing it."""

import io
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

from lorewell.core.errors import InputError, NotFoundError, one_line, quote
from lorewell.core.settings import MB, home_path
from lorewell.core.unicode_text import decode_unicode, unicode_encoding
from lorewell.ingest.report import IngestReport
from lorewell.registry import Context
from lorewell.store import migrations
from lorewell.store.backends import side_stores
from lorewell.store.backends.sqlite_files import FileHeader, read_header
from lorewell.transfer import drafts, exports, importing, keep, rah
from lorewell.transfer.vaults.importing import import_vault

_ENCODING_WITHIN = 100  # bytes from the start
_FORMAT_WITHIN = 200  # characters from the start of an export


def import_file(context: Context, path: str) -> IngestReport:
    """Import Lorewell's export, backup or vault, keep's JSON export, or RA-H's SQLite file."""
    file = home_path(path).resolve()
    if file.is_dir():
        return import_vault(context, file)
    with open_input(context, path) as stream:
        header = read_header(stream)
        if header is None:
            return import_stream(context, stream)
    if not header.is_store:
        return importing.import_foreign(context, rah.read(file))
    return _import_backup(context, file, header)


@contextmanager
def open_input(context: Context, path: str) -> Iterator[io.BufferedReader]:
    """Open a file that is to be imported or restored."""
    file = home_path(path).resolve()
    if file in context.settings.own_files():  # and closing it would drop this process's locks
        raise InputError(f"{quote(path)} is this store. Name another.")
    try:
        with file.open("rb") as stream:
            yield stream
    except OSError as error:
        cause = one_line(error.strerror or error)
        raise NotFoundError(f"Cannot read {quote(path)}: {cause}. Check the path.") from error


def is_export(stream: io.BufferedReader) -> bool:
    """Say whether a stream starts as Lorewell's export does, without moving on in it."""
    start = stream.peek(_ENCODING_WITHIN)
    text = decode_unicode(start)
    return exports.FORMAT in text[:_FORMAT_WITHIN]


def import_stream(context: Context, stream: io.BufferedReader) -> IngestReport:
    """Import Lorewell's export line by line, or keep's as a whole, from a stream that is left open."""
    most_characters = int(context.settings.max_file_mb * MB)
    encoding = unicode_encoding(stream.peek(_ENCODING_WITHIN))
    text = io.TextIOWrapper(stream, encoding)
    try:
        first_line = text.readline(most_characters + 1)
        if exports.FORMAT in first_line[:_FORMAT_WITHIN]:
            return exports.import_lines(context, chain([first_line], text))
        if not first_line:
            raise InputError("There is nothing to import: the input is empty. Check the command that made it.")
        whole = first_line + text.read(most_characters + 1 - len(first_line))
        context.settings.enforce("max_file_mb", len(whole) / MB, "The file")
        export = json.loads(whole)
    except UnicodeDecodeError as error:
        raise InputError(
            "The file is not an export of Lorewell or keep, as it is not text in UTF-8. "
            "Index other files, such as the export of a chat, with `lorewell add`."
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"The file is not a whole export of Lorewell or keep, in UTF-8: {one_line(error, 80)}. "
            "Index other files with `lorewell add`."
        ) from error
    finally:
        text.detach()
    return importing.import_foreign(context, keep.read(export))


def _import_backup(context: Context, file: Path, header: FileHeader) -> IngestReport:
    """Import another store's SQLite file. An older one is read from a copy, since opening it would migrate it."""
    if header.format >= migrations.latest():
        with exports.other_store(context, file) as backup:
            return exports.copy_store(source=backup, target=context)

    destination = f"a copy of the backup in {tempfile.gettempdir()}"
    with drafts.draft_file(Path(tempfile.gettempdir()), destination) as draft:
        with exports.other_store(context, file) as backup:
            side_stores.copy_file(backup.db, draft, destination)
        with exports.other_store(context, draft, name=str(file), destination=destination) as copy:
            return exports.copy_store(source=copy, target=context)
