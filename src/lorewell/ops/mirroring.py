"""Bringing the items that mirror files into line with the files."""

import os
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
from lorewell.sources import exclusions, files
from lorewell.sources.files import Document
from lorewell.sources.folders import Found, Skip, Source
from lorewell.sources.locations import file_id, folder_uri, path_of, printable
from lorewell.types import Filter, Header, Item, Mirror, State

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
    def __init__(self, context: Context, tags: Mapping[str, list[str]], *, force: bool, enrich: bool) -> None:
        self._context, self._store, self._tags, self._force = context, context.store, tags, force
        self._seen: set[int] = set()  # the keys of the items whose files were met
        self._kept: list[Path] = []  # what could not be read this time, and stays as it was
        self._enrich = enrich
        self._unfit: set[Path] = set()  # what has turned into a secret or a binary file
        self._elsewhere: set[str] = set()  # other projects that files were found in
        self._done = 0
        self._present = 0  # files met in the source at hand
        store = context.db.path.resolve()
        self._own = {config_path().resolve(), *(store.with_name(store.name + end) for end in ("", "-wal", "-shm"))}
        self.report = Report()

    def sync(self, source: Source, total: int) -> None:
        earlier = {key for key, _ in self.known(source)}  # what others add during the walk is not for this one to judge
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
        self._remove_vanished(source, earlier)
        if self._elsewhere:
            self.report.warnings.append(
                f"Files in {source.shown} are filed under the project {min(self._elsewhere)}, and stay there. "
                "To move them, add it again and name the project."
            )
            self._elsewhere.clear()

    def known(self, source: Source) -> Iterator[tuple[int, Mirror]]:
        """The items that were indexed from this source and have not been met yet."""
        whole = not (source.file or source.pattern or source.absent)
        under = folder_uri(source.root) if whole else (source.root / source.file).as_uri()
        for key, mirror in self._store.items.mirrors(Filter(), under) if self._store.db.path.exists() else ():
            if key not in self._seen and (whole or source.covers(path_of(mirror.uri))):
                yield key, mirror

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
        elif skip.reason.startswith(exclusions.SECRET) or skip.reason == exclusions.BINARY:
            self._unfit.add(skip.path)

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
                and old.project
                and "project" not in self._tags
                and self._context.caller.project not in (None, old.project)
            ):
                self._elsewhere.add(old.project)
            if (
                old
                and old.mirror
                and old.mirror.signature == file.signature
                and old.state is State.LIVE
                and not self._force
            ):
                if self._tags or self._enrich or _placed(source, file, old, old.mirror.digest) != old.mirror:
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
        writer = Writer(self._context, bulk=True, enrich=self._enrich)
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
        if self._enrich:
            writer.to_enrich.add(saved.key)
        if old is None or old.state is not State.LIVE:
            self.report.added += 1
        elif saved is old:
            self.report.unchanged += 1
        else:
            self.report.updated += 1

    def _remove_vanished(self, source: Source, earlier: set[int]) -> None:
        kept, root = set(self._kept), folder_uri(source.root)
        unseen, gone = {}, []
        for key, mirror in self.known(source) if earlier - self._seen else ():
            path = path_of(mirror.uri)
            if key not in earlier or not kept.isdisjoint([path, *path.parents]):
                continue
            if not os.path.lexists(path):
                unseen[key] = path
                gone.append(key)
            # A file that is merely passed over stays if it, or a folder nearer to it, was added by name.
            elif path in self._unfit or (root.startswith(mirror.root) and not mirror.named):
                unseen[key] = path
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


def _placed(source: Source, file: Found, old: Header | None, digest: str) -> Mirror:
    """A file's path stays relative to the outermost folder that it was added with."""
    root, before = source.root, old.mirror if old else None
    named = bool(source.file or (before and before.named))
    if before and folder_uri(root).startswith(before.root):
        if (before.signature, before.digest, before.named) == (file.signature, digest, named):
            return before
        root = path_of(before.root)
    path = printable(file.path.relative_to(root).as_posix())
    return Mirror(file.path.as_uri(), folder_uri(root), path, file.signature, digest, named)


def _modified(file: Found) -> str:
    now = datetime.now(UTC)
    return times.stamp(datetime.fromtimestamp(file.modified, UTC) if 0 < file.modified < now.timestamp() else now)
