"""Saving what has been read from files, a batch to a transaction."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import groupby

from lorewell.checkouts.known import KnownCheckouts
from lorewell.core.errors import DeniedError, InputError
from lorewell.core.grants import Access, Grant
from lorewell.core.types import Item, Mirror, shortened_id
from lorewell.ingest import documents, entries
from lorewell.ingest.identity import ItemClaims, ItemWithCopies
from lorewell.ingest.notices import is_blank, notices_about
from lorewell.ingest.report import SkippedSource
from lorewell.ingest.sync_state import FileUpdate, Filing, Outcomes
from lorewell.providers import ocr
from lorewell.sources.document import Document
from lorewell.sources.folders import Found, Skip
from lorewell.sources.locations import printable
from lorewell.text import formats, times
from lorewell.write import tag_specs
from lorewell.write.copies import Copy, FileCopies
from lorewell.write.tagging import retag
from lorewell.write.writer import NewItem, Status, Writer, status_of


class FileSaver:
    """Saves files as one caller, and enters what became of each in `outcomes`. `force` is that of `add`."""

    def __init__(self, filing: Filing, known: KnownCheckouts, outcomes: Outcomes, *, force: bool) -> None:
        self._force = force
        self._filing = filing
        self._context = filing.context
        self._store = filing.context.store
        self._known = known
        self._outcomes = outcomes
        self._with_entries: list[tuple[FileUpdate, Item]] = []  # which are written once the batch has committed

    def save_batch(self, batch: Sequence[FileUpdate]) -> None:
        """Save some files in one transaction, and then their entries. A file that is refused is skipped."""
        if not batch:
            return
        if Grant.INDEX_DOCS not in self._context.caller.grants:
            batch = list(map(_as_code, batch))
        writer = Writer(self._context, bulk=True, enrich=self._filing.enrich)
        for update in batch:
            if update.document:
                writer.prepare(update.document.content, update.document.content_type)

        self._with_entries = []
        with writer.transaction():
            new_uris = self._plainly_new(writer, batch)
            for is_new, updates in groupby(batch, key=lambda update: update.mirror.uri in new_uris):
                # Lost evidence is offered to each file in turn, before the next one is there.
                if is_new and not self._store.citations.any_lost():
                    self._save_together(writer, list(updates))
                else:
                    self._save_each(writer, updates)
        for update, source in self._with_entries:
            try:
                self._save_entries(update, source)
            except (DeniedError, InputError) as error:
                self._outcomes.skip(Skip(update.file.path, str(error), temporary=True), update.mirror)

    def _plainly_new(self, writer: Writer, batch: Sequence[FileUpdate]) -> set[str]:
        """Return the URIs of the files that need only a new item each. Those with entries are left out."""
        if any(spec.inverse for spec in tag_specs.specs(self._store, list(self._filing.tags)).values()):
            return set()  # each is to get an edge, which may lead to another of them
        mirrors = []
        for update in batch:
            if update.document and not entries.are_in(update.document) and update.renamed_from is None:
                mirrors.append(update.mirror)
        return ItemClaims(self._context, writer, self._known).strangers(mirrors)

    def _save_together(self, writer: Writer, updates: Sequence[FileUpdate]) -> None:
        """Give each of some new files an item. If any is refused, save them one at a time to find out which."""
        try:
            created = writer.create_files(self._new_items(updates))
        except (DeniedError, InputError):
            self._save_each(writer, updates)
            return
        for update, saved in zip(updates, created, strict=True):
            assert update.document is not None
            self._outcomes.grown.add(update.mirror.checkout)
            self._outcomes.seen[update.mirror.checkout].add(saved.key)
            self._report(update, update.document, saved, "created")

    def _new_items(self, updates: Sequence[FileUpdate]) -> list[NewItem]:
        """Make the items for some new files, all of which have been read."""
        read = [update.document for update in updates if update.document]
        all_own_tags = documents.source_tags(self._context, read)
        new_items = []
        for update, document, own_tags in zip(updates, read, all_own_tags, strict=True):
            item = documents.item_from(
                self._context,
                id=shortened_id(update.mirror.uri),
                old=None,
                document=document,
                own_tags=own_tags,
                mirror=update.mirror,
                tags=self._filing.tags,
            )
            new_items.append(NewItem(item=item, at=_time_modified(update.file)))
        return new_items

    def _save_each(self, writer: Writer, updates: Iterable[FileUpdate]) -> None:
        """Save files one at a time, and skip any that is refused."""
        for update in updates:
            try:
                with self._store.transaction():
                    self._save(writer, update)
            except (DeniedError, InputError) as error:
                self._outcomes.skip(Skip(update.file.path, str(error), temporary=True), update.mirror)

    def _save(self, writer: Writer, update: FileUpdate) -> None:
        """Save one file's item, and enter it in the report."""
        document = update.document
        mirror = update.mirror
        if document and entries.are_in(document):  # until they are all written, the file counts as changed
            mirror = replace(mirror, signature="")
        claims = ItemClaims(self._context, writer, self._known)
        found = claims.claim(mirror, document.content if document else "", update.renamed_from)
        if found and (document or mirror.checkout in found.copies):
            saved, status = self._save_copy(writer, found, replace(update, mirror=mirror))
        elif document:
            saved, status = self._save_new(writer, update.file, mirror, document)
        else:  # it was deleted since it was looked up
            return

        self._outcomes.seen[mirror.checkout].add(saved.key)
        if self._filing.enrich:
            writer.queue_enrichment(saved)
        if document is None:
            self._outcomes.note_paper(saved, update.file, self._filing)
            self._outcomes.report.count(status)
            return
        self._report(update, document, saved, status)
        if entries.need_sync(self._store, found.item if found else None, saved, document):
            self._with_entries.append((update, saved))

    def _save_new(self, writer: Writer, file: Found, mirror: Mirror, document: Document) -> tuple[Item, Status]:
        """Save a file that has no item, over any stub or note that has its id."""
        id = shortened_id(mirror.uri)
        old = self._store.items.get(id)
        if old and old.mirror:  # another source has that place, as on another machine
            id = shortened_id(f"{mirror.uri}#{mirror.checkout}")
            old = None
        saved = documents.save(
            self._context,
            writer,
            id=id,
            old=old,
            document=document,
            mirror=mirror,
            tags=self._filing.tags,
            modified=_time_modified(file),
        )
        self._outcomes.grown.add(mirror.checkout)
        return saved, status_of(old, saved)

    def _save_copy(self, writer: Writer, found: ItemWithCopies, update: FileUpdate) -> tuple[Item, Status]:
        """Save a file as its checkout's copy of an item."""
        earlier = found.copies.get(update.mirror.checkout)
        copy = self._copy_from(update, found, earlier)
        tags = {} if self._filing.only_tags_new else self._filing.tags
        copies = _with_copy(found.copies, copy)

        def change(item: Item) -> Item:
            is_main = item.mirror is not None and item.mirror.checkout == update.mirror.checkout
            if is_main and update.document and update.document.created:
                item = replace(item, created=update.document.created)
            return retag(self._context, item, tags)

        at = _time_modified(update.file)
        saved = FileCopies(self._context, writer).save(found.item, copies, at=at, change=change)
        if earlier is None:  # it may have come from another source, and be new to the other checkouts
            self._outcomes.grown.add(copy.mirror.checkout)
        elif earlier.mirror.uri != copy.mirror.uri:
            self._store.former_ids.add(saved.key, [shortened_id(earlier.mirror.uri)])
        if update.document and formats.is_media(saved.content_type):
            writer.queue_enrichment(saved)
        if update.document and documents.may_be_a_work(update.document):  # its path or properties may be new
            self._store.papers.drop_clues([saved.key])

        if earlier and not earlier.mirror.present and earlier.mirror.uri == copy.mirror.uri:
            return saved, "created"
        compared = [earlier] if earlier else found.copies.values()
        has_known_text = any(copy.text.name == other.text.name for other in compared)
        has_new_entries = (
            saved.content_type == formats.LIBRARY and earlier and earlier.mirror.digest != copy.mirror.digest
        )
        is_same = has_known_text and saved.version == found.item.version and not has_new_entries
        return saved, "unchanged" if is_same else "updated"

    def _copy_from(self, update: FileUpdate, found: ItemWithCopies, earlier: Copy | None) -> Copy:
        """Make the copy for a file that was read, or that is only to be tagged."""
        mirror = update.mirror
        document = update.document
        if earlier and earlier.mirror.named:
            mirror = replace(mirror, named=True)
        if document is None:
            assert earlier is not None
            return earlier
        # Reading a file takes the grant for what it is, whatever kind it is then filed under.
        self._context.caller.authorise(replace(found.item, kind=document.kind), Access.MIRROR)
        text = documents.text_of(self._context, document, mirror.path)
        for other in found.copies.values():
            if formats.is_media(document.content_type) and other.mirror.digest == mirror.digest:
                text = replace(text, content=documents.with_drawn_text(document, other.text))
        return Copy(mirror=replace(mirror, fields="\n".join(document.metadata)), text=text)

    def _report(self, update: FileUpdate, document: Document, saved: Item, status: Status) -> None:
        """Count a file that was read, with what is to be said of it. A scan that cannot be read counts as skipped."""
        report = self._outcomes.report
        self._outcomes.note_paper(saved, update.file, self._filing)
        if documents.may_be_a_work(document):
            self._outcomes.paper_projects.add(saved.project)
        if documents.may_be_a_book(saved):
            self._outcomes.document_keys.append(saved.key)
        notices = document.warnings + notices_about(self._context, saved, with_model=self._filing.enrich)
        if notices and saved.content_type == formats.PDF and is_blank(saved) and not self._can_ocr:
            reason = f"{notices[-1]} Then add it with force (--force)."
            report.skipped.append(SkippedSource(source=printable(update.file.path), reason=reason))
            return
        for notice in notices:
            self._outcomes.paths_by_notice[notice].append(update.mirror.path)
        report.count(status)

    @cached_property
    def _can_ocr(self) -> bool:
        return ocr.available(self._context.settings.ocr)

    def _save_entries(self, update: FileUpdate, source: Item) -> None:
        """Save the entries of a main file, and only then record its signature, which marks it as up to date.

        If a removal is held back, the next `add` reads the file and warns again, but a refresh passes over it.
        """
        assert update.document is not None
        filing = self._filing
        outcomes = self._outcomes
        mirror = update.mirror
        if source.mirror and source.mirror.checkout == mirror.checkout:
            synced = entries.sync(
                self._context, source, update.document, filing.tags, enrich=filing.enrich, force=self._force
            )
            outcomes.report.count_entries(references=synced.references, highlights=synced.highlights)
            for notice in synced.notices:
                outcomes.paths_by_notice[notice].append(mirror.path)
            if synced.is_held_back:
                outcomes.passed_over[mirror.checkout][mirror.uri] = mirror.signature
                mirror = replace(mirror, signature="")
        with self._store.transaction():
            self._store.files.touch({source.key: mirror})


def _as_code(update: FileUpdate) -> FileUpdate:
    """Take a file that was read as a library for code if it can be that, for a caller who may index no documents."""
    from lorewell.sources.readers.libraries.exports import as_code

    if update.document is None:
        return update
    return replace(update, document=as_code(update.document))


def _with_copy(copies: Mapping[str, Copy], new: Copy) -> dict[str, Copy]:
    """Return an item's copies with a new one. Those that older readers made of the same file take its text."""
    updated = {}
    for checkout, copy in copies.items():
        if new.mirror.is_rereading_of(copy.mirror) and new.mirror.path == copy.mirror.path:
            mirror = replace(copy.mirror, fields=new.mirror.fields, reader_version=new.mirror.reader_version)
            copy = Copy(mirror=mirror, text=new.text)
        updated[checkout] = copy
    updated[new.mirror.checkout] = new
    return updated


def _time_modified(file: Found) -> str:
    """Return when a file was modified, or the present if its time is unset or in the future."""
    now = datetime.now(UTC)
    if 0 < file.modified < now.timestamp():
        return times.stamp(datetime.fromtimestamp(file.modified, UTC))
    return times.stamp(now)
