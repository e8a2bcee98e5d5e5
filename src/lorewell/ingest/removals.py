"""What becomes of the items whose files have vanished, from a folder here or from one that is sent to a server."""

from dataclasses import replace

from lorewell.core.grants import Access
from lorewell.core.types import Item, State
from lorewell.ingest import entries
from lorewell.ingest.mass_removals import is_mass_removal
from lorewell.ingest.report import AddReport
from lorewell.registry import Context
from lorewell.store.files import Mirrored
from lorewell.write.copies import FileCopies
from lorewell.write.writer import Writer


def held_back(gone: int, present: int) -> str | None:
    """Return why the files that have vanished from a source are kept, or None if they are few enough to drop."""
    if not is_mass_removal(gone, present):
        return None
    return (
        f"{gone:,} of its {gone + present:,} files have vanished, as when a drive is not mounted, so their removal "
        "was held back. If they have moved, add their new place. If they are really gone, add it again with force "
        "(--force)."
    )


def mark_missing(context: Context, writer: Writer, item: Item) -> None:
    """Record that an uploaded file is gone, and with it the turns of the conversations that it held."""
    writer.save(item, replace(item, state=State.MISSING), Access.MIRROR, at=item.updated)
    entries.drop(context, item)


def mark_absent(context: Context, writer: Writer, row: Mirrored, report: AddReport | None = None) -> bool:
    """Record that a checkout no longer has a file, and say whether that is news. It needs the writer's transaction.

    The references and highlights that go with it are counted in `report`.
    """
    item = context.store.items.with_key(row.key)
    if item is None:
        return False
    file_copies = FileCopies(context, writer)
    copies = file_copies.of(item)
    copy = copies.get(row.mirror.checkout)
    if copy is None or copy.mirror.uri != row.mirror.uri or not copy.mirror.present:
        return False
    copies[row.mirror.checkout] = copy.absent()
    saved = file_copies.save(item, copies)
    if saved.state is State.MISSING:
        dropped = entries.drop(context, saved)
        if report:
            report.count_entries(references=dropped.references, highlights=dropped.highlights)
    return True
