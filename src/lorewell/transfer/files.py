"""Opening the files that are imported, and creating those that are exported."""

import io
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from lorewell.core.errors import ConflictError, InputError, StoreError, one_line
from lorewell.core.settings import MB, home_path
from lorewell.core.types import NOW
from lorewell.ingest.report import IngestReport
from lorewell.registry import Context
from lorewell.sources import decoding
from lorewell.store import open_database
from lorewell.transfer import exports, importing, keep


def import_stream(context: Context, stream: io.BufferedReader) -> IngestReport:
    most = int(context.settings.max_file_mb * MB)
    text = io.TextIOWrapper(stream, decoding.unicode_form(stream.peek(100)) or "utf-8")
    try:
        if exports.FORMAT in (first := text.readline(most + 1))[:200]:
            return exports.import_lines(context, chain([first], text))
        if not first:
            raise InputError("There is nothing to import: the input is empty. Check the command that made it.")
        whole = first + text.read(most + 1 - len(first))
        context.settings.enforce("max_file_mb", len(whole) / MB, "The file")
        loaded = json.loads(whole)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"The file is not a whole export of Lorewell or keep, in UTF-8: {one_line(error, 80)}. "
            "Index other files with `lorewell add`."
        ) from error
    finally:
        text.detach()
    return importing.import_foreign(context, keep.read(loaded))


@contextmanager
def opened(context: Context, path: Path) -> Iterator[Context]:
    settings = replace(context.settings, store=str(path))
    with closing(open_database(settings)) as db:
        yield replace(context, settings=settings, db=db, caller=replace(context.caller, now=NOW), dry_run=False)


@contextmanager
def new_file(context: Context, path: str, force: bool) -> Iterator[Path]:
    """A file that only its owner can read, and that takes its name once it is whole and on disk."""
    with writing(target := home_path(path).resolve()):
        if target in context.settings.own_files() or target.is_dir() or Path(f"{target}-wal").exists():
            raise InputError(f"{target} is a folder, or a file that is in use. Name a new file.")
        if target.exists() and not (force and target.is_file()):
            raise ConflictError(f"{target} exists. Name a new file, or replace it with force (--force).")
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".lorewell-") as scratch:
            (draft := Path(scratch, "draft")).touch(0o600)
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            if not context.dry_run:
                draft.replace(target)
                with suppress(OSError):  # Windows cannot open a folder, and needs no such step
                    folder = os.open(target.parent, os.O_RDONLY)
                    os.fsync(folder)
                    os.close(folder)


@contextmanager
def writing(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = one_line(error.strerror or error)
        raise StoreError(f"Cannot write {target}: {cause}. Check the path, its permissions and its space.") from error
