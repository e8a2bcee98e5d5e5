"""The operations on what is captured from coding agents' sessions."""

from dataclasses import dataclass

from lorewell.core.errors import NotFoundError
from lorewell.core.grants import Grant
from lorewell.core.types import CAPTURED, Kind
from lorewell.ingest.report import IngestReport
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, Limit, Project, TargetId
from lorewell.search.filters import build_filter
from lorewell.sessions import importing, marks, proposals
from lorewell.sessions.logs.finding import usual_folders
from lorewell.sessions.proposals import ProposedDecisions


@dataclass(frozen=True, kw_only=True)
class SourceSession:
    """A session from which something was captured. Its title is its first prompt."""

    id: str
    title: str


@dataclass(frozen=True, kw_only=True)
class CapturedItem:
    """A session's record, an error or a decision that was captured, and that nobody has kept yet."""

    id: str
    kind: Kind
    title: str
    summary: str
    project: str
    client: str
    sessions: list[SourceSession]
    """For an error or a decision, the sessions that it came from, if their records are still there."""
    updated: str


@dataclass(frozen=True, kw_only=True)
class CapturedList:
    """A page of captured items."""

    results: list[CapturedItem]
    count: int


@operation(Effect.READ)
def list_captured(
    context: Context, limit: Limit = 50, offset: Count = 0, project: Project | None = None
) -> CapturedList:
    """List what was captured from agents' sessions, newest first. To keep one, remove its tag `captured`."""
    context.settings.enforce_page(limit)
    items = marks.newest_captured(context.store, build_filter(context, project=project), offset + limit)[offset:]
    records = context.store.items.headers({id for item in items for id in item.values(marks.SESSION)})
    results = []
    for item in items:
        sessions = [SourceSession(id=id, title=records[id].title) for id in item.values(marks.SESSION) if id in records]
        captured = CapturedItem(
            id=item.id,
            kind=item.kind,
            title=item.title,
            summary=item.summary,
            project=item.project,
            client=item.values(CAPTURED)[0],
            sessions=sessions,
            updated=item.updated,
        )
        results.append(captured)
    return CapturedList(results=results, count=len(results))


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True, refreshes=False)
def import_sessions(context: Context) -> IngestReport:
    """Take in the logs that Claude Code, Codex, Cursor and Gemini CLI keep for this user. Nothing is added twice."""
    context.require_operator("import into it")
    folders = usual_folders()
    if not any(importing.holds_logs(folder) for folder in folders):
        places = ", ".join(str(folder) for folder in folders)
        raise NotFoundError(f"There are no session logs in {places}. Name a log or its folder with `lorewell import`.")
    return importing.import_logs(context, folders)


@operation(Effect.WRITE, needs=[Grant.NOTES], slow=True)
def propose_decisions(context: Context, item_id: TargetId) -> ProposedDecisions:
    """Have the language model find the decisions in the record of a session. They are stored as captured."""
    return proposals.propose_decisions(context, item_id)
