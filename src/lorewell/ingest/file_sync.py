"""Bringing the items that mirror files into line with the files."""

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
from lorewell.ingest.report import IngestReport, SkippedSource
from lorewell.providers import ocr
from lorewell.registry import Context
from lorewell.sources import files
from lorewell.sources.document import Document
from lorewell.sources.folders import Found, Skip, Source
from lorewell.sources.locations import file_id, folder_uri, path_of, printable
from lorewell.store.files import Mirrored
from lorewell.text import formats, times
from lorewell.write.tagging import retag
from lorewell.write.writer import Writer, status_of

_LOOKUP = 500  # files compared with the store in one query
_BATCH_FILES, _BATCH_BYTES = 100, MB  # written in one transaction
_FEWEST_HELD_BACK = 3


@dataclass(frozen=True)
class _Update:
    id: str
    file: Found
    document: Document | None = None
    """None when the file is as it was, and only its tags or its place in the added folder change."""
    digest: str = ""


class _Keys:
    """A set of item keys, at a bit each."""

    def __init__(self) -> None:
        self._bits = bytearray()

    def add(self, key: int) -> None:
        self._bits.extend(bytes(max(key // 8 + 1 - len(self._bits), 0)))
        self._bits[key // 8] |= 1 << key % 8

    def __contains__(self, key: int) -> bool:
        return key // 8 < len(self._bits) and bool(self._bits[key // 8] & 1 << key % 8)

    def within(self, other: "_Keys") -> bool:
        return not int.from_bytes(self._bits, "little") & ~int.from_bytes(other._bits, "little")


def permitted_source(context: Context, text: str) -> Source:
    context.caller.require_files()
    source = Source.parse(text)
    context.caller.require_path(source.root / source.file)
    return source


def held_back(gone: int, present: int) -> str | None:
    """Why files that have vanished are not dropped, if they are not."""
    if gone < _FEWEST_HELD_BACK or gone <= present:
        return None
    return (
        f"{gone:,} of its {gone + present:,} files have vanished, as when a drive is not mounted, so their removal "
        "was held back. If they are really gone, add it again with force (--force)."
    )


def mark_missing(context: Context, writer: Writer, item: Item) -> None:
    writer.save(item, replace(item, state=State.MISSING), Access.MIRROR, at=item.updated)
    if item.content_type == formats.CHAT:
        conversations.sync(context, item, [], {}, enrich=False)


class FileSync:
    def __init__(self, context: Context, tags: Mapping[str, list[str]], *, force: bool, enrich: bool) -> None:
        self._context, self._store, self._tags = context, context.store, tags
        self._force, self._enrich = force, enrich
        self._seen = _Keys()  # the items whose files were met
        self._kept: set[Path] = set()  # what could not be read this time, and stays as it was
        self._unfit: set[Path] = set()  # what has turned into a secret or a binary file
        self._elsewhere: set[str] = set()  # other projects that files were found in
        self._notices: dict[str, list[str]] = defaultdict(list)  # the files that each warning is about
        self._done = 0
        self._present = 0  # files met in the source at hand
        self._own = context.settings.own_files()
        self.report = IngestReport()

    def sync(self, source: Source, total: int) -> None:
        earlier = _Keys()  # what others add during the walk is not for this one to judge
        for known in self.known(source):
            earlier.add(known.key)
        walk = self._files(source)
        while found := list(islice(walk, _LOOKUP)):
            batch: list[_Update] = []
            for update in self._updates(source, found):
                batch.append(update)
                if len(batch) >= _BATCH_FILES or sum(update.file.size for update in batch) >= _BATCH_BYTES:
                    self._write(source, batch)
                    self._context.progress("Reading files", self._done, total)
                    batch = []
            self._write(source, batch)
            self._context.progress("Reading files", self._done, total)
        if not earlier.within(self._seen):
            self._remove(self._vanished(source, earlier))
        self.report.warnings += [f"{some_of(paths)}: {notice.rstrip('.')}." for notice, paths in self._notices.items()]
        self._notices.clear()
        if self._elsewhere:
            self.report.warnings.append(
                f"Files in {source.shown} are filed under the project {min(self._elsewhere)}, and stay there. "
                "To move them, add it again and name the project."
            )
            self._elsewhere.clear()

    def known(self, source: Source) -> Iterator[Mirrored]:
        """The items that were indexed from this source and have not been met yet."""
        whole = not (source.file or source.pattern or source.absent)
        under = source.uri if whole else (source.root / source.file).as_uri()
        for known in self._store.files.under(under) if self._store.db.exists() else ():
            if known.key not in self._seen and (whole or source.covers(path_of(known.mirror.uri))):
                yield known

    def _files(self, source: Source) -> Iterator[Found]:
        self._present = 0
        for entry in source.walk():
            if entry.path in self._own:
                continue
            if isinstance(entry, Skip):
                self._skip(entry)
            else:
                self._present += 1
                yield entry

    def _skip(self, skip: Skip) -> None:
        self.report.skipped.append(SkippedSource(printable(skip.path), skip.reason))
        if skip.passing:
            self._kept.add(skip.path)
        elif skip.unfit:
            self._unfit.add(skip.path)

    def _updates(self, source: Source, found: Sequence[Found]) -> Iterator[_Update]:
        ids = [file_id(file.path) for file in found]
        indexed = self._store.files.of(ids)
        default = None if "project" in self._tags else self._context.caller.project
        for id, file in zip(ids, found, strict=True):
            self._done += 1
            old = indexed.get(id)
            if old and old.key in self._seen:  # two sources overlap
                continue
            if old and old.project and default not in (None, old.project):
                self._elsewhere.add(old.project)
            if old and old.mirror.signature == file.signature and old.state is State.LIVE and not self._force:
                if not (
                    self._tags or self._enrich or _placed(source, file, old.mirror, old.mirror.digest) != old.mirror
                ):
                    self._seen.add(old.key)
                    self.report.unchanged += 1
                    continue
                if old.content_type != formats.CHAT:  # whose turns take the tags too
                    yield _Update(id, file)
                    continue
            if isinstance(read := files.read(file, self._context.settings), Skip):
                self._skip(read)
            else:
                yield _Update(id, file, *read)

    def _write(self, source: Source, batch: Sequence[_Update]) -> None:
        if not batch:
            return
        writer, chats = Writer(self._context, bulk=True, enrich=self._enrich), []
        for document in filter(None, (update.document for update in batch)):
            writer.prepare(document.content, document.content_type)
        with writer.transaction():
            for update in batch:
                try:
                    with self._store.transaction():
                        if saved := self._save(writer, source, update):
                            chats.append((update, saved))
                except (DeniedError, InputError) as error:
                    self._skip(Skip(update.file.path, str(error), passing=True))
        for update, saved in chats:
            try:
                self._write_turns(update, saved)
            except (DeniedError, InputError) as error:
                self._skip(Skip(update.file.path, str(error), passing=True))

    def _save(self, writer: Writer, source: Source, update: _Update) -> Item | None:
        """Returns the item if it has turns to write."""
        old, file, document = self._store.items.get(update.id), update.file, update.document
        before = old.mirror if old else None
        if document is None:
            if not (old and before):  # deleted since it was looked up
                return None
            placed = replace(old, mirror=_placed(source, file, before, before.digest))
            saved = writer.save(old, retag(self._context, placed, self._tags), Access.MIRROR)
        else:
            mirror = _placed(source, file, before, update.digest)
            document = documents.filed(document, (source.root.name, *file.path.relative_to(source.root).parts[:-1]))
            if old is None or (old.state is not State.LIVE and not (before and before.digest == update.digest)):
                old = renames.renamed(
                    self._store, writer, update.id, mirror, document.content
                ) or self._store.items.get(update.id)
            if document.threads:  # until they are all written, the file counts as changed
                mirror = replace(mirror, signature="")
            saved = documents.save(self._context, writer, old, update.id, document, mirror, self._tags, _modified(file))
        self._seen.add(saved.key)
        if self._enrich:
            writer.enrich(saved)
        notices = (
            [*document.warnings, *documents.shortfalls(self._context, saved, with_model=self._enrich)]
            if document
            else []
        )
        if notices and saved.content_type == formats.PDF and documents.is_blank(saved) and not self._can_ocr:
            self.report.skipped.append(
                SkippedSource(printable(file.path), f"{notices[-1]} Then add it with force (--force).")
            )
            return None
        for notice in notices:
            self._notices[notice].append(saved.path or saved.id)
        self.report.count(status_of(old, saved))
        return saved if document and formats.CHAT in (saved.content_type, old and old.content_type) else None

    @cached_property
    def _can_ocr(self) -> bool:
        return ocr.available(self._context.settings.ocr)

    def _write_turns(self, update: _Update, saved: Item) -> None:
        assert update.document is not None
        conversations.sync(self._context, saved, update.document.threads, self._tags, enrich=self._enrich)
        with self._store.transaction():
            if (item := self._store.items.get(saved.id)) and item.mirror and item.mirror.digest == update.digest:
                self._store.files.set(item.key, replace(item.mirror, signature=update.file.signature))

    def _vanished(self, source: Source, earlier: _Keys) -> dict[str, Path]:
        root, gone, passed_over = source.uri, {}, {}
        for known in self.known(source):
            path = path_of(known.mirror.uri)
            if known.key not in earlier or not self._kept.isdisjoint([path, *path.parents]):
                continue
            if not os.path.lexists(path):
                gone[known.id] = path
            # A file that is merely passed over stays if it, or a folder nearer to it, was added by name.
            elif path in self._unfit or (root.startswith(known.mirror.root) and not known.mirror.named):
                passed_over[known.id] = path
        if not self._force and (reason := held_back(len(gone), self._present)):
            self.report.skipped.append(SkippedSource(source.shown, reason))
            self.report.warnings.append(f"{source.shown}: {reason}")
            return passed_over
        return passed_over | gone

    def _remove(self, paths: Mapping[str, Path]) -> None:
        ids = iter(paths)
        while batch := list(islice(ids, _BATCH_FILES)):
            writer = Writer(self._context, bulk=True)
            with writer.transaction():
                for old in filter(None, map(self._store.items.get, batch)):
                    try:
                        mark_missing(self._context, writer, old)
                        self.report.removed += 1
                    except DeniedError as error:
                        self._skip(Skip(paths[old.id], str(error)))


def _placed(source: Source, file: Found, before: Mirror | None, digest: str) -> Mirror:
    """A file's path stays relative to the outermost folder that it was added with."""
    root, named = source.root, bool(source.file or (before and before.named))
    if before and source.uri.startswith(before.root):
        if (before.signature, before.digest, before.named) == (file.signature, digest, named):
            return before
        root = path_of(before.root)
    path, fields = printable(file.path.relative_to(root).as_posix()), before.fields if before else ""
    return Mirror(file.path.as_uri(), folder_uri(root), path, file.signature, digest, named, file.inode, fields)


def _modified(file: Found) -> str:
    now = datetime.now(UTC)
    return times.stamp(datetime.fromtimestamp(file.modified, UTC) if 0 < file.modified < now.timestamp() else now)
