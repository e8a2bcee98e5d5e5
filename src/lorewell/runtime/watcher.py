"""Keeping the watched folders current, for as long as a command runs."""

import logging
import threading
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from lorewell.core import logs
from lorewell.core.errors import InputError, LorewellError, StoreError
from lorewell.registry import Context
from lorewell.sources import exclusions
from lorewell.sources.folders import Source
from lorewell.store.watches import Watch

log = logging.getLogger("lorewell")

_LIST_SECONDS = 1.0  # between looks at the list of watches
_MOST_TOLD = 10
_QUIET_MS, _LONGEST_WAIT_MS = 200, 3000  # changes are gathered until they pause, or for this long


class Watcher:
    def __init__(self, context: Context) -> None:
        self._context, self._own = context, context.settings.own_files()
        self._told: dict[str, set[str]] = {}
        self._polling = False

    def serve(self, stop: threading.Event) -> None:
        while not stop.is_set():
            try:
                if watched := self._watched():
                    self._follow(watched, stop)
                    continue
            except StoreError as error:
                logs.store_failed(error)
            except OSError as error:  # most often the system's limit on watches
                log.warning("Cannot be told of changes to files (%s), so they are polled.", error)
                self._polling = True
            stop.wait(_LIST_SECONDS)

    def _watched(self) -> list[tuple[Watch, Source]]:
        """Those whose source is there at present."""
        found = []
        for watch in self._context.store.watches.all() if self._context.db.exists() else ():
            with suppress(InputError):
                found.append((watch, Source.parse(watch.source)))
        return [(watch, source) for watch, source in found if not source.absent]

    def _follow(self, watched: list[tuple[Watch, Source]], stop: threading.Event) -> None:
        """Until the list changes. All are brought up to date once watching has begun, so no change falls between."""
        import watchfiles

        events = watchfiles.watch(
            *{source.root for _, source in watched},
            watch_filter=None,
            stop_event=stop,
            debounce=_LONGEST_WAIT_MS,
            step=_QUIET_MS,
            rust_timeout=int(_LIST_SECONDS * 1000),
            yield_on_timeout=True,
            force_polling=self._polling or None,
            poll_delay_ms=2000,
            recursive=not all(source.file for _, source in watched),
            ignore_permission_denied=True,
        )
        behind = {watch.source for watch, _ in watched}
        with closing(events):
            for changes in events:
                paths = {Path(path) for _, path in changes} - self._own
                for watch, source in watched:
                    if watch.source in behind or any(_concerns(source, path) for path in paths):
                        behind.add(watch.source)
                        if self._update(watch):
                            behind.remove(watch.source)
                if self._watched() != watched or not paths.isdisjoint(
                    source.root for _, source in watched
                ):  # it may be a new folder
                    return

    def _update(self, watch: Watch) -> bool:
        """False if it is worth trying again soon. A complaint is logged once, not at every change."""
        context = replace(self._context, caller=replace(watch.caller, run=""))
        try:
            report = context.call("add", {"sources": [watch.source], **watch.arguments})
        except LorewellError as error:
            self._tell(watch, [str(error)])
            return not isinstance(error, StoreError)
        except Exception:  # an update ends here, and watching goes on
            log.exception("Updating %s failed.", watch.source)
            return True
        self._tell(
            watch, report["warnings"] + [f"Skipped {skip['source']}: {skip['reason']}" for skip in report["skipped"]]
        )
        if counts := [f"{report[name]:,} {name}" for name in ("added", "updated", "removed") if report[name]]:
            log.info("%s: %s", Source.parse(watch.source).shown, ", ".join(counts))
        return True

    def _tell(self, watch: Watch, messages: list[str]) -> None:
        earlier, self._told[watch.source] = self._told.get(watch.source, set()), set(messages)
        for message in [message for message in messages if message not in earlier][:_MOST_TOLD]:
            log.warning("%s", message)


def _concerns(source: Source, path: Path) -> bool:
    if not path.is_relative_to(source.root):
        return False
    parts = path.relative_to(source.root).parts
    if source.file:
        return parts == (source.file,)
    return path.name.endswith("ignore") or not any(map(exclusions.is_tool_file, parts))
