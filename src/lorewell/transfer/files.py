"""Telling what kind of base a file holds, and importing it."""

import io
import json
import shutil
import tempfile
from itertools import chain
from pathlib import Path

from lorewell.core.errors import InputError, NotFoundError, one_line, quote
from lorewell.core.settings import MB, home_path
from lorewell.ingest.report import IngestReport
from lorewell.registry import Context
from lorewell.sources import decoding
from lorewell.store import migrations
from lorewell.store.backends.sqlite import APPLICATION_ID
from lorewell.transfer import exports, importing, keep, rah

_HEADER_BYTES = 100
_SQLITE_SIGNATURE = b"SQLite format 3\0"
_SQLITE_USER_VERSION = slice(60, 64)  # where in the header a store keeps the number of its last migration
_SQLITE_APPLICATION_ID = slice(68, 72)
_FORMAT_WITHIN = 200  # characters from the start of an export


def import_file(context: Context, path: str) -> IngestReport:
    """Import Lorewell's export or backup, keep's JSON export, or RA-H's SQLite file."""
    file = home_path(path).resolve()
    if file.is_dir():
        raise InputError(f"{quote(path)} is a folder. Index a vault with `lorewell add`.")
    if file in context.settings.own_files():  # and closing it would drop this process's locks
        raise InputError(f"{quote(path)} is this store. Name another.")
    try:
        with file.open("rb") as stream:
            header = stream.peek(_HEADER_BYTES)
            if not header.startswith(_SQLITE_SIGNATURE):
                return import_stream(context, stream)
    except OSError as error:
        cause = one_line(error.strerror or error)
        raise NotFoundError(f"Cannot read {quote(path)}: {cause}. Check the path.") from error
    if int.from_bytes(header[_SQLITE_APPLICATION_ID]) != APPLICATION_ID:
        return importing.import_foreign(context, rah.read(file))
    return _import_backup(context, file, schema_version=int.from_bytes(header[_SQLITE_USER_VERSION]))


def import_stream(context: Context, stream: io.BufferedReader) -> IngestReport:
    """Import Lorewell's export line by line, or keep's as a whole, from a stream that is left open."""
    most_characters = int(context.settings.max_file_mb * MB)
    encoding = decoding.unicode_form(stream.peek(_HEADER_BYTES)) or "utf-8"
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
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"The file is not a whole export of Lorewell or keep, in UTF-8: {one_line(error, 80)}. "
            "Index other files with `lorewell add`."
        ) from error
    finally:
        text.detach()
    return importing.import_foreign(context, keep.read(export))


def _import_backup(context: Context, file: Path, *, schema_version: int) -> IngestReport:
    """Import another store's SQLite file. An older one is read from a copy, since opening it would migrate it."""
    with tempfile.TemporaryDirectory() as scratch:
        if schema_version < migrations.latest():
            file = shutil.copyfile(file, Path(scratch, file.name))
        with exports.other_store(context, file) as backup:
            return exports.copy_store(source=backup, target=context)
