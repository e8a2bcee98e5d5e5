"""What each client sends a hook, and what it accepts in reply."""

import json
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from lorewell.core.clients import Client
from lorewell.core.errors import InputError
from lorewell.sessions import tool_calls
from lorewell.sessions.events import Event
from lorewell.sessions.logs import codex, gemini
from lorewell.sessions.tool_calls import fields_of, text_in
from lorewell.text import times

Payload: TypeAlias = dict[str, Any]
Stage: TypeAlias = Literal["start", "compaction", "prompt", "tool", "reply", "end"]

_STAGES: dict[str, Stage] = {
    "sessionstart": "start",
    "precompact": "compaction",
    "precompress": "compaction",
    "userpromptsubmit": "prompt",
    "beforesubmitprompt": "prompt",
    "beforeagent": "prompt",
    "posttooluse": "tool",
    "posttoolusefailure": "tool",
    "aftertool": "tool",
    "afterfileedit": "tool",
    "stop": "reply",
    "afteragent": "reply",
    "afteragentresponse": "reply",
    "sessionend": "end",
}
"""By the event's name in lower case, as the clients differ in that."""
_CURSOR_TAKES_CONTEXT = ("sessionstart", "posttooluse", "posttoolusefailure")


class Moment(NamedTuple):
    """A point in a session at which a client has run the hook."""

    client: Client
    name: str
    """The client's own for the event."""
    stage: Stage
    session_id: str
    agent_id: str
    """Set for a subagent, which has not read what the others were told."""
    folder: Path
    events: list[Event]
    takes_context: bool
    """Whether the reply can give the agent text."""


def read(client: Client, data: bytes) -> Moment | None:
    """Read what a client has sent. Returns None for an event that needs nothing done."""
    try:
        payload = json.loads(data.decode("utf-8-sig", errors="replace"))
    except (ValueError, RecursionError):
        payload = None
    if not isinstance(payload, dict):
        raise InputError(f"{client} sent {len(data):,} bytes that are not a JSON object.")

    name = text_in(payload.get("hook_event_name"))
    stage = _stage(name.lower(), payload)
    if stage is None:
        return None
    folder = _folder(payload)
    if "cursor_version" in payload and client != "cursor":  # Cursor runs Claude Code's hooks too
        if _has_own_hook_in_cursor(folder):
            return None
        client = "cursor"
    session_id = text_in(payload.get("conversation_id") or payload.get("session_id"))
    if not session_id:
        raise InputError(f"{client} sent {name} without the id of its session.")

    now = times.now()
    return Moment(
        client=client,
        name=name,
        stage=stage,
        session_id=session_id,
        agent_id=text_in(payload.get("agent_id")),
        folder=folder,
        events=[event._replace(at=now) for event in _events(client, name.lower(), stage, payload)],
        takes_context=_takes_context(client, name.lower(), stage),
    )


def reply_to(moment: Moment | None, context: str) -> Payload:
    """Make the reply that gives the agent some text, or none. It has no key that could stop or approve anything."""
    if moment and moment.name == "beforeSubmitPrompt":
        return {"continue": True}
    if moment is None or not context:
        return {}
    if moment.client == "cursor":
        return {"additional_context": context}
    return {"hookSpecificOutput": {"hookEventName": moment.name, "additionalContext": context}}


def _takes_context(client: Client, name: str, stage: Stage) -> bool:
    """Say whether the reply to an event may give the agent text.

    Gemini CLI would take it at a session's start, but `gemini -p` then makes it part of the prompt. It attaches any
    file that the text names with `@`, and drops the whole prompt when the session is resumed.
    """
    if client == "cursor":
        return name in _CURSOR_TAKES_CONTEXT
    return stage in ("prompt", "tool") or (name == "sessionstart" and client != "gemini")


def _stage(name: str, payload: Payload) -> Stage | None:
    """Say what an event is. Gemini CLI announces a compression before every request, so its log has to tell."""
    if name == "sessionstart" and payload.get("source") in ("compact", "clear"):
        return "compaction"
    if name == "precompress" and payload.get("trigger") != "manual":
        return "compaction" if gemini.has_just_compressed(_log(payload)) else None
    return _STAGES.get(name)


def _folder(payload: Payload) -> Path:
    """Return the session's working directory. The hook's own is no guide: Cursor runs a user's hooks elsewhere."""
    roots = payload.get("workspace_roots")
    first_root = roots[0] if isinstance(roots, list) and roots else ""
    folder = text_in(payload.get("cwd") or first_root)
    if not folder:
        raise InputError("The client did not say which folder the session works in.")
    if payload.get("tool_name") == "run_shell_command":  # the others give a command's own folder as `cwd`
        return Path(folder, text_in(fields_of(payload.get("tool_input")).get("dir_path"))).absolute()
    return Path(folder).absolute()


def _log(payload: Payload) -> str:
    return text_in(payload.get("transcript_path"))


def _has_own_hook_in_cursor(folder: Path) -> bool:
    """Say whether Cursor's own settings, the user's or the project's, run this program."""
    for place in (Path.home(), folder, *folder.parents):
        settings = place / ".cursor" / "hooks.json"
        if settings.is_file() and b"lorewell" in settings.read_bytes():
            return True
    return False


def _events(client: Client, name: str, stage: Stage, payload: Payload) -> list[Event]:
    """List what a payload says has happened."""
    if name == "beforeagent":
        return [Event(kind="prompt", text=gemini.typed(text_in(payload.get("prompt"))))]
    if name == "afteragent":
        return [Event(kind="reply", text=gemini.hooked_reply(text_in(payload.get("prompt_response")), _log(payload)))]
    if stage == "prompt":
        return [Event(kind="prompt", text=text_in(payload.get("prompt")))]
    if stage == "reply":
        return [Event(kind="reply", text=text_in(payload.get("last_assistant_message") or payload.get("text")))]
    if stage != "tool":
        return []
    if name == "afterfileedit":
        return tool_calls.file_events("Edit", payload)

    tool = text_in(payload.get("tool_name"))
    arguments = fields_of(payload.get("tool_input"))
    response = fields_of(payload.get("tool_response"))
    if tool in tool_calls.SHELL_TOOLS:
        return _command_events(client, name, text_in(arguments.get("command")), payload)
    if name == "posttoolusefailure" or response.get("error"):
        return []
    if client == "codex" and tool == "apply_patch":
        call_id = payload.get("parent_tool_use_id") or payload.get("tool_use_id")  # a command may have applied it
        return codex.hooked_patch(text_in(arguments.get("command")), _log(payload), text_in(call_id))
    overwritten = response.get("originalFile") or fields_of(response.get("returnDisplay")).get("originalContent")
    return tool_calls.file_events(tool, arguments, overwritten=text_in(overwritten))


def _command_events(client: Client, name: str, command: str, payload: Payload) -> list[Event]:
    """Read a command that has run to its end. One that was refused, stopped or left in the background is none."""
    response = payload.get("tool_response")
    if payload.get("is_interrupt"):
        return []
    if client == "gemini":
        return tool_calls.gemini_command(command, text_in(fields_of(response).get("llmContent")))
    if client == "codex":
        return codex.hooked_command(command, text_in(response), _log(payload), text_in(payload.get("tool_use_id")))
    if client == "cursor":
        return _cursor_command(name, command, payload)
    if name == "posttoolusefailure":
        return tool_calls.claude_failure(command, text_in(payload.get("error")))
    result = fields_of(response)
    return tool_calls.claude_success(command, _both_streams(result), result)


def _cursor_command(name: str, command: str, payload: Payload) -> list[Event]:
    """Read a command from Cursor, which reports an exit code other than 0 as either of two events."""
    if name == "posttoolusefailure":
        if payload.get("failure_type", "error") != "error":
            return []
        return [Event(kind="command", text=command, output=text_in(payload.get("error_message")), exit="failed")]

    encoded = text_in(payload.get("tool_output"))
    try:
        result = fields_of(json.loads(encoded))
    except ValueError:
        result = {"output": encoded}
    exit = tool_calls.exit_of(result.get("exitCode"))
    return [Event(kind="command", text=command, output=_both_streams(result), exit=exit)]


def _both_streams(result: Payload) -> str:
    return text_in([result.get("output"), result.get("stdout"), result.get("stderr")])
