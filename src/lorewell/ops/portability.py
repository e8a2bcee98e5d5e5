"""Getting a whole store out, and other bases in."""

import io
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator

from lorewell.config import MB, home_path
from lorewell.errors import ConflictError, InputError, NotFoundError, StoreError, one_line, quote
from lorewell.grants import Grant
from lorewell.ops import adopting, exports, vaults
from lorewell.ops.arguments import Words, about
from lorewell.ops.mirroring import Report
from lorewell.registry import Context, Effect, operation
from lorewell.sources import decoding, keep, rah
from lorewell.store import database, migrations
from lorewell.store.sqlite import APPLICATION_ID, Sqlite
from lorewell.types import NOW

Place = Annotated[Words, BeforeValidator(lambda path: os.fspath(path) if isinstance(path, os.PathLike) else path)]
Force = Annotated[bool, about("Replace the file if there is one.")]

_SQLITE = b"SQLite format 3\0"


@dataclass(frozen=True)
class Copied:
    path: str
    warnings: list[str]


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True)
def backup(context: Context, path: Annotated[Place, about("The file to make.")], force: Force = False) -> Copied:
    """Copy the store, as it is at one moment, to a SQLite file that opens as a store. Others may write meanwhile."""
    context.require_operator("back it up")
    with _new_file(context, path, force) as draft:
        if isinstance(context.db, Sqlite):
            context.db.copy_to(draft)
            with opened(context, draft) as copy:
                if copy.db.problems():
                    raise StoreError(
                        f"{context.db.name} is damaged, so no backup was made. Run `lorewell doctor --repair`."
                    )
        else:
            with opened(context, draft) as copy, closing(exports.lines(context)) as lines:
                exports.take(copy, lines)
    return Copied(str(home_path(path).absolute()), [])


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True)
def export_store(
    context: Context,
    path: Annotated[Place, about("The file to make; for a vault, a new or empty folder.")],
    format: Annotated[Literal["jsonl", "vault"], about("Everything, for import; or Markdown, for Obsidian.")] = "jsonl",
    force: Force = False,
) -> Copied:
    """Write the store out, as it is at one moment."""
    context.require_operator("export it")
    target, warnings = home_path(path).absolute(), []
    if format == "jsonl":
        with (
            _new_file(context, path, force) as draft,
            draft.open("w", encoding="ascii", newline="") as stream,
            closing(exports.lines(context)) as lines,
        ):
            stream.writelines(lines)
    else:
        with _writing(target):
            if target.exists() and (not target.is_dir() or any(target.iterdir())):
                raise ConflictError(f"{target} is not an empty folder. Name a new one for the vault.")
            warnings = [] if context.dry_run else vaults.write(context, target)
    return Copied(str(target), warnings)


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True)
def import_store(
    context: Context, path: Annotated[Place, about("An export or a backup, keep's JSON export, or RA-H's SQLite file.")]
) -> Report:
    """Take in another base. Doing it again adds nothing twice. The report says what could not be carried."""
    context.require_operator("import into it")
    if (source := home_path(path).resolve()).is_dir():
        raise InputError(f"{quote(path)} is a folder. Index a vault with `lorewell add`.")
    if source in context.settings.own_files():  # and closing it would drop this process's locks
        raise InputError(f"{quote(path)} is this store. Name another.")
    try:
        with source.open("rb") as stream:
            if not (start := stream.peek(100)).startswith(_SQLITE):
                return import_stream(context, stream)
    except OSError as error:
        raise NotFoundError(
            f"Cannot read {quote(path)}: {one_line(error.strerror or error)}. Check the path."
        ) from error
    if int.from_bytes(start[68:72]) != APPLICATION_ID:
        return adopting.adopt(context, rah.read(source))
    with tempfile.TemporaryDirectory() as scratch:
        if int.from_bytes(start[60:64]) < migrations.latest():  # opening it would migrate it
            source = shutil.copyfile(source, Path(scratch, source.name))
        with opened(context, source) as other, closing(exports.lines(other)) as lines:
            return exports.take(context, lines)


def import_stream(context: Context, stream: io.BufferedReader) -> Report:
    most = int(context.settings.max_file_mb * MB)
    text = io.TextIOWrapper(stream, decoding.unicode_form(stream.peek(100)) or "utf-8")
    try:
        if exports.FORMAT in (first := text.readline(most + 1))[:200]:
            return exports.take(context, chain([first], text))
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
    return adopting.adopt(context, keep.read(loaded))


@contextmanager
def opened(context: Context, path: Path) -> Iterator[Context]:
    settings = replace(context.settings, store=str(path))
    with closing(database(settings)) as db:
        yield replace(context, settings=settings, db=db, caller=replace(context.caller, now=NOW), dry_run=False)


@contextmanager
def _new_file(context: Context, path: str, force: bool) -> Iterator[Path]:
    """A file that only its owner can read, and that takes its name once it is whole and on disk."""
    with _writing(target := home_path(path).resolve()):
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
def _writing(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = one_line(error.strerror or error)
        raise StoreError(f"Cannot write {target}: {cause}. Check the path, its permissions and its space.") from error
