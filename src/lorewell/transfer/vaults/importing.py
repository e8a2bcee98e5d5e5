"""Importing a vault. Its notes become the rows of an export, so that they are merged just as those are."""

import base64
import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

from lorewell.core.types import Data, Item, State, fold
from lorewell.ingest.adding import add_sources
from lorewell.ingest.report import IngestReport
from lorewell.registry import Context
from lorewell.store.items import content_hash
from lorewell.text import formats, times
from lorewell.transfer import exports
from lorewell.transfer.renamed_files import follow_renames
from lorewell.transfer.vaults import manifest
from lorewell.transfer.vaults.reading import VaultItem, VaultReader
from lorewell.write import restored_evidence
from lorewell.write.writer import Writer

_EXPORT_VERSION = 1
"""The version whose rows are made here. Every later Lorewell reads it."""


def import_vault(context: Context, folder: Path) -> IngestReport:
    """Import a vault that Lorewell exported, all or nothing. Any other folder is indexed as `add` does it."""
    if not (folder / manifest.FILE_NAME).exists():
        report: IngestReport = add_sources(context, [str(folder)], {}, enrich=False, force=False, watch=False)
        report.warnings.append(f"{folder} has no {manifest.FILE_NAME}, so its files were indexed as by `lorewell add`.")
        return report

    listing = manifest.read_manifest(folder)
    reader = VaultReader(folder, listing, context.settings)
    found = reader.read()
    writer = Writer(context, bulk=True)
    with context.store.transaction():
        with writer.transaction():
            present = context.store.items.headers([each.item.id for each in found])
            real_ids = {id for id, item in present.items() if item.state is not State.STUB}
            report, merged = exports.store_lines(context, _export_lines(context, found, listing.now))
            for each in found:
                if each.item.id not in real_ids:
                    _follow_up(context, writer, each)
        follow_renames(context, merged, report)
    report.skipped.extend(reader.skipped)
    return report


def _follow_up(context: Context, writer: Writer, added: VaultItem) -> None:
    """Queue an added item for its parts and links, and judge the citations of it if its text has been edited."""
    item = context.store.items.get(added.item.id)
    if item is None or item.state is not State.LIVE:
        return
    writer.queue_enrichment(item)
    if added.is_edited:
        citations = context.store.citations.of_target(item)
        restored_evidence.recheck(context.store, citations, exported=replace(item, content=""), ours=item)


def _export_lines(context: Context, found: list[VaultItem], now: str) -> Iterator[str]:
    """Yield the lines of an export that holds a vault's items."""
    yield json.dumps({"format": exports.FORMAT, "version": _EXPORT_VERSION, "now": now})
    row_count = 0
    for table, row in _VaultRows(context, found).rows():
        yield json.dumps({"table": table, "row": row})
        row_count += 1
    yield json.dumps({"rows": row_count})


class _VaultRows:
    """Numbers a vault's items, with a stub for each target that it lacks, and gives their rows."""

    def __init__(self, context: Context, found: list[VaultItem]) -> None:
        self._found = found
        self._items = {each.item.id: each.item for each in found}
        now = times.now()
        for each in found:
            for tag in each.item.tags:
                if not tag.edge_id or tag.value in self._items:
                    continue
                if not tag.value.startswith(".") or context.store.items.headers([tag.value]):  # these have no stubs
                    self._items[tag.value] = Item(id=tag.value, state=State.STUB, created=now, updated=now)
        self._keys = {id: key for key, id in enumerate(self._items, start=1)}

    def rows(self) -> Iterator[tuple[str, Data]]:
        """Yield each row with its table's name, in the order of an export."""
        for item in self._items.values():
            yield "items", self._item_row(item)
        makers = {
            "files": self._file_rows,
            "former_ids": self._former_id_rows,
            "blobs": self._blob_rows,
            "tags": self._tag_rows,
            "names": self._name_rows,
            "citations": self._citation_rows,
        }
        for table, make_rows in makers.items():
            for each in self._found:
                for row in make_rows(each):
                    yield table, row | {"item_key": self._keys[each.item.id]}

    def _item_row(self, item: Item) -> Data:
        row = asdict(replace(item, key=self._keys[item.id], version=1, accessed=item.updated, tags=()))
        return row | {"project_folded": fold(item.project), "content_hash": content_hash(item.content)}

    def _file_rows(self, each: VaultItem) -> Iterator[Data]:
        """Yield the row for the source that an item followed, such that adding that source reads it again."""
        file = each.listed.file
        if file:
            digest = file.digest if formats.is_media(each.item.content_type) else ""
            name = file.path.rpartition("/")[2]
            yield asdict(file) | {"digest": digest, "signature": "", "inode": "", "name": name}

    def _former_id_rows(self, each: VaultItem) -> Iterator[Data]:
        for id, until in each.listed.former_ids.items():
            yield {"id": id, "until": until}

    def _name_rows(self, each: VaultItem) -> Iterator[Data]:
        for name in dict.fromkeys(each.listed.former_names):
            yield {"name": name}

    def _blob_rows(self, each: VaultItem) -> Iterator[Data]:
        """Yield the row for the bytes of a download or an upload, which the store itself keeps."""
        file = each.listed.file
        if file and not file.root and each.attachment and formats.is_media(each.item.content_type):
            yield {"digest": file.digest, "data": base64.b64encode(each.attachment.read_bytes()).decode()}

    def _tag_rows(self, each: VaultItem) -> Iterator[Data]:
        for position, tag in enumerate(each.item.tags):
            if tag.edge_id and tag.value not in self._keys:
                continue
            target_key = self._keys[tag.value] if tag.edge_id else None
            place = {"created": each.item.updated, "position": position}
            yield tag.to_data() | place | {"folded": fold(tag.value), "target_key": target_key}

    def _citation_rows(self, each: VaultItem) -> Iterator[Data]:
        """Yield an item's citations. One whose target is not in the vault cites something deleted."""
        for citation in each.listed.citations:
            target = self._items.get(citation.target or "")
            row = citation.values | {"accepted": self._keys.get(citation.accepted or "", 0)}
            if target and target.state is not State.STUB:
                yield row | {"target_key": self._keys[target.id]}
            else:
                yield row | {"target_key": None, "trouble": "deleted"}
