"""Taking in the logs that clients have kept of their sessions, as the hooks would have captured them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lorewell.core.errors import LorewellError, StoreError, one_line
from lorewell.core.types import storable
from lorewell.ingest.projects import project_or_folder
from lorewell.ingest.report import IngestReport, SkippedSource
from lorewell.registry import Context
from lorewell.sessions import noting, saving
from lorewell.sessions.fixes import FixFinder
from lorewell.sessions.logs import finding
from lorewell.sessions.logs.lines import LoggedSession
from lorewell.sessions.records import AgentSession
from lorewell.sessions.workplaces import PROJECT_FILE, Workplace
from lorewell.sources.locations import printable

_COMPRESSED = "it is compressed; unpack it with zstd -d"
_NO_FOLDER = (
    "it does not say which folder it worked in, so its project is not known; import it from the client's own folder"
)
_OPTED_OUT = f"its project's {PROJECT_FILE} switches capture off"
_DROPPED = "its record was deleted"


def holds_logs(place: Path) -> bool:
    """Say whether a file is a client's log, or a folder has any."""
    try:
        return any(path.suffix == ".zst" or finding.reader_for(path) for path in finding.possible_logs(place))
    except OSError:
        return False


def import_logs(context: Context, places: Sequence[Path]) -> IngestReport:
    """Import the logs in some files and folders. The report counts the records of sessions and the errors alike."""
    paths = [path for place in places for path in finding.possible_logs(place)]
    report = IngestReport()
    for done, path in enumerate(paths):
        context.progress("Reading sessions", done, len(paths))
        try:
            reason = _import_log(context, path, report)
        except StoreError:
            raise
        except (LorewellError, OSError) as error:
            reason = one_line(error)
        if reason:
            report.skipped.append(SkippedSource(source=printable(path), reason=reason))
    return report


def _import_log(context: Context, path: Path, report: IngestReport) -> str | None:
    """Import one file, if it is a session's log. Returns why it was skipped, if it was."""
    if path.suffix == ".zst":
        return _COMPRESSED
    read = finding.reader_for(path)
    logged = read(path) if read else None
    if logged is None:
        return None
    if logged.folder is None:
        return _NO_FOLDER
    place = Workplace.at(logged.folder)
    if not place.capture:
        return _OPTED_OUT
    caller = replace(context.caller, project=project_or_folder(context.store, place.top))
    if not logged.folder.exists():  # a worktree inside a repository has its own top, which has gone with it
        place = place._replace(top=logged.folder.resolve())
    return _import_session(replace(context, caller=caller), logged, place, report)


def _import_session(context: Context, logged: LoggedSession, place: Workplace, report: IngestReport) -> str | None:
    """Store what is new of a session: first its fixes, and then its record, which says how far it has been read."""
    finder = FixFinder()
    events = noting.noted(logged.events, place, finder)
    session = AgentSession(
        client=logged.client, id=logged.id, branch=storable(logged.branch), events=events, is_whole=True
    )
    if saving.is_dropped(context, session):
        return _DROPPED

    new_events = set(events[: saving.count_before_record(context, session)])
    new_events.update(events[saving.first_unrecorded(context, session) :])
    new_fixes = [fix for fix in finder.fixes if fix.success in new_events]
    for fix in saving.unsaved_fixes(context, session, new_fixes):
        report.count(saving.save_fix(context, session, fix))
    if any(event.kind == "prompt" for event in events):
        at_start = saving.save_earlier_turns(context, session)
        at_end = saving.save_record(context, session)
        report.count(at_start if at_end == "unchanged" else at_end)
    return None
