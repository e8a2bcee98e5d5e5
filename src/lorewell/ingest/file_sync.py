"""Bringing the items that mirror files into line with the files.

A source is walked, and its files are compared with the store. Those that changed are read and then saved in batches.
Last, the items whose files were not met are marked missing.
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import islice
from pathlib import Path

from lorewell.core.errors import DeniedError, InputError, some_of
from lorewell.core.grants import Access
from lorewell.core.settings import MB
from lorewell.core.types import Item, Mirror, State
from lorewell.ingest import conversations, documents, renames
from lorewell.ingest.key_set import KeySet
from lorewell.ingest.notices import is_blank, notices_about
from lorewell.ingest.removals import held_back, mark_missing
from lorewell.ingest.report import IngestReport, SkippedSource
from lorewell.providers import ocr
from lorewell.registry import Context
from lorewell.sources import files
from lorewell.sources.files import FileContents
from lorewell.sources.folders import Found, Skip, Source
from lorewell.sources.locations import file_id, folder_uri, path_of, printable
from lorewell.store.files import Mirrored
from lorewell.text import formats, times
from lorewell.write.tagging import retag
from lorewell.write.writer import Writer, status_of

_FILES_PER_LOOKUP = 500
_FILES_PER_TRANSACTION = 100
_BYTES_PER_TRANSACTION = MB


@dataclass(frozen=True)
class _FileUpdate:
    """A file whose item is to be saved."""

    id: str
    file: Found
    contents: FileContents | None = None
    """None when the file is as it was, and only its tags or its place in the added folder change."""


class FileSync:
    """One run of indexing over any number of sources. Call `sync` for each, and then read `report`.

    Every file gets `tags`. With `force`, unchanged files are read too, and no removal is held back.
    """

    def __init__(self, context: Context, tags: Mapping[str, list[str]], *, force: bool, enrich: bool) -> None:
        self._context = context
        self._store = context.store
        self._tags = tags
        self._force = force
        self._enrich = enrich
        self._own_files = context.settings.own_files()
        self.report = IngestReport()

        # These cover the whole run.
        self._files_done = 0
        self._seen = KeySet()  # the items whose files were met
        self._unreadable_for_now: set[Path] = set()  # files and folders whose items stay as they were
        self._unfit: set[Path] = set()  # files that have turned into secrets or binaries

        # These cover the source at hand.
        self._files_present = 0
        self._other_projects: set[str] = set()  # those that its files are filed under, besides the caller's
        self._paths_by_notice: dict[str, list[str]] = defaultdict(list)

        # This covers the batch at hand: its chat exports, whose turns are written once it has committed.
        self._saved_chats: list[tuple[_FileUpdate, Item]] = []

    def sync(self, source: Source, total: int) -> None:
        """Index a source's new and changed files, and drop its vanished ones. `total` is the run's count of files."""
        self._files_present = 0
        indexed_before = KeySet()  # what others add during the walk is not for this run to judge
        for item in self._unseen_items(source):
            indexed_before.add(item.key)

        for batch in self._batches(source):
            self._save_batch(source, batch)
            self._context.progress("Reading files", self._files_done, total)
        if not indexed_before.issubset(self._seen):
            self._remove(self._files_to_remove(source, indexed_before))
        self._report_warnings(source)

    def has_indexed(self, source: Source) -> bool:
        """Tell whether the store has any item from a source. Ask before the source is synced."""
        return any(self._unseen_items(source))

    def _unseen_items(self, source: Source) -> Iterator[Mirrored]:
        """Yield the items that were indexed from a source, and whose files this run has not met."""
        if not self._store.db.exists():
            return
        is_whole_folder = not (source.file or source.pattern or source.absent)
        uri_prefix = source.uri if is_whole_folder else (source.root / source.file).as_uri()
        for item in self._store.files.under(uri_prefix):
            if item.key not in self._seen and (is_whole_folder or source.covers(path_of(item.mirror.uri))):
                yield item

    def _batches(self, source: Source) -> Iterator[list[_FileUpdate]]:
        """Yield a source's updates, as many at a time as one transaction takes.

        A batch also ends with each lookup, even if it is empty, so that progress shows while nothing has changed.
        """
        walk = self._walk(source)
        while found := list(islice(walk, _FILES_PER_LOOKUP)):
            batch = []
            batch_bytes = 0
            for update in self._updates(source, found):
                batch.append(update)
                batch_bytes += update.file.size
                if len(batch) >= _FILES_PER_TRANSACTION or batch_bytes >= _BYTES_PER_TRANSACTION:
                    yield batch
                    batch = []
                    batch_bytes = 0
            yield batch

    def _walk(self, source: Source) -> Iterator[Found]:
        """Yield a source's files, except Lorewell's own, and report those that the walk skips."""
        for entry in source.walk():
            if entry.path in self._own_files:
                continue
            if isinstance(entry, Skip):
                self._skip(entry)
            else:
                self._files_present += 1
                yield entry

    def _skip(self, skip: Skip) -> None:
        """Report a skipped path, and note what that means for anything that was indexed from it."""
        self.report.skipped.append(SkippedSource(source=printable(skip.path), reason=skip.reason))
        if skip.temporary:
            self._unreadable_for_now.add(skip.path)
        elif skip.unfit:
            self._unfit.add(skip.path)

    def _updates(self, source: Source, found: Sequence[Found]) -> Iterator[_FileUpdate]:
        """Look up some files in one query, and yield an update for each whose item must change."""
        ids = [file_id(file.path) for file in found]
        indexed = self._store.files.of(ids)
        for id, file in zip(ids, found, strict=True):
            self._files_done += 1
            old = indexed.get(id)
            if old and old.key in self._seen:  # two sources overlap
                continue
            if old:
                self._note_project(old.project)
            if old and old.mirror.signature == file.signature and old.state is State.LIVE and not self._force:
                if not self._needs_saving(source, file, old.mirror):
                    self._seen.add(old.key)
                    self.report.unchanged += 1
                    continue
                if old.content_type != formats.CHAT:  # a chat is read again, as its turns take the tags too
                    yield _FileUpdate(id=id, file=file)
                    continue
            contents = files.read(file, self._context.settings)
            if isinstance(contents, Skip):
                self._skip(contents)
            else:
                yield _FileUpdate(id=id, file=file, contents=contents)

    def _note_project(self, project: str) -> None:
        """Note an indexed file's project if it is not the caller's own, and the run names none to move the file to."""
        own_project = self._context.caller.project
        if project and own_project is not None and project != own_project and "project" not in self._tags:
            self._other_projects.add(project)

    def _needs_saving(self, source: Source, file: Found, mirror: Mirror) -> bool:
        """Tell whether an unchanged file is to be tagged or enriched, or has a new place in the added folders."""
        if self._tags or self._enrich:
            return True
        return _mirror_of(source, file, mirror, mirror.digest) != mirror

    def _save_batch(self, source: Source, batch: Sequence[_FileUpdate]) -> None:
        """Save some files in one transaction, and then the turns of any chats. A file that is refused is skipped."""
        if not batch:
            return
        writer = Writer(self._context, bulk=True, enrich=self._enrich)
        for update in batch:
            if update.contents:
                writer.prepare(update.contents.document.content, update.contents.document.content_type)

        self._saved_chats = []
        with writer.transaction():
            for update in batch:
                try:
                    with self._store.transaction():
                        self._save(writer, source, update)
                except (DeniedError, InputError) as error:
                    self._skip(Skip(update.file.path, str(error), temporary=True))
        for update, chat in self._saved_chats:
            try:
                self._save_turns(update, chat)
            except (DeniedError, InputError) as error:
                self._skip(Skip(update.file.path, str(error), temporary=True))

    def _save(self, writer: Writer, source: Source, update: _FileUpdate) -> None:
        """Save one file's item, and enter it in the report."""
        old = self._store.items.get(update.id)
        if update.contents:
            self._save_contents(writer, source, update, update.contents, old)
        elif old and old.mirror:  # or else it was deleted since it was looked up
            mirror = _mirror_of(source, update.file, old.mirror, old.mirror.digest)
            saved = writer.save(old, retag(self._context, replace(old, mirror=mirror), self._tags), Access.MIRROR)
            self._finish(writer, saved)
            self.report.count(status_of(old, saved))

    def _save_contents(
        self, writer: Writer, source: Source, update: _FileUpdate, contents: FileContents, old: Item | None
    ) -> None:
        """Save what was read from a file over `old`, the item at its id, or over the item of its former name."""
        file = update.file
        folder_names = (source.root.name, *file.path.relative_to(source.root).parts[:-1])
        document = documents.filed(contents.document, folder_names)
        mirror = _mirror_of(source, file, old.mirror if old else None, contents.digest)
        if _may_be_renamed(old, contents.digest):
            renamed = renames.follow_rename(self._store, writer, update.id, mirror, document.content)
            old = renamed or self._store.items.get(update.id)
        if document.threads:  # until they are all written, the file counts as changed
            mirror = replace(mirror, signature="")
        saved = documents.save(
            self._context,
            writer,
            id=update.id,
            old=old,
            document=document,
            mirror=mirror,
            tags=self._tags,
            modified=_time_modified(file),
        )
        self._finish(writer, saved)

        notices = document.warnings + notices_about(self._context, saved, with_model=self._enrich)
        if notices and saved.content_type == formats.PDF and is_blank(saved) and not self._can_ocr:
            reason = f"{notices[-1]} Then add it with force (--force)."
            self.report.skipped.append(SkippedSource(source=printable(file.path), reason=reason))
            return
        for notice in notices:
            self._paths_by_notice[notice].append(saved.path or saved.id)
        self.report.count(status_of(old, saved))
        if conversations.is_or_was_chat(old, saved):
            self._saved_chats.append((update, saved))

    def _finish(self, writer: Writer, saved: Item) -> None:
        """Note that a saved item's file was met, and queue its enrichment if that was asked for."""
        self._seen.add(saved.key)
        if self._enrich:
            writer.queue_enrichment(saved)

    @cached_property
    def _can_ocr(self) -> bool:
        return ocr.available(self._context.settings.ocr)

    def _save_turns(self, update: _FileUpdate, chat: Item) -> None:
        """Save the turns of a chat's file, and only then record its signature, which marks it as up to date."""
        contents = update.contents
        assert contents is not None
        conversations.sync_turns(self._context, chat, contents.document.threads, self._tags, enrich=self._enrich)
        with self._store.transaction():
            item = self._store.items.get(chat.id)
            if item and item.mirror and item.mirror.digest == contents.digest:
                self._store.files.set(item.key, replace(item.mirror, signature=update.file.signature))

    def _files_to_remove(self, source: Source, indexed_before: KeySet) -> dict[str, Path]:
        """Return the paths, by id, of the indexed files that the walk did not meet and that must leave the index.

        They have vanished, or are now excluded. The vanished stay if there are suspiciously many.
        """
        vanished = {}
        excluded = {}
        for item in self._unseen_items(source):
            path = path_of(item.mirror.uri)
            if item.key not in indexed_before or not self._unreadable_for_now.isdisjoint([path, *path.parents]):
                continue
            # A file that is merely passed over stays if it, or a folder nearer to it, was added by name.
            was_added_by_name = item.mirror.named or not source.uri.startswith(item.mirror.root)
            if not os.path.lexists(path):
                vanished[item.id] = path
            elif path in self._unfit or not was_added_by_name:
                excluded[item.id] = path

        reason = held_back(len(vanished), self._files_present)
        if reason and not self._force:
            self.report.skipped.append(SkippedSource(source=source.shown, reason=reason))
            self.report.warnings.append(f"{source.shown}: {reason}")
            return excluded
        return excluded | vanished

    def _remove(self, paths_by_id: Mapping[str, Path]) -> None:
        """Mark the items of these files missing, a batch to a transaction. One that is refused is skipped."""
        ids = iter(paths_by_id)
        while batch := list(islice(ids, _FILES_PER_TRANSACTION)):
            writer = Writer(self._context, bulk=True)
            with writer.transaction():
                for id in batch:
                    item = self._store.items.get(id)
                    if item is None:
                        continue
                    try:
                        mark_missing(self._context, writer, item)
                        self.report.removed += 1
                    except DeniedError as error:
                        self._skip(Skip(paths_by_id[item.id], str(error)))

    def _report_warnings(self, source: Source) -> None:
        """Move what was noted about a source into the report. Files with the same notice share one warning."""
        for notice, paths in self._paths_by_notice.items():
            self.report.warnings.append(f"{some_of(paths)}: {notice.rstrip('.')}.")
        self._paths_by_notice.clear()
        if self._other_projects:
            self.report.warnings.append(
                f"Files in {source.shown} are filed under the project {min(self._other_projects)}, and stay there. "
                "To move them, add it again and name the project."
            )
        self._other_projects.clear()


def _may_be_renamed(old: Item | None, digest: str) -> bool:
    """Tell whether a file with this digest may have been indexed under another name. `old` is the item at its id.

    It was not if that item is live, or is missing and has the very same bytes.
    """
    if old is None:
        return True
    has_come_back = old.mirror is not None and old.mirror.digest == digest
    return old.state is not State.LIVE and not has_come_back


def _mirror_of(source: Source, file: Found, earlier: Mirror | None, digest: str) -> Mirror:
    """Describe a file for its item, given how it was described `earlier`.

    Its path stays relative to the outermost folder that it was added with, and once added by name it stays so.
    """
    root = source.root
    named = bool(source.file or (earlier and earlier.named))
    if earlier and source.uri.startswith(earlier.root):
        if earlier.signature == file.signature and earlier.digest == digest and earlier.named == named:
            return earlier
        root = path_of(earlier.root)
    return Mirror(
        uri=file.path.as_uri(),
        root=folder_uri(root),
        path=printable(file.path.relative_to(root).as_posix()),
        signature=file.signature,
        digest=digest,
        named=named,
        inode=file.inode,
        fields=earlier.fields if earlier else "",
    )


def _time_modified(file: Found) -> str:
    """Return when a file was modified, or the present if its time is unset or in the future."""
    now = datetime.now(UTC)
    if 0 < file.modified < now.timestamp():
        return times.stamp(datetime.fromtimestamp(file.modified, UTC))
    return times.stamp(now)
