"""Keeping the watched folders current, for as long as a command runs."""

import logging
import threading
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from lorewell.core import logs
from lorewell.core.errors import InputError, LorewellError, StoreError
from lorewell.core.settings import Settings
from lorewell.core.types import Data
from lorewell.registry import Context
from lorewell.sources import exclusions, ignoring
from lorewell.sources.folders import Source
from lorewell.sources.signatures import signature_at
from lorewell.store.watches import Watch

log = logging.getLogger("lorewell")

_LIST_SECONDS = 1.0  # between looks at the list of watches
_POLL_MS = 2000  # between looks at the files, when the system cannot report their changes
_QUIET_MS = 200  # changes are gathered until they pause for this long
_LONGEST_GATHERING_MS = 3000
_MOST_WARNINGS = 10  # logged for one update


class _ActiveWatch(NamedTuple):
    """A watch whose source is there at present."""

    watch: Watch
    source: Source


class Watcher:
    """Adds each watched source again when its files change."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._own_files = context.settings.own_files()
        self._last_warnings: dict[str, set[str]] = {}  # by the watch's source
        self._polling = False

    def serve(self, stop: threading.Event) -> None:
        """Keep the watched sources current until `stop` is set, taking up new watches as they appear."""
        while not stop.is_set():
            try:
                active = self._active_watches()
                if active:
                    self._follow(active, stop)
                    continue
            except StoreError as error:
                logs.store_failed(error)
            except OSError as error:  # most often the system's limit on watches
                log.warning("Cannot be told of changes to files (%s), so they are polled.", error)
                self._polling = True
            stop.wait(_LIST_SECONDS)

    def adopt(self, settings: Settings) -> None:
        """Use these settings from the next update on."""
        self._context = replace(self._context, settings=settings)

    def _active_watches(self) -> list[_ActiveWatch]:
        """List the stored watches whose source is there at present."""
        if not self._context.db.exists():
            return []
        active = []
        for watch in self._context.store.watches.all():
            try:
                source = Source.parse(watch.source)
            except InputError:
                continue
            if source.absent and source.root.parent.is_dir() and self._context.store.files.at_uris([watch.source]):
                source = Source(root=source.root.parent, file=source.root.name)  # a file that may come back
            if not source.absent:
                active.append(_ActiveWatch(watch=watch, source=source))
        return active

    def _follow(self, active: list[_ActiveWatch], stop: threading.Event) -> None:
        """Update sources as their files change. Returns when the list of watches changes, or a root folder does.

        All are brought up to date once watching has begun, so that no change falls between.
        """
        roots = {source.root for _, source in active}
        recursive = any(not source.file for _, source in active)
        outdated = {watch.source for watch, _ in active}
        ignore_states = {watch.source: _outer_ignore_state(source) for watch, source in active}
        with closing(self._file_events(roots, stop, recursive=recursive)) as events:
            for changes in events:
                paths = {Path(path) for _, path in changes} - self._own_files
                for watch, source in active:
                    ignore_state = _outer_ignore_state(source)
                    if ignore_state != ignore_states[watch.source] or any(_concerns(source, path) for path in paths):
                        ignore_states[watch.source] = ignore_state
                        outdated.add(watch.source)
                    if watch.source in outdated and self._update(watch):
                        outdated.remove(watch.source)
                # A root that has changed may be a new folder of the same name, which must be watched afresh.
                if self._active_watches() != active or not paths.isdisjoint(roots):
                    return

    def _file_events(
        self, roots: set[Path], stop: threading.Event, *, recursive: bool
    ) -> Generator[set[tuple[Any, str]], None, None]:
        """Yield sets of (kind of change, path) under some folders, and an empty set after each quiet second."""
        import watchfiles

        return watchfiles.watch(
            *roots,
            watch_filter=None,
            stop_event=stop,
            debounce=_LONGEST_GATHERING_MS,
            step=_QUIET_MS,
            rust_timeout=int(_LIST_SECONDS * 1000),
            yield_on_timeout=True,
            force_polling=self._polling or None,  # None lets watchfiles decide
            poll_delay_ms=_POLL_MS,
            recursive=recursive,
            ignore_permission_denied=True,
        )

    def _update(self, watch: Watch) -> bool:
        """Add a watched source again, as whoever asked for it. Returns False if it is worth trying again soon."""
        context = replace(self._context, caller=replace(watch.caller, run=""))
        arguments = {"sources": [watch.source], **watch.arguments}
        try:
            rows = context.store.files.at_uris([watch.source])
            if rows and Source.parse(watch.source).absent:  # it is one file, which has been deleted
                if not any(row.mirror.present for row in rows):
                    return True
                arguments["force"] = True
            report = context.call("add", arguments)
        except LorewellError as error:
            self._warn_once(watch, [str(error)])
            return not isinstance(error, StoreError)
        except Exception:  # an update ends here, and watching goes on
            log.exception("Updating %s failed.", watch.source)
            return True
        self._log_report(watch, report)
        return True

    def _log_report(self, watch: Watch, report: Data) -> None:
        """Log what an update warned of and skipped, and how many files it changed if there were any."""
        skipped = [f"Skipped {skip['source']}: {skip['reason']}" for skip in report["skipped"]]
        self._warn_once(watch, report["warnings"] + skipped)
        counts = [f"{report[name]:,} {name}" for name in ("added", "updated", "removed") if report[name]]
        if counts:
            log.info("%s: %s", Source.parse(watch.source).shown, ", ".join(counts))

    def _warn_once(self, watch: Watch, warnings: list[str]) -> None:
        """Log the warnings that this watch's last update did not have, so that none is repeated at every change."""
        earlier = self._last_warnings.get(watch.source, set())
        self._last_warnings[watch.source] = set(warnings)
        new = [warning for warning in warnings if warning not in earlier]
        for warning in new[:_MOST_WARNINGS]:
            log.warning("%s", warning)


def _outer_ignore_state(source: Source) -> list[str]:
    """Return the signatures of the files that say what is ignored in a source, and whose changes are not reported."""
    if source.file:
        return []
    files = ignoring.files_beyond(source.root) + ignoring.files_of_git(source.root)  # for the repositories inside it
    return [signature_at(str(file)) for file in files]


def _concerns(source: Source, path: Path) -> bool:
    """Tell whether a change at a path may matter to a source. Of tools' own files, only ignore files do."""
    if not path.is_relative_to(source.root):
        return False
    parts = path.relative_to(source.root).parts
    if source.file:
        return parts == (source.file,)
    return path.name.endswith("ignore") or not any(map(exclusions.is_tool_file, parts))
