"""The files that are to be added after a run of indexing, because the exports that it met attach them."""

from dataclasses import replace
from pathlib import Path

from lorewell.ingest.sync_state import Filing, MetExport, Outcomes
from lorewell.ingest.works.attachments import AttachmentFinder, as_sources
from lorewell.sources.folders import AttachedFiles
from lorewell.store import Store


class AttachmentPlan:
    """The attachments of the exports in `outcomes`, which is told of those that cannot be added."""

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
        found = AttachmentFinder(context.store, caller, export, met.path).find()
        for notice in found.notices():
            self._outcomes.paths_by_notice[notice].append(export.path or export.title)
        for path, record_keys in found.record_keys.items():
            self._record_keys += [(path, record_key) for record_key in record_keys]

        paths = self._still_to_look_at(set(found.record_keys), found.vanished)
        tags = dict(met.filing.tags)
        if export.project and export.project != context.caller.project:
            tags["project"] = [export.project]
        filing = replace(met.filing, tags=tags)
        self.selections += [(source, filing) for source in as_sources(paths, met.path.parent)]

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
