"""Storing what a session teaches. Doing it again adds nothing, and nothing that was deleted comes back."""

from dataclasses import replace

from lorewell.core.grants import Access
from lorewell.core.types import Item, State
from lorewell.knowledge import known_errors
from lorewell.knowledge.known_errors import Attempt
from lorewell.registry import Context
from lorewell.sessions import fix_texts, marks, records, shell
from lorewell.sessions.events import Event
from lorewell.sessions.fixes import Fix
from lorewell.sessions.records import AgentSession
from lorewell.store.jobs import AFTER_SESSION, JobPayload
from lorewell.text import shortening
from lorewell.write.writer import Status, Writer, status_of

_LONGEST_TITLE = 100
_LONGEST_RECORD = 200_000  # characters
_MOST_FILES = 200
_CUT_SHORT = "(The rest of this session is not recorded.)\n"


def is_dropped(context: Context, session: AgentSession) -> bool:
    """Say whether someone has deleted a session's record."""
    return bool(context.store.deleted_ids.among([session.record_id]))


def first_unrecorded(context: Context, session: AgentSession) -> int:
    """Return the position of the first of a session's events that its record does not have yet.

    That goes by time, so that a hook and a log agree. For a log whose times cannot be relied on, or that has none, it
    goes by the number of prompts.
    """
    record = context.store.items.get(session.record_id)
    if record is None or record.state is not State.LIVE:
        return 0
    through = str(record.metadata.get("through", ""))
    prompts = [number for number, event in enumerate(session.events) if event.kind == "prompt"]
    unrecorded = [number for number, event in enumerate(session.events) if event.at > through]
    if session.is_whole and prompts:
        first_prompt = session.events[prompts[0]]
        if not first_prompt.at or (first_prompt.at > through and _has_prompt(record, first_prompt)):
            unrecorded = prompts[_prompt_count(record) :]
    return unrecorded[0] if unrecorded else len(session.events)


def count_before_record(context: Context, session: AgentSession) -> int:
    """Count the events of a session's turns that ended before its record began, as when the hooks came later."""
    record = context.store.items.get(session.record_id)
    first_prompt = next((event for event in session.events if event.kind == "prompt"), None)
    if record is None or first_prompt is None or _has_prompt(record, first_prompt):
        return 0
    count = 0
    for number, event in enumerate(session.events, start=1):
        if event.kind == "reply" and "" < event.at < str(record.metadata.get("from", "")):
            count = number
    return count


def save_earlier_turns(context: Context, session: AgentSession) -> Status:
    """Put the turns that ended before a session's record began at its start."""
    writer = Writer(context, bulk=True)
    with writer.transaction():
        earlier = session.events[: count_before_record(context, session)]
        if not earlier:
            return "unchanged"
        record = context.store.items.require(session.record_id)
        text = "".join(turn.as_markdown() for turn in records.turns_from(earlier, 0))[:_LONGEST_RECORD]
        new = replace(record, content=text + record.content, metadata=_metadata(record, session, earlier))
        writer.save(record, new, Access.WRITE, at=record.updated)
    return "updated"


def save_record(context: Context, session: AgentSession) -> Status:
    """Add the turns that are new to a session's record, which is made if something was asked."""
    writer = Writer(context, bulk=True)
    with writer.transaction():
        first_new = first_unrecorded(context, session)
        new_events = session.events[first_new:]
        old = context.store.items.get(session.record_id)
        record = old if old and old.state is State.LIVE else _new_record(context, session, old)
        text = "".join(turn.as_markdown() for turn in records.turns_from(session.events, first_new))
        if record is None or not text or record.content.endswith(_CUT_SHORT):
            return "unchanged"
        if record.content.endswith(text) and not text.startswith("Asked"):  # the end of a turn, reported twice
            return "unchanged"
        if len(record.content) + len(text) > _LONGEST_RECORD:
            text = text[: max(_LONGEST_RECORD - len(record.content), 0)] + _CUT_SHORT
        new = replace(record, content=record.content + text, metadata=_metadata(record, session, new_events))
        saved = writer.save(old, new, Access.WRITE, at=new_events[-1].at)
    return status_of(old, saved)


def unsaved_fixes(context: Context, session: AgentSession, fixes: list[Fix]) -> list[Fix]:
    """Keep those of a session's fixes that have been neither stored for it nor dropped."""
    ids = [error_id(context, fix) for fix in fixes]
    dropped = context.store.deleted_ids.among(ids)
    stored = context.store.items.headers(ids)
    unsaved = {}
    for id, fix in zip(ids, fixes, strict=True):
        is_saved = id in stored and session.record_id in stored[id].values(marks.SESSION)
        if not is_saved and id not in dropped:
            unsaved[id] = fix
    return list(unsaved.values())


def save_fix(context: Context, session: AgentSession, fix: Fix) -> Status:
    """Store a fix as an error with its solution. If the same was done before, count that it has worked again."""
    attempt = _attempt(context, fix)
    item = known_errors.solution_item(context, attempt)
    evidence = fix_texts.evidence_of(context.store, fix, item)
    writer = Writer(context, bulk=True)
    with writer.transaction():
        old = context.store.items.get(item.id)
        if old and session.record_id in old.values(marks.SESSION):
            return "unchanged"
        if old and old.state is State.LIVE:
            item = old
        else:
            metadata = {
                "files": fix_texts.edited_paths(fix.steps),
                "tests": fix.failure.failed_tests.split(),
                "own_slip": fix.is_own_slip,
            }
            item = replace(item, summary=fix_texts.summary_of(fix), summary_method="given", metadata=metadata)
            item = marks.as_captured(_in_place_of(old, item), session.record_id)
        item = marks.with_session(known_errors.with_attempt(item, attempt), session.record_id)
        at = max(fix.success.at, old.updated) if old else fix.success.at
        saved = writer.save(old, item, Access.WRITE, at=at, evidence=evidence or None)
    return status_of(old, saved)


def error_id(context: Context, fix: Fix) -> str:
    """Return the id under which a fix is stored."""
    return known_errors.solution_item(context, _attempt(context, fix)).id


def queue_proposals(context: Context, session: AgentSession) -> None:
    """Queue the flow that proposes decisions from a session that has ended, if the settings name a model."""
    if not context.settings.names_model:
        return
    with context.store.transaction():
        record = context.store.items.get(session.record_id)
        if record and record.state is State.LIVE:
            context.store.jobs.enqueue(AFTER_SESSION, [record.key], JobPayload(model=True))


def _attempt(context: Context, fix: Fix) -> Attempt:
    return Attempt(
        project=context.caller.project or "",
        error_message=fix.failure.output,
        solution=fix_texts.solution_text(fix),
        worked=True,
        situation=" ".join(shell.parse(fix.failure.text).check),
        evidence=None,
    )


def _new_record(context: Context, session: AgentSession, stub: Item | None) -> Item | None:
    """Make a session's record, empty and named for its first prompt. Returns None if nothing was asked."""
    first_prompt = next((event for event in session.events if event.kind == "prompt"), None)
    if first_prompt is None:
        return None
    record = Item(
        id=session.record_id,
        kind="conversation",
        project=context.caller.project or "",
        title=shortening.opening(first_prompt.text, _LONGEST_TITLE),
        created=first_prompt.at,
    )
    return marks.as_captured(_in_place_of(stub, record), record.id)


def _in_place_of(stub: Item | None, item: Item) -> Item:
    """Let a new item take the place of a stub, to which something already links."""
    if stub is None:
        return item
    return replace(item, key=stub.key, created=stub.created)


def _metadata(record: Item, session: AgentSession, new_events: list[Event]) -> dict[str, object]:
    """Return a record's metadata once it has some new events."""
    earlier_files = record.metadata.get("files")
    files = list(earlier_files) if isinstance(earlier_files, list) else []
    files += [event.path for event in new_events if event.kind == "edit"]
    new_prompts = [event for event in new_events if event.kind == "prompt"]
    moments = [event.at for event in new_events] + [str(record.metadata.get(name, "")) for name in ("from", "through")]
    moments = [moment for moment in moments if moment]
    return record.metadata | {
        "branch": session.branch or record.metadata.get("branch", ""),
        "files": list(dict.fromkeys(files))[:_MOST_FILES],
        "prompts": _prompt_count(record) + len(new_prompts),
        "from": min(moments, default=""),
        "through": max(moments, default=""),
    }


def _has_prompt(record: Item, prompt: Event) -> bool:
    return records.SessionTurn(asked=prompt.text).as_markdown() in record.content


def _prompt_count(record: Item) -> int:
    count = record.metadata.get("prompts")
    return count if isinstance(count, int) else 0
