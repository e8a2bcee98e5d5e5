"""Bringing the items that mirror files into line with the files.

Each source is walked, and its files are compared with the store. Those that changed are read and then saved in batches.
New files wait until every source has been walked, as each may be one that has vanished. Last, the files that were not
met are marked absent.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from lorewell.checkouts import renames
from lorewell.checkouts.placing import CheckoutPlacer
from lorewell.checkouts.twins import GitTwins
from lorewell.core.errors import DeniedError, as_sentence, some_of
from lorewell.core.settings import MB
from lorewell.ingest import checkout_records, documents, removals
from lorewell.ingest.file_comparing import FileComparer
from lorewell.ingest.file_saving import FileSaver
from lorewell.ingest.identity import ItemClaims
from lorewell.ingest.key_set import KeySet
from lorewell.ingest.report import AddReport, SkippedSource
from lorewell.ingest.sync_state import FileUpdate, Filing, Outcomes
from lorewell.ingest.works.arrivals import settle_arrivals
from lorewell.registry import Context
from lorewell.sources import files
from lorewell.sources.folders import AttachedFiles, Found, KnownFiles, Skip, Source
from lorewell.sources.locations import folder_uri, path_as_text, path_of
from lorewell.store.checkouts import Checkout
from lorewell.store.files import Mirrored
from lorewell.text import formats
from lorewell.write.tagging import project_for_write
from lorewell.write.writer import Writer

_FILES_PER_LOOKUP = 2000
_FILES_PER_TRANSACTION = 100
_NEW_FILES_PER_TRANSACTION = 400
"""Those of a new source, which are saved together and so cost much less each."""
_BYTES_PER_TRANSACTION = MB


@dataclass(kw_only=True)
class _Walk:
    """One source of a run, and what was met in it."""

    source: Source
    filing: Filing
    saver: FileSaver
    indexed_before: dict[str, KeySet] = field(default_factory=lambda: defaultdict(KeySet))
    """By checkout, its files that had an item. What others add during the walk is not for this run to judge."""
    checkout_ids: set[str] = field(default_factory=set)
    folders: set[Path] = field(default_factory=set)
    files_present: int = 0
    arrived: list[FileUpdate] = field(default_factory=list)
    """The new files that wait."""
    other_projects: set[str] = field(default_factory=set)


class FileSync:
    """One run of indexing over any number of sources.

    `total` is the run's count of files. With `force`, unchanged files are read too, and no removal is held back. A run
    that is `refreshing` was not asked for, so it records no addition.
    """

    def __init__(self, context: Context, *, total: int = 0, force: bool = False, refreshing: bool = False) -> None:
        self._context = context
        self._store = context.store
        self._total = total
        self._force = force
        self._refreshing = refreshing
        self._own_files = context.settings.own_files()
        self._own_names = {path.name for path in self._own_files}  # a name is much faster to look up than a path
        self._outcomes = Outcomes()
        self.report = self._outcomes.report
        self._placer = CheckoutPlacer(context, self.report.warnings.append)
        self._known = self._placer.known
        self._git_twins = GitTwins()
        self._walks: list[_Walk] = []

    def run(self, selections: Sequence[tuple[Source, Filing]], *, separate: bool = False) -> AddReport:
        """Index some sources, each filed in its own way. With `separate`, none is joined to a source that is known.

        The files that their exports attach are indexed next, and then the versions of each work are joined.
        """
        self._index(selections, separate=separate)
        attached = []
        if self._outcomes.exports:
            attached = self._index_attachments()
        for notice, paths in self._outcomes.paths_by_notice.items():
            self.report.warnings.append(f"{some_of(paths)}: {as_sentence(notice)}")
        projects = self._outcomes.paper_projects
        document_keys = self._outcomes.document_keys
        if projects or document_keys or self.report.removed:
            self.report.warnings += settle_arrivals(
                self._context, paper_projects=projects, document_keys=document_keys, attached=attached
            )
        return self.report

    def _index_attachments(self) -> list[tuple[int, int]]:
        """Index the exports' files in a run of their own. Returns the key of each, with that of its record."""
        from lorewell.ingest.attached_files import AttachmentPlan

        plan = AttachmentPlan(self._store, self._outcomes)
        if plan.selections:
            total = sum(len(source.paths) for source, _ in plan.selections)
            inner = FileSync(self._context, total=total, force=self._force, refreshing=self._refreshing)
            inner._index(plan.selections, separate=False)
            self._outcomes.include(inner._outcomes)
        return plan.pairs()

    def _index(self, selections: Sequence[tuple[Source, Filing]], *, separate: bool) -> None:
        """Walk some sources, and bring their items into line with them."""
        # Registering one source may absorb another's checkout, so all are registered before any is walked.
        for source, filing in selections:
            if source.absent:
                continue
            if separate:
                self._placer.set_apart(source)
            self._placer.register(source, project_for_write(filing.context, filing.tags))
        for source, filing in selections:
            self._walk(source, filing)
        self._finish()

    def _walk(self, source: Source, filing: Filing) -> None:
        """Walk a source, and index its changed files."""
        saver = FileSaver(filing, self._known, self._outcomes, force=self._force)
        walk = _Walk(source=source, filing=filing, saver=saver)
        self._walks.append(walk)
        if isinstance(source, KnownFiles):
            walk.files_present = source.others_present
        project = project_for_write(filing.context, filing.tags)
        outer = None if source.absent else self._placer.registered_checkout(source)
        for checkout_id, key in self._indexed_keys(source):
            walk.indexed_before[checkout_id].add(key)
        if outer is None:
            return

        walk.checkout_ids.add(outer.id)
        entries = self._found_in(walk)
        while found := list(islice(entries, _FILES_PER_LOOKUP)):
            self._compare_and_save(walk, found, outer.id, project)
            self._show_progress()

    def _finish(self) -> None:
        """Index the new files that wait, drop the vanished ones, and bring the checkouts' records up to date."""
        self._save_arrivals()
        for walk in self._walks:
            self._remove(walk, self._rows_to_remove(walk))
            self._report_other_projects(walk)
        if self._context.dry_run:
            return

        checkout_ids = set()
        for walk in self._walks:
            checkout_ids |= walk.checkout_ids
            self._record_addition(walk)
        if not self._refreshing:
            for id in filter(self._known.has, checkout_ids):
                checkout_records.renew_marks(self._known, self._known.by_id(id))
        checkout_records.record_run(self._context, self._known, checkout_ids, self._outcomes)

    def _record_addition(self, walk: _Walk) -> None:
        """Record a source in the checkouts that it reached. A refresh does so only in a repository that it found."""
        source = walk.source
        checkout_ids = walk.checkout_ids
        if isinstance(source, KnownFiles):
            if source.found_in is None:
                return
            source = source.found_in
            checkout_ids = checkout_ids & self._known.new_ids
        for id in filter(self._known.has, checkout_ids):
            was_all_refused = id in self._outcomes.passed_over and not self._outcomes.seen[id]
            if not was_all_refused:
                checkout_records.record_addition(
                    self._context, self._known.by_id(id), source, walk.filing, walk.folders
                )

    def _found_in(self, walk: _Walk) -> Iterator[Found]:
        """Yield a source's files, except Lorewell's own, and report those that the walk skips."""
        for entry in walk.source.walk(walk.folders.add):
            if entry.path.name in self._own_names and entry.path in self._own_files:
                continue
            if isinstance(entry, Skip):
                self._outcomes.skip(entry)
            else:
                walk.files_present += 1
                yield entry

    def _compare_and_save(self, walk: _Walk, found: Sequence[Found], outer_id: str, project: str) -> None:
        """Save those of some files that have changed. New ones wait, unless nothing can have been renamed."""
        files_by_checkout: dict[str, list[Found]] = defaultdict(list)
        for file in found:
            checkout = self._placer.checkout_for_folder(file.path.parent, outer_id, project)
            files_by_checkout[checkout.id].append(file)

        for id, its_files in files_by_checkout.items():
            walk.checkout_ids.add(id)
            checkout = self._known.by_id(id)
            comparer = FileComparer(
                walk.filing, checkout, self._known, self._git_twins, self._outcomes, force=self._force
            )
            result = comparer.compare_and_record(
                its_files, named=bool(walk.source.file) or isinstance(walk.source, AttachedFiles)
            )
            walk.other_projects |= result.other_projects
            self._save(walk, result.to_tag)
            self._save(walk, self._read(result.changed))
            if self._is_new_source(checkout):
                self._save(walk, self._read(result.arrived), _NEW_FILES_PER_TRANSACTION)
            else:
                walk.arrived += result.arrived

    def _is_new_source(self, checkout: Checkout) -> bool:
        """Tell whether a checkout had no files before this run, nor had any other of its source."""
        is_new = checkout.id in self._known.new_ids and checkout.id not in self._known.moved_ids
        return is_new and self._known.is_alone(checkout)

    def _save_arrivals(self) -> None:
        """Save the new files that wait: first those that are a vanished one renamed, and then the others."""
        files_by_checkout: dict[str, dict[str, Found]] = defaultdict(dict)
        for walk in self._walks:
            for update in walk.arrived:
                files_by_checkout[update.mirror.checkout][update.file.uri] = update.file
        keys_by_uri: dict[str, int] = {}
        for id, arrived in files_by_checkout.items():
            checkout = self._known.by_id(id)
            keys_by_uri |= renames.match(self._context, checkout, list(arrived.values()), self._vanished_from(checkout))

        saved_uris: set[str] = set()
        for is_renamed in (True, False):
            for walk in self._walks:
                updates = []
                for update in walk.arrived:
                    uri = update.file.uri
                    if (uri in keys_by_uri) == is_renamed and uri not in saved_uris:
                        saved_uris.add(uri)
                        updates.append(replace(update, renamed_from=keys_by_uri.get(uri)))
                self._save(walk, self._read(updates))

    def _vanished_from(self, checkout: Checkout) -> list[Mirrored]:
        """List the files that a checkout had and has no more. A new one lacks those that only the others have."""
        seen = self._outcomes.seen[checkout.id]
        unseen_keys = [key for _, key in self._store.files.keys_under(checkout.root, [checkout.id]) if key not in seen]
        rows = self._store.files.of_items(unseen_keys, checkout.id)
        if checkout.id in self._known.new_ids:
            sibling_ids = [sibling.id for sibling in self._known.siblings_of(checkout)]
            rows += [row for row in self._store.files.unknown_to(checkout.id, sibling_ids) if row.mirror.present]

        vanished = []
        for row in rows:
            if not os.path.lexists(path_of(checkout.uri_of(row.mirror))):
                vanished.append(row)
        return vanished

    def _read(self, updates: Iterable[FileUpdate]) -> Iterator[FileUpdate]:
        """Yield each update with its file's document, and report the files that cannot be read."""
        for update in updates:
            contents = files.read(update.file, self._context.settings)
            if isinstance(contents, Skip):
                self._outcomes.skip(contents, update.mirror)
                continue
            top_name = os.path.basename(path_as_text(update.mirror.root))  # noqa: PTH119 (a Path is slow to make)
            document = documents.filed(contents.document, top_name, update.mirror.path)
            yield replace(update, mirror=replace(update.mirror, digest=contents.digest), document=document)

    def _save(self, walk: _Walk, updates: Iterable[FileUpdate], most_files: int = _FILES_PER_TRANSACTION) -> None:
        """Save updates, as many at a time as one transaction takes."""
        batch = []
        batch_bytes = 0
        for update in updates:
            batch.append(update)
            batch_bytes += update.file.size
            if len(batch) >= most_files or batch_bytes >= _BYTES_PER_TRANSACTION:
                walk.saver.save_batch(batch)
                self._show_progress()
                batch = []
                batch_bytes = 0
        walk.saver.save_batch(batch)

    def _show_progress(self) -> None:
        report = self.report
        done = report.added + report.updated + report.unchanged + sum(map(len, self._outcomes.passed_over.values()))
        self._context.progress("Reading files", min(done, self._total), self._total)

    def _indexed_keys(self, source: Source) -> Iterator[tuple[str, int]]:
        """Yield the checkout and the item's key of each file that was indexed from a source."""
        if source.is_whole_folder:
            yield from self._store.files.keys_under(source.uri, [checkout.id for checkout in self._known.ours])
        else:
            for row in self._unseen_rows(source):
                yield row.mirror.checkout, row.key

    def _unseen_rows(self, source: Source) -> Iterator[Mirrored]:
        """Yield the files that were indexed from a source, and that this run has not met."""
        for row in indexed_from(self._context, source, self._known.ours):
            if row.key not in self._outcomes.seen[row.mirror.checkout]:
                yield row

    def _rows_to_remove(self, walk: _Walk) -> list[Mirrored]:
        """List the indexed files that a walk did not meet and that must leave the index.

        They have vanished, or are now excluded. The vanished stay if there are suspiciously many.
        """
        outcomes = self._outcomes
        if all(keys.issubset(outcomes.seen[id]) for id, keys in walk.indexed_before.items()):
            return []
        vanished = []
        excluded = []
        for row in self._unseen_rows(walk.source):
            path = path_of(row.mirror.uri)
            is_unreadable = not outcomes.unreadable_for_now.isdisjoint([path, *path.parents])
            if row.key not in walk.indexed_before[row.mirror.checkout] or is_unreadable:
                continue
            if not os.path.lexists(path):
                vanished.append(row)
            elif path in outcomes.unfit or not self._is_still_wanted(walk, row):
                excluded.append(row)

        reason = removals.held_back(len(vanished), walk.files_present)
        if reason and not self._force and not self._is_switch_of_branch(walk):
            self.report.skipped.append(SkippedSource(source=walk.source.shown, reason=reason))
            self.report.warnings.append(f"{walk.source.shown}: {reason}")
            return excluded
        return excluded + vanished

    def _is_still_wanted(self, walk: _Walk, row: Mirrored) -> bool:
        """Tell whether a file that a walk did not meet stays: it was added by name, or with a folder that was."""
        if isinstance(walk.source, KnownFiles):
            return path_of(row.mirror.uri) not in walk.source.unwanted
        if row.mirror.named:
            return True
        checkout = self._known.by_id(row.mirror.checkout)
        for addition in checkout.additions:
            added = Source.parse(checkout.root + addition.selection)
            is_inner = folder_uri(added.root).startswith(walk.source.uri) and added.root not in walk.folders
            if is_inner and added.covers(path_of(row.mirror.uri)):
                return True
        return False

    def _is_switch_of_branch(self, walk: _Walk) -> bool:
        """Tell whether a refresh may take many vanished files as meant: their repository is there, so its drive is."""
        around = self._known.around(walk.source.root)
        return self._refreshing and bool(around) and bool(around[0].marks)

    def _remove(self, walk: _Walk, rows: Sequence[Mirrored]) -> None:
        """Mark these files absent, a batch to a transaction. One that is refused is skipped."""
        context = walk.filing.context
        remaining = iter(rows)
        while batch := list(islice(remaining, _FILES_PER_TRANSACTION)):
            writer = Writer(context, bulk=True)
            claims = ItemClaims(context, writer, self._known)
            with writer.transaction():
                for row in batch:
                    try:
                        merged = claims.return_to_former_name(row)
                        if merged:
                            self._outcomes.seen[row.mirror.checkout].add(merged.key)
                        if merged or removals.mark_absent(context, writer, row, self.report):
                            self.report.removed += 1
                            if row.content_type == formats.LIBRARY:
                                self._outcomes.paper_projects.add(row.project)
                    except DeniedError as error:
                        self._outcomes.skip(Skip(path_of(row.mirror.uri), str(error)))

    def _report_other_projects(self, walk: _Walk) -> None:
        if walk.other_projects and not self._refreshing:
            self.report.warnings.append(
                f"Files in {walk.source.shown} are filed under the project {min(walk.other_projects)}, and stay there. "
                "To move them, add it again and name the project."
            )


def indexed_from(context: Context, source: Source, checkouts: Iterable[Checkout]) -> Iterator[Mirrored]:
    """Yield the present files, in some checkouts, that a source asks for."""
    ids = {checkout.id for checkout in checkouts}
    if isinstance(source, KnownFiles):
        rows = context.store.files.at_uris([path.as_uri() for path in source.paths | source.unwanted])
        yield from [row for row in rows if row.mirror.present and row.mirror.checkout in ids]
        return
    uri_prefix = source.uri if source.is_whole_folder else (source.root / source.file).as_uri()
    for row in context.store.files.under(uri_prefix, ids):
        if source.is_whole_folder or source.covers(path_of(row.mirror.uri)):
            yield row
