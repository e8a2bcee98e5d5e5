"""Comparing files with the store, to read only those whose text it lacks."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lorewell.checkouts.known import KnownCheckouts
from lorewell.checkouts.twins import GitTwins
from lorewell.checkouts.viewing import is_here
from lorewell.core.types import Mirror, fold
from lorewell.ingest import documents
from lorewell.ingest.sync_state import FileUpdate, Filing, Outcomes
from lorewell.sources import files
from lorewell.sources.folders import Found
from lorewell.sources.locations import path_of, path_within
from lorewell.store.checkouts import Checkout
from lorewell.store.files import Mirrored
from lorewell.text import formats


@dataclass(kw_only=True)
class SortedFiles:
    """Some files, by what is still to be done with each."""

    to_tag: list[FileUpdate] = field(default_factory=list)
    changed: list[FileUpdate] = field(default_factory=list)
    """They must be read."""
    arrived: list[FileUpdate] = field(default_factory=list)
    """They must be read, and are new to their checkout, so each may be another file renamed."""
    other_projects: set[str] = field(default_factory=set)
    """The projects that they are filed under and stay in, besides the caller's."""


class FileComparer:
    """Compares the files of one checkout with the store. With `force`, every file counts as changed."""

    def __init__(
        self,
        filing: Filing,
        checkout: Checkout,
        known: KnownCheckouts,
        git_twins: GitTwins,
        outcomes: Outcomes,
        *,
        force: bool,
    ) -> None:
        self._filing = filing
        self._store = filing.context.store
        self._checkout = checkout
        self._outcomes = outcomes
        self._force = force
        self._git_twins = git_twins
        self._has_moved = checkout.id in known.moved_ids
        siblings = known.siblings_of(checkout)
        self._older = {each.id: each for each in siblings if each.created < checkout.created}
        self._working_trees = {}  # by id, the top folders of this checkout and the older ones that git can compare
        for each in (checkout, *self._older.values()):
            if each.marks and checkout.id in known.new_ids and is_here(filing.context, each):
                self._working_trees[each.id] = path_of(each.root)

    def compare_and_record(self, found: Sequence[Found], *, named: bool) -> SortedFiles:
        """Sort some files, and record at once those whose bytes the store has. `named` files were asked for by name."""
        rows = self._store.files.at_uris([file.uri for file in found])
        own_rows = {
            row.mirror.uri: row for row in rows if row.mirror.checkout == self._checkout.id and row.mirror.present
        }

        result = SortedFiles()
        touched = {}
        arrived: list[FileUpdate] = []
        for file in found:
            row = own_rows.get(file.uri)
            if row is None:
                arrived.append(self._update_for(file, named=named))
            elif row.key in self._outcomes.seen[self._checkout.id]:  # two sources overlap
                continue
            elif self._has_bytes_of(file, row):
                mirror = row.mirror
                if mirror.signature != file.signature or (named and not mirror.named):
                    mirror = replace(mirror, signature=file.signature, inode=file.inode, named=named or mirror.named)
                    touched[row.key] = mirror
                self._note_known(result, file, row, mirror)
            else:
                self._note_project(result, row)
                result.changed.append(self._update_for(file, named=named or row.mirror.named))
        if touched:
            with self._store.transaction():
                self._store.files.touch(touched)
        # A path that another file has had here may be that one's id still, and must be claimed.
        used_uris = {row.mirror.uri for row in rows if row.mirror.checkout == self._checkout.id}
        at_new_paths = [update for update in arrived if update.file.uri not in used_uris]
        at_used_paths = [update for update in arrived if update.file.uri in used_uris]
        result.arrived = self._record_shared(result, at_new_paths) + at_used_paths
        return result

    def _record_shared(self, result: SortedFiles, arrived: list[FileUpdate]) -> list[FileUpdate]:
        """Record the new files that an older checkout has byte for byte, and return the others."""
        if not self._older or self._force or not arrived:
            return arrived
        twins: dict[str, tuple[FileUpdate, Mirrored]] = {}
        by_relative_uri = {update.mirror.relative_uri: update for update in arrived}
        uris = [older.root + relative for older in self._older.values() for relative in by_relative_uri]
        for row in self._store.files.at_uris(uris):
            update = by_relative_uri.get(row.mirror.relative_uri)
            is_candidate = row.mirror.checkout in self._older and row.mirror.present
            if update and is_candidate and update.file.uri not in twins and self._has_bytes_of(update.file, row):
                twins[update.file.uri] = (update, row)
        if not twins:
            return arrived

        with self._store.transaction():
            digests = self._store.files.digests([row.key for _, row in twins.values()])
            mirrors = {}
            for uri, (update, row) in list(twins.items()):
                by_checkout = digests.get(row.key, {})
                if self._checkout.id in by_checkout or by_checkout.get(row.mirror.checkout) != row.mirror.digest:
                    del twins[uri]  # the item has had a file here before, or has just changed
                    continue
                theirs = row.mirror
                mirrors[row.key] = replace(
                    update.mirror, digest=theirs.digest, fields=theirs.fields, variant=theirs.variant
                )
            self._store.files.add_others(mirrors)
        for update, row in twins.values():
            self._note_known(result, update.file, row, mirrors[row.key])
        return [update for update in arrived if update.file.uri not in twins]

    def _has_bytes_of(self, file: Found, row: Mirrored) -> bool:
        """Tell whether a file need not be read, as it has the bytes that a row was made from."""
        has_entries = row.content_type in (formats.CHAT, formats.LIBRARY, formats.CLIPPINGS)
        if self._force or (has_entries and self._must_be_saved(row)):  # its entries take tags too
            return False
        if documents.is_outdated(row.mirror):
            return False
        if file.signature == row.mirror.signature and row.mirror.checkout == self._checkout.id:
            return True
        if not file.has_size_of(row.mirror.signature):
            return False
        top = self._working_trees.get(self._checkout.id)
        other_top = self._working_trees.get(row.mirror.checkout)
        if top and other_top and self._git_twins.are_same(file, top, row, other_top):
            return True
        return files.digest_of(file) == row.mirror.digest

    def _note_known(self, result: SortedFiles, file: Found, row: Mirrored, mirror: Mirror) -> None:
        """Count a file whose text is stored, unless it is still to be tagged or enriched."""
        self._note_project(result, row)
        self._outcomes.note_paper(row, file, self._filing)
        if self._must_be_saved(row):
            result.to_tag.append(FileUpdate(file=file, mirror=mirror))
            return
        self._outcomes.seen[self._checkout.id].add(row.key)
        self._outcomes.report.count("updated" if self._has_moved else "unchanged")

    def _must_be_saved(self, row: Mirrored) -> bool:
        """Tell whether the run asks for something that an unchanged file's item may lack."""
        filing = self._filing
        if filing.enrich:
            return True
        if filing.only_tags_new or not filing.tags:
            return False
        return filing.tags != {"project": [row.project]}

    def _note_project(self, result: SortedFiles, row: Mirrored) -> None:
        """Note a file's project if it is not the caller's own, and the run names none to move the file to."""
        own_project = self._filing.context.caller.project
        is_other = row.project and own_project is not None and fold(row.project) != fold(own_project)
        if is_other and "project" not in self._filing.tags:
            result.other_projects.add(row.project)

    def _update_for(self, file: Found, *, named: bool) -> FileUpdate:
        """Describe a file that has not been read yet."""
        mirror = Mirror(
            uri=file.uri,
            root=self._checkout.root,
            path=path_within(self._checkout.root, file.uri),
            signature=file.signature,
            named=named,
            inode=file.inode,
            checkout=self._checkout.id,
            reader_version=files.READER_VERSION,
        )
        return FileUpdate(file=file, mirror=mirror)
