"""Getting a whole store out, and other bases in."""

import os
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator

from lorewell.core.grants import Grant
from lorewell.core.settings import home_path
from lorewell.ingest.report import IngestReport
from lorewell.ingest.settling import settle
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Words, about
from lorewell.sessions import importing
from lorewell.transfer import backups, files
from lorewell.transfer.restoration import RestoredStore, restore_store
from lorewell.transfer.vaults import manifest
from lorewell.transfer.vaults.writing import write_vault


def _path_as_text(value: object) -> object:
    """Let a Python caller give a `Path` where the schema asks for text."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return value


Place = Annotated[Words, BeforeValidator(_path_as_text)]
Force = Annotated[bool, about("Replace the file if there is one.")]


@dataclass(frozen=True)
class Copied:
    """Where the store was written, and what was left out."""

    path: str
    warnings: list[str]


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True, refreshes=False)
def backup(context: Context, path: Annotated[Place, about("The file to make.")], force: Force = False) -> Copied:
    """Copy the store, as it is at one moment, to a SQLite file that opens as a store. Others may write meanwhile."""
    context.require_operator("back it up")
    warnings = backups.write_backup(context, path, force=force)
    return Copied(path=str(home_path(path).absolute()), warnings=warnings)


@operation(Effect.DESTROY, needs=[Grant.SYSTEM], slow=True, refreshes=False)
def restore(context: Context, path: Annotated[Place, about("A backup or an export.")]) -> RestoredStore:
    """Put a backup in the store's place, and keep what the store held. Nobody else may have the store open."""
    context.require_operator("restore it")
    return restore_store(context, path)


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True, refreshes=False)
def export_store(
    context: Context,
    path: Annotated[Place, about("The file to make; for a vault, a new or empty folder.")],
    format: Annotated[Literal["jsonl", "vault"], about("Everything, for import; or Markdown, for Obsidian.")] = "jsonl",
    force: Force = False,
) -> Copied:
    """Write the store out, as it is at one moment."""
    context.require_operator("export it")
    target = home_path(path).absolute()
    if format == "vault":
        return Copied(path=str(target), warnings=write_vault(context, target))
    return Copied(path=str(target), warnings=backups.write_export(context, path, force=force))


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True, refreshes=False)
def import_store(
    context: Context,
    path: Annotated[
        Place, about("An export, a backup or a vault, keep's or RA-H's file, or coding agents' session logs.")
    ],
) -> IngestReport:
    """Take in another base. Doing it again adds nothing twice. The report says what could not be carried."""
    context.require_operator("import into it")
    place = home_path(path).resolve()
    if not (place / manifest.FILE_NAME).exists() and importing.holds_logs(place):
        return importing.import_logs(context, [place])
    report = files.import_file(context, path)
    report.warnings += settle(context)
    return report
