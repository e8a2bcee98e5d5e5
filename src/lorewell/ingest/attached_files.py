"""The files that are to be added after a run of indexing, because the exports that it met attach them."""

from dataclasses import replace
from pathlib import Path

from lorewell.core.types import Header, fold
from lorewell.ingest.sync_state import Filing, MetExport, Outcomes
from lorewell.ingest.works.attachments import AttachmentFinder, WalkedFolders, as_sources, notice_of
from lorewell.sources.folders import AttachedFiles, Source
from lorewell.sources.locations import printable
from lorewell.store import Store
from lorewell.store.files import Mirrored
from lorewell.works.tag_keys import VERSION_OF


class AttachmentPlan:
    """Which files the exports in `outcomes` attach, and how each is to be filed.

    Making one looks for the files on the disk, and gives `outcomes` a notice of those that are left out.
    """

    def __init__(self, store: Store, outcomes: Outcomes) -> None:
        self._store = store
        self._outcomes = outcomes
        self._record_keys: list[tuple[Path, int]] = []
        self.selections: list[tuple[AttachedFiles, Filing]] = []
        """The files that the run has not met itself, each to be filed as its export was."""
        for key, met in outcomes.exports.items():
            self._plan(key, met)

    def pairs(self) -> list[tuple[int, int]]:
        """List the key of each attached file that has an item now, with that of a record which names it."""
        rows = self._store.files.at_uris([path.as_uri() for path, _ in self._record_keys])
        keys_by_uri = {row.mirror.uri: row.key for row in rows if row.mirror.present}
        uris = [(path.as_uri(), record_key) for path, record_key in self._record_keys]
        return [(keys_by_uri[uri], record_key) for uri, record_key in uris if uri in keys_by_uri]

    def _plan(self, key: int, met: MetExport) -> None:
        context = met.filing.context
        export = context.store.items.by_key([key]).get(key)
        if export is None:
            return
        caller = context.caller
        if met.filing.is_unowned:  # whoever added the export could read its own folder, and perhaps no other
            caller = replace(caller, roots=(str(met.path.parent),))
        found = AttachmentFinder(context.store, caller, export, met.path, self._walked_to(export, met)).find()
        record_keys = found.record_keys | found.beyond_walk
        rows = self._rows_at({*record_keys, *found.vanished})
        filed_elsewhere = self._filed_elsewhere(export, rows, record_keys)
        for path in sorted(record_keys.keys() - filed_elsewhere):
            self._record_keys += [(path, record_key) for record_key in record_keys[path]]

        notices = found.notices()
        unread = [path.name for path in found.beyond_walk if path not in rows]
        if unread:
            notice = notice_of(unread, "outside the folder that was added, or ignored in it")
            notices.append(f"{notice}. To bring in all that it attaches, add {printable(met.path)} by name")
        unjoined = [path.name for path in record_keys if path in filed_elsewhere]
        if unjoined:
            notice = notice_of(unjoined, "not in its project, and not joined")
            notices.append(f"{notice}. To move a file, add it by name and name the project")
        for notice in notices:
            self._outcomes.paths_by_notice[notice].append(export.path or export.title)

        paths = self._still_to_look_at(set(found.record_keys), found.vanished) - filed_elsewhere
        tags = dict(met.filing.tags)
        if export.project and export.project != context.caller.project:
            tags["project"] = [export.project]
        filing = replace(met.filing, tags=tags)
        self.selections += [(source, filing) for source in as_sources(paths, met.path.parent)]

    def _walked_to(self, export: Header, met: MetExport) -> WalkedFolders | None:
        """Return the added folders in which an export is, or None if someone has added it by its own name."""
        mirrors = [row.mirror for row in self._store.files.at_uris([met.path.as_uri()]) if row.key == export.key]
        if any(mirror.named for mirror in mirrors):
            return None
        roots = []
        for checkout in self._store.checkouts.all():
            if any(mirror.checkout == checkout.id for mirror in mirrors):
                added = [Source.parse(checkout.root + addition.selection) for addition in checkout.additions]
                roots += [source.root for source in added if source.covers(met.path)]
        return WalkedFolders(roots or [met.path.parent])

    def _rows_at(self, paths: set[Path]) -> dict[Path, Mirrored]:
        """Return the row of each of some files that has an item."""
        by_uri = {path.as_uri(): path for path in paths}
        return {by_uri[row.mirror.uri]: row for row in self._store.files.at_uris(list(by_uri))}

    def _filed_elsewhere(
        self, export: Header, rows: dict[Path, Mirrored], record_keys: dict[Path, list[int]]
    ) -> set[Path]:
        """Return the files whose items are not in an export's project, and are to stay where they are.

        One that is joined to its record already is not among them, so that it moves when the library does.
        """
        others = {path: row for path, row in rows.items() if fold(row.project) != fold(export.project)}
        heads = self._store.works.targets_of(VERSION_OF, [row.key for row in others.values()])
        return {path for path, row in others.items() if heads.get(row.key) not in record_keys.get(path, [])}

    def _still_to_look_at(self, present: set[Path], absent: set[Path]) -> set[Path]:
        """Return the files that the run has not met: those that are there, and those that have gone but have items."""
        by_uri = {path.as_uri(): path for path in present | absent}
        paths = present - self._outcomes.unreadable_for_now - self._outcomes.unfit
        for row in self._store.files.at_uris(list(by_uri)):
            if row.key in self._outcomes.seen[row.mirror.checkout]:
                paths.discard(by_uri[row.mirror.uri])
            elif row.mirror.present:
                paths.add(by_uri[row.mirror.uri])
        return paths
