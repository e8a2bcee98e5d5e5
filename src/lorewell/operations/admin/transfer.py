"""Getting a whole store out, and other bases in."""

import os
import shutil
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator

from lorewell.core.errors import ConflictError, InputError, NotFoundError, StoreError, one_line, quote
from lorewell.core.grants import Grant
from lorewell.core.settings import home_path
from lorewell.ingest.report import IngestReport
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Words, about
from lorewell.store import migrations
from lorewell.store.backends.sqlite import APPLICATION_ID, Sqlite
from lorewell.transfer import exports, importing, rah, vaults
from lorewell.transfer.files import import_stream, new_file, opened, writing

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
    with new_file(context, path, force) as draft:
        if isinstance(context.db, Sqlite):
            context.db.copy_to(draft)
            with opened(context, draft) as copy:
                if copy.db.problems():
                    raise StoreError(
                        f"{context.db.name} is damaged, so no backup was made. Run `lorewell doctor --repair`."
                    )
        else:
            with opened(context, draft) as copy, closing(exports.export_lines(context)) as lines:
                exports.import_lines(copy, lines)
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
            new_file(context, path, force) as draft,
            draft.open("w", encoding="ascii", newline="") as stream,
            closing(exports.export_lines(context)) as lines,
        ):
            stream.writelines(lines)
    else:
        with writing(target):
            if target.exists() and (not target.is_dir() or any(target.iterdir())):
                raise ConflictError(f"{target} is not an empty folder. Name a new one for the vault.")
            warnings = [] if context.dry_run else vaults.write(context, target)
    return Copied(str(target), warnings)


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True)
def import_store(
    context: Context, path: Annotated[Place, about("An export or a backup, keep's JSON export, or RA-H's SQLite file.")]
) -> IngestReport:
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
        return importing.import_foreign(context, rah.read(source))
    with tempfile.TemporaryDirectory() as scratch:
        if int.from_bytes(start[60:64]) < migrations.latest():  # opening it would migrate it
            source = shutil.copyfile(source, Path(scratch, source.name))
        with opened(context, source) as other, closing(exports.export_lines(other)) as lines:
            return exports.import_lines(context, lines)
