"""Bringing the items that mirror files into line with the files."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from lorewell import times
from lorewell.config import MB, config_path
from lorewell.errors import DeniedError, InputError
from lorewell.grants import Access
from lorewell.ops.tagging import project_for_write, retag
from lorewell.ops.writing import Writer
from lorewell.registry import Context
from lorewell.sources import files
from lorewell.sources.files import Document
from lorewell.sources.folders import Found, Skip, Source, folder_uri, path_of, printable
from lorewell.types import MAX_ID_LENGTH, Filter, Header, Item, Mirror, State

_LOOKUP = 500  # files compared with the store in one query
_BATCH_FILES, _BATCH_BYTES = 100, MB  # written in one transaction
_FEWEST_HELD_BACK = 3


@dataclass(frozen=True)
class Skipped:
    source: str
    reason: str


@dataclass
class Report:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Update:
    id: str
    file: Found
    document: Document | None
    """None when the file is as it was, and only its tags or its place in the added folder change."""


class Mirroring:
    def __init__(self, context: Context, tags: Mapping[str, list[str]], *, force: bool) -> None:
        self._context, self._store, self._tags, self._force = context, context.store, tags, force
        self._seen: set[int] = set()  # the keys of the items whose files were met
        self._kept: list[Path] = []  # what could not be read this time, and stays as it was
        self._done = 0
        self._present = 0  # files met in the source at hand
        store = context.db.path.resolve()
        self._own = {config_path().resolve(), *(store.with_name(store.name + end) for end in ("", "-wal", "-shm"))}
        self.report = Report()

    def sync(self, source: Source, total: int) -> None:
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
        self._remove_vanished(source)

    def known(self, source: Source) -> Iterator[tuple[int, Path]]:
        """The keys and files of the items that were indexed from this source."""
        under = (source.root / source.file).as_uri() if source.file else folder_uri(source.root)
        for key, mirror in self._store.items.mirrors(Filter(), under):
            if key not in self._seen and source.covers(path := path_of(mirror.uri)):
                yield key, path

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
        self.report.skipped.append(Skipped(printable(skip.path), skip.reason))
        if skip.passing:
            self._kept.append(skip.path)

    def _updates(self, source: Source, found: Sequence[Found]) -> Iterator[_Update]:
        ids = [file_id(file.path) for file in found]
        headers = self._store.items.headers(ids)
        for id, file in zip(ids, found, strict=True):
            self._done += 1
            old = headers.get(id)
            if old and old.key in self._seen:  # two sources overlap
                continue
            if (
                old
                and old.mirror
                and old.mirror.signature == file.signature
                and old.state is State.LIVE
                and not self._force
            ):
                if self._tags or _placed(source, file, old, old.mirror.digest) != old.mirror:
                    yield _Update(id, file, None)
                else:
                    self._seen.add(old.key)
                    self.report.unchanged += 1
            elif isinstance(document := files.read(file, self._context.settings), Skip):
                self._skip(document)
            else:
                yield _Update(id, file, document)

    def _write(self, source: Source, batch: Sequence[_Update]) -> None:
        if not batch:
            return
        writer = Writer(self._context, bulk=True)
        for document in filter(None, (update.document for update in batch)):
            writer.prepare(document.content, document.content_type)
        with writer.transaction():
            for update in batch:
                try:
                    with self._store.transaction():
                        self._save(writer, source, update)
                except (DeniedError, InputError) as error:
                    self._skip(Skip(update.file.path, str(error), passing=True))

    def _save(self, writer: Writer, source: Source, update: _Update) -> None:
        old, file, document = self._store.items.get(update.id), update.file, update.document
        if document:
            new = old or Item(id=update.id)
            if new.mirror is None:
                new = replace(new, kind=document.kind, project=project_for_write(self._context, self._tags))
            new = replace(new, title=document.title, content=document.content, content_type=document.content_type)
            mirror = _placed(source, file, old, document.digest)
            # Reading a file takes the grant for what it is, whatever kind it is then filed under.
            self._store.caller.authorise(replace(new, kind=document.kind), Access.MIRROR)
        elif old and old.mirror:
            new, mirror = old, _placed(source, file, old, old.mirror.digest)
        else:  # deleted since it was looked up
            return
        new = retag(self._context, replace(new, mirror=mirror, link=mirror.uri, state=State.LIVE), self._tags)
        edited = old is None or old.content != new.content
        saved = writer.save(old, new, Access.MIRROR, at=_modified(file) if edited else "")
        self._seen.add(saved.key)
        if old is None or old.state is not State.LIVE:
            self.report.added += 1
        elif saved is old:
            self.report.unchanged += 1
        else:
            self.report.updated += 1

    def _remove_vanished(self, source: Source) -> None:
        kept = set(self._kept)
        unseen = {key: path for key, path in self.known(source) if kept.isdisjoint([path, *path.parents])}
        gone = [key for key, path in unseen.items() if not path.exists()]
        if len(gone) >= _FEWEST_HELD_BACK and len(gone) > self._present and not self._force:
            reason = (
                f"{len(gone):,} of its {len(gone) + self._present:,} files have vanished, as when a drive is not "
                "mounted, so their removal was held back. If they are really gone, add it again with force (--force)."
            )
            self.report.skipped.append(Skipped(source.shown, reason))
            self.report.warnings.append(f"{source.shown}: {reason}")
            for key in gone:
                del unseen[key]
        keys = iter(unseen)
        while batch := list(islice(keys, _BATCH_FILES)):
            writer = Writer(self._context, bulk=True)
            with writer.transaction():
                for header in self._store.items.by_key(batch).values():
                    old = self._store.items.require(header.id)
                    try:
                        writer.save(old, replace(old, state=State.MISSING), Access.MIRROR, at=old.updated)
                        self.report.removed += 1
                    except DeniedError as error:
                        self._skip(Skip(unseen[old.key], str(error)))


def file_id(path: Path) -> str:
    uri = path.as_uri()
    if len(uri) <= MAX_ID_LENGTH:
        return uri
    return f"{uri[: MAX_ID_LENGTH - 64]}~{hashlib.sha256(uri.encode()).hexdigest()[:16]}"


def _placed(source: Source, file: Found, old: Header | None, digest: str) -> Mirror:
    """A file's path stays relative to the outermost folder that it was added with."""
    root = source.root
    if old and old.mirror and folder_uri(root).startswith(old.mirror.root):
        if old.mirror.signature == file.signature and old.mirror.digest == digest:
            return old.mirror
        root = path_of(old.mirror.root)
    path = printable(file.path.relative_to(root).as_posix())
    return Mirror(file.path.as_uri(), folder_uri(root), path, file.signature, digest)


def _modified(file: Found) -> str:
    now = datetime.now(UTC)
    return times.stamp(datetime.fromtimestamp(file.modified, UTC) if 0 < file.modified < now.timestamp() else now)
